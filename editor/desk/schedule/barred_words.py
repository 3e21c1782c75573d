"""Finds approved puzzles with a word that is now blocked, or is now unsuitable for Kids."""

import contextlib
from collections import defaultdict
from collections.abc import Sequence

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.games.abilities import Amendable
from editor.messages.errors import BadInput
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
    """Whether an amendment can withdraw the word. A ladder's cannot, if that would change par."""
    game = desk.catalog.game(barred.mode)
    if not isinstance(game, Amendable):
        return False
    with contextlib.suppress(BadInput):  # The amendment will tell of any damage.
        puzzle = desk.archive.published(barred.date, barred.mode)
        explanation = desk.catalog.game(barred.mode).explain(puzzle, barred.word, desk.context)
        return explanation.remedy is not None or not explanation.is_accepted
    return True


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
        game = desk.catalog.game(first.mode)
        cause = f"A {game.name} cannot be amended"
        if isinstance(game, Amendable):
            cause = f'No amendment can withdraw {first.word.upper()}, as "handcap why" explains'
        return f"{fault} {cause}, so keep it off the site, or change the grade."
    options = f'--date {first.date} --mode {first.mode} --to discard --reason "{why}"'
    commands = "; ".join(f"handcap amend {occurrence.word} {options}" for occurrence in barred)
    return f"{fault} Amend it in the window, or with: {commands}"
