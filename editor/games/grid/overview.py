"""Groups all of a board's words under headings, so that an editor can skim them."""

from collections import defaultdict
from collections.abc import Iterable

from editor.games.grid.entries import Entry
from editor.games.grid.state import BoardState
from editor.words.facts import Grade
from editor.words.familiarity import CUTS
from editor.words.verdict import Verdict

Groups = dict[str, list[str]]
"""Words under their headings."""

# How far a bonus word's listability may be below the cut for the first heading, and for the second.
_NEAR = 1.2
_FAR = 3.0


def listed_by_length(board: BoardState) -> Groups:
    ordered = sorted(board.listed, key=lambda entry: len(entry.word))
    return _grouped((f"{len(entry.word)} letters", entry) for entry in ordered)


def bonus_by_familiarity(board: BoardState) -> Groups:
    """The bonus words from the most familiar down, then those held back, then the discards."""
    cut = CUTS[board.context.leaning]

    def is_held_back(entry: Entry) -> bool:
        facts = entry.facts
        return bool(facts.is_name or facts.us_spelling) or facts.grade is not Grade.CLEAN

    def heading(entry: Entry) -> str:
        if is_held_back(entry):
            return "Names, UK spellings and flagged words"
        if entry.listability >= cut - _NEAR:
            return "Almost listed"
        return "Less well known" if entry.listability >= cut - _FAR else "Rare"

    bonus = sorted(
        board.having(Verdict.BONUS), key=lambda entry: (is_held_back(entry), -entry.listability)
    )
    headed = [(heading(entry), entry) for entry in bonus]
    headed += [("Discarded", entry) for entry in board.having(Verdict.DISCARD)]
    return _grouped(headed)


def _grouped(headed: Iterable[tuple[str, Entry]]) -> Groups:
    groups = defaultdict(list)
    for heading, entry in headed:
        groups[heading].append(entry.word)
    return dict(groups)
