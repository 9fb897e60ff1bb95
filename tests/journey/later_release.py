"""Run by `test_released.py` on a changed copy of the package: each log goes on from every dawn."""

import sys

import caravan
from caravan.views.journey import screen
from caravan.views.journey.journal import Selection


def go_on(path, verified):
    log = caravan.read_log(path)
    assert log.summary["songs"] is None
    assert list(screen.tell(log, Selection(verbose=True), 80))
    assert bool(caravan.verify(log)) == verified
    for ended in log.days[:-1]:
        day = ended["day"] + 1
        ahead = caravan.resume(log, day)
        stood = ahead.departure.state.group
        if not any(e["day"] == day for e in log.named("journey_amended")):
            assert (stood.members, stood.morale) == (ended["members"], ended["morale"])
        longer = caravan.run(ahead, until_day=day)
        past = [event for event in log[1:] if event["day"] < day]
        assert longer[1 : len(past) + 1] == past
        assert longer.days[-1]["day"] == day
    verdict = caravan.verify(longer)
    assert verdict.true is (True if verified else None), verdict
    assert verified or verdict.words.startswith(f"Checked from day {day}")
    longer.days[-1]["miles"] += 1
    assert caravan.verify(longer).true is False


if __name__ == "__main__":
    for each in sys.argv[2:]:
        go_on(each, verified=sys.argv[1] == "verified")
