"""The page on which testers play boards, and the text that they send back from it.

The page is one file, made from those in resources/playtest/. For each board that a tester has
finished, it gives a text such as this, where a number after a word is the second it was played:

    handcap-solve 1 3f9c2a61d07b4e58 2027-01-04 classic star/enil/dope/much 312 seconds
    found star-4 lane-9
    refused tarn-20
    handcap-end

It is plain words so that a tester can see what they send, and so that it survives mail and chat:
line breaks, quoting marks and any text around it make no difference.
"""

import datetime as dt
import re
from collections.abc import Sequence
from typing import NamedTuple

from editor.exchange.dates import read_date
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.system.locations import bundled

MOST_SOLVES = 2000  # in one file
_MOST_TRIES = 5000  # in one solve
_VERSION = "1"
_START, _END = "handcap-solve", "handcap-end"
_TRIES = r"((?: [a-z]{1,40}-[0-9]{1,6})*+)"
_SOLVE = re.compile(
    rf"{_VERSION} ([0-9a-f]{{16}}) ([0-9-]{{10}}) ([a-z0-9-]{{1,60}}) ([a-z/\[\]]{{1,250}}) "
    rf"([0-9]{{1,6}}) seconds found{_TRIES} refused{_TRIES}"
)
_SEND_AGAIN = "Ask the tester to send it again, just as the page gives it."


class Solve(NamedTuple):
    """One tester's go at one board."""

    id: str  # random, and new for each solve, so it tells nothing of the tester
    date: dt.date
    mode: str
    letters: str
    seconds: int
    found: list[str]  # in the order in which they were played
    refused: list[str]


def page(title: str, boards: Sequence[JsonObject]) -> bytes:
    """The whole page. The template escapes the title and the boards, so both stay text."""
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("resources/playtest")), autoescape=True
    )
    return templates.get_template("page.html").render(title=title, boards=boards).encode()


def holds_solves(text: str) -> bool:
    """Whether a text has a solve, or a part of one. The page itself has none."""
    if text[:100].lower().startswith("<!doctype html"):
        return False
    text = _unwrapped(text)
    return _START in text or _END in text


def _unwrapped(text: str) -> str:
    """Takes out the line breaks that mail puts after a hyphen, or anywhere with "=" before it."""
    return re.sub(r"(?<=-)[\s>]+|=\r?\n", "", text.lower())


def read_solves(text: str) -> list[Solve]:
    """Every solve in a text. Raises BadInput if there is none, or if one is damaged."""
    text = _unwrapped(text)
    _, *parts = text.split(_START)
    if text.count(_END) > len(parts):
        raise BadInput("bad_file", f'A solve has lost its start, "{_START}". {_SEND_AGAIN}')
    if not parts:
        message = f'It holds no test solve. Each starts with "{_START}", and ends with "{_END}".'
        raise BadInput("bad_file", message)
    if len(parts) > MOST_SOLVES:
        raise BadInput("too_large", f"It has too many solves: the limit is {MOST_SOLVES:,}.")
    solves = []
    for number, part in enumerate(parts, 1):
        with errors_about(f"Solve {number}"):
            solves.append(_read_solve(part))
    return solves


def _read_solve(text: str) -> Solve:
    body, end, _ = text.partition(_END)
    if not end:
        raise BadInput("bad_file", f'It is cut short: "{_END}" is missing. {_SEND_AGAIN}')
    tokens = body.replace(">", " ").split()  # A reply quotes each line with ">".
    if len(tokens) > _MOST_TRIES:
        raise BadInput("too_large", f"It has too many words: the limit is {_MOST_TRIES:,}.")
    if tokens and tokens[0].isdecimal() and tokens[0] != _VERSION:
        raise BadInput("newer_format", "It is from a newer Handcap's page. Upgrade to read it.")
    match = _SOLVE.fullmatch(" ".join(tokens))
    if match is None:
        raise BadInput("bad_file", f"It has been changed or damaged. {_SEND_AGAIN}")
    solve_id, date, mode, letters, seconds, found, refused = match.groups()
    return Solve(
        solve_id, read_date(date), mode, letters, int(seconds), _words(found), _words(refused)
    )


def _words(tries: str) -> list[str]:
    return list(dict.fromkeys(re.findall("[a-z]+", tries)))
