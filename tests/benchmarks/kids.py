"""Times a producer's marks with a quarter of a year queued, and a month's approval and PDF."""

import datetime as dt
import time
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.desk.kids import word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.review import clean_boards
from editor.desk.words import house
from editor.ui.app import apply_style, tune_interpreter
from editor.ui.kids.pdf import write_pdf
from editor.ui.window import MainWindow
from editor.words.house import HouseList
from tests.benchmarks.common import NEW_YEAR, scratch_desk, show

JANUARY = NEW_YEAR, dt.date(2027, 1, 31)


def cpu_milliseconds(step):
    started = time.process_time()
    step()
    for _ in range(2):  # The first pass may only lay out what the second paints.
        QApplication.processEvents()
    return 1000 * (time.process_time() - started)


def report_marks(view, desk, when):
    for name, key in (("fine", "F"), ("too hard", "H"), ("unsuitable", "U")):
        view.table.select([next(row.word for row in view.table.rows if row.awaits_vetting)])
        before = len(desk.house.entries)
        press = getattr(Qt.Key, f"Key_{key}")
        spent = [cpu_milliseconds(lambda k=press: QTest.keyClick(view.table, k)) for _ in range(15)]
        assert len(desk.house.entries) >= before + 15, "A key marked no word."
        afresh = cpu_milliseconds(lambda: word_survey.survey(desk))
        figure = f"median {median(spent):.0f} ms, worst {max(spent):.0f} ms"
        show(f"Mark {name}, {when}", figure, f"a survey afresh: {afresh:.0f} ms")


def sign_off(desk, words):
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, words, "fine"))


def main():
    app = QApplication([])
    apply_style(app)
    tune_interpreter(app)
    desk = scratch_desk("kids")
    desk.workspace.settings_file.write_text("seed = 0\nrequire_sign_off = true")
    desk.refresh()
    modes = word_survey.kids_modes(desk)
    generating.generate(desk, proposing.open_slots(desk, NEW_YEAR, 91, modes))
    month, path = word_survey.survey(desk, *JANUARY), desk.workspace.root / "month.pdf"
    write_pdf(desk, month, path)
    pages = path.read_bytes().count(b"/Type /Page\n")
    show("A month's PDF", f"{pages} pages", f"{len(month.words)} words, {len(month.families)} rows")

    window = MainWindow(desk.workspace)
    window.show()
    window.activateWindow()
    while window.controller.task:
        QTest.qWait(20)
    window.controller.navigated.emit("kids", None)
    QTest.qWait(200)
    view, session = window.views.view("kids"), window.controller.session
    show("Kids boards queued", f"{len(session.desk.reviews)}", "all times are CPU time")
    report_marks(view, session.desk, "with none vetted")
    rows = word_survey.survey(session.desk, *JANUARY).families
    sign_off(desk, [word for row in rows if row.awaits_vetting for word in row.covered])
    window.controller.reload()
    report_marks(view, session.desk, "with a month vetted")
    clean, _ = clean_boards.find(session.desk, *JANUARY, modes)
    spent = cpu_milliseconds(lambda: session.approve_clean(clean))
    show(f"Approve {len(clean)} clean boards", f"{spent:.0f} ms")
    show("Undo that", f"{cpu_milliseconds(session.undo):.0f} ms")
    window.close()
