"""Random scenarios that between them use every rule."""

import random

from hypothesis import reject
from hypothesis import strategies as st

import caravan
from tests.helpers import from_data

LANDS = ["plains", "scrub", "desert", "rough", "hills", "forest", "jungle", "mountains", "marsh"]
ANIMALS = ["horse", "pony", "mule", "donkey", "ox", "camel", "dog", "lizard"]


class Luck:
    """Makes every choice through `below(n)`, in which 0 is always the simplest."""

    def __init__(self, below):
        self.below = below

    def choice(self, values):
        return values[self.below(len(values))]

    def randint(self, low, high):
        return low + self.below(high - low + 1)

    def chance(self, share):
        return self.below(20) >= 20 * (1 - share)

    def sample(self, values, count):
        left = list(values)
        return [left.pop(self.below(len(left))) for _ in range(count)]


def _some(luck, share, **choices):
    return {key: luck.choice(values) for key, values in choices.items() if luck.chance(share)}


def _leg(luck):
    return _some(
        luck,
        0.25,
        population=["wilderness", "borderland", "settled"],
        follow=["road", "river", "guide", ["road", "river"]],
        route=["known", "unknown"],
        rainy=[True],
        extra_time_percent=[-90, -20, 35],
        water_chance=[0, 30],
        grazing=[True, False],
        forage=[True],
        forced_percent=[10, 30, 50, 100],
        forced_days=[1, 2],
        injured_pace=["careful", "reckless"],
        check_every_days=[1, 3],
        spend_successes=["rations", "reactions"],
        stance=["fight"],
        halt_days=[1, 3],
        town=[True],
        well=[True],
        restock=[True],
    ) | _some(luck, 0.1, miles_per_day=[2.5, 13, 45])


def _on_land(luck):
    def length():
        if luck.chance(0.2):
            return {"days": luck.choice([0.5, 2, 5])}
        return {"miles": luck.choice([0.01, 3, 20, luck.randint(7, 840) / 7])}

    lands = [*LANDS, "ashlands", ["hills", "forest"]]
    legs = range(luck.randint(1, 5))
    return {"legs": [_leg(luck) | length() | {"terrain": luck.choice(lands)} for _ in legs]}


def _on_map(luck):
    names = [f"{x:02}{y:02}" for x in range(1, 8) for y in range(1, 7)]
    words = [*LANDS, "forest", "forest", "plains", "water", "village", "hills / ashlands"]
    hexes = {name: luck.choice(words) for name in names}
    stops = luck.sample(names, luck.randint(2, 4))
    hexes |= {stop: "plains" for stop in stops if hexes[stop] == "water"}
    table = {
        "hexes": hexes,
        "start": stops[0],
        "hex_miles": luck.choice([2.5, 6, 24]),
        "low_columns": luck.choice(["even", "odd"]),
        "pointy_tops": luck.chance(0.3),
        "roads": ["-".join(luck.sample(names, 2))],
        "rivers": ["-".join(luck.sample(names, 3))],
    }
    return {"map": table, "legs": [_leg(luck) | {"to": stop} for stop in stops[1:]]}


def _condition(luck, data):
    tests = ["day > 3", "morale <= 8", "in_town", "not marching", "injured > 0", "leg == 2"]
    tests += ["terrain in (plains, hills)", "days_to_go < reserve * 2", "animals / vehicles < 3"]
    tests += ["miles_to_go > 30", "rest_owed_days > 0", "2 < days_to_supply <= 6"]
    if "supplies" in data:
        tests += ["food_days < days_to_supply + reserve", "water_days < 1", "load_percent > 90"]
    tests += ["money > 5"] * ("money" in data["group"]) + ["days_left < 4"] * (
        "deadline_days" in data
    )
    return luck.choice([" and ", " or "]).join(luck.sample(tests, luck.randint(1, 2)))


def _house_event(luck, data):
    places = [leg["to"] for leg in data["legs"]] + ["0303"] * ("map" in data)
    event = _some(luck, 0.4, at=places, once=[True], name=["Fever", "Toll"])
    event |= {"when": _condition(luck, data)} if luck.chance(0.5) else {}
    amounts = {"money": ["-2 * vehicles", "1d20"], "food_lb": ["-10%", "2d6x10"], "morale": [-1, 1]}
    amounts |= {
        "animals": [{"ox": "-1d4"}, {"mule": 2, "horse": "-50%"}],
        "members": ["-1d2", "5%"],
    }
    amounts |= {
        "vehicles": [{"wagon": -1}, {"cart": 1}],
        "delay_hours": ["1d12"],
        "delay_days": [1],
    }
    chance = luck.choice([100, "1 in 3", "5%", "members / 4"])
    return event | {"chance": chance, "add": _some(luck, 0.25, **amounts)}


