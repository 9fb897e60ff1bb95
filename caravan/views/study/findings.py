"""What a comparison shows, in sentences: its verdict, what was held fixed, and a failure."""

from collections.abc import Sequence
from functools import partial

from caravan.scenario.draft import Overrides
from caravan.scenario.scenario import Scenario
from caravan.study.conditions import CHEAPEST, Aim
from caravan.study.measures import CHANCES, SUCCESSES
from caravan.study.results import Comparison, PlanResult, Study
from caravan.study.vary import spelled
from caravan.units import Units
from caravan.views.journey.journal import company
from caravan.views.study.labels import bounds_of, chance, goal, label, on_the_way, percent
from caravan.wording import counted, figure, listed, shell_line

_RICHEST = Aim("profit", most=True)


def title(study: Study) -> str:
    names = dict.fromkeys(each.plan.base for each in study.plans)
    titles = (base.changed(study.plans[0].plan.varied).name for base in names)
    plan = study.plans[0].plan
    shared = f" ({plan.base_name})" if plan.base_name != plan.base_label else ""
    return listed(dict.fromkeys(titles), most=3) + shared


def scenarios_of(study: Study) -> list[Scenario]:
    """One for each file and named plan, and for each sheet or map that is varied."""
    files = ("legs", "encounters", "map.file")
    plans = (result.plan for result in study.plans)
    kinds = {(plan.base, *(str(plan.varied.get(key)) for key in files)): plan for plan in plans}
    return [plan.scenario() for plan in kinds.values()]


def units_of(study: Study) -> Units:
    return study.plans[0].plan.scenario().units


def still_to_lose(result: PlanResult, amount: str) -> float:
    """A journey's figures count from its first day. A choice made now cannot undo the past."""
    return max(result.known.mean(amount) - result.lost_before[amount], 0.0)


def losses(result: PlanResult, units: Units) -> str:
    """An arrival can hide a disaster."""
    outfit, mean = result.outfit, partial(still_to_lose, result)
    lost = {
        "person": (mean("people_lost"), outfit["members"]),
        "animal": (mean("animals_lost"), sum(outfit["animals"].values())),
        "vehicle": (mean("vehicles_lost"), sum(outfit["vehicles"].values())),
    }
    heavy = [f"{figure(n)} of {counted(of, k)}" for k, (n, of) in lost.items() if n > of / 5 > 0]
    if (cargo := mean("cargo_lost_lb")) > outfit["cargo_lb"] / 10 > 0:
        heavy.append(f"{units.weight(cargo)} of its {units.weight(outfit['cargo_lb'])} of cargo")
    return f" It loses {listed(heavy)} on average." if heavy else ""


def value_of(result: PlanResult, aim: Aim, units: Units) -> str:
    """What a plan has of what is aimed at."""
    if aim.varied or aim.measure in CHANCES:
        known = result.known.chances.get(aim.measure, result.known.success)
        return chance(known) if aim.varied or aim.measure in result.known.chances else ""
    if not (amount := result.known.metric(aim.measure)):
        return ""
    return units.money(amount.mean) if aim.measure in ("cost", "profit") else figure(amount.mean, 2)


def profit_of(result: PlanResult, units: Units) -> str:
    risk = percent(result.known.chances["loss"].mean, 1)
    return (
        f"{units.money(result.known.mean('profit'))} on average, and a loss on {risk} of journeys"
    )


def _names(results: Sequence[PlanResult]) -> str:
    return listed((f"({label(r)})" if "," in label(r) else label(r) for r in results), most=4)


def _tie_break(comparison: Comparison) -> str:
    """If the chief chance did not decide it, what did."""
    aim, best = comparison.decided_by, comparison.leaders[0]
    chief = (
        comparison.question.aim.measure
        if comparison.question.aim
        else next(iter(best.known.chances))
    )
    if (
        not aim
        or aim.measure == chief
        or (aim.measure == "fed" and "fed" not in best.known.chances)
    ):
        return ""
    if aim.measure == "people_arrived":
        return (
            f" Of the plans that tie, it brings most people there: "
            f"{figure(best.known.mean(aim.measure))}."
        )
    known = best.known.success if aim.measure == "fed" else best.known.timely
    return (
        f" Of the plans that tie, it has the best chance of {goal([best], aim.measure)}: "
        f"{chance(known)}."
    )


