"""`caravan play`: a prompt over one journey and one log."""

import re
import sys
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import caravan
from caravan import limits
from caravan.api import seed_for
from caravan.cli import terminal
from caravan.cli.inputs import amounts, guard_outputs, is_log, log_name, open_scenario, overridden
from caravan.cli.options import Force, Plan, Repeated, Seed, Set, Text, number, option
from caravan.errors import CaravanError
from caravan.files import is_stream
from caravan.journey.sitting import Sitting, sit_down
from caravan.logbook.answers import FIGHT, TOPICS, Question, read_face, read_ruling
from caravan.logbook.log import Log
from caravan.logbook.open_log import locked
from caravan.logbook.replacing import guard_log
from caravan.logbook.saving import save_new
from caravan.outputs import is_same_file
from caravan.rules.amounts import MOST_DAYS
from caravan.scenario.resuming.resume import NO_WAY_ON
from caravan.views.journey import prompt, screen
from caravan.views.lines import Line
from caravan.wording import fold, nearest, quoted, shell_line, suggestion

_QUIT = ("quit", "q", "exit")


class _Undone(Exception):
    pass


def _read(words: str) -> str:
    """Raises `EOFError` at the end of input. A piped line is shown as if it were typed."""
    try:
        line = input(words)
    except (EOFError, KeyboardInterrupt):
        with suppress(OSError):  # the terminal may be gone
            terminal.say("")
        raise
    if not sys.stdin.isatty():
        terminal.say(line)
    return line.strip().lstrip("\ufeff")


def _days(words: str) -> int:
    found = re.fullmatch(r"(?i)([0-9]{1,6})?(?: days?)?", words)
    if not found or not 1 <= int(found[1] or 1) <= MOST_DAYS:
        raise CaravanError(f"{quoted(words)}: give a number of days, as in: go 3")
    return int(found[1] or 1)


def _pairs(words: str) -> list[str]:
    """A value may have spaces, with or without quotes: it runs to the next KEY=."""
    joined = re.sub(r"\s*([+-]?=)\s*", r"\1", words) if not re.search(r"[\"'{]", words) else words
    found, start = [], 0
    for part in re.finditer(
        r"\"[^\"]*\"|(?<==)'[^']*'|\{.*\}|\[.*\]|,?\s+(?=[\w.]+[+-]?=)", joined
    ):
        if part[0][-1].isspace():
            found.append(joined[start : part.start()])
            start = part.end()
    return [*found, joined[start:]]


class _Prompt:
    def __init__(self, sitting: Sitting, asked: Collection[str]) -> None:
        self._sitting, self._asked = sitting, asked
        self._told = len(sitting.events)  # so many of the journey's events have been shown
        self._commands: dict[str, Callable[[str], None]] = {
            "go": self._go,
            "camp": self._camp,
            "set": self._set,
            "add": self._add,
            "note": self._note,
            "look": self._look,
            "odds": self._odds,
            "undo": self._undo,
            "help": self._help,
        }

    def _tell(self) -> None:
        """What has been saved and not yet shown."""
        sitting, width = self._sitting, terminal.width()
        if fresh := sitting.events[self._told : sitting.saved_events]:
            terminal.show(prompt.news(sitting.events, self._told, fresh, width))
            if sitting.outcome != "paused" and fresh[-1]["event"] == "day_ended":
                terminal.show(screen.ending(sitting.log(), width))
        self._told = sitting.saved_events

    def _ask(self, question: Question) -> str | None:
        if question.topic not in self._asked:
            return None
        self._tell()
        now, latest = self._sitting.journey.now, self._sitting.events[-1]
        terminal.show(prompt.question_lines(question, now, latest, terminal.width()))
        while answer := _read(prompt.question_prompt(question)):
            if answer.lower() in _QUIT:
                raise EOFError
            if answer.lower() == "undo":
                raise _Undone
            if answer.lower() == "look":
                self._look("")
                continue
            try:
                _ = (
                    read_ruling(answer)
                    if question.topic == FIGHT
                    else read_face(answer, question.sides)
                )
                break
            except CaravanError as hint:
                terminal.refuse(hint)
        return answer

    def _refuse_if_over(self) -> None:
        if (outcome := self._sitting.outcome) != "paused":
            leg = len(self._sitting.journey.now.world.legs) + 1
            how = (
                "to=HEX"
                if self._sitting.journey.now.world.on_map
                else f"to=NAME legs.{leg}.miles=30"
            )
            remedies = {"arrived": f"set legs.{leg}.{how}", "unfinished": "set max_days+=30"}
            raise CaravanError(f"The journey is over. To go on: {remedies.get(outcome, 'undo')}")

    def _travel(self, days: int) -> None:
        for _ in range(days):
            if self._sitting.outcome == "paused":
                self._sitting.play_day(self._ask)

    def _go(self, words: str) -> None:
        days = _days(words)
        self._refuse_if_over()
        with self._sitting.command():
            self._travel(days)

    def _camp(self, words: str) -> None:
        days = _days(words)
        self._refuse_if_over()
        with self._sitting.command():
            self._sitting.journey.camp(days)
            self._sitting.save()
            self._travel(days)

    def _set(self, words: str) -> None:
        if self._sitting.outcome in NO_WAY_ON:
            self._refuse_if_over()
        scenario = overridden(self._sitting.scenario(), None, _pairs(words), "set").proofread()
        with self._sitting.command():
            self._sitting.amend(scenario)
        terminal.tell_remarks([scenario])

    def _add(self, words: str) -> None:
        self._refuse_if_over()
        with self._sitting.command():
            self._sitting.journey.add(amounts(_pairs(words), "add"))
            self._sitting.save()

    def _note(self, words: str) -> None:
        if not 0 < len(words) <= limits.TEXT_CHARACTERS:
            raise CaravanError(
                f"Give the note's words, in up to {limits.TEXT_CHARACTERS:,} characters."
            )
        with self._sitting.command():
            self._sitting.note(words)

    def _look(self, _: str) -> None:
        terminal.show(prompt.look(self._sitting.journey.now, terminal.width()))

    def _odds(self, _: str) -> None:
        from caravan.cli.progress import watching
        from caravan.views.study.report import report
        from caravan.views.study.screen import show_report

        self._refuse_if_over()
        with watching() as watcher:
            told = report(caravan.compare(self._sitting.scenario(), watcher=watcher))
        terminal.show(show_report(told, terminal.width()))

    def _undo(self, _: str) -> None:
        self._sitting.undo()
        self._told = self._sitting.saved_events
        terminal.say(f"Taken back, to dawn of day {self._sitting.journey.now.state.day}.")

    def _help(self, _: str) -> None:
        terminal.show(map(Line, prompt.HELP.splitlines()))

    def _obey(self, line: str) -> None:
        word, _, words = line.partition(" ")
        name = word.lower().replace("?", "help") or "go"
        if name not in self._commands:
            near = "go" if name.isdecimal() else "set" if "=" in line and "=" in word else None
            meant = f"{near} {line}" if near else nearest(name, [*self._commands, "quit"], 0.5)
            guess = f"Did you mean {quoted(meant)}?" if meant else "Type help for the list."
            raise CaravanError(f"{quoted(word)} is not a command. {guess}")
        if words.strip() and name in ("look", "odds", "undo"):
            raise CaravanError(f"{name} takes nothing after it.")
        steps = self._sitting.steps
        try:
            self._commands[name](words.strip())
        except _Undone:
            if self._sitting.steps > steps:
                self._undo("")
        finally:
            self._tell()

    def run(self) -> None:
        with suppress(EOFError):
            while (line := _read(self._words())).lower() not in _QUIT:
                path = self._sitting.file.path
                try:
                    self._obey(line)
                except CaravanError as error:
                    terminal.refuse(error)
                if self._sitting.file.path != path:
                    terminal.warn(
                        f"{path} was changed meanwhile. Play goes on in {self._sitting.file.path}."
                    )

    def _words(self) -> str:
        over = self._sitting.outcome != "paused"
        return (
            f"{self._sitting.outcome}> " if over else f"day {self._sitting.journey.now.state.day}> "
        )


