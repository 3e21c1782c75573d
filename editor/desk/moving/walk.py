"""The steps of the guided move, apart from the window that shows them.

`read` finds the puzzles and shows one of each mode. `learning.learn_from` then replays them, and
`qa.adopting.move_in` adopts them. Nothing is written before that last step.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.moving.archive import read_archive
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.layout import rules_played_by
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle
from editor.exchange.boards.questions import Answers, Reply
from editor.exchange.game_format.places import place_text
from editor.games.abilities import Traceable
from editor.games.protocol import Progress, no_progress
from editor.messages.phrases import counted, span_of_days
from editor.store.formats import as_json
from editor.store.settings import save_settings

_ROLES = {
    "listed": "Listed: players must find these",
    "bonus": "Bonus: accepted, but not required",
    "start": "Start",
    "target": "Target",
    "route": "Route",
}


class ShownBoard(NamedTuple):
    """One of the game's puzzles as it was read, for a person to confirm."""

    title: str
    file: str
    rows: list[list[str]]  # its tiles; empty for a ladder or a bridge
    words: list[tuple[str, str, list[str]]]  # each list's meaning, the game's key, and its words
    corrections: list[Reply]  # the other ways in which it could be read


class ArchiveReading(NamedTuple):
    archive: GameArchive  # If it has `questions`, ask the first and read again.
    boards: list[ShownBoard]  # the latest of each mode
    summary: str


def read(
    desk: Desk,
    path: Path,
    answers: Answers,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> ArchiveReading:
    """Reads a game's folder. Raises BadInput if it has nothing to read."""
    archive = read_archive(desk, path, answers, progress, is_cancelled, to_learn=True)
    puzzles = archive.puzzles
    latest = {old.mode: old for old in puzzles}
    summary = "No puzzle could be read."
    if puzzles:
        modes = ", ".join(desk.catalog.label(mode) for mode in latest)
        days = span_of_days(puzzles[0].date, puzzles[-1].date)
        summary = f"Found {counted(len(puzzles), 'puzzle')}: {modes}, {days}."
    if archive.left_out:
        summary += f" {len(archive.left_out):,} could not be read."
    return ArchiveReading(archive, [_shown(desk, old) for old in latest.values()], summary)


def _shown(desk: Desk, old: OldPuzzle) -> ShownBoard:
    game = desk.catalog.game(old.mode)
    keys = {own: place_text(at[0]) for own, at in (old.form.keys if old.form else {}).items()}
    words = []
    for own, meaning in _ROLES.items():
        if value := old.fields.get(own):
            held = [str(word).upper() for word in (value if isinstance(value, list) else [value])]
            words.append((meaning, keys.get(own) or keys.get("accepted", ""), held))
    corrections = []
    if "listed" in keys and "bonus" in keys:
        corrections.append(Reply("The two lists are the other way round", "listed", keys["bonus"]))
        refusal = f'The game refuses the words in "{keys["bonus"]}"'
        corrections.append(Reply(refusal, "refused", keys["bonus"]))
    if "start" in keys and "target" in keys:
        corrections.append(
            Reply("The start and target are the other way round", "start", keys["target"])
        )
    rows = game.tiles_in(old.fields.get("letters")) if isinstance(game, Traceable) else None
    if rows and isinstance(game, Traceable):
        key = f"mode:read-as-{old.fields.get('mode')}"
        others = (mode for mode in game.modes_for(rows) if mode.name != old.mode)
        corrections += [Reply(f"These are {m.label} boards", key, m.name) for m in others]
    title = desk.catalog.title(old.date, old.mode)
    return ShownBoard(title, old.place, rows or [], words, corrections)


def follow_the_game(desk: Desk, drafts: Sequence[FormatDraft]) -> None:
    """Makes a new workspace generate the game's own modes, with its shortest word and its tiles."""
    if not drafts:
        return
    settings = desk.settings.changed(modes=tuple(dict.fromkeys(draft.mode for draft in drafts)))
    for draft in drafts:
        if draft.form and (rules := rules_played_by(desk, draft.puzzles, draft.form)):
            model = desk.catalog.game(draft.mode).settings_model
            table = as_json(next((t for t in settings.games if type(t) is model), model()))
            table["modes"] |= {draft.mode: table["modes"].get(draft.mode, {}) | rules}
            settings = settings.with_table(model.read(table, ""))
    save_settings(desk.workspace, desk.catalog, settings)
    desk.refresh()


def publish_to(desk: Desk, folder: Path) -> None:
    """Makes this the folder that Publish writes to, and that QA's answers check."""
    save_settings(desk.workspace, desk.catalog, desk.settings.changed(published=str(folder)))
    desk.refresh()
