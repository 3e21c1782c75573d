"""Who has which board open. A claim only advises: it is the saves that refuse to overwrite."""

import contextlib
import datetime as dt
import uuid
from pathlib import Path
from typing import NamedTuple

from pydantic import AwareDatetime

from editor.errors import BadInput
from editor.store.formats import Stored, read_stored
from editor.store.workspace import Workspace, list_folder, stamp_of

RENEW_AFTER = dt.timedelta(seconds=30)
STALE_AFTER = dt.timedelta(minutes=3)


class ClaimFile(Stored):
    id: str
    editor: str
    at: AwareDatetime


class Claim(NamedTuple):
    editor: str
    at: dt.datetime
    is_stale: bool


class Claims:
    """Each window keeps one file of its own, so no two ever write the same one."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.claims
        self._own = self._folder / f"{uuid.uuid4().hex}.json"
        self._held: ClaimFile | None = None
        self._read: dict[Path, tuple[object, ClaimFile]] = {}

    def hold(self, proposal_id: str | None, editor: str, now: dt.datetime) -> None:
        held = self._held
        if held and held.id == proposal_id and now - held.at < RENEW_AFTER:
            return
        self._held = ClaimFile(id=proposal_id, editor=editor, at=now) if proposal_id else None
        # Not worth a sync, nor an error: a claim that is lost costs only a warning.
        with contextlib.suppress(OSError):
            if self._held:
                self._folder.mkdir(exist_ok=True)
                self._own.write_bytes(self._held.encode())
            elif held:
                self._own.unlink()

    def of_others(self, now: dt.datetime) -> dict[str, Claim]:
        """By proposal ID; of several, the freshest."""
        read = {}
        with contextlib.suppress(BadInput):
            for entry in list_folder(self._folder):
                path, stamp = Path(entry.path), stamp_of(entry)
                known = self._read.get(path)
                if path != self._own and (known is None or known[0] != stamp):
                    with contextlib.suppress(BadInput):  # It may be half written just now.
                        known = stamp, read_stored(ClaimFile, path)
                if known:
                    read[path] = known
        self._read = read
        claims = sorted((claim for _, claim in read.values()), key=lambda claim: claim.at)
        return {c.id: Claim(c.editor, c.at, now - c.at > STALE_AFTER) for c in claims}

    def clear(self, proposal_id: str) -> None:
        """Takes away the claims that others had on a board when last looked at."""
        for path, (_, claim) in self._read.items():
            if claim.id == proposal_id:
                with contextlib.suppress(OSError):
                    path.unlink()
