"""Finds approved puzzles with a word that is now blocked, or is now unsuitable for Kids."""

from collections import defaultdict
from collections.abc import Sequence

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.games.abilities import Amendable
from editor.messages.phrases import some_words
from editor.store.puzzles import Slot
from editor.words.verdict import Audience


def by_slot(desk: Desk) -> dict[Slot, list[PuzzleWord]]:
    """The barred words in each approved puzzle that has any."""
    words_by_slot = defaultdict(list)
    for audience in Audience:
        modes = {name for name, mode in desk.catalog.modes.items() if mode.audience is audience}
        barred = set(desk.context.vocabulary.barred(audience).words)
        for occurrence in desk.archive.occurrences(barred, modes):
            words_by_slot[occurrence.date, occurrence.mode].append(occurrence)
    return dict(words_by_slot)


def can_be_amended(desk: Desk, barred: PuzzleWord) -> bool:
    return isinstance(desk.catalog.game(barred.mode), Amendable)


def reason(desk: Desk, barred: PuzzleWord) -> str:
    is_for_kids = desk.catalog.modes[barred.mode].audience is Audience.KIDS
    return "unsuitable for Kids" if is_for_kids else "blocked"


def explain(desk: Desk, barred: Sequence[PuzzleWord]) -> str:
    """Names one puzzle's barred words, and says how to fix it."""
    first = barred[0]
    why = reason(desk, first)
    words = some_words((occurrence.word for occurrence in barred), len(barred))
    fault = f"It holds {words}, which {'is' if len(barred) == 1 else 'are'} {why}."
    if not can_be_amended(desk, first):
        game = desk.catalog.game(first.mode).name
        return f"{fault} A {game} cannot be amended, so keep it off the site, or change the grade."
    options = f'--date {first.date} --mode {first.mode} --to discard --reason "{why}"'
    commands = "; ".join(f"handcap amend {occurrence.word} {options}" for occurrence in barred)
    return f"{fault} Amend it in the window, or with: {commands}"
