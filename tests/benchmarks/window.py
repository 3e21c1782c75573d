"""Times the window's everyday steps, from a key to its repaint, beside a whole repaint."""

import datetime as dt
import time
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk.proposals import proposing
from editor.desk.proposals.surroundings import Replacement
from editor.desk.session import EditorSession
from editor.ui.app import apply_style, tune_interpreter
from editor.ui.window import MainWindow
from tests.benchmarks.common import filled_desk, show, timed

LARGEST_BOARD = {"letters": "LIGDR/MANES/IETIL/DSRAC/SEPES"}
MEGA_BUDGET, LARGEST_BUDGET = 2, 3  # times a repaint of the whole window


def milliseconds(step):
    """Times a step and its repaint, then pauses as between two keys, while any save is made."""

    def whole_step():
        step()
        for _ in range(2):  # The first pass may only lay out what the second paints.
            QApplication.processEvents()

    spent = 1000 * timed(whole_step)[0]
    QTest.qWait(30)
    return spent


def report(window, name, step, times, budget=None, prepare=lambda: None):
    """Takes turns with a whole repaint, so that a busy machine slows both alike."""
    spent, repaints = [], []
    for _ in range(times):
        prepare()
        repaints.append(milliseconds(window.update))
        spent.append(milliseconds(step))
    worst = quantiles(spent, n=20, method="inclusive")[-1]
    beside = f"{median(spent) / median(repaints):.1f}× a repaint of {median(repaints):.1f} ms"
    beside += f"; budget {budget}×" if budget else ""
    show(name, f"median {median(spent):.1f} ms, 95% {worst:.1f} ms", beside)


def report_keys(window, board, budget, tabs=("to_check", "listed", "all")):
    panel = window.review.panel("grid")

    def start_on(tab):
        panel.action["reset_board"].trigger()
        panel.action[f"scope_{tab.upper()}"].trigger()
        QTest.qWait(100)

    def move():
        before = panel.board
        is_listed = before.entries[panel.table.current].verdict == "listed"
        QTest.keyClick(panel.table, Qt.Key.Key_B if is_listed else Qt.Key.Key_L)
        assert panel.board is not before, "The key moved no word."

    def down():
        QTest.keyClick(panel.table, Qt.Key.Key_Down)

    start_on("all")
    report(window, f"{board}: select the next word", down, 40, budget)
    for tab in tabs:
        start_on(tab)
        name = f"{board}: move a word on {tab.replace('_', ' ').capitalize()}"
        report(window, name, move, 40, budget, lambda tab=tab: panel.table.words or start_on(tab))
    start_on("all")  # Those moves were at random, and must not be learned as a taste.


def gaps_while_busy(controller):
    """The gaps between a 10 ms timer's ticks while a background task runs."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=10), [time.perf_counter()]
    timer.timeout.connect(
        lambda: ticks.append(time.perf_counter()) if controller.task else loop.quit()
    )
    timer.start()
    if controller.task:
        loop.exec()
    return [1000 * (after - before) for before, after in pairwise(ticks)]


def main():
    app = QApplication([])
    apply_style(app)
    tune_interpreter(app)
    window = MainWindow(filled_desk("window", 7).workspace)
    window.showNormal()
    window.resize(1280, 720)
    window.activateWindow()  # Only the active window's keys are commands.
    controller = window.controller
    gaps_while_busy(controller)

    def open_a_mega():
        entries = controller.session.entries
        controller.open_board(next(e.id for e in entries if e.mode == "mega" and e.waits))
        QTest.qWait(1000)  # for the queue's counts

    def reject():
        """Until the best of five replacements is open. The window is free while they are found."""
        session = controller.session
        search = Replacement.of(session.desk, session.shown)
        window.review.open_panel.choose_replacement(
            search,
            lambda board: controller.run(lambda s: s.reject(s.shown, "dull", board) and None),
        )
        QApplication.activeModalWidget().accept()
        while controller.board_search.is_busy:
            time.sleep(0.002)
            QApplication.processEvents()

    def approve():
        controller.run(lambda s: s.approve(s.shown, accept_warnings=True) and None)

    open_a_mega()
    report_keys(window, "A generated Mega", MEGA_BUDGET)
    report(window, "Open the next board", lambda: controller.run(EditorSession.skip), 35)
    report(window, "Reject, and open the replacement", reject, 20)
    window.activateWindow()  # With no window manager, the keyboard does not come back by itself.
    report(window, "Approve, and open the next board", approve, 20)
    controller.run(
        lambda s: s.add(proposing.typed_review(s.desk, "mega", LARGEST_BOARD, dt.date(2030, 1, 1)))
    )
    report_keys(window, "2,189 words", LARGEST_BUDGET)

    controller.generate(proposing.open_slots(controller.session.desk, dt.date(2031, 1, 1), 365))
    gaps = gaps_while_busy(controller)
    figure = f"median {median(gaps):.0f} ms, 99% {quantiles(gaps, n=100)[-1]:.0f} ms"
    show("A 10 ms timer, while a year is generated", figure, f"longest {max(gaps):.0f} ms")
    open_a_mega()
    report_keys(window, "A Mega, with a year queued", MEGA_BUDGET, ["all"])
    report(window, "Look for others' changes, with a year queued", controller.reload, 20)
    window.close()
