"""The suggested verdicts, their reasons, and which words go on To check."""

import pytest

from editor.words.verdict import Audience, Strictness
from tests.support import cases


@pytest.fixture
def verdicts(vocabulary):
    def of(words, audience=Audience.GENERAL, strictness=Strictness.EVERYDAY):
        return {
            word: vocabulary.suggest(word, audience, strictness).verdict for word in words.split()
        }

    return of


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("lane stone bread plant class grass fiber", "listed"),
        ("bill frank mark rose brown jack turkey", "listed"),
        ("paris texas harry tony ruth troy", "bonus"),
        ("qat aalii weest wive cooky feminines fibre colour", "bonus"),
        ("crap damn porn gypsy gypsies heil chink", "bonus"),
        ("herpes heroin noose nooses suicide slavery lorry", "bonus"),
        ("coma stab knife ghost fever", "listed"),
        ("fuck fucking shit cunt nigger kike", "discard"),
    ],
)
def test_general_verdicts(verdicts, words, verdict):
    assert verdicts(words) == dict.fromkeys(words.split(), verdict)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("mom pizza zoo crayon sled meow cats jumped", "listed"),
        ("audit ethics", "bonus"),
        ("beer gun guns hell murder damn pieing toping aalii", "discard"),
    ],
)
def test_kids_verdicts(verdicts, words, verdict):
    assert verdicts(words, Audience.KIDS) == dict.fromkeys(words.split(), verdict)


def test_reasons_are_in_an_editors_words(vocabulary):
    wanted = {
        "stone": "everyday word",
        "paris": "mostly a name",
        "fibre": "UK spelling of FIBER",
        "lanes": "form of LANE",
    }
    assert {
        w: vocabulary.suggest(w, Audience.GENERAL, Strictness.EVERYDAY).reason for w in wanted
    } == wanted


def test_sensitive_words_always_go_to_a_person(vocabulary):
    for word in ("crap", "prick"):
        assert vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD).to_check


def test_each_strictness_lists_all_that_the_stricter_one_does(vocabulary):
    strict, everyday, broad = (
        set(vocabulary.listable(Audience.GENERAL, s).words) for s in Strictness
    )
    assert strict < everyday < broad


def test_no_listable_word_is_rude(vocabulary):
    for audience in Audience:
        grades = {
            vocabulary.facts(w).grade for w in vocabulary.listable(audience, Strictness.BROAD).words
        }
        assert grades <= {"clean", "bodily", "grim", "second-sense"}


def test_words_that_are_crude_or_hurtful_in_any_sense_go_to_a_person(vocabulary):
    words = "retardation fondle striptease busty groping smut pansy lynching ass coloreds"
    for word in words.split():
        assert vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD).to_check


def test_a_suggestion_has_a_code_for_its_reason(vocabulary):
    wanted = {
        "table": "familiarity",
        "tables": "form",
        "weest": "unusual_form",
        "colour": "uk_spelling",
        "john": "name",
        "shit": "blocked",
    }
    asked = Audience.GENERAL, Strictness.EVERYDAY
    assert {word: vocabulary.suggest(word, *asked).code for word in wanted} == wanted


@pytest.mark.parametrize("strictness", Strictness)
def test_no_grim_word_is_required_unasked(vocabulary, strictness):
    for audience in Audience:
        for word in vocabulary.listable(audience, strictness).words:
            if vocabulary.facts(word).grade == "grim":
                assert vocabulary.suggest(word, audience, strictness).to_check, word


def test_distressing_words_are_graded_and_mild_ones_are_clean(vocabulary):
    wanted = {"coma": "grim", "stabbed": "grim", "heil": "sensitive"}
    wanted |= dict.fromkeys(("knife", "ghost", "fever"), "clean")
    assert {word: vocabulary.facts(word).grade for word in wanted} == wanted
    assert vocabulary.facts("skimo").grade in ("sensitive", "blocked")


def test_the_kinds_of_word_that_editors_move_are_asked_about(vocabulary):
    words = ["lorry", "lite", "thru", "hinds", "onus", "teem", "abet", "noir", "updo", "repo"]
    asked = Audience.GENERAL, Strictness.EVERYDAY
    assert [word for word in words if not vocabulary.suggest(word, *asked).to_check] == []


@pytest.mark.parametrize("strictness", Strictness)
def test_at_most_15_in_100_words_are_asked_about(vocabulary, strictness):
    words = [row["word"] for row in cases("check-set.tsv")]
    suggestions = [vocabulary.suggest(word, Audience.GENERAL, strictness) for word in words]
    assert 0.1 < sum(suggestion.to_check for suggestion in suggestions) / len(words) <= 0.15
