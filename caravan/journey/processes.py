"""The four kinds of process. Each only waits and calls rules; the rules decide everything."""

from collections.abc import Generator
from itertools import count
from typing import Any

import simpy

from caravan.journey.clock import Turn
from caravan.journey.journey import Journey
from caravan.rules.camp import break_camp, make_camp
from caravan.rules.encounters import keep_watch, meet
from caravan.rules.forced_march import set_marching_time
from caravan.rules.march import CAMPED, begin_stint, end_stint, set_out
from caravan.rules.words import DAY, WATCH_MINUTES, Watch

Steps = Generator[simpy.Event, Any, None]


def supplies(journey: Journey) -> Steps:
    """Serves breakfast at dawn, and makes camp when the last watch is over."""
    for day in count(journey.state.day):
        yield journey.at(day, 0, Turn.BREAKFAST)
        journey.play(break_camp)
        yield journey.at(day, DAY, Turn.MAKE_CAMP)
        journey.play(make_camp)


def rest_debt(journey: Journey) -> Steps:
    """Holds the group each morning until the rest that it owes is paid."""
    for day in count(journey.state.day):
        yield journey.at(day, 0, Turn.REST_DEBT)
        journey.rested = journey.env.event()
        rest_minutes = journey.play(set_marching_time)
        yield journey.at(day, rest_minutes, Turn.STINT_ENDS)
        journey.rested.succeed()


def group(journey: Journey) -> Steps:
    """Waits to be rested, then marches in stints until the day's marching time is gone."""
    for day in count(journey.state.day):
        yield journey.at(day, 0, Turn.SET_OUT)
        journey.play(set_out)
        yield journey.rested
        while (stint_ends := journey.play(begin_stint)) != CAMPED:
            try:
                yield journey.at(day, stint_ends, Turn.STINT_ENDS)
            except simpy.Interrupt:
                continue  # an alarm: the miles so far are credited, and the pace may have changed
            journey.play(end_stint)


def watch(journey: Journey, which: Watch) -> Steps:
    """Wakes once a day. An encounter that stops the march raises the alarm."""
    for day in count(journey.state.day):
        yield journey.at(day, which * WATCH_MINUTES, Turn.WATCH)
        if journey.play(keep_watch, which):
            with journey.alarm():
                journey.play(meet)


def start_processes(journey: Journey) -> None:
    journey.start("supplies", supplies(journey))
    journey.start("rest_debt", rest_debt(journey))
    journey.group = journey.start("group", group(journey))
    for which in Watch:
        journey.start("watch", watch(journey, which))
