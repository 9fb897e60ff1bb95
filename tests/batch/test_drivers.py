"""The compiled driver gives what SimPy gives, however the work is shared out."""

import multiprocessing
import struct
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import attrs
import pytest
from hypothesis import given

import caravan
from caravan.batch import bridge, compiling, engines
from caravan.batch.layout import pack
from tests.helpers import SCENARIOS, from_data
from tests.strategies import random_data, scenarios, seeds

SETTLERS = SCENARIOS / "settlers.toml"


@pytest.fixture(scope="module", autouse=True)
def only_compiled():
    compiling.kernel()
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(engines, "in_python")
        yield


def settlers(**options):
    return caravan.compare(SETTLERS, runs=6000, seed=5, **options).as_json()


@given(scenarios(), seeds)
def test_journey_k_of_a_comparison_is_the_journey_that_run_gives(built, seed):
    for row in caravan.compare(built, runs=4, seed=seed, journeys=True).journeys:
        assert {"plan": row["plan"]} | caravan.run(
            built, seed, journey=row["journey"]
        ).summary == row


def test_the_number_of_workers_changes_nothing():
    assert settlers(workers=1) == settlers(workers=2) == settlers(workers=4)


def test_a_process_pool_changes_nothing():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert settlers(executor=pool) == settlers()


def test_a_dask_cluster_changes_nothing():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    local |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert settlers(executor=client.get_executor()) == settlers()


def test_every_rule_that_is_called_rare_exists():
    assert {rule.__name__ for rule in bridge.rule_functions()} >= bridge.RARE


def test_the_bridge_does_not_depend_on_when_garbage_was_collected():
    # attrs leaves a twin of each slotted class behind, until the collector finds it.
    code = "import gc; gc.disable(); import caravan.batch.kernel"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("hundred", range(4))
def test_the_drivers_agree_on_many_more_scenarios(hundred):
    for number in range(100 * hundred, 100 * hundred + 100):
        with suppress(caravan.CannotSetOut):
            built = from_data(random_data(number, on_map=number % 4 == 0))
            summary = caravan.run(built, number, journey=2).summary
            row = caravan.compare(built, runs=2, seed=number, journeys=True, workers=1).journeys[1]
            assert summary.items() <= row.items(), number


def test_a_record_of_one_number_or_of_none_is_packed():
    one = attrs.make_class("One", {"number": attrs.field(type=int)})
    none = attrs.make_class("Rows", {"rows": attrs.field(type=tuple[one, ...])})
    assert struct.unpack("4q", pack(none((one(7), one(9))))) == (16, 2, 7, 9)
