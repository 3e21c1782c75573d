"""The themes that are planned for slots, as queue/themes/DATE-MODE.json."""

from pathlib import Path

from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import Refused
from editor.store import files
from editor.store.folder_index import FolderIndex
from editor.store.formats import Stored, as_json, read_stored, refuse_if_newer
from editor.store.proposals import Problem
from editor.store.puzzles import Slot, slot_of
from editor.store.workspace import Workspace, puzzle_name


class Plan(Stored):
    """A slot's theme. Each has a file of its own, so that plans for different days merge."""

    theme: Theme


class PlanFolder:
    """Reads, writes and removes the planned themes."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.themes
        self._index = FolderIndex(workspace, self._folder, slot_of, _theme_in)
        self.themes: dict[Slot, Theme] = {}

    @property
    def damaged(self) -> list[Problem]:
        return list(self._index.damaged.values())

    def theme_to_honour(self, slot: Slot) -> Theme:
        """Returns a slot's theme, or NO_THEME. Raises Refused if its plan cannot be read."""
        if damage := self._index.damaged.get(puzzle_name(*slot)):
            raise Refused(damage.error_code, f"{damage.message} Mend it, or plan the theme again.")
        return self.themes.get(slot, NO_THEME)

    def refresh(self) -> bool:
        """Reads the plans that have changed, and returns whether any theme did."""
        plans = self._index.changes()
        if plans is None:
            return False
        before = self.themes
        self.themes = {
            slot: Theme(**fields) for name, fields in plans.items() if (slot := slot_of(name))
        }
        return self.themes != before

    def save(self, slot: Slot, theme: Theme) -> None:
        """Writes a slot's theme, or for an empty one removes it. Call with the workspace locked."""
        path = self._folder / puzzle_name(*slot)
        refuse_if_newer(path)
        if theme:
            self._workspace.replace(path, Plan(theme=theme).encode())
        else:
            files.remove(path)


def read_plan(path: Path) -> Theme:
    return read_stored(Plan, path).theme


def _theme_in(path: Path) -> object:
    return as_json(read_plan(path))
