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
    blocks.append(_text(journal.subtitle(log)))
    for spell in journal.spells(journal.days(log, selection)):
        points = [
            f"- **{_text(entry.text)}**" if entry.heading else f"- {_text(entry.text)}"
            for entry in spell[0].entries
        ]
        if journal.is_quiet(spell[0]):
            points.append(f"- {len(spell):,} quiet days." if spell[1:] else "- A quiet day.")
        dated = f": {_text(journal.dates(spell))}" if journal.dates(spell) else ""
        blocks += [
            f"## {'Days' if spell[1:] else 'Day'} {journal.numbers(spell)}{dated}",
            "\n".join(points),
        ]
        if standing := journal.standing(spell, units):
            blocks.append(f"*{_text(standing)}.*")
    if selection.reaches_end_of(log):
        dated = f": {_text(journal.dates(spell))}" if journal.dates(spell) else ""
        blocks += ["## The end", *map(_text, filter(None, journal.ending(log)))]
    return "\n\n".join(blocks) + "\n"
