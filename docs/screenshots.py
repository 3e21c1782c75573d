"""Takes the manual's screenshots from the real window.

Run as `xvfb-run uv run --extra bridge python docs/screenshots.py [FOLDER [SCENE…]]`. Given a
folder, it writes every scene there in both themes, for looking over; with none, it remakes
docs/images/.
"""

import datetime as dt
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from editor.desk.core.desk import Desk
from editor.desk.kids import word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.review import decisions
from editor.desk.schedule import planning
from editor.desk.session import EditorSession
from editor.desk.words import house
from editor.games import themes
from editor.games.grid.edits import MoveWords
from editor.games.grid.settings import GridSettings
from editor.store.drafts import draft_file
from editor.store.preferences import Theme
from editor.store.workspace import Workspace
from editor.ui.app import apply_style
from editor.ui.widgets import theme
from editor.ui.window import MainWindow
from editor.words.house import HouseList
from editor.words.verdict import Verdict

MONDAY = dt.date(2027, 1, 4)
MANUAL: dict[str, Theme] = {
    **dict.fromkeys(("review", "repair", "calendar", "kids", "why", "words", "ladder"), "light"),
    **dict.fromkeys(("week", "theme"), "light"),
    **dict.fromkeys(("review-dark", "play", "bridge"), "dark"),
    **dict.fromkeys(("pool", "unread", "conflict"), "light"),
}
REPORTS = """word,date,mode,player
stone,2027-01-04,classic,a
Stone,4 Jan 2027,Classic,b
dope,2027-01-04,classic,c
lane,2027-01-04,classic,d
pope,,,e
rats,next week,classic,f
"""
GAMES_OWN_FILE = """{"version": 3, "printDate": "2027-01-04", "level": "Hard",
"board": {"rows": ["STAR", "ENIL", "DOPE", "MUCH"]},
"required": ["STAR", "LANE", "LINE", "NAIL"], "extra": ["ANIL", "PIAL", "TAIN"]}"""
LARGEST_BOARD = {"letters": "LIGDR/MANES/IETIL/DSRAC/SEPES"}
BIG_BOARD = {"letters": "EIYRGL/CINRIR/ITLURY/RTAGLD/OE[QU]TES/ODAEWR"}
Scene = Callable[[MainWindow], None]
SCENES: dict[str, Scene] = {}


def now() -> dt.datetime:
    return dt.datetime.combine(MONDAY, dt.time(9), dt.UTC)


def a_month_begun(folder: Path) -> Workspace:
    workspace = Workspace(folder / "daily-puzzles")
    workspace.initialise()
    workspace.settings_file.write_text("seed = 0\n")  # so that the pictures stay the same
    desk = Desk(workspace, "ada", now=now)
    typed = proposing.typed_review(desk, "classic", {"letters": "STAR/ENIL/DOPE/MUCH"}, MONDAY)
    desk.edit_and_save(
        proposing.add(desk, typed), MoveWords(["dope"], Verdict.DISCARD, reason="drug slang")
    )
    for day, title, words in ((10, "Winter sports", "skate sled"), (25, "Burns Night", "poem")):
        planning.plan_theme(desk, MONDAY.replace(day=day), themes.Theme.typed(title, [words]))
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 12))
    for review in list(desk.reviews.values()):
        if review.date and review.date.day < 10 + (review.mode == "mini"):
            decisions.approve_by_id(desk, review.id, None, [], accept_warnings=True)
    survey = word_survey.survey(desk)
    for mark, words in (("fine", survey.words[3::2]), ("too hard", survey.boards[-9].words)):
        chosen = [w.word for w in words] if mark == "fine" else [max(words, key=len)]
        house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, chosen, mark))
    flawed = {"letters": "QOAT/LURE/NOWD/BEAK"}
    proposing.add(desk, proposing.typed_review(desk, "classic", flawed))
    (folder / "reports.csv").write_text(REPORTS)
    return workspace


def scene(take: Scene) -> Scene:
    SCENES[take.__name__.strip("_").replace("_", "-")] = take
    return take


def open_board(window: MainWindow, mode: str, *, last: bool = False) -> None:
    session = window.controller.session
    assert session is not None
    if mode not in session.desk.settings.modes:
        day = MONDAY + dt.timedelta(days=7)
        generating.generate(session.desk, [(day, mode)])
        session.catch_up()
    ids = [entry.id for entry in session.entries if entry.mode == mode and entry.waits]
    window.controller.open_board(ids[-1 if last else 0])


def finish_task(window: MainWindow) -> None:
    while window.controller.task:
        QTest.qWait(20)


@scene
def review(window: MainWindow) -> None:
    open_board(window, "classic")


@scene
def review_dark(window: MainWindow) -> None:
    open_board(window, "mega")


@scene
def pool(window: MainWindow) -> None:
    open_board(window, "classic")
    window.review.panel("grid").action["tab_pool"].trigger()


@scene
def unread(window: MainWindow) -> None:
    open_board(window, "kids-classic")


