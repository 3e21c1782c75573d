import datetime as dt
import io
import struct
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.exchange import limits
from editor.exchange.dates import DateOrder
from editor.exchange.sheets.reader import read_sheet
from editor.exchange.word_lists.reader import read_words
from editor.messages.errors import BadInput
from tests.exchange.support import AWKWARD, ENCODINGS, book, cases, encoded

COLUMNS = {"word": ["guess"], "mode": ["game mode"], "date": []}
JAN_4, JAN_13, APRIL_1 = dt.date(2027, 1, 4), dt.date(2027, 1, 13), dt.date(2027, 4, 1)
CLEAN = "word,mode,date\ncafé,mini,2027-01-04\ntrue,classic,2027-01-13\n"
ROWS = [["word", "mode", "date"], ["café", "mini", JAN_4], ["true", "classic", JAN_13]]
VALUES = [tuple(row) for row in ROWS[1:]]
WORKSHEET = "xl/worksheets/sheet1.xml"


def edited(content, old, new, part=WORKSHEET):
    copy = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old.encode() in source.read(part)
        for name in source.namelist():
            data = source.read(name)
            target.writestr(
                name, data.replace(old.encode(), new.encode()) if name == part else data
            )
    return copy.getvalue()


def with_row(xml):
    return edited(book(ROWS), "</sheetData>", f"{xml}</sheetData>")


def with_chart_tab(content):
    made, copy = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    made.create_chartsheet()
    made.save(copy)
    return copy.getvalue()


def declaring(content, size):
    """The workbook, with its directory claiming another size for the first worksheet."""
    at = content.rindex(WORKSHEET.encode()) - 22
    return content[:at] + struct.pack("<I", size) + content[at + 4 :]


@pytest.fixture(scope="module")
def read(saved):
    return lambda content, **how: read_sheet(saved(content), COLUMNS, ["word", "mode"], **how)


def values(sheet):
    assert [row.problem for row in sheet.rows if row.problem] == []
    return [(row.text("word"), row.text("mode"), row.date("date")) for row in sheet.rows]


