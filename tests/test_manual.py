"""Every example in the manual runs, and prints what is shown. `...` stands for any lines."""

import io
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import caravan
from caravan.cli import execute
from caravan.logbook.shapes import SHAPES, SUMMARY
from caravan.rules.house.readings import READINGS
from caravan.rules.tables import Switches, Tables
from caravan.scenario import schema
from tests.helpers import ROOT, SCENARIOS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(# |<!-- )(?:Add to )?([\w-]+\.(?:toml|csv|md|txt))\b")
COMMAND = re.compile(r"^\$ caravan (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TYPED = re.compile(r"^(?:day \d+|fight|arrived|d\d+ \(.*\))> ?(.*\n)", re.MULTILINE)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def quoted_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", text))))


def output_of(command, shown, monkeypatch, capsys):
    """With what the example shows after each prompt as its input, and warnings last."""
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(TYPED.findall(shown))))
    assert execute(shlex.split(command)) in (0, 3), command
    out, err = capsys.readouterr()
    told = out + "".join(re.findall(r"^(?:[! ] |\S+\.(?:md|csv): ).*\n", err, re.MULTILINE))
    return re.sub(r" +\n", "\n", told)


@pytest.mark.parametrize(
    "path", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_a_pages_examples(path, tmp_path, monkeypatch, capsys):
    shutil.copytree(SCENARIOS, tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    script = []
    for kind, text in BLOCK.findall(path.read_text(encoding="utf-8")):
        if named := FILE_NAME.match(text):
            with Path(named[2]).open("a", encoding="utf-8") as file:
                file.write(text)
        elif kind == "python":
            script.append(text)
        elif kind == "console":
            for command, shown in COMMAND.findall(text):
                told = output_of(command, shown, monkeypatch, capsys)
                pattern = "(?s:.*)".join(map(re.escape, (shown or "...\n").split("...\n")))
                assert re.fullmatch(pattern, told), f"{command}\n{told}"
        else:
            assert kind in ("sh", "powershell", "text"), text
    if script:
        Path("examples.py").write_text("\n".join(script), encoding="utf-8")
        subprocess.run([sys.executable, "examples.py"], check=True)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((.*?)\)", path.read_text("utf-8"))
    ):
        target = target or path.name
        assert (path.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_every_key_table_and_warning_is_in_the_manual():
    words = set(re.findall(r"\w+", page("scenarios.md")))
    tables = (schema.Heading, Switches, schema.Group, schema.Supplies, schema.Leg, schema.Encounter)
    assert {name for table in tables for name in attrs.fields_dict(table)} - {"own"} <= words
    house = quoted_words(page("events-and-orders.md"))
    for table in (schema.Event, schema.Addition, schema.Order):
        assert attrs.fields_dict(table).keys() <= house
    assert READINGS.keys() <= house
    for table in (schema.Weather, schema.Climate, schema.CalendarRow, schema.Boat):
        assert attrs.fields_dict(table).keys() <= quoted_words(page("seasons-and-boats.md"))
    assert set(caravan.__all__) <= quoted_words(page("python.md"))
    assert attrs.fields_dict(schema.MapTable).keys() <= quoted_words(page("sheets-and-maps.md"))
    assert attrs.fields_dict(Tables).keys() <= quoted_words(page("rules.md"))
    source = (ROOT / "caravan/forecast/warnings.py").read_text(encoding="utf-8")
    assert set(re.findall(r'Caution\(\s*"(\w+)"', source)) <= quoted_words(page("commands.md"))


def test_every_event_is_in_the_manual_with_its_fields():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page("log.md"), re.MULTILINE))
    assert {name: quoted_words(rows[name]) - {"state"} for name in SHAPES} == {
        n: set(s) for n, s in SHAPES.items()
    }
    assert SUMMARY.keys() <= quoted_words(page("log.md").partition("## The summary")[2])
