"""What a comparison shows, in sentences: its verdict, what was held fixed, and a failure."""

import shlex
from collections.abc import Sequence

from caravan.study.results import Comparison, PlanResult, Study
from caravan.study.vary import spelled
from caravan.units import Units
from caravan.views.journey.journal import company
from caravan.views.study.labels import chance, goal, label, percent
from caravan.wording import counted, figure, listed


def title(study: Study) -> str:
    names = dict.fromkeys(each.plan.base for each in study.plans)
    titles = (base.changed(study.plans[0].plan.varied).name for base in names)
    plan = study.plans[0].plan
    shared = f" ({plan.base_name})" if plan.base_name != plan.base_label else ""
    return listed(dict.fromkeys(titles), most=3) + shared


def units_of(study: Study) -> Units:
    return study.plans[0].plan.scenario().units


def losses(result: PlanResult) -> str:
    """An arrival can hide a disaster."""
    figures, outfit = result.known, result.outfit
    lost = {
        "person": (figures.people_lost, outfit["members"]),
        "animal": (figures.mean("animals_lost"), sum(outfit["animals"].values())),
        "vehicle": (figures.mean("vehicles_lost"), sum(outfit["vehicles"].values())),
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
        words = f"Best for {aim}{among}: {label(best)}, {chance(best.known.success)}."
        if lead := comparison.lead:
            points = f"{100 * lead.low:.2g} to {100 * lead.high:.2g} points"
            words += f" On the same luck, it leads the next by {points}."
        return words + losses(best)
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
    food = [part for part in fixed if part.endswith(" of food")]
    notes = [f"Held fixed: {', '.join(p for p in fixed if p not in food[:-1])}."] if fixed else []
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
    if scenario.past:
        words = ["--from", *words, "--day", str(scenario.first_day)]
    if scenario.plan:
        words += ["--plan", scenario.plan]
    for _, overrides in scenario.changes:
        words += [
            w for key, value in overrides.items() for w in ("--set", f"{key}={spelled(value)}")
        ]
    luck = ["--seed", str(study.seed), "--journey", str(result.known.misses[0].journey)]
    return shlex.join(["caravan", "run", *words, *luck])
