"""The reasons that call a word a UK spelling, a form or a name are true."""

import pytest

from editor.words.bundled_data import base_table, modern_words
from editor.words.facts import Grade, KidsLabel
from editor.words.house import HouseList
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


def suggested(vocabulary, word, audience=Audience.GENERAL):
    return vocabulary.suggest(word, audience, Strictness.EVERYDAY)


@pytest.fixture(scope="module")
def with_pack():
    return Vocabulary({HouseList.LEXICON: dict.fromkeys(modern_words(), "added")})


@pytest.mark.parametrize(
    "word", ["areolae", "stelae", "siloed", "shoer", "prest", "pourer", "reprised", "aerogel"]
)
def test_a_word_that_only_looks_british_is_no_uk_spelling(vocabulary, word):
    assert "UK spelling" not in suggested(vocabulary, word).reason


@pytest.mark.parametrize(
    ("word", "us_spelling"),
    [
        ("colour", "COLOR"),
        ("anaemia", "ANEMIA"),
        ("fibreglass", "FIBERGLASS"),
        ("manoeuvre", "MANEUVER"),
        ("nought", "NAUGHT"),
        ("haem", "HEME"),
    ],
)
def test_a_uk_spelling_names_the_right_us_word(vocabulary, word, us_spelling):
    assert suggested(vocabulary, word).reason == f"UK spelling of {us_spelling}"


@pytest.mark.parametrize(
    "word", ["toper", "noter", "terrier", "honer", "liver", "rearrest", "untilled", "seta", "feds"]
)
def test_a_word_of_its_own_is_no_form(vocabulary, word):
    assert "form of" not in suggested(vocabulary, word).reason


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("toped", "TOPE"),
        ("topped", "TOP"),
        ("slimed", "SLIME"),
        ("slimmed", "SLIM"),
        ("singed", "SINGE"),
        ("bathing", "BATHE"),
        ("boded", "BODE"),
        ("bused", "BUS"),
        ("gaffed", "GAFF"),
        ("bigger", "BIG"),
        ("later", "LATE"),
        ("kroner", "KRONE"),
    ],
)
def test_a_form_names_the_word_that_it_inflects(vocabulary, form, base):
    assert suggested(vocabulary, form).reason.split(";")[0].endswith(f"form of {base}")


@pytest.mark.parametrize("word", ["damner", "dynamiters", "shotgunner", "wantoner"])
def test_an_agent_noun_is_as_unsuitable_as_its_root(vocabulary, word):
    assert vocabulary.facts(word).kids is KidsLabel.UNSUITABLE


@pytest.mark.parametrize("word", ["alar", "anlage", "coteau", "stoa", "sept", "mon", "eng"])
def test_an_obscure_word_is_no_name_and_is_not_listed(vocabulary, word):
    suggestion = suggested(vocabulary, word)
    assert "name" not in suggestion.reason
    assert suggestion.verdict is Verdict.BONUS


@pytest.mark.parametrize("word", ["paris", "alan", "honda", "texas"])
def test_a_name_is_still_a_name(vocabulary, word):
    assert suggested(vocabulary, word).reason == "mostly a name"


@pytest.mark.parametrize(
    ("word", "us_spelling", "base"),
    [
        ("favourite", "favorite", "favourite"),
        ("colourful", "colorful", "colourful"),
        ("neighbourhoods", "neighborhoods", "neighbourhood"),
        ("outmanoeuvred", "outmaneuvered", "outmanoeuvre"),
        ("snorkelled", "snorkeled", "snorkel"),
    ],
)
def test_the_modern_pack_brings_uk_spellings(vocabulary, with_pack, word, us_spelling, base):
    assert word not in vocabulary.lexicon
    assert word in with_pack.lexicon
    assert suggested(with_pack, word).reason == f"UK spelling of {us_spelling.upper()}"
    assert with_pack.facts(word).base == base
    assert with_pack.senses(word)[1] == with_pack.senses(us_spelling)[1] != []


def test_every_uk_spelling_in_the_pack_is_a_bonus_word_graded_like_its_us_spelling(with_pack):
    for word in modern_words() & base_table("uk-spellings").keys():
        facts = with_pack.facts(word)
        us_facts = with_pack.facts(facts.us_spelling)
        assert suggested(with_pack, word).verdict is Verdict.BONUS, word
        assert suggested(with_pack, word, Audience.KIDS).verdict is not Verdict.LISTED, word
        assert facts.grade is us_facts.grade, word
        assert not facts.grade.is_rude, word
        assert (facts.kids is KidsLabel.UNSUITABLE) == (us_facts.kids is KidsLabel.UNSUITABLE), word
    assert with_pack.facts("haemorrhage").grade is Grade.GRIM


def test_the_pack_leaves_out_rude_uk_spellings():
    assert modern_words().isdisjoint({"arsehole", "coloureds"})


def test_a_plural_names_the_noun_and_not_the_adjective_behind_it(vocabulary):
    assert suggested(vocabulary, "strangers").reason == "form of STRANGER"