def _ranked(comparison: Comparison) -> str:
    question, leaders, units = comparison.question, comparison.leaders, units_of(comparison)
    best, bounds = leaders[0], bounds_of(question.conditions)
    among = f", of those that meet {listed(question.conditions)}" if question.conditions else ""
    aim = f"{question.aim or goal(comparison.measured)}{among}"
    value = (
        value_of(best, question.aim, units) if question.aim else chance(best.known.success, bounds)
    )
    if len(leaders) > 1:
        cheapest = min(leaders, key=lambda result: result.known.mean("cost"))
        words = f"A tie for {aim}, at about {value.partition(' +-')[0]}: {_names(leaders)}."
        if any(each.known.mean("cost") > cheapest.known.mean("cost") * 1.01 for each in leaders):
            cost = units.money(cheapest.known.mean("cost"))
            words += (
                f" Of the {len(leaders)} that tie, the cheapest is {label(cheapest)}, at {cost}."
            )
        return words + losses(cheapest, units)
    if question.aim == _RICHEST:
        return f"Best for {aim}: {label(best)}.{losses(best, units)}"  # its figures follow
    words = f"Best for {aim}: {', '.join(filter(None, [label(best), value]))}"
    words += "." if question.aim == CHEAPEST else f", for {units.money(best.known.mean('cost'))}."
    lead, decided = comparison.lead, comparison.decided_by
    if not (broken := _tie_break(comparison)) and lead and decided and decided.measure in CHANCES:
        points = " to ".join(dict.fromkeys(figure(100 * end, 1) for end in (lead.low, lead.high)))
        words += f" On the same luck, it leads the next by {points} points."
    return words + broken + losses(best, units)


def verdict(comparison: Comparison) -> list[str]:
    measured, leaders, units = comparison.measured, comparison.leaders, units_of(comparison)
    if not measured:
        return ["No plan can set out."]
    if not leaders:
        lines = [f"No plan meets {listed(comparison.question.conditions)}."]
    elif len(comparison.plans) == 1:
        odds = chance(leaders[0].known.success, bounds_of(comparison.question.conditions))
        if (known := leaders[0].known).chances["arrived"].mean > known.success.mean + 0.05:
            odds += f"; of arriving at all, {percent(known.chances['arrived'].mean, 1)}"
        lines = [f"The chance of {goal(measured)} is {odds}.{losses(leaders[0], units)}"]
    elif not comparison.question.aim and leaders[0].known.chances["arrived"].mean == 0:
        lines = ["No plan was seen to arrive."]
    elif not comparison.question.aim and not any(each.known.success.mean for each in leaders):
        best, arrived = leaders[0], chance(leaders[0].known.chances["arrived"])
        tied = f" That ties with {_names(leaders[1:])}." if leaders[1:] else ""
        lines = [
            f"No plan showed any chance of {goal(measured)}. Next best is {label(best)}, "
            f"whose chance of arriving at all is {arrived}.{tied}{losses(best, units)}"
        ]
    else:
        lines = [_ranked(comparison)]
    if richest := comparison.most_profitable:
        aimed_at = comparison.question.aim == _RICHEST and leaders == [richest]
        is_named = len(measured) == 1 or aimed_at
        which = "Profit" if is_named else f"The most profitable is {label(richest)}"
        lines.append(f"{which}: {profit_of(richest, units)}.")
    return lines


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
    loads = {(each.outfit["members"], each.outfit["food_lb"]) for each in results}
    if food and len(loads) > len({members for members, _ in loads}):
        notes.append(
            "Days of food are counted at each plan's ration, so some plans carry less. "
            "Give supplies.food_lb for all to carry the same."
        )
    if "group.members" in study.question.axes and len({r.outfit["members"] for r in results}) > 1:
        stocks = {result.outfit["food_lb"] for result in results}
        remedy = "Vary group.scale_to to resize the whole outfit."
        if len(stocks) == 1 and None not in stocks:
            notes.append(f"More people share the same food, so this measures starvation. {remedy}")
        elif any(results[0].outfit[key] for key in ("guards", "animals", "vehicles")):
            notes.append(f"Guards, animals and vehicles do not grow with members. {remedy}")
    return notes


def rerun_command(study: Study, results: Sequence[PlanResult]) -> str | None:
    """For the first of these plans that ever fails at what was asked."""
    asked = {each.measure for each in (study.question.aim, *study.question.conditions) if each}
    only_arriving = asked.intersection(SUCCESSES) == {"arrived"}
    for result in results:
        for miss in on_the_way(result.known.misses) if only_arriving else result.known.misses:
            luck = "--seed", str(study.seed), "--journey", str(miss.journey)
            return command_for("run", result.plan.scenario(), *luck)
    return None


def command_for(name: str, scenario: Scenario, *more: str) -> str:
    source = scenario.file.source
    words = [f"./{source}" if source.startswith("-") else source]
    if scenario.past:
        words = ["--from", *words, "--day", str(scenario.first_day)]
    if scenario.plan:
        words += (
            [f"--plan={scenario.plan}"]
            if scenario.plan.startswith("-")
            else ["--plan", scenario.plan]
        )
    for _, overrides in scenario.changes:
        words += set_options(overrides)
    return shell_line(["caravan", name, *words, *more])


def set_options(overrides: Overrides) -> list[str]:
    return [
        word for key, value in overrides.items() for word in ("--set", f"{key}={spelled(value)}")
    ]
