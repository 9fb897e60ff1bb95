"""From a scenario's events and orders to the data that the rules play."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from operator import attrgetter
from typing import Any

import attrs

from caravan.rules.conduct import Conduct, Wishes
from caravan.rules.house.data import (
    ANY_HERD,
    FAILS,
    NO_HERD,
    Add,
    Formula,
    House,
    HouseEvent,
    Operand,
    Operation,
    Order,
    Source,
    Target,
)
from caravan.rules.house.readings import READINGS
from caravan.rules.stocks import Stock
from caravan.rules.world import NOWHERE, Animal, Vehicle, World
from caravan.scenario import schema
from caravan.scenario.build.outfit import animal_kinds, vehicle_kinds
from caravan.scenario.build.route import PlannedRoute
from caravan.scenario.maps.grid import find_place, place_name
from caravan.scenario.memo import Memo
from caravan.scenario.parsing import formulas, names
from caravan.scenario.parsing.formulas import Scope
from caravan.scenario.parsing.house_rules import ANY
from caravan.scenario.parsing.legs import WATERS
from caravan.scenario.parsing.reader import Key, Reader
from caravan.scenario.parsing.seasons import require_season
from caravan.scenario.parsing.values import BadValue
from caravan.scenario.schema import Settings
from caravan.wording import fold, quoted, suggestion

ALWAYS = Formula(1.0)
COMMON_SENSE = "common_sense."  # before the name of each bundled order

_FOOD_OR_ANIMALS = {"food_lb", "food_days", "meals", "animals"}
_WHOLES = {
    Target.MORALE: Source.MORALE,
    Target.MEMBERS: Source.MEMBERS,
    Target.INJURED: Source.INJURED,
}


def dice_key(name: str, namesakes: int = 0) -> int:
    """For the dice of an event, an order or a process: so many of that name came before it."""
    text = f"{fold(name)} {namesakes}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest()) >> 1


def needs_met(settings: Settings) -> frozenset[str]:
    has = {
        "supplied": settings.supplies,
        "has_purse": settings.group.money is not None,
        "trades": settings.group.cargo_value is not None,
        "deadline_days": settings.deadline_days is not None,
        "dated": settings.heading.start,
        "seasonal": settings.is_seasonal,
    }
    return frozenset(need for need, met in has.items() if met)


def house_inputs(settings: Settings, memo: Memo) -> tuple[object, ...]:
    """All that house rules depend on, but for the route."""
    rules = (
        settings.numbers,
        settings.events,
        settings.orders,
        settings.common_sense,
        settings.rules,
    )
    kinds = (settings.terrain, settings.animals, settings.vehicles)
    sky = (settings.weather, memo.same("anchor", (settings.dates.calendar, settings.dates.anchor)))
    return (
        *rules,
        *kinds,
        *sky,
        settings.legs,
        settings.map,
        memo.same("needs", needs_met(settings)),
    )


def scope_of(world: World) -> Scope:
    """For an amount that comes from a process or from the table, and so tests no words."""
    has = [
        about.needs for about in READINGS.values() if about.needs and getattr(world, about.needs)
    ]
    return Scope(world.house.numbers, has, lambda reading, words: ())


def wishes_of(order: schema.Order) -> Wishes:
    given = {name: getattr(order, name) for name in attrs.fields_dict(Conduct)}
    named = sum(1 << bit for bit, value in enumerate(given.values()) if value is not None)
    return Wishes(
        named, Conduct(**{name: value for name, value in given.items() if value is not None})
    )


def adds_of(
    reader: Reader,
    key: Key,
    add: schema.Addition,
    scope: Scope,
    animals: Sequence[Animal],
    vehicles: Sequence[Vehicle],
) -> tuple[Add, ...]:
    rows: list[tuple[Key, Any, Target, int, Source | None]] = [
        ((stock.key,), getattr(add, stock.key), Target.STOCK, stock, Source.STOCK)
        for stock in Stock
    ]
    wholes = _WHOLES | ({Target.MONEY: Source.MONEY} if "has_purse" in scope.has else {})
    for target in (
        Target.MORALE,
        Target.MEMBERS,
        Target.INJURED,
        Target.MONEY,
        Target.DELAY_HOURS,
        Target.DELAY_DAYS,
    ):
        rows.append(((target.word,), getattr(add, target.word), target, 0, wholes.get(target)))
    for target, kinds, source in (
        (Target.ANIMALS, [kind.name for kind in animals], Source.HERD),
        (Target.VEHICLES, [kind.name for kind in vehicles], Source.FLEET),
    ):
        counts = getattr(add, target.word)
        rows += [
            ((target.word, kind), counts.get(kind), target, index, source)
            for index, kind in enumerate(kinds if counts else ())
        ]
    adds = []
    for name, written, target, index, whole in rows:
        if written:
            share_of = Operand(whole, index=index) if whole else None
            amount = reader.attempt((*key, *name), formulas.amount, written, scope, share_of)
            adds.append(Add(target, index, amount or ALWAYS))
    return tuple(adds)


def butchered_herd(kind: str | None, animals: Sequence[Animal]) -> int:
    if kind is None or kind == ANY:
        return ANY_HERD if kind else NO_HERD
    return [animal.name for animal in animals].index(kind)


def _needs(order: Order) -> float | None:
    """The meals under which it could hold out of town, if its first test shows that."""
    if order.has_until or order.wishes.named or not order.when.steps:
        return None
    first = order.when.steps[0]
    if first.operation != Operation.LESS or first.otherwise != FAILS:
        return None
    if first.left == Operand(Source.MEALS) and first.right.source == Source.NUMBER:
        return first.right.times
    return 0.0 if first.right.source == Source.IN_TOWN else None


class _Builder:
    """With no route it only checks, which needs no map to be searched."""

    def __init__(self, reader: Reader, settings: Settings, route: PlannedRoute | None) -> None:
        self._reader, self._settings, self._route = reader, settings, route
        self._scope = Scope(settings.numbers, needs_met(settings), self._among, settings.dates)
        self._animals, self._vehicles = animal_kinds(settings), vehicle_kinds(settings)
        self._counted: dict[str, int] = {}
        self._remembered: list[str] = []
        self._namesakes: Counter[str] = Counter()

    def _legs_to(self, name: str) -> list[int]:
        legs, land_map = self._settings.legs, self._settings.map
        if land_map:
            find = partial(find_place, hexes=land_map.hexes, labels=land_map.labels)
            found = [row for row, leg in enumerate(legs) if find(leg.to) == find(name)]
        else:
            found = [row for row, leg in enumerate(legs) if fold(leg.to) == fold(name) != ""]
        if not found:
            ends = [leg.to for leg in legs if leg.to]
            remedy = suggestion(name, ends) if ends else "Name a leg's end with `to`."
            raise BadValue(f"no leg ends at {quoted(name)}. {remedy}")
        return found

    def _among(self, reading: str, words: list[str]) -> Sequence[int]:
        settings = self._settings
        if reading == "to":
            rows = {row for word in words for row in self._legs_to(word)}
            return [row - 1 in rows for row in range(len(settings.legs) + 1)]
        if reading == "season":
            seasons = settings.dates.calendar.seasons
            meant = {require_season(word, seasons) for word in words}
            return [season in meant for season in seasons]
        if reading == "weather":
            meant = {names.require(word, settings.weather, "weather") for word in words}
            return [kind in meant for kind in settings.weather]
        if reading == "region":
            known = {fold(region): region for region in settings.regions}
            for word in (word for word in words if fold(word) not in known):
                remedy = (
                    suggestion(word, known.values()) if known else "Give a leg or a hex a region."
                )
                raise BadValue(f"no leg or hex is in the region {quoted(word)}. {remedy}")
            lands = self._route.terrains if self._route else ()
            return [fold(land.region) in map(fold, words) for land in lands]
        meant = {names.require(word, [*settings.terrain, *WATERS], "terrain") for word in words}
        return [bool(meant & land.kin) for land in self._route.terrains] if self._route else ()

    def _places(self, name: str) -> list[int]:
        if not (land_map := self._settings.map):
            return self._legs_to(name)
        hex = place_name(find_place(name, land_map.hexes, land_map.labels))
        hexes = self._route.map.names if self._route else ()
        return [hexes.index(hex)] if hex in hexes else []

    def _formula(self, key: Key, read: Any, written: Any, usual: Formula = ALWAYS) -> Formula:
        return (
            usual
            if written is None
            else self._reader.attempt(key, read, written, self._scope) or usual
        )

    def _counter(self, name: str) -> int:
        return self._counted.setdefault(name, len(self._counted))

    def event(self, row: int, event: schema.Event) -> HouseEvent:
        key, namesakes = ("events", row), self._namesakes[fold(event.name)]
        self._namesakes[fold(event.name)] += 1
        remembered = bool(event.at) or not event.day
        if remembered:
            self._remembered.append(f"{event.name} ({namesakes + 1})")
        places = self._reader.attempt((*key, "at"), self._places, event.at) if event.at else ()
        return HouseEvent(
            name=event.name,
            row=row,
            key=dice_key(event.name, namesakes),
            counter=self._counter(event.name),
            memory=len(self._remembered) - 1 if remembered else NOWHERE,
            day=event.day or 0,
            places=places or (),
            once=event.once and remembered,
            chance=self._formula((*key, "chance"), formulas.chance, event.chance, Formula(100.0)),
            when=self._formula((*key, "when"), formulas.condition, event.when),
            adds=adds_of(
                self._reader, (*key, "add"), event.add, self._scope, self._animals, self._vehicles
            ),
        )

    def order(self, section: str, name: str, order: schema.Order) -> Order:
        key, last_resort = (section, fold(name)), section == "common_sense"
        name = COMMON_SENSE + name if last_resort else name
        when = self._formula((*key, "when"), formulas.condition, order.when)
        until = self._formula((*key, "until"), formulas.condition, order.until)
        for action in ("butcher", "buy_food_days", "ration"):
            if getattr(order, action) is not None and not self._settings.supplies:
                self._reader.complain(
                    (*key, action), "needs food to be counted. Add a [supplies] table."
                )
        return Order(
            name=name,
            key=dice_key(f"order {name}"),
            counter=self._counter(name),
            when=when,
            has_until=order.until is not None,
            until=until,
            wishes=wishes_of(order),
            butcher=butchered_herd(order.butcher, self._animals),
            head_after_head=not _FOOD_OR_ANIMALS.isdisjoint((until if order.until else when).reads),
            buys=order.buy_food_days is not None,
            buy_food_days=self._formula(
                (*key, "buy_food_days"), formulas.amount, order.buy_food_days
            ),
            last_resort=last_resort,
        )

    def house(self) -> House:
        settings = self._settings
        events = [(self.event(row, each), each) for row, each in enumerate(settings.events, 1)]
        orders = [self.order("orders", *named) for named in settings.orders.items()]
        if settings.rules.common_sense and settings.supplies:
            orders += [
                self.order("common_sense", *named) for named in settings.common_sense.items()
            ]
        self._reader.finish()
        needs = list(takewhile(lambda need: need is not None, map(_needs, reversed(orders))))
        rations = settings.tables.rations
        largest_meal_lb = max(rations.ample_lb, rations.marginal_lb, rations.sparse_lb)
        at_dawn = [event for event, written in events if not written.at]
        return House(
            dated=tuple(sorted((event for event in at_dawn if event.day), key=attrgetter("day"))),
            daily=tuple(event for event in at_dawn if not event.day),
            placed=tuple(event for event, written in events if written.at),
            orders=tuple(orders),
            watchful=len(orders) - len(needs),
            needy_lb=max(filter(None, needs), default=0.0) * largest_meal_lb,
            counted=tuple(self._counted),
            own=frozenset(self._counted) - {order.name for order in orders if order.last_resort},
            remembered=tuple(self._remembered),
            numbers=settings.numbers,
        )


def build_house(reader: Reader, settings: Settings, route: PlannedRoute | None = None) -> House:
    """Raises one error that lists every formula or place that cannot be read."""
    return _Builder(reader, settings, route).house()
