import pytest

from tests.helpers import daily, each, travel


@pytest.mark.parametrize(
    ("percent", "days"), [(30, 0.3), (40, 0.8), (60, 1.2), (70, 2.1), (100, 3)]
)
def test_rest_is_the_whole_total_at_one_rate(percent, days):
    log = travel({"miles": 20 + percent / 5, "forced_percent": percent})
    assert (log.summary["days"], log.summary["minutes"]) == (1, 720 + percent * 7.2)
    assert log.summary["rest_owed_days"] == days


def test_the_last_push_is_trimmed_and_forcing_resumes_after_the_rest():
    log = travel({"miles": 130, "forced_percent": 30})
    assert daily(log, "miles") == [26, 26, 26, 22, 0, 0, 0, 26, 4]
    assert each(log, "forced_march", "percent") == [30, 30, 30, 10, 30]
    assert log.summary["rest_days"] == 3


def test_the_debt_falls_due_after_forced_days_and_a_day_with_rest_is_not_forced():
    log = travel({"miles": 76, "forced_percent": 20, "forced_days": 2})
    assert daily(log, "miles") == [24, 24, 4, 24]


def test_the_debt_falls_due_on_a_leg_without_forcing():
    assert daily(travel({"miles": 26, "forced_percent": 30}, {"miles": 34}), "miles") == [
        26,
        14,
        20,
    ]


def test_halt_days_pay_the_debt():
    log = travel({"miles": 30, "forced_percent": 50, "halt_days": 1}, {"miles": 20})
    assert daily(log, "miles") == [30, 0, 20]


def test_nothing_is_borrowed_unless_the_group_marches_past_dusk():
    assert travel({"miles": 20, "forced_percent": 50}).summary["rest_owed_days"] == 0


def test_dawns_leg_decides_forcing():
    assert daily(travel({"miles": 10}, {"miles": 11, "forced_percent": 50}), "miles") == [20, 1]


def test_delays_come_out_of_marching_time_and_halts_do_not_pay_them():
    events = [{"day": 2, "add": {"delay_days": 1.5}}]
    log = travel({"miles": 20, "halt_days": 1}, {"miles": 30}, events=events)
    assert daily(log, "miles") == [20, 0, 0, 10, 20]


def test_working_through_a_delay_after_dusk_is_borrowed_too():
    log = travel(
        {"miles": 10, "forced_percent": 100}, events=[{"day": 1, "add": {"delay_days": 2}}]
    )
    assert (log.summary["days"], log.summary["rest_days"]) == (5, 3)
