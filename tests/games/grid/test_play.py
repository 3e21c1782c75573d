"""Playing a grid puzzle: points, stars, refusals and hints."""

import pytest

from editor.games.grid.play import GridPlay
from editor.games.grid.published import PublishedGrid
from editor.games.grid.tracer import stepped
from editor.messages.errors import BadInput, Refused

PUZZLE = {
    "mode": "mini",
    "letters": ["gre", "ste", "aln"],
    "listed": ["green", "net", "rentals"],
    "bonus": ["erg", "ergs", "sateen"],
    "word_of_the_day": "sateen",
}


def played(*words, **changes):
    play = GridPlay(PublishedGrid(PUZZLE | changes).core)
    for word in words:
        assert play.submit(word).is_accepted
    return play


def stars(play):
    return play.score.lines[0].count("★")


def test_only_listed_words_move_progress():
    play = played()
    assert play.submit(" Green ").message == "GREEN: listed, 10 points."
    assert play.submit("erg").message == "ERG: bonus, 3 points."
    assert (play.score.done, play.score.total, play.score.is_finished) == (10, 30, False)
    assert play.score.lines[:2] == ["★☆☆☆☆  13 points", "1 of 3 listed words; 1 bonus"]
    assert play.played == ["GREEN  +10  listed", "ERG  +3  bonus"]


def test_the_fifth_star_needs_every_listed_word_and_some_bonus():
    assert stars(played(*PUZZLE["bonus"])) == 0
    assert stars(played(*PUZZLE["bonus"], "green", "rentals")) == 3
    assert played(*PUZZLE["listed"]).score.is_finished
    assert stars(played(*PUZZLE["listed"], "erg")) == 4
    assert stars(played("ergs", *PUZZLE["listed"])) == 5


def test_the_word_of_the_day_is_kept_secret_until_it_is_found():
    play = played()
    assert play.score.lines[-1] == "Word of the Day: 6 letters"
    assert "the Word of the Day" in play.submit("sateen").message
    assert play.score.lines[-1] == "Word of the Day: SATEEN"
    assert "Word of the Day" not in " ".join(played(word_of_the_day=None).score.lines)


@pytest.mark.parametrize(
    ("text", "answer", "reason"),
    [
        ("net", "already_found", "already found"),
        ("tree", "not_accepted", "neither of this puzzle's lists"),
        ("at", "too_short", "at least 3"),
        ("zest", "missing_letter", "no Z"),
        ("gel", "not_adjacent", "stops after G"),
        ("tell", "reuses_tile", "the one L"),
        ("n-e-t", "not_letters", "hyphen"),
    ],
)
def test_a_refusal_gives_its_reason_and_no_points(text, answer, reason):
    play = played("net")
    before, refusal = play.score, play.submit(text)
    assert (refusal.answer, refusal.is_accepted, play.score) == (answer, False, before)
    assert reason in refusal.message


def test_there_are_three_hints():
    play = played()
    first = play.hint()
    assert (first.message, first.drawing.paths) == (
        "A word of 7 letters starts with RE.",
        [(1, 5)],
    )
    assert play.hint().message.endswith("REN.")
    play.submit("rentals")
    assert play.hint().message == "A word of 5 letters starts with GR."
    with pytest.raises(Refused, match="All 3 hints"):
        play.hint()


def test_every_hint_gives_away_something_new():
    play = played(listed=["net", "ten"])
    assert [play.hint().message.split()[-1] for _ in range(3)] == ["NE.", "NET.", "TE."]
    play = played(*PUZZLE["listed"])
    with pytest.raises(Refused, match="Every listed word"):
        play.hint()
    assert play.hints_left == 3


def test_a_faulty_file_is_played_without_being_corrected():
    assert played("stel", bonus=["stel"]).played == ["STEL  +4  bonus"]
    assert played("net", listed=["net", "net"]).score.is_finished
    with pytest.raises(BadInput, match="9 letters"):
        played(letters=["gre"])


def test_a_drag_goes_on_or_back_and_never_jumps():
    moves = [((), 8), ((0, 1), 2), ((0, 1, 2), 0), ((0,), 2)]
    assert [stepped(*move, "grestealn") for move in moves] == [(8,), (0, 1, 2), (0,), None]
