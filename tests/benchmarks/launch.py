"""Times whole processes, from their start until they have painted."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.benchmarks.common import filled_desk, show

EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        print("board", flush=True)
        os._exit(0)
app = QApplication([])
window = Window()
window.resize(1280, 720)
window.show()
app.exec()
"""
# The real entry point, watched from outside: each stage prints a line when it has been painted.
# The watching starts with the event loop, so that Handcap imports its modules as it always does.
HANDCAP = """
import faulthandler, os
faulthandler.dump_traceback_later(120, exit=True)
from editor.cli.entry import main
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def peak():
    lines = open("/proc/self/status")
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))

def finish(window):
    if window.controller.task:
        return QTimer.singleShot(10, lambda: finish(window))
    print("ready", flush=True)
    for view in os.environ.get("VISIT", "").split():
        window.controller.navigated.emit(view, "stone")
        window.repaint()
    if "VISIT" in os.environ:
        print("kilobytes", peak(), flush=True)
    window.controller.close()
    os._exit(0)

def watched_exec(app, run=QApplication.exec):
    from editor.ui.games.grid.board_view import BoardView
    from editor.ui.window import MainWindow

    def board_painted(board, event, paint=BoardView.paintEvent):
        paint(board, event)
        if board.letters and not vars(BoardView).get("seen"):
            BoardView.seen = True
            print("board", flush=True)
            QTimer.singleShot(0, lambda: finish(board.window()))

    BoardView.paintEvent = board_painted
    MainWindow.paintEvent = lambda window, event: print("window", flush=True)
    return run()

QApplication.exec = watched_exec
main()
"""


def stages(script, *arguments, **variables):
    """The seconds until each line that the script prints; with VISIT, its peak memory too."""
    started, reached = time.perf_counter(), {}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | variables
    ) as run:
        for line in run.stdout:
            stage, *figure = line.split()
            reached.setdefault(stage, int(figure[0]) if figure else time.perf_counter() - started)
    return reached


def warm_launches(*launches, times=25):
    """Each one's median. They take turns, so that a busy moment counts against all alike."""
    rounds = [[stages(*launch)["board"] for launch in launches] for _ in range(times + 1)]
    return [median(seconds) for seconds in zip(*rounds[1:], strict=True)]


def main():
    root = filled_desk("week", 7).workspace.root
    empty, ours = warm_launches([EMPTY_WINDOW], [HANDCAP, "--workspace", root])
    beside = f"empty Qt window {empty * 1000:.0f} ms: {ours / empty:.1f}x"
    show("Launch to a painted board, warm cache", f"{ours * 1000:.0f} ms", beside)
    with tempfile.TemporaryDirectory() as new:
        first = stages(HANDCAP, "--workspace", f"{new}/desk", HANDCAP_CACHE_DIR=f"{new}/cache")
    beside = f"window at {first['window']:.1f} s, first board at {first['board']:.1f} s"
    show("First launch ever, with the first week", f"{first['ready']:.1f} s", beside)
