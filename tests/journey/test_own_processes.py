import logging

import pytest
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
