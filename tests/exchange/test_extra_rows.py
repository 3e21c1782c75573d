"""Summary rows and further headers, and the real words that look like them."""

import json

import pytest

from editor.exchange.sheets.reader import read_sheet
from editor.exchange.word_lists.reader import read_words
from editor.messages.errors import BadInput
from tests.exchange.support import book
from tests.support import CHECKOUT

FORMS = {
    "a.csv": lambda rows: "\n".join(map(",".join, rows)),
    "semicolons.csv": lambda rows: "\n".join(map(";".join, rows)),
    "a.tsv": lambda rows: "\n".join(map("\t".join, rows)),
    "a.xlsx": lambda rows: book([[int(c) if c.isdigit() else c for c in row] for row in rows]),
    "tabs.txt": lambda rows: "\n".join(map("\t".join, rows)),
    "spaces.txt": lambda rows: "\n".join(" ".join(filter(None, row)) for row in rows),
    "colons.txt": lambda rows: "\n".join(": ".join(filter(None, row)) for row in rows),
}


@pytest.fixture(params=FORMS)
def read(request, saved):
    """Reads rows that are written as "a,b / c,d", from each form of file."""

    def read_rows(text):
        rows = [row.split(",") for row in text.split(" / ")]
        return read_words(saved(FORMS[request.param](rows), request.param))

    return read_rows


def test_a_total_row_is_named_and_is_no_word():
    found = read_words(CHECKOUT / "tests/cases/word-lists/total-row.csv")
    assert found.words == ["otter", "lantern"]
    assert found.passed_over == ['row 1, "Details": a title', 'row 5, "Total, 4": a summary row']


@pytest.mark.parametrize("header", ["", "word,count / ", "Term,Count / "])
@pytest.mark.parametrize(
    ("rows", "count"),
    [
        ("otter,3 / lantern,1 / Total,4", 1),
        ("otter,3 / lantern,1 / total,4", 1),
        ("OTTER,3 / LANTERN,1 / TOTAL,4", 1),
        ("Otter,3 / Lantern,1 / Sum,4", 1),
        ("otter,3 / lantern,1 / Grand total,4", 1),
        ("otter,3 / lantern,1 / Total,9", 1),
        ("otter,30 / lantern,10 / Total,2", 1),
        ("otter,30 / lantern,10 / count,2", 1),
        ("otter,4 / lantern,1 / average,2.5", 1),
        ("otter,900 / lantern,1.200 / total,2.100", 1),
        ("Total,4 / otter,3 / lantern,1", 1),
        ("otter,3 / lantern,1 / Total,4 / Count,2 / Average,2 / Min,1 / Max,3", 5),
        ("otter,3 / Subtotal,3 / lantern,1 / Subtotal,1 / Total,4", 3),
        ("otter,3 / Animals Total,3 / lantern,1 / Things Total,1 / total,4", 3),
        ("otter / lantern / Total,2", 1),
    ],
)
def test_summary_rows_are_passed_over(read, header, rows, count):
    found = read(header + rows)
    assert [word.lower() for word in found.words] == ["otter", "lantern"]
    assert sum(line.endswith("a summary row") for line in found.passed_over) == count


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("3,otter / 1,lantern / 4,total", "total"),
        ("1,otter,30 / 2,lantern,10 / ,Total,40", "Total"),
        ("1,otter,30 / 2,lantern,10 / Total,,40", "Total"),
        ("rank,word,count / 1,otter,30 / 2,lantern,10 / Total,2,40", "Total"),
        ("word,count / otter,3 / word,count / lantern,1", "count"),
        ("word,count / otter,3 / Total,3 / Word,Frequency / lantern,1 / Total,1", "Frequency"),
        ("otter,3 / word,count / lantern,1", "count"),
        ("term,uses / otter,3 / term,uses / lantern,1", "uses"),
        ("word,count / otter,3 / lemma,hits / lantern,1", "hits"),
        ("word,count / text,number / otter,3 / lantern,1", "text"),
        ("word,count / Wort,Anzahl / otter,3 / lantern,1", "Wort"),
        ("Animals,Stats / word,count / otter,3 / lantern,1", "Animals"),
        ("Details / term,count / otter,3 / lantern,1", "Details"),
        ("Group,Entry / rank,word / 1,otter / 2,lantern", "Group"),
    ],
)
def test_other_layouts_name_what_they_pass_over(read, rows, named):
    found = read(rows)
    assert found.words == ["otter", "lantern"]
    assert named in "\n".join(found.passed_over)


