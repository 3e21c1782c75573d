import dataclasses
import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.grid.modes import MODES, SIZES
from editor.games.grid.solver import TooManyPaths, solve, solve_each_letter
from editor.games.grid.tiles import fingerprint, read_letters, spelt
from editor.games.grid.tracer import is_path_of, longest_attempt
from editor.messages.errors import BadInput
from editor.words.bundled_data import enable_words
from editor.words.trie import Trie
from tests.support import cases


def brute_force(letters, words, min_length):
    """Tries each word on its own, sharing no code with the solver."""
    size = round(len(letters) ** 0.5)

    def paths(rest, path):
        if not rest:
            yield tuple(path)
            return
        for tile, letter in enumerate(letters):
            touches = (
                not path
                or max(abs(tile // size - path[-1] // size), abs(tile % size - path[-1] % size))
                == 1
            )
            if rest.startswith(letter) and tile not in path and touches:
                yield from paths(rest[len(letter) :], [*path, tile])

    alphabet = set("".join(letters))
    possible = (word for word in words if len(word) >= min_length and set(word) <= alphabet)
    return {word: found for word in possible if (found := list(paths(word, [])))}


def boards(tiles):
    return st.sampled_from(SIZES).flatmap(lambda n: st.tuples(*[st.sampled_from(tiles)] * n * n))


@pytest.mark.parametrize("case", cases("pool-sizes.tsv"), ids=lambda case: case["letters"])
def test_pool_sizes(vocabulary, case):
    letters = case["letters"].replace("/", "").lower()
    assert len(solve(letters, vocabulary.lexicon.trie, int(case["min_length"]))) == int(
        case["words"]
    )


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


@given(boards([*"abq", "qa"]), st.sets(st.text("abq", min_size=2, max_size=4), max_size=20))
def test_trying_each_tile_at_once_gives_what_each_solve_would(letters, words):
    trie = Trie.of(words)
    each = solve_each_letter(letters, 4, trie, 2, ["qa"])
    for tile in ("a", "q", "qa"):
        assert each[tile] == solve([*letters[:4], tile, *letters[5:]], trie, 2).keys()


@pytest.fixture(scope="module")
def common_letter_words():
    return [word for word in enable_words() if set(word) <= set("aeinrstlqu")]


@given(letters=boards([*"aeinrstlqu", "qu", "st"]))
def test_enable_gives_the_brute_force_words_and_paths(vocabulary, common_letter_words, letters):
    pool = solve(letters, vocabulary.lexicon.trie, 3)
    assert pool == brute_force(letters, common_letter_words, 3)
    assert all(is_path_of(word, longest_attempt(word, letters), letters) for word in pool)


def test_q_is_only_q(vocabulary):
    assert "quit" not in solve("qitxxxxxx", vocabulary.lexicon.trie, 3)
    assert {"qat", "quit"} <= solve("qatuisten", vocabulary.lexicon.trie, 3).keys()


def test_a_board_past_the_limit_is_refused(vocabulary):
    with pytest.raises(TooManyPaths, match="over 100,000 paths"):
        solve("ssnsnsseeeeessnlssssesesessnssasesee", vocabulary.lexicon.trie, 3)


def test_nonsense_on_a_board_of_one_letter_is_given_up_on():
    assert len(longest_attempt("a" * 24 + "b", "a" * 25)) == 24


def test_rotations_and_mirrors_share_a_fingerprint():
    assert (
        len(
            {
                fingerprint(letters)
                for letters in ("abcdefghi", "gdahebifc", "cbafedihg", "adgbehcfi")
            }
        )
        == 1
    )
    assert fingerprint("abcdefghi") != fingerprint("bacdefghi")


@pytest.mark.parametrize(
    "typed",
    [
        "ABC/DEF/GHI",
        "abc def ghi",
        "AbcDefGhi",
        " a b c / d e f / g h i ",
        "abc\r\ndef\nghi\n",
        "abc,def,ghi",
        ["ABC", "def", "g h i"],
        [list("abc"), list("DEF"), list("ghi")],
        list("abcdefghi"),
    ],
)
def test_letters_are_read_in_any_usual_form(typed):
    assert read_letters(typed, MODES["mini"]) == tuple("abcdefghi")


WITH_QU = [
    "[QU]AB/CDE/FGH",
    "[qu]abcdefgh",
    "QuAB/CDE/FGH",
    "quabcdefgh",
    "Qu A B / C D E / F G H",
    "qu,a,b,c,d,e,f,g,h",
    [["Qu", "a", "b"], list("cde"), list("fgh")],
    ["QU", *"abcdefgh"],
]


@pytest.mark.parametrize("typed", WITH_QU)
def test_a_long_tile_is_read_where_the_mode_has_it_and_explained_where_not(typed):
    mode = dataclasses.replace(MODES["mini"], tiles=("qu",))
    assert read_letters(typed, mode) == ("qu", *"abcdefgh")
    with pytest.raises(BadInput, match=r'no QU tile.*tiles = \["qu"\] under \[grid.modes.mini'):
        read_letters(typed, MODES["mini"])


def test_q_and_u_stay_two_tiles_where_the_count_says_so():
    mode = dataclasses.replace(MODES["mini"], tiles=("qu",))
    assert read_letters("QUA/BCD/EFG", mode) == tuple("quabcdefg")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("abc/def/gh", "needs 9 letters .* has 8"),
        ("abcd/ef/ghi", "Row 1 has 4 letters"),
        ("abc/d3f/ghi", '"3" is not a letter'),
        ("abc/déf/ghi", '"é" is not a letter'),
        ("abc/def/gh\u212a", "is not a letter"),
        ([["qu", "a", "b"], list("cde"), list("fgh")], "Q is only Q"),
        ([1, 2, 3], "not a row"),
        (123456789, "must be text"),
    ],
)
def test_bad_letters_name_their_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_letters(typed, MODES["mini"])


def test_a_solve_leaves_nothing_for_the_collector():
    """The window collects only between events, and one rejection can solve thousands of boards."""
    trie = Trie.of(["star", "rats"])
    gc.collect()
    gc.disable()
    try:
        assert set(solve("staxxrxxx", trie, 3)) == {"star", "rats"}
        assert gc.collect() == 0
    finally:
        gc.enable()
