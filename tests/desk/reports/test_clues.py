"""Reading dates and modes as players write them."""

import datetime as dt

import pytest

from editor.desk.reports.clues import read_clues
from editor.exchange.dates import DateOrder
from editor.messages.errors import BadInput
from tests.desk.shipping import set_time, ship


@pytest.fixture
def desk(desk, clock):
    set_time(clock, "2027-01-05T12:00Z")  # a Tuesday
    return desk


def days(desk, text, order=None):
    return [str(day) for day in read_clues(desk, text, "", order=order).days]


def test_a_mode_as_a_player_puts_it(desk):
    desk.workspace.settings_file.write_text(
        '[game_format]\nmodes = { kids-classic = "k4" }\n[grid.modes.big]\nsize = 6\n'
    )
    desk.refresh()
    for wanted, texts in {
        "kids-mini kids-classic": ["kids", "Kid's", "the children's one"],
        "mini kids-mini": ["3x3", "3 X 3", "3\u00d73", "3 by 3 grid"],
        "": ["daily", "Daily puzzle", "?", "n/a", "not sure", ""],
        "kids-classic": ["kids 4x4", "classic (kids)", "K4"],
        "mini": ["Mini", "daily mini", "mini 3x3", "adult 3x3"],
        "big": ["6x6"],
    }.items():
        for text in texts:
            assert read_clues(desk, "", text).modes == tuple(wanted.split()), text


@pytest.mark.parametrize("text", ["minni", "kids mega", "9x9", "mini 4x4", "chess"])
def test_a_mode_that_means_nothing_is_refused(desk, text):
    with pytest.raises(BadInput, match="is not a mode"):
        read_clues(desk, "", text)


def test_a_date_as_a_player_puts_it(desk):
    for wanted, texts in {
        "2027-01-05": ["today", "This morning", "Tuesday", "today's puzzle"],
        "2027-01-04": ["yesterday", "Yesterday's", "last night", "Mon", "4th"],
        "2027-01-03": ["2 days ago", "two days ago", "on Sunday", "Jan 3", "Jan 3, 10:30 pm"],
        "2026-12-24": ["Dec 24", "24 Dec", "24-Dec", "Dec-24", "the 24th of December"],
        "2026-12-25": ["25/12", "12/25", "25.12.", "25/12/26", "Fri 25 Dec", "December 25th"],
        "2024-02-29": ["Feb 29"],
        "2026-04-01 2027-01-04": ["04/01"],
        "2026-12-28 2027-01-04": ["last Monday"],
        "": ["?"],
    }.items():
        for text in texts:
            assert days(desk, text) == wanted.split(), text
    assert days(desk, "04/01", DateOrder.DAY_FIRST) == ["2027-01-04"]
    assert (
        days(desk, "December")
        == days(desk, "Dec 2026")
        == [f"2026-12-{day:02}" for day in range(1, 32)]
    )
    assert read_clues(desk, "Dec 24", "").reading == '"Dec 24" was taken as Thu 24 Dec 2026.'


def test_a_year_that_has_the_puzzle_is_preferred(desk):
    ship(desk, date=dt.date(2025, 3, 2))
    assert days(desk, "March 2") == ["2025-03-02"]
    ship(desk, date=dt.date(2026, 3, 2))
    assert days(desk, "March 2") == ["2026-03-02"]


@pytest.mark.parametrize("text", ["someday", "Dec 32", "13/13", "04/01/2027", "Mon 5 Jan 2027"])
def test_a_date_that_means_nothing_or_needs_an_order_is_refused(desk, text):
    with pytest.raises(BadInput) as refusal:
        days(desk, text)
    assert refusal.value.code == "bad_date"
