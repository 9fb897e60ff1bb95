"""Every example in the manual runs, and prints what is shown. `...` stands for any lines."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from caravan.cli import execute
from caravan.logbook.shapes import SHAPES, SUMMARY
from caravan.rules.tables import Switches, Tables
from caravan.scenario import schema
from tests.helpers import ROOT, SCENARIOS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def quoted_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", text))))


@pytest.mark.parametrize(
    "path", [p for p in PAGES if "```console" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_a_pages_examples(path, tmp_path, monkeypatch, capsys):
    shutil.copytree(SCENARIOS, tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    script = []
    for kind, text in BLOCK.findall(path.read_text(encoding="utf-8")):
        if kind in ("toml", "csv"):
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        elif kind == "python":
            script.append(text)
        elif kind == "console":
            for command, shown in re.findall(
                r"^\$ caravan (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE
            ):
                assert execute(shlex.split(command)) in (0, 3), command
                out, err = capsys.readouterr()
                told = out + "".join(re.findall(r"^[! ] .*\n", err, re.MULTILINE))
                pattern = "(?s:.*)".join(map(re.escape, (shown or "...\n").split("...\n")))
                assert re.fullmatch(pattern, told), f"{command}\n{told}"
    if script:
        Path("examples.py").write_text("\n".join(script), encoding="utf-8")
        subprocess.run([sys.executable, "examples.py"], check=True)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((.*?)\)", path.read_text("utf-8"))
    ):
        assert (path.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [each.lower().replace(",", "").replace(" ", "-") for each in headings]


def test_every_key_table_and_warning_is_in_the_manual():
    words = set(re.findall(r"\w+", page("scenarios.md")))
    tables = (schema.Heading, Switches, schema.Group, schema.Supplies, schema.Leg, schema.Addition)
    assert {name for table in tables for name in attrs.fields_dict(table)} - {"own"} <= words
    assert attrs.fields_dict(schema.MapTable).keys() <= quoted_words(page("sheets-and-maps.md"))
    assert attrs.fields_dict(Tables).keys() <= quoted_words(page("rules.md"))
    source = (ROOT / "caravan/forecast/warnings.py").read_text(encoding="utf-8")
    assert set(re.findall(r'Caution\(\s*"(\w+)"', source)) <= quoted_words(page("commands.md"))


def test_every_event_is_in_the_manual_with_its_fields():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page("log.md"), re.MULTILINE))
    assert {name: quoted_words(rows[name]) for name in SHAPES} == {
        n: set(s) for n, s in SHAPES.items()
    }
    assert SUMMARY.keys() <= quoted_words(page("log.md").partition("## The summary")[2])
