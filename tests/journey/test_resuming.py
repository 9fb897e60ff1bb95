import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import caravan
from tests.helpers import daily, each, refusal, scenario
from tests.rules.test_hexes import on_map
from tests.strategies import scenarios, seeds

AMENDMENTS = st.sampled_from(
    [
        {"supplies.food_days": 2},
        {"group.morale": 4, "legs.all.forced_percent": 20},
        {"group.animals.camel": 30, "group.vehicles.wagon": 1},
        {"group.scale_to": 9},
        {"group.mounts": "pony", "every_leg.follow": "guide"},
    ]
)


def paused(day, *legs, **tables):
    return caravan.run(scenario(*legs, **tables), 1, until_day=day)


def go_on(log, day=None, **changes):
    changes = {key.replace("__", "."): value for key, value in changes.items()}
    return caravan.run(caravan.resume(log, day, set=changes))


@given(scenarios(), seeds, st.data())
def test_pausing_on_any_day_and_going_on_gives_the_uninterrupted_journey(built, seed, data):
    whole = caravan.run(built, seed)
    assume(whole.summary["days"] > 1)
    day = data.draw(st.integers(1, whole.summary["days"] - 1))
    pause = caravan.run(built, seed, until_day=day)
    assert (pause.summary["outcome"], pause[-1]["day"]) == ("paused", day)
    assert pause[:-1] == whole[: len(pause) - 1]
    assert caravan.verify(pause).true
    assert go_on(pause) == whole == go_on(whole, day)


@given(scenarios(), seeds, st.data())
def test_an_amendment_that_changes_nothing_changes_nothing(built, seed, data):
    whole = caravan.run(built, seed)
    amended = go_on(whole, data.draw(st.integers(1, whole.summary["days"])), notes="unchanged")
    assert amended.summary == whole.summary


@given(scenarios(), seeds, AMENDMENTS, AMENDMENTS, st.data())
def test_an_amendment_changes_nothing_before_its_day_and_verifies(built, seed, one, other, data):
    log = caravan.run(built, seed)
    for changes in (one, other):
        day = data.draw(st.integers(1, log.summary["days"]))
        try:
            amended = caravan.run(caravan.resume(log, day, set=changes))
        except caravan.CannotSetOut:
            return
        assert [e for e in amended if e["day"] < day] == [e for e in log if e["day"] < day]
        assert caravan.verify(amended).true
        log = amended


def test_set_gives_present_amounts_and_what_is_added_is_paid_for():
    log = go_on(
        paused(3, supplies={"food_lb": 100, "water_gal": 0}),
        group__members=5,
        supplies__food_days=8,
    )
    assert daily(log, "food_left_lb") == [80, 60, 40, 70, 60, 50, 40, 30, 20, 10]
    assert (log.summary["cost"], log.summary["deaths"]) == ((100 + 40) / 4, 0)


def test_restocking_still_goes_back_to_the_first_days_amounts():
    legs = ({"miles": 50, "restock": True}, {"miles": 50})
    log = go_on(paused(1, *legs, supplies={"food_lb": 200}), supplies__food_lb=50)
    assert daily(log, "food_left_lb")[2] == 200


def test_rest_debt_and_fired_rows_stay_intact():
    log = go_on(paused(1, {"miles": 68, "forced_percent": 40}), legs__1__forced_percent=0)
    assert daily(log, "miles") == [28, 4, 20, 16]
    low = paused(2, events=[{"day": 1, "add": {"morale": -5}}])
    assert each(go_on(low, group__morale=4), "members_lost", "day") == [1]


def test_legs_ahead_can_change_grow_and_be_added_but_finished_ones_cannot():
    pause = paused(2, {"miles": 20}, {"miles": 40})
    log = go_on(pause, legs__2__miles=60, legs__3__miles=10, legs__3__terrain="hills")
    assert daily(log, "miles") == [20, 20, 20, 20, 10]
    assert "leg 1 is done" in refusal(lambda: caravan.resume(pause, set={"legs.1.miles": 5}))


def test_a_group_on_a_map_can_turn_back():
    pause = caravan.run(on_map(". . . . . .", "0101", "0106"), 1, until_day=1)
    assert daily(go_on(pause, legs__1__to="0101"), "hex") == ["0103", "0101"]


def test_an_amendment_that_cannot_be_carried_is_refused():
    pause = paused(1, supplies={"food_lb": 100})
    assert "cannot set out" in refusal(caravan.resume(pause, set={"supplies.food_lb": 5000}))


def test_a_finished_journey_needs_a_day_that_it_has():
    whole = caravan.run(scenario(), 1)
    assert "no leg is left after the 1 done. Add one" in refusal(lambda: caravan.resume(whole))
    assert "from 1 to 11" in refusal(lambda: caravan.resume(whole, 12))
    dead = caravan.run(scenario(), 1, add={"members": -10})
    assert "ended on day 1. Choose a day" in refusal(lambda: caravan.resume(dead))


def test_a_log_that_was_edited_is_not_gone_on_from():
    pause = paused(3)
    pause.days[1]["morale"] = 12
    assert "morale is 12 in the log, but 10" in refusal(lambda: caravan.resume(pause))


