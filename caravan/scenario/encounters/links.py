"""The rows of a file that name another of its tables, and so roll on it."""

from collections.abc import Collection, Iterator, Mapping

from attrs import frozen

from caravan.scenario.encounters.row_words import named_table, table_name
from caravan.scenario.sheets.die_ranges import Rows
from caravan.scenario.sheets.encounters import Origin


@frozen
class Link:
    origin: Origin
    row: int  # its place in that table
    name: str
    target: Origin | None  # None if the file has no table of that name


def own_title(origin: Origin) -> str:
    """The nearest heading that says more than `Encounter` or `Result`."""
    named = (each for each in reversed(origin.titles) if table_name(each) not in ("", "result"))
    return next(named, "")


def _by_name(origins: Collection[Origin]) -> dict[str, Origin]:
    """The first table of each name. A column's table also goes by the heading over it."""
    known: dict[str, Origin] = {}
    for origin in origins:
        known.setdefault(table_name(own_title(origin)), origin)
    for origin in origins:
        known.setdefault(table_name("".join(origin.table.titles[-1:])), origin)
    return {name: origin for name, origin in known.items() if name}


def _holds_creatures(origin: Origin, name: str) -> bool:
    """A table headed "Bandits" may only list what the bandits want."""
    return origin.sure or table_name(origin.column) in ("", name, name.removesuffix("s"))


def _links_of(origin: Origin, rows: Rows, known: Mapping[str, Origin]) -> Iterator[Link]:
    for index, (_, row) in enumerate(rows):
        name, plainly = named_table(str(row.get("table") or row.get("name", "")))
        target = known.get(name) or known.get(f"{name}s")
        if plainly or "table" in row:
            target = target or known.get(name.removesuffix("s"))
            if target or "table" not in row:  # that key may name an `in_table` instead
                yield Link(origin, index, name, target)
        elif target and target is not origin and _holds_creatures(target, name):
            yield Link(origin, index, name, target)


def links_from(start: Collection[Origin], tables: Mapping[Origin, Rows]) -> list[Link]:
    """Those of these tables, and of each table that they lead to."""
    known, waiting, links = _by_name(tables), list(start), []
    for origin in waiting:
        for link in _links_of(origin, tables[origin], known):
            links.append(link)
            if link.target and link.target not in waiting:
                waiting.append(link.target)
    return links
