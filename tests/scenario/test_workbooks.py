"""Workbooks, as two other libraries write them, and text as Excel saves it."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.helpers import from_data, refusal, scenario
from tests.scenario.test_encounter_tables import chances

SHEETS = {
    "Route": [["Our road"], [], ["To", "Miles"], ["Café", 12.5], ["Gué", 1250]],
    "Plains": [["d6", "Encounter"], ["1-5", "elk"], [6, "2d6 wolves"]],
}


def save_xlsx(name, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)


def save_ods(name, sheets, **repeats):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=title))
        for row in rows:
            sheet.addElement(line := table.TableRow(**repeats))
            for each in row:
                kind = (
                    {"valuetype": "string"}
                    if isinstance(each, str)
                    else {"valuetype": "float", "value": each}
                )
                line.addElement(cell := table.TableCell(**kind))
                cell.addElement(text.P(text=str(each)))
    book.save(name)


def legs_of(name):
    data = {"group": {"members": 1}, "every_leg": {"terrain": "plains"}, "legs": name}
    return [(leg.to, leg.miles) for leg in from_data(data).settings.legs]


@pytest.mark.parametrize(("name", "save"), [("a.xlsx", save_xlsx), ("a.ods", save_ods)])
def test_one_workbook_holds_the_route_and_the_tables(folder, name, save):
    save(name, SHEETS)
    assert legs_of(name) == legs_of(f"{name}#route") == [("Café", 12.5), ("Gué", 1250)]
    assert chances(scenario(encounters=name)) == {"elk": 5 / 6, "wolves": 1 / 6}


def test_of_two_routes_one_must_be_chosen(folder):
    save_xlsx("a.xlsx", {"North": [["miles"], [5]], "South": [["miles"], [7]]})
    assert 'as in "a.xlsx#North"' in refusal(lambda: legs_of("a.xlsx"))
    assert legs_of("a.xlsx#South") == [("", 7)]


def test_a_stored_percentage_is_not_taken_for_a_small_number(folder):
    save_xlsx("a.xlsx", {"A": [["miles", "forced_percent"], [5, 0.25]]})
    assert "may be a cell that shows a percentage" in refusal(lambda: legs_of("a.xlsx"))


def test_the_limits_hold_once_it_is_unpacked(folder):
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 60_000_000)
    assert "unpacks to more than the limit" in refusal(lambda: legs_of("big.xlsx"))
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "miles", 1
    book.save("wide.xlsx")
    save_ods("long.ods", SHEETS, numberrowsrepeated=10**9)
    for name in ("wide.xlsx", "long.ods"):
        assert "spans more than the limit" in refusal(lambda name=name: legs_of(name))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig", "utf-8"])
def test_text_as_excel_saves_it(folder, encoding):
    Path("a.csv").write_text("to\tmiles\r\nCafé \u2013 Gué\t5\r\n", encoding=encoding)
    assert legs_of("a.csv") == [("Café \u2013 Gué", 5)]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.json", b'[{"miles": 5}]', "is JSON"),
        ("a.csv", b'<?xml version="1.0"?><gpx>', "is GPX"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "is an old Office file"),
        ("a.pdf", b"%PDF-1.4", "is PDF"),
        ("a.xlsx", b"miles\n5", "is not a workbook that can be read"),
    ],
)
def test_a_format_that_is_not_read_is_named(folder, name, content, words):
    Path(name).write_bytes(content)
    assert words in refusal(lambda: legs_of(name))


def test_a_terrain_that_is_merged_down_its_rows_holds_for_each(folder):
    book = openpyxl.Workbook()
    for row in (["terrain", "name"], ["hills", "goat"], [None, "ogre"], ["plains", "elk"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save("a.xlsx")
    assert chances(scenario(encounters="a.xlsx")) == {"elk": 1}


def test_a_cell_that_shows_an_error_is_not_taken_for_empty(folder):
    save_xlsx("a.xlsx", {"A": [["miles", "halt_days"], [5, "#DIV/0!"]]})
    assert 'not "#DIV/0!"' in refusal(lambda: legs_of("a.xlsx"))
