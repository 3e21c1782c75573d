"""Fixtures that open an exported page in the system's Chromium, with no screen and no network."""

import os
import shutil

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        assert not os.environ.get("CI"), "Chromium is not installed."
        pytest.skip("The page's tests need chromium on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def open_page(browser):
    """A function that opens a file. The test fails if the page errs, or asks for anything else."""
    contexts, trouble = [], []

    def start(path, **device):
        context = browser.new_context(offline=True, **device)
        contexts.append(context)
        page, address = context.new_page(), path.resolve().as_uri()
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda asked: asked.url == address or trouble.append(asked.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield start
    for context in contexts:
        context.close()
    assert trouble == []
