"""The log of reports: what it keeps, how copies share it, and how each report stands."""

import shutil

import pytest

from editor.desk.core.desk import Desk
from editor.desk.qa import omissions, revisions
from editor.desk.reports import keeping, log
from editor.desk.reports.answering import answer_sheet
from editor.desk.schedule.publishing import publish
from editor.messages.errors import BadInput
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.desk.reports.test_as_served import point_at
from tests.desk.reports.test_sheet import written
from tests.desk.reports.test_tickets import HEADINGS
from tests.desk.shipping import DAY, ZEN, discard, set_time, ship, withdraw
from tests.support import CHECKOUT, MONDAY, STAR

TICKETS = CHECKOUT / "tests/cases/tickets.csv"


@pytest.fixture
def desk(desk, clock):
    ship(desk, STAR, mode="classic", edits=[discard("rail")])
    ship(desk, edits=[discard("erg")])
    set_time(clock, "2027-01-07T12:00Z")
    return desk


@pytest.fixture
def site(desk, tmp_path):
    www = tmp_path / "www"
    www.mkdir()
    point_at(desk, www)
    publish(desk, www)
    return www


def add(desk, path):
    return keeping.keep(desk, answer_sheet(desk, path).rows)


def ticket(tmp_path, message, sent="2027-01-04", number="1"):
    return written(tmp_path / "t.csv", [HEADINGS, [number, sent, "", "", message]])


def listed(desk, *keys):
    desk.refresh()
    reports = (entry.report() for entry in log.read_log(desk).entries)
    return [tuple(report[key] for key in keys) for report in reports]


def test_a_file_that_is_added_twice_is_added_once(desk):
    assert (add(desk, TICKETS), add(desk, TICKETS)) == ((5, 0), (0, 5))
    assert listed(desk, "id", "word", "date", "mode")[:3] == [
        ("8100", "tare", MONDAY, "classic"),
        ("8101", "stone", MONDAY, "classic"),
        ("8102", "rail", MONDAY, "classic"),
    ]
    assert listed(desk, "cause", "status")[2] == ("choice", "answered")
    assert len(list(desk.workspace.reports.iterdir())) == 1


def test_no_address_name_or_message_is_kept(desk, tmp_path):
    rows = [
        ["Ticket", "Name", "Word", "Message"],
        ["ann@example.com", "Ann Lee", "", "It refused erg on the mini. Ann"],
        ["Bob Ray", "Bob Ray", "bob@example.com", "secret"],
        ["3", "Cy", "Cy Dunn", "secret"],
    ]
    add(desk, written(tmp_path / "t.csv", rows))
    [file] = desk.workspace.reports.iterdir()
    kept = file.read_text().lower()
    assert '"erg"' in kept
    assert [
        text for text in ("ann", "bob", "dunn", "example", "secret", "refused") if text in kept
    ] == []


def test_rows_with_no_id_each_count_and_a_sheet_may_grow(desk, tmp_path):
    rows = [["word", "date", "mode"], *[["erg", "2027-01-04", "mini"]] * 2]
    assert add(desk, written(tmp_path / "a.csv", rows)) == (2, 0)
    rows += [["erg", "2027-01-04", "mini"], ["quiz", "2027-01-04", "classic"]]
    assert add(desk, written(tmp_path / "b.xlsx", rows)) == (2, 2)


def test_sheets_that_use_the_same_ids_for_other_reports_lose_none(desk, tmp_path):
    for word in ("erg", "quiz"):
        add(desk, written(tmp_path / "a.csv", [["id", "word", "date"], ["1", word, "2027-01-04"]]))
    assert listed(desk, "id", "word") == [("1", "erg"), ("1", "quiz")]


def test_two_support_tools_may_use_one_id(desk, tmp_path):
    for message in ("the mini refused erg", "the classic refused rail", "the mini refused erg!"):
        add(desk, ticket(tmp_path, message))
    add(desk, ticket(tmp_path, "The mini refused erg. Any news on that?"))
    assert listed(desk, "id", "word") == [("1", "erg"), ("1", "rail")]


def test_what_may_be_a_password_is_unsure_and_is_not_kept(desk, tmp_path):
    add(desk, ticket(tmp_path, 'I typed "Quixby" today to log in, and it was refused'))
    assert listed(desk, "word", "status", "message") == [("?", "open", "")]


def test_the_most_reported_words_span_days_and_causes(desk, tmp_path):
    ship(desk, ZEN, MONDAY + DAY)
    rows = [
        ["quiz", "2027-01-04", "mini"],
        ["erg", "2027-01-04", "mini"],
        ["erg", "2027-01-05", "mini"],
    ]
    add(desk, written(tmp_path / "a.csv", [["word", "date", "mode"], *rows]))
    erg, quiz = (word.report() for word in log.read_log(desk).words)
    assert (erg["word"], erg["count"], quiz["count"]) == ("erg", 2, 1)
    assert (erg["days"], erg["causes"]) == ([MONDAY, MONDAY + DAY], ["choice", "player"])


