"""Reads and checks the files in labels/.

A file is UTF-8 text. Lines that start with # are comments. Every other line is a row: a word in
lower case, then a tab and its value. No word may have two rows in one file.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# In families.tsv, modern.tsv and uk-spellings.tsv: no base word, no forms, and no US spelling.
NOTHING = "-"

_WORD = "[a-z]+"
_WRITTEN_SENSE = r"(n|v|adj|adv|conj|det|interj|prep|pron)\. \S(.*\S)?"
_SENSE_NUMBER = "[1-9][0-9]*"


class LabelError(Exception):
    """A mistake in a label file. The message says where it is."""


@dataclass(frozen=True)
class Labels:
    """The rows of each file, by word. A field is named after its file."""

    editor_scores: dict[str, str]
    familiarity: dict[str, str]
    families: dict[str, str]
    flagged_senses: dict[str, str]
    kids: dict[str, str]
    kids_ages: dict[str, str]
    kids_senses: dict[str, str]
    modern: dict[str, str]
    names: dict[str, str]
    sensitivity: dict[str, str]
    uk_spellings: dict[str, str]
    usage: dict[str, str]
    usual_senses: dict[str, str]
    word_of_the_day: dict[str, str]


@dataclass(frozen=True)
class _Values:
    """What a file allows in its second column."""

    description: str
    allows: Callable[[str], bool]


def _one_of(*choices: str) -> _Values:
    return _Values(f"one of {', '.join(choices)}", lambda value: value in choices)


def _matching(pattern: str, description: str) -> _Values:
    return _Values(description, lambda value: re.fullmatch(pattern, value) is not None)


def _number(lowest: int, highest: int) -> _Values:
    def allows(value: str) -> bool:
        is_number = re.fullmatch(r"[0-9]+(\.[0-9]+)?", value) is not None
        return is_number and lowest <= float(value) <= highest

    return _Values(f"a number from {lowest} to {highest}", allows)


# Every label file.
_FILES = {
    "editor-scores.tsv": _number(0, 9),
    "familiarity.tsv": _number(1, 5),
    "families.tsv": _matching(f"{_WORD}|{NOTHING}", f"a base word, or {NOTHING}"),
    "flagged-senses.tsv": _matching(
        f"{_SENSE_NUMBER}|{_WRITTEN_SENSE}",
        'the number of a sense, or a sense such as "n. a young cat"',
    ),
    "kids.tsv": _one_of("kids", "older", "mistake", "unsuitable", "odd"),
    "kids-ages.tsv": _number(2, 18),
    "kids-senses.tsv": _matching(_WRITTEN_SENSE, 'a sense such as "n. a young cat"'),
    "modern.tsv": _matching(
        f"{_WORD}( {_WORD})*|{NOTHING}", f"forms with spaces between them, or {NOTHING}"
    ),
    "names.tsv": _one_of("name", "word"),
    "sensitivity.tsv": _one_of(
        "clean",
        "bodily",
        "grim",
        "harrowing",
        "second-sense",
        "little-known",
        "sensitive",
        "blocked",
    ),
    "uk-spellings.tsv": _matching(f"{_WORD}|{NOTHING}", f"a US spelling, or {NOTHING}"),
    "usage.tsv": _one_of(
        "ordinary",
        "crossword",
        "foreign",
        "informal",
        "newer",
        "odd-form",
        "regional",
        "trade",
        "variant",
    ),
    "usual-senses.tsv": _matching(
        f"0|{_SENSE_NUMBER}|{_WRITTEN_SENSE}",
        '0, the number of a sense, or a sense such as "n. a young cat"',
    ),
    "word-of-the-day.tsv": _one_of("fair", "treat"),
}


def read_labels(folder: Path) -> Labels:
    """Reads every label file in the folder, and raises LabelError at the first mistake."""
    _refuse_unknown_files(folder)
    rows = {name: _read_file(folder / name, values) for name, values in _FILES.items()}
    return Labels(
        editor_scores=rows["editor-scores.tsv"],
        familiarity=rows["familiarity.tsv"],
        families=rows["families.tsv"],
        flagged_senses=rows["flagged-senses.tsv"],
        kids=rows["kids.tsv"],
        kids_ages=rows["kids-ages.tsv"],
        kids_senses=rows["kids-senses.tsv"],
        modern=rows["modern.tsv"],
        names=rows["names.tsv"],
        sensitivity=rows["sensitivity.tsv"],
        uk_spellings=rows["uk-spellings.tsv"],
        usage=rows["usage.tsv"],
        usual_senses=rows["usual-senses.tsv"],
        word_of_the_day=rows["word-of-the-day.tsv"],
    )


def _refuse_unknown_files(folder: Path) -> None:
    """Rows in a file that the build does not read would otherwise be ignored in silence."""
    for path in sorted(folder.rglob("*.tsv")):
        name = path.relative_to(folder).as_posix()
        if name not in _FILES:
            raise LabelError(f"{name} is not a label file. They are: {', '.join(_FILES)}.")


def _read_file(path: Path, values: _Values) -> dict[str, str]:
    try:
        text = path.read_text("utf-8")
    except (OSError, UnicodeDecodeError) as error:
        raise LabelError(f"{path.name} cannot be read: {error}") from error

    rows: dict[str, str] = {}
    line_numbers: dict[str, int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if line.startswith("#"):
            continue
        word, value = _read_row(line, values, place=f"{path.name}, line {number}")
        if word in rows:
            raise LabelError(
                f"{path.name}: {word!r} is on both line {line_numbers[word]} and line {number}. "
                "Keep one row."
            )
        rows[word] = value
        line_numbers[word] = number
    return rows


def _read_row(line: str, values: _Values, place: str) -> tuple[str, str]:
    """The row's word and value."""
    cells = line.split("\t")
    if len(cells) != 2 or not re.fullmatch(_WORD, cells[0]):
        raise LabelError(
            f"{place}: expected a lower-case word, a tab and a value, but found {line!r}."
        )
    word, value = cells
    if not values.allows(value):
        raise LabelError(
            f"{place}: {word!r} has the unknown value {value!r}. Expected {values.description}."
        )
    return word, value
