"""A brief of each file in a folder whose files never change, kept in the cache between runs."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from editor import __version__, cache
from editor.errors import BadInput
from editor.store.proposals import Problem
from editor.store.reading import naming, storable
from editor.store.workspace import Workspace, list_folder, stamp_of

# A folder's own time can miss a second change within one tick of the coarsest file systems.
_SETTLES_IN = 3 * 10**9
_CACHE_KEY = f"{__version__}-3"


class FolderWatch:
    """Tells cheaply whether a folder may have gained or lost a file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._settled_as: object = None

    def may_have_changed(self) -> bool:
        stamp = stamp_of(self._folder)
        if stamp == self._settled_as:
            return False
        self._settled_as = stamp if time.time_ns() - stamp[0] > _SETTLES_IN else None
        return True

    def forget(self) -> None:
        self._settled_as = None


class FolderIndex:
    def __init__(
        self,
        workspace: Workspace,
        folder: Path,
        is_wanted: Callable[[str], object],
        brief_of: Callable[[Path], Any],
    ) -> None:
        self._workspace, self._folder, self._watch = workspace, folder, FolderWatch(folder)
        self._is_wanted, self._brief_of = is_wanted, brief_of
        self._cache_name = f"index-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.json"
        self._stamps: dict[str, int] | None = None
        self.damaged: dict[str, Problem] = {}

    def changes(self) -> dict[str, Any] | None:
        """Every file's brief by its name, if any differs from the last time; otherwise None."""
        if not (self._watch.may_have_changed() or self.damaged):
            return None
        try:
            entries = list_folder(self._folder)
        except BadInput:
            self._watch.forget()
            raise
        stamps = {e.name: hash(stamp_of(e)) for e in entries if self._is_wanted(e.name)}
        may_pass = any(problem.error_code == "unreadable" for problem in self.damaged.values())
        if stamps == self._stamps and not may_pass:
            return None
        self._stamps = stamps
        known = orjson.loads((stamps and cache.read(self._cache_name, _CACHE_KEY)) or b"{}")
        kept, self.damaged = {}, {}
        for name, stamp in stamps.items():
            if (entry := known.get(name)) and entry[0] == stamp:
                kept[name] = entry
            elif (brief := self._read(name)) is not None:
                kept[name] = [stamp, brief]
        if kept != known:
            cache.write(self._cache_name, _CACHE_KEY, orjson.dumps(kept))
        return {name: entry[1] for name, entry in kept.items()}

    def _read(self, name: str) -> Any:
        path = self._folder / name
        place = storable(self._workspace.relative(path))
        try:
            with naming(place):
                if storable(name) != name:
                    raise BadInput("bad_file", "Its name is not text. Rename the file.")
                return self._brief_of(path)
        except BadInput as error:
            self.damaged[name] = Problem(place, error.code, error.message)
            return None
