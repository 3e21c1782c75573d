"""Takes the manual's screenshots from the real window.

Run as `xvfb-run uv run python docs/screenshots.py [FOLDER]`. Given a folder, it writes every mode,
theme and size there, for looking over; with none, it remakes docs/images/.
"""

import datetime as dt
import itertools
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk import generating, proposing
from editor.desk.desk import Desk
from editor.desk.sitting import Sitting
from editor.store.preferences import Theme
from editor.store.workspace import Workspace
from editor.ui import theme
from editor.ui.app import dress
from editor.ui.window import MainWindow

MONDAY = dt.date(2027, 1, 4)
SMALL, LARGE = (1280, 720), (1920, 1080)
Shot = tuple[str, Theme, tuple[int, int]]
MANUAL: dict[str, Shot] = {
    "review": ("classic", "light", SMALL),
    "review-dark": ("mega", "dark", SMALL),
}


def a_day_begun(folder: Path) -> Workspace:
    workspace = Workspace(folder / "daily-puzzles")
    workspace.initialise()
    desk = Desk(workspace)
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 4))
    sitting = Sitting(desk)
    sitting.approve(sitting.open_board, accept_warnings=True)
    return workspace


def take(window: MainWindow, shot: Shot, file: Path) -> None:
    mode, colours, size = shot
    theme.choose(colours)
    window.resize(*size)
    window.controller.run(
        lambda s: s.select(next(e.id for e in s.entries if e.mode == mode and e.waits))
    )
    panel = window.review.panels["grid"]
    panel.action["tab_all" if size == LARGE else "tab_to_check"].trigger()
    panel.table.select([max(panel.table.words, key=len, default="")])
    QTest.qWait(300)
    window.grab().save(str(file))


def main(folder: Path | None) -> None:
    modes = ("mini", "classic", "mega", "kids-classic")
    every = itertools.product(modes, ("light", "dark"), (SMALL, LARGE))
    shots = {f"{m}-{t}-{s[0]}": (m, t, s) for m, t, s in every} if folder else MANUAL
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAP_USER_DIR"] = scratch
        dress(QApplication([]))
        window = MainWindow(a_day_begun(Path(scratch)))
        window.showNormal()
        while window.controller.sitting is None:
            QTest.qWait(20)
        for name, shot in shots.items():
            take(window, shot, (folder or Path(__file__).parent / "images") / f"{name}.png")
        window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
