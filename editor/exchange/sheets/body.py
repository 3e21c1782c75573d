"""Picks out the rows of data around a header, so that none is lost or read by the wrong one."""

import dataclasses
from collections.abc import Iterable

from editor.errors import BadInput
from editor.exchange.sheets.headings import Wanted, heading_key
from editor.exchange.sheets.limits import HEADER_WITHIN
from editor.exchange.sheets.table import Line


def data_lines(lines: list[Line], header: Line, wanted: Wanted) -> list[Line]:
    at = lines.index(header)
    named = wanted.named_in(header.texts)
    below = lines[at + 1 :]
    # Under a lone heading, a row that says WORD is a word.
    if len(header.filled) > 1:
        keys = [heading_key(text) for text in header.texts]
        below = [line for line in below if not _is_header_again(line, keys, named, wanted)]
    return [*_strays(lines[:at], below, header, named.values()), *below]


def _is_header_again(line: Line, keys: list[str], named: dict[str, int], wanted: Wanted) -> bool:
    texts = line.texts
    here = wanted.named_in(texts)
    if here == named and [heading_key(text) for text in texts] == keys:
        return True
    if len(here) < max(2, len(line.filled) / 2) or not wanted.is_complete(texts):
        return False
    if here != named:
        fault = f"Row {line.number} is a second header, and its columns differ from the first"
        raise BadInput("second_header", f"{fault}. Make them the same, or split the file there.")
    return True


def _strays(above: list[Line], below: list[Line], header: Line, at: Iterable[int]) -> list[Line]:
    """Rows above the header that are shaped like data and not like titles, as a sort leaves."""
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


def _shape(line: Line, positions: list[int]) -> tuple[tuple[bool, ...], ...]:
    texts = map(line.text_at, positions)
    return tuple(
        (bool(text), " " in text, text.endswith(":"), any(map(str.isdigit, text))) for text in texts
    )