def test_a_report_is_fixed_only_once_its_amendment_is_served(desk, site, tmp_path):
    path = ticket(tmp_path, "the mini refused erg")
    add(desk, path)
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    assert listed(desk, "status") == [("open",)]
    publish(desk, site)
    [(status, cause, reply)] = listed(desk, "status", "cause", "message")
    assert (status, cause) == ("fixed", "choice")
    assert reply.startswith("We have fixed it: ERG now counts in Mini for Mon 4 Jan 2027.")
    sheet = answer_sheet(desk, path)
    assert (sheet.rows[0].report()["cause"], sheet.rows[0].answer.message) == ("amended", reply)
    assert sheet.findings == "0 reports about a fault to look into."
    (site / "2027-01-04-mini.json").unlink()
    assert listed(desk, "status") == [("open",)]


def test_a_word_that_is_refused_long_after_its_amendment_is_a_fault_again(
    desk, site, tmp_path, clock
):
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    publish(desk, site)
    set_time(clock, "2027-01-15T12:00Z")
    add(desk, ticket(tmp_path, "the mini of Jan 4 refused erg", sent="2027-01-14"))
    assert listed(desk, "cause", "status") == [("game", "open")]


def test_a_ticket_of_the_same_day_that_says_still_is_not_called_fixed(desk, site, tmp_path):
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    publish(desk, site)
    add(desk, ticket(tmp_path, 'the mini of Jan 4 still refuses "erg"', sent="2027-01-07"))
    assert listed(desk, "status", "unsure") == [("open", True)]


def test_a_ticket_that_was_logged_before_its_amendment_is_met_whatever_its_time(
    desk, site, tmp_path
):
    path = ticket(tmp_path, 'the mini of Jan 4 still refuses "erg"', sent="2027-01-08")
    add(desk, path)
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    publish(desk, site)
    assert listed(desk, "status") == [("fixed",)]
    assert answer_sheet(desk, path).rows[0].answer.is_fixed


def test_with_no_site_to_look_at_nothing_is_called_fixed(desk, tmp_path):
    add(desk, ticket(tmp_path, "the mini refused erg"))
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    [(status, reply, detail)] = listed(desk, "status", "message", "detail")
    assert (status, reply.startswith("We are correcting"), '"published"' in detail) == (
        "open",
        True,
        True,
    )
    assert keeping.close(desk, log.read_log(desk).entries) == "Marked 1 report as answered."
    assert listed(desk, "status") == [("answered",)]


def test_a_complaint_about_a_word_is_fixed_by_withdrawing_it(desk, site, tmp_path):
    add(desk, ticket(tmp_path, 'please remove "tree" from the mini'))
    assert listed(desk, "cause", "status") == [("objection", "open")]
    withdraw(desk, "tree")
    publish(desk, site)
    [(status, reply)] = listed(desk, "status", "message")
    assert (status, "TREE is no longer in" in reply) == ("fixed", True)


def test_a_report_of_a_puzzle_that_was_not_served_is_fixed_by_publishing(desk, site, tmp_path):
    (site / "2027-01-04-mini.json").unlink()
    add(desk, ticket(tmp_path, "the mini refused tree"))
    assert listed(desk, "cause", "status") == [("served", "open")]
    publish(desk, site)
    assert listed(desk, "cause", "status") == [("served", "fixed")]


def test_reported_words_can_be_amended_in_or_left_out(desk, site, tmp_path):
    ship(desk, "EMA/XLI/ZQJ", MONDAY + DAY)
    rows = [["erg", "2027-01-04"], ["email", "2027-01-05"], ["quiz", "2027-01-04"]]
    add(
        desk, written(tmp_path / "a.csv", [["word", "date", "mode"], *([*r, "mini"] for r in rows)])
    )
    erg, email = log.omissions_among(log.read_log(desk).entries)
    omissions.leave_out(desk, [email], "a brand of old")
    omissions.amend_in(desk, [erg], "players know it")
    publish(desk, site)
    assert listed(desk, "status") == [("fixed",), ("answered",), ("answered",)]


def corrected(desk, path, *typed):
    sheet = answer_sheet(desk, path)
    return keeping.correct(desk, sheet, sheet.rows[0], *typed)


