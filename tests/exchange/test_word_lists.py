import pytest

from editor.errors import BadInput
from editor.exchange.word_lists import read_words
from tests.exchange.support import book, cases


@cases(
    {
        "plain": ("word\nlane\n\nword\n", ["word", "lane", "word"]),
        "from a spreadsheet": ('"Lane",\r\n\r\n TRUE ;\r\n'.encode("utf-16"), ["Lane", "TRUE"]),
        "empty cells": ("sep=;\nword;;\nlane;;", ["word", "lane"]),
        "stray quote": ('"lane\nstone"\nbread', ["lane", "stone", "bread"]),
        "headed": ("My list\nnote;Words\na, b;lane\nx;word", ["lane", "word"]),
        "first column": ("lane,x\nword,y\nstone,z", ["lane", "word", "stone"]),
        "two-row header": ("Details,\nn,word\nx,lane", ["lane"]),
        "counts": ("word,120\nlane,7", ["word", "lane"]),
        "headed workbook": (book([["Notes"]], [["Word"], [True], ["word"]]), ["true", "word"]),
        "bare workbook": (book([["lane"], ["word"], ["nan"]]), ["lane", "word", "nan"]),
        "one cell": (book([["word"]]), ["word"]),
        "nothing": ("", []),
    }
)
def test_a_word_list_never_loses_a_word(saved, content, expected):
    assert read_words(saved(content)) == expected


def test_a_line_of_plain_text_is_kept_whole(saved):
    assert read_words(saved("lane, stone\nbread", "words.txt")) == ["lane, stone", "bread"]


def test_a_word_list_may_be_a_whole_lexicon(saved):
    assert len(read_words(saved("lane\n" * 180_000))) == 180_000


@cases(
    {
        "one row": ("lane,stone,bread", "several words"),
        "another column": ("lane,x\n,stone", "Row 2 has nothing"),
        "two worksheets": (book([["lane"]], [["stone"]]), "2 worksheets"),
    }
)
def test_words_that_would_be_lost_are_refused(saved, content, expected):
    with pytest.raises(BadInput, match=expected):
        read_words(saved(content))
