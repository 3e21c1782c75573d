"""The search: that its costs are the table's, and that it keeps to what it is given."""

import dataclasses

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from editor.games.context import Context
from editor.games.grid.brief import Brief
from editor.games.grid.difficulty import strain_of
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import GridProposal, GridWork
from editor.games.grid.misses import misses
from editor.games.grid.modes import MODES
from editor.games.grid.search.boards import changed, filled, letters_for
from editor.games.grid.search.scoring import DOUBT_OF_A_TREAT, Scorer
from editor.games.grid.search.walk import as_array
from editor.games.grid.settings import GridSettings
from editor.games.grid.solver import solve
from editor.games.grid.targets import TARGETS
from editor.games.grid.tiles import EMPTY, differences, empty_board, with_tile
from editor.games.grid.tracer import is_on_board
from editor.games.grid.word_kinds import Kind
from editor.games.history import History, PastBoard, Signature
from editor.games.protocol import Board
from editor.games.rulings import Judgement, Ruling
from editor.games.themes import Theme
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary, WordSet
from tests.support import MONDAY, STAR, Clock

CLASSIC = MODES["classic"]
MORE_MODES = {
    "big": {"size": 6, "tiles": ["qu", "ing"]},
    "early": {"size": 3, "audience": "kids", "reading_level": "early"},
}
SETTINGS = GridSettings.model_validate({"modes": MORE_MODES})
BAG = [*"eeeaaiioouttnnrrssllddcmpbghfwyk"]
STAR_TILES = tuple(STAR.replace("/", "").lower())
SNOW = tuple("snow??lf??a??ek?")


@pytest.fixture(scope="module")
def busy(vocabulary):
    """A context with a 6x6 mode, and boards around the day that have worn some words out."""
    past = Signature("", ("rate", "tear", "rise", "note", "tea", "line"), "pippin")
    history = History(PastBoard.of(MONDAY, mode, "approved", past) for mode in [*MODES] * 3)
    return Context(vocabulary, history=history, game_settings=[SETTINGS])


def boards():
    def of_mode(mode):
        tiles = st.tuples(*[st.sampled_from([*BAG, *mode.tiles])] * mode.size**2)
        return st.tuples(st.just(mode), tiles)

    return st.sampled_from(list(SETTINGS.in_force.values())).flatmap(of_mode)


def evaluated(letters, brief):
    proposal = GridProposal.of(letters, brief.theme)
    return GridEvaluation(Board(brief.mode.name, brief.date, proposal, GridWork()), brief.context)


def cost(brief, letters):
    scorer = Scorer(brief)
    return scorer.costs(as_array([scorer.alphabet.encode(letters)]))[0]


@settings(max_examples=40)
@given(boards())
def test_a_boards_cost_is_its_misses_and_its_doubts(busy, board):
    mode, letters = board
    brief = Brief(mode, MONDAY, busy, "hard")
    board = evaluated(letters, brief)
    # Unlike the check, the search does not excuse a rude word inside a clean one: ASS in CLASS.
    rude = solve(letters, WordSet.of(busy.vocabulary.rude).trie, 3)
    straight = {w for w, paths in rude.items() if not strain_of(paths, mode)}
    missed = {miss.target.name: miss for miss in misses(board, brief)}
    assume(straight == set(missed["rude_line"].words if "rude_line" in missed else ()))
    expected = sum(miss.target.cost * miss.amount for miss in misses(board, brief))
    to_check = next(target.cost for target in TARGETS if target.name == "to_check")
    for entry in board.entries.values():
        kinds = board.pool.kinds[entry.word]
        if kinds & Kind.TREAT and kinds & Kind.BONUS:  # Every treat costs the same.
            expected += DOUBT_OF_A_TREAT + to_check * (not entry.to_check)
        else:
            expected += round(100 * entry.doubt)
    assert cost(brief, letters) == expected


