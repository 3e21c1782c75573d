"""Filling a pattern, and losing a word from a queued board."""

import re

import pytest

from editor.games.grid.tracer import is_on_board
from tests.store.write_steps import contents
from tests.support import drop

SNOWFLAKE = "SNOW/??LF/??A?/?EK?"
EMPTY_MINI = ("???/???/???", "--mode", "mini")
SOUND = "CVET/IEOO/GTED/AELA"


def tiles(board):
    return tuple(tile for row in board["letters"] for tile in row)


def listed(board):
    return {word["word"] for word in board["words"] if word["verdict"] == "listed"}


def test_fill_keeps_the_given_tiles_and_offers_five_different_boards(handcap):
    boards = handcap("fill", SNOWFLAKE, "--mode", "classic")
    assert len({tiles(board) for board in boards}) == len(boards) == 5
    for board in boards:
        for given, tile in zip(SNOWFLAKE.lower().replace("/", ""), tiles(board), strict=True):
            assert tile.isalpha() if given == "?" else tile == given
        assert "snowflake" in listed(board)


def test_fill_gives_each_board_as_solve_does_and_queues_nothing(handcap, workspace):
    assert handcap("queue") == []
    before = contents(workspace.root)
    boards = handcap("fill", *EMPTY_MINI, "--count", "2")
    assert len(boards) == 2
    assert boards == [handcap("solve", "/".join(b["letters"]), "--mode", "mini") for b in boards]
    assert contents(workspace.root) == before


def test_fill_numbers_its_boards_and_says_how_to_queue_one(handcap):
    boards = handcap("fill", *EMPTY_MINI, "--count", "2")
    text = handcap("fill", *EMPTY_MINI, "--count", "2", as_json=False)
    for number, board in enumerate(boards, 1):
        assert f"{number}. {'/'.join(board['letters']).upper()}" in text
    assert "handcap add" in text


def test_fill_gives_the_same_boards_for_a_seed_and_others_for_another(handcap):
    first, again, other = (handcap("fill", *EMPTY_MINI, "--seed", seed) for seed in "112")
    assert first == again != other


def test_every_filled_board_holds_the_words_that_are_asked_for(handcap):
    words = "--containing", "SNOW", "--containing", "sleigh"
    boards = handcap("fill", "????/????/????/????", "--mode", "classic", *words, "--count", "3")
    assert [{"snow", "sleigh"} <= listed(board) for board in boards] == [True] * 3


def test_no_filled_board_spells_a_word_that_is_to_be_avoided(handcap):
    [best] = handcap("fill", *EMPTY_MINI, "--count", "1")
    first, second, *_ = sorted(listed(best))
    boards = handcap("fill", *EMPTY_MINI, "--avoid", first.upper(), "--avoid", second)
    assert len(boards) == 5
    assert not [w for board in boards for w in (first, second) if is_on_board(w, tiles(board))]


def test_fill_keeps_a_long_tile_in_a_mode_that_has_it(handcap, workspace):
    workspace.settings_file.write_text('[grid.modes.dice]\nsize = 4\ntiles = ["QU"]\n')
    [board] = handcap("fill", "[QU]ITE/????/????/????", "--mode", "dice", "--count", "1")
    assert (board["letters"][0], len(tiles(board))) == (["qu", "i", "t", "e"], 16)
    assert "quite" in listed(board)


