"""Reading a board's letters, and recognising the same board turned or mirrored."""

import dataclasses

import pytest

from editor.games.grid.modes import MODES
from editor.games.grid.tiles import fingerprint, read_letters
from editor.messages.errors import BadInput


def test_rotations_and_mirrors_share_a_fingerprint():
    same_board = ("abcdefghi", "gdahebifc", "cbafedihg", "adgbehcfi")
    assert len({fingerprint(letters) for letters in same_board}) == 1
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
def test_a_long_tile_is_read_only_in_a_mode_that_has_it(typed):
    mode = dataclasses.replace(MODES["mini"], tiles=("qu",))
    assert read_letters(typed, mode) == ("qu", *"abcdefgh")
    with pytest.raises(BadInput, match=r'no QU tile.*tiles = \["qu"\] under \[grid.modes.mini'):
        read_letters(typed, MODES["mini"])


def test_q_and_u_stay_two_tiles_if_that_fills_the_board():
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
