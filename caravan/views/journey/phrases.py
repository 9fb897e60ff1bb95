"""Each event of a log in words."""

from collections.abc import Callable
from enum import IntEnum

from caravan.logbook.records import Record
from caravan.logbook.shapes import LINE
from caravan.rules.stocks import Spread
from caravan.rules.words import DUSK
from caravan.units import Units
from caravan.views.journey.changes import changes
from caravan.views.journey.meetings import meeting
from caravan.views.journey.reasons import because, conduct
from caravan.wording import capital, counted, listed, plural, spaced


class Weight(IntEnum):
    ROUTINE = 0  # told only when asked for
    NOTABLE = 1
    GRAVE = 2


ROUTINE, NOTABLE, GRAVE = Weight
Phrase = tuple[str, Weight]

HALTED = "Halted."

_MEALS = {"ample": "Ample meals.", "marginal": "Plain meals.", "sparse": "Short rations."}
_REASONS = {"defeat": "the defeat", "welcome": "a warm welcome", "injury": "another injury"}


def _hours(minutes: float) -> str:
    return counted(minutes / 60, "hour")


def _marching_time(minutes: float) -> str:
    return _hours(minutes) if minutes < DUSK else counted(minutes / DUSK, "day")


def _noted(words: str, notes: str) -> str:
    """A note that is no sentence goes in brackets, or it would run into the next."""
    is_sentence = notes[:1].isupper() and notes.endswith((".", "!", "?"))
    return f"{words} {notes if is_sentence else f'({notes})'}" if notes else words


def place(e: Record) -> str:
    return str(e["to"]) or f"the end of leg {e['leg']}"


def _leg_started(e: Record, units: Units) -> Phrase:
    name = f"To {e['to']}" if e["to"] else f"Leg {e['leg']}"
    way = (
        f"{units.distance(e['miles'])}{', at first' if 'hex' in e else ''} "
        f"over {spaced(e['terrain'])}"
    )
    return _noted(f"{name}: {way}, at {units.distance(e['pace'])} a day.", e["notes"]), NOTABLE


def _leg_ended(e: Record, units: Units) -> Phrase:
    halt = f", and halted for {counted(e['halt_days'], 'day')}" if e["halt_days"] else ""
    return f"Reached {place(e)}{halt}.", NOTABLE


def _got_lost(e: Record, units: Units) -> Phrase:
    """`on_map` is put in by the journal."""
    turn = (e["faces"] + 2) % 6 - 2
    weight = ROUTINE if e.get("unawares") else GRAVE
    aside = f"{60 * abs(turn)} degrees {'right' if turn > 0 else 'left'}"
    if turn and e.get("on_map"):  # where a step that is under way is finished first
        return f"Lost: bearings {'reversed' if turn == 3 else aside}.", weight
    if turn in (0, 3):
        return f"Lost: walked {'the opposite way' if turn else 'in circles'}.", weight
    return f"Lost: strayed {aside}.", weight


def _travel_check(e: Record, units: Units) -> Phrase:
    skill = f"{e['skill']:+}" if e["skill"] else ""
    extra = (
        f", with {counted(e['extra_successes'], 'extra success')}" if e["extra_successes"] else ""
    )
    result = "passed" if e["success"] else "failed"
    return f"The travel check {result}, {e['roll']}{skill} against {e['target']}{extra}.", NOTABLE


def _mishap(e: Record, units: Units) -> Phrase:
    amount = e["amount"]
    words = {
        "off_course": "The way was mistaken.",
        "spoiled_supplies": f"{units.weight(amount)} of food spoiled."
        if amount
        else "The packs got damp.",
        "temporary_injury": "There was an accident.",
        "attract_attention": "Something noticed the group.",
        "weather_event": (
            f"{'Bad going' if e.get('weather') else 'Foul weather'} for {counted(amount, 'day')}."
        ),
        "obstacle_blocking": f"The way was blocked for {_hours(amount)}.",
    }
    return words.get(e["kind"], spaced(e["kind"])), GRAVE


def _encounter(e: Record, units: Units) -> Phrase:
    return _noted(meeting(e, units), e["notes"]), GRAVE if e["comes_on"] else NOTABLE


def _fight(e: Record, units: Units) -> Phrase:
    if e["won"]:
        return "The group won the fight.", GRAVE
    lost = [(e["food_lost_lb"], "food"), (e["cargo_lost_lb"], "cargo")]
    plunder = listed(f"{units.weight(pounds)} of {what}" for pounds, what in lost if pounds)
    return f"The group was beaten{f', and lost {plunder}' if plunder else ''}.", GRAVE


def _hex_entered(e: Record, units: Units) -> Phrase:
    """`label` is put in by the journal."""
    if e.get("label"):
        return f"Passed {e['label']}.", NOTABLE
    return f"Entered {e.get('hex')}: {spaced(e['terrain'])}.", ROUTINE


