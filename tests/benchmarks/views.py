"""Times the opening of every view, on a week's workspace and on ten years'."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.app import apply_style, tune_interpreter
from editor.ui.shell.commands import VIEWS
from editor.ui.window import MainWindow
from tests.benchmarks.archives import TEN_YEARS, WEEK, archive
from tests.benchmarks.common import show
from tests.benchmarks.window import gaps_while_busy, milliseconds


def openings(workspace):
    """The milliseconds until each view is painted, in one window: first visits, then second."""
    window = MainWindow(workspace)
    window.showNormal()
    window.resize(1280, 720)
    gaps_while_busy(window.controller)
    QTest.qWait(2000)  # for the queue's counts

    def visit(name, subject=None):
        def go():
            window.controller.navigated.emit(name, subject)
            gaps_while_busy(window.controller)

        return milliseconds(go)

    names = [*list(VIEWS)[1:], "review"]
    times = {f"{VIEWS[name]}": visit(name) for name in names}
    times["Words, on a word"] = visit("words", "stone")
    times |= {f"{VIEWS[name]}, again": visit(name) for name in names}
    window.close()
    return times


def main():
    app = QApplication([])
    apply_style(app)
    tune_interpreter(app)
    week, ten_years = archive(WEEK), archive(TEN_YEARS)
    for workspace in (week, ten_years):
        openings(workspace)  # Fills the cache on disk, as any earlier day would have.
    small, large = openings(week), openings(ten_years)
    show("Opening a view", "a week", "ten years")
    for name in small:
        show(name, f"{small[name]:.0f} ms", f"{large[name]:.0f} ms")
