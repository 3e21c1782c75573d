"""Definitions: which sense comes first, which words have one, and who wrote each."""

import pytest

from editor.words.bundled_data import base_table, enable_words, modern_words
from editor.words.house import HouseList
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("word", "headword", "usual"),
    [
        ("emu", "emu", "bird"),
        ("may", "may", "possib"),
        ("men", "man", "male"),
        ("baas", "baa", "sheep"),
        ("lanes", "lane", "a narrow way or road"),
        ("are", "be", "quality of being"),
        ("building", "building", "structure"),
        ("colours", "colour", "hue"),
    ],
)
def test_the_usual_sense_comes_first(vocabulary, word, headword, usual):
    defined_word, senses = vocabulary.senses(word)
    assert defined_word == headword
    assert usual in senses[0].gloss


def test_every_word_that_is_listed_or_asked_about_has_a_definition(vocabulary):
    board_kinds = [(Audience.KIDS, Strictness.EVERYDAY)]
    board_kinds += [(Audience.GENERAL, strictness) for strictness in Strictness]
    undefined = (
        word
        for word in (*enable_words(), *modern_words())
        if len(word) > 2 and not vocabulary.senses(word)[1]
    )
    for word in undefined:
        for audience, strictness in board_kinds:
            suggestion = vocabulary.suggest(word, audience, strictness)
            assert suggestion.verdict is not Verdict.LISTED, word
            assert not suggestion.to_check, word


def test_a_flagged_word_shows_the_sense_that_flagged_it(vocabulary):
    flagged = [word for word in base_table("sensitivity") if word in vocabulary.lexicon]
    assert not [w for w in flagged if not any(s.is_flagged for s in vocabulary.senses(w)[1])]
    first, second, *_ = vocabulary.definition("pansy").splitlines()
    assert "flagged" not in first
    assert "flagged sense" in second


def test_a_written_sense_says_who_wrote_it(vocabulary):
    assert vocabulary.definition("blog").splitlines()[0].endswith("[model-written]")
    teams = Vocabulary({HouseList.DEFINITIONS: {"lane": "where we bowl"}})
    assert teams.definition("lanes").splitlines()[:2] == [
        "LANE: where we bowl [team-written]",
        "n. a narrow way or road",
    ]
