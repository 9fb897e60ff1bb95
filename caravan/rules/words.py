"""The game's closed sets of words, and the clock that its days run on."""

from enum import IntEnum

WATCHES = 6
WATCH_MINUTES = 240
DUSK = 3 * WATCH_MINUTES  # also the length of a marching day
DAY = WATCHES * WATCH_MINUTES

_SPELLINGS = {"PRE_DAWN": "pre-dawn", "ONE_FACE": "1", "TWO_FACES": "2"}


class Word(IntEnum):
    """A number to the rules, and a word in scenarios and logs."""

    @property
    def word(self) -> str:
        return _SPELLINGS.get(self.name, self.name.lower())


class Watch(Word):
    MORNING = 0
    NOON = 1
    EVENING = 2
    NIGHT = 3
    MIDNIGHT = 4
    PRE_DAWN = 5


class Strays(Word):
    ONE_FACE = 1
    TWO_FACES = 2
    ANY = 3


class Waters(Word):
    RIVER = 0
    LAKE = 1
    SEA = 2


class Population(Word):
    WILDERNESS = 0
    BORDERLAND = 1
    SETTLED = 2


class Route(Word):
    UNSET = 0
    KNOWN = 1
    UNKNOWN = 2


class InjuredPace(Word):
    CAREFUL = 0
    STEADY = 1
    RECKLESS = 2


class Spend(Word):
    TIME = 0
    RATIONS = 1
    REACTIONS = 2


class Stance(Word):
    AVOID = 0
    FIGHT = 1


class Ration(Word):
    AUTO = 0
    AMPLE = 1
    MARGINAL = 2
    SPARSE = 3
    NONE = 4


class Drink(Word):
    ADEQUATE = 0
    LIMITED = 1
    NONE = 2


class FoeKind(Word):
    WILDERNESS = 0
    ROAD = 1


class Reaction(Word):
    ATTACK = 0
    HOSTILE = 1
    WARY = 2
    NEUTRAL = 3
    CURIOUS = 4
    FRIENDLY = 5
    ENTHUSIASTIC = 6


class FightResult(Word):
    WON = 0
    LOST = 1
    FLED = 2


class MishapKind(Word):
    OFF_COURSE = 1
    SPOILED_SUPPLIES = 2
    TEMPORARY_INJURY = 3
    ATTRACT_ATTENTION = 4
    WEATHER_EVENT = 5
    OBSTACLE_BLOCKING = 6


class Doing(Word):
    STANDING = 0
    DELAYED = 1
    MARCHING = 2
    WAITING = 3  # for a user's process


class Goal(Word):
    """What the days ahead are counted to."""

    END = 0
    SUPPLY = 1
    WATER = 2


class Outcome(Word):
    UNDER_WAY = 0
    ARRIVED = 1
    DISBANDED = 2
    PERISHED = 3
    UNFINISHED = 4
    PAUSED = 5


class Cause(Word):
    """Why something was lost: morale, members, animals, time, or the journey."""

    NOTHING = 0
    HUNGER = 1
    THIRST = 2
    FIGHTS = 3
    INJURIES = 4
    EVENTS = 5
    DESERTION = 6
    MUTINY = 7
    MISHAP = 8
    ASTRAY = 9
    REST = 10
    DELAYS = 11
    DISTANCE = 12
    TERRAIN = 13
    NO_TEAM = 14
    BUTCHERED = 15
    ORDERS = 16


class Reason(Word):
    """The occasion on which morale changed."""

    RECKONING = 0
    DEFEAT = 1
    WELCOME = 2
    INJURY = 3
    EVENT = 4


class Purpose(Word):
    """What a die is rolled for. Each purpose has its own stream of luck."""

    MORNING_WATCH = 0
    NOON_WATCH = 1
    EVENING_WATCH = 2
    NIGHT_WATCH = 3
    MIDNIGHT_WATCH = 4
    PRE_DAWN_WATCH = 5
    TRAVEL_CHECK = 6
    MISHAP = 7
    MISHAP_EFFECT = 8
    GETTING_LOST = 9
    STRAYING = 10
    WHO = 11
    NUMBER = 12
    SURPRISE = 13
    DISTANCE = 14
    REACTION = 15
    FLIGHT = 16
    FIGHT = 17
    HITS = 18
    FURTHER_INJURY = 19
    RECOVERY = 20
    MUTINY = 21
    WATER = 22
    FORAGING = 23
    OWN_PROCESS = 24
    EVENT = 25
    EVENT_AMOUNT = 26
