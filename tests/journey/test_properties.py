"""What holds on every journey."""

from itertools import pairwise

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

import caravan
from caravan.logbook.records import EVENTS
from caravan.logbook.writer import LogWriter
from caravan.rules import day
from caravan.rules.dice import deal_luck
from tests.helpers import NO_DICE, each, from_data
from tests.strategies import random_data, scenarios, seeds


@given(scenarios(), seeds)
def test_food_is_conserved(built, seed):
    assume(built.settings.supplies)
    log = caravan.run(built, seed)
    gains = [
        ("foraged", "food_found_lb"),
        ("restocked", "food_bought_lb"),
        ("scheduled_event", "food_lb"),
        ("bought", "food_bought_lb"),
        ("butchered", "meat_lb"),
    ]
    losses = [
        ("meal", "food_eaten_lb"),
        ("fight", "food_lost_lb"),
        ("load_dropped", "food_dropped_lb"),
    ]
    gained, lost = (sum(sum(each(log, *pair)) for pair in pairs) for pairs in (gains, losses))
    lost += sum(e["amount"] for e in log.named("mishap") if e["kind"] == "spoiled_supplies")
    left = log.header["outset"]["food_lb"] + gained - lost
    assert log.summary["food_left_lb"] == pytest.approx(left, abs=1e-3)
    assert min(each(log, "day_ended", "food_left_lb")) >= 0


@given(scenarios(), seeds)
def test_animals_and_money_are_conserved(built, seed):
    log, start = caravan.run(built, seed), built.departure.state
    summary, events = log.summary, log.named("scheduled_event")
    gained = sum(max(head, 0) for event in events for head in event["animals"].values())
    assert sum(start.group.herds) + gained == summary["animals_left"] + summary["animals_lost"]
    spent = sum(event["cost"] for event in log.named("bought", "restocked", "boats_hired"))
    spent -= sum(min(event["money"], 0) for event in events)
    wages = 2 * start.group.guards * summary["days"]
    assert summary["cost"] == pytest.approx(start.tally.cost + wages + spent, abs=1e-3)
    if summary["money_left"] is not None:
        purse = start.stocks.money + sum(max(event["money"], 0) for event in events) - spent
        assert summary["money_left"] == pytest.approx(purse, abs=1e-3)


@given(scenarios(), seeds)
def test_every_journey_ends_and_time_never_runs_back(built, seed):
    log = caravan.run(built, seed)
    assert all(before["t"] <= after["t"] for before, after in pairwise(log))
    assert each(log, "day_ended", "day") == list(range(1, log.summary["days"] + 1))
    assert log.summary["days"] <= built.settings.heading.max_days
    assert (log.summary["cause"] is None) == (log.summary["outcome"] == "arrived")
    joined = sum(max(count, 0) for count in each(log, "scheduled_event", "members"))
    accounted = sum(log.summary[key] for key in ("members", "deaths", "deserters"))
    assert accounted == log.header["outset"]["members"] + joined


@given(scenarios(), seeds)
def test_the_same_seed_gives_the_same_bytes_which_verify(tmp_path_factory, built, seed):
    one, other = (tmp_path_factory.getbasetemp() / name for name in ("one.jsonl", "other.jsonl"))
    made = caravan.run(built, seed, log=one)
    caravan.run(built, seed, log=other)
    assert one.read_bytes() == other.read_bytes()
    assert caravan.read_log(one) == made
    assert caravan.verify(one).true


@given(st.integers(0, 10**9), st.floats(0.001, 0.999))
def test_cutting_a_guided_leg_in_two_changes_no_arrival_time(number, share):
    data = random_data(number, house_rules=False) | {
        "max_days": 365,
        "events": [],
        "load": {"member_lb": 10**6},
    }
    data["rules"] |= NO_DICE | {"getting_lost": True}
    data["group"]["injured"] = 0
    data["legs"] = [
        leg | {"follow": "guide", "water_chance": 100, "forage": False} for leg in data["legs"]
    ]
    leg, *others = data["legs"]
    length = "miles" if "miles" in leg else "days"
    assume(leg[length] >= 1)
    first = leg | {length: leg[length] * share, "halt_days": 0, "restock": False}
    cut = data | {"legs": [first, leg | {length: leg[length] * (1 - share)}, *others]}
    whole, halves = (caravan.run(from_data(each), 1).summary for each in (data, cut))
    assert (halves["outcome"], halves["minutes"]) == (whole["outcome"], whole["minutes"])


def _plain_loop(built, seed):
    world, state = built.departure.world, built.departure.state.copy()
    writer = LogWriter(world, state)
    writer.speaker = str
    deal_luck(state, seed, 1)
    day.travel(world, state)
    return writer.records


@given(scenarios(), seeds)
def test_the_plain_day_writes_the_same_log_as_simpy(built, seed):
    on_simpy = [event | {"process": ""} for event in caravan.run(built, seed)]
    assert _plain_loop(built, seed) == on_simpy[1:-2]


def test_the_random_scenarios_use_every_rule_and_log_every_die(monkeypatch):
    seen, rolled, logged = set(), [], 0
    hear_die = LogWriter.hear_die
    monkeypatch.setattr(LogWriter, "hear_die", lambda *die: rolled.append(1) or hear_die(*die))
    for number in range(120):
        try:
            log = caravan.run(from_data(random_data(number, on_map=number % 3 == 0)), number)
        except caravan.CannotSetOut:
            continue
        seen |= {event["event"] for event in log}
        logged += sum(len(event.get("dice", ())) for event in log)
    assert seen >= EVENTS.keys() - {"ruling"}
    assert logged == len(rolled)


def test_a_failing_scenario_shrinks_to_what_makes_it_fail():
    quick = settings(max_examples=300, phases=[Phase.generate, Phase.shrink])
    found = find(
        scenarios(on_map=st.just(False), house_rules=False),
        lambda each: each.settings.legs[0].rainy,
        settings=quick,
    )
    assert found.file.data["legs"] == [{"rainy": True, "miles": 0.01, "terrain": "plains"}]
    assert found.settings.group.members == 1
