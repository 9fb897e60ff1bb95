"""What would help most, in words and as a table."""

from collections.abc import Iterator
from operator import itemgetter

from caravan.study.results import Advice, Suggestion
from caravan.units import Units
from caravan.views.lines import BLANK, FAINT, GOOD, STRONG, Line, table, wrapped
from caravan.views.study import findings, labels
from caravan.wording import counted, printable, shell_line

HEAD = ["Change", "Gain in points", "Cost"]
_ARRIVING = "For arriving at all"
_POINT = 0.01


def helpful(advice: Advice) -> list[Suggestion]:
    return [each for each in advice.changes if each.gain.low > 0]


def _only_arriving(advice: Advice) -> list[Suggestion]:
    """Those that surely bring the group there more often, if hungry or late. The best first."""
    gains = ((each.result.versus_first["arrived"], each) for each in advice.changes)
    sure = [(gain.mean, each) for gain, each in gains if each.gain.low <= 0 and gain.low > _POINT]
    return [each for _, each in sorted(sure, key=itemgetter(0), reverse=True)]


def gain_of(change: Suggestion, measure: str = "") -> str:
    gain = change.result.versus_first[measure] if measure else change.gain
    return f"{100 * gain.mean:+.1f} ({100 * gain.low:.1f} to {100 * gain.high:.1f})"


def price_of(change: Suggestion, units: Units) -> str:
    return f"{'+' if change.cost >= 0 else ''}{units.money(change.cost)}"


def options_of(change: Suggestion) -> str:
    return printable(shell_line(findings.set_options(change.set)))


def _in_a_sentence(change: Suggestion) -> str:
    return change.words[0].lower() + change.words[1:]


def verdict(advice: Advice) -> str:
    chances, also, with_what = advice.present.known.chances, "", ""
    if _only_arriving(advice):
        also = f"; of arriving at all, {labels.percent(chances['arrived'].mean, 1)}"
        with_what = " with the first"
    now = labels.chance(chances[advice.measure])
    words = f"The chance of {labels.goal([advice.present], advice.measure)} is {now}{also}."
    if advice.measure != (chief := next(iter(chances))):
        words = f"No one change gives any hope of {labels.goal([advice.present], chief)}. {words}"
    if best := helpful(advice):
        return f"{words} What helps most: {_in_a_sentence(best[0])}."
    return f"{words} No change that was tried is sure to help{with_what}."


def show_advice(advice: Advice, width: int) -> Iterator[Line]:
    scenario, question = advice.present.plan.scenario(), advice.question
    method = f"{counted(len(advice.changes), 'change')} x {counted(question.runs, 'journey')}"
    yield from wrapped(
        f"{scenario.name}: {method}, the same luck for each, seed {question.seed}", width, STRONG
    )
    yield from wrapped(verdict(advice), width, GOOD)
    good, arriving = helpful(advice), _only_arriving(advice)
    for title, measure, changes in ((HEAD[0], "", good), (_ARRIVING, "arrived", arriving)):
        cells = [[c.words, gain_of(c, measure), price_of(c, scenario.units)] for c in changes]
        head, *rows = table([title, *HEAD[1:]], cells, "<>>", width)
        yield from (BLANK, *head) if changes else ()
        for change, lines in zip(changes, rows, strict=True):
            yield from (*lines, Line(f"  {options_of(change)}", FAINT))  # unwrapped, to be pasted
    others = [each for each in advice.changes if each not in (*good, *arriving)]
    for heading, harmful in (("No sure gain", False), ("Worse", True)):
        if words := [_in_a_sentence(each) for each in others if (each.gain.high < 0) == harmful]:
            yield BLANK
            yield from wrapped(f"{heading}: {'; '.join(words)}.", width, "", "", "  ")
