"""A scenario: a file, one of its plans and any overrides, read and built when first needed."""

from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from attrs import Factory, evolve, field, frozen

from caravan.errors import ScenarioError
from caravan.files import AnyPath
from caravan.scenario.build.departure import Departure, build, refuse_overload
from caravan.scenario.draft import Draft, Overrides
from caravan.scenario.memo import Memo
from caravan.scenario.parsing.dates import Dates
from caravan.scenario.parsing.reader import Reader
from caravan.scenario.parsing.seasons import read_calendar, read_dates
from caravan.scenario.parsing.values import date_text
from caravan.scenario.resuming.amending import amend, refuse_if_over, shop_if_arrived
from caravan.scenario.resuming.past import Past
from caravan.scenario.schema import Settings
from caravan.scenario.settings import read_settings
from caravan.scenario.sheets.sources import Source
from caravan.scenario.writing import scenario_data
from caravan.units import Units
from caravan.wording import argument, fold, listed, quoted, suggestion


@frozen(slots=False, eq=False, repr=False)
class Scenario:
    """Made by `caravan.load` or `caravan.resume`. It never changes: its methods give others."""

    file: Draft
    plan: str | None = None
    changes: tuple[tuple[str, Overrides], ...] = ()  # each with its origin, such as --set
    memo: Memo = Factory(Memo)
    past: Past | None = None  # if it goes on from a log; then its file is the present
    _before: "Scenario | None" = field(default=None, alias="before")  # all but the last change

    @classmethod
    def open(cls, path: AnyPath | Mapping[str, Any]) -> Self:
        """From a file, or from a dict with the same tables."""
        if isinstance(path, Mapping):
            return cls(Draft(dict(path), "scenario", Path()).with_sheets())
        if not isinstance(path, str | PathLike):
            raise ScenarioError(f"A scenario is a path or a dict, not a {type(path).__name__}.")
        return cls(Draft.read(Path(path)))

    def __repr__(self) -> str:
        plan = f", plan {self.plan}" if self.plan else ""
        since = f", day {self.first_day}" if self.past else ""
        return f"<Scenario from {self.file.source}{plan}{since}>"

    @cached_property
    def plans(self) -> dict[str, Overrides]:
        plans = self.file.get("plans") or {}
        if not isinstance(plans, dict) or not all(isinstance(p, Mapping) for p in plans.values()):
            remedy = "Head each with [plans.NAME], and put its keys below."
            raise ScenarioError(f"{self.file.source}: plans: each must be a table. {remedy}")
        return plans

    def with_plan(self, name: str) -> Self:
        """A plan goes under any overrides, whichever was given first."""
        if self.past:
            problem = (
                f"a log holds only the plan that was followed. Change it with {argument('set')}"
            )
            raise ScenarioError(f"{self.file.source}: {argument('plan')}: {problem}.")
        names = {fold(plan): plan for plan in self.plans}
        if name not in self.plans and fold(name) not in names:
            remedy = suggestion(name, names) if names else "It has none: add a [plans.NAME] table."
            raise ScenarioError(f"{self.file.source}: has no plan {quoted(name)}. {remedy}")
        return evolve(self, plan=name if name in self.plans else names[fold(name)], before=None)

    def changed(self, overrides: Overrides, origin: str = "set") -> Self:
        """With dotted keys set, as in `{"group.members": 25}`."""
        if not overrides:
            return self
        if self.past:
            self.past.guard(overrides, origin)
        return evolve(self, changes=(*self.changes, (origin, dict(overrides))), before=self)

    @property
    def layers(self) -> list[tuple[str, Overrides]]:
        """The plan and the changes, in the order in which they are laid over the file."""
        if self.plan is None:
            return list(self.changes)
        return [(f"{self.file.source}, plan {self.plan}", self.plans[self.plan]), *self.changes]

    @cached_property
    def draft(self) -> Draft:
        draft = self._before.draft if self._before else self.file
        for origin, overrides in self.changes[-1:] if self._before else self.layers:
            draft = draft.overridden(overrides, origin)
        return draft

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.draft, self.memo)

    @cached_property
    def data(self) -> dict[str, Any]:
        """Whole, as a log holds it: with every default and table, and naming no other file."""
        return scenario_data(self.settings)

    @cached_property
    def departure(self) -> Departure:
        """Raises `CannotSetOut` for a plan under which the group could not leave."""
        if self.past:
            now = self.past.now.copy()
            if not self.changes:
                refuse_if_over(now.state, now.settings, self.draft.locate)
                return now
            amended = self.amend(now)
            shop_if_arrived(now.world, amended)
            return amended
        departure = build(self.settings, self.draft.locate, self.memo)
        refuse_overload(departure.world, departure.ready, self.units, self.file.source)
        return departure

    def amend(self, before: Departure) -> Departure:
        """Go on from there with this scenario's amounts and plan."""
        return amend(before, self.settings, self.draft.locate, self.memo)

    @property
    def first_day(self) -> int:
        """The first that is not past."""
        return self.past.now.state.day if self.past else 1

    @property
    def files(self) -> list[Path]:
        """The file, and the sheets and the map that it names."""
        table = self.draft.get("map")
        maps = [v for k, v in table.items() if fold(k) == "file"] if isinstance(table, dict) else []
        named = (Source.of(self.draft.path_to(str(each))).path for each in maps)
        return [Path(self.file.source), *(each.path for each in self.draft.sheets.values()), *named]

    @property
    def remarks(self) -> list[str]:
        """What was left unread in its sheets and its map, or assumed."""
        lines = []
        for file in self.settings.unread:
            columns = [f"not keys, so ignored: {listed(map(quoted, file.columns))}."] * bool(
                file.columns
            )
            lines += [f"{file.path.name}: {words}" for words in (*columns, *file.remarks)]
        return lines

    @property
    def name(self) -> str:
        return self.settings.heading.name

    @property
    def dates(self) -> Dates:
        """Known even if the scenario is not whole without some varied key, such as its start."""
        reader = Reader(self.draft.locate)
        calendar = read_calendar(reader, self.draft.get("calendar") or [])
        start, since = (self.draft.get(key) for key in ("start", "dates_from"))
        written = [each and reader.attempt((), date_text, each) for each in (start, since)]
        return read_dates(reader, calendar, written[0], written[1], None)

    @property
    def units(self) -> Units:
        return self.settings.units

    @property
    def seed(self) -> int | None:
        return self.settings.heading.seed

    def proofread(self) -> Self:
        """Read this and each of the file's other plans. Raises one error with every problem."""
        problems: dict[str, Any] = {}
        others = (self.with_plan(plan) for plan in self.plans if plan != self.plan)
        for scenario in (self, *others):
            try:
                _ = scenario.settings
            except ScenarioError as error:
                lines = str(error).split("\n")
                own = f"{self.file.source}, plan {scenario.plan}"
                problems |= {line: 0 for line in lines if scenario is self or line.startswith(own)}
        if problems:
            raise ScenarioError("\n".join(problems))
        return self
