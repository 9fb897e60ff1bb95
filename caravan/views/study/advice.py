"""What would help most, in words and as a table."""

from collections.abc import Iterator

from caravan.study.results import Advice, Suggestion
from caravan.units import Units
from caravan.views.lines import BLANK, FAINT, GOOD, STRONG, Line, table, wrapped
from caravan.views.study import findings, labels
from caravan.wording import counted, printable, shell_line

HEAD = ["Change", "Gain in points", "Cost"]


def helpful(advice: Advice) -> list[Suggestion]:
    return [each for each in advice.changes if each.gain.low > 0]


def gain_of(change: Suggestion) -> str:
    gain = change.gain
    return f"{100 * gain.mean:+.1f} ({100 * gain.low:.1f} to {100 * gain.high:.1f})"


def price_of(change: Suggestion, units: Units) -> str:
    return f"{'+' if change.cost >= 0 else ''}{units.money(change.cost)}"


def options_of(change: Suggestion) -> str:
    return printable(shell_line(findings.set_options(change.set)))


def _in_a_sentence(change: Suggestion) -> str:
    return change.words[0].lower() + change.words[1:]


def verdict(advice: Advice) -> str:
    now = labels.chance(advice.present.known.chances[advice.measure])
    words = f"The chance of {labels.goal([advice.present], advice.measure)} is {now}."
    if advice.measure != (chief := next(iter(advice.present.known.chances))):
        words = f"No one change gives any hope of {labels.goal([advice.present], chief)}. {words}"
    best = helpful(advice)[:1]
    return (
        f"{words} What helps most: {_in_a_sentence(best[0])}."
        if best
        else f"{words} No change that was tried is sure to help."
    )


def show_advice(advice: Advice, width: int) -> Iterator[Line]:
    scenario, question = advice.present.plan.scenario(), advice.question
    method = f"{counted(len(advice.changes), 'change')} x {counted(question.runs, 'journey')}"
    yield from wrapped(
        f"{scenario.name}: {method}, the same luck for each, seed {question.seed}", width, STRONG
    )
    yield from wrapped(verdict(advice), width, GOOD)
    if good := helpful(advice):
        cells = [[each.words, gain_of(each), price_of(each, scenario.units)] for each in good]
        head, *rows = table(HEAD, cells, "<>>", width)
        yield from (BLANK, *head)
        for change, lines in zip(good, rows, strict=True):
            yield from (*lines, Line(f"  {options_of(change)}", FAINT))  # unwrapped, to be pasted
    others = [each for each in advice.changes if each not in good]
    for heading, harmful in (("No sure gain", False), ("Worse", True)):
        if words := [_in_a_sentence(each) for each in others if (each.gain.high < 0) == harmful]:
            yield BLANK
            yield from wrapped(f"{heading}: {'; '.join(words)}.", width, "", "", "  ")
