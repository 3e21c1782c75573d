"""The pixels on the screen: nothing is left stale, cut short, or painted in the wrong place."""

import unicodedata

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from editor.games.protocol import Check, Level
from editor.ui.shell.commands import VIEWS
from editor.ui.widgets import theme
from editor.ui.widgets.basic import ElidedLabel
from editor.ui.widgets.checks_list import ChecksList
from editor.ui.widgets.definition_view import DefinitionView
from tests.support import drop


def on_screen(window):
    """The pixels now on the screen. A widget's own `grab` would repaint, and hide stale ones."""
    for _ in range(3):
        QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize(
    "keys",
    ["Space Space B L Ctrl+Z", "6 T Down B Down L D Ctrl+Z Ctrl+Shift+Z", "2 B T [ ] 3 W L Ctrl+Z"],
)
def test_a_key_leaves_nothing_stale_on_the_screen(ui, keys):
    before = on_screen(ui.window)
    for key in keys.split():
        ui.press(key)
        ui.wait_for_save()
        shown = on_screen(ui.window)
        assert shown == ui.window.grab().toImage().convertToFormat(shown.format()), key
    assert shown != before


@pytest.mark.parametrize("view", VIEWS)
def test_every_label_with_text_has_room(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    assert ui.window.views.name == view
    labels = [
        label
        for label in ui.window.findChildren(ElidedLabel)
        if label.isVisible() and label.text().strip()
    ]
    assert ui.window.status.saved in labels
    squeezed = [
        label.text() for label in labels if label.visibleRegion().boundingRect().width() < 40
    ]
    assert squeezed == []


def test_a_change_of_theme_reaches_every_pixel(ui):
    before = on_screen(ui.window)
    theme.choose("dark")
    shown = on_screen(ui.window)
    assert before != shown == ui.window.grab().toImage().convertToFormat(shown.format())


@pytest.mark.parametrize("keys", ["2 B B B Ctrl+Z Down Shift+B", "6 L L B Down L Ctrl+Z T Ctrl+Z"])
def test_nothing_is_left_stale_on_a_board_whose_listed_words_scroll(vast, keys):
    for key in keys.split():
        vast.press(key)
        vast.wait_for_save()
        shown = on_screen(vast.window)
        assert shown == vast.window.grab().toImage().convertToFormat(shown.format()), key


@pytest.mark.parametrize("view", VIEWS)
def test_labels_definitions_and_checks_have_no_background_of_their_own(ui, view):
    ui.press(f"Ctrl+{list(VIEWS).index(view) + 1}")
    kinds = ElidedLabel, DefinitionView, ChecksList
    parts = [part for kind in kinds for part in ui.window.findChildren(kind) if part.isVisible()]
    assert parts
    for part in parts:
        painted = part if isinstance(part, ElidedLabel) else part.viewport()
        corner = QRect(painted.mapTo(ui.window, painted.rect().topLeft()), QSize(1, 1))
        covered = ui.window.grab(corner).toImage()
        painted.hide()
        assert ui.window.grab(corner).toImage() == covered, part.accessibleName()
        painted.show()


def test_a_label_has_a_tooltip_only_while_it_is_cut_short(ui):
    label = ui.window.status.message
    for text, is_cut in (("<b>word</b> " * 40, True), ("short", False)):
        label.setText(text)
        label.repaint()
        assert ("&lt;b&gt;word" in label.toolTip(), bool(label.toolTip())) == (is_cut, is_cut)


def test_the_count_of_paths_is_never_cut_short(launch, workspace):
    drop(workspace, "many", letters="SESES/ESESE/STSTS/ESESE/SESES", mode="mega", date="2097-01-04")
    ui = launch(workspace)
    ui.press("6")
    label, entries = ui.side.which_path, ui.panel.board.entries
    # One word for each number of digits in its count of paths.
    by_digits = {
        len(str(len(entry.paths))): word for word, entry in entries.items() if len(entry.paths) > 1
    }
    assert {2, 3} <= by_digits.keys()
    for word in by_digits.values():
        ui.click_word(word)
        ui.panel.action["previous_path"].trigger()
        on_screen(ui.window)
        count = len(entries[word].paths)
        assert (label.text(), label.toolTip()) == (f"path {count} of {count}", "")


def test_labels_of_a_fixed_width_hold_their_longest_text(ui):
    for label, text in (
        (ui.review.caution, "4 errors, 8 warnings"),
        (ui.panel.cap.count, "2,044 listed · band 50–110"),
        (ui.window.status.saved, "Saving…"),
    ):
        assert label.fontMetrics().horizontalAdvance(text) <= label.width(), text


def test_the_definition_shows_that_it_has_the_keyboard(ui):
    definition = ui.side.card.meaning
    ui.press("Down")
    centre = definition.viewport().rect().center()
    corner = definition.viewport().mapTo(ui.window, centre + QPoint(0, centre.y() - 1))
    definition.setFocus()
    assert on_screen(ui.window).pixelColor(corner).name() == theme.colours().accent_soft
    ui.table.setFocus()
    assert on_screen(ui.window).pixelColor(corner).name() == theme.colours().surface


def test_a_long_definition_scrolls_by_lines_and_the_next_starts_at_the_top(ui):
    definition = ui.side.card.meaning
    bar = definition.verticalScrollBar()
    definition.setText("\n".join(f"line {number}" for number in range(20)))
    assert bar.maximum() + bar.pageStep() == 20
    QTest.keyClick(definition, Qt.Key.Key_Down)
    assert bar.value() == 1
    definition.setText("one line")
    QApplication.processEvents()
    assert (bar.value(), bar.maximum(), bar.isVisible()) == (0, 0, False)


def test_a_definition_has_room_for_three_lines_and_never_scrolls_sideways(vast):
    definition = vast.side.card.meaning
    definition.setText("one\ntwo\nthree")
    on_screen(vast.window)
    assert not definition.verticalScrollBar().isVisible()
    for width in range(40, 140, 3):
        definition.setText(f"{'i' * width} {'a word ' * width}")
        on_screen(vast.window)
        assert not definition.horizontalScrollBar().isVisible()


@pytest.mark.parametrize("height", [700, 720, 733])
def test_the_queue_the_checks_and_the_pool_end_between_two_lines(vast, height):
    for day in range(5, 20):
        drop(vast.controller.workspace, f"day-{day}", date=f"2097-01-{day:02}")
    vast.wait(lambda: len(vast.controller.session.entries) == 16)
    vast.window.resize(1280, height)
    on_screen(vast.window)
    queue, checks, listed = vast.review.queue.list, vast.side.checks, vast.panel.browser.pool.listed
    for view in (queue, checks):
        bottom = view.viewport().rect().bottom()
        last = view.indexAt(QPoint(20, bottom))
        line = view.sizeHintForRow(0) if view is queue else view.verticalScrollBar().singleStep()
        assert not last.isValid() or (view.visualRect(last).bottom() - bottom) % line == 0
    assert queue.verticalScrollBar().maximum() > 0
    shown = listed.viewport().rect()
    every_area = map(listed.visualItemRect, listed.items_of.values())
    areas = [area for area in every_area if area.intersects(shown)]
    assert 0 < len(areas) < 300
    assert all(shown.contains(area) for area in areas)


def test_a_long_check_is_wrapped_and_never_cut_short(styled_app, qtbot):
    message = "The game will refuse everyday words: ACNE, DANCE, SEDAN, SCENT and 12 more. " * 2
    checks = ChecksList()
    qtbot.addWidget(checks)
    checks.show_checks([Check("long", Level.WARNING, message)])
    checks.show()
    for width in range(250, 600, 7):
        checks.resize(width, 300)
        checks.doItemsLayout()
        row = checks.visualItemRect(checks.item(0))
        text = checks.fontMetrics().boundingRect(
            row.adjusted(26, 0, -3, 0), Qt.TextFlag.TextWordWrap, message
        )
        assert row.width() <= checks.viewport().width()
        assert row.height() // 20 >= round(text.height() / checks.fontMetrics().height()), width


def test_text_is_kerned(ui):
    width = QFontMetricsF(ui.side.title.font()).horizontalAdvance
    assert width("AV") < width("A") + width("V") - 0.5


def test_markup_in_a_label_or_a_definition_is_shown_as_typed(ui):
    label, definition = ui.window.status.message, ui.side.card.meaning
    for widget in (label, definition):
        widget.setText("<b>bold</b> &amp;")
    assert (label.textFormat(), QLabel.text(label)) == (
        Qt.TextFormat.PlainText,
        "<b>bold</b> &amp;",
    )
    assert definition.toPlainText() == "<b>bold</b> &amp;"


def test_the_queue_counts_the_boards_that_are_not_open(ui):
    session = ui.controller.session
    ui.wait(lambda: session.has_summary("mini") and session.has_summary("kids"))
    ui.agree_with_all()

    def approve(session):
        session.approve(session.shown, accept_warnings=True)

    ui.controller.run(approve)
    assert not session.has_summary("kids")  # The rulings have changed.
    ui.wait(lambda: session.has_summary("kids"))
    shown = on_screen(ui.window)
    assert shown == ui.window.grab().toImage().convertToFormat(shown.format())


@pytest.mark.parametrize("edge", ["queue", "card"])
def test_no_part_paints_over_the_edge_of_its_frame(vast, edge):
    vast.press("6")
    part = vast.review.queue.list if edge == "queue" else vast.table
    frame = part.parentWidget()
    # The queue's right border; the card's rounded corner, beside the scroll bar.
    width, height = (1, frame.height()) if edge == "queue" else (10, 8)
    area = QRect(frame.width() - width, 0, width, height)
    covered = frame.grab(area).toImage()
    part.setUpdatesEnabled(False)
    assert frame.grab(area).toImage() == covered


def test_a_scrolled_queue_draws_its_rows_where_they_are_clicked(launch, workspace):
    for day in range(1, 29):
        drop(workspace, f"day-{day}", date=f"2097-01-{day:02}")
    ui = launch(workspace)
    queue = ui.review.queue.list
    ui.controller.open_board("day-20")
    assert queue.verticalScrollBar().value() > 0
    row = queue.visualRect(queue.currentIndex()).translated(queue.mapTo(ui.window, QPoint()))
    shown = on_screen(ui.window)
    beside_the_text = row.right() - 12
    lit = [
        y
        for y in range(row.top() - 60, row.bottom() + 60)
        if shown.pixelColor(beside_the_text, y).name() == theme.colours().accent_soft
    ]
    assert lit == list(range(row.top() + 1, row.bottom()))


@pytest.mark.parametrize("place", ["note", "message"])
def test_an_accent_typed_apart_from_its_letter_is_drawn_in_its_place(ui, place):
    widget = ui.review.note if place == "note" else ui.window.status.message
    drawn = []
    for form in ("NFC", "NFD"):
        widget.setText(unicodedata.normalize(form, "Nguyễn Ñandú"))
        drawn.append(widget.grab().toImage())
    assert drawn[0] == drawn[1]
