"""What the players are handed holds no secret."""

from pathlib import Path

import pytest

import caravan
from caravan.journey.running import begin
from caravan.logbook.saving import save
from caravan.scenario.maps.grid import grid_of, parse_place, place_name
from tests.helpers import from_data, scenario
from tests.strategies import random_data

SECRET, SEED = "Zqxjk", 7319054628


def handed_out(cli, *more):
    told = cli("replay", "a.jsonl", "--players", "-v", *more)
    written = cli("replay", "a.jsonl", "--players", "--markdown", "a.md", "--html", "a.html", *more)
    assert (told.status, written.status) == (0, 0)
    return "\n".join(
        [told.out, told.err, *(Path(n).read_text("utf-8") for n in ("a.md", "a.html"))]
    )


def with_secrets(data):
    data["notes"] = SECRET
    data["legs"] = [leg | {"notes": SECRET} for leg in data["legs"]]
    data["events"] += [{"name": SECRET, "day": 20, "add": {"members": -1}}]
    data["orders"] |= {SECRET: {"when": "day > 20", "halt": True}}
    data["encounters"] = [{"name": "elk", "notes": SECRET}, {"name": SECRET, "weight": 0}]
    data["numbers"][SECRET] = 1
    data["max_days"] = 60
    return data


def hide_unseen_hexes(data, log):
    """Gives each a terrain of a secret name that is like its own, so the journey is the same."""
    grid, hexes = grid_of(from_data(data).settings.map), data["map"]["hexes"]
    entered = {data["map"]["start"], *(e["hex"] for e in log.named("hex_entered"))}
    seen = entered | {place_name(p) for name in entered for p in grid.around(parse_place(name))}
    data["terrain"][SECRET] = {"like": "plains"}
    hexes |= {name: SECRET for name in hexes if name not in seen and hexes[name] == "plains"}
    data["map"]["labels"] = {name: [SECRET] for name in hexes if name not in entered}


@pytest.mark.parametrize("number", range(20))
def test_no_marked_word_reaches_the_players(cli, number):
    data = with_secrets(random_data(number, on_map=number % 2))
    try:
        log = caravan.run(from_data(data), SEED, until_day=3)
    except caravan.CannotSetOut:
        return
    if "map" in data:
        hide_unseen_hexes(data, log)
    log = caravan.run(from_data(data), SEED, until_day=3)
    if log.summary["outcome"] == "paused":
        changes = {"name": SECRET, "events.1.name": SECRET, "events.1.day": 30}
        journey = begin(caravan.resume(log, set=changes), SEED, 1)
        journey.note(SECRET)
        log = journey.log()
    save(log, "a.jsonl")
    assert SECRET in Path("a.jsonl").read_text()
    text = handed_out(cli).lower()
    for secret in (SECRET.lower(), str(SEED), "seed", "travel check", " d20", " d6"):
        assert secret not in text


def test_places_to_come_are_not_named(cli):
    caravan.run(scenario({"to": "Ford", "miles": 99}, {"to": SECRET, "miles": 9}), log="a.jsonl")
    assert SECRET in handed_out(cli)
    assert SECRET not in handed_out(cli, "--day", "1-3")


def test_being_lost_is_told_only_once_the_group_finds_out(cli):
    built = scenario({"miles": 200, "terrain": "hills"}, rules={"getting_lost": True})
    logs = (caravan.run(built, seed) for seed in range(99))
    log = next(log for log in logs if [e["day"] for e in log.named("got_lost")][:2] == [2, 3])
    found = next(e["day"] for e in log.named("kept_course") if e["day"] > 3)
    caravan.run(built, log.header["seed"], until_day=3, log="a.jsonl")
    told = cli("replay", "a.jsonl", "--players", "-v").out
    assert "astray" not in told
    assert "Lost" not in told
    assert f"{200 - 3 * 10:>5}" in told  # as far to go as the group believes
    save(log, "a.jsonl")
    told = cli("replay", "a.jsonl", "--players", "--day", found).out
    assert f"had been astray for {found - 2} days" in " ".join(told.split())