def _topics(ask: Repeated) -> set[str]:
    names = {fold(name) for each in ask or [FIGHT] for name in each.split(",")}
    for name in sorted(names - {*TOPICS, "none"}):
        raise CaravanError(
            f"--ask: nothing is called {quoted(name)}. {suggestion(name, [*TOPICS, 'none'])}"
        )
    return names


def _way_on(sitting: Sitting, options: list[str]) -> str:
    path = sitting.file.path
    command = ["caravan", "play", str(path), *options]
    if sitting.outcome not in NO_WAY_ON:
        return f"Go on with: {shell_line(command)}"
    day, fork = sitting.last_line["day"], path.with_stem(f"{path.stem}-again")
    return f"Try that day again: {shell_line([*command, '--day', str(day), '--log', str(fork)])}"


def play(
    file: Annotated[str, option("A scenario file, or a log to go on in.", "FILE")],
    /,
    *,
    ask: Annotated[
        Repeated,
        option(
            f"What the table settles: {', '.join(TOPICS)} or none. Default: fight.", value="WHAT"
        ),
    ] = None,
    set: Set = None,
    plan: Plan = None,
    seed: Seed = None,
    day: Annotated[
        Text, option("With a log and --log: start again at this dawn.", value="N")
    ] = None,
    log: Annotated[
        Text,
        option("Keep the log here. Default: the log given, or a new one in logs/.", value="PATH"),
    ] = None,
    force: Force = False,
) -> None:
    """Play a journey at the table, a day at a time, with the players' own rolls and fights."""
    asked, from_log = _topics(ask), file if is_log(file) else None
    if day is not None and not from_log:
        raise CaravanError("--day needs a log in place of the scenario file.")
    with ExitStack() as held:
        if path := log or from_log:
            if is_stream(path):
                raise CaravanError(
                    f"{path}: is not a plain file, which play needs. Choose another."
                )
            held.enter_context(locked(Path(path)))
        scenario = open_scenario(file, from_log, day, plan, set).proofread()
        guard_outputs({"log": log}, scenario.files[bool(from_log) :], force=force)
        journey, last_line = sit_down(scenario, seed_for(number(seed), scenario))
        begun = Log([*journey.writer.records, last_line])
        goes_on_in_it = from_log and path and is_same_file(path, from_log) and day is None
        if not path:
            path = str(save_new(begun, Path("logs"), log_name(scenario, begun)))
            held.enter_context(locked(Path(path)))
        elif not (force or goes_on_in_it):
            guard_log(path, begun, scenario.files, keeps_runs=True)
        sitting = Sitting(journey, last_line, Path(path))
        if not goes_on_in_it or set or seed is not None:
            sitting.save()
        terminal.tell_remarks([scenario])
        terminal.show(prompt.greeting(sitting.log(), terminal.width()))
        with suppress(ImportError):  # gives `input` editing and history; Windows has its own
            import readline  # noqa: F401
        try:
            _Prompt(sitting, asked).run()
        finally:
            with suppress(OSError):  # the terminal may be gone
                terminal.say(_way_on(sitting, ["--ask", ",".join(sorted(asked))] if ask else []))
