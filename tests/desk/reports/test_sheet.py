"""Answering a sheet of player reports, and writing it back out."""

import csv
import datetime as dt

import openpyxl
import pytest

from editor.desk.reports.answering import answer_sheet
from editor.games.published import Blame
from editor.messages.errors import BadInput
from tests.desk.shipping import DAY, KIDS, TREE, ZEN, damage, discard, set_time, ship
from tests.support import MONDAY

HEADINGS = ["Ticket", "Type", "Word", "Date", "Mode", "Message"]
ROWS = [
    ["007", "Bug", "quiz", "2027-01-04", "mini", "broken, again"],
    ["8", "Bug", "QUIZ", "4 Jan 2027", "Mini", ""],
    ["9", "Bug", "", "2027-01-04", "mini", ""],
    ["10", "Bug", "erg", "2027-01-04", "mini", ""],
    ["11", "Bug", "green", "2027-01-04", "mini", "Zoë asks"],
    ["12", "Bug", "tree", "2027-01-04", "mini", ""],
    ["13", "Bug", "gel", "2027-01-04", "mini", ""],
]


@pytest.fixture
def published(desk):
    damage(ship(desk, edits=[discard("erg")]), lambda puzzle: puzzle["listed"].remove("green"))
    return desk


def written(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return path


def rows_in(path):
    if path.suffix == ".xlsx":
        rows = openpyxl.load_workbook(path).active.values
        return [["" if cell is None else str(cell) for cell in row] for row in rows]
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_sheet_is_answered_grouped_and_written_back(published, tmp_path, suffix):
    sheet = answer_sheet(published, written(tmp_path / f"in{suffix}", [HEADINGS, *ROWS]))
    assert [(group.word, group.answer, len(group.reports)) for group in sheet.groups] == [
        ("green", "missing_from_file", 1),
        ("tree", "listed", 1),
        ("erg", "discarded", 1),
        ("quiz", "missing_letter", 2),
        ("gel", "not_adjacent", 1),
    ]
    [bad] = sheet.problems
    assert bad.problem.startswith("Row 4: It names no word")

    sheet.export(tmp_path / f"out{suffix}")
    headings, *rows = rows_in(tmp_path / f"out{suffix}")
    assert headings[:9] == [*HEADINGS, "answer", "cause", "handcap message"]
    assert [row[:6] for row in rows] == [ROWS[index] for index in (4, 5, 3, 0, 1, 6, 2)]
    assert rows[0][6:8] == ["missing_from_file", "A fault in the puzzle"]
    assert "ada" in rows[2][9]
    assert "ada" not in rows[2][8]
    assert rows[-1][7:10] == ["Bad row", "", bad.problem]


def test_an_answered_sheet_can_be_answered_again_and_again(published, tmp_path):
    path = written(tmp_path / "reports.csv", [HEADINGS, *ROWS])
    for _ in range(3):
        answer_sheet(published, path).export(path)
    headings = [heading.lower() for heading in rows_in(path)[0]]
    assert len(set(headings)) == len(headings) == 24


def test_a_workbooks_own_types_are_read_as_typed(published, tmp_path):
    rows = [
        ["word", "date", "mode"],
        [True, MONDAY, "mini"],
        ["tree", dt.datetime.fromisoformat("2027-01-04T18:30"), "mini"],
    ]
    found = [
        row.report() for row in answer_sheet(published, written(tmp_path / "r.xlsx", rows)).rows
    ]
    assert [(r["word"], r["date"], r["answer"]) for r in found] == [
        ("true", MONDAY, "missing_letter"),
        ("tree", MONDAY, "listed"),
    ]


def test_a_date_or_mode_that_cannot_be_read_widens_the_search_and_says_so(published, tmp_path):
    rows = [
        ["word", "date", "mode"],
        ["tree", "04/01/2027", "mini"],
        ["tree", "2027-01-04", "minni"],
        ["tree", "someday", "chess"],
        ["tree", "#419", "little one"],
        ["tree", "2027-01-04", "mini"],
    ]
    found = [r.report() for r in answer_sheet(published, written(tmp_path / "r.csv", rows)).rows]
    assert {(r["date"], r["mode"], r["answer"]) for r in found} == {(MONDAY, "mini", "listed")}
    assert [r["unsure"] for r in found] == [True, True, True, True, False]
    causes = ["is ambiguous", '"minni" is not a mode', '"someday" is not a date', "first_day"]
    for report, cause in zip(found, causes, strict=False):
        assert cause in report["detail"]


def test_vague_rows_are_answered_for_the_likeliest_puzzle(published, tmp_path):
    ship(published, ZEN, MONDAY + DAY)
    rows = [["word", "board"], ["zebra", ""], ["zebra", TREE]]
    sheet = answer_sheet(published, written(tmp_path / "r.csv", rows))
    vague, by_letters = (row.report() for row in sheet.rows)
    assert (vague["date"], [other["date"] for other in vague["others"]]) == (MONDAY + DAY, [MONDAY])
    assert "likeliest of 2 puzzles" in vague["detail"]
    assert (by_letters["date"], by_letters["others"]) == (MONDAY, [])


def test_a_damaged_puzzle_is_a_real_fault_and_not_a_bad_row(desk, tmp_path):
    ship(desk).write_text("{")
    sheet = answer_sheet(desk, written(tmp_path / "r.csv", [HEADINGS, ROWS[0]]))
    assert (sheet.problems, sheet.groups[0].blame) == ([], Blame.FILE)
    assert "approved/2027-01-04-mini.json" in sheet.rows[0].report()["detail"]


def test_a_sheet_needs_words_or_messages(desk, tmp_path):
    with pytest.raises(BadInput, match='no "word" column'):
        answer_sheet(desk, written(tmp_path / "r.csv", [["date", "mode"], ["2027-01-04", "mini"]]))


def test_informal_dates_and_modes_narrow_the_search(published, tmp_path, clock):
    ship(published, KIDS, mode="kids-mini")
    set_time(clock, "2027-01-05T12:00Z")
    rows = [
        ["word", "date", "mode"],
        ["dam", "yesterday", "kids"],
        ["tree", "Jan 4", "3x3"],
        ['"Tree."', "Monday", "daily"],
        ["tree", "today", "kids"],
    ]
    sheet = answer_sheet(published, written(tmp_path / "r.csv", rows))
    assert [(r["mode"], r["answer"]) for r in (row.report() for row in sheet.rows)] == [
        ("kids-mini", "listed"),
        ("mini", "listed"),
        ("mini", "listed"),
        (None, "no_puzzle"),
    ]
    assert (sheet.problems, sheet.findings) == ([], "3 reports about a fault to look into.")


def test_numbers_stay_numbers_and_text_stays_text(published, tmp_path):
    when = dt.datetime.fromisoformat("2027-01-04T18:30")
    own = ["tree", 1042, -2.5, "007", "12", when, True]
    path = written(tmp_path / "r.xlsx", [["word", *"abcdef"], own])
    answer_sheet(published, path).export(tmp_path / "out.xlsx")
    assert list(list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1][:7]) == own

    own = ["tree", "1042", "-2.50", "007", "1234567890123456", "=1+1"]
    sheet = answer_sheet(published, written(tmp_path / "r.csv", [["word", *"abcde"], own]))
    sheet.export(tmp_path / "out.csv")
    assert rows_in(tmp_path / "out.csv")[1][:6] == [*own[:5], "'=1+1"]
    sheet.export(tmp_path / "out.xlsx")
    found = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1]
    assert list(found[:6]) == ["tree", 1042, -2.5, *own[3:]]
