"""The solver and the tracer, checked against each other and against a brute-force search."""

import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.grid.modes import SIZES
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import spelt
from editor.games.grid.tracer import is_path_of, longest_attempt
from editor.words.bundled_data import enable_words
from editor.words.trie import Trie
from tests.support import cases


def brute_force(letters, words, min_length):
    """Tries each word on its own, sharing no code with the solver."""
    size = round(len(letters) ** 0.5)

    def touch(a, b):
        return max(abs(a // size - b // size), abs(a % size - b % size)) == 1

    def paths(rest, path):
        if not rest:
            yield tuple(path)
            return
        for tile, letter in enumerate(letters):
            touches = not path or touch(tile, path[-1])
            if rest.startswith(letter) and tile not in path and touches:
                yield from paths(rest[len(letter) :], [*path, tile])

    alphabet = set("".join(letters))
    possible = (word for word in words if len(word) >= min_length and set(word) <= alphabet)
    return {word: found for word in possible if (found := list(paths(word, [])))}


def boards(tiles):
    def of_size(size):
        return st.tuples(*(st.sampled_from(tiles) for _ in range(size * size)))

    return st.sampled_from(SIZES).flatmap(of_size)


@pytest.mark.parametrize("case", cases("pool-sizes.tsv"), ids=lambda case: case["letters"])
def test_pool_sizes(vocabulary, case):
    letters = case["letters"].replace("/", "").lower()
    pool = solve(letters, vocabulary.lexicon.trie, int(case["min_length"]))
    assert len(pool) == int(case["words"])


@given(
    boards([*"abqz", "qa", "ab", "zab"]),
    st.sets(st.text("abqz", min_size=1, max_size=5), max_size=30),
    st.integers(1, 4),
)
def test_any_word_list_gives_the_brute_force_words_and_paths(letters, words, min_length):
    trie = Trie.from_bytes(Trie.of(words).to_bytes())
    pool = solve(letters, trie, min_length)
    assert pool == brute_force(letters, words, min_length)
    traced = {word for word in words if spelt(longest_attempt(word, letters), letters) == word}
    assert pool.keys() == {word for word in traced if len(word) >= min_length}


@pytest.fixture(scope="module")
def common_letter_words():
    return [word for word in enable_words() if set(word) <= set("aeinrstlqu")]


@given(letters=boards([*"aeinrstlqu", "qu", "st"]))
def test_enable_gives_the_brute_force_words_and_paths(vocabulary, common_letter_words, letters):
    pool = solve(letters, vocabulary.lexicon.trie, 3)
    assert pool == brute_force(letters, common_letter_words, 3)
    assert all(is_path_of(word, longest_attempt(word, letters), letters) for word in pool)


def test_a_q_tile_does_not_include_a_u(vocabulary):
    assert "quit" not in solve("qitxxxxxx", vocabulary.lexicon.trie, 3)
    assert {"qat", "quit"} <= solve("qatuisten", vocabulary.lexicon.trie, 3).keys()


def test_a_board_past_the_limit_is_refused(vocabulary):
    with pytest.raises(TooManyPaths, match="over 100,000 paths"):
        solve("ssnsnsseeeeessnlssssesesessnssasesee", vocabulary.lexicon.trie, 3)


def test_the_tracer_gives_up_on_a_search_that_would_not_end():
    assert len(longest_attempt("a" * 24 + "b", "a" * 25)) == 24


def test_a_solve_leaves_no_reference_cycle():
    """The window collects only between events, and one rejection can solve thousands of boards."""
    trie = Trie.of(["star", "rats"])
    gc.collect()
    gc.disable()
    try:
        assert set(solve("staxxrxxx", trie, 3)) == {"star", "rats"}
        assert gc.collect() == 0
    finally:
        gc.enable()
