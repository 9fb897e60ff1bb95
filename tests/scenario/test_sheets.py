from pathlib import Path

import pytest

from tests.helpers import from_data, refusal

CLEAN = 'to,miles,terrain,rainy\nFord,12.5,hills,true\n"Gap, upper",1250,plains,false\n'


def sheet(section, text):
    Path("sheet.csv").write_text(text, encoding="utf-8", newline="")
    legs = {"legs": [{"miles": 1}], "every_leg": {"terrain": "plains"}}
    return getattr(
        from_data({"group": {"members": 1}, **legs, section: "sheet.csv"}).settings, section
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffTo;Miles;Terrain;Rainy\r\nFord;12,5;Hills;YES\r\nGap, upper;1.250;Plains;no\r\n",
        "TO\tMILES\tTERRAIN\tRAINY\nFord\t12 1/2\tHILLS\tTRUE\nGap, upper\t1,250.0\tplain\t\n",
        "Our road,,\nby the guide\n,,\nDay, To ,Distance (miles),terrain,rainy,Who\n\n"
        '1,Ford,12\u00bd,hill,y,Al\n,,,\n2,"Gap, upper",1250 mi,,,\n,Total,1262.5\n',
        "sep=;\nmiles;to;rainy;terrain;\n12.5;Ford;x;hills;\n1 250;Gap, upper;-;plains;\n",
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_legs(folder, text):
    legs = sheet("legs", text)
    assert legs == sheet("legs", CLEAN)
    assert [(leg.miles, leg.rainy) for leg in legs] == [(12.5, True), (1250, False)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('miles,to\n"1,250",A\n', 'row 2, column miles: "1,250" can be read two ways'),
        ("miles;to\n1.250;A\n", "can be read two ways"),
        ("miles,to\n12,5,A\n", "row 2: has more cells than the header"),
        ("miles,terain\n1,hills\n", 'unknown column "terain". Did you mean "terrain"?'),
        ("title\n\nmiles,rainy\n1,no\n2,maybe\n", "row 5, column rainy: must be true or false"),
        ("miles,halt\n1,2\n", 'Did you mean "halt_days"?'),
        ("miles,halt_days\n1,n/a\n", 'must be a whole number, not "n/a"'),
        ("miles,Miles\n1,2\n", "a second column of miles"),
        ("to,miles\nA,\n", "row 2: has no length"),
        ('miles,to\n1,"A\n2,B\n', "Check its quotes"),
        ("a,b\n1,2\n", "has no header row"),
        ("miles\n", "no rows below its header"),
    ],
)
def test_what_is_ambiguous_is_named_by_row_and_column(folder, text, words):
    assert words in refusal(lambda: sheet("legs", text))


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("d100,Name\n01-15,a\n16\u201398,b\n99-00,c\n", [15, 83, 2]),
        ("weight,name\n1-3,a\n4,b\n", [3, 1]),
        ("roll,name\n1-4,a\n5-8,b\n9-0,c\n", [4, 4, 2]),
        ("roll,name\n1-99,a\n0,b\n", [99, 1]),
        ("2d6,name\n2-6,a\n7,b\n8-12,c\n", [15, 6, 15]),
        ("d6,name,terrain\n1-4,a,hills\n5-6,b,hills\n1-6,c,marsh\n", [4, 2, 6]),
        ("name;weight\na;0,5\nb;3\n", [0.5, 3]),
    ],
)
def test_an_encounter_table_may_give_die_ranges(folder, text, weights):
    assert [row.weight for row in sheet("encounters", text)] == weights


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("roll,name\n01-15,a\n20-00,b\n", "row 3, column roll: a gap: no row has 16-19"),
        (
            "roll,name\n01-15,a\n15-00,b\n",
            "row 3, column roll: an overlap: another row also has 15",
        ),
        ("d20,name\n1-10,a\n11-18,b\n", "no row has 19-20"),
        ("d6,name\n1-7,a\n", "1d6 rolls only 1 to 6"),
        ("roll,name\n2-7,a\n8-12,b\n", "If the roll is 2d6"),
        ("roll,name\n15-Jan,a\n", "made it a date"),
    ],
)
def test_a_gap_or_an_overlap_is_named(folder, text, words):
    assert words in refusal(lambda: sheet("encounters", text))


def test_a_sheet_is_found_beside_its_scenario_and_its_rows_can_be_overridden(cli):
    Path("trip").mkdir()
    Path("trip/legs.csv").write_text(CLEAN)
    Path("trip/a.toml").write_text('legs = "legs.csv"\n[group]\nmembers = 1\n')
    assert "22.5 miles" in cli("check", "trip/a.toml", "--set", "legs.2.miles=10").out


@pytest.mark.parametrize(
    ("last", "miles"),
    [
        *((f"{label},,50", [20, 30]) for label in ("Total miles", "TOTAL (2 legs)", "", "Sum")),
        ("Sum,,7", [20, 30, 7]),
        ("C,total,50", [20, 30, 50]),
    ],
)
def test_a_row_of_totals_is_no_leg(folder, last, miles):
    assert [leg.miles for leg in sheet("legs", f"to,notes,miles\nA,,20\nB,,30\n{last}\n")] == miles


def test_columns_that_are_ignored_are_listed(cli):
    Path("legs.csv").write_text("From,To,Km,Terrain,Oasis\nA,B,5,desert,yes\n")
    Path("a.toml").write_text('legs = "legs.csv"\n[group]\nmembers = 1\n')
    ran = cli("check", "a.toml", "--strict")
    assert (ran.status, ran.err) == (0, 'legs.csv: not keys, so ignored: "From" and "Oasis".\n')


@pytest.mark.parametrize(
    ("text", "miles"),
    [
        ("to,miles\nA,30\nB,25\nC,35\n,90\n", [30, 25, 35]),
        ("to,miles\nA,30\nB,30\nC,60\n", [30, 30, 60]),
        ("to,total_miles\nStart,0\nA,30\nB,55\n", [30, 25]),
        ("leg_miles\n10\n20\n30\n40\n50\n", [10, 20, 30, 40, 50]),
        ('to,miles\nA,300\nB,"1,000"\n', [300, 1000]),
    ],
)
def test_totals_are_not_walked(folder, text, miles):
    assert [leg.miles for leg in sheet("legs", text)] == miles


def test_miles_that_may_be_running_totals_are_refused(folder):
    assert "may be running totals" in refusal(lambda: sheet("legs", "miles\n10\n20\n30\n40\n50\n"))


def test_a_row_of_no_miles_is_the_start_or_a_halt(folder):
    legs = sheet("legs", "to,miles\nHome,0\nA,30\nA,0\nB,25\n")
    assert [(leg.to, leg.halt_days) for leg in legs] == [("A", 1), ("B", 0)]


def test_a_road_may_be_a_column_or_a_word_of_the_terrain(folder):
    legs = sheet("legs", 'miles,terrain,Road\n1,hills,yes\n1,"Hills, Road",\n1,hills,no\n')
    assert legs[0] == legs[1] != legs[2]


@pytest.mark.parametrize("rest", ["55", "0"])
def test_running_totals_are_noticed_across_a_day_of_rest(folder, rest):
    text = f"to,miles\nA,30\nB,55\nB,{rest}\nC,90\nD,120\nE,160\n"
    assert "may be running totals" in refusal(lambda: sheet("legs", text))


def test_statistics_under_the_legs_are_no_legs(folder):
    text = "to,miles\nA,30\nB,25\nMean Streets,35\n,90\nAverage per day,30\nLongest leg:,35\n"
    assert [leg.miles for leg in sheet("legs", text)] == [30, 25, 35]
