"""Reads a ticket: which words it is about, and what it says of their puzzle."""

import datetime as dt
import functools
import math
import re
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.why import as_typed
from editor.desk.reports import cues, naming, signs
from editor.desk.reports.clues import ClueReader, Clues
from editor.desk.reports.searching import Search, weight_of
from editor.exchange.recalled_dates import days_mentioned
from editor.exchange.tickets.message import LONGEST_MESSAGE, Token, read_message, tokens_in
from editor.exchange.tickets.sheet import Ticket
from editor.games.abilities import Traceable
from editor.games.published import Fit
from editor.messages.phrases import quoted, some_words

NO_WORD = "-"  # in a `word` cell, it says that the ticket is about no word
_CLAUSE = re.compile(r"(?:(?!\b(?:but|yet|so why|and now|now)\b)[^.!?;,\n])+", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"\s*(?:[,;/&+\n]|\band\b|\bor\b)+\s*", re.IGNORECASE)
_A_STEP = r"\W*(?:\bto\b|->|→|>)\W*"
_FAR_LESS_LIKELY = 4.0  # Puzzles this far behind the likeliest say nothing of which word is meant.


class Reading(NamedTuple):
    """What a ticket is taken to be about."""

    words: list[str]  # empty if it is about no word
    clues: Clues
    doubt: str = ""  # a sentence, if the words are unsure
    companions: tuple[str, ...] = ()  # words that the player says did count there


