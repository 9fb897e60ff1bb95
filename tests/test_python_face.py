import json
import pickle

import pytest

import caravan
from tests.helpers import scenario


def test_everything_exported_is_documented():
    for name in set(caravan.__all__) - {"Process"}:
        exported = getattr(caravan, name)
        assert exported.__doc__, name


def test_results_are_typed_dicts_with_short_reprs():
    log, briefing = caravan.run(scenario(), 1), caravan.check(scenario())
    assert log.summary.days == log.summary["days"] == briefing.days == briefing["days"] == 10
    assert json.loads(json.dumps(log.summary)) == pickle.loads(pickle.dumps(log.summary))
    found = caravan.provision(scenario(), runs=100)
    assert isinstance(found, caravan.Provisioning)
    for result in (log, log.summary, briefing, found, found.best, scenario(), caravan.verify(log)):
        assert len(repr(result)) < 100


@pytest.mark.parametrize(
    "call",
    [
        lambda: caravan.compare(scenario(), vary={"group.membrs": [1]}),
        lambda: caravan.compare(scenario(), vary={"seed": [1]}),
        lambda: caravan.compare(scenario(), require="arived>1%"),
        lambda: caravan.compare(scenario(), require="on_time>1%"),
        lambda: caravan.run(caravan.resume(caravan.run(scenario()))),
        lambda: caravan.resume(caravan.run(scenario()), 2).with_plan("a"),
        lambda: caravan.run(caravan.resume(caravan.run(scenario()), 5), until_day=2),
    ],
)
def test_an_error_names_no_option_of_the_command_line(call):
    with pytest.raises(caravan.CaravanError) as raised:
        call()
    assert "--" not in str(raised.value)