@settings(max_examples=25)
@given(boards(), st.data())
def test_scoring_every_letter_at_once_matches_scoring_each(busy, board, data):
    mode, letters = board
    tile, empty = (data.draw(st.integers(0, len(letters) - 1)) for _ in range(2))
    letters = with_tile(letters, empty, EMPTY)
    scorer = Scorer(Brief(mode, MONDAY, busy, "easy", Theme(words=("rate",)), avoided=("tin",)))
    each = as_array([scorer.alphabet.encode(letters)] * 26)
    each[:, tile] = np.arange(26)
    at_once = scorer.costs_by_letter(each[:1], np.array([tile]))
    assert at_once[0].tolist() == scorer.costs(each).tolist()


def test_a_rude_word_costs_more_in_a_straight_line(context):
    brief = Brief(MODES["mini"], None, context)
    straight, bent = cost(brief, tuple("pooxxxxxx")), cost(brief, tuple("poxxoxxxx"))
    assert straight - bent > 1000


def test_a_ruled_word_has_no_doubt_and_a_graded_one_costs_more(context):
    board = evaluated(STAR_TILES, Brief(CLASSIC, None, context))
    entry = next(e for e in board.listed if e.to_check and e.facts.grade == "clean")
    judgement = Judgement(entry.word, Verdict.LISTED, Audience.GENERAL)
    rulings = {(Audience.GENERAL, entry.word): Ruling(judgement, "ada", Clock()(), "")}
    ruled = dataclasses.replace(context, rulings=rulings)
    graded = Context(Vocabulary({HouseList.GRADES: {"much": "bodily"}}))
    before, after, worse = (
        cost(Brief(CLASSIC, None, c), STAR_TILES) for c in (context, ruled, graded)
    )
    assert after <= before - round(100 * entry.doubt)
    assert worse > before + 500


def test_filling_keeps_the_given_tiles_and_repeats_for_a_seed(context):
    brief = Brief(CLASSIC, None, context, "medium")
    found = filled(brief, SNOW, "seed", 5)
    assert len(set(found)) == len(found) >= 5
    for letters in found:
        assert differences(SNOW, letters) == [t for t, text in enumerate(SNOW) if text == EMPTY]
    assert filled(brief, SNOW, "seed", 5) == found != filled(brief, SNOW, "another", 5)


def test_a_seed_gives_the_same_board_on_every_machine(context):
    """If the search or the word data is changed on purpose, write the new board here."""
    best = filled(Brief(CLASSIC, None, context, "medium"), empty_board(CLASSIC), "0")[0]
    assert "".join(best) == "psrytekcmquiptbe"


def test_five_new_boards_have_five_different_long_words(context):
    brief = Brief(MODES["mega"], None, context, "medium")
    found = filled(brief, empty_board(brief.mode), "0", 5)[:5]
    longest = {max(evaluated(letters, brief).words(Verdict.LISTED), key=len) for letters in found}
    assert len(longest) >= 4


def test_a_theme_is_planted_through_long_tiles_on_the_largest_board(busy):
    mode, theme = SETTINGS.in_force["big"], Theme(words=("quacking", "duckling", "pond"))
    letters = filled(Brief(mode, None, busy, "medium", theme), empty_board(mode), "0")[0]
    assert {"qu", "ing"} <= set(letters)
    assert all(is_on_board(word, letters) for word in theme.words)


def test_a_word_outside_every_list_can_be_avoided(context):
    brief = Brief(CLASSIC, None, context, avoided=("stno",))
    assert is_on_board("stno", STAR_TILES)
    assert not is_on_board("stno", changed(brief, STAR_TILES)[0])


def test_changes_are_small_and_leave_locked_tiles_alone(context):
    brief = Brief(CLASSIC, None, context)
    for letters in changed(brief, STAR_TILES, locked=range(8)):
        assert differences(STAR_TILES, letters)
        assert len(differences(STAR_TILES, letters)) <= 2
        assert letters[:8] == STAR_TILES[:8]
    assert all(letters[5] != "n" for letters in changed(brief, STAR_TILES, mend=5))
    assert changed(brief, STAR_TILES, locked=range(16)) == []


def test_the_best_letter_for_a_tile_finishes_the_theme(context):
    brief = Brief(CLASSIC, None, context, theme=Theme(words=("snowflake",)))
    ranked = letters_for(brief, with_tile(SNOW, 3, EMPTY), 3)
    assert (ranked[0], len(ranked)) == ("w", 26)
