"""A study in words and cells, for the terminal and the page alike."""

import shlex
from collections.abc import Sequence

from caravan.journey.resuming import Resumed
from caravan.study.conditions import RATES, Condition
from caravan.study.grid import spelled
from caravan.study.results import Comparison, PlanResult, Study
from caravan.study.statistics import Estimate
from caravan.study.tally import LATE, Miss
from caravan.units import Units
from caravan.views.story import company
from caravan.wording import counted, figure, listed, plural

_VERBS = {"disbanded": "disband", "perished": "perish", "unfinished": "do not finish"}


def percent(share: float, places: int = 0) -> str:
    """Never rounded to all or to none."""
    least = 10.0**-places
    if 0 < share * 100 < least / 2:
        return f"<{least:g}%"
    if 0 < (1 - share) * 100 <= least / 2:
        return f">{100 - least:g}%"
    return f"{share * 100:.{places}f}%"


def chance(estimate: Estimate) -> str:
    reach = 100 * max(estimate.high - estimate.mean, estimate.mean - estimate.low)
    return f"{percent(estimate.mean, 1)} +-{max(reach, 0.1):.1f}"


def short_key(key: str, others: Sequence[str]) -> str:
    """Its last word, if that tells it from the others."""
    last = key.rpartition(".")[2]
    unique = sum(other.rpartition(".")[2] == last for other in others) == 1
    return (
        last
        if unique and key.split(".")[0] not in ("legs", "terrain", "events", "encounters")
        else key
    )


def label(result: PlanResult) -> str:
    plan = result.plan
    choices = [f"{short_key(k, list(plan.varied))}={spelled(v)}" for k, v in plan.varied.items()]
    return ", ".join(filter(None, [plan.base_label, *choices])) or plan.name


def row_label(result: PlanResult) -> str:
    """Without the keys, which head the column."""
    plan = result.plan
    return (
        ", ".join(filter(None, [plan.base_label, *map(spelled, plan.varied.values())])) or "as is"
    )


def title(study: Study) -> str:
    names = dict.fromkeys(each.plan.base for each in study.plans)
    titles = (base.changed(study.plans[0].plan.varied).name for base in names)
    plan = study.plans[0].plan
    shared = f" ({plan.base_name})" if plan.base_name != plan.base_label else ""
    return listed(dict.fromkeys(titles), most=3) + shared


def units_of(study: Study) -> Units:
    return study.plans[0].plan.scenario().units


def goal(results: Sequence[PlanResult]) -> str:
    deadlines = {result.outfit["deadline_days"] for result in results}
    if len(deadlines) > 1:
        return "arriving on time"
    return "arriving" + "".join(f" by day {day}" for day in deadlines if day)


def missing(miss: Miss, runs: int) -> str:
    how = "are late" if miss.outcome == LATE else f"{_VERBS[miss.outcome]}: {miss.cause}"
    return f"{percent(miss.count / runs, 1)} {how}"


def why_missed(result: PlanResult) -> str:
    tally = result.known
    worth_telling = [miss for miss in tally.misses[:3] if miss.count * 10 >= tally.misses[0].count]
    return "; ".join(missing(miss, tally.runs) for miss in worth_telling)


def unmet(condition: Condition, estimate: Estimate | None) -> str:
    if estimate is None:
        return f"{condition} (too few journeys to tell)"
    ends = (estimate.low, estimate.high)
    low, high = (percent(end, 1) if condition.measure in RATES else figure(end, 2) for end in ends)
    return f"{condition} ({low} to {high})" if low != high else f"{condition} ({low})"


def columns(study: Study, results: Sequence[PlanResult]) -> tuple[list[str], list[list[str]]]:
    """The head, and a row for each plan that ran. Losses that no plan can have are left out."""
    named = ["Plan"] * (bool(study.plans[0].plan.base_label) or not study.axes)
    keys = ", ".join([*named, *(short_key(key, list(study.axes)) for key in study.axes)])
    timed = any(result.known.on_time for result in results)
    kinds = {kind for result in results for kind in result.outfit["vehicles"]}
    vehicles = plural(kinds.pop()) if len(kinds) == 1 else "vehicles"
    owned = {"animals": "animals", "vehicles": vehicles}
    owned = {key: noun for key, noun in owned.items() if any(r.outfit[key] for r in results)}
    head = [keys, *["On time"] * timed, "Arrive", "Days\n(8 in 10)", "Lose\npeople"]
    head += [*(f"Lose\n{noun}" for noun in owned.values()), "Cost\ngp"]

    def cells(result: PlanResult) -> list[str]:
        tally, days = result.known, result.known.metrics["days_to_arrive"]
        return [
            row_label(result),
            *[chance(tally.on_time) if tally.on_time else "-"] * timed,
            percent(tally.arrived.mean, 1) if timed and tally.on_time else chance(tally.arrived),
            f"{days.p50:g} ({days.p10:g}-{days.p90:g})" if days else "-",
            f"{tally.mean('deaths') + tally.mean('deserters'):,.1f}",
            *(f"{tally.mean(f'{key}_lost'):,.1f}" if result.outfit[key] else "-" for key in owned),
            figure(tally.mean("cost"), 0),
        ]

    return head, [cells(result) for result in results]


