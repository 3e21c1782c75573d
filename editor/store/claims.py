"""Who has which board open. A window renews its claim as it runs, so a dead one's goes stale.

A claim is only a warning to others. It locks nothing: saving a draft has its own check.
"""

import contextlib
import datetime as dt
import time
import uuid
from pathlib import Path
from typing import NamedTuple

from editor.messages.errors import BadInput
from editor.store.formats import Instant, Stored, encode, read_stored
from editor.store.workspace import Workspace, list_folder, stamp_of

RENEW_AFTER = dt.timedelta(seconds=30)
STALE_AFTER = dt.timedelta(minutes=3)


class ClaimFile(Stored):
    id: str
    editor: str
    at: Instant


class Claim(NamedTuple):
    editor: str
    at: dt.datetime
    is_stale: bool


class _Seen(NamedTuple):
    stamp: object
    file: ClaimFile
    at: dt.datetime  # no later than when it was read, so that a fast clock's claim goes stale too


class Claims:
    """The claims folder.

    Each window keeps one file of its own, so no two ever write the same one.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.claims
        self._own_file = self._folder / f"{uuid.uuid4().hex}.json"
        self._held: ClaimFile | None = None
        self._read: dict[Path, _Seen] = {}
        self.has_newer = False  # whether a live claim is from a newer release, and so is not read

    def hold(self, proposal_id: str | None, editor: str, now: dt.datetime) -> None:
        """Claims a board, or renews the claim if that is due. None gives up the claim."""
        previous = self._held
        if previous and previous.id == proposal_id and abs(now - previous.at) < RENEW_AFTER:
            return
        self._held = None
        # A plain write, and no error: a claim that is lost costs others only a warning.
        with contextlib.suppress(OSError):
            if proposal_id:
                self._held = ClaimFile.model_construct(id=proposal_id, editor=editor, at=now)
                self._folder.mkdir(exist_ok=True)
                self._own_file.write_bytes(encode(dict(self._held)))
            elif previous:
                self._own_file.unlink()

    def of_others(self, now: dt.datetime) -> dict[str, Claim]:
        """Returns other windows' claims, by proposal ID. Of several on one board, the latest."""
        self.has_newer = False
        read = {}
        with contextlib.suppress(BadInput):
            for path in map(Path, list_folder(self._folder)):
                if path != self._own_file and (seen := self._look_at(path, now)):
                    read[path] = seen
        self._read = read
        return {
            seen.file.id: Claim(seen.file.editor, seen.at, now - seen.at > STALE_AFTER)
            for seen in sorted(read.values(), key=lambda seen: seen.at)
        }

    def _look_at(self, path: Path, now: dt.datetime) -> _Seen | None:
        """Reads a claim if it has changed. If it cannot be read, returns what it last said."""
        stamp = stamp_of(path)
        known = self._read.get(path)
        if known and known.stamp == stamp:
            return known
        try:
            file = read_stored(ClaimFile, path)
        except BadInput as error:  # It may be only half written just now.
            age_in_seconds = time.time() - stamp[0] / 1e9
            if error.code == "newer_format" and age_in_seconds < STALE_AFTER.total_seconds():
                self.has_newer = True
            return known
        return _Seen(stamp, file, min(file.at, now))

    def clear(self, proposal_id: str) -> None:
        """Removes others' claims on a board, unless they were renewed since `of_others` looked."""
        for path, seen in self._read.items():
            if seen.file.id == proposal_id and seen.stamp == stamp_of(path):
                with contextlib.suppress(OSError):
                    path.unlink()
