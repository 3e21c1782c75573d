"""Definitions: the bundled glossary, from WordNet 3.0 and model-written senses."""

from typing import NamedTuple

from editor.words.bundled_data import SortedTable, base_file

# Markers that may come before a sense in glossary.tsv, in this order.
_FLAGGED = "!"
_MODEL_WRITTEN = "*"


class Sense(NamedTuple):
    """One meaning of a word."""

    part_of_speech: str
    gloss: str
    is_flagged: bool = False  # this meaning is why the word is graded as grim or rude
    writer: str = ""  # "model" or "team"; empty for a sense from WordNet

    def __str__(self) -> str:
        text = f"{self.part_of_speech} {self.gloss}".strip()
        notes = []
        if self.is_flagged:
            notes.append("flagged sense")
        if self.writer:
            notes.append(f"{self.writer}-written")
        return f"{text} [{', '.join(notes)}]" if notes else text


def _parse_sense(cell: str) -> Sense:
    text = cell.removeprefix(_FLAGGED)
    writer = "model" if text.startswith(_MODEL_WRITTEN) else ""
    part_of_speech, _, gloss = text.removeprefix(_MODEL_WRITTEN).partition(" ")
    return Sense(part_of_speech, gloss, cell.startswith(_FLAGGED), writer)


class Glossary:
    """The senses of each headword. Most inflected forms have no entry of their own."""

    def __init__(self) -> None:
        self._table = SortedTable(b"\n" + base_file("glossary.tsv"))

    def of(self, word: str) -> list[Sense]:
        """A word's senses, the usual one first."""
        row = self._table.get(word)
        return [_parse_sense(cell) for cell in row[1:]] if row else []

    def defined_words(self) -> set[str]:
        return {row[0] for row in self._table}
