"""Counts the keys that clear a day, and times the read-through and test solves."""

import datetime as dt
import os
import random
import time
from pathlib import Path
from statistics import fmean

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk.core.desk import Desk
from editor.desk.review import decisions
from editor.desk.review.listing import QueueFilter
from editor.desk.solves import exporting, importing
from editor.desk.solves.outcome import outcome_for
from editor.desk.week import aligning
from editor.desk.week.read_through import read_through
from editor.desk.words import house
from editor.ui.app import apply_style
from editor.ui.window import MainWindow
from editor.words.house import HouseList
from editor.words.verdict import Audience
from tests.benchmarks.common import filled_desk, show, timed
from tests.benchmarks.window import gaps_while_busy
from tests.desk.solves.solving import solve_text

START = dt.date(2033, 1, 3)
DAYS = 28
TESTERS = 9
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def count_keys(desk):
    """Agrees with every word to check, approves, and accepts any warning with one key more."""
    window = MainWindow(desk.workspace)
    window.showNormal()
    window.resize(1280, 720)
    controller = window.controller
    gaps_while_busy(controller)
    controller.run(lambda session: session.set_filter(QueueFilter(audience=Audience.GENERAL)))
    keys, whole_pools = {}, []

    def press(day, key, modifier=PLAIN):
        window.activateWindow()
        QTest.qWait(20)
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        keys[day] = keys.get(day, 0) + 1

    while shown := controller.session.shown:
        day, panel = shown.review.date, window.review.open_panel
        while not controller.accepts_approvals:
            QTest.qWait(50)
        whole_pools.append(panel.words_in_sight() == panel.board.entries.keys())
        while panel.board.to_check:
            press(day, Qt.Key.Key_Space)
        press(day, Qt.Key.Key_Return, CTRL)
        if dialog := QApplication.activeModalWidget():
            keys[day] += 1
            dialog.accept()
    window.close()
    counts = list(keys.values())
    figure = f"mean {fmean(counts):.1f}, most {max(counts)}"
    show(f"Keys for a day's general boards, over {len(counts)} days", figure, "budget 20")
    show("Boards whose whole pool is in sight", f"{sum(whole_pools)} of {len(whole_pools)}")


def time_the_read_through(desk):
    for days in (7, DAYS):
        seconds, found = timed(lambda days=days: read_through(Desk(desk.workspace), START, days))
        show(f"Read through {days} days", f"{seconds:.2f} s", found.summary.partition(": ")[2])
    words = [desk.archive.published(*slot).signature.words[0] for slot in desk.archive.slots()]
    house.change(desk, house.lines_for(desk, HouseList.RULINGS, words, "bonus"))
    alignments = read_through(desk, START, DAYS).alignments
    seconds, _ = timed(lambda: aligning.apply(desk, alignments))
    show(f"Bring {len(alignments)} puzzles into line", f"{seconds:.2f} s")


def time_test_solves(desk):
    folder = Path(os.environ["HANDCAP_SCRATCH"])
    seconds, page = timed(lambda: exporting.export(desk, folder / "week.html", START, 7))
    size = f"{page.path.stat().st_size / 1000:.0f} kB"
    show(f"Export {page.boards} boards", f"{seconds:.2f} s", size)

    # Each tester finds each listed word by the same chance, so any word in doubt is a false alarm.
    chance, texts = random.Random(0), []
    for date, mode in desk.archive.slots():
        fields = desk.archive.published(date, mode).fields
        for _ in range(TESTERS):
            found = [word for word in fields["listed"] if chance.random() < 0.7]
            found += [word for word in fields["bonus"] if chance.random() < 0.1]
            letters = "/".join(fields["letters"])
            texts.append(solve_text(len(texts), found, (), letters, f"{date} {mode}"))
    started = time.perf_counter()
    importing.save(desk, importing.read(desk, [], "".join(texts)))
    outcome = outcome_for(desk)
    alarms = f"{len(outcome.doubted)} false alarms in {outcome.report()['words']:,} words"
    show(f"Import {len(texts)} solves", f"{time.perf_counter() - started:.2f} s", alarms)
    show("Open the workspace with those", f"{timed(lambda: Desk(desk.workspace))[0]:.2f} s")


def main():
    apply_style(QApplication([]))
    desk = filled_desk("read-through", DAYS, START)
    count_keys(desk)
    desk.refresh()
    for review in list(desk.reviews.values()):  # The Kids boards.
        decisions.approve_by_id(desk, review.id, None, [], accept_warnings=True)
    time_the_read_through(desk)
    time_test_solves(desk)
