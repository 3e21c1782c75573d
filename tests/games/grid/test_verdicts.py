"""A grid's verdicts: which source wins, the cap, the Word of the Day and the difficulty."""

import dataclasses
import datetime as dt

import pytest

from editor.games.grid.edits import (
    Agree,
    ChooseWordOfTheDay,
    MoveWords,
    ResetBoard,
    ResetWords,
    SetCap,
    TrimToBand,
)
from editor.games.history import History, PastBoard, Signature
from editor.games.rulings import Judgement, Ruling
from editor.messages.errors import Refused
from editor.words.featuring import appeal, is_good_word_of_the_day
from editor.words.verdict import Audience, Strictness, Verdict
from tests.support import MONDAY, codes, edited, evaluate

LISTED, BONUS, DISCARD = Verdict
RUDE = "SHIT/ANER/LOPD/MUCE"


def ruled(context, word, verdict, audience=Audience.GENERAL):
    ruling = Ruling(
        Judgement(word, verdict, audience), "ada", dt.datetime(2027, 1, 4, tzinfo=dt.UTC), "x"
    )
    return dataclasses.replace(context, rulings={(audience, word): ruling})


def test_each_source_outranks_the_next(context):
    def lane(board):
        return board.entries["lane"].verdict, board.entries["lane"].source

    assert lane(evaluate(context)) == (LISTED, "suggestion")
    assert lane(evaluate(context, listed=["star"])) == (BONUS, "proposal")
    context = ruled(context, "lane", LISTED)
    board = evaluate(context, listed=["star"])
    assert lane(board) == (LISTED, "ruling")
    assert "lane" in board.to_check
    board = edited(board, SetCap(0), listed=["star"])
    assert lane(board) == (BONUS, "cap")
    assert lane(edited(board, MoveWords(["LANE"], DISCARD), listed=["star"])) == (DISCARD, "move")


def test_nothing_lifts_a_blocked_word(context):
    work = {
        "moves": {"shit": {"verdict": "listed"}},
        "cap": {"shit": "listed"},
        "word_of_the_day": "shit",
    }
    board = evaluate(ruled(context, "shit", LISTED), RUDE, work=work, listed=["shit"])
    assert board.entries["shit"].verdict is DISCARD
    assert board.word_of_the_day != "shit"
    assert board.judgements() == []
    with pytest.raises(Refused, match="SHIT must stay in discard"):
        edited(board, MoveWords(["lane", "shit"], BONUS))


def test_nothing_lifts_an_unsuitable_word_on_a_kids_board(context):
    board = evaluate(context, "GUN/EAT/RMS", "kids-mini", listed=["gun", "eat"])
    assert board.words(LISTED) == ["eat"]
    with pytest.raises(Refused, match="unsuitable"):
        edited(board, MoveWords(["gun"], BONUS))


def test_kids_and_general_rulings_are_separate(context):
    context = ruled(context, "lane", BONUS, Audience.KIDS)
    assert evaluate(context).entries["lane"].verdict is LISTED
    assert evaluate(context, mode="kids-classic").entries["lane"].source == "ruling"


def test_a_word_outside_the_pool_cannot_be_moved(context):
    with pytest.raises(Refused, match="STONE stops after ST"):
        edited(evaluate(context), MoveWords(["stone"], LISTED))


def test_only_lasting_moves_become_rulings(context):
    board = edited(
        evaluate(context),
        MoveWords(["lane"], BONUS),
        MoveWords(["land"], BONUS, once=True),
        MoveWords(["plan"], DISCARD),
        MoveWords(["dope"], DISCARD, reason="drugs"),
        Agree(["star"]),
        SetCap(3),
        Agree(["snail"]),
    )
    judgements = {
        (judgement.word, judgement.verdict, judgement.reason) for judgement in board.judgements()
    }
    assert judgements == {("lane", BONUS, ""), ("dope", DISCARD, "drugs"), ("star", LISTED, "")}


def test_reset_returns_to_the_proposal(context):
    start = evaluate(context)
    board = edited(start, MoveWords(["lane", "land"], BONUS), TrimToBand())
    assert edited(board, ResetWords(["lane"])).entries["lane"] == start.entries["lane"]
    assert edited(board, ResetBoard()).entries == start.entries


def test_the_cap_trims_the_star_board_to_its_band_and_only_when_asked(context):
    board = evaluate(context)
    assert 150 <= len(board.listed) <= 175
    assert "band" in codes(board)
    trimmed = edited(board, TrimToBand())
    assert 55 <= len(trimmed.listed) <= 60
    assert {"plant", "line", "help"} <= set(trimmed.words(LISTED))
    assert not codes(trimmed) & {"band", "split_family"}
    with pytest.raises(Refused, match="already within"):
        edited(trimmed, TrimToBand())


def test_the_cap_trims_the_only_long_word_last(context):
    board = evaluate(context, "SNOW/TILF/RDAS/DEKR")
    assert [word for word in board.words(LISTED) if len(word) >= 8] == ["snowflake"]
    trimmed = edited(board, TrimToBand())
    assert len(trimmed.listed) <= 60 < len(board.listed)
    assert "snowflake" in trimmed.words(LISTED)
    lost = set(board.words(LISTED)) - set(trimmed.words(LISTED))
    assert any(board.entries[w].listability > board.entries["snowflake"].listability for w in lost)
    assert edited(board, SetCap(1)).words(LISTED) == ["snowflake"]


