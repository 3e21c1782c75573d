"""The batch walk and the planting, checked against the tracer, which shares no code with them."""

from collections import defaultdict
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.grid.difficulty import strain_of
from editor.games.grid.modes import SIZES, GridMode
from editor.games.grid.search.planting import plant
from editor.games.grid.search.walk import (
    BLANK,
    NO_LETTER,
    Alphabet,
    WordIndex,
    as_array,
    find_words,
)
from editor.games.grid.solver import TooManyPaths, solve
from editor.games.grid.tiles import EMPTY, size_of, with_tile
from editor.games.grid.tracer import is_on_board
from editor.words.vocabulary import WordSet

LONG_TILES = ("qa", "ab", "zab", "abab")
ALPHABET = Alphabet(LONG_TILES)
WORDS = st.sets(st.text("abqz", min_size=1, max_size=6), min_size=1, max_size=25)


def batches(tiles):
    def of_size(size):
        board = st.tuples(*[st.sampled_from(tiles)] * size**2)
        return st.lists(board, min_size=1, max_size=3)

    return st.sampled_from(SIZES).flatmap(of_size)


def paths_found(boards, words, blank=None):
    """By board, letter on the blank, and word: the tiles and the turns of each path."""
    index, codes = WordIndex(WordSet.of(words)), as_array([*map(ALPHABET.encode, boards)])
    if blank is not None:
        codes[:, blank] = BLANK
    found = defaultdict(lambda: defaultdict(list))
    finds = find_words(codes, index, ALPHABET)
    for board, letter, word, tiles, turns in zip(*(array.tolist() for array in finds), strict=True):
        found[board, letter][index.words[word]].append((tiles, turns))
    return found


@given(batches([*"abqz", EMPTY, *LONG_TILES]), WORDS)
def test_each_board_of_a_batch_has_the_words_that_the_tracer_finds(boards, words):
    found = paths_found(boards, words)
    for row, letters in enumerate(boards):
        assert found[row, NO_LETTER].keys() == {w for w in words if is_on_board(w, letters)}


@given(batches([*"abqz", *LONG_TILES]), WORDS)
def test_every_path_comes_once_with_its_tiles_and_turns(boards, words):
    found, trie = paths_found(boards, words), WordSet.of(words).trie
    for row, letters in enumerate(boards):
        mode = GridMode.usual("", "", size_of(letters))
        for word, paths in solve(letters, trie, 1).items():
            expected = [(sum(1 << t for t in p), strain_of([p], mode)) for p in paths]
            assert sorted(found[row, NO_LETTER][word]) == sorted(expected)


@given(batches([*"abqz", EMPTY, *LONG_TILES]), WORDS, st.data())
def test_a_blank_gives_the_words_of_every_letter(boards, words, data):
    blank = data.draw(st.integers(0, len(boards[0]) - 1))
    found = paths_found(boards, words, blank)
    for row, letters in enumerate(boards):
        for letter in "abqzc":
            changed = with_tile(letters, blank, letter)
            spelt = {*found[row, NO_LETTER], *found[row, ascii_lowercase.index(letter)]}
            assert spelt == {word for word in words if is_on_board(word, changed)}


def test_a_batch_with_too_many_paths_is_refused_before_it_fills_memory():
    with pytest.raises(TooManyPaths):
        paths_found([("a",) * 36], ["a" * 20])


@given(batches([*"ab", EMPTY, EMPTY, EMPTY, "qa"]), st.text("abqz", min_size=1, max_size=7))
def test_planting_keeps_the_given_tiles_and_spells_the_word(boards, word):
    codes = as_array([*map(ALPHABET.encode, boards)])
    planted, origins = plant(codes, [word] * len(boards), ALPHABET, 4, np.random.RandomState(0))
    assert np.bincount(origins, minlength=1).max() <= 4
    for board, origin in zip(planted.tolist(), origins, strict=True):
        letters = ALPHABET.decode(board)
        assert is_on_board(word, letters)
        assert all(
            given in (EMPTY, now) for given, now in zip(boards[origin], letters, strict=True)
        )


def test_words_of_different_lengths_are_all_planted_on_empty_boards():
    words = ["at", "planting", "ox"]
    empty = as_array([ALPHABET.encode(EMPTY * 16)] * 3)
    planted, origins = plant(empty, words, ALPHABET, 3, np.random.RandomState(0))
    assert set(origins.tolist()) == {0, 1, 2}
    for board, origin in zip(planted.tolist(), origins, strict=True):
        assert is_on_board(words[origin], ALPHABET.decode(board))
