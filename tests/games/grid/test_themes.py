"""Themed grids: building a board around words, and keeping those words listed."""

import pytest

from editor.games.grid import edits
from editor.games.grid.edits import BuildAround, MoveWords, SetCap, SetTheme
from editor.games.grid.entries import VerdictSource
from editor.games.protocol import Request
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.support import GRID, MONDAY, STAR, codes, edited, evaluate


def theme(words, title="A theme"):
    return Theme.typed(title, [words])


def message(board, code):
    return next(check.message for check in board.checks if check.code == code)


@pytest.mark.parametrize(
    ("mode", "letters"), [("classic", STAR), ("kids-classic", STAR), ("mini", "ALT/HSE/UON")]
)
def test_a_board_is_built_around_given_words(context, mode, letters):
    board = edited(evaluate(context, letters, mode), BuildAround(theme("SNOW, sleigh")))
    assert (board.theme_words, board.flaws) == (("sleigh", "snow"), [])
    assert board.puzzle().theme.model_dump() == {"title": "A theme", "words": ["sleigh", "snow"]}


def test_the_candidates_differ_and_the_first_requires_nothing_grim(context):
    start = evaluate(context)
    offers = BuildAround(theme("cupid heart roses"), "medium").choices(start, 3)
    assert len({offer.letters for offer in offers}) == 3
    best = edited(start, offers[0])
    assert (best.flaws, best.difficulty.label) == ([], "medium")
    assert [e.word for e in best.listed if e.facts.kids == "unsuitable"] == []


def test_a_board_that_holds_the_words_already_is_offered_as_it_is(context):
    first, second = BuildAround(theme("snail")).choices(evaluate(context), 2)
    assert (first.letters, len(second.letters)) == (None, 16)


@pytest.mark.parametrize(
    ("words", "title", "cause"),
    [
        ("zzyzx", "", "not in the lexicon"),
        ("café", "", "not in the lexicon"),
        ("cat", "", "4 to 16 letters"),
        ("shit", "", "may not ship"),
        (" , ", "", "at least one word"),
        ("snow", "x" * 61, "at most 60"),
        ("snow", "a\x1b[0m", "not text"),
        ("jackdaws sphinx quartz glove", "", "No way was found"),
    ],
)
def test_a_theme_that_cannot_be_built_is_refused(context, words, title, cause):
    with pytest.raises(Refused, match=cause):
        edited(evaluate(context), BuildAround(theme(words, title)))


def test_a_theme_lists_a_rare_word_and_no_cap_or_reset_takes_it(context):
    start = edited(evaluate(context), MoveWords(["lane"], Verdict.BONUS), SetCap(0))
    assert start.entries["tirl"].verdict is Verdict.BONUS
    board = edited(start, SetTheme(theme("tirl lane snail")))
    for edit in (SetCap(0), edits.ResetBoard(), edits.TrimToBand(), edits.ResetWords(["tirl"])):
        board = edited(board, edit)
        assert board.theme_words == ("lane", "snail", "tirl")
    assert (board.entries["tirl"].source, board.entries["tirl"].changed) == (
        VerdictSource.THEME,
        False,
    )
    assert edited(board, edits.Agree(["tirl"])).judgements() == []


def test_a_theme_word_that_is_moved_or_typed_away_is_warned_of_and_does_not_ship(context):
    board = edited(evaluate(context), SetTheme(theme("much snail")))
    assert "theme_word" not in codes(board)
    for edit in (MoveWords(["much"], Verdict.BONUS), edits.RetypeTile(12, "s")):
        after = edited(board, edit)
        assert "MUCH" in message(after, "theme_word")
        assert after.puzzle().theme.words == ["snail"]


def test_a_theme_needs_a_title_to_ship_and_keeps_it_when_some_words_change(context):
    plain = evaluate(context)
    assert edited(plain, SetTheme(theme("snail", ""))).puzzle().theme is None
    board = edited(plain, SetTheme(theme("snail")))
    assert theme("snail shell", "").replacing(board.theme).title == "A theme"
    assert theme("snow", "").replacing(board.theme).title == ""
    assert edited(board, SetTheme(NO_THEME)).work == plain.work


def test_a_themed_board_says_where_it_falls_short(context):
    board = edited(evaluate(context, "HEAR/XQST/XXEX/XXXX"), SetTheme(theme("heart")))
    note = message(board, "theme_short")
    assert "HEARSE" in note
    assert "no word of 8" in note
    assert "in no listed word" in note


def test_no_repair_loses_a_theme_word(context):
    board = evaluate(context, "QOAT/LURE/NOWD/BEAK")
    longest_lost = max(GRID.repairs(board)[0].lost, key=len)
    offers = GRID.repairs(edited(board, SetTheme(theme(longest_lost))))
    assert offers
    assert [offer.summary for offer in offers if longest_lost in offer.lost] == []


def test_the_generator_fits_what_it_can_and_names_the_rest(context):
    wanted = theme("ghost pumpkin")
    proposal = GRID.propose(Request(MONDAY, "mini", 0, "easy", wanted), context)
    board = evaluate(context, proposal.letters, "mini", built_around=wanted.model_dump())
    assert (proposal.built_around, board.theme_words) == (wanted, ("ghost",))
    assert "no room for PUMPKIN" in message(board, "theme_short")
    assert "theme_word" not in codes(board)
