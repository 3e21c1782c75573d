"""Finds a sheet's header row, the wanted columns in it, and the rows of data around it."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from editor.exchange.limits import HEADER_WITHIN
from editor.exchange.sheets.table import SheetLine
from editor.messages.errors import BadInput, nearest
from editor.messages.phrases import quoted

# One wrong letter in four. Other headings for a column must be closer, as there are many of them.
_LIKE_THE_NAME, _LIKE_ANOTHER_HEADING = 0.75, 0.85
_LONGEST_HEADING = 100
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def heading_key(heading: str) -> str:
    """Reduces a heading to a key that ignores letter case, spacing and punctuation."""
    plain = unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).casefold()
    return _NOT_ALPHANUMERIC.sub("", plain)


class WantedColumns:
    """The columns that a caller asks for, and the headings that mean each.

    A header that has one of the headings in `instead` may lack the required columns.
    """

    def __init__(
        self,
        columns: Mapping[str, Sequence[str]],
        required: Sequence[str],
        instead: Iterable[str] = (),
    ) -> None:
        self.required = required
        self._instead = set(map(heading_key, instead))
        self.names = list(dict.fromkeys([*columns, *required]))
        others = {heading_key(other): name for name in columns for other in columns[name]}
        self._by_key = others | {heading_key(name): name for name in self.names}

    def named_in(self, headings: Sequence[str]) -> dict[str, int]:
        keys = enumerate(map(heading_key, headings))
        return {self._by_key[key]: at for at, key in keys if key in self._by_key}

    def is_complete(self, headings: Sequence[str]) -> bool:
        named = self.named_in(headings)
        has_required = bool(named) and all(name in named for name in self.required)
        return has_required or self._stand_ins(headings) > 0

    def _stand_ins(self, headings: Sequence[str]) -> int:
        if not self._instead:
            return 0
        return len(self._instead.intersection(map(heading_key, headings)))

    def _count(self, line: SheetLine) -> int:
        return len(self.named_in(line.texts)) + self._stand_ins(line.texts)

    def fitness(self, lines: list[SheetLine]) -> int:
        """Counts the wanted columns in the row that names most of them."""
        return max(map(self._count, lines), default=0)

    def find_header(self, lines: list[SheetLine]) -> SheetLine | None:
        """Finds the header: a row near the top that has every required heading.

        A title or a comment may hold those words too, so the search goes on past such rows. Of
        all the rows that it met, the one that names the most wanted columns wins.
        """
        found = []
        for line in lines[:HEADER_WITHIN]:
            if complete := self.is_complete(line.texts):
                found.append(line)
            could_be_title = len(line.filled) == 1 and (complete or line.is_prose)
            if found and not line.is_comment and not could_be_title:
                break
        return max(found, key=self._rank, default=None)

    def _rank(self, line: SheetLine) -> tuple[int, bool]:
        return self._count(line), not line.is_comment

    def likeness(self, line: SheetLine) -> int:
        """Counts the wanted columns that a row names, rightly or nearly."""
        named = self.named_in(line.texts)
        absent = (name for name in self.names if name not in named)
        return len(named) + sum(bool(self._misspelling(name, line.texts)) for name in absent)

    def positions(self, headings: Sequence[str], row_number: int) -> dict[str, int]:
        """Finds each wanted column, and refuses a header that would lose or confuse one."""
        named = self.named_in(headings)
        for at, heading in enumerate(headings):
            name = self._by_key.get(heading_key(heading))
            if name and named[name] != at:
                both = f"{quoted(heading)} and {quoted(headings[named[name]])}"
                fault = f'Row {row_number} has the "{name}" column twice, as {both}'
                raise BadInput("repeated_column", f"{fault}. Remove or rename one.")
        absent = [name for name in self.required if name not in named]
        if absent and not self._stand_ins(headings):
            raise self._missing(absent[0], headings, row_number)
        # Another program's export has many headings of its own, and "Model" is no slip for "mode".
        for name in absent or self.names:
            if name not in named and (slip := self._misspelling(name, headings)):
                raise BadInput(
                    "misspelt_column",
                    f'Row {row_number} has the heading {quoted(slip)}. Did you mean "{name}"? '
                    "Correct it or, if it is another column, give it a clearly different name.",
                )
        return named

    def _missing(self, name: str, headings: Sequence[str], row_number: int) -> BadInput:
        unknown = self._unknown_headings(headings)
        near = unknown.get(nearest(heading_key(name), unknown) or "")
        if heading := self._misspelling(name, headings) or near:
            mend = f'Row {row_number} has {quoted(heading)}. Did you mean "{name}"?'
        else:
            seen = ", ".join(quoted(heading, 30) for heading in [*filter(None, headings)][:8])
            needed = ", ".join(self.required)
            mend = f"Row {row_number} has {seen}. The header row must name: {needed}."
        return BadInput("missing_column", f'It has no "{name}" column. {mend}')

    def _misspelling(self, name: str, headings: Sequence[str]) -> str | None:
        unknown = self._unknown_headings(headings)
        for key in (key for key, meant in self._by_key.items() if meant == name):
            closeness = _LIKE_THE_NAME if key == heading_key(name) else _LIKE_ANOTHER_HEADING
            if guess := nearest(key, unknown, closeness):
                return unknown[guess]
        return None

    def _unknown_headings(self, headings: Sequence[str]) -> dict[str, str]:
        """The headings that mean no wanted column, by their keys without any note in brackets."""
        unknown = (heading for heading in headings if heading_key(heading) not in self._by_key)
        return {heading_key(heading.partition("(")[0]): heading for heading in unknown}


def data_lines(lines: list[SheetLine], header: SheetLine, wanted: WantedColumns) -> list[SheetLine]:
    """Picks out the rows of data, so that none is lost or read by the wrong header."""
    at = lines.index(header)
    named = wanted.named_in(header.texts)
    below = lines[at + 1 :]
    # Under a lone heading, a row that says WORD is a word.
    if len(header.filled) > 1:
        keys = [heading_key(text) for text in header.texts]
        below = [line for line in below if not _is_header_again(line, keys, named, wanted)]
    return [*_data_above_header(lines[:at], below, header, named.values()), *below]


def _is_header_again(
    line: SheetLine, keys: list[str], named: dict[str, int], wanted: WantedColumns
) -> bool:
    texts = line.texts
    here = wanted.named_in(texts)
    if here == named and [heading_key(text) for text in texts] == keys:
        return True
    if len(here) < max(2, len(line.filled) / 2) or not wanted.is_complete(texts):
        return False
    if here != named:
        raise second_header(line)
    return True


def second_header(line: SheetLine) -> BadInput:
    fault = f"Row {line.number} is a second header, and its columns differ from the first"
    return BadInput("second_header", f"{fault}. Make them the same, or split the file there.")


def _data_above_header(
    above: list[SheetLine], below: list[SheetLine], header: SheetLine, at: Iterable[int]
) -> list[SheetLine]:
    """Flags rows above the header that are shaped like data, as a careless sort leaves them."""
    positions = list(at)
    shapes = {_shape(line, positions) for line in below[:HEADER_WITHIN]}
    problem = (
        f"It looks like data, but stands above the header in row {header.number}. "
        "Move it below, or start it with # if it is a title."
    )
    return [
        dataclasses.replace(line, problem=problem)
        for line in above
        if not line.is_comment
        and len(line.filled) >= min(2, len(header.filled))
        and (_shape(line, positions) in shapes or not below)
    ]


def _shape(line: SheetLine, positions: list[int]) -> tuple[tuple[bool, ...], ...]:
    """What kind of text is in each wanted column, by which a row of data is told from a title."""
    texts = map(line.text_at, positions)
    return tuple(
        (bool(text), " " in text, text.endswith(":"), any(map(str.isdigit, text))) for text in texts
    )
