"""What a user's process may read of its journey."""

from operator import attrgetter
from typing import Any, NoReturn

from caravan.errors import CaravanError
from caravan.rules.house.readings import READINGS, reading
from caravan.rules.state import State
from caravan.rules.world import World
from caravan.scenario.parsing.formulas import NAMES
from caravan.wording import suggestion

_OTHERS = {
    "minute": "minute",
    "mounts": "group.mounts",
    "miles": "tally.miles",
    "lost": "today.lost",
    "cost": "tally.cost",
}


def refuse_setting(name: str) -> NoReturn:
    raise CaravanError(
        f"{name}: cannot be set. Use journey.add(morale=-1) for amounts, and "
        'journey.order(ration="sparse") for how the group behaves.'
    )


class Moment:
    """A journey at one minute: every reading, and `minute`, `mounts`, `miles`, `lost` and `cost`.

    `money` and `days_left` are None if the scenario has no purse, or no deadline.
    """

    _world: World
    _state: State

    def __init__(self, world: World, state: State) -> None:
        vars(self).update(_world=world, _state=state)

    def __getattr__(self, name: str) -> Any:
        if name in _OTHERS:
            return attrgetter(_OTHERS[name])(self._state)
        if name not in NAMES:
            raise AttributeError(f"There is no reading {name!r}. {suggestion(name, dir(self))}")
        name, scale = NAMES[name]
        needs = READINGS[name].needs
        if needs not in ("", "supplied") and not getattr(self._world, needs):
            return None
        value = reading(self._world, self._state, name)
        return value if scale == 1 else value * scale

    def __setattr__(self, name: str, value: object) -> NoReturn:
        refuse_setting(f"journey.state.{name}")

    def __dir__(self) -> list[str]:
        return [*NAMES, *_OTHERS]

    def __repr__(self) -> str:
        return f"<Moment: day {self.day}, minute {self.minute}, {self.members} members>"
