"""Reads a list of words in a file that someone else's program wrote."""

import re

from editor.errors import BadInput
from editor.phrases import quoted


def read_words(key: str, value: object) -> list[str]:
    """Sorted, distinct and in lower case."""
    words = re.split(r"[\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list):
        raise BadInput("bad_file", f'"{key}" must be a list of words, not {quoted(value)}.')
    for word in words:
        if not isinstance(word, str):
            raise BadInput("bad_file", f'"{key}" holds {quoted(word)}. Put each word in quotes.')
    return sorted({word.strip().lower() for word in words} - {""})