@scene
def repair(window: MainWindow) -> None:
    open_board(window, "classic", last=True)
    window.action["repair"].trigger()


@scene
def tiles(window: MainWindow) -> None:
    open_board(window, "classic", last=True)
    editing = window.review.panel("grid").action["edit_tiles"]
    if not editing.isChecked():  # It is still on when the scene is taken in a second theme.
        editing.trigger()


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
def calendar(window: MainWindow) -> None:
    window.controller.navigated.emit("calendar", None)
    window.views.view("calendar").spans.setCurrentIndex(0)
    window.views.view("calendar").modes.setCurrentIndex(1)


@scene
def week(window: MainWindow) -> None:
    calendar(window)
    window.views.view("calendar").spans.setCurrentIndex(1)


@scene
def theme_(window: MainWindow) -> None:
    open_board(window, "classic")
    window.review.panel("grid").action["build_around"].trigger()
    dialog = QApplication.activeModalWidget()
    dialog.fields.words.setText("CUPID HEART ROSES")
    dialog.fields.title.setText("Valentine's Day")
    dialog.accept()
    finish_task(window)


@scene
def kids_(window: MainWindow) -> None:
    window.controller.navigated.emit("kids", None)


@scene
def why(window: MainWindow) -> None:
    window.controller.navigated.emit("qa", None)
    view = window.views.view("qa")
    view.tabs.setCurrentIndex(0)
    view.why.letters.setText("star enil dope much")
    view.why.word.setText("STONE")


@scene
def vague(window: MainWindow) -> None:
    why(window)
    window.views.view("qa").why.letters.clear()
    window.views.view("qa").why.word.setText("dope")


@scene
def reports(window: MainWindow) -> None:
    window.controller.navigated.emit("qa", window.controller.workspace.root.parent / "reports.csv")
    finish_task(window)


@scene
def verify(window: MainWindow) -> None:
    window.controller.navigated.emit("qa", None)
    window.views.view("qa").tabs.setCurrentIndex(2)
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

    if not any(
        entry.mode == "mega" and not entry.date for entry in window.controller.session.entries
    ):
        window.controller.run(add)
    open_board(window, "mega", last=True)
    panel = window.review.panel("grid")
    for command in ("reset_board", "tab_all", "listed", "bonus", "listed", "discard", "listed"):
        panel.action[command].trigger()


@scene
def big(window: MainWindow) -> None:
    def add(session: EditorSession) -> None:
        grid = GridSettings().with_rules("big", size=6, min_length=5, tiles=["qu"])
        session.change_settings(session.desk.settings.with_table(grid))
        session.add(proposing.typed_review(session.desk, "big", BIG_BOARD))

    window.controller.navigated.emit("review", None)
    window.controller.run(add)
    window.review.panel("grid").action["tab_all"].trigger()


@scene
def mode(window: MainWindow) -> None:
    big(window)
    settings(window)
    QApplication.activeModalWidget().modes.rules["big"].click()


@scene
def format_(window: MainWindow) -> None:
    sample = window.controller.workspace.root.parent / "classic-20270104.json"
    sample.write_text(GAMES_OWN_FILE)
    window.action["learn_format"].trigger()
    QApplication.activeModalWidget().take(sample)


@scene
def welcome(window: MainWindow) -> None:
    window.welcome()


@scene
def conflict(window: MainWindow) -> None:
    """Comes last, since its banner would be in every later scene."""
    open_board(window, "classic")
    session = window.controller.session
    assert session is not None
    desk, review = session.desk, session.open_board.review
    path = draft_file(desk.workspace, review.proposal.file)
    if not desk.conflicts:
        words = sorted(session.open_board.evaluation.signature().words)
        desk.edit_and_save(review.id, MoveWords(words[:2], Verdict.DISCARD, reason="unkind"))
        path.rename(path.with_stem(f"{path.stem} (pat's conflicted copy)"))
        desk.edit_and_save(review.id, MoveWords(words[3:6], Verdict.BONUS))
    window.controller.run(EditorSession.catch_up)
    window.action["conflicts"].trigger()


def take(window: MainWindow, name: str, colours: Theme, file: Path) -> None:
    theme.choose(colours)
    SCENES[name](window)
    QTest.qWait(300)
    shown: QWidget = QApplication.activeModalWidget() or window
    file.parent.mkdir(parents=True, exist_ok=True)
    if not shown.grab().save(str(file)):
        sys.exit(f"Could not write {file}.")
    while dialog := QApplication.activeModalWidget():
        dialog.close()


def main(folder: Path | None, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAP_USER_DIR"] = scratch
        apply_style(QApplication([]))
        window = MainWindow(a_month_begun(Path(scratch)), "ada", now)
        window.showNormal()
        window.resize(1280, 720)
        finish_task(window)
        for name in names or (name for name in SCENES if folder or name in MANUAL):
            if folder:
                for colours in ("light", "dark"):
                    take(window, name, colours, folder / f"{name}-{colours}.png")
            else:
                take(window, name, MANUAL[name], Path(__file__).parent / "images" / f"{name}.png")
        window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None, sys.argv[2:])