def losses(result: PlanResult) -> str:
    """An arrival can hide a disaster."""
    tally, outfit = result.known, result.outfit
    lost = {
        "person": (tally.mean("deaths") + tally.mean("deserters"), outfit["members"]),
        "animal": (tally.mean("animals_lost"), sum(outfit["animals"].values())),
        "vehicle": (tally.mean("vehicles_lost"), sum(outfit["vehicles"].values())),
    }
    heavy = [f"{figure(n)} of {counted(of, k)}" for k, (n, of) in lost.items() if n > of / 5 > 0]
    return f" It loses {listed(heavy)} on average." if heavy else ""


def verdict(comparison: Comparison) -> str:
    measured, leaders = comparison.measured, comparison.leaders
    if not measured:
        return "No plan can set out."
    required = listed(comparison.conditions)
    if not leaders:
        return f"No plan meets {required}."
    best, aim = leaders[0], goal(measured)
    among = f", of those that meet {required}" if required else ""
    if len(comparison.plans) == 1:
        return f"The chance of {aim} is {chance(best.known.success)}.{losses(best)}"
    if best.known.success.mean == 0:
        return f"No plan was seen {aim}."
    if len(leaders) == 1:
        return f"Best for {aim}{among}: {label(best)}, {chance(best.known.success)}.{losses(best)}"
    cheapest = min(leaders, key=lambda result: result.known.mean("cost"))
    tied = listed((f"({label(r)})" if "," in label(r) else label(r) for r in leaders), most=4)
    words = f"A tie for {aim}{among}, at about {percent(best.known.success.mean, 1)}: {tied}."
    if any(each.known.mean("cost") > cheapest.known.mean("cost") * 1.01 for each in leaders):
        words += f" The cheapest of these is {label(cheapest)}."
    return words + losses(cheapest)


def held_fixed(study: Study) -> list[str]:
    """What all plans share, and a word if that makes the comparison say something else."""
    results, units = study.measured, units_of(study)

    def parts(result: PlanResult) -> list[str]:
        outfit = result.outfit
        guards = [counted(outfit["guards"], "guard")] * bool(outfit["guards"])
        stocks = []
        if outfit["food_lb"] is not None:
            stocks += [f"{units.weight(outfit['food_lb'])} of food"]
            stocks += [f"{counted(outfit['food_days'], 'day')} of food"]
            stocks += [f"{units.volume(outfit['water_gal'])} of water"]
        people, *others = company(outfit | {"guards": 0})
        return [people, *guards, *others, *stocks]

    if len(results) < 2:
        return []
    shared = set.intersection(*(set(parts(result)) for result in results))
    fixed = [part for part in parts(results[0]) if part in shared]
    notes = [f"Held fixed: {', '.join(fixed)}."] if fixed else []
    if "group.members" in study.axes and len({r.outfit["members"] for r in results}) > 1:
        stocks = {result.outfit["food_lb"] for result in results}
        remedy = "Vary group.scale_to to resize the whole outfit."
        if len(stocks) == 1 and None not in stocks:
            notes.append(f"More people share the same food, so this measures starvation. {remedy}")
        elif any(results[0].outfit[key] for key in ("guards", "animals", "vehicles")):
            notes.append(f"Guards, animals and vehicles do not grow with members. {remedy}")
    return notes


def rerun_command(study: Study, results: Sequence[PlanResult]) -> str | None:
    """For the first of these plans that ever fails."""
    result = next((result for result in results if result.known.misses), None)
    if result is None:
        return None
    scenario = result.plan.scenario()
    words = [scenario.file.source]
    if isinstance(scenario, Resumed):
        words = ["--from", *words, "--day", str(scenario.past.day)]
    if scenario.plan:
        words += ["--plan", scenario.plan]
    for _, overrides in scenario.changes:
        words += [
            w for key, value in overrides.items() for w in ("--set", f"{key}={spelled(value)}")
        ]
    luck = ["--seed", str(study.seed), "--journey", str(result.known.misses[0].journey)]
    return shlex.join(["caravan", "run", *words, *luck])
