"""Which words an early reader can be asked for, and the kinds that no child is."""

import pytest

from editor.words.bundled_data import base_table
from editor.words.reading import KNOWN_BY, reading_of
from editor.words.suggester import is_off_limits
from editor.words.verdict import Audience, ReadingLevel, Strictness
from lexicons.build.phonics import Stage, obstacle_in, obstacles

EARLY, FLUENT = ReadingLevel


def suggested(vocabulary, word, level):
    return vocabulary.suggest(word, Audience.KIDS, Strictness.EVERYDAY, level)


@pytest.mark.parametrize(
    ("word", "sounds", "stage", "why"),
    [
        ("duck", "D AH1 K", Stage.EARLY, ""),
        ("cakes", "K EY1 K S", Stage.EARLY, ""),
        ("night", "N AY1 T", Stage.EARLY, ""),
        ("finger", "F IH1 NG G ER0", Stage.EARLY, ""),
        ("nice", "N AY1 S", Stage.LATER, "soft C"),
        ("phone", "F OW1 N", Stage.LATER, "PH says F"),
        ("quiet", "K W AY1 AH0 T", Stage.LATER, "a vowel says its name"),
        ("knot", "N AA1 T", Stage.TRICKY, "silent K"),
        ("lamb", "L AE1 M", Stage.TRICKY, "silent B"),
        ("island", "AY1 L AH0 N D", Stage.TRICKY, "silent S"),
        ("busy", "B IH1 Z IY0", Stage.TRICKY, "U has an unusual sound"),
        ("mr", "M IH1 S T ER0", Stage.TRICKY, "it is not said as it is spelt"),
    ],
)
def test_a_words_obstacle_is_the_hardest_rule_that_it_needs(word, sounds, stage, why):
    assert obstacle_in(word, f"{sounds} ") == (stage, why)


def test_a_sight_word_has_no_obstacle_and_a_word_with_no_sound_on_record_has_one():
    cmudict = "said S EH1 D\nread R EH1 D\nread(2) R IY1 D\nknob N AA1 B # a comment\n"
    assert obstacles(["said", "read", "knobs", "zzz"], cmudict) == {
        "knobs": "tricky silent K",
        "zzz": "later its sound is not on record",
    }


@pytest.mark.parametrize("word", ["cat", "ship", "cake", "frogs", "said", "was", "you", "one"])
def test_an_early_word_is_listed_at_both_levels(vocabulary, word):
    assert [suggested(vocabulary, word, level).verdict for level in ReadingLevel] == ["listed"] * 2


@pytest.mark.parametrize(
    ("word", "why"),
    [
        ("knot", "silent K"),
        ("wrist", "silent W"),
        ("quiet", "a vowel says its name"),
        ("eighty", "EIGH says A"),
        ("museum", "over five letters"),
        ("rabbit", "over five letters"),
        ("maid", "not known by six"),
    ],
)
def test_a_harder_word_is_bonus_for_early_readers_and_says_why(vocabulary, word, why):
    early = suggested(vocabulary, word, EARLY)
    assert (early.verdict, early.code) == ("bonus", "for_fluent_readers")
    assert why in early.reason
    assert suggested(vocabulary, word, FLUENT).verdict == "listed"


@pytest.mark.parametrize("level", ReadingLevel)
@pytest.mark.parametrize(
    ("words", "verdict", "code"),
    [
        ("receive discuss cavity motel retie golfed clothe gels", "bonus", "for_older_players"),
        ("erect erected skoal tats groin", "discard", "unsuitable"),
        ("heros deers payed eery thru mouses foots nite tho", "discard", "mistake"),
    ],
)
def test_the_kinds_that_are_not_required(vocabulary, level, words, verdict, code):
    found = {word: suggested(vocabulary, word, level)[:2] for word in words.split()}
    assert found == dict.fromkeys(words.split(), (verdict, code))


def test_every_unsuitable_word_of_the_lexicon_is_off_limits_and_no_mistake_is(vocabulary):
    labels = {
        word: label for word, label in base_table("kids").items() if word in vocabulary.lexicon
    }
    unsuitable = [word for word in labels if labels[word] == "unsuitable"]
    assert [w for w in unsuitable if not is_off_limits(vocabulary.facts(w), Audience.KIDS)] == []
    assert not any(is_off_limits(vocabulary.facts(w), Audience.KIDS) for w in ("heros", "thru"))


def test_every_kids_word_has_an_age_of_eight_or_under():
    words = [
        word for word, label in base_table("kids").items() if label == "kids" and len(word) > 2
    ]
    assert [word for word in words if not 0 < (reading_of(word).age or 0) <= KNOWN_BY[FLUENT]] == []
