"""Options that several commands share. Numbers come as text, for the library to read strictly."""

import re
from typing import Annotated, Any

from cyclopts import Parameter

from caravan.errors import CaravanError
from caravan.rules.amounts import MOST_DAYS
from caravan.scenario.parsing.values import Typed
from caravan.wording import quoted


def option(help: str, *names: str, value: str | None = None) -> Parameter:
    return Parameter(
        names or None, help=help, metavar=value, negative=(), json_list=False, show_default=False
    )


Text = str | None
Repeated = list[str] | None
Files = Annotated[str, option("Scenario files.", "FILE")]
Set = Annotated[
    Repeated,
    option(
        "Override a key, as in group.members=25. += and -= work too. Repeatable.", value="KEY=VALUE"
    ),
]
Plan = Annotated[Text, option("Use one of the file's [plans].", value="NAME")]
Seed = Annotated[Text, option("The dice's seed. Default: the file's, or a fresh one.", value="N")]
From = Annotated[Text, option("Go on from a log, in place of FILE.", "--from", value="LOG")]
FromDay = Annotated[
    Text, option("With --from: start at this dawn. Default: where it paused.", value="N")
]
Force = Annotated[bool, option("Let an output replace any file.")]
Json = Annotated[bool, option("Print JSON, and nothing else.")]


def number(text: Text) -> Any:
    return None if text is None else Typed(text.strip())


def pairs(written: Repeated, name: str, example: str = "group.members=25") -> list[tuple[str, str]]:
    found = []
    for each in written or ():
        key, sign, value = each.partition("=")
        if not (sign and key.strip()):
            raise CaravanError(f"{name} {quoted(each)}: write it as KEY=VALUE, as in {example}.")
        found.append((key.strip(), value))
    return found


def day_spans(text: Text) -> tuple[range, ...]:
    """Such as `4`, `3-5`, `10-` or `1,4-6`."""
    spans = []
    for part in text.split(",") if text is not None else ():
        ends = re.fullmatch(r"\s*([0-9]{0,9})\s*(-?)\s*([0-9]{0,9})\s*", part)
        if ends and (ends[1] or ends[3]):
            first = int(ends[1] or 1)
            spans.append(range(first, (int(ends[3] or MOST_DAYS) if ends[2] else first) + 1))
        if not (ends and (ends[1] or ends[3]) and spans[-1] and spans[-1].start):
            raise CaravanError(f"--day {quoted(text)}: write days from 1, as in 4, 3-5 or 1,7-9.")
    return tuple(spans)
