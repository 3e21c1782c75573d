"""Reading tickets as a support tool exports them."""

import datetime as dt

import pytest

from editor.desk.reports import cues, naming
from editor.desk.reports.answering import answer_sheet
from editor.exchange.dates import DateOrder
from editor.messages.errors import BadInput
from tests.desk.reports.test_sheet import rows_in, written
from tests.desk.shipping import DAY, KIDS, TREE, discard, set_time, ship
from tests.support import CHECKOUT, MONDAY, STAR

HEADINGS = ["Ticket ID", "Created at", "Requester", "Subject", "Description"]
THEIR_GAME = '[game_format]\nfirst_day = "2025-11-12"\nmodes = { mini = "quick" }\n'  # Monday: 419


@pytest.fixture
def desk(desk, clock):
    ship(desk, STAR, mode="classic", edits=[discard("dope")])
    ship(desk, TREE)
    ship(desk, KIDS, mode="kids-mini")
    ship(desk, "CVET/IEOO/GTED/AELA", MONDAY + DAY, "classic")
    set_time(clock, "2027-01-20T12:00Z")
    return desk


@pytest.fixture
def read(desk, tmp_path):
    """Reads one ticket, and gives its reports as they are printed."""

    def reports(message, subject="", sent="2027-01-04 09:10", sender="ann.lee@example.com"):
        path = written(tmp_path / "t.csv", [HEADINGS, ["7", sent, sender, subject, message]])
        return [report.report() for report in answer_sheet(desk, path).rows]

    return reports


def words(reports):
    return " ".join(report["word"] for report in reports)


def puzzle(reports):
    [(date, mode)] = {(report["date"], report["mode"]) for report in reports}
    return date.day, mode


def test_a_real_export_is_read(desk):
    found = [r.report() for r in answer_sheet(desk, CHECKOUT / "tests/cases/tickets.csv").rows]
    assert [(r["id"], r["word"], r["date"], r["mode"]) for r in found] == [
        ("8100", "tare", MONDAY, "classic"),
        ("8101", "stone", MONDAY, "classic"),
        ("8102", "rail", MONDAY, "classic"),
        ("8103", "", None, None),
        ("8104", "dopes", MONDAY, "classic"),
        ("8104", "mucho", MONDAY, "classic"),
    ]
    assert (found[3]["answer"], found[3]["message"]) == (None, "")


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("I entered \u201cdope\u201d and it was refused.\n\nRegards,\nRose Stone", "dope"),
        ("It took STAR but not STARE", "stare"),
        ("WHY IS DOPE NOT A WORD", "dope"),
        ("I spelled D-O-P-E and got nothing", "dope"),
        ("<p>It won&#39;t take <b>dope</b></p><p>Sent from my iPhone</p>", "dope"),
        ("These were refused:\n- dope\n- stone\n- tare", "dope stone tare"),
        ('It would not accept "today" on the mini', "today"),
        ("why isn't café a word", "cafe"),
        ("Any news?\n\nOn Mon, 4 Jan 2027, Ann wrote:\n> It refused dope", "dope"),
        ("It rejected my word and I know that it is real. Please fix.", ""),
        ("My card isn't accepted, and I lost my streak", ""),
        ("Love the game! Ann", ""),
        ('Hi it\'s Zelda Quimby, "dope" was refused', "dope"),
        ("Hello this is Marge, DOPE didn't work", "dope"),
        ("Hola, dope was refused", "dope"),
        ('"dope" is STILL refused', "dope"),
        ("", ""),
    ],
)
def test_the_words_that_a_message_complains_of(read, message, named):
    assert words(read(message)) == named


@pytest.mark.parametrize(
    ("message", "sent", "day", "mode"),
    [
        ("it refused dope", "2027-01-04 09:10", 4, "classic"),
        ("it refused dope", "2027-01-06 09:10", 4, "classic"),  # The board is the evidence.
        ("yesterday's big one refused zebra", "2027-01-05T23:50:00-08:00", 4, "classic"),
        ("today's big one refused dope", "Jan 5, 2027 9:10 AM", 5, "classic"),
        ("the little one refused zebra", "04/Jan/27 9:10 AM", 4, "mini"),
        ("my daughter was refused zebra on the 3x3", "1799053800", 4, "kids-mini"),
        ("Quick #419 refused zebra", "Mon, 11 Jan 2027 09:10:00 +0000", 4, "mini"),
        ("classic 420 refused zebra", "13/01/2027 09:10", 5, "classic"),
        ("quick question: why was dope refused on Monday?", "1/13/27 9:10", None, None),
        ("it refused zebra. The board was STAR/ENIL/DOPE/MUCH", "2027-01-19", 4, "classic"),
        ("today's classic refused zebra", "46392.38", 5, "classic"),
        ("the 4x4 on Jan 5th refused zebra", "", 5, "classic"),
    ],
)
def test_the_puzzle_that_a_message_is_about(read, desk, message, sent, day, mode):
    desk.workspace.settings_file.write_text(THEIR_GAME)
    desk.refresh()
    [report] = read(message, sent=sent)
    if day:
        assert puzzle([report]) == (day, mode)
    else:  # That Monday has no puzzle, and the search does not wander off to one that has.
        assert (report["date"].day, report["answer"], report["unsure"]) == (11, "no_puzzle", True)