@pytest.mark.parametrize(
    "rows",
    [
        "otter,300 / total,120 / lantern,7",
        "otter,300 / lantern,200 / total,120",
        "otter,300 / lantern,200 / Total,120",
        "otter,3 / lantern,1 / total,120",
        "total,120 / otter,30 / sum,9 / word,8 / count,5 / average,2",
        "otter,1 / lantern,1 / total,2 / stone,5",
        "otter,50 / lantern,50 / average,50 / mean,50 / total,50",
        "otter,9 / lantern,1 / minimum,1",
        "otter,1 / lantern,2 / total,3",
        "1,otter / 2,lantern / 3,Total",
        "otter / lantern / Total",
        "otter / word / count / term / sum / total",
        "total,4",
        "average,5 / otter,9 / lantern,1",
        "otter,8 / lantern,1 / mean,5",
    ],
)
def test_words_that_look_like_labels_are_kept(read, rows):
    found = read(rows)
    words = [cell for row in rows.split(" / ") for cell in row.split(",") if cell.isalpha()]
    assert (found.words, found.passed_over) == (words, [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("word,count\nsum,7\notter,3\ncount,9\ntotal,19", "sum otter count"),
        ("word,count\notter,n/a\nlantern,3\nstone,4", "otter lantern stone"),
        ("word,note\notter,seen twice\nlantern,3\nstone,4", "otter lantern stone"),
        ("word,n,pos\notter,3,noun\nlantern,1,noun\ntotal,4,noun", "otter lantern total"),
        ("word,clue\notter,swimmer\ntotal,\nword,a unit of speech", "otter total word"),
        ("word,definition\notter,a swimmer\nterm,meaning\nlantern,a lamp", "otter lantern"),
        ('word,count\notter,"1,500"\nlantern,700\ntotal,"2,200"', "otter lantern"),
        (book([["word", "n"], ["otter", 3], ["total", "=SUM(B2:B2)"]]), "otter"),
        (book([["Word"], ["otter"], ["Word"], ["word"]]), "otter word"),
        (book([["Word", "Uses"], [None, "a year"], ["otter", 3]], merge="A1:A2"), "otter"),
        (json.dumps([["word", "n"], ["otter", 3], ["lantern", 1], ["Total", 4]]), "otter lantern"),
        ("otter\nlantern\n\nTotal: 2 words", "otter lantern"),
    ],
    ids=range(12),
)
def test_what_stands_beside_a_label_is_evidence(saved, content, words):
    assert read_words(saved(content)).words == words.split()


@pytest.mark.parametrize("count", ["inf", "#DIV/0!", "about 3", "twice", "?"])
def test_a_first_word_with_a_flawed_count_is_no_heading(saved, count):
    found = read_words(saved(f"word,count\notter,{count}\nlantern,3\nstone,4"))
    assert found.words == ["otter", "lantern", "stone"]


def test_a_row_with_no_word_is_named(saved):
    found = read_words(saved("word,count\notter,3\nlantern,1\n,4"))
    assert found.passed_over == ['row 4, "4": no word']


def test_a_pasted_list_whose_words_are_in_another_column_is_refused(saved):
    with pytest.raises(BadInput, match="Row 3 is a second header"):
        read_words(saved("word,note\notter,cute\nnote,word\nbright,lantern"))


@pytest.mark.parametrize(
    ("text", "required", "is_flagged"),
    [
        ("word,date,n\nlane,2027-01-04,3\nstar,2027-01-04,1\nTotal,,4", ["word"], True),
        ("ticket,word\n81,lane\n93,star\nTotal,2", ["word"], True),
        ("word,date\nlane,2027-01-04\nTotal,2027-01-04", ["word"], False),
        ("word,date\nlane,2027-01-04\nTotal,", ["word"], False),
        ("ticket,word\n1,lane\n2,star\n3,total", ["word"], False),
        ("word,mark,boards\nlane,fine,3\nstar,fine,1\nTotal,fine,4", ["word", "mark"], True),
        ("word,mark,boards\nlane,fine,3\nstar,fine,1\ntotal,fine,4", ["word", "mark"], False),
        ("word,mark,boards\nlane,fine,3\nstar,fine,1\nTotal,,4", ["word", "mark"], False),
        ("mode,letters\nmini,catdogsun\nTotal,1", ["mode", "letters"], True),
    ],
)
def test_in_other_sheets_a_summary_never_passes_for_data(saved, text, required, is_flagged):
    *rows, last = read_sheet(saved(text), dict.fromkeys(required, ()), required).rows
    assert [row.problem for row in rows if row.problem] == []
    assert ("is a summary of the other rows" in last.problem) == is_flagged
