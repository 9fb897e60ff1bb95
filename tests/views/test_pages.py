import shutil
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from playwright.sync_api import expect, sync_playwright

import caravan
from caravan.views.study.panels import Panels

NAME = '<script>alert(1)</script>[/bold]</title>"$a$'


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a page at a phone's width, and fails if it asks for anything or raises anything."""
    page, trouble = browser.new_page(viewport={"width": 380, "height": 700}), []
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def go(name):
        page.goto(Path(name).resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        return page

    yield go
    page.close()
    assert trouble == []


@pytest.mark.parametrize("file", ["settlers.toml", "vale.toml"])
def test_a_journeys_page(cli, visit, file):
    named = {"name": NAME, "legs.1.notes": NAME, "events": [{"day": 1, "name": NAME}]}
    log = caravan.run(caravan.load(file, set=named), 4, log="a.jsonl")
    cli("replay", "a.jsonl", "--html", "a.html")
    page = visit("a.html")
    assert page.title() == page.inner_text("h1") == NAME
    assert NAME in page.inner_text("#watches")
    assert [page.locator(part).count() for part in ("#watches .card", ".chart", ".day")] == [
        6,
        5,
        len(log.days),
    ]

    marker, first = page.locator("#marker"), page.get_attribute("#marker", "cx")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#today")).to_have_text("Day 2")
    page.locator("#slider").fill(str(len(log.days)))
    assert float(marker.get_attribute("cx")) > float(first)
    assert log.summary["outcome"] == "arrived"
    assert float(marker.get_attribute("cx")) == float(
        page.locator(".stop circle").first.get_attribute("cx")
    )
    page.click("#play")
    expect(page.locator("#today")).to_have_text("Day 2")
    assert bool(page.get_attribute(".strays", "d")) == bool(log.summary["days_astray"])


@pytest.mark.parametrize("command", ["compare", "provision"])
def test_a_studys_page(cli, visit, command):
    grid = ["--vary", "group.scale_to=10,20", "--vary", "supplies.food_days=12,24"]
    cli(
        command,
        "scenario.toml",
        "--set",
        f"name={NAME}",
        *grid,
        "--runs",
        500,
        "--seed",
        1,
        "--html",
        "a.html",
    )
    page = visit("a.html")
    assert page.inner_text("h1") == NAME
    assert page.eval_on_selector_all("img", "all => all.map(i => i.naturalWidth > 0)") == [True] * 5
    assert page.locator("tbody tr").count() == (4 if command == "compare" else 3)  # its frontier
    assert "food_days=24" in page.inner_text(".verdict")


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")]
)
def test_a_plot_is_of_the_kind_that_its_name_says(cli, kind, start):
    cli(
        "compare", "scenario.toml", "--vary", r"name=$\bad$,_b", "--runs", 20, "--plot", f"a.{kind}"
    )
    assert Path(f"a.{kind}").read_bytes().startswith(start)


def test_the_pictures_show_the_studys_own_figures(folder):
    found = caravan.compare(
        "scenario.toml", vary={"supplies.food_days": [8, 12, 24, 50]}, runs=200, seed=1
    )
    panels, points = (
        Panels(found, found.leaders),
        [[row["cost"], 100 * row["fed"]] for row in found],
    )
    panels.by_key(ax := Figure().subplots())
    assert ax.get_xlabel() == "supplies.food_days (days)"
    assert ax.lines[0].get_ydata().tolist() == [chance for _, chance in points]
    panels.by_cost(ax := Figure().subplots())
    unbeaten = [p for p in points if not any(q[0] < p[0] and q[1] >= p[1] for q in points)]
    assert ax.lines[1].get_xydata().tolist() == unbeaten