@pytest.mark.parametrize("changes", [{}, {"supplies.food_days": 9}])
def test_a_comparison_from_a_log_keeps_the_past_and_varies_the_future(folder, changes):
    pause = caravan.run("settlers.toml", 7, until_day=20)
    ahead = caravan.resume(pause, set=changes)
    journeys = caravan.compare(ahead, runs=40, journeys=True).journeys
    assert len({journey["minutes"] for journey in journeys}) > 5
    for number in (1, 17):
        log = caravan.run(ahead, journey=number)
        assert log[: len(pause) - 1] == pause[:-1]
        assert log.summary.items() <= journeys[number - 1].items()
        assert caravan.verify(log).true


def test_every_leg_and_like_mean_what_they_do_in_the_file():
    legs = ({"miles": 40}, {"miles": 20, "rainy": False})
    assert daily(go_on(paused(1, *legs), every_leg__rainy=True), "miles") == [20, 16, 19, 5]
    pause = paused(1, {"miles": 40, "terrain": "ash"}, terrain={"ash": {"like": "desert"}})
    assert daily(go_on(pause, terrain__desert__cost=2), "miles") == [20, 10, 10]
    assert daily(go_on(pause, terrain__ash__like="hills"), "miles") == [20, 10, 10]


def test_a_mount_that_is_replaced_is_ridden():
    legs = ({"miles": 120, "water_chance": 0}, {"miles": 80})
    pause = paused(3, *legs, group={"mounts": "horse"}, supplies={"food_days": 9, "water_gal": 30})
    assert daily(go_on(pause), "miles")[3] == 20
    log = go_on(pause, group__animals__horse=10)
    assert (daily(log, "miles")[3], log.summary["cost"] - pause.summary["cost"]) == (40, 75)


def test_a_halt_under_way_can_be_cut_short():
    pause = paused(2, {"miles": 20, "halt_days": 5}, {"miles": 20})
    assert daily(go_on(pause, legs__1__halt_days=2), "miles") == [20, 0, 0, 20]


def test_losses_while_morale_was_off_are_not_charged_later():
    pause = paused(2, rules={"morale": False}, events=[{"day": 1, "add": {"members": -8}}])
    assert go_on(pause, rules__morale=True).summary["morale"] == 10


def test_a_group_can_stop_at_the_hex_that_it_is_walking_to():
    pause = caravan.run(on_map(". . . . . .", "0101", "0106", group={"morale": 8}), 1, until_day=1)
    assert daily(go_on(pause, legs__1__to="0103"), "miles") == [18, 2]


def test_an_event_cannot_be_added_to_the_past():
    assert "day 2 is past" in refusal(caravan.resume(paused(3), set={"events.1.day": 2}))


def test_an_amendment_that_misreports_its_changes_does_not_verify():
    log = go_on(paused(1), group__members=5)
    log.named("journey_amended")[0]["set"]["group.members"] = 999
    assert "set gives group.members as 999" in caravan.verify(log).words


def test_a_change_of_terrain_on_a_map_verifies(folder):
    pause = caravan.run("vale.toml", 1, until_day=2)
    assert caravan.verify(go_on(pause, terrain__hills__cost=3))


def test_guards_who_join_are_paid_from_that_day():
    assert go_on(paused(3), group__guards=4).summary["cost"] == 4 * 2 * 7


def test_a_log_with_a_users_processes_goes_on_without_them():
    def doom(env, journey):
        journey.add(members=-2)
        yield env.timeout(1)

    log = go_on(caravan.run(scenario(), 1, processes=[doom], until_day=3))
    assert (log.summary["outcome"], log.summary["deaths"]) == ("arrived", 2)
    assert caravan.verify(log).words.startswith("Checked from day 4")


@pytest.mark.parametrize(
    ("key", "value"),
    [("group.guards", 11), ("position.leg", 7), ("check.spent_on", "ale"), ("tally.cost", "x")],
)
def test_an_impossible_state_is_refused(key, value):
    pause = paused(2)
    pause.days[-1]["state"][key] = value
    assert "is impossible in its state" in refusal(lambda: caravan.resume(pause))


def test_found_water_refills_to_the_most_that_was_carried():
    legs = ({"miles": 40, "water_chance": 0}, {"miles": 40})
    log = go_on(
        paused(1, *legs, supplies={"food_days": 5, "water_gal": 20}), supplies__water_gal=50
    )
    assert daily(log, "water_left_gal")[:3] == [10, 40, 50]


def test_an_order_that_holds_and_an_event_that_is_spent_survive_a_change_of_plan():
    orders = {"slow": {"when": "day == 1", "until": "day == 5", "extra_time_percent": 100}}
    pause = paused(2, {"miles": 60}, orders=orders, events=[{"when": "true", "once": True}])
    log = go_on(pause, orders__other__stance="fight")
    assert daily(log, "miles") == [10, 10, 10, 10, 20]
    assert log.summary["fired"] == {"Event": 1, "slow": 4, "other": 3}
