"""The commands that roll no dice: new, check and rules."""

from pathlib import Path
from typing import Annotated

import caravan
from caravan.cli import terminal
from caravan.cli.inputs import open_scenario, overridden, sources
from caravan.cli.options import (
    Files,
    From,
    FromDay,
    Json,
    Plan,
    Set,
    Text,
    option,
)
from caravan.rules.house.readings import READINGS
from caravan.scenario.draft import Draft
from caravan.scenario.examples import STARTER, copy_example, examples
from caravan.scenario.scenario import Scenario
from caravan.scenario.writing import rulebook_data
from caravan.views.briefing import show_briefing, show_warnings
from caravan.views.lines import Line, wrapped
from caravan.views.rulebook import rulebook_toml

_BARE = {"group": {"members": 1}, "legs": [{"miles": 1, "terrain": "plains"}]}


def new(
    example: Annotated[str, option("A bundled scenario to copy.", "EXAMPLE")] = STARTER,
    /,
    *,
    list: Annotated[bool, option("Name the bundled scenarios.")] = False,
) -> None:
    """Write a commented scenario to start from."""
    if list:
        for name, about in examples().items():
            terminal.show(wrapped(about, terminal.width(), "", name.ljust(18), " " * 18))
        return
    written = copy_example(example, Path())
    terminal.say(f"Wrote {' and '.join(map(str, written))}. Next: caravan run {written[0]}")


def check(
    *files: Files,
    set: Set = None,
    plan: Plan = None,
    from_log: From = None,
    day: FromDay = None,
    strict: Annotated[bool, option("Exit with status 3 if there is any warning.")] = False,
    json: Json = False,
) -> int:
    """Before leaving: pace, days, food and water, load, cost and warnings."""

    def one(source: str) -> int:
        scenario = open_scenario(source, from_log, day, plan, set).proofread()
        briefing = caravan.check(scenario)
        if json:
            terminal.show_json(briefing)
        else:
            terminal.show(show_briefing(briefing, scenario.units, terminal.width()))
        terminal.remark(show_warnings(briefing, terminal.width()))
        return terminal.NOT_MET if strict and briefing["warnings"] else terminal.DONE

    return terminal.each(sources(files, from_log, day), one, spaced=not json)


def rules(
    file: Annotated[Text, option("A scenario, to show its changes too.", "FILE")] = None,
    /,
    *,
    set: Set = None,
    plan: Plan = None,
    json: Json = False,
) -> None:
    """Print the tables in force, as TOML to paste into a scenario."""
    bare = Scenario(Draft(_BARE, "the bundled rules", Path()))
    scenario = overridden(Scenario.open(file) if file else bare, plan, set)
    terminal.tell_remarks([scenario])
    if json:
        terminal.show_json(rulebook_data(scenario.settings) | {"readings": list(READINGS)})
    else:
        terminal.show(map(Line, rulebook_toml(scenario.settings).splitlines()))
