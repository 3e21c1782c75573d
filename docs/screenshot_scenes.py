"""What to open in the window for each picture of the reference, and for a few more to look over.

Every scene starts with a new window on `screenshot_workspaces.month_begun`.
"""

import datetime as dt
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from screenshot_stage import TODAY, is_idle, wait_until

from editor.desk.proposals import generating, proposing
from editor.desk.proposals.surroundings import Replacement
from editor.desk.session import EditorSession
from editor.games import themes
from editor.games.grid.edits import MoveWords
from editor.games.grid.settings import GridSettings
from editor.store.drafts import draft_file
from editor.store.preferences import Theme
from editor.ui.window import MainWindow
from editor.words.verdict import Audience, Verdict

TICKETS = """Ticket ID,Created at,Subject,Description
8100,2027-01-04 08:10,Bug,why isnt dope a word?? it counted last week
8101,2027-01-04 08:25,Word missing,"Today's Classic wouldn't take ""stone"". Please fix"
8102,2027-01-04 08:31,LANE,should count!!!!
8103,2027-01-04 08:40,Refund,I was charged twice for hints
8104,2027-01-04 08:47,Two words,"tried dope and udon on the 4x4, neither worked"
8105,2027-01-04 08:52,Help,what about quiz
"""
LARGEST_BOARD = {"letters": "LIGDR/MANES/IETIL/DSRAC/SEPES"}
BIG_BOARD = {"letters": "EIYRGL/CINRIR/ITLURY/RTAGLD/OE[QU]TES/ODAEWR"}

Scene = Callable[[MainWindow], None]
SCENES: dict[str, Scene] = {}
# The scenes that the manual shows, each with its colours.
IN_THE_MANUAL: dict[str, Theme] = {
    "review": "light",
    "review-dark": "dark",
    "all-words": "light",
    "read-through": "light",
    "unread": "light",
    "repair": "light",
    "play-words": "dark",
    "calendar": "light",
    "week": "light",
    "bench": "light",
    "kids": "light",
    "why": "light",
    "reports": "light",
    "log": "light",
    "words": "light",
    "ladder": "light",
    "conflict": "light",
    "bridge": "dark",
}


def scene(set_up: Scene) -> Scene:
    """Registers a scene under its function's name, with hyphens for underscores."""
    SCENES[set_up.__name__.replace("_", "-")] = set_up
    return set_up


def open_board(window: MainWindow, mode: str, *, last: bool = False) -> None:
    session = window.controller.session
    assert session is not None
    if mode not in session.desk.settings.modes:
        day = TODAY + dt.timedelta(days=7)
        generating.generate(session.desk, [(day, mode)])
        session.catch_up()
    ids = [entry.id for entry in session.entries if entry.mode == mode and entry.waits]
    window.controller.open_board(ids[-1 if last else 0])


def finish_task(window: MainWindow) -> None:
    wait_until(lambda: is_idle(window))


@scene
def review(window: MainWindow) -> None:
    open_board(window, "classic")


@scene
def review_dark(window: MainWindow) -> None:
    open_board(window, "mega")


@scene
def all_words(window: MainWindow) -> None:
    open_board(window, "classic")
    window.review.panel("grid").action["scope_BONUS"].trigger()
    window.action["show_cap"].trigger()


@scene
def unread(window: MainWindow) -> None:
    open_board(window, "kids-classic")


@scene
def repair(window: MainWindow) -> None:
    open_board(window, "classic")
    window.action["lose"].trigger()
    finish_task(window)


@scene
def replacement(window: MainWindow) -> None:
    open_board(window, "mega")
    session = window.controller.session
    search = Replacement.of(session.desk, session.shown)
    window.review.open_panel.choose_replacement(search, lambda board: None)
    finish_task(window)


@scene
def approved(window: MainWindow) -> None:
    window.controller.navigated.emit("review", None)
    window.controller.run(lambda session: session.select("approved/2027-01-04-classic.json"))


@scene
def play(window: MainWindow) -> None:
    approved(window)
    window.review.approved.play.click()
    dialog = QApplication.activeModalWidget()
    for word in ("star", "lane", "tirl", "planed", "stone"):
        dialog.entry.setText(word)
        dialog.enter.click()


@scene
def play_words(window: MainWindow) -> None:
    open_board(window, "classic")
    words = window.controller.session.open_board.preview().words
    window.action["play"].trigger()
    dialog = QApplication.activeModalWidget()
    for word in [*list(words)[:2], *list(words)[-25:]]:
        dialog.entry.setText(word)
        dialog.enter.click()
    dialog.stop.click()


def sheet_of_counts(window: MainWindow) -> Path:
    """Made-up counts for the open board, in which one listed word is missed by nearly all."""
    board = window.controller.session.open_board
    listed = board.evaluation.signature().words
    rows = [
        f"{word},{board.review.date},classic,{1 if word == listed[3] else 7},9" for word in listed
    ]
    sheet = window.controller.workspace.root.parent / "counts.csv"
    sheet.write_text("\n".join(["word,date,mode,found,players", *rows]))
    return sheet


@scene
def finds(window: MainWindow) -> None:
    open_board(window, "classic")
    window.files.open_paths([sheet_of_counts(window)], "review")
    finish_task(window)


