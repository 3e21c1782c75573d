"""Themed grids: building a board around words, and keeping those words listed."""

import pytest

from editor.desk.review import editing
from editor.games.grid import edits
from editor.games.grid.bench import Bench
from editor.games.grid.bench_helper import BenchHelper
from editor.games.grid.edits import MoveWords, Rebuild, RemoveTheme, SetCap
from editor.games.grid.entries import VerdictSource
from editor.games.history import History, PastBoard
from editor.games.protocol import Request
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.support import GRID, MONDAY, STAR, codes, edited, evaluate, queued


def theme(words, title="A theme"):
    return Theme.typed(title, [words])


def themed(board, words, title="A theme"):
    """The board with a theme, and the letters that it has."""
    return edited(board, Rebuild(board.letters, theme(words, title)))


def message(board, code):
    return next(check.message for check in board.checks if check.code == code)


@pytest.mark.parametrize(
    ("mode", "letters"), [("classic", STAR), ("kids-classic", STAR), ("mini", "ALT/HSE/UON")]
)
def test_a_board_is_built_around_given_words(context, mode, letters):
    start = evaluate(context, letters, mode)
    board = edited(start, GRID.build_around(start, theme("SNOW, sleigh"), None, context))
    assert (board.theme_words, board.flaws) == (("sleigh", "snow"), [])
    assert board.puzzle().theme.model_dump() == {"title": "A theme", "words": ["sleigh", "snow"]}


def test_the_candidates_differ_and_the_first_requires_nothing_grim(context):
    start = evaluate(context)
    helper = BenchHelper(start, "medium", lambda: context)
    offers = helper.new_boards(Bench.of(start).with_theme(theme("cupid heart roses")), 3, 0)
    assert len({offer.board.letters for offer in offers}) == 3
    best = offers[0].board
    assert best.theme_words == ("cupid", "heart", "roses")
    assert (best.flaws, best.difficulty.label) == ([], "medium")
    assert [e.word for e in best.listed if e.facts.kids == "unsuitable"] == []


def test_a_board_that_holds_the_words_already_can_keep_its_letters(context):
    start = evaluate(context)
    helper = BenchHelper(start, None, lambda: context)
    bench = helper.with_theme(Bench.of(start), "A theme", "snail")
    assert bench.is_a_board
    board = edited(start, helper.edit_for(bench))
    assert (board.letters, board.theme_words) == (start.letters, ("snail",))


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
def test_a_theme_that_cannot_be_built_is_refused(desk, words, title, cause):
    with pytest.raises(Refused, match=cause):
        editing.build_around(desk, queued(desk), theme(words, title))


def test_a_theme_lists_a_rare_word_and_no_cap_or_reset_takes_it(context):
    start = edited(evaluate(context), MoveWords(["lane"], Verdict.BONUS), SetCap(0))
    assert start.entries["tirl"].verdict is Verdict.BONUS
    board = themed(start, "tirl lane snail")
    for edit in (SetCap(0), edits.ResetBoard(), edits.TrimToBand(), edits.ResetWords(["tirl"])):
        board = edited(board, edit)
        assert board.theme_words == ("lane", "snail", "tirl")
    assert (board.entries["tirl"].source, board.entries["tirl"].changed) == (
        VerdictSource.THEME,
        False,
    )
    assert edited(board, edits.Agree(["tirl"])).judgements() == []


def test_a_theme_word_that_is_moved_or_typed_away_is_warned_of_and_does_not_ship(context):
    board = themed(evaluate(context), "much snail")
    assert "theme_word" not in codes(board)
    for edit in (MoveWords(["much"], Verdict.BONUS), edits.Retile("STAR/ENIL/DOPE/SUCH")):
        after = edited(board, edit)
        assert "MUCH" in message(after, "theme_word")
        assert after.puzzle().theme.words == ["snail"]


def test_a_theme_needs_a_title_to_ship_and_keeps_it_when_some_words_change(context):
    plain = evaluate(context)
    assert themed(plain, "snail", "").puzzle().theme is None
    board = themed(plain, "snail")
    assert theme("snail shell", "").replacing(board.theme).title == "A theme"
    assert theme("snow", "").replacing(board.theme).title == ""
    assert edited(board, RemoveTheme()).work == plain.work


