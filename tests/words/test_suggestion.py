import pytest

from editor.words.house import HouseList
from editor.words.suggester import NEEDS_A_PERSON, suggest
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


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
        ("crap damn porn", "bonus"),
        ("fuck fucking shit cunt nigger kike", "discard"),
    ],
)
def test_general_verdicts(verdicts, words, verdict):
    assert verdicts(words) == dict.fromkeys(words.split(), verdict)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("mom pizza zoo crayon sled meow cats jumped", "listed"),
        ("audit ethics heros", "bonus"),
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
        assert vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD).doubt >= NEEDS_A_PERSON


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
        assert grades <= {"clean", "second-sense"}


def test_words_that_are_crude_or_hurtful_in_any_sense_go_to_a_person(vocabulary):
    words = "retardation fondle striptease busty groping smut pansy lynching ass coloreds"
    for word in words.split():
        assert vocabulary.suggest(word, Audience.GENERAL, Strictness.BROAD).doubt >= NEEDS_A_PERSON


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


@pytest.mark.parametrize("house", [{}, {HouseList.NAMES: {"stone": "name"}}])
def test_another_suggester_is_followed_and_stays_out_of_the_cache(house):
    def without_long_words(facts, base, audience, strictness):
        found = suggest(facts, base, audience, strictness)
        return found._replace(verdict=Verdict.BONUS) if len(facts.word) > 4 else found

    asked = Audience.KIDS, Strictness.EVERYDAY
    vocabulary = Vocabulary(house, without_long_words)
    assert vocabulary.suggest("table", *asked).verdict is Verdict.BONUS
    assert max(map(len, vocabulary.listable(*asked).words)) == 4
    assert "table" in Vocabulary().listable(*asked).words
