"""A travel journal in Markdown, for campaign notes."""

import re

from caravan.logbook.log import Log
from caravan.views.journey import journal
from caravan.wording import printable

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def _text(words: str) -> str:
    """Escaped, so that a name is never a tag, a link or a heading."""
    words = re.sub(r"[\\`*_\[\]#|~$!]|^[-+=]|(?<=:)/", r"\\\g<0>", printable(words))
    words = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", words)
    return re.sub(r"[<>&]", lambda found: _ENTITIES[found[0]], words)


def journal_markdown(log: Log, selection: journal.Selection) -> str:
    units = journal.units_of(log)
    blocks = [f"# {_text(log.scenario['name'])}"]
    blocks.append(f"{_text(journal.opening_of(log))} ({journal.luck_of(log)}).")
    for day in journal.days(log, selection):
        points = (
            f"- **{_text(entry.text)}**" if entry.heading else f"- {_text(entry.text)}"
            for entry in day.entries
        )
        blocks += [f"## Day {day.number}", "\n".join(points) or "A quiet day."]
        if day.end:
            blocks.append(f"*{_text(journal.standing(day.end, units))}.*")
    if selection.reaches_end_of(log):
        blocks += ["## The end", *map(_text, filter(None, journal.ending(log)))]
    return "\n\n".join(blocks) + "\n"