def test_a_themed_board_says_where_it_falls_short(context):
    board = themed(evaluate(context, "HEAR/XQST/XXEX/XXXX"), "heart")
    note = message(board, "theme_short")
    assert "HEARSE" in note
    assert "no word of 8" in note
    assert "No listed word uses X at A2" in message(board, "dead_tile")


def test_no_repair_loses_a_theme_word(context):
    board = evaluate(context, "QOAT/LURE/NOWD/BEAK")
    longest_lost = max(GRID.repairs(board)[0].lost, key=len)
    offers = GRID.repairs(themed(board, longest_lost))
    assert offers
    assert [offer.summary for offer in offers if longest_lost in offer.lost] == []


def test_the_generator_fits_what_it_can_and_names_the_rest(context):
    wanted = theme("ghost pumpkin")
    proposal = GRID.propose(Request(MONDAY, "mini", 0, "easy", wanted), context)
    board = evaluate(context, proposal.letters, "mini", built_around=wanted.model_dump())
    assert (proposal.built_around, board.theme_words) == (wanted, ("ghost",))
    assert "no room for PUMPKIN" in message(board, "theme_short")
    assert "theme_word" not in codes(board)


@pytest.mark.parametrize(
    ("word", "mode", "inside"),
    [
        ("grape", "kids-classic", "RAPE"),
        ("drum", "kids-mini", "RUM"),
        ("axes", "kids-classic", "SEX"),  # backward
        ("drum", "classic", None),
        ("apple", "kids-classic", None),
    ],
)
def test_an_offence_inside_a_word_is_named(context, word, mode, inside):
    expected = inside and f"Any board with {word.upper()} must spell {inside} too."
    assert GRID.hidden_offence(word, mode, context) == expected


def test_the_generator_leaves_out_a_word_with_an_offence_inside_it_and_keeps_later_ones(context):
    wanted = theme("grape apple plum")
    proposal = GRID.propose(Request(MONDAY, "kids-classic", 0, "easy", wanted), context)
    board = evaluate(context, proposal.letters, "kids-classic", built_around=wanted.model_dump())
    assert board.theme_words == ("apple", "plum")
    assert "not_for_kids" not in codes(board)
    assert "leaves out GRAPE. Any board with GRAPE must spell RAPE" in message(board, "theme_short")


def test_only_the_last_offer_has_a_word_with_an_offence_inside_it(context):
    start = evaluate(context, STAR, "kids-classic")
    bench = Bench.of(start)
    helper = BenchHelper(start, None, lambda: context)
    *others, last = helper.choices(bench.with_theme(theme("grape apple plum")), bench)
    assert [choice.theme.words for choice in others] == [("apple", "plum")] * 4
    assert "leaves out GRAPE" in others[0].drawbacks[0]
    assert last.theme.words == ("grape", "apple", "plum")
    assert "can trace: RAPE" in " ".join(last.drawbacks)


def test_no_repair_is_advised_for_a_word_inside_the_theme(context):
    plain = evaluate(context, "GRAP/OUTE/OUTE/OUTE", "kids-classic")
    assert message(plain, "not_for_kids").endswith("Repair the board.")
    board = themed(plain, "grape")
    advice = "To lose RAPE, take GRAPE out of the theme."
    assert message(board, "not_for_kids").endswith(advice)
    assert Bench.of(board).losing(["rape"]).advice_if_none == advice
    with pytest.raises(Refused, match="GRAPE must spell RAPE"):
        GRID.repairs(board, ["rape"])


def test_a_tight_theme_gives_up_a_word_sooner_than_bring_back_a_rejected_board(context):
    wanted = theme("ghost witch candy spider")
    rejected, held = [], []
    for _ in range(5):
        now = context.with_history(History(rejected))
        proposal = GRID.propose(Request(MONDAY, "classic", 0, "medium", wanted), now)
        board = evaluate(now, proposal.letters, built_around=wanted.model_dump())
        assert "repeat" not in codes(board)
        rejected.append(PastBoard.of(MONDAY, "classic", "rejected", board.signature()))
        held.append(len(board.theme_words))
    assert (held[0], min(held)) == (4, 3)
