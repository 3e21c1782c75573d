import datetime as dt

import pytest

from editor.exchange.dates import DateOrder, order_of, read_date
from editor.messages.errors import BadInput

JAN_4 = dt.date(2027, 1, 4)


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-04",
        "2027/1/4",
        "4 Jan 2027",
        "Jan 4, 2027",
        " 4 JANUARY 2027 ",
        "2027-01-04T00:00:00",
    ],
)
def test_dates_as_people_write_them(text):
    assert read_date(text) == JAN_4


def test_a_date_is_never_guessed():
    assert read_date("25/12/2026") == read_date("12/25/2026") == dt.date(2026, 12, 25)
    for text, cause in [
        ("04/01/2027", "ambiguous"),
        ("2027-13-01", "calendar"),
        ("0027-01-04", "between"),
        ("2027-01-04T23:00:00Z", r"not a date\."),
        ("1 March", "without its year in full"),
        ("6/6", "without its year in full"),
        ("6/6/27", "without its year in full"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read_date(text)


@pytest.mark.parametrize(
    "text",
    ["Mon 4 Jan 2027", "Monday, January 4th, 2027", "4th of January 2027", "mon 04/01/2027", JAN_4],
)
def test_dates_with_weekdays_and_ordinals(text):
    assert read_date(text) == JAN_4


def test_a_weekday_must_agree():
    with pytest.raises(BadInput, match="that is Mon 4 Jan 2027"):
        read_date("Tue 4 Jan 2027")


def test_the_order_comes_from_real_dates_that_agree():
    assert order_of(["04/01/2027", "13/01/2027", JAN_4, None, []]) is DateOrder.DAY_FIRST
    assert order_of(["1/13/2027", "31/02/2027"]) is DateOrder.MONTH_FIRST
    assert order_of(["13/01/2027", "01/13/2027"]) is None
    assert order_of(["2027-01-13", "01/01/2027"]) is None
