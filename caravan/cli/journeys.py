"""The commands for one journey: run and replay."""

from pathlib import Path
from typing import Annotated

import caravan
from caravan.api import whole_argument
from caravan.cli import terminal
from caravan.cli.inputs import amounts, guard_outputs, log_name, open_scenario, sources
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
    day_spans,
    number,
    option,
)
from caravan.errors import CaravanError
from caravan.files import write_all
from caravan.forecast.briefing import brief
from caravan.forecast.trials import QUICK
from caravan.logbook.log import Log
from caravan.logbook.saving import save_new
from caravan.logbook.shapes import SUMMARY
from caravan.rules.amounts import MOST_DAYS
from caravan.scenario.scenario import Scenario
from caravan.views.briefing import show_warnings
from caravan.views.journey import screen
from caravan.views.journey.journal import Selection
from caravan.views.journey.markdown import journal_markdown
from caravan.views.journey.players import for_players
from caravan.wording import shell_line

_STATUS_OF = {True: terminal.DONE, False: terminal.NOT_MET, None: terminal.NOT_CHECKED}

Verbose = Annotated[bool, option("Tell every event, with every die.", "--verbose", "-v")]
Only = Annotated[
    Repeated, option("Tell only these events, as in encounter,got_lost.", value="EVENTS")
]


def _events(only: Repeated) -> list[str]:
    return [name.strip() for each in only or () for name in each.split(",")]


def _last_day(scenario: Scenario, days: str) -> int:
    return min(
        scenario.first_day - 1 + whole_argument("days", number(days), 1, MOST_DAYS), MOST_DAYS
    )


def run(
    *files: Files,
    set: Set = None,
    plan: Plan = None,
    seed: Seed = None,
    journey: Annotated[
        Text, option("Run journey K of a comparison. Default: 1.", value="K")
    ] = None,
    until_day: Annotated[Text, option("Pause after this day.", value="N")] = None,
    days: Annotated[Text, option("Pause after so many more days.", value="N")] = None,
    add: Annotated[
        Repeated, option("What befalls the group first, as in members=-2.", value="WHAT=N")
    ] = None,
    from_log: From = None,
    day: FromDay = None,
    log: Annotated[
        Text, option("Write the log here. Default: a new file in logs/.", value="PATH")
    ] = None,
    no_log: Annotated[bool, option("Write no log.")] = False,
    verbose: Verbose = False,
    force: Force = False,
    json: Json = False,
) -> int:
    """Run a journey, tell it day by day, and keep its log."""
    if log and no_log:
        raise CaravanError("--log and --no-log contradict each other. Give one.")
    if days is not None and until_day is not None:
        raise CaravanError("--days and --until-day both say when to pause. Give one.")
    guard_outputs({"log": log}, (), force=True, many=len(files) > 1)

    def one(source: str) -> int:
        scenario = open_scenario(source, from_log, day, plan, set).proofread()
        guard_outputs({"log": log}, scenario.files[bool(from_log) :], force=force)
        made = caravan.run(
            scenario,
            number(seed),
            journey=number(journey),
            until_day=number(until_day) if days is None else _last_day(scenario, days),
            add=amounts(add),
            log=log,
            force=force,
        )
        briefing = brief(scenario, QUICK)
        path = log if log or no_log else save_new(made, Path("logs"), log_name(scenario, made))
        width = terminal.width()
        if not json:
            terminal.show(screen.title(made, width))
        terminal.remark(show_warnings(briefing, width))
        if json:
            terminal.show_json(made.summary)
            return terminal.DONE
        ahead = range(scenario.first_day, MOST_DAYS + 1)
        terminal.show(screen.tell(made, Selection((ahead,), verbose=verbose), width))
        if path:
            terminal.say(f"Log: {path}")
            if made.summary and made.summary["outcome"] == "paused":
                terminal.say("Go on with: " + shell_line(["caravan", "run", "--from", str(path)]))
        return terminal.DONE

    return terminal.each(sources(files, from_log, day), one, spaced=not json)


def _write_pages(log: Log, selection: Selection, markdown: Text, html: Text) -> None:
    pages = {markdown: journal_markdown(log, selection)} if markdown else {}
    if html:
        from caravan.views.journey.page import journey_page  # Jinja, which is slow to import

        pages[html] = journey_page(log, selection)
    write_all({path: text.encode() for path, text in pages.items()})
    for path in pages:
        terminal.note(f"Wrote {path}")


def replay(
    *logs: Annotated[str, option("Logs that `caravan run` wrote.", "LOG")],
    day: Annotated[Text, option("Tell only these days, as in 3-5.", value="DAYS")] = None,
    players: Annotated[bool, option("Tell only what the group knows: safe to hand out.")] = False,
    only: Only = None,
    verbose: Verbose = False,
    verify: Annotated[
        bool, option("Run it again. Exit with 3 if it differs, 4 if not all was checked.")
    ] = False,
    markdown: Annotated[Text, option("Write a travel journal.", value="PATH")] = None,
    html: Annotated[
        Text, option("Write an offline page, with the route and charts.", value="PATH")
    ] = None,
    force: Force = False,
    json: Json = False,
) -> int:
    """Tell a logged journey again, or check that its log is true."""
    if not logs:
        raise CaravanError("Name a log. `caravan run` leaves them in logs/.")
    if players and (json or verify):
        raise CaravanError("--json and --verify are not for the players. Drop them, or --players.")
    guard_outputs({"markdown": markdown, "html": html}, logs, force=force, many=len(logs) > 1)
    selection = Selection(day_spans(day), _events(only), verbose)
    narrating = not (json or verify or markdown or html)

    def one(path: str) -> int:
        log = caravan.read_log(path)
        last = log[-1]["day"]
        if not log.summary:
            terminal.warn(f"{path} was cut short on day {last}. It is told as far as it goes.")
        if selection.days and min(span.start for span in selection.days) > last:
            raise CaravanError(
                f"{path}: --day {day}: it ends on day {last}. Choose an earlier day."
            )
        if players:
            log = for_players(log, selection)
        _write_pages(log, selection, markdown, html)
        if json:
            known = {key: log.header[key] for key in ("seed", "journey")} | {"days": last}
            terminal.show_json(dict.fromkeys(SUMMARY) | (log.summary or known))
        if narrating:
            width = terminal.width()
            terminal.show([*screen.title(log, width), *screen.tell(log, selection, width)])
        if not verify:
            return terminal.DONE
        verdict = caravan.verify(log)
        (terminal.note if json else terminal.say)(f"{path}: {verdict.words}")
        return _STATUS_OF[verdict.true]

    return terminal.each(logs, one, spaced=narrating)
