import pytest

import caravan
from tests.helpers import daily, each, many, near, scenario, travel

FAR = {"miles": 2000}


def shocks(*changes, key="morale"):
    return [{"day": day, "add": {key: change}} for day, change in enumerate(changes, 1)]


@pytest.mark.parametrize(
    ("ration", "pounds", "morale"),
    [("ample", 40, 9), ("marginal", 20, 8), ("sparse", 10, 7), ("none", 0, 6)],
)
def test_breakfast_moves_morale(ration, pounds, morale):
    log = travel(group={"morale": 8}, supplies={"food_lb": 100, "ration": ration}, max_days=1)
    assert (each(log, "meal", "food_eaten_lb"), log.summary["morale"]) == ([pounds], morale)


def test_yesterdays_water_moves_morale():
    supplies = {"food_days": 20, "water_gal": 15, "ration": "marginal"}
    log = travel(FAR | {"water_chance": 0}, supplies=supplies)
    assert each(log, "water", "drink") == ["adequate", "limited", "none", "none"]
    assert daily(log, "morale") == [10, 10, 9, 4, 0]
    assert (log.summary["outcome"], log.summary["cause"]) == ("disbanded", "thirst")


def test_only_events_lift_morale_above_10_and_the_cap_never_lowers_it():
    feast = {"food_days": 5, "ration": "ample"}
    assert daily(travel(supplies=feast, events=shocks(0, 5), max_days=3), "morale") == [10, 12, 12]


def test_the_reckoning_is_one_sum():
    log = travel(
        supplies={"food_days": 5, "ration": "ample"}, events=shocks(-2, key="members"), max_days=1
    )
    assert log.summary["morale"] == 10


@pytest.mark.parametrize(
    ("members", "deaths", "morale"),
    [(100, [4, 1, 1], [8, 8, 7]), (101, [10, 2, 0], [8, 7, 7]), (200, [4, 1, 4], [10, 9, 9])],
)
def test_losses_cost_a_point_for_each_two_or_each_five_and_parts_carry_over(
    members, deaths, morale
):
    events = shocks(*(-count for count in deaths), key="members")
    assert (
        daily(travel(FAR, group={"members": members}, events=events, max_days=3), "morale")
        == morale
    )


def test_rows_fire_once_on_the_way_down_and_again_after_a_recovery():
    rules = {"deserters_lower_morale": False}
    log = travel(
        FAR, group={"members": 45}, rules=rules, events=shocks(-5, 0, -2, 4, -2), max_days=5
    )
    assert daily(log, "members") == [45 - 5, 40, 40 - 10, 30, 30 - 3]


def test_several_rows_fire_in_turn_and_a_mutiny_can_be_put_down():
    built = scenario(group={"members": 100, "leadership": 4}, events=shocks(-9), max_days=1)
    logs = many(built)
    for log in logs:
        quelled = each(log, "mutiny", "roll")[0] + 4 >= 15
        assert each(log, "members_lost", "count") == [10, 23, *([] if quelled else [34])]
    assert near(sum(log.summary["members"] == 67 for log in logs), 200, 0.5)


def test_a_group_that_starts_low_loses_nobody_for_it():
    assert travel(group={"morale": 3}).summary["deserters"] == 0


def test_the_last_member_never_leaves():
    summary = travel(group={"members": 1, "leadership": -99}, events=shocks(-9)).summary
    assert (summary["outcome"], summary["members"]) == ("arrived", 1)


def test_deserters_are_members_lost_so_a_big_group_seldom_recovers():
    log = travel(FAR, group={"members": 40}, events=shocks(-5))
    assert daily(log, "morale") == [5, 3, 0]


def test_morale_0_and_no_members_end_the_journey_at_once():
    for events, outcome in (
        (shocks(0, -10), "disbanded"),
        (shocks(0, -10, key="members"), "perished"),
    ):
        summary = travel(events=events).summary
        assert (summary["outcome"], summary["cause"], summary["minutes"]) == (
            outcome,
            "events",
            1440,
        )


def test_losses_take_guards_and_mounts_in_proportion_and_no_supplies():
    group = {"members": 20, "guards": 8, "mounts": "horse"}
    seen = []

    def look(env, journey):
        yield env.timeout(1)
        seen.append(journey.state)

    built = scenario(group=group, supplies={"food_lb": 300}, events=shocks(-5, key="members"))
    caravan.run(built, 1, processes=[look])
    assert (seen[0].guards, seen[0].mounts, seen[0].food_lb) == (6, 15, 300 - 15 * 2)


def test_with_morale_off_hunger_is_only_counted():
    summary = travel(rules={"morale": False}, supplies={"food_lb": 0}).summary
    assert (summary["outcome"], summary["morale"], summary["hungry_days"]) == ("arrived", 10, 10)
