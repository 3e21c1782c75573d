"""The word lists that a team keeps in files of its own, and names in the settings."""

import logging
import os
from pathlib import Path

from editor.games.context import TeamList
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.store.workspace import Stamp, Workspace, stamp_of

logger = logging.getLogger(__name__)


class TeamLists:
    """Reads each list when it is first asked for, and again only once its file has changed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._read: dict[str, tuple[Stamp, TeamList]] = {}

    def path(self, name: str) -> Path:
        """A name's file. It may have Windows' separators, since a team shares its settings."""
        return self._workspace.root / os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111

    def name_of(self, path: Path) -> str:
        """What the settings should call a file: by its path from the workspace, if it is there."""
        root = self._workspace.root
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def get(self, name: str) -> TeamList:
        known = self._read.get(name)
        if known is None:
            path = self.path(name)
            known = self._read[name] = stamp_of(path), _read_list(name, path)
        return known[1]

    def refresh(self) -> bool:
        """Forgets the lists whose files have changed. Returns whether there were any."""
        before = dict(self._read)  # A copy, since a search on another thread may be adding one.
        stale = [name for name, (stamp, _) in before.items() if stamp != stamp_of(self.path(name))]
        for name in stale:
            del self._read[name]
        return bool(stale)


def _read_list(name: str, path: Path) -> TeamList:
    from editor.exchange.word_lists.reader import read_words

    try:
        found = read_words(path)
    except BadInput as error:
        return TeamList(name, fault=error.message)
    if not found.words:
        return TeamList(name, fault=f"{path}: It has no words.")
    logger.info("Read %s from %s.", counted(len(found.words), "word"), path)
    return TeamList(name, frozenset(word.lower() for word in found.words), found.remarks)
