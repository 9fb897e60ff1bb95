"""The migration from log format 1, which saved no state: it is worked out from what was told.

The arithmetic here reads that format, and must not follow later changes to the rules.
"""

from itertools import accumulate, pairwise

from caravan.logbook.log import Log
from caravan.logbook.records import Record
from caravan.logbook.shapes import SHAPES
from caravan.rules.amounts import round_half_up
from caravan.rules.hexes import planned_edge, turned_edge
from caravan.rules.load import muster
from caravan.rules.route import survey_ground
from caravan.rules.stocks import FOOD, WATER, Spread
from caravan.rules.water import has_grazed
from caravan.rules.words import DAY, DUSK, Drink, Purpose, Ration
from caravan.rules.world import FACES, NOWHERE
from caravan.scenario.build.departure import Departure
from caravan.scenario.build.outfit import herd_of
from caravan.scenario.memo import Memo
from caravan.scenario.resuming.logged import logged_plan, logged_scenario

_PURPOSES = {purpose.word: purpose for purpose in Purpose}
_ROUNDED = 1e-3  # miles: the sum of many days' figures, each to a millionth


class _Reenactment:
    """Has a method for each kind of line that changed the state."""

    def __init__(self, log: Log, memo: Memo) -> None:
        self.log, self.memo, self.index = log, memo, 0
        self.now = logged_plan(log, 0, memo).copy()
        self.state = self.now.state
        self.came_from = NOWHERE  # the hex before the present one
        self.faces: list[int] = []  # for each day, how far it was turned
        self.day_miles: list[float] = []
        self._begin_day()

    def _begin_day(self) -> None:
        self.delays: list[tuple[int, int]] = []  # the minute at which each came, and its length
        self.march = [0, DUSK]  # from and until
        self.stopped_at = DAY
        self.turned: int | None = None

    def _delay(self, e: Record, minutes: float) -> None:
        self.delays.append((e["t"] - (e["day"] - 1) * DAY, int(minutes)))

    def _serve_delays(self) -> None:
        """They came out of marching time, before any marching."""
        debts, (clock, until) = self.state.debts, self.march
        for minute, length in [*self.delays, (DAY, 0)]:
            served = max(0, min(debts.delay_minutes, min(minute, until, self.stopped_at) - clock))
            debts.delay_minutes += length - served
            debts.delayed_minutes += served
            clock = max(clock, minute)

    def _move_stocks(self, e: Record, spread: Spread, sign: int) -> None:
        held = self.state.stocks.held
        for key, stock in spread.keys().items():
            held[stock] = max(0.0, held[stock] + sign * e.get(key, 0))

    def journey_amended(self, e: Record) -> None:
        if e["set"]:
            self.place_on_map()
            self.now = logged_scenario(self.log, self.index, self.memo).amend(self.now)

    def leg_started(self, e: Record) -> None:
        position = self.state.position
        if e["leg"] - 1 > position.leg:
            self.state.luck.rolls = [0] * len(Purpose)
        position.leg, position.on_leg = e["leg"] - 1, True
        world = self.now.world
        self.state.check.due |= world.legs[position.leg].starts_stretch and world.rules.travel_check

    def leg_ended(self, e: Record) -> None:
        position = self.state.position
        position.legs_done, position.on_leg, position.halt_days = e["leg"], False, e["halt_days"]
        position.ground_miles = 0.0
        if e["halt_days"]:
            self.way_blocked(e)

    def way_blocked(self, e: Record) -> None:
        self.stopped_at = e["t"] - (e["day"] - 1) * DAY

    def hex_entered(self, e: Record) -> None:
        position = self.state.position
        self.came_from, position.hex = position.hex, self.now.world.map.names.index(e["hex"])

    def halted(self, e: Record) -> None:
        self.state.position.halt_days, self.stopped_at = e["days_left"], 0

    def got_lost(self, e: Record) -> None:
        self.state.check.off_course, self.turned = False, e["faces"]
        self.state.tally.days_astray += 1

    def travel_check(self, e: Record) -> None:
        world, check = self.now.world, self.state.check
        check.due, check.days_since = False, 0
        check.successes = min(e["extra_successes"], world.tables.travel_check.most_successes)
        check.spent_on = world.legs[self.state.position.leg].conduct.spend_successes
        self.state.tally.travel_checks += 1

    def mishap(self, e: Record) -> None:
        rules, check = self.now.world.rules, self.state.check
        self.state.tally.mishaps += 1
        check.off_course |= e["kind"] == "off_course" and rules.getting_lost
        check.noticed |= e["kind"] == "attract_attention" and rules.encounters
        if e["kind"] == "weather_event":
            check.weather_until = max(check.weather_until, e["day"] + int(e["amount"]) - 1)
        elif e["kind"] == "obstacle_blocking":
            self._delay(e, e["amount"])

    def forced_march(self, e: Record) -> None:
        self.state.debts.borrowed_percent = e["borrowed_percent"]
        self.state.debts.days_forced += 1
        self.march[1] += e["percent"] * DUSK // 100

    def rest_due(self, e: Record) -> None:
        debts = self.state.debts
        debts.rest_owed_minutes += round(e["days"] * DUSK)
        debts.borrowed_percent = debts.days_forced = 0

    def rested(self, e: Record) -> None:
        self.state.debts.rest_owed_minutes -= e["minutes"]
        self.state.debts.rested_minutes += e["minutes"]
        self.march[0] = e["minutes"]

    def encounter(self, e: Record) -> None:
        self.state.check.noticed = False
        self.state.tally.encounters += 1

    def flight(self, e: Record) -> None:
        self._delay(e, e["escaped"] * self.now.world.tables.flight.delay_minutes)

    def fight(self, e: Record) -> None:
        self._move_stocks({"cargo_lb": e["cargo_lost_lb"]}, Spread(), -1)
        self._delay(e, self.now.world.tables.fights.delay_minutes)
        self.state.tally.fights += 1

    def morale_changed(self, e: Record) -> None:
        state = self.state
        state.group.morale = e["morale"]
        state.tally.lowest_morale = min(state.tally.lowest_morale, e["morale"])
        if e["reason"] == "reckoning":
            state.hardship.reckoned_morale = e["morale"]
            state.hardship.loss_points += e["losses"]

    def members_lost(self, e: Record) -> None:
        world, group, tally = self.now.world, self.state.group, self.state.tally
        count, deserted = e["count"], e["cause"] in ("desertion", "mutiny")
        tally.deserters += count * deserted
        tally.deaths += count * (not deserted)
        if world.rules.morale and (world.rules.deserters_lower_morale or not deserted):
            table = world.tables.morale
            large = group.members > table.large_group
            each = table.large_losses_per_point if large else table.losses_per_point
            self.state.hardship.loss_points += count / each
        if mounts := round_half_up(group.mounts * (count / group.members)):
            group.mounts -= mounts
            group.herds[group.mount] -= mounts
            tally.animals_lost += mounts
        group.guards -= round_half_up(group.guards * (count / group.members))
        group.members = e["members"]

    def members_injured(self, e: Record) -> None:
        self.state.group.recovers_on = e["recovers_on"]

    def scheduled_event(self, e: Record) -> None:
        group = self.state.group
        self._move_stocks(e, Spread(), 1)
        self._delay(e, e["delay_minutes"])
        if e["members"] > 0:
            group.members += e["members"]
            if group.mount != NOWHERE:
                group.mounts = min(group.members, group.herds[group.mount])

    def meal(self, e: Record) -> None:
        world, state = self.now.world, self.state
        state.tally.cost += state.group.guards_hired * world.tables.prices.guard
        state.tally.hungry_days += e["ration"] in ("sparse", "none")
        asked = Ration.MARGINAL if world.ration == Ration.AUTO else world.ration
        state.tally.short_days += e["ration"] == "none" or Ration[e["ration"].upper()] > asked
        if world.rules.morale:
            state.hardship.reckoned_morale = state.group.morale

    def water(self, e: Record) -> None:
        world, hardship = self.now.world, self.state.hardship
        survey_ground(world, self.state)
        grazed = e["found"] or has_grazed(world, self.state, False)
        hardship.drink = Drink[e["drink"].upper()]
        hardship.days_dry = 0 if e["found"] else hardship.days_dry + 1
        hardship.days_ungrazed = 0 if grazed else hardship.days_ungrazed + 1
        self.state.tally.thirsty_days += hardship.drink != Drink.ADEQUATE

    def restocked(self, e: Record) -> None:
        self._move_stocks(e, Spread("food_bought_lb"), 1)
        self.state.tally.cost += e["cost"]

    def animals_fed(self, e: Record) -> None:
        self._move_stocks(e, Spread(), -1)

    def load_dropped(self, e: Record) -> None:
        self._move_stocks(e, Spread("food_dropped_lb"), -1)

    def animals_lost(self, e: Record) -> None:
        group, herd = self.state.group, herd_of(self.now.world, e["kind"])
        group.herds[herd] -= e["count"]
        if herd == group.mount:
            group.mounts = min(group.mounts, group.herds[herd])
        self.state.tally.animals_lost += e["count"]

    def vehicles_lost(self, e: Record) -> None:
        kinds = [kind.name for kind in self.now.world.vehicles]
        self.state.group.fleet[kinds.index(e["kind"])] -= e["count"]
        self.state.tally.vehicles_lost += e["count"]

    def day_ended(self, e: Record) -> None:
        world, state, position = self.now.world, self.state, self.state.position
        state.group.injured = e["injured"]
        state.stocks.held[FOOD] = e.get("food_left_lb") or 0.0
        state.stocks.held[WATER] = e.get("water_left_gal") or 0.0
        state.tally.miles += e["miles"]
        if world.rules.travel_check:
            state.check.days_since += e["miles"] > 0 or self.turned == 0
        if position.on_leg and not world.on_map:
            position.ground_miles = max(0.0, e["miles_to_go"] - world.ahead[position.leg].miles)
        self.faces.append(self.turned or 0)
        self.day_miles.append(e["miles"])
        position.staying = position.halt_days > 0
        self._serve_delays()
        self._begin_day()
        state.day = e["day"] + 1

    def _heading_for(self, walked: float) -> int:
        """The far end of the step under way: as the log goes on, or else as it was planned."""
        world, position = self.now.world, self.state.position
        muster(world, self.state)
        names, edges = world.map.names, range(position.hex * FACES, (position.hex + 1) * FACES)
        around = {
            names[world.map.neighbours[edge]]: edge
            for edge in edges
            if world.map.neighbours[edge] != NOWHERE
        }
        later = (e["hex"] for e in self.log.events[self.index :] if e["event"] == "hex_entered")
        if (told := next(later, None)) in around:
            return world.map.neighbours[around[told]]
        edge = planned_edge(world, self.state, world.legs[position.leg], position.hex)
        for leg in self.log.header["outset"]["route"][position.leg :][:1]:
            way = leg["way"] if leg["to"] == world.legs[position.leg].to else []
            edge = around.get(dict(pairwise(way)).get(names[position.hex], ""), edge)
        since = accumulate(reversed(self.day_miles))
        began = next(day for day, miles in enumerate(since, 1) if miles > walked - _ROUNDED)
        turned = world.map.neighbours[turned_edge(edge, self.faces[-began])]
        return world.map.neighbours[edge] if turned == NOWHERE else turned

    def place_on_map(self) -> None:
        """Every step is as long as any other, so the miles walked say how far into one it is."""
        hex_map, position = self.now.world.map, self.state.position
        if not self.now.world.on_map:
            return
        walked, half = (
            (self.state.tally.miles + _ROUNDED) % hex_map.hex_miles - _ROUNDED,
            hex_map.hex_miles / 2,
        )
        other = self.came_from
        if walked < _ROUNDED or not position.on_leg:
            position.next_hex, position.ground_miles = NOWHERE, 0.0
        elif walked < half - _ROUNDED:
            other = position.next_hex = self._heading_for(walked)
            position.ground_miles = half - walked
        else:
            position.next_hex, position.ground_miles = position.hex, 2 * half - walked
        edges = range(position.hex * FACES, (position.hex + 1) * FACES)
        paths = [hex_map.paths[edge] for edge in edges if hex_map.neighbours[edge] == other]
        position.path = paths[0] if paths and other != NOWHERE else 0


def reenacted(log: Log, lines: int, memo: Memo) -> Departure:
    """The world and the state after so many lines of a log that saved no state."""
    past = _Reenactment(log, memo)
    for past.index in range(1, lines):
        event = log[past.index]
        for die in event.get("dice") or ():
            past.state.luck.rolls[_PURPOSES[die["for"]]] += 1
        if event["event"] in SHAPES and (method := getattr(past, event["event"], None)):
            method(event)
    past.place_on_map()
    return past.now