def _morale_changed(e: Record, units: Units) -> Phrase:
    parts = {"food" if e["meal"] > 0 else "hunger": e["meal"], "thirst": e["water"]}
    sums = [f"{why} {n:+}" for why, n in (parts | {"losses": e["losses"]}).items() if n]
    why = ", ".join(sums) or _REASONS.get(e["reason"], "")
    moved = "up to" if e["change"] > 0 else "down to" if e["change"] else "stays at"
    weight = GRAVE if e["change"] < 0 else NOTABLE if e["change"] else ROUTINE
    return f"Morale {moved} {e['morale']}{f' ({why})' if why else ''}.", weight


def _were(e: Record) -> str:
    return "was" if e["count"] == 1 else "were"


def _members_lost(e: Record, units: Units) -> Phrase:
    verbs = {"desertion": "deserted", "mutiny": "left", "fights": f"{_were(e)} killed"}
    return f"{e['count']:,} {verbs.get(e['cause'], 'died')}.", GRAVE


def _members_injured(e: Record, units: Units) -> Phrase:
    if e["count"]:
        return f"{e['count']:,}{' more' * (e['cause'] == 'injuries')} {_were(e)} hurt.", GRAVE
    return f"The injured will mend by day {e['recovers_on']}.", ROUTINE


def _stocks(e: Record, units: Units, food_key: str) -> list[tuple[float, str]]:
    amounts = {stock: e.get(key, 0) for key, stock in Spread(food_key).keys().items()}
    stocks = [(amount, units.stock(stock, abs(amount))) for stock, amount in amounts.items()]
    return [(amount, words) for amount, words in stocks if abs(amount) > 0.005]


def _scheduled_event(e: Record, units: Units) -> Phrase:
    """Losses of people, animals and vehicles have lines of their own."""
    parts = [
        f"{'gained' if n > 0 else 'lost'} {words}" for n, words in _stocks(e, units, "food_lb")
    ]
    kinds = (e.get("animals") or {}) | (e.get("vehicles") or {})
    parts += [f"gained {counted(count, kind)}" for kind, count in kinds.items() if count > 0]
    if money := e.get("money"):
        parts.append(f"{'gained' if money > 0 else 'paid'} {units.money(abs(money))}")
    parts += [f"{e['members']:,} joined"] * (e["members"] > 0)
    parts += [f"a delay of {_marching_time(e['delay_minutes'])}"] * (e["delay_minutes"] > 0)
    why = because(e, units)
    if not e["name"]:  # the table's
        return f"{capital(', '.join(parts))}." if parts else "", NOTABLE if parts else ROUTINE
    return (
        f"{e['name']}{f' ({why})' if why else ''}{': ' if parts else ''}{', '.join(parts)}.",
        NOTABLE,
    )


def _with_reason(words: str, e: Record, units: Units) -> Phrase:
    why = because(e, units)
    order = spaced(
        e["order"].partition(".")[0] if e["order"].startswith("common_sense.") else e["order"]
    )
    return f"{words} ({order}){': ' if why else ''}{why}.", NOTABLE


def _bought(e: Record, units: Units) -> Phrase:
    words = f"Bought {units.weight(e['food_bought_lb'])} of food for {units.money(e['cost'])}"
    return _with_reason(words, e, units)


def _butchered(e: Record, units: Units) -> Phrase:
    words = f"Butchered {counted(1, e['kind'])} for {units.weight(e['meat_lb'])} of meat"
    return _with_reason(words, e, units)


def _animals_lost(e: Record, units: Units) -> Phrase:
    lost = counted(e["count"], e["kind"])
    if e["cause"] in ("hunger", "thirst"):
        return f"{lost} died of {e['cause']}.", GRAVE
    return f"{lost} lost.", ROUTINE if e["cause"] == "butchered" else GRAVE


def _water(e: Record, units: Units) -> Phrase:
    if e["drink"] == "adequate":
        return "Found water." if e["found"] else "Drank from the stock.", ROUTINE
    return "Too little water." if e["drink"] == "limited" else "No water.", GRAVE


def _restocked(e: Record, units: Units) -> Phrase:
    bought = listed(words for _, words in _stocks(e, units, "food_bought_lb")) or "nothing"
    return f"Took on {bought}, for {units.money(e['cost'])}.", NOTABLE


def _load_dropped(e: Record, units: Units) -> Phrase:
    dropped = listed(words for _, words in _stocks(e, units, "food_dropped_lb"))
    return f"Dropped {dropped or 'a little'}.", GRAVE


def _vehicles_lost(e: Record, units: Units) -> Phrase:
    if e["cause"] == "events":
        return f"{counted(e['count'], e['kind'])} lost.", GRAVE
    why = "the land is too rugged" if e["cause"] == "terrain" else "no team"
    return f"Abandoned {counted(e['count'], e['kind'])}: {why}.", GRAVE


def _amended(e: Record, units: Units) -> Phrase:
    if e["set"]:
        return changes(e, units), NOTABLE
    return f"Goes on with seed {e['seed']}, journey {e['journey']}.", ROUTINE


