"""QA's inbox in the window: correcting a reading, the log, and dealing with missing words."""

import pytest
from PySide6.QtWidgets import QApplication

from editor.desk.qa.adopting import adopt
from editor.desk.schedule.publishing import publish
from tests.desk.reports.test_as_served import point_at
from tests.desk.shipping import ZEN, discard, old_puzzle, set_time, ship
from tests.support import STAR

TICKETS = """Ticket ID,Created at,Subject,Description
1,2027-01-04 09:10,Help,what about <b>quiz</b>
2,2027-01-04 09:20,Bug,the classic refused dope
3,2027-01-04 09:30,Refund,I was charged twice
"""


@pytest.fixture
def ui(launch, desk, clock, tmp_path):
    ship(desk, STAR, mode="classic", edits=[discard("dope")])
    ship(desk, edits=[discard("erg")])
    set_time(clock, "2027-01-07T12:00Z")
    (tmp_path / "www").mkdir()
    point_at(desk, tmp_path / "www")
    publish(desk, tmp_path / "www")
    (tmp_path / "tickets.csv").write_text(TICKETS)
    return launch(desk.workspace, "quinn", clock)


def load(ui, tmp_path):
    view = ui.view("qa")
    ui.drop_file(tmp_path / "tickets.csv")
    ui.finish_task()
    return view


def open_log(ui, view):
    view.tabs.setCurrentIndex(2)
    ui.wait(lambda: "open," in view.log.summary.text())
    return view.log


def test_an_unsure_reading_comes_first_and_is_corrected_in_place(ui, tmp_path):
    view = load(ui, tmp_path)
    page = view.reports
    assert [(r.title, bool(r.unsure)) for r in page.table.rows] == [
        ("1", True),
        ("2", False),
        ("3", False),
    ]
    assert (page.words.text(), "<b>quiz</b>" in page.wrote.toPlainText()) == ("QUIZ", True)
    page.mode.choose("mini")
    ui.type_over(page.date.text, "someday")
    ui.press("Return")
    ui.finish_task()
    assert "is not a date" in ui.toast
    ui.type_over(page.date.text, "today")
    ui.type_over(page.words, "erg")
    ui.press("Return")
    ui.finish_task()
    assert (page.table.current.answer.word, page.table.current.unsure) == ("erg", "")
    ui.click(page.reply.copy)
    assert QApplication.clipboard().text().startswith("ERG can be traced")
    assert [each.word for each in open_log(ui, view).words.rows] == ["dope", "erg"]


def test_a_ticket_about_no_word_has_no_reply_until_it_is_given_one(ui, tmp_path):
    page = load(ui, tmp_path).reports
    ui.press("Down", "Down")
    assert (page.words.text(), page.reply.copy.isEnabled()) == ("", False)
    ui.press("Return")
    ui.type("tree")
    ui.press("Return")
    ui.finish_task()
    assert (page.table.current.title, page.reply.copy.isEnabled()) == ("3", True)


def test_a_reported_word_is_amended_in_from_the_log_and_reads_fixed_once_served(ui, tmp_path):
    page = open_log(ui, load(ui, tmp_path))
    assert page.words.current.word == "dope"
    ui.click(page.missing)
    dialog = ui.dialog
    ui.press("Return")
    ui.finish_task()
    assert "needs a reason" in dialog.remark.text()
    ui.type("players know it")
    ui.press("Return")
    ui.finish_task()
    ui.finish_task()  # The offer to publish works out what it would do.
    ui.click(ui.dialog.accept_button)
    ui.finish_task()
    ui.wait(lambda: "1 fixed" in page.summary.text())
    assert page.reply.text.toPlainText().startswith("We have fixed it: DOPE now counts")


def test_an_open_report_is_marked_as_answered(ui, tmp_path):
    page = open_log(ui, load(ui, tmp_path))
    page.words.select(["quiz"])
    ui.click(page.missing)
    assert ui.dialog is None
    ui.click(page.mark)
    ui.wait(lambda: "0 open" in page.summary.text())


def test_an_archives_missing_words_are_left_out_from_verify(ui, desk, tmp_path):
    adopt(desk, old_puzzle(tmp_path / "old", letters=ZEN, listed=["zebra", "quiz"], bonus=[]))
    view = ui.view("qa")
    view.tabs.setCurrentIndex(3)
    ui.click(view.verify.run)
    ui.finish_task()
    *others, lacking = view.verify.table.rows
    assert ({row.kind for row in others}, lacking.kind) == ({"✗ Fault"}, "✗ Lacks words")
    ui.click(view.verify.missing)
    ui.dialog.action.choose("leave out")
    ui.type("our list was short")
    ui.press("Return")
    ui.finish_task()
    ui.finish_task()
    assert view.verify.table.rows == others
    assert not view.verify.missing.isVisible()