def test_every_cut_keeps_families_together_and_leaves_moves_alone(context):
    start = edited(evaluate(context), MoveWords(["snipe"], LISTED), MoveWords(["plant"], BONUS))
    families = {}
    for entry in start.listed:
        families.setdefault(entry.facts.base, []).append(entry.word)
    counts = []
    for position in range(start.cap.last + 1):
        board = edited(start, SetCap(position))
        assert board.cap.position == position
        assert (board.entries["snipe"].verdict, board.entries["plant"].verdict) == (LISTED, BONUS)
        assert all(
            len({board.entries[w].verdict for w in family}) == 1 for family in families.values()
        )
        assert not any(entry.facts.is_name for entry in board.listed)
        counts.append(len(board.listed))
        assert counts[-1] == start.cap.listed_count(position)
    assert counts == sorted(set(counts))


def test_the_cap_does_not_trim_the_family_of_a_word_that_the_editor_listed(context):
    board = edited(evaluate(context), Agree(["lanes"]), SetCap(0))
    assert board.words(LISTED) == ["lane", "lanes"]


def test_the_cap_never_widens_a_kids_list_past_kids_words(context):
    board = evaluate(context, mode="kids-classic")
    assert edited(board, SetCap(10_000)).words(LISTED) == board.words(LISTED)


def test_every_word_of_the_day_candidate_is_worth_learning(context, vocabulary):
    board = evaluate(context, "LIGDR/MANES/IETIL/DSRAC/SEPES", "mega")
    candidates = list(board.word_of_the_day_candidates())
    assert len(candidates) > 50
    for entry in candidates:
        assert entry.verdict is BONUS
        assert vocabulary.senses(entry.word)[0] == entry.facts.base == entry.word
        assert (entry.facts.grade, entry.facts.is_name) == ("clean", False)


@pytest.mark.parametrize(
    ("days_ago", "comes_back"), [(1, False), (365, False), (-30, False), (366, True)]
)
def test_a_mode_does_not_reuse_a_word_of_the_day_within_a_year(context, days_ago, comes_back):
    word = evaluate(context).word_of_the_day
    past = PastBoard.of(
        MONDAY - dt.timedelta(days_ago), "classic", "approved", Signature("x", (), word)
    )
    board = evaluate(dataclasses.replace(context, history=History([past])))
    assert (board.word_of_the_day == word) is comes_back
    assert ("repeat" in codes(edited(board, ChooseWordOfTheDay(word)))) is not comes_back


def test_the_word_of_the_day_is_checked_once_and_must_stay_a_bonus_word(context):
    board = evaluate(context)
    word = board.word_of_the_day
    assert board.to_check[-1] == word
    assert edited(board, Agree(board.to_check)).to_check == []
    moved = edited(board, Agree([word]), MoveWords([word], LISTED))
    assert moved.word_of_the_day != word
    assert moved.to_check[-1] == moved.word_of_the_day
    with pytest.raises(Refused, match="must be a bonus word"):
        edited(board, ChooseWordOfTheDay("star"))
    with pytest.raises(Refused, match="Kids boards have no"):
        edited(evaluate(context, mode="kids-classic"), ChooseWordOfTheDay("elite"))


def test_difficulty_rises_with_the_number_and_length_of_words(context):
    def score(words):
        return evaluate(context, listed=words.split()).difficulty.score

    common = "star land line plan help much code rate late rain done send"
    longer = (
        "planet pirate detail random couple planted pointed stained induce donate modest denial"
    )
    shorter = "pita lint rind ante dupe mope odes rile lair coed nope dons"
    more = "snail snarl snipe stale irate liar"
    assert score(f"{common} {longer}") > score(f"{common} {shorter}")
    assert score(f"{common} {longer} {more}") > score(f"{common} {longer}")


def test_a_rude_word_of_the_day_is_still_asked_about(context):
    board = edited(evaluate(context), ChooseWordOfTheDay("douche"))
    assert board.to_check[-1] == "douche"
    assert "douche" not in edited(board, Agree(["douche"])).to_check


def test_clinical_unkind_and_derived_words_make_a_poor_word_of_the_day(vocabulary):
    for word in ("ostomy", "leprous", "emetic", "ordure", "crone", "neaten", "hewer", "retie"):
        assert not is_good_word_of_the_day(word, vocabulary, Strictness.EVERYDAY)
    for word in ("canard", "gavotte"):
        assert is_good_word_of_the_day(word, vocabulary, Strictness.EVERYDAY)


def test_a_treat_outranks_homework_as_the_word_of_the_day(context, vocabulary):
    treats, homework = (
        [appeal(word, vocabulary, Strictness.EVERYDAY) for word in words.split()]
        for words in ("thrall coterie pippin", "scute triune adduce")
    )
    assert min(treats) > max(homework)
    board = evaluate(context, "LIGDR/MANES/IETIL/DSRAC/SEPES", "mega")
    are_treats = [
        entry.facts.is_treat
        for entry in board.word_of_the_day_candidates()
        if is_good_word_of_the_day(entry.word, vocabulary, Strictness.EVERYDAY)
    ]
    assert set(are_treats) == {True, False}
    assert are_treats == sorted(are_treats, reverse=True)
    assert board.entries[board.word_of_the_day].facts.is_treat
