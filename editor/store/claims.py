"""Who has which board open. A claim only advises: it is the saves that refuse to overwrite."""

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
    at: dt.datetime  # never later than it was read, or a fast clock's claim would not go stale


class Claims:
    """The claims folder.

    Each window keeps one file of its own, so no two ever write the same one.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.claims
        self._own = self._folder / f"{uuid.uuid4().hex}.json"
        self._held: ClaimFile | None = None
        self._read: dict[Path, _Seen] = {}
        self.has_newer = False  # whether a live claim is from a newer release, and so is not read

    def hold(self, proposal_id: str | None, editor: str, now: dt.datetime) -> None:
        held = self._held
        if held and held.id == proposal_id and abs(now - held.at) < RENEW_AFTER:
            return
        self._held = (
            ClaimFile.model_construct(id=proposal_id, editor=editor, at=now)
            if proposal_id
            else None
        )
        # Not worth a sync, nor an error: a claim that is lost costs only a warning.
        with contextlib.suppress(OSError):
            if self._held:
                self._folder.mkdir(exist_ok=True)
                self._own.write_bytes(encode(dict(self._held)))
            elif held:
                self._own.unlink()

    def of_others(self, now: dt.datetime) -> dict[str, Claim]:
        """Other windows' claims, by proposal ID. Of several on one board, the freshest."""
        read, self.has_newer = {}, False
        with contextlib.suppress(BadInput):
            for path in map(Path, list_folder(self._folder)):
                stamp = stamp_of(path)
                known = self._read.get(path)
                if path != self._own and (known is None or known.stamp != stamp):
                    try:
                        file = read_stored(ClaimFile, path)
                        known = _Seen(stamp, file, min(file.at, now))
                    except BadInput as error:  # Any other may only be half written just now.
                        is_live = time.time() - stamp[0] / 1e9 < STALE_AFTER.total_seconds()
                        self.has_newer |= is_live and error.code == "newer_format"
                if known:
                    read[path] = known
        self._read = read
        claims = sorted(read.values(), key=lambda seen: seen.at)
        return {file.id: Claim(file.editor, at, now - at > STALE_AFTER) for _, file, at in claims}

    def clear(self, proposal_id: str) -> None:
        """Takes away the claims that others had on a board when last looked at, unless renewed."""
        for path, seen in self._read.items():
            if seen.file.id == proposal_id and seen.stamp == stamp_of(path):
                with contextlib.suppress(OSError):
                    path.unlink()
