"""What the players settle themselves: a die's face, or how a fight went."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator

from attrs import frozen

from caravan.errors import CaravanError
from caravan.logbook.records import Record
from caravan.rules.amounts import MOST_CREATURES
from caravan.rules.events import Ruling
from caravan.rules.words import FightResult, Purpose
from caravan.wording import quoted

FIGHT = "fight"
_OWN_DICE = (Purpose.TRAVEL_CHECK, Purpose.GETTING_LOST, Purpose.REACTION)
# For the purpose of each die that can be asked for, the name under which it is.
ASKED = {purpose.word: purpose.word for purpose in _OWN_DICE} | {
    purpose.word: "encounter_check" for purpose in Purpose if purpose <= Purpose.PRE_DAWN_WATCH
}
TOPICS = (FIGHT, *dict.fromkeys(ASKED.values()))

_RESULTS = {each.word: each for each in FightResult}
_RESULTS |= {"win": FightResult.WON, "lose": FightResult.LOST, "flee": FightResult.FLED}
_LOSSES = {"killed": "killed", "dead": "killed", "hurt": "hurt", "injured": "hurt"}


@frozen
class Question:
    t: int
    topic: str
    sides: int = 0  # of the die; 0 for a fight


def read_face(answer: str, sides: int) -> int:
    """A d10 shows 10 as 0, and percentile dice show 100 as 00."""
    face = int(answer) if re.fullmatch(r"[0-9]{1,7}", answer) else -1
    face = sides if face == 0 and sides in (10, 100) else face
    if not 1 <= face <= sides:
        raise CaravanError(f"Type the face of the die, from 1 to {sides}, with nothing added.")
    return face


def read_ruling(answer: str) -> Ruling:
    """Such as `won killed=2 hurt=3`."""
    result, *parts = re.sub(r"\s*=\s*", "=", answer.lower()).replace(",", " ").split() or [""]
    if result not in _RESULTS:
        raise CaravanError("Type won, lost or fled, with any losses, as in: won killed=2 hurt=3")
    losses: dict[str, int] = {}
    for part in parts:
        word, _, count = part.partition("=")
        fits = re.fullmatch(r"[0-9]{1,9}", count) and int(count) <= MOST_CREATURES
        if word not in _LOSSES or _LOSSES[word] in losses or not fits:
            raise CaravanError(f"{quoted(part)}: give each loss once, as in: killed=2 hurt=3")
        losses[_LOSSES[word]] = int(count)
    return Ruling(_RESULTS[result], **losses)


class Answers:
    """Those that are known come first, and then `ask`. An empty one leaves it to the rules."""

    def __init__(
        self, known: Iterable[Record] = (), ask: Callable[[Question], str] | None = None
    ) -> None:
        self._known: dict[tuple[int, str], deque[str]] = defaultdict(deque)
        for each in known:
            self._known[each["t"], each["for"]].append(each["answer"])
        self._ask = ask

    def to(self, question: Question) -> str:
        if waiting := self._known.get((question.t, question.topic)):
            return waiting.popleft()
        return self._ask(question) if self._ask else ""


def answers_in(events: list[Record]) -> Iterator[Record]:
    """Those that were given, and those that were left to the rules, in a log's lines."""
    for event, after in zip(events, [*events[1:], {}], strict=True):
        for die in event.get("dice") or ():
            if topic := ASKED.get(die["for"]):
                face = str(die["roll"]) if die.get("by") else ""
                yield {"t": event["t"], "for": topic, "answer": face}
        if event["event"] == "encounter" and event["comes_on"]:
            is_ruled = after.get("event") == "ruling"
            ruling = "{result} killed={killed} hurt={hurt}".format_map(after) if is_ruled else ""
            yield {"t": event["t"], "for": FIGHT, "answer": ruling}
