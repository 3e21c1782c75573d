"""The dialogs that make boards fit a small screen, and are usable by keyboard and screen reader."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QAccessible, QScreen
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from tests.support import drop
from tests.ui.test_accessibility import LIST_ITEM, name_of, names_in

SMALL_SCREEN = QSize(1280, 720)
KEYS = {"bench": "E Ctrl+F", "replacement": "R 5", "day's theme": "Ctrl+2 T"}


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: SMALL_SCREEN)


def opened(ui, name):
    ui.press(*KEYS[name].split())
    ui.finish_search()
    QApplication.processEvents()
    return ui.dialog


def area_in(dialog, widget):
    return QRect(widget.mapTo(dialog, QPoint()), widget.size())


def assert_apart(dialog, widgets):
    for one, other in combinations(widgets, 2):
        if not one.isAncestorOf(other):  # A button holds the name of its key.
            assert not area_in(dialog, one).intersects(area_in(dialog, other)), (one, other)


def assert_fits(dialog):
    assert dialog.width() <= 1280
    assert dialog.height() <= 660
    kinds = QAbstractButton, QLineEdit, QLabel
    parts = [part for kind in kinds for part in dialog.findChildren(kind) if part.isVisible()]
    for part in parts:
        assert dialog.rect().contains(area_in(dialog, part)), part.text()
        if isinstance(part, QAbstractButton):
            assert part.width() >= part.sizeHint().width(), part.text()
        if isinstance(part, QLabel) and part.wordWrap():
            assert part.height() >= part.heightForWidth(part.width()), part.text()
    assert_apart(dialog, parts)


@pytest.mark.parametrize("name", KEYS)
def test_each_fits_at_1280_by_720_with_nothing_cut_or_overlapping(ui, name):
    assert_fits(opened(ui, name))


@pytest.mark.parametrize("name", ["bench", "replacement"])
def test_five_megas_stand_side_by_side_with_their_text_clear_of_their_tiles(
    launch, workspace, name
):
    drop(workspace, letters="TARYA/URTNL/IBOLL/RWOUS/EZROL", mode="mega")
    dialog = opened(launch(workspace), name)
    assert_fits(dialog)
    cards = dialog.cards.cards
    parts = [part for card in cards for part in (card.button, card.board, card.details)]
    assert all(part.visibleRegion().boundingRect() == part.rect() for part in parts)
    assert len({card.y() for card in cards}) == 1
    assert_apart(dialog, parts)


@pytest.mark.parametrize("name", KEYS)
def test_tab_reaches_every_control_and_each_has_a_name(ui, name):
    dialog = opened(ui, name)
    reached = set()
    for _ in range(40):
        ui.press("Tab")
        reached.add(QApplication.focusWidget())
    wanted = {dialog.accept_button, dialog.cancel_button}
    wanted |= {field for field in dialog.findChildren(QLineEdit) if field.isVisible()}
    if name == "day's theme":
        wanted |= set(dialog.modes.values())
    else:
        assert any(card.button in reached for card in dialog.cards.cards)
    if name == "bench":
        wanted |= {dialog.board, dialog.tabs.bar, dialog.letters, dialog.try_it}
    assert wanted <= reached
    assert [widget for widget in reached if not name_of(widget).strip()] == []
    labels = [label for label in dialog.findChildren(QLabel) if label.isVisible() and label.text()]
    assert [label.text() for label in labels if not name_of(label).strip()] == []


@pytest.mark.parametrize("name", ["bench", "replacement"])
def test_a_card_is_read_with_its_number_its_letters_and_its_list(ui, name):
    dialog = opened(ui, name)
    for number, (card, offer) in enumerate(zip(dialog.cards.cards, ui.offers(), strict=True), 1):
        assert name_of(card.button) == f"Board {number}: {offer.headline}"
        spoken = QAccessible.queryAccessibleInterface(card.button).text(
            QAccessible.Text.Description
        )
        assert spoken.startswith(f"{' '.join(offer.letters[:4]).upper()}, ")
        assert " ".join(offer.listed) in spoken


def test_the_wait_for_boards_is_read(ui):
    with ui.slow_search():
        ui.press("R", "5")
        assert name_of(ui.dialog.focusWidget()).startswith("Looking for boards")


def test_the_benchs_locked_and_empty_tiles_and_its_best_letters_are_read(ui):
    ui.press("E", "Ctrl+L", "Right", "Delete")
    ui.finish_search()
    assert names_in(ui.dialog.board)[:3] == ["S at A1, locked", "Empty at B1", "A at C1"]
    letters = names_in(ui.dialog.letters, LIST_ITEM)
    assert letters
    assert all(name[0].isupper() and name[1] == "." and "Gains " in name for name in letters)
