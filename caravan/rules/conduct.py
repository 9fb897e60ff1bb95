"""How the group behaves: as its leg usually has it, unless an order says otherwise."""

from attrs import Factory, define

from caravan.rules.words import InjuredPace, Ration, Spend, Stance


@define
class Conduct:
    ration: Ration = Ration.AUTO
    forage: bool = False
    forced_percent: int = 0
    stance: Stance = Stance.AVOID
    injured_pace: InjuredPace = InjuredPace.STEADY
    spend_successes: Spend = Spend.TIME
    extra_time_percent: float = 0.0
    halt: bool = False


# A bit for each field of `Conduct`, in its order.
RATION, FORAGE, FORCED, STANCE, INJURED_PACE, SPEND, EXTRA_TIME, HALT = (1 << n for n in range(8))
EVERYTHING = 2 * HALT - 1


@define
class Wishes:
    """The settings that an order names, and what it wants for them."""

    named: int = 0
    conduct: Conduct = Factory(Conduct)


def adopt(conduct: Conduct, wanted: Conduct, named: int) -> None:
    if named & RATION:
        conduct.ration = wanted.ration
    if named & FORAGE:
        conduct.forage = wanted.forage
    if named & FORCED:
        conduct.forced_percent = wanted.forced_percent
    if named & STANCE:
        conduct.stance = wanted.stance
    if named & INJURED_PACE:
        conduct.injured_pace = wanted.injured_pace
    if named & SPEND:
        conduct.spend_successes = wanted.spend_successes
    if named & EXTRA_TIME:
        conduct.extra_time_percent = wanted.extra_time_percent
    if named & HALT:
        conduct.halt = wanted.halt
