"""Which tables of a file are used: where their headings say, or when a row names them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import attrs
from attrs import evolve

from caravan.errors import ScenarioError
from caravan.scenario.encounters.links import links_from, own_title
from caravan.scenario.encounters.reach import Country, Reach
from caravan.scenario.encounters.row_words import table_name
from caravan.scenario.parsing.reader import Reader
from caravan.scenario.sheets.die_ranges import Rows
from caravan.scenario.sheets.encounters import Origin
from caravan.scenario.sheets.sheet import is_chosen, plain_heading, unclear
from caravan.wording import listed, quoted

_GENERAL = re.compile(
    r"|sheet1?|(?:any|every|else|all|other|general|default|wilderness)(?:where)?(?:_else|_terrains?)?"
)
_NOT_CREATURES = re.compile(
    r"weather|treasure|loot|rumou?r|reaction|names|distance|activit|motiv|forag|hazard"
)


def _unclear(origins: Collection[Origin]) -> ScenarioError:
    titles = ((own_title(each),) if own_title(each) else () for each in origins)
    tables = [evolve(each.table, titles=own) for each, own in zip(origins, titles, strict=True)]
    return unclear(evolve(next(iter(origins)).source, part=""), tables)


def _titles_below_choice(origin: Origin) -> tuple[str, ...]:
    """A table that is asked for by name applies anywhere."""
    asked = set(map(plain_heading, origin.source.part.split("#"))) - {""}
    levels = enumerate(origin.titles, 1)
    named = (n for n, title in levels if asked & {plain_heading(title), table_name(title)})
    return origin.titles[max(named, default=0) :]


def _is_rolled_first(origin: Origin, country: Country, *, is_named: bool) -> bool:
    """Of a file with several tables, which may be of anything."""
    if _NOT_CREATURES.search(table_name(own_title(origin))):
        return False
    if country.named_in(own_title(origin)):
        return True
    return not is_named and (origin.sure or "encounter" in " ".join(origin.titles).lower())


def _without_stray_columns(reaches: dict[Origin, Reach], country: Country) -> dict[Origin, Reach]:
    """A column of ranges that names no place is left out, if there are others that do."""
    ranges = [each for each in reaches if each.of_ranges and not each.source.part]
    stray = [each for each in ranges if not country.named_in(each.column)]
    if stray and stray == ranges:
        where, column = stray[0].table.where(stray[0].table.lines[0][0]), quoted(stray[0].column)
        raise ScenarioError(
            f"{where}: the unknown column {column} looks as if it changes the odds. "
            'Head it "roll", or with a terrain, or remove it.'
        )
    return {each: reach for each, reach in reaches.items() if each not in stray}


def _first_tables(tables: Mapping[Origin, Rows], country: Country) -> dict[Origin, Reach]:
    """Those that a watch rolls on, each with where it applies."""
    source = next(iter(tables)).source
    chosen = [each for each in tables if is_chosen(each.titles, source.part)]
    if not chosen:
        raise unclear(source, [each.table for each in tables])
    links = links_from(chosen, tables)
    named, naming = {link.target for link in links}, {link.origin for link in links}
    # Beside a real table, a numbered list may be of anything, unless its heading says otherwise.
    likely = [each for each in chosen if not each.table.is_list] or chosen
    reaches = {
        each: country.under(_titles_below_choice(each))
        for each in chosen
        if each in likely or country.named_in(own_title(each))
        if [each] == likely or _is_rolled_first(each, country, is_named=each in named)
    }
    reaches = _without_stray_columns(reaches, country)
    if any(reaches.values()):
        reaches = {
            each: reach
            for each, reach in reaches.items()
            if reach or each in naming or _GENERAL.fullmatch(table_name(own_title(each)))
        }
    claims = Counter(reaches.values())
    if rivals := [each for each, reach in reaches.items() if claims[reach] > 1]:
        raise _unclear(rivals)
    if not reaches and not links:
        raise _unclear(chosen)
    heads = [each for each in chosen if each in naming and each not in named]
    return country.widened(reaches) if reaches else {(heads or chosen)[0]: Reach()}


def place_tables(
    reader: Reader, tables: Mapping[Origin, Rows], country: Country, remarks: list[str]
) -> list[tuple[Origin, Rows]]:
    """Each table that is used, with keys on its rows that say where. One may be used twice."""
    first, inner = _first_tables(tables, country), {}
    names = {each: f"{own_title(each)} ({n})" for n, each in enumerate(tables, 1)}
    for link in links_from(first, tables):
        key, row = tables[link.origin][link.row]
        if link.target:
            row["table"] = names[link.target]
            inner[link.target] = {"in_table": row["table"]}
        else:
            remedy = "Add that table under a heading of that name, or name a creature."
            problem = f"rolls on {quoted(link.name)}, which this file does not have"
            reader.complain((*key, "name"), f"{problem}. {remedy}")
    unused = [own_title(each) or "untitled" for each in tables if each not in (*first, *inner)]
    if unused and not next(iter(tables)).source.part:
        which = listed(map(quoted, dict.fromkeys(unused)))
        remarks.append(
            f"not used, since no row names them, and they name no place or time: {which}."
        )
    keys = [
        (each, attrs.asdict(reach, filter=lambda _, value: bool(value)))
        for each, reach in first.items()
    ]
    return [
        (each, [(key, where | row) for key, row in tables[each]])
        for each, where in (*keys, *inner.items())
    ]
