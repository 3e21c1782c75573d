"""Guesses the pattern by which some texts follow from their days, such as "Round {number}".

Whole dates are looked for first. What is left is cut into words, numbers and signs, and each of
those columns must then be the same in every text, or follow from the day in one way.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from editor.exchange.boards import questions
from editor.exchange.dates import EARLIEST, DateOrder
from editor.exchange.game_format.patterns import GameDay, fill, names_in
from editor.exchange.game_format.places import Place, name_of, place_text

COUNTER = re.compile(
    r"\b(no|nr|num|number|id|index|idx|n|i|day|round|puzzle|edition|issue|game|seq\w*|serial|ep\w*)$"
)
_SHIFTS = (0, 1, -1, 2, -2, 3, 7, -7, 30)
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_TOKEN = re.compile(rf"\{{[^}}]*\}}|{_CLOCK}|\d+(?:st|nd|rd|th)\b|\d+|[A-Za-z]+|.", re.S | re.A)
_NAMES = [
    f"{{{name}{style}}}"
    for name in ("month_name", "month_short", "weekday", "weekday_short")
    for style in ("", ":lower", ":upper")
]


class _Layout(NamedTuple):
    pattern: str
    order: DateOrder | None


def _layouts() -> Iterator[_Layout]:
    """Each way to write a whole date in digits, the likeliest first."""
    yield _Layout("{date}", None)
    months_and_days = [
        ("{month}", "{day}"),
        ("{month_number}", "{day_number}"),
        ("{month}", "{day_number}"),
    ]
    for year, (month, day), sign in product(
        ("{year}", "{short_year}"), months_and_days, ("-", "/", ".", "_", "", " ")
    ):
        if sign or day == "{day}":
            yield _Layout(sign.join((year, month, day)), None)
            yield _Layout(sign.join((day, month, year)), DateOrder.DAY_FIRST)
            yield _Layout(sign.join((month, day, year)), DateOrder.MONTH_FIRST)


_LAYOUTS = list(_layouts())
_MONTHS = ("{year}-{month}", "{year}/{month}", "{month}/{year}", "{month}-{year}", "{year}{month}")


class DayPattern(NamedTuple):
    pattern: str
    first_day: dt.date | None  # as it was given, or as the pattern's number shows it


def _shifted(pattern: str, days: int) -> str:
    return re.sub(r"\{(\w+)", rf"{{\1{days:+}", pattern) if days else pattern


class PatternGuesser:
    """Guesses one pattern. `key` is the one that the texts are under, or None for a file's name.

    `siblings` are the names of the keys beside it, and `answers` may say if it has leading zeros.
    """

    def __init__(
        self,
        texts: Sequence[str],
        days: Sequence[GameDay],
        order: DateOrder | None,
        key: Place | None = None,
        siblings: str = "",
        answers: questions.Answers | None = None,
    ) -> None:
        self._texts = texts
        self._days = list(days)
        self._order = order
        self._key = place_text(key) if key else "The name"
        self._name = None if key is None else name_of(key)
        self._siblings = siblings
        self._asked_as = place_text(key) if key else "file"
        self._zeros = (answers or {}).get(f"zeros:{self._asked_as}")
        self._counts = (answers or {}).get(f"counts:{self._asked_as}")
        self._dates = len({day.date for day in days})
        self._zone = days[0].time_zone

    def guess(self) -> DayPattern | None:
        """None if the texts do not follow from the days. Raises a Question if that would tell."""
        if any(re.search("[{}]", text) for text in self._texts):
            return None
        given = list(self._days)
        for shift in _SHIFTS if self._dates > 1 else (0,):
            for texts in self._with_instants(shift):
                self._days = list(given)
                pattern = self._from_columns(self._with_dates(texts, shift), shift)
                if pattern is not None and self._fits(pattern, self._texts):
                    return DayPattern(pattern, self._days[0].first_day)
        clocks = {*re.findall(rf"{_CLOCK}(?=Z)", " ".join(self._texts))}
        if len(clocks) == 2 and not self._zone:
            raise questions.about_the_zone(self._key, self._texts[-1])
        return None

    def _fits(self, pattern: str, texts: Sequence[str]) -> bool:
        return all(fill(pattern, day) == text for day, text in zip(self._days, texts, strict=True))

    def _with_instants(self, shift: int) -> list[Sequence[str]]:
        """The texts as they are and, if they give a time in UTC, with that as a local time."""
        instant = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:00(?=(?:\.0+)?Z)")
        found = instant.search(self._texts[0])
        if not (found and self._zone):
            return [self._texts]
        try:
            local = dt.datetime.fromisoformat(f"{found[0]}Z").astimezone(self._days[0].zone)
        except ValueError:
            return [self._texts]
        placeholder = _shifted(f"{{utc:{local:%H:%M}}}", shift)
        as_local = [instant.sub(placeholder, text) for text in self._texts]
        return [as_local, self._texts] if local.time() == dt.time() else [self._texts, as_local]

    def _with_dates(self, texts: Sequence[str], shift: int) -> list[str]:
        """The texts with placeholders for the mode's name and for each whole date."""
        texts = [
            re.sub(rf"(?<![^\W_]){re.escape(day.mode)}(?![^\W_\d])", "{mode}", text)
            if day.mode
            else text
            for text, day in zip(texts, self._days, strict=True)
        ]
        for days in dict.fromkeys((0, shift)):
            while fitting := [
                each for each in _LAYOUTS if self._has(texts, _shifted(each.pattern, days))
            ]:
                orders = {layout.order for layout in fitting}
                if None not in orders and len(orders) > 1:
                    if self._order is None:
                        raise questions.about_date_order(self._texts[-1].split("\n")[0])
                    fitting = [layout for layout in fitting if layout.order == self._order]
                pattern = _shifted(self._with_or_without_zeros(fitting), days)
                pairs = zip(texts, self._days, strict=True)
                texts = [_whole(fill(pattern, day)).sub(pattern, text) for text, day in pairs]
        # A month is no constant, though an archive may have only one.
        for pattern in _MONTHS if self._name is not None else ():
            months = [re.compile(rf"(?<!\d){fill(pattern, d)}(?![/-]?\d)") for d in self._days]
            if all(month.search(text) for month, text in zip(months, texts, strict=True)):
                texts = [m.sub(pattern, text) for m, text in zip(months, texts, strict=True)]
        return texts

    def _with_or_without_zeros(self, fitting: list[_Layout]) -> str:
        """Chooses among layouts that all fit, as they do if no day or month is below 10.

        Nearly every layout is usually written with zeros. The American one goes both ways.
        """
        likeliest = fitting[0]
        alike = (each.pattern for each in fitting if each.order == likeliest.order)
        without = next((pattern for pattern in alike if "{month_number}" in pattern), None)
        if without and without != likeliest.pattern:
            if self._zeros is None and without.startswith("{month_number}/"):
                raise questions.about_zeros(self._asked_as, self._texts[-1].split("\n")[0])
            if self._zeros == "no":
                return without
        return likeliest.pattern

    def _has(self, texts: Sequence[str], pattern: str) -> bool:
        for text, day in zip(texts, self._days, strict=True):
            date = fill(pattern, day)
            if date not in text or not _whole(date).search(text):
                return False
        return True

    def _from_columns(self, texts: list[str], shift: int) -> str | None:
        rows = [_TOKEN.findall(text) for text in texts]
        if len({len(row) for row in rows}) != 1:
            return None
        columns = [*zip(*rows, strict=True)]
        pieces: list[str | None] = [self._first_fit(_NAMES, column, shift) for column in columns]
        for at, column in enumerate(columns):
            if pieces[at] is None:
                before, around = "".join(map(str, pieces[:at])), "".join(filter(None, pieces))
                pieces[at] = self._piece(column, shift, before, around, is_all=len(columns) == 1)
            if pieces[at] is None:
                return None
        # The sign of an offset is a column of its own, and the placeholder has it too.
        return re.sub(r"[+-](\{(?:short_)?offset)", r"\1", "".join(map(str, pieces)))

    def _first_fit(self, pieces: Sequence[str], column: Sequence[str], shift: int) -> str | None:
        shifted = (_shifted(piece, shift) for piece in pieces)
        return next((piece for piece in shifted if self._fits(piece, column)), None)

    def _piece(
        self, column: Sequence[str], shift: int, before: str, around: str, *, is_all: bool
    ) -> str | None:
        """What one column is. `before` is the pattern so far, and `around` all that is known."""
        token, is_constant = column[0], len(set(column)) == 1
        if zoned := _zone_piece(token, before):
            if not self._zone:
                raise questions.about_the_zone(self._key, self._texts[-1])
            return _shifted(zoned, shift)
        if not re.fullmatch(r"\d+(?:st|nd|rd|th)?", token):
            return token if is_constant else None
        if piece := self._first_fit(self._calendar_pieces(before, around, is_all), column, shift):
            return self._day_of_the_month(column, before) if piece == "{day}" else piece
        if not all(text.isascii() and text.isdigit() for text in column):
            return token if is_constant else None
        if len(token) in (10, 13) and (not is_constant or self._dates == 1):
            return self._timestamp(column, shift)
        if self._dates > 1 and is_constant:
            return token
        piece = self._restarting(column, before, is_all) or self._counter(column, is_all)
        return piece or (token if is_constant else None)

    def _day_of_the_month(self, column: Sequence[str], before: str) -> str:
        """Whether a day in an address has a leading zero. As a key, it often has none."""
        if self._name is not None or not self._fits("{day_number}", column):
            return "{day}"
        if self._zeros is None and "\n" in before:
            raise questions.about_zeros(self._asked_as, column[-1])
        return "{day_number}" if self._zeros == "no" else "{day}"

    def _restarting(self, column: Sequence[str], before: str, is_all: bool) -> str | None:
        """The day of the month or of the year, which may look just like a puzzle's number."""
        name = self._name or ""
        is_a_number = COUNTER.search(name) and not re.search(r"\b(day|d)$", name)
        stands_apart = (is_all and not is_a_number) if name else "{year}" in before
        pieces = {"month": ("{day_number}", "{day}"), "year": ("{day_of_year}", "{day_of_year:03}")}
        for period in pieces if stands_apart and self._dates > 1 else ():
            if piece := self._first_fit(pieces[period], column, 0):
                if self._counts is None and len(self._first_days(column)) == 1:
                    raise questions.about_counting(self._asked_as, column[-1], period)
                if self._counts != "on":
                    return piece
        return None

    def _calendar_pieces(self, before: str, around: str, is_all: bool) -> list[str]:
        """The parts of a date that a number may be. Alone, a small one may be anything."""
        name, named = self._name or "", names_in(around)
        pieces = []
        if named & {"month_name", "month_short"}:
            pieces += ["{year}", "{day_ordinal}"]
            if not any(each.startswith("day") for each in named):
                pieces += ["{day_number}", "{day}"] if self._name else ["{day}", "{day_number}"]
        elif named & {"weekday", "weekday_short"}:
            pieces.append("{day_ordinal}")
        if self._name is None or is_all:
            pieces.append("{year}")
        if re.search(r"\{year[^}]*\}\W?$", before):
            pieces += ["{month}", "{month_number}"]
        if re.search(r"\{month[^}]*\}(?:\W|\.\w+\n(?:\w+\n)?)$", before):
            pieces += ["{day}", "{day_number}"]
        if is_all and re.search(r"week ?day|\bdow\b|day of week", name):
            has_a_sunday = any(day.date.isoweekday() == 7 for day in self._days)
            pieces += ["{weekday_index}", "{weekday_number}"] if has_a_sunday else []
        elif is_all and re.search(r"\b(day|dom)\b", name):
            # A count of days from the first of a month looks just the same.
            if "month" in self._siblings or all(day.date.day > 1 for day in self._days):
                pieces += ["{day_number}", "{day}"]
        elif is_all and "month" in name:
            pieces += ["{month_number}", "{month}"]
        return pieces

    def _timestamp(self, column: Sequence[str], shift: int) -> str | None:
        seconds = [int(text[:10]) for text in column]
        local = dt.datetime.fromtimestamp(seconds[0], self._days[0].zone)
        piece = f"{{timestamp:{local:%H:%M}}}".replace(":00:00", "") + column[0][10:]
        times = {second % 86_400 for second in seconds}
        if not self._zone and times != {0} and len(times) < 3 and all(t % 900 == 0 for t in times):
            raise questions.about_the_zone(self._key, column[-1])
        return self._first_fit([piece], column, shift)

    def _first_days(self, column: Sequence[str]) -> set[int]:
        """The ordinal of day 1, by each number. There is just one if they rise by one a day."""
        pairs = zip(column, self._days, strict=True)
        return {day.date.toordinal() - int(text) + 1 for text, day in pairs}

    def _counter(self, column: Sequence[str], is_all: bool) -> str | None:
        """The piece for a number that rises by one each day. The first such sets the first day."""
        starts = self._first_days(column)
        first_day, name = self._days[0].first_day, self._name or ""
        if len(starts) > 1 or (start := starts.pop()) < EARLIEST.toordinal():
            return None
        if re.search(r"week ?day|\bdow\b|day of week", name):
            return None
        is_known = first_day is not None and first_day.toordinal() == start
        is_likely = self._dates > 2 or not is_all or COUNTER.search(name)
        if not (is_known and (is_likely or int(column[0]) > 9)) and not (
            self._dates > 1 and is_likely
        ):
            return None
        first_day = first_day or dt.date.fromordinal(start)
        self._days = [day._replace(first_day=first_day) for day in self._days]
        width = f":0{len(column[0])}" if any(re.match(r"0\d", text) for text in column) else ""
        return _shifted(f"{{number{width}}}", first_day.toordinal() - start)


def _whole(digits: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\d){re.escape(digits)}(?!\d)")


def _zone_piece(token: str, before: str) -> str | None:
    """The placeholder for an offset or a zone's name, if the token is one after a time of day."""
    if re.search(r"(?<!\d)\d{4}\b", before):  # The time is that of some fixed date.
        return None
    if re.search(rf"{_CLOCK} ?(?:GMT|UTC)?[+-]$", before):
        return "{offset}" if ":" in token else "{short_offset}"
    is_a_zone = re.fullmatch("[A-Z]{2,3}T", token) and token != "GMT"
    return "{zone}" if is_a_zone and re.search(rf"{_CLOCK} ?(?:[AaPp][Mm] )?$", before) else None