def test_a_correction_is_kept_and_outlives_adding_the_file_again(desk, tmp_path):
    path = ticket(tmp_path, 'it refused "quiz"')
    add(desk, path)
    assert listed(desk, "status", "unsure") == [("open", True)]
    sheet = corrected(desk, path, "erg, tree", "today", "mini")
    assert [(r.answer.word, r.answer.date, r.unsure) for r in sheet.rows] == [
        ("erg", MONDAY, ""),
        ("tree", MONDAY, ""),
    ]
    assert add(desk, path) == (0, 2)
    assert listed(desk, "word", "unsure") == [("erg", False), ("tree", False)]
    assert [report.answer.word for report in answer_sheet(desk, path).rows] == ["erg", "tree"]
    assert corrected(desk, path, "", "", "").set_apart
    assert listed(desk, "word") == []


@pytest.mark.parametrize("typed", [("erg", "someday", "mini"), ("it was the word erg", "", "")])
def test_a_correction_that_cannot_be_read_is_refused(desk, tmp_path, typed):
    with pytest.raises(BadInput):
        corrected(desk, ticket(tmp_path, 'it refused "quiz"'), *typed)
    assert listed(desk, "word") == []


def test_a_word_column_corrects_a_ticket_from_the_command_line(desk, tmp_path):
    add(desk, ticket(tmp_path, 'it refused "quiz"'))
    rows = [
        [*HEADINGS, "word", "mode"],
        ["1", "2027-01-04", "", "", 'it refused "quiz"', "erg", "mini"],
    ]
    add(desk, written(tmp_path / "t.csv", rows))
    assert listed(desk, "id", "word") == [("1", "erg")]


def test_a_report_whose_puzzle_was_not_found_is_taken_again_once_it_is(desk, tmp_path):
    path = ticket(tmp_path, "today's mini refused zebra", sent="2027-01-05")
    add(desk, path)
    assert listed(desk, "date", "cause", "status") == [(None, "unknown", "open")]
    ship(desk, ZEN, MONDAY + DAY)
    assert (add(desk, path), add(desk, path)) == ((1, 0), (0, 1))
    assert listed(desk, "date") == [(MONDAY + DAY,)]


def test_copies_that_add_the_same_file_apart_keep_it_once_with_its_correction(
    desk, tmp_path, clock
):
    shutil.copytree(desk.workspace.root, tmp_path / "copy")
    other = Desk(Workspace(tmp_path / "copy"), "bob", now=clock)
    add(desk, TICKETS)
    corrected(desk, TICKETS, "tar", "2027-01-04", "classic")
    set_time(clock, "2027-01-08T12:00Z")
    add(other, TICKETS)
    for source, target in ((desk, other), (other, desk)):
        shutil.copytree(source.workspace.reports, target.workspace.reports, dirs_exist_ok=True)
    first = min(desk.workspace.reports.iterdir())
    shutil.copy(first, first.with_stem(f"{first.stem} (conflicted copy)"))
    words = [("tar",), ("stone",), ("rail",), ("dopes",), ("mucho",)]
    assert listed(desk, "word") == listed(other, "word") == words


def test_closing_a_report_on_one_copy_does_not_undo_a_correction_on_another(desk, tmp_path, clock):
    path = ticket(tmp_path, 'it refused "quiz"')
    add(desk, path)
    shutil.copytree(desk.workspace.root, tmp_path / "copy")
    other = Desk(Workspace(tmp_path / "copy"), "bob", now=clock)
    corrected(desk, path, "tree", "today", "mini")
    keeping.close(other, log.read_log(other).entries)
    shutil.copytree(other.workspace.reports, desk.workspace.reports, dirs_exist_ok=True)
    assert listed(desk, "word", "status") == [("tree", "open")]


def test_a_damaged_file_is_named_and_the_rest_are_read(desk):
    add(desk, TICKETS)
    (desk.workspace.reports / "broken.json").write_text("{")
    found = log.read_log(desk)
    assert (len(found.entries), "queue/reports/broken.json" in found.faults[0]) == (5, True)


def test_a_guessed_puzzle_that_is_still_being_played_is_not_given_away(desk, tmp_path, clock):
    set_time(clock, "2027-01-04T12:00Z")
    add(desk, ticket(tmp_path, 'it refused "tree"'))
    assert listed(desk, "message")[0][0].startswith("Which puzzle were you playing?")


def test_version_1_of_the_log_and_of_omissions_opens(desk):
    fixture = CHECKOUT / "tests/fixtures/reports-version-1"
    shutil.copytree(fixture, desk.workspace.root, dirs_exist_ok=True)
    desk.refresh()
    assert desk.problems == []
    assert listed(desk, "id", "word", "cause", "status") == [
        ("1", "erg", "choice", "answered"),
        ("2", "stel", "choice", "answered"),
        ("3", "tree", "game", "answered"),
    ]
    note = desk.archive.published(MONDAY, "mini").left_out["stel"]
    assert note == "ada on Thu 7 Jan 2027: the old list was short"
