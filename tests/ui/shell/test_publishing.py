"""Publishing from the window, which shows what it would write before it writes."""

import datetime as dt

import pytest

from tests.desk.shipping import MONDAY, NAME, ship


@pytest.fixture
def site(desk):
    return desk.workspace.root.with_name("www")


@pytest.fixture
def ui(launch, desk, clock):
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk)
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    return launch(desk.workspace, now=clock)


def preview(ui):
    ui.window.action["publish"].trigger()
    ui.finish_task()
    return ui.dialog


def test_the_preview_shows_new_and_missing_days_and_writes_nothing(ui, site):
    rows = preview(ui).preview.table.rows
    states = {(row.first, row.mode): row.state for row in rows}
    assert (states[MONDAY, "Mini"], states[MONDAY, "Classic"]) == ("new", "no puzzle")
    ui.press("Escape")
    assert (ui.dialog, site.exists()) == (None, False)


def test_once_all_is_published_there_is_no_publish_to_press(ui, site):
    dialog = preview(ui)
    ui.press("Return")
    ui.finish_task()
    assert (dialog.heading.text(), (site / NAME).exists()) == ("Published", True)
    ui.press("Return")
    dialog = preview(ui)
    assert dialog.heading.text() == "Nothing to publish"
    assert not dialog.accept_button.isVisible()


def test_a_folder_that_cannot_be_published_to_is_explained_in_the_dialog(ui, site):
    site.write_text("")
    dialog = preview(ui)
    assert "is a file" in dialog.failure.text()
    assert not dialog.accept_button.isVisible()
