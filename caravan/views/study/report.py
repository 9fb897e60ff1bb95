"""What `compare` and `provision` report, before it is laid out for a terminal or a page."""

from attrs import frozen

from caravan.study.results import Comparison, PlanResult, Provisioning, Study
from caravan.views.study import findings, labels, provisioning
from caravan.views.study.acted import acted_rows, never_acted
from caravan.views.study.plan_table import PlanTable, plan_table
from caravan.wording import argument, counted, listed

_REFUSALS_TOLD = 10


@frozen
class Report:
    title: str
    method: str
    verdict: list[str]
    next_steps: list[tuple[str, str]]  # words, and options to paste
    chosen: list[PlanResult]
    shown: list[PlanResult]
    table: PlanTable
    reasons: list[str]  # for each row: why it misses
    acted_in: str  # the plan whose events and orders are shown
    acted: list[list[str]]
    notes: list[str]
    warnings: list[str]  # about its map
    command: str | None


def _reasons(result: PlanResult, *, conditions: bool) -> str:
    unmet = listed(labels.unmet(*pair) for pair in result.unmet or []) if conditions else ""
    return "; ".join(filter(None, [labels.why_missed(result), unmet and f"fails {unmet}"]))


def _refusals(study: Study) -> list[str]:
    refused = [result for result in study.plans if result.refused]
    if isinstance(study, Provisioning):
        return [f"{counted(len(refused), 'plan')} cannot set out."] * bool(refused)
    notes = [f"Refused: {labels.label(r)}: {r.refused}" for r in refused[:_REFUSALS_TOLD]]
    if more := refused[_REFUSALS_TOLD:]:
        notes.append(f"Also refused: {listed(map(labels.label, more))}. --json says why.")
    return notes


def _untried(study: Study) -> list[str]:
    base = study.plans[0].plan.base
    if not isinstance(study, Provisioning) or base.plan or not base.plans:
        return []
    plans = listed(base.plans, "or")
    return [f"This searched the file as it stands, not {plans}. Name one with {argument('plan')}."]


def report(study: Comparison | Provisioning) -> Report:
    plans = counted(len(study.plans), "plan")
    if isinstance(study, Comparison):
        luck = ", the same luck for each" * (len(study.plans) > 1)
        method = f"{plans} x {counted(study.question.runs, 'journey')}{luck}, seed {study.seed}"
        verdict, shown = findings.verdict(study), study.measured
        chosen = sorted(study.leaders, key=lambda result: result.known.mean("cost"))
    else:
        method = f"{plans} searched, seed {study.seed}"
        verdict, shown = provisioning.answer(study), study.shortlist
        chosen = list(filter(None, [study.best or study.nearest]))
    shown_first = [*chosen, *shown]
    land_map = study.plans[0].plan.scenario().settings.map
    return Report(
        title=findings.title(study),
        method=method,
        verdict=verdict,
        next_steps=provisioning.next_steps(study) if isinstance(study, Provisioning) else [],
        chosen=chosen,
        shown=shown,
        table=plan_table(study, shown),
        reasons=[_reasons(result, conditions=isinstance(study, Comparison)) for result in shown],
        acted_in=labels.label(shown_first[0]) if len(shown) > 1 else "",
        acted=acted_rows(shown_first[0]) if shown_first else [],
        notes=[
            *_untried(study),
            *_refusals(study),
            *never_acted(study.measured),
            *findings.held_fixed(study),
        ],
        warnings=[words for _, words in land_map.remarks] if land_map else [],
        command=findings.rerun_command(study, shown_first),
    )
