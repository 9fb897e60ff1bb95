import logging
from contextlib import suppress

import pytest
import simpy
import structlog

import caravan
from tests.helpers import SCENARIOS, daily, each, scenario

SETTLERS = SCENARIOS / "settlers.toml"


def plague(env, journey):
    while True:
        yield env.timeout(1440)
        if journey.roll("1d6") == 1:
            journey.add(members=-1)


def test_a_process_reads_the_state_at_its_own_moment():
    def surveyor(env, journey):
        yield env.timeout(1440 + 360)
        state = journey.state
        journey.log("survey", miles=state.miles, to_go=journey.miles_to_go, land=journey.terrain)

    (line,) = caravan.run(scenario(), 1, processes=[surveyor]).named("survey")
    assert line == {
        "event": "survey",
        "t": 1800,
        "day": 2,
        "watch": "noon",
        "process": "surveyor",
        "miles": 30,
        "to_go": 170,
        "land": "plains",
    }


def test_a_change_in_mid_march_takes_effect_from_that_minute():
    def gloom(env, journey):
        yield env.timeout(360.5)
        journey.add(morale=-4)
        journey.add({"delay_hours": 2})

    assert daily(caravan.run(scenario(), 1, processes=[gloom]), "miles")[0] == 10 + 15 * 240 / 720


def test_a_process_can_end_the_journey():
    def doom(env, journey):
        yield env.timeout(100)
        journey.add(members=-99)
        journey.add(members=5)

    summary = caravan.run(scenario(), 1, processes=[doom]).summary
    assert (summary["outcome"], summary["minutes"], summary["members"]) == ("perished", 100, 0)


def test_a_processs_dice_are_logged_and_disturb_no_others():
    def gambler(env, journey):
        while True:
            journey.roll("3d6")
            yield env.timeout(500)

    log = caravan.run(SETTLERS, 7, processes=[gambler])
    assert log.summary == caravan.run(SETTLERS, 7).summary
    assert all(sum(d["roll"] for d in e["dice"]) == e["total"] for e in log.named("dice_rolled"))


def test_a_comparison_runs_a_users_processes_on_simpy():
    found = caravan.compare(scenario(), runs=30, seed=3, processes=[plague], journeys=True)
    alone = [caravan.run(scenario(), 3, journey=k, processes=[plague]) for k in range(1, 31)]
    assert [row["deaths"] for row in found.journeys] == [log.summary["deaths"] for log in alone]
    assert found[0]["deaths"] > 0.5


def test_a_process_joins_a_resumed_journey_on_the_day_that_it_goes_on():
    def herald(env, journey):
        journey.log("hello")
        yield env.timeout(1)

    pause = caravan.run(scenario(), 1, until_day=3)
    assert each(caravan.run(caravan.resume(pause), processes=[herald]), "hello", "day") == [4]


def test_a_log_with_a_users_processes_is_explained_not_failed():
    verdict = caravan.verify(caravan.run(scenario(), 1, processes=[plague]))
    assert verdict.true is None
    assert "own processes (plague)" in verdict.words


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda journey: journey.add(moral=1), 'Did you mean "morale"'),
        (lambda journey: setattr(journey, "ration", "sparse"), "Use journey.add"),
        (
            lambda journey: setattr(journey.state, "morale", 1),
            "journey.state.morale: cannot be set",
        ),
        (lambda journey: journey.order(ration="sprase"), 'Did you mean "sparse"'),
        (lambda journey: journey.halt_until(60), "needs a SimPy event"),
        (lambda journey: journey.roll("2x6"), "must be dice"),
        (lambda journey: journey.log("meal"), "the log's own name"),
        (lambda journey: journey.log("note", day=3), "the log's own name"),
        (lambda journey: journey.log("note", value=float("nan")), "finite numbers"),
    ],
)
def test_a_processs_mistakes_are_named(act, words):
    def careless(env, journey):
        yield env.timeout(1)
        act(journey)

    with pytest.raises(caravan.CaravanError, match=words):
        caravan.run(scenario(), 1, processes=[careless])


def test_a_function_that_never_yields_is_refused():
    with pytest.raises(caravan.CaravanError, match="is not a SimPy process"):
        caravan.run(scenario(), 1, processes=[lambda env, journey: None])


def test_a_host_programs_logging_plays_no_part(capsys):
    expected = caravan.run(SETTLERS, 7)
    assert not structlog.is_configured()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    try:
        with structlog.contextvars.bound_contextvars(host="program"):
            assert caravan.run(SETTLERS, 7) == expected
    finally:
        structlog.reset_defaults()
    assert capsys.readouterr() == ("", "")


def test_a_process_gives_orders_and_reads_what_conditions_do():
    def leader(env, journey):
        yield env.timeout(1440)
        journey.log("count", days=journey.food_days, kg=journey.state.food_kg)
        journey.order(ration="sparse", butcher="mule")
        yield env.timeout(1440)
        journey.order(ration=None)
        journey.add(animals={"ox": "1d1"}, money=-4, name="Trade")

    built = scenario(supplies={"food_lb": 100}, group={"animals": {"mule": 1}}, max_days=3)
    log = caravan.run(built, 1, processes=[leader])
    assert each(log, "meal", "ration") == ["marginal", "sparse", "marginal"]
    assert [log.named("count")[0][key] for key in ("days", "kg")] == pytest.approx([4, 36.28739])
    assert (log.summary["food_left_lb"], log.summary["animals_left"]) == (100 + 250 - 50, 1)
    assert log.summary["fired"] == {"count": 1, "Trade": 1}
    (plan,) = caravan.compare(built, runs=2, processes=[leader]).plans
    assert plan.fired["count"] == {"journeys": 1, "times": 1}


def test_the_group_really_waits_for_a_ferry():
    def crossing(env, journey):
        ferry = simpy.Resource(env)
        others = ferry.request()
        env.timeout(1440 + 180).callbacks.append(lambda _: ferry.release(others))
        assert (yield journey.leg_ends()) == "the river"
        with ferry.request() as turn:
            yield from journey.halt_until(turn)
            yield from journey.halt_until(env.timeout(180))

    built = scenario({"miles": 10, "to": "the river"}, {"miles": 30})
    assert daily(caravan.run(built, 1, processes=[crossing]), "miles") == [10, 10, 20]


def test_a_wait_at_dawn_only_puts_off_the_days_rolls():
    def sleeper(env, journey):
        yield from journey.halt_until(env.timeout(60))

    log = caravan.run(scenario(rules={"travel_check": True}), 1, processes=[sleeper])
    assert each(log, "travel_check", "t")[0] == 60


def test_a_second_process_disturbs_no_dice_of_the_first():
    def other(env, journey):
        while True:
            journey.roll("1d6")
            yield env.timeout(700)

    def totals(*processes):
        log = caravan.run(scenario(), 1, processes=processes)
        return [e["total"] for e in log.named("dice_rolled") if e["process"] == "plague"]

    assert totals(plague) == totals(other, plague)


def test_what_a_process_logged_is_still_counted_after_a_pause():
    def song(env, journey):
        yield env.timeout(60)
        journey.log("song")

    paused = caravan.run(scenario(), 1, until_day=2, processes=[song])
    assert caravan.run(caravan.resume(paused)).summary["fired"] == {"song": 1}


def test_a_wait_that_fails_lets_the_group_go_on():
    def ferry(env, journey):
        sunk = env.event()
        env.timeout(1440).callbacks.append(lambda _: sunk.fail(RuntimeError()))
        with suppress(RuntimeError):
            yield from journey.halt_until(sunk)

    assert caravan.run(scenario(), 1, processes=[ferry]).summary["days"] == 11