@scene
def tested(window: MainWindow) -> None:
    finds(window)
    QApplication.activeModalWidget().accept()


@scene
def paste_finds(window: MainWindow) -> None:
    window.action["import_finds"].trigger()


@scene
def export(window: MainWindow) -> None:
    window.action["export_for_testers"].trigger()


@scene
def read_through(window: MainWindow) -> None:
    tested(window)
    session = window.controller.session
    puzzle = session.desk.archive.published(TODAY + dt.timedelta(days=5), "classic")
    bonus = [word for word in puzzle.fields["bonus"] if word != puzzle.featured]
    word = max(bonus, key=session.desk.context.vocabulary.listability)
    session.rule(word, Audience.GENERAL, Verdict.LISTED)
    window.action["read_through"].trigger()
    finish_task(window)


@scene
def calendar(window: MainWindow) -> None:
    window.controller.navigated.emit("calendar", None)
    window.views.view("calendar").spans.setCurrentIndex(0)
    window.views.view("calendar").modes.setCurrentIndex(1)


@scene
def week(window: MainWindow) -> None:
    calendar(window)
    window.views.view("calendar").spans.setCurrentIndex(1)


@scene
def bench(window: MainWindow) -> None:
    open_board(window, "classic")
    window.action["bench"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.step(lambda bench: bench.with_pattern(tuple("snow??lf??a??ek?")))
    dialog.step(lambda bench: bench.with_theme(themes.Theme.typed("Snow day", ["snowflake"])))
    dialog.board.move_cursor(5)
    finish_task(window)


@scene
def kids(window: MainWindow) -> None:
    window.controller.navigated.emit("kids", None)


@scene
def why(window: MainWindow) -> None:
    window.controller.navigated.emit("qa", None)
    view = window.views.view("qa")
    view.tabs.setCurrentIndex(0)
    view.why.letters.setText("star enil dope much")
    view.why.word.setText("UDON")


@scene
def vague(window: MainWindow) -> None:
    why(window)
    window.views.view("qa").why.letters.clear()
    window.views.view("qa").why.word.setText("dope")


@scene
def reports(window: MainWindow) -> None:
    sheet = window.controller.workspace.root.parent / "reports.csv"
    sheet.write_text(TICKETS)
    window.controller.navigated.emit("qa", sheet)
    finish_task(window)


@scene
def log(window: MainWindow) -> None:
    reports(window)
    view = window.views.view("qa")
    view.tabs.setCurrentIndex(2)
    while not view.log.words.rows:
        QTest.qWait(20)


@scene
def missing_words(window: MainWindow) -> None:
    log(window)
    window.views.view("qa").log.words.selectAll()
    window.views.view("qa").log.missing.click()


@scene
def verify(window: MainWindow) -> None:
    window.controller.navigated.emit("qa", None)
    window.views.view("qa").tabs.setCurrentIndex(3)
    window.views.view("qa").verify.run.click()
    finish_task(window)


@scene
def words(window: MainWindow) -> None:
    window.controller.navigated.emit("words", "dope")


@scene
def taste(window: MainWindow) -> None:
    words(window)
    window.views.view("words").tabs.setCurrentIndex(2)


@scene
def settings(window: MainWindow) -> None:
    window.action["settings"].trigger()


@scene
def keys(window: MainWindow) -> None:
    open_board(window, "classic")
    window.action["shortcuts"].trigger()


@scene
def ladder(window: MainWindow) -> None:
    open_board(window, "ladder")


@scene
def bridge(window: MainWindow) -> None:
    open_board(window, "bridge")


@scene
def largest(window: MainWindow) -> None:
    def add(session: EditorSession) -> None:
        session.add(proposing.typed_review(session.desk, "mega", LARGEST_BOARD))

    window.controller.run(add)
    open_board(window, "mega", last=True)
    panel = window.review.panel("grid")
    for command in ("scope_ALL", "listed", "bonus", "listed", "discard", "listed"):
        panel.action[command].trigger()


@scene
def big(window: MainWindow) -> None:
    def add(session: EditorSession) -> None:
        grid = GridSettings().with_rules("big", size=6, min_length=5, tiles=["qu"])
        session.change_settings(session.desk.settings.with_table(grid))
        session.add(proposing.typed_review(session.desk, "big", BIG_BOARD))

    window.controller.navigated.emit("review", None)
    window.controller.run(add)
    window.review.panel("grid").action["scope_ALL"].trigger()


@scene
def mode(window: MainWindow) -> None:
    big(window)
    settings(window)
    QApplication.activeModalWidget().modes.rules["big"].click()


@scene
def welcome(window: MainWindow) -> None:
    window.welcome()


@scene
def conflict(window: MainWindow) -> None:
    open_board(window, "classic")
    session = window.controller.session
    assert session is not None
    desk, review = session.desk, session.open_board.review
    path = draft_file(desk.workspace, review.proposal.file)
    words = sorted(session.open_board.evaluation.signature().words)
    desk.edit_and_save(review.id, MoveWords(words[:2], Verdict.DISCARD, reason="unkind"))
    path.rename(path.with_stem(f"{path.stem} (pat's conflicted copy)"))
    desk.edit_and_save(review.id, MoveWords(words[3:6], Verdict.BONUS))
    window.controller.run(EditorSession.catch_up)
    window.action["conflicts"].trigger()
