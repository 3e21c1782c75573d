"""The approved puzzles that hold a word which may not ship, by today's grades and marks."""

from collections import defaultdict
from collections.abc import Sequence

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.games.abilities import Amendable
from editor.messages.phrases import some_words
from editor.store.puzzles import Slot
from editor.words.verdict import Audience


def by_slot(desk: Desk) -> dict[Slot, list[PuzzleWord]]:
    found = defaultdict(list)
    for audience in Audience:
        modes = {name for name, mode in desk.catalog.modes.items() if mode.audience is audience}
        barred = set(desk.context.vocabulary.barred(audience).words)
        for each in desk.archive.occurrences(barred, modes):
            found[each.date, each.mode].append(each)
    return dict(found)


def can_be_amended(desk: Desk, barred: PuzzleWord) -> bool:
    return isinstance(desk.catalog.game(barred.mode), Amendable)


def reason(desk: Desk, barred: PuzzleWord) -> str:
    is_for_kids = desk.catalog.modes[barred.mode].audience is Audience.KIDS
    return "unsuitable for Kids" if is_for_kids else "blocked"


def explain(desk: Desk, barred: Sequence[PuzzleWord]) -> str:
    """Names one puzzle's barred words, and says how to mend it."""
    first, why = barred[0], reason(desk, barred[0])
    words = some_words((each.word for each in barred), len(barred))
    fault = f"It holds {words}, which {'is' if len(barred) == 1 else 'are'} {why}."
    if not can_be_amended(desk, first):
        game = desk.catalog.game(first.mode).name
        return f"{fault} A {game} cannot be amended, so keep it off the site, or change the grade."
    rest = f'--date {first.date} --mode {first.mode} --to discard --reason "{why}"'
    commands = "; ".join(f"handcap amend {each.word} {rest}" for each in barred)
    return f"{fault} Amend it in the window, or with: {commands}"
