"""What a ladder's word and step are."""

import re
from collections.abc import Iterable

from editor.errors import BadInput
from editor.phrases import quoted

LENGTH = 4
WORD = re.compile(f"[a-z]{{{LENGTH}}}")
Route = tuple[str, ...]
"""Both ends included."""


def read_word(value: object, what: str, code: str = "bad_letters") -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if not WORD.fullmatch(word):
        raise BadInput(code, f"{what} must be one word of four letters, not {quoted(value)}.")
    return word


def changed_places(before: str, after: str) -> list[int]:
    pairs = enumerate(zip(before, after, strict=False))
    return [place for place, (old, new) in pairs if old != new]


def route_text(route: Iterable[str]) -> str:
    return " → ".join(route).upper()
