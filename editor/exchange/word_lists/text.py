"""Reads a word list with a word to a line, and perhaps a score, a definition or flags beside it."""

import re
from collections.abc import Callable

from editor.exchange.limits import MOST_WORDS, too_many_rows
from editor.exchange.sheets.summaries import is_number, summary_rows
from editor.exchange.sheets.table import text_of, unguarded
from editor.exchange.word_lists.headings import heading_rows
from editor.exchange.word_lists.word_file import A_HEADING, A_SUMMARY, WordFile

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^sep=.?$", re.IGNORECASE)
_NUMBER = r"[-+]?\d++(?:[.,]\d++)*+(?:[eE][-+]?\d+)?%?"
_GAP = r"[\s,;:|=\"]"
# What may stand before the word: "1. otter" or "- otter".
_NUMBERED = re.compile(rf"^(?:{_NUMBER}[.)]?{_GAP}++|[-*•]\s+)+")
# A score after it: "otter;50" or "otter (50)".
_SCORED = re.compile(rf"(?<!{_GAP}){_GAP}++\(?{_NUMBER}\)?(?:{_GAP}.*)?$")
# A note after it: "otter: a river animal". A comma may also stand between two words of the list,
# so it counts only before a longer text.
_EXPLAINED = re.compile(r"\"?(?:\t|\s*[:|=]|\s+[-–—]+\s|\s+[(\[]|[,;](?=\s*[^\s,;]+ [^\s,;])).*")
# A line of a Hunspell dictionary: "otter/SM".
_FLAGGED = re.compile(r"\S+/\w+(?:\s+\w\w:.*)?")
# Definitions with only a space before them: "OTTER river animal", "otter a river animal".
_CAPITAL_HEADWORD = re.compile(r"[A-Z]{2,}\s+(?=.*[a-z])")
_GLOSSED = re.compile(r"\S+\s+(?:.* )?(?:an?|the|to|of|or|with|that) ")
_FIRST_WORD = re.compile(r"\S+\s")
# A number, or a run of words: what would be one cell if the line were a sheet's row.
_CELL = re.compile(rf"{_NUMBER}(?: words| entries)?|[^\W\d](?:[^\t,;:|=()\"\d ]| (?=[^\W\d]))*+")
_LONGEST_LINE = 500  # What is further along is no part of the word.
_SAMPLE = 1000


def words_in_text(text: str, suffix: str) -> WordFile:
    numbered = ((number, _bare(line)) for number, line in enumerate(text.split("\n"), 1) if line)
    lines = {number: line for number, line in numbered if line}
    if len(lines) > MOST_WORDS:
        raise too_many_rows(MOST_WORDS)
    texts = list(lines.values())
    starts_with_a_count = bool(texts) and texts[0].isdigit()  # as Hunspell's dictionaries do
    if (starts_with_a_count and (suffix == ".dic" or "/" in text)) or _most(
        texts, _FLAGGED.fullmatch
    ):
        if starts_with_a_count:
            del lines[min(lines)]
        return _hunspell(lines)

    # Bare words hold no evidence of a heading or a summary, and may be a whole lexicon.
    rows = [] if all(map(str.isalpha, texts)) else [_cells(line) for line in texts]
    headings = heading_rows(rows)
    if _most(texts, _SCORED.search) and not re.search(r"\d|^[A-Za-z]+$", texts[0]):
        headings.add(0)
    summaries = summary_rows(rows, 1, headings)
    headword = _headword_pattern(texts)
    result = WordFile()
    for at, (number, line) in enumerate(lines.items()):
        if at in headings or at in summaries:
            result.pass_over(f"line {number}", line, A_HEADING if at in headings else A_SUMMARY)
            continue
        word = _word_in(line, headword)
        result.take(f"line {number}", word.strip('"\t ') or line)
        if word != line:
            result.unread = ["what stands beside each word"]
    return result


def _most(lines: list[str], test: Callable[[str], object]) -> bool:
    """Whether over half of the first lines pass the test."""
    sample = lines[:_SAMPLE]
    return sum(1 for line in sample if test(line)) > len(sample) / 2


def _headword_pattern(lines: list[str]) -> re.Pattern[str] | None:
    """What starts each line, in a list that has only a space between a word and its definition.

    One such line looks like a phrase, so this goes by the list as a whole.
    """
    if _most(lines, _CAPITAL_HEADWORD.match):
        return _CAPITAL_HEADWORD
    return _FIRST_WORD if _most(lines, _GLOSSED.match) else None


def _word_in(line: str, headword: re.Pattern[str] | None) -> str:
    if line.isalpha():
        return line
    if headword and (head := headword.match(line)):
        return _EXPLAINED.sub("", head[0]).strip(",; ")
    return _EXPLAINED.sub("", _SCORED.sub("", _NUMBERED.sub("", line)))


def _cells(line: str) -> list[str]:
    """A line as a sheet's row: any number before the word, the word, and what follows it."""
    cells = _CELL.findall(line)
    return cells if cells and is_number(cells[0]) else ["", *cells]


def _bare(line: str) -> str:
    # A spreadsheet that saves one column may add quotes and empty cells.
    line = text_of(text_of(line[:_LONGEST_LINE]).strip(',;\t "'))
    return unguarded(_COMMENT.sub("", line).strip(',;\t "'))


def _hunspell(lines: dict[int, str]) -> WordFile:
    found = WordFile(unread=["Hunspell's flags, so each word is taken without its forms"])
    for number, line in lines.items():
        word = re.split(r"/|\t|\s\w\w:", line)[0].strip()
        if word.isalpha() and not word.islower():
            found.pass_over(f"line {number}", word, "a name")
        else:
            found.take(f"line {number}", word)
    return found