SAME = {
    **{name: encoded(CLEAN, name) for name in ENCODINGS},
    "utf-16 from a curly quote": f"“Reports”\n{CLEAN}".encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "titles": f"Player reports, week 1\nMade by:,Ada\n\n{CLEAN}",
    "comments": f'# has, word, mode\n# a 12" note,"\n# word,mode,date\n{CLEAN}',
    "code fences": f"```csv\n{CLEAN}```\n",
    "blank rows": CLEAN.replace("\n", '\n\n , ,\n"",""\n'),
    "spaces": CLEAN.replace(",", "\u00a0 ,\u200b "),
    "spaced quotes": '"' + CLEAN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
    "hundreds of empty columns": CLEAN.replace("\n", "," * 500 + "\n"),
    "other columns": '#,date,,mode,word,\n1,2027-01-04,"a\nb, c",mini,café,x\n'
    "2,13/1/2027,,classic,true",
    "repeated header": CLEAN.replace("true", "\ufeffWord,Mode,Date\ntrue"),
    "other headings": CLEAN.replace("word,mode,date", " GUESS ,Game_Mode,Date:"),
    "timestamps": CLEAN.replace("04", "04T23:30:00-05:00").replace("13", "13 9:05 PM"),
    "order from the column": "word,mode,date\ncafé,mini,1/4/2027\ntrue,classic,1/13/2027 08:00",
    "workbook": book(ROWS),
    "typed cells": book(
        [ROWS[0], ["café", "mini", dt.datetime.combine(JAN_4, dt.time(9))], [True, *ROWS[2][1:]]]
    ),
    "titled workbook": book([["Reports"], [], *([None, *row] for row in ROWS)]),
    "unnamed last column": book([ROWS[0], [*ROWS[1], "=A1"], ROWS[2]]),
    "later worksheet": book([["Read me"], ["word", "what was typed"]], [], ROWS, ROWS[:1]),
    "wrong dimension": edited(book(ROWS), "A1:C3", "A1:A1"),
    "vast dimension": edited(book(ROWS), "A1:C3", "A1:XFD1048576"),
    "far blank cell": with_row('<row r="1000000"><c r="XFD1000000" s="0"/></row>'),
    "far space": book([ROWS[0], [*ROWS[1], *[None] * 300, " "], ROWS[2]]),
    "a tab for a chart": with_chart_tab(book(ROWS)),
    "formula that gives nothing": with_row('<row r="4"><c t="str"><f>Z1</f><v/></c></row>'),
    "broken properties": edited(book(ROWS), 'W3CDTF">', 'W3CDTF">May ', "docProps/core.xml"),
    "cached formula": edited(
        book(ROWS), 't="inlineStr"><is><t>mini</t></is>', 't="str"><f>Z1</f><v>mini</v>'
    ),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_sheet_is_read_however_it_was_saved(read, content):
    assert values(read(content)) == VALUES


def test_a_sheet_keeps_its_own_headings_cells_and_numbers(read):
    sheet = read('sep=,\r\nTitle\r\n\r\nNote,Guess,MODE\r\n"a\r\nb", lane \r\n\r\n#2,x,mini\r\n')
    assert sheet.headings == ("Note", "Guess", "MODE")
    assert [(row.number, row.cells) for row in sheet.rows] == [
        (5, ("a\r\nb", "lane ", "")),
        (8, ("#2", "x", "mini")),
    ]
    assert (sheet.has("word"), sheet.has("date")) == (True, False)
    assert (sheet.rows[0].text("date"), sheet.rows[0].date("date")) == ("", None)


def test_quotes_inside_a_note_stay_in_it(read):
    sheet = read('word,mode,note,by\nlane,mini,so "lane" is real,"Ada, QA"\nx,mini,a 12" tile,Bo')
    assert [(row.cells[2:], row.problem) for row in sheet.rows] == [
        (('so "lane" is real', "Ada, QA"), ""),
        (('a 12" tile', "Bo"), ""),
    ]


def test_rows_keep_their_numbers_and_their_text_after_bad_quotes(read):
    sheet = read('word,mode\na,"b\nc,d\n\ne,"f" g\nh,"i\nj"\nk,"l')
    assert [(row.number, row.cells, bool(row.problem)) for row in sheet.rows] == [
        (2, ("a", '"b'), True),
        (3, ("c", "d"), False),
        (5, ("e", '"f" g'), True),
        (6, ("h", "i\nj"), False),
        (8, ("k", '"l'), True),
    ]


def test_a_file_in_which_every_row_leaves_a_quote_open_is_refused(read):
    with pytest.raises(BadInput, match="not closed"):
        read("word,mode\n" + 'x",a,"\n' * 20_000)


@pytest.mark.parametrize("between", [",", ", "])
def test_a_note_of_two_lines_may_stand_in_the_first_column(read, between):
    [row] = read("note,word,mode\n" + between.join(['"Hi\nno?"', '"lane"', '"mini"'])).rows
    assert (row.number, row.cells, row.problem) == (2, ("Hi\nno?", "lane", "mini"), "")


def test_a_workbooks_cells_are_read_as_they_are_seen(read):
    rows = [ROWS[0], [7, 0.1 + 0.2, JAN_4], [False, "mini"]]
    content = edited(book(rows, merge="C2:C3"), "<v>7</v>", "<v>7.0</v>")
    assert values(read(content)) == [("7", "0.3", JAN_4), ("false", "mini", JAN_4)]
    far = read(with_row('<row r="1000000"><c r="A1000000"><v>1</v></c></row>'))
    assert [row.number for row in far.rows] == [2, 3, 1_000_000]


def test_under_a_lone_heading_word_is_a_word(saved):
    sheet = read_sheet(saved("word\nlane\nword\n"), COLUMNS, ["word"])
    assert [row.text("word") for row in sheet.rows] == ["lane", "word"]


def test_a_title_may_be_a_heading_but_rows_are_never_a_title(saved):
    def words(content):
        return [row.text("word") for row in read_sheet(saved(content), COLUMNS, ["word"]).rows]

    assert words("Word\nMade in May\nword,mode\nlane,mini") == ["lane"]
    assert words("word\nlane\nword,mode\nstone,mini") == ["lane", "word", "stone"]
    assert words("#,word\n1,word\n2,lane") == ["word", "lane"]


def test_a_file_with_no_header_is_named_by_the_caller(read):
    def names(cells):
        return ["word", "mode", "date"] if cells == ["café", "mini", "2027-01-04"] else None

    body = CLEAN.partition("\n")[2].replace(",", ";")
    assert values(read(f"# January\n\n{body}", headless=names)) == VALUES
    assert values(read(book(ROWS[1:]), headless=names)) == VALUES
    with pytest.raises(BadInput, match='no "word" column'):
        read("lane,mini", headless=names)


@cases(
    {
        "cell left over": ("word,mode\na,b,c\nlane,mini", '"c" is left over'),
        "unclosed quote": ('word,mode\na,"b\nlane,mini', "not closed"),
        "closed by another cell": ('word,mode\na,"b\nlane,"mini"', "not closed"),
        "text after a closing quote": ('word,mode\na,"b" is real\nlane,mini', "not closed"),
        "space after a closing quote": ('word,mode\n"a" ,b\nlane,mini', "not even a space"),
        "two stray quotes": ('word,mode\na,"b\nc,d\ne,f"\nlane,mini', "runs on to line 4"),
        "two stray quotes alone": ('word,mode\na,"\nc,d\ne,"\nlane,mini', "runs on to line 4"),
        "sorted above the header": ("able,mini\nword,mode\nlane,mini", "above the header"),
        "formula": (book([ROWS[0], ["=Z1", "x"], ["lane", "mini"]]), "A2 holds a formula with no"),
        "error": (book([ROWS[0], ["x", "#REF!"], ["lane", "mini"]]), "B2 holds a formula's error"),
    }
)
def test_an_unsound_row_is_that_rows_problem(read, content, expected):
    bad, good = read(content).rows
    assert expected in bad.problem
    assert (good.text("word"), good.problem) == ("lane", "")


@cases(
    {
        "empty": (" \n,,\n", "empty"),
        "empty workbook": (book([]), "empty"),
        "missing": ("Title\nname,mode\na,b", 'no "word" column'),
        "misspelt": ("wrod;mode\na;b", 'Row 1 has "wrod". Did you mean "word"?'),
        "misspelt optional": ("word,mode,dtae", '"dtae". Did you mean "date"?'),
        "annotated optional": ("word,mode,Date (UK)", 'Did you mean "date"?'),
        "twice": ("word,mode,Guess", '"word" column twice'),
        "second header": (f"{CLEAN}mode,word\nmini,lane", "Row 4 is a second header"),
        "two worksheets": (book(ROWS, ROWS), '"Tab 1", "Tab 2"'),
        "misspelt worksheet": (book(ROWS, [["wrod", "mode"], ["a", "b"]]), '"Tab 2"'),
        "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as xlsx or CSV"),
        "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\r", "save it as xlsx or CSV"),
        "no BOM": (CLEAN.encode("utf-16-le"), "UTF-16 with no BOM"),
        "web page": ("<html><table>", "save it as xlsx or CSV"),
        "cut short": (book(ROWS)[:2000], "damaged"),
        "broken xml": (with_row("<row>"), "damaged"),
        "rows out of order": (with_row('<row r="2"><c r="A2"><v>1</v></c></row>'), "damaged"),
        "entities": (
            edited(book(ROWS), "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
            "damaged",
        ),
        "lost worksheet": (
            edited(book(ROWS, ROWS), "sheet2", "gone", "xl/_rels/workbook.xml.rels"),
            "damaged",
        ),
        "declared too large": (declaring(book(ROWS), limits.MOST_UNPACKED_BYTES), "100 MB"),
        "larger than declared": (declaring(book(ROWS), 10), "damaged"),
        "wide": ("word;mode" + ";x" * 199, "limit is 200"),
        "far column": (with_row('<row r="4"><c r="XFD4"><v>1</v></c></row>'), "limit is 200"),
        "long cell": ("word,mode\na," + "b" * 140_000, "Row 2 has a cell of over 131,072"),
        "long": ("word,mode\n" + "a,b\n" * 100_200, "limit is 100,000"),
        "long workbook": (with_row("<row><c><v>1</v></c></row>" * 100_200), "limit is 100,000"),
        "large": (b" " * (limits.MOST_BYTES + 1), "20 MB"),
    }
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(read, content, expected):
    with pytest.raises(BadInput, match=r"sheet\.csv: ") as caught:
        read(content)
    assert expected in caught.value.message


def test_an_unsettled_date_fails_its_own_row_until_the_order_is_chosen(read):
    content = "word,mode,date\na,b,04/01/2027\na,b,13/01/2027\na,b,01/13/2027"
    first, *others = read(content).rows
    with pytest.raises(BadInput, match=r"4 Jan 2027 or 1 Apr 2027.*YYYY-MM-DD.*--date-order"):
        first.date("date")
    assert [row.date("date") for row in others] == [JAN_13, JAN_13]
    assert read(content, order=DateOrder.DAY_FIRST).rows[0].date("date") == JAN_4
    assert read(content, order=DateOrder.MONTH_FIRST).rows[0].date("date") == APRIL_1


BOOK = book(ROWS)
PIECES = [*AWKWARD, "word", "mode", "date", "word,mode\n", "sep=", "4/1/2027", "\u200b"]


@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
    | st.builds(
        lambda at, noise: BOOK[:at] + noise + BOOK[at + len(noise) :],
        st.integers(0, len(BOOK)),
        st.binary(max_size=4),
    )
)
def test_any_bytes_are_read_or_refused_in_a_sentence(saved, read, content):
    for attempt in (lambda: read(content), lambda: read_words(saved(content))):
        try:
            attempt()
            outcome = "Read."
        except BadInput as error:
            outcome = error.message
        assert outcome.endswith((".", "?"))


def test_openpyxl_is_loaded_only_for_a_workbook():
    imports = "import sys, editor.exchange.sheets.reader, editor.exchange.sheets.writer"
    subprocess.run(
        [sys.executable, "-c", f"{imports}; assert 'openpyxl' not in sys.modules"], check=True
    )
