"""What one board, or one word, may do to a team's taste; and forms that follow their bases."""

import pytest

from editor.games.context import Context
from editor.words.familiarity import Kinship, kinship
from editor.words.learning import Lesson, learn
from editor.words.verdict import Audience, Strictness, Verdict
from tests import teams
from tests.support import cases, evaluate


@pytest.fixture(scope="module")
def pools(context):
    boards = (evaluate(context, row["letters"]) for row in cases("doubtful-classics.tsv")[:30])
    return [[entry.word for entry in teams.open_words(board)] for board in boards]


@pytest.fixture
def taught(vocabulary):
    return lambda lessons: Context(
        vocabulary, taste=learn(lessons, vocabulary, Strictness.EVERYDAY)
    )


def let_stand(words):
    return Lesson({word: teams.agreeing(word) for word in words})


def decided(words, team):
    return Lesson({word: team(word) for word in words}, words)


def suggestions(context, pools):
    """For the words of the last ten boards, which no test teaches from."""
    return {word: context.suggest(word, Audience.GENERAL) for pool in pools[20:] for word in pool}


def share_changed(before, after):
    return sum(before[word].verdict is not after[word].verdict for word in before) / len(before)


def asked(found):
    return sum(suggestion.to_check for suggestion in found.values())


def test_one_approved_board_hardly_shortens_to_check_and_more_boards_do(context, pools, taught):
    at_first = asked(suggestions(context, pools))
    counts = [asked(suggestions(taught(map(let_stand, pools[:n])), pools)) for n in (1, 5, 20)]
    assert counts[0] >= 0.9 * at_first
    assert counts[0] > counts[1] > counts[2]


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("earlier", [0, 4, 19])
@pytest.mark.parametrize("team", [teams.agreeing, teams.GENEROUS], ids=["agreeing", "generous"])
def test_one_odd_board_changes_few_verdicts(pools, taught, team, earlier, is_listed):
    lessons = [decided(pool, team) for pool in pools[:earlier]]
    odd = decided(max(pools[earlier:20], key=len), lambda word: is_listed)
    before, after = (suggestions(taught(each), pools) for each in (lessons, [*lessons, odd]))
    assert share_changed(before, after) < 0.03


def test_an_odd_boards_rulings_do_not_count_again_on_later_boards(context, pools, taught):
    odd = decided(pools[0], lambda word: False)
    assert taught([odd] * 12).taste == taught([odd]).taste


def test_a_word_that_was_let_stand_counts_for_less_than_one_that_was_decided(pools, taught):
    words = pools[0][:20]
    assert (
        taught([let_stand(words)]).taste.trust
        < taught([decided(words, teams.agreeing)]).taste.trust
    )


def test_one_promoted_name_is_no_habit_and_names_on_many_boards_are(pools, taught, vocabulary):
    generous = [decided(pool, teams.GENEROUS) for pool in pools[:20]]
    one = taught([*generous, Lesson({"paris": True}, ["paris"])])
    assert "names" not in one.taste.habits

    def lists_names(word):
        return vocabulary.facts(word).is_name or teams.agreeing(word)

    assert taught([decided(pool, lists_names) for pool in pools[:20]]).taste.habits["names"] > 0


@pytest.mark.parametrize("team", [teams.agreeing, teams.GENEROUS, teams.STRICT])
def test_a_plain_form_has_its_bases_verdict_whatever_is_learned(pools, taught, vocabulary, team):
    context = taught([decided(pool, team) for pool in pools[:20]])
    plain = []
    for word in ["addled", "blahs", *suggestions(context, pools)]:
        facts = vocabulary.facts(word)
        base = vocabulary.facts(facts.base)
        if kinship(facts, base) is Kinship.PLAIN and facts.grade == base.grade == "clean":
            plain.append((word, base.word))
    assert plain[:2] == [("addled", "addle"), ("blahs", "blah")]
    verdicts = {
        word: context.suggest(word, Audience.GENERAL).verdict for pair in plain for word in pair
    }
    assert [(form, base) for form, base in plain if verdicts[form] is not verdicts[base]] == []


@pytest.mark.parametrize(
    ("form", "verdict"),
    [("blahs", "listed"), ("flans", "listed"), ("tongs", "listed")]
    + [
        (odd, "bonus")
        for odd in ("weest", "ands", "momenta", "razored", "tonights", "wast", "heliums")
    ],
)
def test_only_an_odd_form_parts_from_its_base(context, form, verdict):
    assert context.suggest(form, Audience.GENERAL).verdict == verdict


@pytest.mark.parametrize("team", [teams.agreeing, teams.STRICT])
def test_a_word_to_check_is_never_called_just_everyday(pools, taught, team):
    found = suggestions(taught([decided(pool, team) for pool in pools[:20]]), pools)
    reasons = {each.reason for each in found.values() if each.to_check}
    assert "familiar, but seldom written" in reasons
    assert not reasons & {"everyday word", "fairly well known", "less well known", "rare word"}
    listed = [each for each in found.values() if each.to_check and each.verdict is Verdict.LISTED]
    assert all(";" in each.reason for each in listed if each.code == "form")
