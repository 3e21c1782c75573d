"""Times the window's everyday steps, repainting included."""

import datetime as dt
import time
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from editor.desk.proposals import proposing
from editor.desk.session import EditorSession
from editor.ui.app import apply_style, tune_interpreter
from editor.ui.window import MainWindow
from tests.benchmarks.common import filled_desk, show, timed

LARGEST_BOARD = {"letters": "LIGDR/MANES/IETIL/DSRAC/SEPES"}


def fixed_loop():
    """Shows how much of its core the machine has just now."""
    total = 0
    for number in range(30_000):
        total += number


def report(name, step, times):
    def whole_step():
        step()
        QApplication.processEvents()

    spent, loops = [], []
    for _ in range(times):
        spent.append(1000 * timed(whole_step)[0])
        loops.append(1000 * timed(fixed_loop)[0])
        QTest.qWait(20)  # as between two keys
    worst = quantiles(spent, n=20, method="inclusive")[-1]
    beside = f"longest {max(spent):.0f} ms; a fixed loop {median(loops):.2f} ms"
    show(name, f"median {median(spent):.1f} ms, 95% {worst:.1f} ms", beside)


def gaps_while_busy(controller):
    """How late the event loop runs while a job does."""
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
    controller, panel = window.controller, window.review.panels["grid"]
    gaps_while_busy(controller)

    widgets = [each for each in window.findChildren(QWidget) if each.isVisible()]
    report("Repaint the whole window (the baseline)", lambda: [w.update() for w in widgets], 50)
    report("Open the next board", lambda: controller.run(EditorSession.skip), 35)
    report(
        "Reject, and open the replacement",
        lambda: controller.run(lambda s: s.reject(s.shown, "dull") and None),
        20,
    )
    report(
        "Approve, and open the next board",
        lambda: controller.run(lambda s: s.approve(s.shown, accept_warnings=True) and None),
        20,
    )
    controller.run(
        lambda s: s.add(proposing.typed_review(s.desk, "mega", LARGEST_BOARD, dt.date(2030, 1, 1)))
    )
    panel.action["tab_all"].trigger()
    report("Select a word among 2,189", lambda: QTest.keyClick(panel.table, Qt.Key.Key_Down), 200)

    def move_and_save():
        is_listed = panel.board.entries[panel.table.current].verdict == "listed"
        panel.action["bonus" if is_listed else "listed"].trigger()
        QApplication.processEvents()
        controller.session.desk.writer.wait()

    for tab, times in (("all", 300), ("to_check", 100), ("listed", 100)):
        panel.action["reset_board"].trigger()
        panel.action[f"tab_{tab}"].trigger()
        panel.table.select(panel.table.words[200:201] or panel.table.words[:1])
        QTest.qWait(100)
        title = tab.replace("_", " ").capitalize()
        report(f"Move one, saved and repainted: {title} tab", move_and_save, times)
    controller.generate(proposing.open_slots(controller.session.desk, dt.date(2031, 1, 1), 365))
    gaps = gaps_while_busy(controller)
    figure = f"median {median(gaps):.0f} ms, 99% {quantiles(gaps, n=100)[-1]:.0f} ms"
    show("A 10 ms timer, while a year is generated", figure, f"longest {max(gaps):.0f} ms")
    report("Look for others' changes, with that year queued", controller.look_at_disk, 20)
    window.close()
