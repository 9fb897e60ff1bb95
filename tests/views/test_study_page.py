"""A study's pictures and its page: what they show is what the study found."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import caravan
from caravan.views.pages import study_page
from caravan.views.study.panels import Panels
from caravan.views.study.report import report
from tests.helpers import scenario
from tests.views.test_journey_page import NAME

GRID = {"group.scale_to": [10, 20], "supplies.food_days": [12, 16, 24]}
_SIZES = """all => all.map(text =>
    parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)"""
_CENTRES = """all => all.map(each => { const box = each.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2, each.textContent]; })"""


def studied(**options):
    built = caravan.load("scenario.toml", set={"name": NAME, "deadline_days": 14})
    return caravan.compare(built, runs=400, seed=1, **options)


def opened(visit, found, *size):
    Path("a.html").write_text(study_page(found, report(found)), encoding="utf-8")
    return visit("a.html", *size)


def drawn(found, panel):
    getattr(Panels(found, found.leaders), panel)(ax := Figure().subplots())
    return ax


def test_on_a_phone_every_figure_is_in_sight_and_large_enough(folder, visit):
    found = studied(vary=GRID | {"name": [NAME, "a long name " * 9]})
    page = opened(visit, found)
    assert page.locator("#plans tbody").count() == 12
    assert max(x for x, *_ in page.eval_on_selector_all("#plans td", _CENTRES)) < 390
    assert min(page.eval_on_selector_all(".charts text", _SIZES)) >= 9.5
    cost = page.locator('#plans td[data-head^="Cost"]').first.inner_text()
    assert cost == f"{found[0]['cost']:,.0f}"


def test_on_a4_nothing_is_cut_off_and_in_the_dark_the_charts_are_too(folder, visit):
    page = opened(visit, studied(vary=GRID), 688)  # the width within the margins
    assert page.inner_text("h1") == NAME
    ink = "getComputedStyle(document.querySelector('.charts text:not(.cell *)')).fill"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) == page.evaluate("getComputedStyle(document.body).color") != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light
    assert page.evaluate("document.documentElement.scrollWidth") <= 688


def test_the_charts_in_the_browser_show_the_studys_figures(folder, visit):
    found = studied(vary=GRID)
    page = opened(visit, found, 1280)
    cells = sorted(
        page.eval_on_selector_all(".cell text", _CENTRES), key=lambda c: (-round(c[1]), c[0])
    )
    shown = [float(words.lstrip("<>")) for _, _, words in cells]
    assert shown == pytest.approx([100 * row["fed"] for row in found], abs=1)
    chart = page.locator(".charts figure").nth(1)
    ticks = chart.locator('[class^="ytick"] use').evaluate_all(_CENTRES)  # from 0 to 100
    points = chart.locator(".chances use").evaluate_all(_CENTRES)
    chances = [100 * (ticks[0][1] - y) / (ticks[0][1] - ticks[-1][1]) for _, y, _ in points]
    assert chances == pytest.approx([100 * row["fed"] for row in found], abs=0.5)


def test_the_arrival_curve_and_the_endings_count_each_journey_once(folder):
    found = studied(vary={"supplies.food_days": [13]}, journeys=True)
    days = [each["days"] for each in found.journeys if each["outcome"] == "arrived"]
    for day, share in drawn(found, "by_day").lines[0].get_xydata():
        assert share == pytest.approx(sum(each <= day for each in days) / 4)
    bars = {bar.get_gid(): bar.get_data() for bar in drawn(found, "endings").patches}
    widths = {name: float((data.values - data.baseline)[0]) for name, data in bars.items()}
    assert widths["late"] == pytest.approx(sum(each > 14 for each in days) / 4)
    assert widths["arrive"] == pytest.approx(sum(each["fed"] for each in found.journeys) / 4)
    assert sum(widths.values()) == pytest.approx(100)


def test_the_frontier_holds_the_plans_that_no_cheaper_one_beats(folder):
    found = caravan.compare(
        "scenario.toml", vary={"supplies.food_days": [8, 12, 24, 50]}, runs=200, seed=1
    )
    points = [[row["cost"], 100 * row["fed"]] for row in found]
    unbeaten = [p for p in points if not any(q[0] < p[0] and q[1] >= p[1] for q in points)]
    assert drawn(found, "by_cost").lines[1].get_xydata().tolist() == unbeaten


def last_panel(built):
    found = caravan.compare(built, runs=400, seed=1)
    Panels(found, found.leaders).all()[-1](ax := Figure().subplots())
    return 100 * (1 - found[0]["arrived"]), ax


def test_failures_are_shown_where_they_happen_along_the_route():
    ambush = {"at": "Pass", "chance": 30, "add": {"members": -10}}
    failed, ax = last_panel(scenario({"to": "Pass", "miles": 63}, {"miles": 137}, events=[ambush]))
    ((shares, edges, _),) = (bar.get_data() for bar in ax.patches)
    (part,) = np.flatnonzero(shares)
    assert edges[part] <= 63 < edges[part + 1]
    assert shares[part] == pytest.approx(failed)


def test_failures_are_shown_in_their_hex(folder):
    ambush = {"at": "0506", "chance": 30, "add": {"members": -99}}
    failed, ax = last_panel(
        caravan.load(
            "vale.toml",
            set={"events": [ambush], "rules.encounters": False, "rules.travel_check": False},
        )
    )
    assert f"in hex 0506, is {failed:g}%" in ax.get_xlabel()


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")]
)
def test_a_plot_is_of_the_kind_that_its_name_says(cli, kind, start):
    cli(
        "compare", "scenario.toml", "--vary", r"name=$\bad$,_b", "--runs", 20, "--plot", f"a.{kind}"
    )
    assert Path(f"a.{kind}").read_bytes().startswith(start)


def test_provision_has_a_page_too(cli, visit):
    cli(
        "provision",
        "scenario.toml",
        "--vary",
        "supplies.food_days=12,24",
        "--seed",
        1,
        "--html",
        "a.html",
    )
    assert "food_days=24" in visit("a.html").inner_text(".verdict")


def test_each_line_of_a_chart_is_named_and_the_required_chance_is_marked(folder):
    ax = drawn(studied(vary=GRID, require=["fed>=80%", "arrived>=10%"]), "by_key")
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        "scale_to=10",
        "scale_to=20",
    ]
    (mark,) = (line for line in ax.lines if line.get_gid() != "chances")
    assert (list(mark.get_ydata()), mark.get_linewidth()) == ([80, 80], 1)
