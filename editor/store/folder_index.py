"""A summary of each file in a folder, kept in the cache between runs."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from editor import __version__
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import valid_unicode
from editor.store.proposals import Problem
from editor.store.workspace import Workspace, every_name_in, stamp_of, stamps_in
from editor.system import cache

# Some file systems keep times to two seconds, so a folder that changed a moment ago can change
# again without its time moving. Its time is trusted only once it is this old.
_NANOSECONDS_TO_SETTLE = 3 * 10**9


class FolderWatch:
    """Tells whether a folder may have changed, without a look at each of its files.

    It compares the names, since on some drives, such as Google Drive, a folder's time stands still
    when it gains a file. The time is only a second sign: where it works, it also shows a file that
    was replaced under its own name.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._last_state: object = None

    def may_have_changed(self) -> bool:
        stamp = stamp_of(self._folder)
        # A hash, so that ten years of names are not kept in memory a second time.
        state = stamp, hash(tuple(every_name_in(self._folder)))
        if state == self._last_state:
            return False
        is_settled = time.time_ns() - stamp[0] > _NANOSECONDS_TO_SETTLE
        self._last_state = state if is_settled else None
        return True

    def forget(self) -> None:
        """Makes the next `may_have_changed` say yes."""
        self._last_state = None


class FolderIndex:
    """The summaries of one folder's files. Only new and changed files are read.

    `is_wanted` chooses files by name. `summarise` returns plain JSON for a file, or None to leave
    it out; if it raises BadInput, the file is listed in `damaged`.

    With `files_never_change`, the files are looked at again only when the folder has changed.
    """

    def __init__(
        self,
        workspace: Workspace,
        folder: Path,
        is_wanted: Callable[[str], object],
        summarise: Callable[[Path], Any],
        *,
        files_never_change: bool = False,
    ) -> None:
        self._workspace = workspace
        self._folder = folder
        self._watch = FolderWatch(folder) if files_never_change else None
        self._is_wanted = is_wanted
        self._summarise = summarise
        self._cache_name = f"index-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.json"
        self._stamps: dict[str, int] | None = None
        self.damaged: dict[str, Problem] = {}

    def changes(self) -> dict[str, Any] | None:
        """Returns every file's summary by its name, or None if no file has changed meanwhile."""
        if self._watch and not (self._watch.may_have_changed() or self.damaged):
            return None
        try:
            listing = stamps_in(self._folder)
        except BadInput:
            if self._watch:
                self._watch.forget()
            raise
        stamps = {name: hash(stamp) for name, stamp in listing.items() if self._is_wanted(name)}
        # A file that could not be opened, unlike a damaged one, may come right without changing.
        should_retry = any(problem.error_code == "unreadable" for problem in self.damaged.values())
        if stamps == self._stamps and not should_retry:
            return None
        self._stamps = stamps
        return self._summaries(stamps)

    def _summaries(self, stamps: dict[str, int]) -> dict[str, Any]:
        entry = cache.read(self._cache_name, __version__) or b"[{}, {}]"
        cached_stamps, cached = orjson.loads(entry)
        summaries = {}
        self.damaged = {}
        for name, stamp in stamps.items():
            summary = cached[name] if cached_stamps.get(name) == stamp else self._read(name)
            if summary is not None:
                summaries[name] = summary
        kept = {name: stamps[name] for name in summaries}
        if kept != cached_stamps:
            cache.write(self._cache_name, __version__, orjson.dumps([kept, summaries]))
        return summaries

    def _read(self, name: str) -> Any:
        path = self._folder / name
        place = valid_unicode(self._workspace.relative(path))
        try:
            with errors_about(place):
                if valid_unicode(name) != name:
                    raise BadInput(
                        "bad_file", "Its name has characters that cannot be read. Rename the file."
                    )
                return self._summarise(path)
        except BadInput as error:
            self.damaged[name] = Problem(place, error.code, error.message)
            return None
