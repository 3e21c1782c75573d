"""A summary of each file in a folder whose files never change, kept in the cache between runs."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from editor import __version__, cache
from editor.errors import BadInput, errors_about
from editor.exchange.reading import valid_unicode
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, list_folder, stamp_of

# A folder's own time can miss a second change within one tick of the coarsest file systems.
_SETTLES_IN = 3 * 10**9
_STILL_AFTER = 24 * 3600 * 10**9
# The folder's stamp if it had been still, then each file's stamp and summary by its name.
_Cached = tuple[int | None, dict[str, int], dict[str, Any]]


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
    """The summaries of one folder's files. Only new and changed files are read."""

    def __init__(
        self,
        workspace: Workspace,
        folder: Path,
        is_wanted: Callable[[str], object],
        summarise: Callable[[Path], Any],
        *,
        trusts_a_still_folder: bool = False,
    ) -> None:
        """Makes an index.

        With `trusts_a_still_folder`, a folder untouched for a day is not listed.
        """
        self._workspace, self._folder, self._watch = workspace, folder, FolderWatch(folder)
        self._is_wanted, self._summarise, self._trusts = is_wanted, summarise, trusts_a_still_folder
        self._cache_name = f"index-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.json"
        self._stamps: dict[str, int] | None = None
        self.damaged: dict[str, Problem] = {}

    def changes(self) -> dict[str, Any] | None:
        """Every file's summary by its name, if any differs from the last time; otherwise None."""
        if not (self._watch.may_have_changed() or self.damaged):
            return None
        stamp = stamp_of(self._folder)
        still_as = (
            hash(stamp) if self._trusts and time.time_ns() - stamp[0] > _STILL_AFTER else None
        )
        cached = self._cached() if self._stamps is None else None
        if cached and still_as and cached[0] == still_as:
            _, self._stamps, summaries = cached
            return summaries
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
        return self._summaries(stamps, still_as, cached or self._cached())

    def _cached(self) -> _Cached:
        found: _Cached = tuple(
            orjson.loads(cache.read(self._cache_name, __version__) or b"[null,{},{}]")
        )
        return found

    def _summaries(
        self, stamps: dict[str, int], still_as: int | None, cached: _Cached
    ) -> dict[str, Any]:
        _, known_stamps, known = cached
        summaries, self.damaged = {}, {}
        for name, stamp in stamps.items():
            summary = known[name] if known_stamps.get(name) == stamp else self._read(name)
            if summary is not None:
                summaries[name] = summary
        kept = None if self.damaged else still_as, {name: stamps[name] for name in summaries}
        if kept != cached[:2] and (summaries or known):
            cache.write(self._cache_name, __version__, orjson.dumps([*kept, summaries]))
        return summaries

    def _read(self, name: str) -> Any:
        path = self._folder / name
        place = valid_unicode(self._workspace.relative(path))
        try:
            with errors_about(place):
                if valid_unicode(name) != name:
                    raise BadInput("bad_file", "Its name is not text. Rename the file.")
                return self._summarise(path)
        except BadInput as error:
            self.damaged[name] = Problem(place, error.code, error.message)
            return None
