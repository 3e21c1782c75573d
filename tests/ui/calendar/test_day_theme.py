"""A theme on a day whose boards are already generated, in the real window."""

import datetime as dt
import threading

import pytest

from editor.desk.core.desk import Desk
from editor.desk.schedule import planning
from editor.games.themes import NO_THEME, Theme
from tests.support import approve, drop

DAY = dt.date(2026, 12, 2)
WINTER = Theme(title="Winter", words=["snow"])


@pytest.fixture
def ui(launch, workspace, clock):
    """A day with a Mini and a Classic in the queue, and no Mega yet."""
    workspace.settings_file.write_text('modes = ["mini", "classic", "mega"]')
    drop(workspace, "mini", date=DAY.isoformat(), letters="ALT/HSE/UON", mode="mini")
    drop(workspace, "star", date=DAY.isoformat())
    return launch(workspace, now=clock)


def type_theme(ui, words="snow", title="Winter"):
    ui.view("calendar")
    ui.press("Right", "T")
    ui.type(words)
    ui.press("Tab")
    ui.type(title)


def use_theme(ui):
    ui.press("Return")
    ui.finish_task()


def on_disk(ui):
    """Each queued board's letters and theme, and the day's plans."""
    ui.desk.writer.wait()
    desk = Desk(ui.controller.workspace)
    boards = {name: desk.assess(review).evaluation for name, review in desk.reviews.items()}
    return {name: (b.letters, b.theme) for name, b in boards.items()}, planning.planned(desk, DAY)


def test_a_theme_rebuilds_a_generated_day_and_one_undo_takes_it_all_back(ui):
    before = on_disk(ui)
    type_theme(ui)
    use_theme(ui)
    boards, plans = after = on_disk(ui)
    assert (ui.dialog, plans) == (None, {"mega": WINTER})
    for name in ("mini", "star"):
        board = ui.desk.assess(ui.desk.review(name)).evaluation
        assert (board.entries["snow"].verdict, boards[name]) == ("listed", (board.letters, WINTER))
    assert [slot.theme for slot in ui.view("calendar").grid.days[DAY]] == ["Winter"] * 3
    ui.press("Ctrl+1")
    assert ui.panel.board.letters == boards[ui.open_id][0]
    assert ui.undo_text == "&Undo Put a theme on 2 Dec"
    ui.press("Ctrl+Z")
    assert on_disk(ui) == before
    assert ui.panel.board.letters == before[0][ui.open_id][0]
    ui.press("Ctrl+Shift+Z")
    assert on_disk(ui) == after


def test_a_board_that_is_started_is_left_alone_unless_it_is_ticked(ui):
    ui.press("2", "B")
    before, _ = on_disk(ui)
    type_theme(ui)
    box = ui.dialog.modes["mini"]
    assert (box.text(), box.isChecked()) == ("Mini: new letters, though it has been edited", False)
    use_theme(ui)
    boards, _ = on_disk(ui)
    assert (boards["mini"], boards["star"][1]) == (before["mini"], WINTER)


def test_an_approved_board_is_not_offered(ui, desk):
    desk.refresh()
    approve(desk, "star")
    ui.controller.reload()
    type_theme(ui)
    assert list(ui.dialog.modes) == ["mini", "mega"]


def test_a_word_that_one_mode_has_no_room_for_is_reported(ui):
    type_theme(ui, "snow snowflakes")
    use_theme(ui)
    assert ui.dialog.heading.text() == "The theme is on, with some exceptions"
    boards, _ = on_disk(ui)
    assert (boards["mini"][1], boards["star"][1].words) == (WINTER, ("snow", "snowflakes"))


@pytest.mark.parametrize(
    ("words", "title", "message"),
    [
        ("", "Winter", "Name at least one word"),
        ("snow sliegh", "Winter", "is not in the lexicon"),
        ("snow", "", "Give the theme a title."),
    ],
)
def test_a_bad_theme_is_explained_and_changes_nothing(ui, words, title, message):
    before = on_disk(ui)
    type_theme(ui, words, title)
    use_theme(ui)
    dialog = ui.dialog
    assert message in dialog.remark.text()
    assert (dialog.fields.words.text(), dialog.fields.title.text()) == (words, title)
    assert (dialog.accept_button.isEnabled(), on_disk(ui)) == (True, before)


def test_closing_during_the_search_changes_nothing(ui, monkeypatch):
    may_end, search = threading.Event(), planning.theme_for_day

    def slow_search(*given, **named):
        change = search(*given, **named)
        may_end.wait(60)
        return change

    monkeypatch.setattr(planning, "theme_for_day", slow_search)
    before = on_disk(ui)
    type_theme(ui)
    ui.press("Return", "Escape")
    may_end.set()
    ui.finish_task()
    assert (ui.dialog, ui.toast, on_disk(ui)) == (None, "", before)
    assert ui.panel.board.theme == NO_THEME
