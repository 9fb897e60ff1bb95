"""What a map's file holds, as far as each hex's own words."""

from attrs import Factory, define

from caravan import limits
from caravan.errors import ScenarioError
from caravan.scenario.schema import Parity, Place
from caravan.scenario.sheets.table import Unread
from caravan.wording import quoted


@define
class MapFile:
    hexes: list[tuple[Place, str]] = Factory(list)  # a hex may come more than once
    labels: dict[Place, list[str]] = Factory(dict)
    regions: dict[Place, str] = Factory(dict)
    towns: set[Place] = Factory(set)
    roads: list[list[Place]] = Factory(list)
    rivers: list[list[Place]] = Factory(list)
    low_columns: Parity = Parity.EVEN
    pointy_tops: bool = False
    axial: bool = False
    has_tiles: bool = False  # whether its words are the names of Text Mapper's tiles
    unread: Unread | None = None

    def label(self, place: Place, label: str) -> None:
        if label and label not in self.labels.setdefault(place, []):
            self.labels[place].append(label[: limits.TEXT_CHARACTERS])


def not_a_hex(where: str, name: str) -> ScenarioError:
    return ScenarioError(f'{where}: {quoted(name)} is not a hex. Write it as "0412" or "104.112".')
