"""What a newcomer meets: the welcome, the hints, the tooltips and the manual."""

import re
import sys
import tomllib

import pytest
from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from editor.store.preferences import is_first_launch, load_preferences
from editor.store.workspace import Workspace
from editor.ui.review.hints import HINTS
from editor.ui.shell.commands import MANUAL_PAGES, MENUS, VIEWS
from editor.ui.shell.manual import PAGES
from editor.ui.widgets.basic import Button
from tests.desk.shipping import old_puzzle
from tests.support import CHECKOUT, drop


@pytest.mark.parametrize("key", ["Escape", "Return"])
def test_one_key_dismisses_the_welcome_and_the_name_is_used(launch, workspace, key):
    assert is_first_launch()
    drop(workspace)
    ui = launch(workspace, editor=None)
    ui.window.welcome()
    ui.type("Grace")
    ui.press(key)
    ui.controller.reload()
    assert (ui.dialog, ui.desk.context.editor, is_first_launch()) == (None, "Grace", False)
    assert any(text.startswith("Grace · ") for text in ui.visible_text(ui.window.status))


@pytest.mark.own_seed
def test_bringing_in_a_game_makes_a_workspace_with_its_own_seed(ui, tmp_path):
    old_puzzle(tmp_path / "old")
    seeds = set()
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
        ui.window.welcome()
        ui.click(ui.dialog.buttons["Move a &game onto Handcap…"])
        ui.choose_file(tmp_path / name)
        ui.finish_task()
        assert ui.desk.is_new
        ui.click(ui.dialog.choose_page.folder)
        ui.choose_file(tmp_path / "old")
        for _step in ("confirm", "replay", "finish"):
            ui.finish_task()
            assert not ui.desk.reviews
            ui.click(ui.dialog.accept_button)
        assert len(ui.desk.archive.slots()) == 1
        seeds.add(tomllib.loads(Workspace(tmp_path / name).settings_file.read_text())["seed"])
    assert len(seeds) == 2


def test_no_board_is_generated_until_the_welcome_is_answered(ui, tmp_path):
    ui.controller.open(Workspace(tmp_path / "new"))
    ui.window.welcome()
    ui.finish_task()
    assert ui.desk.is_new
    ui.press("Return")
    ui.finish_task()
    assert len(ui.desk.reviews) == 35


def test_the_hints_follow_one_another_and_stay_gone(ui, launch, workspace):
    hints = ui.review.hints
    for hint in HINTS[:-1]:
        assert hints.text.text() == hint
        ui.click(hints.next)
    ui.click(hints.dismiss)
    assert not hints.isVisible()
    assert not launch(workspace).review.hints.isVisible()


def test_the_hints_disappear_after_the_first_decision(ui):
    ui.press("R", "5", "Return")
    ui.finish_search()
    assert (ui.review.hints.isVisible(), load_preferences().hints_read) == (False, len(HINTS))


def test_terms_have_tooltips_no_menu_is_named_as_a_view_and_errors_stay_at_the_top(ui):
    for widget, term in [
        (ui.panel.cap.slider, "cap"),
        (ui.panel.cap.count, "band"),
        (ui.side.card.rank, "Rank"),
        (ui.side.totals, "difficulty"),
    ]:
        assert term in widget.toolTip()
    assert not {menu.replace("&", "") for menu in MENUS} & {*VIEWS.values()}
    ui.controller.failed.emit("A refusal of some length. " * 12)
    assert ui.window.toast.geometry().bottom() < ui.window.height() // 4


@pytest.mark.skipif(sys.platform != "linux", reason="The codes of keys are the platform's.")
def test_letter_keys_work_on_a_russian_layout_but_not_while_typing(ui):
    def press(letter, code):
        plain = Qt.KeyboardModifier.NoModifier
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), plain, code, 0, 0, letter)
        QApplication.sendEvent(ui.window.windowHandle(), event)

    ui.press("2")
    word = ui.table.current
    press("\N{CYRILLIC SMALL LETTER I}", 56)  # where B is
    assert ui.verdict(word) == "bonus"
    ui.press("/")
    press("\N{CYRILLIC SMALL LETTER I}", 56)
    assert ui.panel.browser.filter.text() == "\N{CYRILLIC SMALL LETTER I}"


def test_help_opens_the_manual_at_the_views_page(ui):
    ui.view("words")
    ui.press("Shift+F1")
    manual = ui.window.manual
    assert manual.contents.currentItem().text() == "Editing"
    ui.wait(lambda: manual.page.verticalScrollBar().value() > 0)
    manual.page.anchorClicked.emit(QUrl("qa.md#verify"))
    assert manual.contents.currentItem().text() == "QA"


def test_the_manual_spaces_its_paragraphs_and_goes_back_only_to_a_page_that_was_read(ui):
    ui.view("qa")
    ui.press("Shift+F1")
    manual = ui.window.manual
    [back] = [button for button in manual.findChildren(Button) if button.text() == "Back"]
    paragraph = manual.page.document().find("Type the word").blockFormat()
    assert paragraph.bottomMargin() > 0
    assert not back.isEnabled()
    assert manual.page.document().size().width() <= manual.page.viewport().width()
    manual.page.anchorClicked.emit(QUrl("keys.md"))
    ui.click(back)
    assert (manual.contents.currentItem().text(), back.isEnabled()) == ("QA", False)


def test_every_paragraph_of_the_manual_is_drawn(ui):
    ui.press("Shift+F1")
    manual = ui.window.manual
    undrawn = []
    for page in PAGES:
        manual.open_at(page)
        document = manual.page.document()
        document.documentLayout().documentSize()  # Finishes a layout that Qt does lazily.
        for number in range(document.blockCount()):
            block = document.findBlockByNumber(number)
            if block.text() and not block.layout().lineCount():
                undrawn.append((page, block.text()))
    assert undrawn == []


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    def has(page, heading):
        titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return heading in {re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles}

    docs = CHECKOUT / "docs"
    links = []  # each with the page that it is relative to
    for place in (*PAGES, *MANUAL_PAGES.values()):
        name, _, heading = place.partition("#")
        links.append((docs / "keys.md", f"{name}.md#{heading}"))
    for page in (CHECKOUT / "README.md", *docs.glob("*.md")):
        links += [(page, to) for to in re.findall(r"\]\((?!http)(.*?)\)", page.read_text("utf-8"))]
    broken = []
    for page, link in links:
        name, _, heading = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (heading and not has(target, heading)):
            broken.append(f"{page.name}: {link}")
    assert broken == []


def test_a_first_launch_says_one_thing_at_a_time(launch, workspace):
    (workspace.root / "editor" / "store").mkdir(parents=True)
    (workspace.root / "editor" / "store" / "workspace.py").touch()
    drop(workspace)
    ui = launch(Workspace(workspace.root), editor=None)

    def said():
        return [
            ui.dialog is not None,
            ui.window.trial_banner.isVisible(),
            ui.review.hints.isVisible(),
        ]

    ui.window.welcome()
    assert said() == [True, False, False]
    ui.press("Return")
    assert said() == [False, True, False]
    ui.click(ui.window.trial_banner.findChildren(Button)[-1])
    assert said() == [False, False, True]
