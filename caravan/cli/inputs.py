"""From the files and logs that a command names to scenarios, and outputs that spare them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import caravan
from caravan.cli.options import Repeated, Text, number, pairs
from caravan.errors import CaravanError
from caravan.files import is_stream
from caravan.outputs import JOURNAL, LOG, PAGE, PLOT, RESULTS, guard_kind, is_same_file, refusal
from caravan.scenario.draft import parse_value
from caravan.scenario.scenario import Scenario
from caravan.scenario.sheets.sources import NOTES, WORKBOOKS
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
    if not from_log and source.endswith(".jsonl"):
        raise CaravanError(f"{source}: is a log. Use `caravan replay`, or put --from before it.")
    if source.lower().endswith((".csv", ".tsv", *NOTES, *WORKBOOKS)):
        remedy = f"Name it at the top of a scenario file, as in legs = {quoted(Path(source).name)}."
        raise CaravanError(f"{source}: is a table, and no scenario. {remedy}")
    scenario = caravan.resume(source, number(day)) if from_log else Scenario.open(source)
    return overridden(scenario, plan, changes)


def overridden(scenario: Scenario, plan: Text, changes: Repeated) -> Scenario:
    if plan is not None:
        scenario = scenario.with_plan(plan)
    for key, value in pairs(changes, "--set"):
        if value.strip().startswith("+") and _AMOUNT.match(key):
            raise CaravanError(
                f"--set {key}: a + does not add to what is there. Give the whole amount."
            )
        scenario = scenario.changed({key: parse_value(value, f"--set {key}")}, "--set")
    return scenario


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
