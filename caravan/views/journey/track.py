"""The land and the group's real track across it, as shapes for a page."""

import cmath
import math
from collections.abc import Iterable
from itertools import accumulate, pairwise

from attrs import Factory, define

from caravan.logbook.log import Log
from caravan.scenario.maps.grid import parse_path, parse_place, place_name
from caravan.scenario.maps.logged import logged_grid, logged_map
from caravan.scenario.schema import Place
from caravan.views.journey.journal import route_of
from caravan.wording import spaced

WIDTH = 1000
_MARGIN = 30
_MOST_HEXES = 4_000  # a larger map is drawn only near the way
_MOST_NUMBERED = 700
_MOST_LABELS = 40
_LONGEST_LABEL = 24
_COLOURS = {
    "plains": "#dfe6b0",
    "scrub": "#c9cd94",
    "desert": "#f3dfa6",
    "rough": "#d2b796",
    "hills": "#cdb97c",
    "light_forest": "#a3cb98",
    "dense_forest": "#6aa274",
    "mountains": "#aaa5a6",
    "marsh": "#94bfb4",
    "unknown": "#e4e0d8",
    **dict.fromkeys(("water", "lake", "river"), "#b5d6ee"),
    **dict.fromkeys(("open_sea", "sea"), "#8fbde0"),
}
_OTHER_COLOURS = ("#d8b5c9", "#e8b28f", "#b9b4de", "#c4c9cf")


@define
class Drawing:
    """Points are complex numbers: x + yj, with y growing down the page."""

    lands: dict[str, list[list[complex]]] = Factory(dict)  # by terrain: outlines
    paths: dict[str, list[list[complex]]] = Factory(dict)  # road, river, way
    stops: list[tuple[int, complex]] = Factory(list)  # each leg's number and end
    labels: list[tuple[str, complex]] = Factory(list)
    numbers: list[tuple[str, complex]] = Factory(list)  # of hexes
    track: list[complex] = Factory(list)
    camps: list[int] = Factory(list)  # for each day, its last point of the track
    strays: list[tuple[int, int]] = Factory(list)  # the stretches of the track walked astray


def _over_land(log: Log) -> Drawing:
    """The legs lie end to end on one line, since a log knows no bearings but those of strays."""
    legs = dict(enumerate(route_of(log), 1))
    miles = (abs(leg["miles"]) for leg in legs.values())
    ends = dict(zip(legs, map(complex, accumulate(miles)), strict=True))
    drawing = Drawing(stops=list(ends.items()), track=[0j], paths={"way": [[0j, *ends.values()]]})
    half = 1j * max((end.real for end in ends.values()), default=0) / 25
    for leg, (start, end) in zip(legs.values(), pairwise([0j, *ends.values()]), strict=True):
        outline = [start - half, end - half, end + half, start + half]
        drawing.lands.setdefault(leg["terrain"], []).append(outline)

    track, walked, faces = drawing.track, 0.0, None
    for event in log.named("got_lost", "leg_ended", "day_ended"):
        aim = ends.get(event.get("leg", 0), track[-1]) - track[-1]
        if event["event"] == "got_lost":
            faces = event["faces"]
        elif event["event"] == "leg_ended":
            walked += abs(aim)
            track.append(track[-1] + aim)
        else:
            bearing = cmath.phase(aim) + math.radians(60 * (faces or 0))
            track.append(track[-1] + cmath.rect(max(event["miles"] - walked, 0), bearing))
            drawing.camps.append(len(track) - 1)
            if faces is not None:
                drawing.strays.append((len(track) - 2, len(track) - 1))
            walked, faces = 0.0, None
    return drawing


def _places(names: Iterable[str | None]) -> list[Place]:
    return [place for name in names if (place := parse_place(name or ""))]


def _label(words: str) -> str:
    return words if len(words) <= _LONGEST_LABEL else f"{words[: _LONGEST_LABEL - 1]}\u2026"


