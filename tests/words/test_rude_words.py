"""Rude words that ENABLE lacks, and insults that it has, are graded."""

import pytest

from editor.games.context import Context
from editor.games.grid.hazards import rude_lines
from editor.words.facts import Grade
from editor.words.house import HouseList
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary
from tests.support import CHECKOUT, codes, evaluate

OUTSIDE_ENABLE = {
    "body parts": "wang wangs nads vadge tiddies cooze",
    "sex": "fapping boink precum dilf ecchi pornhub",
    "scatology": "terd sharted buttcrack",
    "nursery words": "poopy doodoo peepee",
    "ethnic slurs": "dego koon pajeet polak chinc moolies",
    "slurs on sexuality": "faget battyman lezz heshe",
    "slurs on disability": "flid spack rtard windowlicker",
    "hate": "klan hitler kys feminazi",
    "regional slang": "bawbag gowl munter taig seppo sket",
    "acronyms": "omfg lmfao ffs idgaf fubar",
    "respelt obscenities": "fook fukk fvck cvnt shyte jiz",
    "foreign obscenities": "puta kurwa blyat cazzo chutiya",
}


def grades(vocabulary, words):
    return {word: vocabulary.facts(word).grade for word in words.split()}


@pytest.mark.parametrize("kind", OUTSIDE_ENABLE)
def test_rude_words_outside_enable_are_graded_and_seen_along_a_row(vocabulary, kind):
    for word in OUTSIDE_ENABLE[kind].split():
        assert word not in vocabulary.lexicon
        assert vocabulary.facts(word).grade.is_rude
        if len(word) <= 6:
            assert word in rude_lines(word.ljust(36, "q"), vocabulary)


def test_only_a_well_known_rude_word_counts_along_a_winding_path(context):
    assert "not_for_kids" in codes(evaluate(context, "WAQ/GNQ/QQQ", "kids-mini"))
    assert "not_for_kids" not in codes(evaluate(context, "PAQ/KRQ/QQQ", "kids-mini"))
    graded = Context(Vocabulary({HouseList.GRADES: {"krap": "sensitive"}}))
    assert "not_for_kids" in codes(evaluate(graded, "PAQ/KRQ/QQQ", "kids-mini"))


def test_wang_along_a_row_of_a_kids_board_is_a_warning(context):
    assert rude_lines("wangoletrupschom", context.vocabulary)["wang"] == (0, 1, 2, 3)
    assert "rude_line" in codes(evaluate(context, "WANG/OLET/RUPS/CHOM", "kids-classic"))


@pytest.mark.parametrize(
    "word", ["massa", "massas", "yoni", "yenta", "yentas", "quean", "boff", "feebleminded"]
)
def test_an_insult_or_crude_word_in_enable_is_asked_about_and_shows_why(vocabulary, word):
    assert vocabulary.facts(word).grade is Grade.SENSITIVE
    general = vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD)
    assert (general.verdict, general.to_check) == (Verdict.BONUS, True)
    assert vocabulary.suggest(word, Audience.KIDS, Strictness.EVERYDAY).locked
    assert "flagged sense" in vocabulary.definition(word)


def test_a_word_that_is_mainly_an_insult_is_sensitive(vocabulary):
    words = "greaser greasers limey harijan sannup nonce queer leper fagged"
    assert set(grades(vocabulary, words).values()) == {Grade.SENSITIVE}


@pytest.mark.parametrize("word", ["hunky", "humpback", "muzzy", "kaka", "bluegum", "skeet"])
def test_a_word_with_a_rude_second_sense_shows_the_harmless_one_first(vocabulary, word):
    assert vocabulary.facts(word).grade is Grade.SECOND_SENSE
    usual, rude, *_ = vocabulary.senses(word)[1]
    assert (usual.is_flagged, rude.is_flagged) == (False, True)


@pytest.mark.parametrize("word", ["urine", "lube", "teat"])
def test_a_bodily_word_is_asked_about_before_it_is_required(vocabulary, word):
    grade = vocabulary.facts(word).grade
    assert (grade, grade.is_rude) == (Grade.BODILY, False)
    suggestion = vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD)
    assert (suggestion.verdict, suggestion.to_check) == (Verdict.LISTED, True)
    assert suggestion.code == "bodily"


def test_everyday_words_stay_clean(vocabulary):
    words = "gnaw park mass massage spade slope basket shore spoon peened hunkier"
    assert set(grades(vocabulary, words).values()) == {Grade.CLEAN}


def test_scowls_notice_is_that_of_the_release_in_use():
    sources = (CHECKOUT / "lexicons/SOURCES.md").read_text("utf-8")
    assert "Copyright 2000-2018 by Kevin Atkinson" in sources
    assert "Copyright 2016 by Benjamin Titze" in sources