def test_an_unsure_reading_says_so(read):
    [clear] = read('Today\'s classic refused "dope"')
    assert not clear["unsure"]
    for report, cause in (
        (read('It refused "quiz"')[0], "It could as well be"),
        (read('#77 refused "dope"')[0], "first_day"),
        (read('It refused "dope" yesterday', sent="a while ago")[0], "is not a date"),
        (read('It refused "dope"', sent="04/01/2027 09:10")[0], None),
    ):
        assert report["unsure"] == bool(cause)
        assert (cause or "") in report["detail"]


def test_a_time_that_could_be_two_past_days_is_unsure_until_its_order_is_given(
    desk, clock, tmp_path
):
    set_time(clock, "2027-06-01T12:00Z")
    path = written(tmp_path / "t.csv", [HEADINGS, ["7", "04/01/2027 9:10", "", "", "refused dope"]])
    assert "either of two days" in answer_sheet(desk, path).rows[0].unsure
    [report] = answer_sheet(desk, path, DateOrder.DAY_FIRST).rows
    assert (report.answer.date, report.unsure) == (MONDAY, "")


def test_a_run_of_days_shows_the_order_of_the_tickets_times(desk, clock, tmp_path):
    set_time(clock, "2027-12-01T12:00Z")
    rows = [[day, f"0{day}/01/2027 09:10", "", "", "classic refused zebra"] for day in (4, 5)]
    reports = answer_sheet(desk, written(tmp_path / "t.csv", [HEADINGS, *rows])).rows
    assert [(r.answer.date, r.unsure) for r in reports] == [(MONDAY, ""), (MONDAY + DAY, "")]


def test_it_counted_last_week_is_answered_with_both_days(read, desk):
    ship(desk, "DOPE/XXZZ/STAR/LINK", dt.date(2026, 12, 28), "classic")
    both = (
        "DOPE counted in Classic for Mon 28 Dec 2026, but does not in Classic for Mon 4 Jan 2027."
    )
    for message in (
        "Why was dope refused? It counted last week.",
        "why isnt dope a word?? it counted last week",
        "DOPE was accepted last Monday but not today",
    ):
        [report] = read(message)
        assert (puzzle([report]), both in report["message"]) == ((4, "classic"), True), message
    [report] = read("Why was dope refused?")  # This player may yet play that puzzle.
    assert (both in report["message"], both in report["detail"]) == (False, True)


@pytest.mark.parametrize(
    ("cell", "named"),
    [
        ("why isnt tare a word?? todays big one", "tare"),
        ("dopes, mucho", "dopes mucho"),
        ("dopes and mucho", "dopes mucho"),
        ("ice cream", "ice cream"),
        ("A1 B1 C1 D1", "star"),
        ("I was charged twice for hints", ""),
        ("-", ""),
    ],
)
def test_a_word_column_may_hold_sentences_or_several_words(desk, tmp_path, cell, named):
    rows = [["word", "date", "mode"], [cell, "2027-01-04", "classic"]]
    sheet = answer_sheet(desk, written(tmp_path / "t.csv", rows))
    assert (words(report.report() for report in sheet.rows), sheet.problems) == (named, [])


@pytest.mark.parametrize("mode", ["ladder", ""])
def test_a_ladders_steps_in_a_word_column_stay_together(desk, tmp_path, mode):
    rows = [["word", "mode"], ["cold cord word worm", mode]]
    [report] = answer_sheet(desk, written(tmp_path / "t.csv", rows)).rows
    assert report.answer.word == "cold cord word worm"


def test_a_time_that_is_not_needed_raises_no_doubt(desk, tmp_path):
    rows = [["word", "date", "mode", "time"], ["tree", "2027-01-04", "mini", "09:10"]]
    assert answer_sheet(desk, written(tmp_path / "t.csv", rows)).rows[0].unsure == ""


def test_a_code_for_a_mode_is_not_looked_for_in_a_message(read, desk):
    desk.workspace.settings_file.write_text('[game_format]\nmodes = { mini = "3" }\n')
    desk.refresh()
    assert puzzle(read('I tried "dope" 3 times')) == (4, "classic")


def test_a_message_that_is_too_long_to_read_whole_is_not_set_apart_in_silence(read):
    [report] = read("Thank you all. " * 300 + 'It refused "dope".')
    assert (report["answer"], "only its start" in report["detail"]) == (None, True)


def test_what_qa_fills_in_comes_before_the_message(desk, tmp_path):
    rows = [
        ["Created", "Message", "Word", "Mode"],
        ["2027-01-05", "yesterday's mini refused tree", "zebra", "classic"],
        ["2027-01-05", "yesterday's mini refused tree", "", ""],
    ]
    answers = [r.answer for r in answer_sheet(desk, written(tmp_path / "t.csv", rows)).rows]
    assert [(a.word, a.slot) for a in answers] == [
        ("zebra", (MONDAY, "classic")),
        ("tree", (MONDAY, "mini")),
    ]


