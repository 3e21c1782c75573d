import csv
import datetime as dt
import io

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor.exchange.sheets.reader import read_sheet
from editor.exchange.sheets.writer import sheet_bytes
from editor.messages.errors import BadInput
from tests.exchange.support import AWKWARD

JAN_4 = dt.date(2027, 1, 4)


def write_sheet(path, *content):
    path.write_bytes(sheet_bytes(path, *content))


def test_a_written_workbook_is_ready_to_work_in(tmp_path):
    rows = [["=1+1", None, JAN_4, 7], ["TRUE", "#N/A", None, -1]]
    path = tmp_path / "out.XLSX"
    write_sheet(path, ["word", "mark", "date", "n"], rows, {"mark": ["ok", "no"]}, "Kids: words")
    sheet = openpyxl.load_workbook(path)["Kids  words"]
    assert (sheet.freeze_panes, sheet["A1"].font.bold) == ("A2", True)
    assert [sheet[name].data_type for name in ("A2", "A3", "B3", "C2", "D2")] == list("sssdn")
    [rule] = sheet.data_validations.dataValidation
    assert (rule.formula1, "B3" in rule, "B1" in rule) == ('"ok,no"', True, False)


def test_a_written_csv_runs_no_formula(tmp_path):
    write_sheet(tmp_path / "out.csv", ["a", "b"], [["=1", -1], ["NULL", JAN_4], ["\0\ud800", None]])
    expected = "\ufeffa,b\r\n'=1,-1\r\nNULL,2027-01-04\r\n??,\r\n"
    assert (tmp_path / "out.csv").read_bytes().decode() == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [("out.xls", "must end in"), ("gone/out.csv", "no folder"), ("out.xlsx", "32,767")],
)
def test_a_refused_write_leaves_nothing(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        write_sheet(tmp_path / name, ["word"], [["x" * 40_000]])
    assert list(tmp_path.iterdir()) == []


TEXT = st.lists(
    st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1), max_size=5
).map("".join)
DAYS = st.dates(dt.date(1900, 1, 1), dt.date(2999, 12, 31))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@given(rows=st.lists(st.tuples(TEXT, DAYS, TEXT), max_size=4))
def test_what_is_written_is_read_back_unchanged(saved, suffix, rows):
    path = saved("", f"out{suffix}")
    write_sheet(path, ["word", "date", "note"], rows)
    sheet = read_sheet(path, {"word": [], "date": []}, ["word"])
    assert [(row.cells[0], row.date("date"), row.cells[2]) for row in sheet.rows] == rows


FORMULAS = [
    "x;=1+1",
    "x,+1",
    "x\t@A1",
    "x\n-1",
    "x\r=1",
    " =1",
    '"=1',
    'x; "=1',
    "x;'=1",
    "\t=1",
    "x;\u00a0=1",
    "x;\uff1d1",
    ";;=1;=2",
    "'\t'=1",
]
RISKY = st.text("=+-@,;\t\r\n\"' x", max_size=8) | st.sampled_from(FORMULAS)


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@given(rows=st.lists(st.tuples(RISKY, st.just("lane"), RISKY), max_size=3))
@example(rows=[(text, "lane", text) for text in FORMULAS])
def test_text_stays_text_whatever_a_spreadsheet_splits_on(saved, suffix, rows):
    path = saved("", f"out{suffix}")
    write_sheet(path, ["by;=1", "word", "note"], rows)
    text = path.read_bytes().decode("utf-8-sig")
    for delimiter in ",;\t":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            seen = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, quoting=quoting)
            cells = [cell.lstrip(' \t\r\n"\u00a0') for row in seen for cell in row]
            assert [cell for cell in cells if cell.startswith(tuple("=+-@\uff1d"))] == []
    sheet = read_sheet(path, {"word": []}, ["word"])
    assert (sheet.headings[0], [row.cells for row in sheet.rows]) == ("by;=1", rows)


def test_a_negative_number_cannot_make_a_formula_of_its_row(tmp_path):
    write_sheet(tmp_path / "out.csv", ["a", "b"], [[-1, "A1"], ["well-known, a+b", -1]])
    expected = '\ufeffa,b\r\n\'-1,A1\r\n"well-known, a+b",-1\r\n'
    assert (tmp_path / "out.csv").read_bytes().decode() == expected
