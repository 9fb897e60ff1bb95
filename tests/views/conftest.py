import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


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
    """Opens a page as a file, and fails if it asks for anything, raises anything or is too wide."""
    page, trouble = browser.new_page(), []
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def go(name, width=390, height=800):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(Path(name).resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield go
    page.close()
    assert trouble == []
