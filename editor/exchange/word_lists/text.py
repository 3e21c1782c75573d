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
_NUMBERED = re.compile(rf"^(?:{_NUMBER}[.)]?{_GAP}++|[-*•]\s+)+")
_SCORED = re.compile(rf"(?<!{_GAP}){_GAP}++\(?{_NUMBER}\)?(?:{_GAP}.*)?$")
# A comma may also stand between two words, so it counts only before a longer text.
_EXPLAINED = re.compile(r"\"?(?:\t|\s*[:|=]|\s+[-–—]+\s|\s+[(\[]|[,;](?=\s*[^\s,;]+ [^\s,;])).*")
_FLAGGED = re.compile(r"\S+/\w+(?:\s+\w\w:.*)?")
_HEADWORD = re.compile(r"[A-Z]{2,}\s+(?=.*[a-z])")
_GLOSSED = re.compile(r"\S+\s+(?:.* )?(?:an?|the|to|of|or|with|that) ")
_CELL = re.compile(rf"{_NUMBER}(?: words| entries)?|[^\W\d](?:[^\t,;:|=()\"\d ]| (?=[^\W\d]))*+")
_LONGEST_LINE = 500  # What is further along is no part of the word.


def words_in_text(text: str, suffix: str) -> WordFile:
    numbered = ((n, _bare(line)) for n, line in enumerate(text.split("\n"), 1) if line)
    lines = {number: line for number, line in numbered if line}
    found, texts = WordFile(), [*lines.values()]

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in texts[:1000]) > len(texts[:1000])

    if len(lines) > MOST_WORDS:
        raise too_many_rows(MOST_WORDS)
    is_counted = bool(texts) and texts[0].isdigit()
    if (is_counted and (suffix == ".dic" or "/" in text)) or most(_FLAGGED.fullmatch):
        return _hunspell(dict([*lines.items()][1:]) if is_counted else lines)
    # Only the other lines can tell a word with its definition from a phrase.
    headword = _HEADWORD if most(_HEADWORD.match) else most(_GLOSSED.match) and re.compile(r"\S+\s")
    # Bare words hold no evidence of a heading or a summary, and may be a whole lexicon.
    rows = [] if all(map(str.isalpha, texts)) else [_cells(line) for line in texts]
    headings = heading_rows(rows)
    if most(_SCORED.search) and not re.search(r"\d|^[A-Za-z]+$", texts[0]):
        headings.add(0)
    summaries = summary_rows(rows, 1, headings)
    for at, (number, line) in enumerate(lines.items()):
        if at in headings or at in summaries:
            found.pass_over(f"line {number}", line, A_HEADING if at in headings else A_SUMMARY)
            continue
        if line.isalpha():
            word = line
        elif headword and (head := headword.match(line)):
            word = _EXPLAINED.sub("", head[0]).strip(",; ")
        else:
            word = _EXPLAINED.sub("", _SCORED.sub("", _NUMBERED.sub("", line)))
        found.take(f"line {number}", word.strip('"\t ') or line)
        if word != line:
            found.unread = ["what stands beside each word"]
    return found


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