def _order(luck, data):
    actions = {
        "halt": [True],
        "forage": [True, False],
        "forced_percent": [0, 30],
        "stance": ["fight"],
    }
    actions |= {
        "injured_pace": ["careful"],
        "spend_successes": ["rations"],
        "extra_time_percent": [20],
    }
    if "supplies" in data:
        actions |= {"ration": ["sparse", "ample", "none"], "butcher": ["any", "ox"]}
        actions |= {"buy_food_days": ["days_to_supply + reserve", 5]}
    order = {key: luck.choice(actions[key]) for key in luck.sample(actions, luck.randint(1, 2))}
    order |= {"until": _condition(luck, data)} if luck.chance(0.3) else {}
    return order | {"when": _condition(luck, data)}


def _add_house_rules(luck, data):
    data["numbers"] = {"reserve": luck.choice([0, 3])}
    data["group"] |= _some(luck, 0.4, money=[10, 500])
    for number, leg in enumerate(data["legs"]):
        leg.setdefault("to", f"Stop {number}")
        leg |= _some(luck, 0.2, town=[True], market=[False], food_price=[1], ration=["sparse"])
    data["events"] += [_house_event(luck, data) for _ in range(luck.randint(0, 3))]
    data["orders"] = {f"order_{n}": _order(luck, data) for n in range(luck.randint(0, 3))}


def _add_seasons_and_boats(luck, data):
    data["start"] = luck.choice(["May 1", "Dec 28", "1848-02-27"])
    data["orders"] |= _some(luck, 0.5, shelter=[{"when": "weather in (storm, snow)", "halt": True}])
    when = luck.choice(
        ["season == winter", 'date > "Mar 1"', '"Dec 30" <= date < "Mar 3"', "weather == rain"]
    )
    data["events"].append({"when": when, "chance": 30, "add": {"morale": -1}})
    for leg in data["legs"]:
        leg |= _some(luck, 0.5, climate=["arid", "alpine", "monsoon", "none"])
        if luck.chance(0.4):
            leg |= {"by": luck.choice(["ship", "galley"]), "fare": 9}
            leg |= _some(luck, 0.4, sail=[True], current_mph=[-1, 2])
            leg |= {} if "map" in data else {"terrain": luck.choice(["river", "lake", "sea"])}
    if "map" in data:  # so that there is a way
        stops = [data["map"]["start"], *(leg["to"] for leg in data["legs"])]
        data["map"]["rivers"].append("-".join(stops))


def _data(luck, on_map, house_rules):
    members = luck.choice([1, 3, 12, 40, 101, 250])
    group = {"members": members, "guards": luck.randint(0, members // 2)}
    group |= _some(luck, 0.3, injured=[1], morale=[2, 6, 8, 12], seasoned=[True], skill=[-5, 8])
    group |= _some(luck, 0.2, leadership=[6], mounts=ANIMALS, base_speed=[12, 33], scale_to=[7, 60])
    group["animals"] = {kind: luck.randint(0, members) for kind in luck.sample(ANIMALS, 2)}
    group["vehicles"] = _some(luck, 0.3, cart=[1, 3], wagon=[1, 4])
    group["cargo_lb"] = members * luck.choice([0, 20, 90])
    adds = {"morale": [-4, 3], "food_lb": [-300, 900], "water_gal": [-20, 50], "members": [-3, 5]}
    adds |= {"injured": [-1, 4], "delay_hours": [-2, 15], "cargo_lb": [500], "fodder_lb": [90]}
    data = {
        "max_days": luck.choice([8, 60]),
        **_some(luck, 0.5, deadline_days=[5, 20], units=["metric"]),
        "rules": _some(luck, 0.15, **dict.fromkeys(SWITCHES, (False,))),
        "group": group,
        "events": [{"day": luck.randint(1, 9), "add": _some(luck, 0.3, **adds)} for _ in range(2)],
        "terrain": {"ashlands": {"like": ["desert", "rough"], "difficulty": 14}},
        "meetings": _some(luck, 0.5, wilderness_die=[3]),
        "reactions": _some(luck, 0.3, attack=[24]),
    }
    if luck.chance(0.85):
        data["supplies"] = {"food_days": luck.choice([0, 3.3, 10, 30])} | _some(
            luck, 0.3, ration=["ample", "sparse", "none"], water_days=[0, 1], fodder_lb=[200]
        )
    data |= (_on_map if on_map else _on_land)(luck)
    if house_rules:
        _add_house_rules(luck, data)
        if luck.chance(0.4):
            _add_seasons_and_boats(luck, data)
    else:
        data["rules"]["common_sense"] = False
    return data


SWITCHES = (
    "encounters",
    "getting_lost",
    "travel_check",
    "morale",
    "deserters_lower_morale",
    "common_sense",
)


def random_data(seed, on_map=False, house_rules=True):
    return _data(Luck(random.Random(seed).randrange), on_map, house_rules)


seeds = st.integers(0, 2**63 - 1)


@st.composite
def scenarios(draw, on_map=st.booleans(), house_rules=True):  # noqa: B008
    """Hypothesis makes each choice, so that it can shrink a scenario that fails."""
    luck = Luck(lambda count: draw(st.sampled_from(range(count))))
    built = from_data(_data(luck, draw(on_map), house_rules))
    try:
        _ = built.departure
    except caravan.CannotSetOut:
        reject()
    return built