@pytest.mark.parametrize(
    ("line", "exit_code", "code", "cause"),
    [
        ("SNOW/???? --mode classic", 2, "bad_letters", "needs 16 letters"),
        ("SNOW/??/??? --mode mini", 2, "bad_letters", "Row 1 has 4 letters"),
        ("SN*/???/??? --mode mini", 2, "bad_letters", "or ? to have it filled"),
        ("[QU]IT/???/??? --mode mini", 2, "bad_letters", "Mini has no QU tile"),
        ("???/???/??? --mode mini --count 0", 2, "usage", "--count"),
        ("???/???/??? --mode mini --count 51", 2, "usage", "--count"),
        ("???/???/??? --mode mini --avoid r2d2", 2, "usage", "letters A to Z"),
        ("???/???/??? --mode mini --containing shit", 1, "words_do_not_fit", "may not ship"),
        ("???/???/??? --mode mini --containing zzyzx", 1, "words_do_not_fit", "not in the lexicon"),
        ("XXX/XXX/X?? --mode mini --containing snow", 1, "words_do_not_fit", "No way was found"),
        (f"{SNOWFLAKE} --mode classic --avoid snow", 1, "cannot_avoid", "own letters spell SNOW"),
        ("???/???/??? --mode mini --containing snow --avoid now", 1, "cannot_avoid", "spell NOW"),
        ("???/???/??? --mode ladder", 1, "wrong_game", "cannot be done to a ladder"),
    ],
)
def test_fill_refuses_what_it_cannot_do_and_says_why(handcap, line, exit_code, code, cause):
    error = handcap("fill", *line.split(), code=exit_code)["error"]
    assert error["code"] == code
    assert cause in error["message"]


@pytest.fixture
def sound(handcap, workspace):
    """A queued board that needs no repair, as `show` gives it."""
    drop(workspace, letters=SOUND)
    assert handcap("repair", "star") == []
    return handcap("show", "star")


def test_a_word_can_be_lost_from_a_board_that_has_no_warning(handcap, sound):
    offers = handcap("repair", "star", "--lose", "VOTE")
    assert 1 <= len(offers) <= 5
    for offer in offers:
        assert "vote" in offer["lost"]
        assert not is_on_board("vote", tiles(offer))
        assert sum(a != b for a, b in zip(tiles(sound), tiles(offer), strict=True)) <= 2
        assert offer["notes"][0].startswith("Clears an unwanted word (VOTE)")
    assert handcap("show", "star") == sound


def test_applying_an_offer_loses_each_word_that_was_named(handcap, sound):
    lose = "repair", "star", "--lose", "vote", "--lose", "deal"
    offer = handcap(*lose)[1]
    assert handcap(*lose, "--apply", "2") == [offer]
    shown = handcap("show", "star")
    assert shown["letters"] == offer["letters"]
    assert {"vote", "deal"} <= listed(sound) - listed(shown) == set(offer["lost"])


def test_a_word_that_is_not_on_the_board_cannot_be_lost(handcap, sound):
    error = handcap("repair", "star", "--lose", "zebra", "--apply", "1", code=1)["error"]
    assert error["code"] == "outside_pool"
    assert '"zebra" cannot be traced' in error["message"]
    assert handcap("show", "star") == sound


def test_a_word_of_the_theme_cannot_be_lost(handcap, workspace):
    drop(workspace, letters=SOUND, built_around={"title": "Polls", "words": ["vote"]})
    error = handcap("repair", "star", "--lose", "vote", code=1)["error"]
    assert error["code"] == "theme_word"
    assert "VOTE is in the board's theme" in error["message"]


def test_each_offer_names_the_long_word_or_word_of_the_day_that_it_loses(handcap, sound):
    longest, featured = max(sorted(listed(sound)), key=len), sound["word_of_the_day"]
    for word, sentence in [
        (longest, rf"Loses the long words? [^.]*{longest.upper()}"),
        (featured, rf"Loses {featured.upper()} as the Word of the Day\."),
    ]:
        lines = handcap("repair", "star", "--lose", word, as_json=False).splitlines()
        assert lines[0].startswith("1. ")
        assert [line for line in lines if not re.search(sentence, line)] == []


def test_fill_takes_rows_apart_but_not_a_second_word_for_one(handcap):
    apart = handcap("fill", *SNOWFLAKE.split("/"), "--mode", "classic", "--count", "1")
    assert apart == handcap("fill", SNOWFLAKE, "--mode", "classic", "--count", "1")
    error = handcap("fill", *EMPTY_MINI, "--containing", "snow", "sled", code=2)["error"]
    assert "repeat --containing" in error["message"]


def test_an_empty_word_to_lose_is_refused(handcap, sound):
    assert handcap("repair", "star", "--lose", " ", code=2)["error"]["code"] == "usage"
