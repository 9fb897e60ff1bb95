"""A journey's page in a browser: what it shows is what the log holds."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import caravan
from tests.helpers import daily, each, scenario

NAME = '<script>alert(1)</script>[/bold]</title>"$a$'


def page_of(cli, visit, built, seed=4, *size):
    log = caravan.run(built, seed, log="a.jsonl", force=True)
    cli("replay", "a.jsonl", "--html", "a.html")
    return log, visit("a.html", *size)


def spot(page, selector):
    return [float(page.locator(selector).first.get_attribute(key)) for key in ("cx", "cy")]


def marker_on(page, day):
    page.locator("#slider").fill(str(day))
    return spot(page, "#marker")


@pytest.mark.parametrize("file", ["settlers.toml", "vale.toml"])
def test_names_stay_text_and_the_marker_ends_at_the_last_stop(cli, visit, file):
    named = {"name": NAME, "legs.1.notes": NAME, "events": [{"day": 1, "name": NAME}]}
    log, page = page_of(cli, visit, caravan.load(file, set=named))
    assert page.title() == page.inner_text("h1") == NAME
    assert NAME in page.inner_text("#watches")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#today")).to_have_text("Day 2")
    assert log.summary["outcome"] == "arrived"
    assert marker_on(page, len(log.days)) == spot(page, ".stop circle")
    page.click("#play")
    expect(page.locator("#today")).to_have_text("Day 2")


def test_each_chart_draws_its_own_figure_for_each_day(cli, visit):
    log, page = page_of(cli, visit, caravan.load("settlers.toml", set={"supplies.food_days": 20}))
    for chart, key in zip(
        page.locator(".chart").all(), ("miles", "morale", "members", "food_days"), strict=False
    ):
        values = daily(log, key)
        top = 12 if key == "morale" else max(values)
        heights = re.findall(r"V([\d.]+)H", chart.locator(".area").get_attribute("d"))
        assert [top * (1 - float(y) / 100) for y in heights] == pytest.approx(values, abs=top / 999)


def test_the_track_keeps_to_the_miles_and_a_turn_to_the_right_goes_down_the_page(cli, visit):
    built = scenario(
        {"miles": 200}, rules={"getting_lost": True}, terrain={"plains": {"lost_in_10": 4}}
    )
    turns = ((seed, caravan.run(built, seed).named("got_lost")) for seed in range(99))
    seed = next(
        seed for seed, lost in turns if lost and (lost[0]["day"], lost[0]["faces"]) == (2, 1)
    )
    _, page = page_of(cli, visit, built, seed)
    start = float(page.get_attribute(".way", "d")[1:].partition(",")[0])
    mile = (spot(page, ".stop circle")[0] - start) / 200
    (x1, y1), (x2, y2) = marker_on(page, 1), marker_on(page, 2)
    assert [x1 - start, x2 - x1, y2 - y1] == pytest.approx(
        [20 * mile, 10 * mile, 17.32 * mile], abs=0.3
    )
    assert "60 degrees right" in page.inner_text("#watches")


def test_on_a_map_the_marker_stands_in_the_hex_that_bears_the_days_number(cli, visit):
    log, page = page_of(cli, visit, "vale.toml", 4, 1280, 800)
    for day in log.days:
        number = page.locator(".number", has_text=day["hex"])
        assert marker_on(page, day["day"]) == [float(number.get_attribute(key)) for key in "xy"]
    for part in ("#route", "#panel", ".timeline"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 800


def test_the_route_is_shown_as_it_was_changed(cli, visit):
    paused = caravan.run(scenario({"miles": 60}, {"to": "Old", "miles": 300}), 1, until_day=2)
    _, page = page_of(
        cli, visit, caravan.resume(paused, set={"legs.2": {"to": "New", "miles": 40}}), 1
    )
    assert page.locator("#legs li").last.inner_text() == "To New, 40 miles"
    places = [marker_on(page, day)[0] for day in range(1, 6)]
    assert places == sorted(places)
    assert places[-1] == spot(page, ".stop circle")[0]


def test_the_timeline_the_charts_and_the_journal_lead_to_their_days_and_back_returns(cli, visit):
    built = caravan.load("oregon-trail.toml", plan="hunt_and_shop", set={"reactions.attack": 90})
    log, page = page_of(cli, visit, built, 4, 1280, 800)
    assert "plan hunt_and_shop" in page.inner_text("main > p")
    for row, event in (("events", "scheduled_event"), ("fights", "fight")):
        marks = page.locator(f".{row} button").all()
        assert [int(m.get_attribute("data-day")) for m in marks] == sorted(
            {*each(log, event, "day")}
        )
    page.locator(".orders button").last.click()
    day = log.days[log.named("order_started", "order_ended", "bought", "butchered")[-1]["day"] - 1]
    expect(page.locator("#today")).to_have_text(
        f"Day {day['day']}, {day['date']}, {day['weather']}"
    )
    page.locator(".chart svg").first.click(position={"x": 1, "y": 9})
    assert page.input_value("#slider") == "1"
    section = page.locator(".day").nth(17)
    section.locator("a").click()
    title = page.inner_text("#today")
    assert title.startswith(f"Day {section.get_attribute('data-day')},")
    Path("b.html").write_text("<p>Elsewhere")
    page.goto(Path("b.html").resolve().as_uri())
    page.go_back()
    expect(page.locator("#today")).to_have_text(title)


def test_a_leg_is_told_in_the_watch_in_which_it_starts(cli, visit):
    _, page = page_of(cli, visit, scenario({"to": "Ash", "miles": 10}, {"to": "Elm", "miles": 30}))
    morning, noon, *_ = page.locator("#watches span").all_inner_texts()
    assert "Elm" not in morning
    assert noon.index("Reached Ash") < noon.index("To Elm")