def _boats_hired(e: Record, units: Units) -> Phrase:
    fare = f", for {units.money(e['cost'])}" if e["cost"] else ""
    return f"Took {counted(e['count'], e['boat'])}{fare}.", NOTABLE


def weather_turning(weather: str) -> str:
    return "The weather cleared." if weather == "clear" else f"{capital(spaced(weather))} set in."


def _found_the_way(e: Record, units: Units) -> Phrase:
    """A line of the players' log only."""
    since = "the day before" if e["days"] == 1 else f"for {counted(e['days'], 'day')}"
    return f"Found that the group had been astray {since}.", GRAVE


def _users_own(e: Record, units: Units) -> Phrase:
    fields = ", ".join(f"{key} {value}" for key, value in e.items() if key not in LINE)
    return f"{spaced(e['event'])}{': ' if fields else ''}{fields}.", NOTABLE


_PHRASES: dict[str, Callable[[Record, Units], Phrase]] = {
    "journey_started": lambda e, _: ("Set out.", ROUTINE),
    "journey_amended": _amended,
    "journey_ended": lambda e, _: (f"The journey ends: {e['summary']['outcome']}.", ROUTINE),
    "day_ended": lambda e, units: (f"Camped after {units.distance(e['miles'])}.", ROUTINE),
    "dice_rolled": lambda e, _: (f"{e['process']} rolled {e['total']} on {e['rolled']}.", ROUTINE),
    "leg_started": _leg_started,
    "leg_ended": _leg_ended,
    "hex_entered": _hex_entered,
    "found_the_way": _found_the_way,
    "boats_hired": _boats_hired,
    "table_added": lambda e, _: ("The table adds to the group's lot.", ROUTINE),
    "table_camped": lambda e, _: (f"A halt of {counted(e['days'], 'day')} is called.", ROUTINE),
    "table_note": lambda e, _: (f"Note: {e['text']}", NOTABLE),
    "ruling": lambda e, _: (f"The table rules: {e['result']}.", ROUTINE),
    "way_blocked": lambda e, _: ("There was no way on, and the day was wasted.", GRAVE),
    "halted": lambda e, _: (HALTED, NOTABLE),
    "kept_course": lambda e, _: ("Kept the course.", ROUTINE),
    "got_lost": _got_lost,
    "travel_check": _travel_check,
    "mishap": _mishap,
    "forced_march": lambda e, _: (
        f"Marched past dusk ({e['borrowed_percent']}% borrowed).",
        NOTABLE,
    ),
    "rest_due": lambda e, _: (f"Rest fell due: {counted(e['days'], 'day')}.", NOTABLE),
    "rested": lambda e, _: (f"Rested {_hours(e['minutes'])}.", NOTABLE),
    "encounter_check": lambda e, _: ("A stir." if e["roll"] == 1 else "Quiet.", ROUTINE),
    "encounter": _encounter,
    "flight": lambda e, _: (
        "The group got away." if e["escaped"] else "There was no escape.",
        NOTABLE,
    ),
    "fight": _fight,
    "morale_changed": _morale_changed,
    "mutiny": lambda e, _: ("A mutiny was put down." if e["quelled"] else "Mutiny!", GRAVE),
    "members_lost": _members_lost,
    "members_injured": _members_injured,
    "injury_check": lambda e, _: ("The injured are tended.", ROUTINE),
    "recovered": lambda e, _: (f"{e['count']:,} recovered.", NOTABLE),
    "scheduled_event": _scheduled_event,
    "meal": lambda e, _: (_MEALS.get(e["ration"], "Nothing to eat."), ROUTINE),
    "water": _water,
    "foraged": lambda e, units: (f"Foraged {units.weight(e['food_found_lb'])}.", ROUTINE),
    "restocked": _restocked,
    "animals_fed": lambda e, _: (
        f"The {plural(spaced(e['kind']))} now live on what is carried.",
        NOTABLE,
    ),
    "animals_lost": _animals_lost,
    "wrong_turning": lambda e, _: (f"A wrong turning cost {_hours(e['minutes'])}.", GRAVE),
    "order_started": lambda e, units: _with_reason(f"{capital(conduct(e))} from today", e, units),
    "order_ended": lambda e, units: _with_reason(f"An end to {conduct(e)}", e, units),
    "bought": _bought,
    "butchered": _butchered,
    "vehicles_lost": _vehicles_lost,
    "load_dropped": _load_dropped,
}


def phrase(event: Record, units: Units) -> Phrase:
    return _PHRASES.get(event["event"], _users_own)(event, units)


def dice(event: Record) -> str:
    """Such as `[surprise d6: 2 5; reaction d100: 41]`."""
    rolls: dict[str, list[str]] = {}
    for die in event.get("dice") or ():
        face = f"{die['roll']} at the table" if die.get("by") else str(die["roll"])
        rolls.setdefault(f"{spaced(die['for'])} d{die['die']}", []).append(face)
    return (
        "[" + "; ".join(f"{die}: {' '.join(faces)}" for die, faces in rolls.items()) + "]"
        if rolls
        else ""
    )
