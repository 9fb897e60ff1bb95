"""How the group behaves. Each leg has its usual conduct, and the state has the one in force."""

from attrs import define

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


def adopt(conduct: Conduct, wanted: Conduct) -> None:
    conduct.ration = wanted.ration
    conduct.forage = wanted.forage
    conduct.forced_percent = wanted.forced_percent
    conduct.stance = wanted.stance
    conduct.injured_pace = wanted.injured_pace
    conduct.spend_successes = wanted.spend_successes
    conduct.extra_time_percent = wanted.extra_time_percent
