"""A game moves onto Handcap: its next day is just what its own program would have written."""

import datetime as dt
import json

import pytest

from editor.desk.qa import revisions
from editor.desk.qa.verifying import verify
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange.site import Folder
from editor.words.verdict import Verdict
from tests.desk.moving.games import (
    FIRST,
    approved_day,
    each,
    move,
    new_day,
    old_days,
    plain,
    served,
    up,
    write,
)
from tests.desk.shipping import set_house

DAY = dt.timedelta(1)
LATER = dt.date(2027, 4, 2)
CLASSIC, BOTH, LADDER = ["classic"], ["classic", "mini"], ["ladder"]
ZONE = {"time_zone": "America/New_York"}
NUMBERED = {"first_day": str(FIRST - 70 * DAY)}
POSITIONAL = {"first_day": str(FIRST)}
SIZES = {"classic": "big", "mini": "small"}


def dated(day):
    return f"{day.date}.json"


def by_date(days):
    return {day.date: [other for other in days if other.date == day.date] for day in days}


def with_words(entry):
    return each(
        dated,
        lambda d: {
            "find": [entry(d, w) for w in d.listed],
            "spare": [entry(d, w) for w in d.bonus],
        },
    )


def with_an_index(days):
    index = {
        "latest": str(days[-1].date),
        "all": [{"no": d.number, "url": f"/p/{d.number}"} for d in days[::-1]],
    }
    return each(lambda d: f"p{d.number}.json", lambda d: {"on": str(d.date)})(days) | {
        "index.json": index
    }


def by_month(days):
    months = {f"{day.date:%Y-%m}.json": {} for day in days}
    for day in days:
        months[f"{day.date:%Y-%m}.json"][f"{day.date:%d}"] = plain(day)
    return months


def in_rows(day):
    return {"face": up(day.rows)}


def by_length(day):
    lengths = sorted({*map(len, day.listed)})
    return {"find": {str(n): up(word for word in day.listed if len(word) == n) for n in lengths}}


def as_a_module(days):
    data = [{"on": str(day.date), **plain(day)} for day in days]
    return {"days.js": f"export default {json.dumps(data)};\n"}