def _over_map(log: Log) -> Drawing:
    land_map, route = logged_map(log.header["scenario"]["map"]), route_of(log)
    grid = logged_grid(land_map)
    ways = [_places(leg.get("way") or []) for leg in route]
    walked = _places([land_map["start"]]) or [(0, 0)]
    drawing, dawn, lost = Drawing(), 0, False
    for event in log.named("got_lost", "hex_entered", "day_ended"):
        if event["event"] == "hex_entered":
            walked += _places([event.get("hex")])
        elif event["event"] == "got_lost":
            lost = True
        else:
            drawing.camps.append(len(walked) - 1)
            drawing.strays += [(dawn, len(walked) - 1)] * lost
            dawn, lost = len(walked) - 1, False

    hexes = {place: land for name, land in land_map["hexes"].items() for place in _places([name])}
    if len(hexes) > _MOST_HEXES:
        near = {*walked, *(place for way in ways for place in way)}
        for _ in range(4):
            near |= {other for place in near for other in grid.around(place)}
        hexes = {place: land for place, land in hexes.items() if place in near}

    def centres(places: Iterable[Place]) -> list[complex]:
        return [complex(*grid.centre(place)) for place in places]

    corners = [cmath.rect(3**-0.5, math.radians(60 * n + 30 * grid.pointy_tops)) for n in range(6)]
    for (place, land), centre in zip(hexes.items(), centres(hexes), strict=True):
        drawing.lands.setdefault(land or "unknown", []).append([centre + each for each in corners])
        if len(hexes) <= _MOST_NUMBERED:
            drawing.numbers.append((place_name(place), centre))
    for kind in ("river", "road"):
        paths = [path for path in map(parse_path, land_map[f"{kind}s"]) if hexes.keys() & {*path}]
        drawing.paths[kind] = [centres(grid.trace(path)) for path in paths]
    drawing.paths["way"] = [centres(way) for way in ways]
    drawing.stops = [(n, way[-1]) for n, way in enumerate(drawing.paths["way"], 1) if way]
    labels = [
        (words[0], p)
        for name, words in land_map["labels"].items()
        for p in _places([name])
        if words
    ]
    labels = [(words, place) for words, place in labels if place in hexes]
    if len(labels) <= _MOST_LABELS:
        drawing.labels = [(_label(words), centres([place])[0]) for words, place in labels]
    drawing.track = centres(walked)
    return drawing


def draw_track(log: Log) -> dict[str, object]:
    """Scaled to the page's width."""
    drawing = _over_map(log) if log.header["scenario"].get("map") else _over_land(log)
    outlines = (outline for land in drawing.lands.values() for outline in land)
    points = [*drawing.track, *(point for outline in outlines for point in outline)]
    low = complex(min(p.real for p in points), min(p.imag for p in points))
    size = complex(max(p.real for p in points), max(p.imag for p in points)) - low
    scale = (WIDTH - 2 * _MARGIN) / (max(size.real, size.imag / 0.8) or 1)
    corner = complex((WIDTH - size.real * scale) / 2, _MARGIN)

    def at(point: complex) -> tuple[float, float]:
        point = (point - low) * scale + corner
        return round(point.real, 1), round(point.imag, 1)

    def path(lines: Iterable[list[complex]], close: str = "") -> str:
        return "".join(
            "M" + "L".join("{},{}".format(*at(p)) for p in line) + close for line in lines if line
        )

    stops: list[tuple[int, tuple[float, float]]] = []
    for number, point in reversed(drawing.stops):
        if not stops or math.dist(at(point), stops[-1][1]) > 45:
            stops.append((number, at(point)))
    others = [land for land in drawing.lands if land not in _COLOURS]
    colours = _COLOURS | {land: _OTHER_COLOURS[n % 4] for n, land in enumerate(others)}
    return {
        "height": round(size.imag * scale + 2 * _MARGIN),
        "lands": [
            (spaced(land), colours[land], path(shapes, "Z"))
            for land, shapes in drawing.lands.items()
        ],
        "paths": {kind: path(lines) for kind, lines in drawing.paths.items()},
        "stops": stops,
        "labels": [(words, at(point)) for words, point in drawing.labels],
        "numbers": [(words, at(point)) for words, point in drawing.numbers],
        "number_size": round(min(scale * 0.24, 22), 1),
        "track": list(map(at, drawing.track)),
        "walked": path([drawing.track]),
        "strays": path(drawing.track[start : end + 1] for start, end in drawing.strays),
        "camps": drawing.camps,
    }
