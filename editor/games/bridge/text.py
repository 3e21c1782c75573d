"""Reads the words that people type, and writes chains and scores for them."""

import math
import re
from collections.abc import Iterable

from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

LONGEST_WORD = 40
_FLOAT_ERROR = 1e-9
_WORD = re.compile(rf"[a-z]{{1,{LONGEST_WORD}}}")


def is_word(text: object) -> bool:
    return isinstance(text, str) and bool(_WORD.fullmatch(text))


def split(text: str) -> list[str]:
    """Reads SALT PEPPER, salt>pepper and salt → pepper as the same chain."""
    return [part for part in re.split(r"[\s,;/>→–—-]+", text.lower()) if part]


def read_word(value: object, role: str = "a word") -> str:
    """The value as a lower-case word. Raises BadInput, saying that it cannot be `role`."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if not is_word(word):
        rule = f"Give one word of up to {LONGEST_WORD} letters, A to Z."
        raise BadInput("not_letters", f"{quoted(value)} cannot be {role}. {rule}")
    return word


def chain(words: Iterable[str]) -> str:
    return " → ".join(word.upper() for word in words)


def percent(score: float, threshold: float = 0.0) -> str:
    """A score as a percentage. One just short of the threshold is never rounded up to it."""
    shown = round(100 * score, 1)
    looks_linked = shown / 100 + _FLOAT_ERROR >= threshold
    if score < threshold and looks_linked:
        shown = math.floor(1000 * score) / 10
    return f"{shown:.1f}%"


def threshold_text(threshold: float) -> str:
    return f"{round(100 * threshold, 2):g}%"


def shortfall(score: float, threshold: float) -> str:
    """A phrase for how far a score is below the threshold. It never says 0.0 points."""
    points = max(100 * (threshold - score), 0.1)
    return f"{points:.1f} points below the {threshold_text(threshold)} threshold"
