"""Finds the rows that sum up a list, such as "Total, 4", among the rows that belong to it.

TOTAL, SUM and COUNT are words too, so a label is never enough to drop a row. The rows are read in
order, with a running tally of each column's numbers: one for the whole list so far, and one since
the last heading or summary. A row with a label is a summary in either of two cases:

- Its number is what the label promises, by one of those tallies, and something else sets it apart.
- Its number is only plausible, as when rows were added after the total was typed, and it is set
  apart in at least two ways: it comes last, say, and is the only row with a capital letter.

When in doubt the row is kept, since the caller reports a bad word but nobody would miss a lost one.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

# A row's cells, as texts.
Texts = Sequence[str]

_THINGS = r"(?:words?|rows?|entries|items?|reports?|boards?)"
_LABEL = re.compile(
    r"(?:(?:grand|overall|running|sub|word|row)[ -]?)?"
    r"(?:(?P<sum>totals?|sum|overall|totale|totaal|summe|gesamt|gesamtergebnis)"
    rf"|(?P<count>count|number of {_THINGS})"
    r"|(?P<mean>average|avg|mean)"
    r"|(?P<other>median|min|minimum|max|maximum))"
    rf"(?: {_THINGS}| count)?[ .:=]*"
    # Excel's Subtotal command puts the group's name first.
    r"|(?P<group>.{1,60} (?:sub)?total:?)",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"([-+]?\d[\d.,' ]{{0,30}}(?:e[-+]?\d\d?)?)%? ?{_THINGS}?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_FORMULA = re.compile(r"=(?:SUM|SUBTOTAL|COUNT|AVERAGE|MEDIAN|MIN|MAX)\w*\(", re.IGNORECASE)
# How far a figure may have been rounded when it was shown.
_ROUNDING = 0.02
# With this many rows, it is unlikely that they add up to the next row's number by chance.
_ROWS_PAST_CHANCE = 4


def summary_rows(rows: Sequence[Texts], position: int, headings: Collection[int] = ()) -> set[int]:
    """Gives the indexes of the summary rows.

    The list's own words stand in column `position`. The rows at `headings` start new sections.
    """
    body = [at for at in range(len(rows)) if at not in headings]
    labels = {at: label for at in body if (label := _label(rows[at], position))}
    entries = [at for at in body if at not in labels]
    if not labels or not entries:
        return set()
    words = {at: word for at in entries if (word := cell_at(rows[at], position)).isalpha()}
    last_word = max(words, default=entries[-1])
    cases = {letter_case(word) for word in words.values()}
    repeats = Counter(label.text.lower() for label in labels.values())
    found: set[int] = set()
    above, section = _Tally(), _Tally()
    for at, row in enumerate(rows):
        if at in headings:
            section = _Tally()
            continue
        if label := labels.get(at):
            signs = _Signs(
                is_last=at > last_word or at + 1 in headings,
                is_first=at == body[0],
                follows_a_summary=at - 1 in found,
                is_styled=letter_case(label.text) not in cases,
                is_sectional=repeats[label.text.lower()] > 1 or "sub" in label.text.lower(),
            )
            tallies = [_Tally.of(rows[n] for n in entries)] if signs.is_first else [above, section]
            if _is_a_summary(row, position, label, signs, tallies):
                found.add(at)
                section = _Tally()
                continue
        numbers = _numbers(row)
        above.add(row, numbers)
        section.add(row, numbers)
    return found


def cell_at(row: Texts, position: int) -> str:
    return row[position] if position < len(row) else ""


def is_a_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def letter_case(text: str) -> str:
    if text.islower():
        return "lower"
    return "upper" if text.isupper() else "mixed"


@dataclass(frozen=True)
class _Label:
    text: str
    column: int
    kind: str  # the name of a group in _LABEL


def _label(row: Texts, position: int) -> _Label | None:
    """The row's label: its word, or else its first text if no word stands in the words' column."""
    column = position
    text = cell_at(row, position)
    if not text or is_number(text):
        texts = ((at, each) for at, each in enumerate(row) if each and not is_number(each))
        column, text = next(texts, (0, ""))
    match = _LABEL.fullmatch(text)
    if not match or not match.lastgroup:
        return None
    return _Label(text, column, "sum" if match.lastgroup == "group" else match.lastgroup)


@dataclass(frozen=True)
class _Signs:
    """What sets a labelled row apart, besides its numbers."""

    is_last: bool  # in the file, or before another header
    is_first: bool
    follows_a_summary: bool
    is_styled: bool  # "Total" among words in lower case
    is_sectional: bool  # it says "subtotal", or comes more than once


@dataclass
class _Column:
    """The numbers of one column so far."""

    count: int = 0
    total: float = 0
    least: float = math.inf
    most: float = -math.inf
    counts_up: bool = True

    def add(self, number: float) -> None:
        if self.count and number != self.most + 1:
            self.counts_up = False
        self.count += 1
        self.total += number
        self.least, self.most = min(self.least, number), max(self.most, number)

    def is_next_rank(self, number: float) -> bool:
        """Whether the column counts 1, 2, 3 and so on, and this number comes next."""
        return self.counts_up and number == self.most + 1


@dataclass
class _Tally:
    """The rows that a summary might be of. It is kept as they pass, since lists can be long."""

    rows: int = 0
    columns: dict[int, _Column] = field(default_factory=dict)
    always_filled: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, rows: Iterable[Texts]) -> "_Tally":
        tally = cls()
        for row in rows:
            tally.add(row, _numbers(row))
        return tally

    def add(self, row: Texts, numbers: dict[int, list[float]]) -> None:
        filled = {at for at, text in enumerate(row) if text}
        self.always_filled = self.always_filled & filled if self.rows else filled
        self.rows += 1
        for at, readings in numbers.items():
            if at not in self.columns:
                self.columns[at] = _Column()
            self.columns[at].add(readings[0])

    def gives_any(self, kind: str, figures: list[tuple[int, float]]) -> bool:
        return any(self._gives(kind, at, number) for at, number in figures)

    def allows_any(self, kind: str, figures: list[tuple[int, float]]) -> bool:
        return self.rows > 0 and any(self._allows(kind, at, number) for at, number in figures)

    def _gives(self, kind: str, at: int, number: float) -> bool:
        """Whether a number is exactly the sum, count or mean. One row is too few to tell."""
        column = self.columns.get(at)
        if self.rows < 2 or (column and column.is_next_rank(number)):
            return False
        if kind == "count" or (kind == "sum" and not column):  # A total of no numbers counts rows.
            return number == self.rows
        if not column or column.count < 2:
            return False
        if kind == "sum":
            return _is_about(number, column.total)
        # Where all have one score, the word MEAN has the mean score too.
        varies = column.least < column.most
        return kind == "mean" and varies and _is_about(number, column.total / column.count)

    def _allows(self, kind: str, at: int, number: float) -> bool:
        """Whether a number could be such a summary, though out of date."""
        column = self.columns.get(at)
        if not column or kind == "count":
            return True
        if kind == "sum":
            return number >= column.most or number == self.rows
        return column.least <= number <= column.most


def _is_a_summary(
    row: Texts, position: int, label: _Label, signs: _Signs, tallies: list[_Tally]
) -> bool:
    """Judges one row that has a label. The first tally is of the whole list."""
    if any(map(_FORMULA.match, row)):
        return True
    whole_list = tallies[0]
    numbers = _numbers(row)
    other_texts = {at for at, text in enumerate(row) if text} - {label.column, *numbers}
    if label.column != position or not label.text.isalpha():
        return not other_texts  # It names no word, so none can be lost.

    blanks = {at for at in whole_list.always_filled if not cell_at(row, at)}
    if not numbers:
        lacks_a_number = bool(blanks & whole_list.columns.keys())
        return signs.is_last and signs.is_styled and lacks_a_number and not other_texts

    figures = [(at, number) for at, readings in numbers.items() for number in readings]
    for at, number in figures:
        column = whole_list.columns.get(at)
        if at < position and column and column.is_next_rank(number):
            return False  # It is numbered like every other entry.

    agreeing = [tally for tally in tallies if tally.gives_any(label.kind, figures)]
    if other_texts:
        # With a date, a mark or a note beside it, the row looks like any other.
        is_a_remark = signs.is_last and not other_texts & whole_list.always_filled
        return bool(agreeing) and (signs.is_styled or is_a_remark)

    has_another_shape = bool(blanks or numbers.keys() - whole_list.columns.keys())
    ways_apart = [signs.is_last, signs.is_styled, signs.follows_a_summary, has_another_shape]
    if agreeing:
        is_past_chance = signs.is_first or agreeing[0].rows >= _ROWS_PAST_CHANCE
        return any(ways_apart) or signs.is_sectional or (label.kind == "sum" and is_past_chance)
    is_set_apart = ways_apart.count(True) >= 2 or (signs.is_styled and signs.is_sectional)
    return is_set_apart and any(tally.allows_any(label.kind, figures) for tally in tallies)


def _is_about(shown: float, exact: float) -> bool:
    return abs(shown - exact) <= 0.5 and math.isclose(shown, exact, rel_tol=_ROUNDING)


def _numbers(row: Texts) -> dict[int, list[float]]:
    return {at: readings for at, text in enumerate(row) if (readings := _readings(text))}


def _readings(text: str) -> list[float]:
    """What a text may mean as a number, the likelier first: 1.234 has two readings."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return []
    digits = match[1].replace(" ", "").replace("'", "").rstrip(".,")
    whole, point, fraction = digits.replace(",", ".").rpartition(".")
    decimal = float(whole.replace(".", "") + point + fraction)
    if thousands := _THOUSANDS.fullmatch(digits):
        return [float(digits.replace(thousands[1], "")), decimal]
    return [decimal]