def test_another_tools_columns_are_read_and_its_other_headings_are_no_slips(desk, tmp_path):
    rows = [
        ["Tickets of the week"],
        ["#", "Date", "Model", "Code", "Title", "Comment", "Body"],
        ["12", "2027-01-05 10:00", "Pixel", "a", "Help", "", "yesterday's classic refused zebra"],
    ]
    [report] = answer_sheet(desk, written(tmp_path / "t.xlsx", rows)).rows
    assert (report.source.id, report.answer.word, report.answer.date) == ("12", "zebra", MONDAY)
    with pytest.raises(BadInput, match='Did you mean "word"'):
        answer_sheet(desk, written(tmp_path / "t.csv", [["Wordd", "Message"], ["tree", "Hi"]]))


def test_messages_under_an_unknown_heading_are_read_and_a_lack_of_them_is_told(desk, tmp_path):
    rows = [["Subject", "Team", "Player says"], ["Help", "Tier one", "the classic refused zebra"]]
    sheet = answer_sheet(desk, written(tmp_path / "t.csv", rows))
    assert (sheet.rows[0].answer.word, sheet.trouble) == ("zebra", "")
    sheet = answer_sheet(desk, written(tmp_path / "t.csv", [row[:2] for row in rows]))
    assert "only subjects were read" in sheet.trouble


@pytest.mark.parametrize("heading", ["Opened on", "Ticket created - Date", "Timestamp"])
def test_a_time_is_found_under_other_headings(desk, tmp_path, heading):
    rows = [
        ["What went wrong?", heading, "Subject"],
        ["today's classic refused zebra", "2027-01-05", ""],
    ]
    [report] = answer_sheet(desk, written(tmp_path / "t.csv", rows)).rows
    assert (report.answer.date, report.unsure) == (MONDAY + DAY, "")


def test_a_forms_export_is_read_and_a_sheet_with_no_messages_is_told_what_it_needs(desk, tmp_path):
    rows = [["Timestamp", "What went wrong?"], ["2027-01-04", "the classic refused zebra"]]
    assert answer_sheet(desk, written(tmp_path / "t.csv", rows)).rows[0].answer.word == "zebra"
    for headings in (["Timestamp", "Score"], ["Who", "Score"]):
        with pytest.raises(BadInput, match='"Description" or "Message"'):
            answer_sheet(desk, written(tmp_path / "t.csv", [headings, ["2027-01-04", "3"]]))


def test_today_is_unsure_in_a_ticket_with_no_time(read):
    [report] = read('The classic on Monday refused "dope"', sent="")
    assert (report["unsure"], "has no time" in report["detail"]) == (True, True)


@pytest.mark.parametrize("word", ["tree", "shit"])
def test_a_player_who_objects_to_a_word_is_not_told_how_to_trace_it(read, word):
    [report] = read(
        f'The mini on 4 January accepted "{word}". That is offensive.', sent="2027-01-09"
    )
    assert (report["cause"], puzzle([report])) == ("objection", (4, "mini"))
    assert report["message"].endswith("Our editors will look at it.")
    [report] = read('The classic refused "dope", which is not rude')
    assert report["cause"] == "choice"


def test_the_export_has_a_row_for_each_word_and_handcaps_replies_are_not_read_again(desk, tmp_path):
    out = tmp_path / "out.csv"
    answer_sheet(desk, CHECKOUT / "tests/cases/tickets.csv").export(out)
    headings, *rows = rows_in(out)
    found = [dict(zip(headings, row, strict=True)) for row in rows]
    assert sorted(row["word read"] for row in found if row["Ticket ID"] == "8104") == [
        "dopes",
        "mucho",
    ]
    assert (found[-1]["cause"], found[-1]["message"]) == ("About no word", "")
    again = {(r.source.id, r.answer.word) for r in answer_sheet(desk, out).rows if r.answer}
    assert again == {(row["Ticket ID"], row["word read"]) for row in found[:-1]}


def test_an_answered_sheet_keeps_a_time_whose_heading_has_a_note(desk, tmp_path):
    rows = [["Time (UTC)", "Message"], ["2027-01-05", "today's classic refused zebra"]]
    path = written(tmp_path / "t.csv", rows)
    answer_sheet(desk, path).export(path)
    assert answer_sheet(desk, path).rows[0].answer.date == MONDAY + DAY


def test_progress_is_told(desk):
    steps = []
    answer_sheet(desk, CHECKOUT / "tests/cases/tickets.csv", None, lambda *step: steps.append(step))
    assert (steps[0], steps[-1]) == (("Reading reports", 0, 5), ("Answering reports", 4, 5))


def test_every_cue_has_a_weight():
    assert {*cues.BEFORE, *cues.AFTER, *cues.REFUSALS, *cues.SUCCESSES} <= naming.WEIGHTS.keys()
