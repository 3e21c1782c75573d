"""The definitions that Kids lists show."""

import re

import pytest

from editor.words.bundled_data import base_table
from editor.words.child_senses import is_fit, suits_the_form, written_for_children
from editor.words.glossary import Sense
from editor.words.house import HouseList
from editor.words.verdict import Audience
from editor.words.vocabulary import Vocabulary

ADULT = re.compile(
    r"\b(sex|sexual\w*|drugs?|kill\w*|weapons?|guns?|alcohol\w*|offensive|erotic|flagged)\b"
)


@pytest.mark.parametrize(
    ("word", "sense"),
    [
        ("mate", "friend"),
        ("dimes", "coin"),
        ("deck", "ship"),
        ("fairy", "magic"),
        ("wrist", "hand"),
        ("wrists", "hand"),
        ("rang", "bell"),
        ("maid", "clean"),
        ("whiskers", "hair"),
        ("leaves", "plant"),
        ("bunny", "rabbit"),
        ("pot", "cooking"),
    ],
)
def test_a_kids_word_shows_only_the_sense_that_a_child_knows(vocabulary, word, sense):
    [line] = vocabulary.definition(word, Audience.KIDS).split("\n")
    assert sense in line


def test_no_word_that_a_kids_board_accepts_shows_an_adult_sense(vocabulary):
    accepted = (word for word, label in base_table("kids").items() if label != "unsuitable")
    assert not [w for w in accepted if ADULT.search(vocabulary.definition(w, Audience.KIDS))]


def test_an_unsuitable_word_shows_no_definition(vocabulary):
    assert [vocabulary.definition(word, Audience.KIDS) for word in ("gun", "beer")] == ["", ""]


def test_every_sense_written_for_children_is_fit():
    assert not [w for w in base_table("kids-senses") if not is_fit(*written_for_children(w))]


def test_every_kids_word_has_a_short_meaning_that_is_marked_as_model_written(vocabulary):
    words = [
        word for word, label in base_table("kids").items() if label == "kids" and len(word) > 2
    ]
    meanings = {word: vocabulary.senses(word, Audience.KIDS)[1] for word in words}
    assert [word for word in words if not vocabulary.has_meaning_for_children(word)] == []
    assert {sense.writer for [sense] in meanings.values()} == {"model"}
    assert max(len(sense.gloss) for [sense] in meanings.values()) <= 80


@pytest.mark.parametrize(
    ("form", "fits", "does_not"),
    [("rang", "v.", "n."), ("cats", "n.", "adj."), ("taller", "adj.", "v."), ("cacti", "n.", "v.")],
)
def test_a_form_borrows_only_a_sense_of_the_right_part_of_speech(form, fits, does_not):
    assert suits_the_form(Sense(fits, ""), form)
    assert not suits_the_form(Sense(does_not, ""), form)


def test_the_teams_definition_is_shown_only_if_it_is_fit():
    written = {"cat": "our mascot", "pot": "slang for marijuana"}
    vocabulary = Vocabulary({HouseList.DEFINITIONS: written})
    assert vocabulary.definition("cat", Audience.KIDS) == "our mascot [team-written]"
    assert "cooking" in vocabulary.definition("pot", Audience.KIDS)