class TicketReader:
    def __init__(self, desk: Desk, clues: ClueReader, search: Search) -> None:
        self._desk = desk
        self._clues = clues
        self._search = search
        self._in_cells = functools.cache(clues.leniently)
        self._board_signs = functools.lru_cache(maxsize=50_000)(self._signs_on_the_boards)

    def read(self, ticket: Ticket) -> Reading:
        """What QA has filled in is taken as it is, and the rest is read from the message."""
        sent, doubt = self._day_sent(ticket)
        given = self._in_cells(ticket.date, ticket.mode, ticket.letters, sent)
        if doubt and (given.reading or not given.days):  # With a full date, the time is not needed.
            given = given._replace(doubt=f"{given.doubt} {doubt}".strip())
        words = self.words_given(ticket.word, given)
        text = ticket.message if words is not None else f"{ticket.word}\n{ticket.message}"
        if words is not None and not (ticket.subject or text):
            return Reading(words, given)
        subject, body, earlier_mail = read_message(ticket.subject, text)
        reading = self._read_text(subject, body, ticket.sender, given, words)
        if not reading.words and words is None and len(text) > LONGEST_MESSAGE:
            reading = reading._replace(doubt="It is so long that only its start was read.")
        # Above an earlier mail, "Any news?" is not about NEWS.
        if (
            words is not None
            or not earlier_mail
            or (reading.words and cues.complains(f"{subject} {body}"))
        ):
            return reading
        recalled = self._read_text("", earlier_mail, ticket.sender, reading.clues, None)
        doubt = "The word is taken from an earlier mail that the ticket quotes."
        return recalled._replace(doubt=doubt) if recalled.words else reading

    def _day_sent(self, ticket: Ticket) -> tuple[dt.date | None, str]:
        """The day that a ticket was written, and a sentence if that is unsure."""
        tomorrow = self._desk.today + dt.timedelta(1)
        days = [day for day in ticket.sent if day <= tomorrow] or ticket.sent
        if len(days) == 1 or not ticket.sent_text:
            return (days[0] if days else None), ""
        time = quoted(ticket.sent_text)
        if not days:
            return None, f"The ticket's time, {time}, is not a date, so days count from today."
        nearest = min(days, key=lambda day: abs(day - self._desk.today))
        return nearest, f"The ticket's time, {time}, could be either of two days. Give its order."

    def words_given(self, cell: str, clues: Clues) -> list[str] | None:
        """The words in a `word` cell. None if it is empty, or holds a sentence."""
        if cell == NO_WORD:
            return []
        tokens = tokens_in(cell)
        words = [token for token in tokens if token.plain.isalpha()]
        if len(words) <= 1:  # One word, or a path over the tiles.
            return [cell.lower()] if cell else None
        if self._takes_steps(clues) and sum(word.plain in cues.GRAMMAR for word in words) < 2:
            return [cell.lower()]
        parts = [part for part in _BETWEEN_WORDS.split(cell.lower()) if part]
        if len(parts) == len(words):
            return list(map(as_typed, parts))
        are_rungs = len({len(word.plain) for word in words}) == 1 and not cues.complains(cell)
        is_talk = any(word.plain in cues.TALK for word in words) and not are_rungs
        # Such as ICE CREAM, or the steps of a puzzle that is not named.
        is_one_text = len(parts) == 1 and (len(words) == 2 or not clues.modes)
        return parts if is_one_text and not is_talk else None

    def _takes_steps(self, clues: Clues) -> bool:
        """Whether the puzzle is known to be one in which a player goes from word to word."""
        games = map(self._desk.catalog.game, clues.modes)
        return bool(clues.modes) and not any(isinstance(game, Traceable) for game in games)

    def _read_text(
        self, subject: str, body: str, sender: str, given: Clues, words: list[str] | None
    ) -> Reading:
        text = f"{subject}\n{body}"
        recollections = _recollections(text)
        clues = self._clues_in(text, recollections, given)
        named = naming.Named(words or [], [], [])
        if words is None:
            named = naming.choose(self.candidates(subject, body, sender, clues))
        # "Yesterday's took STAR but not STARE" is all about yesterday.
        about_the_word = [
            c for c in recollections if {"it", *named.words} & set(re.findall(r"\w+", c.lower()))
        ]
        if about_the_word != recollections:
            clues = self._clues_in(text, about_the_word, given)
        doubt = f"It may or may not be about {some_words(named.doubts)}." if named.doubts else ""
        words = _with_steps_joined(named.words, text) if self._takes_steps(clues) else named.words
        return Reading(words, clues, doubt, tuple(named.successes))

    def _clues_in(self, text: str, recollections: list[str], given: Clues) -> Clues:
        clues = given.or_else(self._clues.in_message(_without(recollections, text), given.sent))
        return clues._replace(recalls_another_day=bool(recollections), objects=cues.objects(text))

    def candidates(
        self, subject: str, body: str, sender: str, clues: Clues
    ) -> dict[str, signs.Candidate]:
        """The words that a message could be about, each with its signs."""
        plain_clues = clues._replace(reading="", doubt="")
        return signs.candidates_in(
            self._tokens(subject),
            self._tokens(body),
            sender,
            self._desk.context.vocabulary,
            lambda word: self._board_signs(word, plain_clues),
        )

    def _tokens(self, text: str) -> list[Token]:
        """A text's tokens, with "@" for each day and mode, unless it is in quotes as a word."""
        phrases = sorted(self._clues.phrases_in(text), key=lambda phrase: -phrase.start())
        done_from = len(text)
        for phrase in phrases:
            start, end = phrase.span()
            if end <= done_from and text[start - 1 : start] + text[end : end + 1] != '""':
                rest = re.sub("^'?s\\b", "", text[end:], flags=re.IGNORECASE)
                text, done_from = f"{text[:start]} @ {rest}", start
        return tokens_in(text)

    def _signs_on_the_boards(self, word: str, clues: Clues) -> signs.Signs:
        candidates = self._search.priors(clues)
        if not candidates:
            return {}
        least = max(prior for _, prior in candidates) - _FAR_LESS_LIKELY
        likely = [(slot, math.exp(prior)) for slot, prior in candidates if prior > least]
        fits = [(self._search.fit(word, slot), chance) for slot, chance in likely]
        odds = sum(chance * math.exp(weight_of(word, fit)) for fit, chance in fits)
        return {
            "fits the boards": math.log(odds / sum(chance for _, chance in likely)),
            "a puzzle accepts it": any(fit is Fit.PLAYABLE for fit, _ in fits)
            and any(self._search.accepts(word, slot) for slot, _ in likely),
        }


def _recollections(text: str) -> list[str]:
    """The clauses that say that something counted on another day: "it counted last week".

    There are none unless the rest of the message says that it does not count now.
    """
    clauses = [
        clause
        for clause in _CLAUSE.findall(text)
        if cues.COUNTED.search(clause)
        and not cues.complains(clause)
        and (cues.IN_THE_PAST.search(clause) or days_mentioned(clause))
    ]
    rest = _without(clauses, text)
    is_refused_now = clauses and (cues.complains(rest) or cues.NO_LONGER.search(rest))
    return clauses if is_refused_now and not cues.objects(text) else []


def _without(clauses: list[str], text: str) -> str:
    for clause in clauses:
        text = text.replace(clause, ".")
    return text


def _with_steps_joined(words: list[str], text: str) -> list[str]:
    """The words, but with "COLD to CORD" as one step for any word that is part of one."""
    steps = [re.split(_A_STEP, step) for step in re.findall(rf"\w+(?:{_A_STEP}\w+)+", text.lower())]
    steps = [step for step in steps if not set(step) & cues.TALK]
    joined = (next((" ".join(step) for step in steps if word in step), word) for word in words)
    return list(dict.fromkeys(joined))
