"""The rulebook's single numbers. Each class is a table that a scenario can override by name."""

from typing import Annotated

from attrs import frozen

from caravan.rules.amounts import (
    Amount,
    Between,
    Chance,
    Cost,
    Count,
    Dice,
    ExtraTime,
    Length,
    Minutes,
    Modifier,
    Morale,
    Percent,
    Positive,
    Several,
    Sides,
    Speed,
)


@frozen
class Switches:
    encounters: bool = True
    getting_lost: bool = True
    travel_check: bool = True
    morale: bool = True
    deserters_lower_morale: bool = True
    common_sense: bool = True


@frozen
class PaceTable:
    afoot_speed: Speed = 20.0
    crowd: Several = 100  # so many creatures take off `crowd_speed`
    crowd_speed: Amount = 1.0
    crowd_floor_percent: Annotated[float, Between(1, 100)] = 50.0
    road_cost: Cost = 1.0
    very_rugged_cost: Cost = 4.0
    mounted_rugged_speed: Speed = 5.0
    unseasoned_members: Positive = 25.0  # so many take off a mile a day
    unseasoned_floor_speed: Speed = 3.0
    unknown_route_percent: ExtraTime = 50.0
    rainy_percent: ExtraTime = 25.0
    current_speed: Amount = 8.0  # a day, for each mile an hour of current
    least_time_percent: Annotated[float, Between(-99, 0)] = -75.0


@frozen
class ForcedMarchTable:
    most_percent: Annotated[int, Between(10, 1000, 10)] = 100
    light_up_to: Count = 30
    light_rate: Annotated[float, Between(0, 100)] = 1.0
    hard_up_to: Count = 60
    hard_rate: Annotated[float, Between(0, 100)] = 2.0
    brutal_rate: Annotated[float, Between(0, 100)] = 3.0


@frozen
class TravelCheckTable:
    die: Sides = 20
    margin: Several = 3  # so much over the target is an extra success
    most_successes: Chance = 5
    time_percent: Percent = 10.0
    rations_percent: Percent = 10.0
    reactions_bonus: Modifier = 10


@frozen
class MishapTable:
    spoiled_percent: Dice = Dice(1, 4, times=5)
    injured: Dice = Dice(1, 4)
    weather_days: Dice = Dice(1, 3)
    weather_percent: ExtraTime = 50.0
    obstacle_minutes: Dice = Dice(1, 6, times=120)
    wrong_turning_minutes: Dice = Dice(1, 6, times=60)


@frozen
class InjuryTable:
    careful_percent: ExtraTime = 50.0
    steady_percent: ExtraTime = 25.0
    reckless_percent: ExtraTime = 0.0
    steady_die: Sides = 12
    reckless_die: Sides = 6
    morale: Modifier = -1
    recovery_days: Dice = Dice(1, 6)


@frozen
class MoraleTable:
    usual_cap: Morale = 10
    special_cap: Morale = 12
    # For morale 1 to 12.
    pace_factors: Annotated[tuple[Annotated[float, Between(0.01, 10)], ...], Length(12)] = (
        *(0.5, 0.5, 0.67, 0.67, 0.75, 0.75),
        *(0.9, 0.9, 1.0, 1.0, 1.0, 1.1),
    )
    limited_water: Modifier = -1
    no_water: Modifier = -5
    losses_per_point: Positive = 2.0
    large_group: Count = 100
    large_losses_per_point: Positive = 5.0
    unrest_at: Morale = 5
    unrest_percent: Percent = 10.0
    despair_at: Morale = 3
    despair_percent: Percent = 25.0
    mutiny_at: Morale = 1
    mutiny_percent: Percent = 50.0
    mutiny_die: Sides = 20
    mutiny_target: Modifier = 15


@frozen
class RationTable:
    ample_lb: Positive = 4.0
    ample_morale: Modifier = 1
    marginal_lb: Positive = 2.0
    marginal_morale: Modifier = 0
    sparse_lb: Positive = 1.0
    sparse_morale: Modifier = -1
    none_morale: Modifier = -2


@frozen
class MeetingTable:
    wilderness_die: Sides = 10
    borderland_die: Sides = 12
    settled_die: Sides = 20
    water_die: Sides = 20
    crowd: Count = 100  # with more creatures than this, all six watches are checked
    known_route_people: Amount = 2.0
    unknown_route_people: Amount = 0.5
    surprise_die: Sides = 6
    surprised_up_to: Chance = 2
    distance: Dice = Dice(6, 4)
    nearest: Count = 1


@frozen
class ReactionTable:
    """The highest d100 that gives each reaction; above `friendly` is enthusiastic."""

    attack: Modifier = 5
    hostile: Modifier = 25
    wary: Modifier = 45
    neutral: Modifier = 55
    curious: Modifier = 75
    friendly: Modifier = 95
    hostile_odds: Amount = (
        3.0  # the hostile come on unless the group is over so many times stronger
    )
    enthusiastic_morale: Modifier = 1


@frozen
class FlightTable:
    chance: Modifier = 80
    faster: Modifier = 10
    slower: Modifier = -20
    few_under: Count = 6
    few: Modifier = 10
    many_from: Count = 12
    many: Modifier = -20
    host_over: Count = 50
    host: Modifier = -50
    daylight: Modifier = -30
    twilight: Modifier = -10
    darkness: Modifier = 20
    delay_minutes: Minutes = 60


@frozen
class FightTable:
    member_strength: Amount = 1.0
    guard_strength: Amount = 3.0
    surprise_percent: Percent = 25.0
    hits: Dice = Dice(1, 6)
    hits_divisor: Positive = 10.0
    kills_one_in: Annotated[float, Between(1, 1000)] = 3.0
    defeat_morale: Modifier = -2
    plunder_percent: Percent = 25.0
    delay_minutes: Minutes = 120


@frozen
class ForagingTable:
    time_percent: ExtraTime = 50.0
    foragers: Chance = 20
    die: Sides = 20
    harder_by: Modifier = 5
    catch: Dice = Dice(1, 6)  # pounds


@frozen
class LoadTable:
    member_lb: Positive = 60.0
    water_weight: Positive = 8.34  # pounds a gallon
    most_percent: Annotated[float, Between(100, 1000)] = 150.0
    time_per_percent: Annotated[float, Between(0, 100)] = 1.0
    animals_lost_percent: Percent = 10.0


@frozen
class PriceTable:
    """In gp: a pound of food or fodder, and a day of a guard."""

    food: Amount = 0.25
    fodder: Amount = 0.005
    guard: Amount = 2.0


@frozen
class Tables:
    pace: PaceTable = PaceTable()
    forced_march: ForcedMarchTable = ForcedMarchTable()
    travel_check: TravelCheckTable = TravelCheckTable()
    mishaps: MishapTable = MishapTable()
    injuries: InjuryTable = InjuryTable()
    morale: MoraleTable = MoraleTable()
    rations: RationTable = RationTable()
    meetings: MeetingTable = MeetingTable()
    reactions: ReactionTable = ReactionTable()
    flight: FlightTable = FlightTable()
    fights: FightTable = FightTable()
    foraging: ForagingTable = ForagingTable()
    load: LoadTable = LoadTable()
    prices: PriceTable = PriceTable()
