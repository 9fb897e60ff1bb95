"""One house rule, written as an event and as a SimPy process."""

from functools import partial

import caravan
from tests.bench.measures import WAGON_TRAIN, seconds

EVENT = {
    "name": "Fever",
    "when": "terrain == forest",
    "chance": "1 in 4",
    "add": {"injured": "1d6"},
}


def fever(env, journey):
    while True:
        if journey.terrain == "light_forest" and journey.roll("1d4") == 1:
            journey.add(injured=journey.roll("1d6"), name="Fever")
        yield env.timeout(1440)


def journeys_a_second(scenario, runs, **options):
    compare = partial(caravan.compare, scenario, runs=runs, seed=1, workers=1, **options)
    return runs / seconds(compare)


def main():
    plain = caravan.load(WAGON_TRAIN)
    event = journeys_a_second(plain.changed({"events": [EVENT]}), 200_000)
    process = journeys_a_second(plain, 500, processes=[fever])
    print(f"The event is {event / process:,.0f}x as fast as the process")


if __name__ == "__main__":
    main()
