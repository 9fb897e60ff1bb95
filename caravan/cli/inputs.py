"""From the files and logs that a command names to scenarios, and outputs that spare them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import caravan
from caravan.cli.options import Repeated, Text, number, pairs
from caravan.errors import CaravanError
from caravan.files import is_stream
from caravan.logbook.log import Log
from caravan.outputs import JOURNAL, LOG, PAGE, PLOT, RESULTS, guard_kind, is_same_file, refusal
from caravan.scenario.draft import parse_value
from caravan.scenario.scenario import Scenario
from caravan.scenario.sheets.sources import NOTES, WORKBOOKS
from caravan.scenario.shifting import shifted
from caravan.wording import argument, quoted

_KINDS = {"log": LOG, "markdown": JOURNAL, "html": PAGE, "plot": PLOT}
_KINDS |= dict.fromkeys(("csv", "journeys_csv"), RESULTS)
_AMOUNT = re.compile(r"supplies\.|group\.(?!skill|leadership)", re.IGNORECASE)


def sources(files: Sequence[str], from_log: Text, day: Text) -> Sequence[str]:
    if from_log and files:
        raise CaravanError("--from stands in for FILE. Give only one of them.")
    if day is not None and not from_log:
        raise CaravanError("--day needs --from LOG. To pause a journey, use --until-day.")
    if not (from_log or files):
        raise CaravanError("Name a scenario file. `caravan new` writes one to start from.")
    return [from_log] if from_log else files


def open_scenario(
    source: str, from_log: Text, day: Text, plan: Text, changes: Repeated
) -> Scenario:
    if not from_log and is_log(source):
        raise CaravanError(f"{source}: is a log. Use `caravan replay`, or put --from before it.")
    if source.lower().endswith((".csv", ".tsv", *NOTES, *WORKBOOKS)):
        remedy = f"Name it at the top of a scenario file, as in legs = {quoted(Path(source).name)}."
        raise CaravanError(f"{source}: is a table, and no scenario. {remedy}")
    scenario = caravan.resume(source, number(day)) if from_log else Scenario.open(source)
    return overridden(scenario, plan, changes)


def overridden(
    scenario: Scenario, plan: Text, changes: Repeated, origin: str = "--set"
) -> Scenario:
    if plan is not None:
        scenario = scenario.with_plan(plan)
    for key, value in pairs(changes, origin):
        if key.endswith(("+", "-")):
            scenario = scenario.changed(shifted(scenario, key, value, origin), origin)
        elif value.strip().startswith("+") and _AMOUNT.match(key):
            raise CaravanError(f"{origin} {key}: to add to what is there, write += in place of =+.")
        else:
            scenario = scenario.changed({key: parse_value(value, f"{origin} {key}")}, origin)
    return scenario


def amounts(written: Repeated, origin: str = "--add") -> dict[str, Any]:
    """For an `add`, from such as `members=-2` and `animals.ox=1`."""
    found: dict[str, Any] = {}
    for key, value in pairs(written, origin, "members=-2"):
        name, _, kind = key.partition(".")
        amount = parse_value(value, f"{origin} {key}")
        table = found.setdefault(name, {}) if kind else found
        if not isinstance(table, dict) or (kind or name) in table:
            raise CaravanError(f"{origin}: {quoted(key)} is given twice. Give it once.")
        table[kind or name] = amount
    return found


def guard_outputs(
    outputs: dict[str, Text], inputs: Iterable[str | Path], *, force: bool, many: bool = False
) -> None:
    """Before any work. No output may replace an input, another output or a file of another kind."""
    read = list(inputs)
    written: dict[str, str] = {}
    for option, path in outputs.items():
        if path is None:
            continue
        name = argument(option)
        if not path:
            raise CaravanError(f"{name} is empty. Give it a path.")
        if many:
            raise CaravanError(f"{name} names one file, so it takes one input at a time.")
        if is_stream(path):
            continue
        for other, taken in written.items():
            if is_same_file(path, taken):
                raise CaravanError(f"{name} {path}: that is also the {other} file. Choose another.")
        written[name] = path
        if not force:
            if any(is_same_file(path, each) for each in read):
                raise refusal(option, path, "is being read")
            guard_kind(option, path, _KINDS[option])


def log_name(scenario: Scenario, log: Log) -> str:
    journey, day = log.header["journey"], scenario.first_day
    stem = Path(scenario.file.source).stem
    if scenario.past:
        return f"{stem.partition('-from')[0]}-from{day}"
    parts = [stem[:30], scenario.plan, str(log.header["seed"]), f"j{journey}" * (journey != 1)]
    return "-".join(filter(None, parts))


def is_log(path: str) -> bool:
    return path.lower().endswith(".jsonl")
