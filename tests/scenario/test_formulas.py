import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import caravan
from tests.helpers import each, refusal, scenario
from tests.scenario.test_fuzz import spliced

VALUES = {"day": 1, "members": 10, "guards": 3, "morale": 10, "reserve": 2.5, "miles_to_go": 200}


def at_dawn(event):
    built = scenario(events=[event], group={"guards": 3}, numbers={"reserve": 2.5}, max_days=1)
    return caravan.run(built, 1)


atoms = st.sampled_from([*VALUES, "1", "2", "0.5", "7"])
sums = st.recursive(
    atoms,
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("{} / {}".format, inner, atoms)
        | st.builds("-{}".format, inner)
    ),
    max_leaves=5,
)
signs = st.sampled_from(["<", "<=", ">", ">=", "==", "!="])
conditions = st.recursive(
    st.builds("{} {} {}".format, sums, signs, sums)
    | st.builds("{} {} {} {} {}".format, atoms, signs, sums, signs, atoms)
    | st.builds("{} {} ({}, {})".format, sums, st.sampled_from(["in", "not in"]), sums, atoms),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
        | st.builds("not {}".format, inner)
    ),
    max_leaves=4,
)


@given(conditions, sums)
def test_a_formula_means_what_it_does_in_python(condition, amount):
    log = at_dawn({"when": condition, "add": {"money": amount}})
    expected = [eval(amount, {}, VALUES)] if eval(condition, {}, VALUES) else []
    assert each(log, "scheduled_event", "money") == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    "condition",
    [
        "members / 0 == 0",
        "1e300 * 1e300 == 1e15",
        "Terrain IN (Grassland, 'light forest') AND NOT in_town",
        "marching == true and 'plains' == terrain",
        "321 < km_to_go < 322",
        "members \u2265 10",
        True,
    ],
)
def test_a_condition_that_holds(condition):
    assert at_dawn({"when": condition}).summary["fired"] == {"Event": 1}


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (
            {"when": "moral < 5"},
            'events.1.when: "moral" is no reading, and is not in [numbers]. Did you mean "morale"',
        ),
        ({"when": "morale = 5"}, "Compare with =="),
        ({"when": "morale"}, "neither true nor false"),
        ({"when": "terrain == plians"}, 'Did you mean "plains"'),
        ({"when": "terrain > 3"}, "is not a number"),
        ({"when": "to == 'Nowhere'"}, 'no leg ends at "Nowhere"'),
        ({"at": "Nowhere"}, 'events.1.at: no leg ends at "Nowhere"'),
        ({"when": "days_left < 3"}, "there is no deadline"),
        ({"when": "money < 3"}, "there is no purse"),
        ({"when": "food_days < 3"}, "Add a [supplies] table"),
        ({"when": "1d6 == 1"}, "cannot roll 1d6"),
        ({"when": "morale < 50%"}, "Remove the % sign"),
        ({"when": "day < 3 # and morale < 2"}, "cannot be read"),
        ({"when": "day > 1 or " * 50 + "true"}, "limit of 500 characters"),
        ({"when": "-" * 25 + "1 < 0"}, "limit of 20 levels"),
        ({"chance": "1/20"}, 'Write it as "1 in 20"'),
        ({"chance": "3 in 2"}, "from 0 to 100%"),
        ({"chance": "1d6"}, "is no chance"),
        ({"day": 1, "add": {"money": "2 ** 9"}}, "events.1.add.money:"),
        ({"day": 1, "add": {"morale": "101d6"}}, "1 to 100 dice"),
        ({"day": 1, "add": {"animals": -1}}, "must say which kind"),
        ({"name": "Idle"}, "does not say when it happens"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_key_and_a_remedy(event, words):
    assert words in refusal(lambda: at_dawn(event))


def test_nothing_is_ever_executed(folder):
    assert "is not a number" in refusal(lambda: at_dawn({"when": "open('made', 'w') > 0"}))
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"orders": {"a": {"when": "true"}}}, "orders.a: does nothing"),
        ({"orders": [{"halt": True}]}, "Head each with [orders.NAME]"),
        ({"orders": {"a": {"butcher": "ox"}}}, "needs food to be counted"),
        ({"orders": {f"a{n}": {"halt": True} for n in range(101)}}, "limit of 100 orders"),
        ({"events": [{"chance": 1}] * 501}, "limit of 500 events"),
        ({"numbers": {"day": 3}}, "already means something"),
    ],
)
def test_a_bad_table_of_house_rules(tables, words):
    assert words in refusal(scenario(**tables))


PIECES = [
    *VALUES,
    *"()[]+-*/%<>=,.'\" _#",
    "1d6",
    "d%",
    "10%",
    " in ",
    " not ",
    "_0",
    "terrain",
    "to",
    "9e999",
    "1j",
]


@given(
    st.sampled_from(["when", "chance", "money"]),
    st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
    | conditions.flatmap(spliced)
    | st.text(max_size=12),
)
def test_any_text_is_a_formula_or_a_clear_error(key, text):
    event = {"day": 1, "add": {"money": text}} if key == "money" else {key: text}
    with contextlib.suppress(caravan.ScenarioError):
        assert caravan.verify(at_dawn(event))
