"""The definitions that Kids lists show."""

import re

import pytest

from editor.words.bundled_data import base_table
from editor.words.child_senses import is_fit, written_for_children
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
        ("fairy", "magical"),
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


def test_the_teams_definition_is_shown_only_if_it_is_fit():
    written = {"cat": "our mascot", "pot": "slang for marijuana"}
    vocabulary = Vocabulary({HouseList.DEFINITIONS: written})
    assert vocabulary.definition("cat", Audience.KIDS) == "our mascot [team-written]"
    assert "cooking" in vocabulary.definition("pot", Audience.KIDS)
