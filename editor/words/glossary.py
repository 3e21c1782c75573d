"""Definitions: the bundled glossary, from WordNet 3.0 and model-written senses."""

from typing import NamedTuple

from editor.words.bundled_data import SortedTable, base_file

# These go before a sense in the file, in this order.
_FLAGGED, _WRITTEN = "!", "*"


class Sense(NamedTuple):
    part_of_speech: str
    gloss: str
    is_flagged: bool = False  # it is why the word has its grade
    writer: str = ""  # empty for WordNet's

    def __str__(self) -> str:
        notes = ["flagged sense"] * self.is_flagged + [f"{self.writer}-written"] * bool(self.writer)
        return f"{self.part_of_speech} {self.gloss}".strip() + f" [{', '.join(notes)}]" * bool(
            notes
        )


def _sense(cell: str) -> Sense:
    text = cell.removeprefix(_FLAGGED)
    part_of_speech, _, gloss = text.removeprefix(_WRITTEN).partition(" ")
    return Sense(part_of_speech, gloss, text != cell, "model" * text.startswith(_WRITTEN))


class Glossary:
    """The senses of each headword. Most inflected forms have none but their base word's."""

    def __init__(self) -> None:
        self._table = SortedTable(b"\n" + base_file("glossary.tsv"))

    def of(self, word: str) -> list[Sense]:
        """A word's senses, the usual one first."""
        return [_sense(cell) for cell in (self._table.get(word) or [word])[1:]]

    def defined_words(self) -> set[str]:
        return {row[0] for row in self._table}
