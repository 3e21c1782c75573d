"""Times the window's everyday steps, repainting included.

Run as `xvfb-run uv run python tests/benchmarks/window.py`.
"""

import datetime as dt
import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk import proposing
from editor.desk.sitting import Sitting
from editor.store.workspace import Workspace
from editor.ui.app import dress
from editor.ui.window import MainWindow

LARGEST_BOARD = {"letters": "LIGDR/MANES/IETIL/DSRAC/SEPES"}


def report(name, step, times):
    spent = []
    for _ in range(times):
        started = time.perf_counter()
        step()
        QApplication.processEvents()
        spent.append(1000 * (time.perf_counter() - started))
    worst = quantiles(spent, n=20, method="inclusive")[-1]
    print(f"{name:<44}median {median(spent):6.1f} ms   95% {worst:6.1f} ms")


def wait_until(condition):
    while not condition():
        QApplication.processEvents()
        time.sleep(0.005)


def main(scratch):
    os.environ["HANDCAP_USER_DIR"] = os.environ["HANDCAP_CACHE_DIR"] = scratch
    dress(QApplication([]))
    started = time.perf_counter()
    window = MainWindow(Workspace(Path(scratch) / "workspace"))
    window.showNormal()
    window.resize(1280, 720)
    controller, panel = window.controller, window.review.panels["grid"]
    wait_until(lambda: controller.sitting and controller.sitting.shown)
    print(f"{'First launch, empty cache: first board':<44}{time.perf_counter() - started:.1f} s")
    wait_until(lambda: controller.job is None)
    print(f"{'First launch, empty cache: whole week':<44}{time.perf_counter() - started:.1f} s")

    report("Skip to the next board", lambda: controller.run(Sitting.skip), 35)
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
    report("Move a word among 2,189", panel.action["listed"].trigger, 200)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
