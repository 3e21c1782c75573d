import pytest

from editor.exchange.word_lists.reader import read_words
from editor.messages.errors import BadInput
from tests.exchange.support import book, cases
from tests.support import CHECKOUT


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
    assert read_words(saved(content)).words == expected


@pytest.mark.parametrize(
    ("name", "words", "passed_over"),
    [
        ("scores.txt", "otter lantern", ['line 3, "ice cream": more than one word']),
        ("definitions.txt", "OTTER LANTERN", []),
        ("array.json", "OTTER LANTERN", []),
        ("hunspell.dic", "otter lantern", ['line 4, "Oslo": a name']),
        ("comments.txt", "otter", []),
    ],
)
def test_lists_as_others_keep_them(name, words, passed_over):
    found = read_words(CHECKOUT / "tests/cases/word-lists" / name)
    assert (found.words, found.passed_over) == (words.split(), passed_over)


@pytest.mark.parametrize(
    "text",
    [
        "otter 120\nlantern 7",
        "otter\t1.5e-06\nlantern\t3.0E+01",
        "otter,50,noun\nlantern,45,noun",
        "otter;5.0E+01\nlantern;4.5E+01",
        "otter: 50\nlantern = 45",
        "otter (12)\nlantern (3)",
        "  120 otter\n    7 lantern",
        "1. otter\n2) lantern",
        "1,otter,500\n2,lantern,40",
        "1\totter\tn\t500\n2\tlantern\tn\t40",
        "- otter\n* lantern",
        "otter - a river animal\nlantern: a lamp",
        "otter\tA river animal\nlantern\tlamp",
        "otter|animal\nlantern (n.) lamp",
        "otter a river animal\nlantern a lamp with a handle",
        "otter,a river animal\nlantern,a lamp",
        '"otter","50"\n"lantern","45"',
        "otter # retired\n// a note\nlantern",
        "otter/MS po:noun\nlantern/SM",
        '{"otter": 1, "lantern": 1}',
        '{"otter": ["a river animal"], "lantern": ["a lamp"]}',
        '{"otter": {"score": 1}, "lantern": {"score": 2}}',
        '{"version": 2, "list": ["otter", "lantern"]}',
        '{"meta": {"by": "x"}, "data": {"words": ["otter", "lantern"]}}',
        '{"5": ["otter"], "7": ["lantern"]}',
        '[{"pos": "noun", "w": "otter"}, {"pos": "noun", "w": "lantern"}]',
        '[["otter", 50], ["lantern", 45]]',
        '[[1, "otter"], [2, "lantern"]]',
    ],
)
def test_whatever_stands_beside_a_word_is_left(saved, text):
    found = read_words(saved(text, "words.txt"))
    assert (found.words, found.passed_over) == (["otter", "lantern"], [])


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("a.txt", "otter\nlane, stone\nlantern", '"lane, stone": more than one word'),
        ("a.txt", "otter\nice cream\nlantern", '"ice cream": more than one word'),
        ("a.txt", "otter\ncan't\nlantern", "not 2 to 30 letters"),
        ("a.txt", "term\tcount\notter\t5\nlantern\t4", "a heading"),
        ("a.csv", "rank,lemma,count\n1,otter,5\n2,lantern,4", '"rank, lemma, count": a heading'),
        ("a.csv", "term,definition\notter,a river animal\nlantern,a lamp", "a heading"),
        ("a.csv", "Animals\nword,note\notter,x\nlantern,y", 'row 1, "Animals": a title'),
        ("a.csv", "word,note,added by\notter,x\nlantern,y", 'Not read: "note", "added by".'),
        ("a.json", '["otter", 7, "lantern"]', 'entry 2, "7": not a word'),
    ],
)
def test_what_is_not_taken_is_named(saved, name, text, named):
    found = read_words(saved(text, name))
    assert found.words == ["otter", "lantern"]
    assert named in "\n".join(found.remarks)


def test_a_word_list_may_be_a_whole_lexicon(saved):
    assert len(read_words(saved("lane\n" * 180_000)).words) == 180_000


@cases(
    {
        "one row": ("lane,stone,bread", "several words"),
        "another column": ("lane,x\n,stone", "Row 2 has nothing"),
        "two lists": ('{"easy": ["lane"], "hard": ["stone"]}', '"easy" and "hard"'),
        "JSON under a comment": ('// mine\n{\n"words": [\n"lane"\n]}', "not valid JSON at line 1"),
        "only phrases": ("ice cream\nhot dog", "No words were found"),
        "two worksheets": (book([["lane"]], [["stone"]]), "2 worksheets"),
    }
)
def test_words_that_would_be_lost_are_refused(saved, content, expected):
    with pytest.raises(BadInput, match=expected):
        read_words(saved(content))


@pytest.mark.parametrize("text", ["été", "\n".join(["кит", "дым", "лёд"])])
def test_words_of_another_alphabet_are_read_and_named(saved, text):
    with pytest.raises(BadInput) as caught:
        read_words(saved(text, "words.txt"))
    for word in text.split():
        assert f'"{word}": not 2 to 30 letters from A to Z' in caught.value.message
