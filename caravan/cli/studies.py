"""The commands for many journeys: compare, provision and advise. Late imports keep `run` quick."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import caravan
from caravan.cli import terminal
from caravan.cli.inputs import guard_outputs, open_scenario, sources
from caravan.cli.options import (
    Files,
    Force,
    From,
    FromDay,
    Json,
    Plan,
    Repeated,
    Seed,
    Set,
    Text,
    number,
    option,
    pairs,
)
from caravan.errors import CaravanError
from caravan.files import writing
from caravan.scenario.scenario import Scenario

if TYPE_CHECKING:
    from caravan.study.results import Comparison, Provisioning

Found = TypeVar("Found", "Comparison", "Provisioning")

Vary = Annotated[
    Repeated, option("Try each of a,b,c or from:to:step. Repeat for a grid.", value="KEY=VALUES")
]
Require = Annotated[
    Repeated, option('Such as "fed>=95%" or "deaths_p90<=2". Repeatable.', value="CONDITION")
]
Maximize = Annotated[
    Text, option("Aim for the most of an amount, a chance or a varied key.", value="WHAT")
]
Minimize = Annotated[Text, option("Likewise, for the least.", value="WHAT")]
Workers = Annotated[Text, option("Threads to use. Default: all cores.", value="N")]
Csv = Annotated[Text, option("Write a row for each plan.", value="PATH")]
Plot = Annotated[Text, option("Draw the results: .png, .svg or .pdf.", value="PATH")]
Html = Annotated[Text, option("Write an offline page of the results.", value="PATH")]


def _plot_kind(path: str) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in ("png", "svg", "pdf"):
        raise CaravanError(f"--plot {path}: end its name with .png, .svg or .pdf.")
    return kind


def _conduct(
    work: Callable[..., Found],
    inputs: Iterable[str | Path],
    outputs: dict[str, Text],
    json: bool,
    force: bool,
) -> Found:
    """Files are opened before the work, and take their names only after it."""
    from caravan.cli.progress import watching
    from caravan.views.study import findings
    from caravan.views.study.report import report
    from caravan.views.study.screen import show_report
    from caravan.views.study.spreadsheets import SheetWriter

    guard_outputs(outputs, inputs, force=force)
    paths = {name: path for name, path in outputs.items() if path is not None}
    kind = _plot_kind(paths["plot"]) if "plot" in paths else None
    with ExitStack() as stack:
        files = {
            name: stack.enter_context(writing(path, binary=name == "plot"))
            for name, path in paths.items()
        }
        extras: dict[str, Any] = {}
        if "journeys_csv" in files:
            extras["journeys"] = SheetWriter(files["journeys_csv"]).write
        with watching() as watcher:
            study = work(watcher=watcher, **extras)
        told = report(study)
        if "csv" in files:
            SheetWriter(files["csv"]).write_records(study.records())
        if kind:
            from caravan.views.study.plots import write_plot

            write_plot(study, told, files["plot"], kind)
        if "html" in files:
            from caravan.views.pages import study_page

            files["html"].write(study_page(study, told))

    terminal.tell_remarks(findings.scenarios_of(study))
    for remark in told.warnings:
        terminal.warn(remark)
    if json:
        terminal.show_json(study.as_json())
    else:
        terminal.show(show_report(told, terminal.width()))
    for path in paths.values():
        terminal.note(f"Wrote {path}")
    return study


def compare(
    *files: Files,
    vary: Vary = None,
    set: Set = None,
    plan: Annotated[
        Repeated, option("Only these of the file's [plans]. Repeatable.", value="NAME")
    ] = None,
    runs: Annotated[str, option("Journeys for each plan. Default: 10000.", value="N")] = "10000",
    seed: Seed = None,
    require: Require = None,
    maximize: Maximize = None,
    minimize: Minimize = None,
    workers: Workers = None,
    from_log: From = None,
    day: FromDay = None,
    csv: Csv = None,
    journeys_csv: Annotated[Text, option("Write a row for each journey.", value="PATH")] = None,
    plot: Plot = None,
    html: Html = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Compare group sizes and supply plans, over many journeys with the same luck."""
    from caravan.study.grid import lay_out, named_plans

    scenarios: list[Scenario] = []
    grid = pairs(vary, "--vary")

    def read(source: str) -> int:
        scenario = open_scenario(source, from_log, day, None, set)
        if len(files) > 1:  # a bad file must not stop the rest
            lay_out(named_plans([scenario], plan or ()), grid)
        scenarios.append(scenario)
        return terminal.DONE

    status = terminal.each(sources(files, from_log, day), read, spaced=False)
    if not scenarios:
        return status
    work = partial(
        caravan.compare,
        scenarios,
        vary=grid,
        plans=plan or (),
        runs=number(runs),
        seed=number(seed),
        require=require or (),
        maximize=maximize,
        minimize=minimize,
        workers=number(workers),
    )
    outputs = {"csv": csv, "journeys_csv": journeys_csv, "plot": plot, "html": html}
    study = _conduct(
        work, [*files, *(path for each in scenarios for path in each.files)], outputs, json, force
    )
    if status or not study.measured:
        return terminal.BAD_INPUT
    return terminal.DONE if any(result.meets for result in study.plans) else terminal.NOT_MET


def provision(
    file: Annotated[Text, option("A scenario file.", "FILE")] = None,
    /,
    *,
    vary: Vary = None,
    set: Set = None,
    plan: Plan = None,
    require: Require = None,
    maximize: Maximize = None,
    minimize: Minimize = None,
    runs: Annotated[
        str, option("The fewest fresh journeys for the answer. Default: 10000.", value="N")
    ] = "10000",
    seed: Seed = None,
    workers: Workers = None,
    from_log: From = None,
    day: FromDay = None,
    csv: Csv = None,
    plot: Plot = None,
    html: Html = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Find the cheapest outfit with which 95% arrive fed, or that meets --require."""
    (source,) = sources([file] if file else [], from_log, day)
    scenario = open_scenario(source, from_log, day, plan, set)
    work = partial(
        caravan.provision,
        scenario,
        vary=pairs(vary, "--vary"),
        require=require or (),
        maximize=maximize,
        minimize=minimize,
        runs=number(runs),
        seed=number(seed),
        workers=number(workers),
    )
    found = _conduct(work, scenario.files, {"csv": csv, "plot": plot, "html": html}, json, force)
    if not found.measured:
        return terminal.BAD_INPUT
    return terminal.DONE if found.best else terminal.NOT_MET


def advise(
    file: Annotated[Text, option("A scenario file.", "FILE")] = None,
    /,
    *,
    set: Set = None,
    plan: Plan = None,
    runs: Annotated[
        Text, option("Journeys for each change. Default: up to 10000.", value="N")
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    from_log: From = None,
    day: FromDay = None,
    json: Json = False,
) -> None:
    """What would help most? Try single changes on the same luck, and rank them."""
    from caravan.cli.progress import watching
    from caravan.views.study.advice import show_advice

    (source,) = sources([file] if file else [], from_log, day)
    scenario = open_scenario(source, from_log, day, plan, set)
    with watching() as watcher:
        advice = caravan.advise(
            scenario, runs=number(runs), seed=number(seed), workers=number(workers), watcher=watcher
        )
    terminal.tell_remarks([scenario])
    if json:
        terminal.show_json(advice.as_json())
    else:
        terminal.show(show_advice(advice, terminal.width()))