# Each has its modes, the function that makes its site, and what a person must say.
GAMES = {
    "day first": (CLASSIC, each(lambda d: f"{d.date:%d.%m.%Y}.json"), {}),
    "month first, unpadded": (
        CLASSIC,
        each(lambda d: f"{d.date.month}-{d.date.day}-{d.date.year}.json"),
        {},
    ),
    "short years": (
        CLASSIC,
        each(lambda d: f"p{d.date:%y%m%d}.json", lambda d: {"on": str(d.date)}),
        {},
    ),
    "a folder for each month": (CLASSIC, each(lambda d: f"{d.date:%Y/%m/%d}.json"), {}),
    "a folder for each day": (CLASSIC, each(lambda d: f"{d.date}/puzzle.json"), {}),
    "month names": (
        CLASSIC,
        each(lambda d: f"{d.date:%b-%d-%Y}.json".lower(), lambda d: {"on": str(d.date)}),
        {},
    ),
    "padded numbers": (CLASSIC, each(lambda d: f"{d.number:04}.json"), NUMBERED),
    "two counters": (
        CLASSIC,
        each(
            dated, lambda d: {"no": d.number, "index": d.number - 1, "title": f"Daily #{d.number}"}
        ),
        {},
    ),
    "days that follow": (
        CLASSIC,
        each(
            dated,
            lambda d: {
                "expires": str(d.date + DAY),
                "prev": f"{d.date - DAY}.json",
                "dayName": f"{d.date:%a}".upper(),
            },
        ),
        {},
    ),
    "a date in parts": (
        CLASSIC,
        each(
            lambda d: f"{d.number}.json",
            lambda d: {"year": d.date.year, "month": d.date.month, "day": d.date.day},
        ),
        {},
    ),
    "an offset": (CLASSIC, each(dated, lambda d: {"opens": d.at_midnight().isoformat()}), ZONE),
    "local midnight in UTC": (
        CLASSIC,
        each(
            dated,
            lambda d: {"opens": f"{d.at_midnight().astimezone(dt.UTC):%Y-%m-%dT%H:%M:%S}.000Z"},
        ),
        ZONE,
    ),
    "timestamps": (
        CLASSIC,
        each(
            lambda d: f"{d.number}.json", lambda d: {"ts": int(d.at_midnight().timestamp()) * 1000}
        ),
        ZONE,
    ),
    "counts, constants and a null": (
        CLASSIC,
        each(
            dated,
            lambda d: {
                "meta": {"v": 2, "total": len(d.listed + d.bonus), "sponsor": None},
                "wordCount": len(d.listed),
            },
        ),
        {},
    ),
    "words with paths": (
        CLASSIC,
        with_words(
            lambda d, w: {"w": w, "at": [[t // 4, t % 4] for t in d.path(w)], "found": False}
        ),
        {},
    ),
    "paths as text": (CLASSIC, with_words(lambda d, w: [w, "-".join(map(str, d.path(w)))]), {}),
    "paths from one": (
        CLASSIC,
        with_words(lambda d, w: {"w": w, "at": [t + 1 for t in d.path(w)]}),
        {},
    ),
    "a folder for each mode": (BOTH, each(lambda d: f"{SIZES[d.mode]}/{d.date}.json"), {}),
    "a number for each mode": (
        BOTH,
        each(
            lambda d: f"{d.date}-{SIZES[d.mode]}.json",
            lambda d: {"no": d.number + 100 * (d.mode == "mini")},
        ),
        {},
    ),
    "a list of all days": (
        CLASSIC,
        lambda days: {
            "all.json": {
                "v": 3,
                "count": len(days),
                "days": [{"on": str(d.date), **plain(d)} for d in days],
            }
        },
        {},
    ),
    "newest first": (
        CLASSIC,
        lambda days: {"all.json": [{"on": str(d.date), **plain(d)} for d in days[::-1]]},
        {},
    ),
    "keyed by date": (
        CLASSIC,
        lambda days: {"all.json": {str(d.date): plain(d) for d in days}},
        {},
    ),
    "keyed by number": (
        CLASSIC,
        lambda days: {"all.json": {"p": {str(d.number): plain(d) for d in days}}},
        NUMBERED,
    ),
    "by position": (CLASSIC, lambda days: {"all.json": [plain(d) for d in days]}, POSITIONAL),
    "a file for each month": (CLASSIC, by_month, {}),
    "two modes in a list": (
        BOTH,
        lambda days: {
            "all.json": [{"on": str(d.date), "kind": SIZES[d.mode], **plain(d)} for d in days]
        },
        {},
    ),
    "two modes under a date": (
        BOTH,
        lambda days: {
            "all.json": {
                str(k): {SIZES[d.mode]: plain(d) for d in v} for k, v in by_date(days).items()
            }
        },
        {},
    ),
    "two modes in a day's file": (
        BOTH,
        lambda days: {
            f"{k}.json": {"date": str(k), "v": 1, **{d.mode: plain(d) for d in v}}
            for k, v in by_date(days).items()
        },
        {},
    ),
    "a key for each mode's date": (
        BOTH,
        each(
            lambda d: f"{SIZES[d.mode]}{d.number}.json",
            lambda d: {"on" if d.mode == "mini" else "day": str(d.date)},
        ),
        {},
    ),
    "an index of months": (
        CLASSIC,
        lambda days: by_month(days) | {"months.json": [name[:7] for name in by_month(days)]},
        {},
    ),
    "an index": (CLASSIC, with_an_index, {}),
    "today's again": (
        CLASSIC,
        lambda days: (
            each(dated, lambda d: {"on": str(d.date)})(days)
            | {"today.json": plain(days[-1]) | {"on": str(days[-1].date)}}
        ),
        {},
    ),
    "today's again, with no date in it": (
        CLASSIC,
        lambda days: each(dated)(days) | {"today.json": plain(days[-1])},
        {},
    ),
    "today's again, in rows": (
        CLASSIC,
        lambda days: (
            each(dated, in_rows)(days) | {"today.json": plain(days[-1]) | in_rows(days[-1])}
        ),
        {},
    ),
    "words by length": (CLASSIC, each(dated, by_length), {}),
    "a module": (CLASSIC, as_a_module, {}),
    "ladders as text": (
        LADDER,
        lambda days: {"all.json": {"rounds": [" ".join(up(d.rows)) for d in days]}},
        POSITIONAL,
    ),
    "ladders as pairs": (
        LADDER,
        lambda days: {"all.json": [[d.rows[0], d.rows[-1]] for d in days]},
        POSITIONAL,
    ),
    "ladders with par": (
        LADDER,
        lambda days: {
            dated(d): {"from": d.rows[0], "to": d.rows[-1], "best": len(d.rows) - 1, "via": d.rows}
            for d in days
        },
        {},
    ),
    "ladders with only the words between": (
        LADDER,
        lambda days: {
            dated(d): {
                "from": d.rows[0],
                "to": d.rows[-1],
                "steps": len(d.rows) - 1,
                "between": d.rows[1:-1],
            }
            for d in days
        },
        {},
    ),
    "a month's file with a wrapper": (
        CLASSIC,
        lambda days: {name: {"days": month} for name, month in by_month(days).items()},
        {},
    ),
    "ladders that count words": (
        LADDER,
        lambda days: {
            dated(d): {"from": d.rows[0], "to": d.rows[-1], "par": len(d.rows), "via": d.rows}
            for d in days
        },
        {},
    ),
}


def comparable(files):
    """A module counts by its data, since a template spaces it differently."""
    return {
        name: json.loads(text.removeprefix("export default ").rstrip(";\n"))
        if isinstance(text, str)
        else text
        for name, text in files.items()
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_new_day_and_an_amendment_come_out_as_the_game_would_write_them(desk, site, name):
    modes, game, answers = GAMES[name]
    days = old_days(modes)
    move(desk, write(site, game(days)), answers)
    before = {path: path.read_bytes() for path in site.rglob("*.js*")}
    assert (publish(desk, site).copied, compare(desk, Folder(site)).differences) == ([], [])

    date = days[-1].date + DAY if answers is POSITIONAL else LATER
    days += [new_day(desk, date, mode) for mode in modes]
    assert compare(desk, Folder(site)).differences != []
    assert publish(desk, site, dry_run=True).faults == []
    assert {path: path.read_bytes() for path in site.rglob("*.js*")} == before
    assert publish(desk, site).faults == []
    assert comparable(served(site)) == comparable(game(days))

    if modes is not LADDER:
        set_house(desk, "grades", "pial", "blocked")
        revisions.amend(desk, FIRST, "classic", "pial", Verdict.DISCARD, "unkind")
        revisions.amend(desk, FIRST, "classic", "lane", Verdict.BONUS, "too odd")
        assert "stale" in [each.state for each in compare(desk, Folder(site)).differences]
        assert publish(desk, site).faults == []
        days[0] = approved_day(desk, FIRST, "classic")
        assert comparable(served(site)) == comparable(game(days))
    assert (publish(desk, site).copied, compare(desk, Folder(site)).differences) == ([], [])
    result = verify(desk, site)
    assert (result.checked, result.faults) == (len(days), [])
