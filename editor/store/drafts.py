"""The drafts in queue/drafts/. A save never replaces work that this desk has not seen."""

import hashlib
from pathlib import Path

from editor.errors import BadInput, Refused
from editor.store import files
from editor.store.formats import Draft, parse_stored
from editor.store.reading import MEGABYTE, decode, naming, read_bytes
from editor.store.workspace import Workspace


def file_stem(proposal_id: str, proposal_hash: str) -> str:
    """Outside generators reuse file names, so the name takes in the proposal's content too."""
    digest = hashlib.sha256(f"{proposal_id} {proposal_hash}".encode()).hexdigest()
    return f"{proposal_id[:48]}.{digest[:12]}"


def draft_file(workspace: Workspace, draft: Draft) -> Path:
    return workspace.drafts / f"{file_stem(draft.id, draft.proposal_hash)}.json"


def _content(path: Path) -> bytes | None:
    return read_bytes(path, 20 * MEGABYTE) if path.exists() else None


class DraftFolder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._seen: dict[Path, bytes | None] = {}

    def load(self, blank: Draft) -> Draft:
        """The stored draft for the proposal that `blank` was made from, or else `blank`."""
        path = draft_file(self._workspace, blank)
        with naming(self._workspace.relative(path)):
            content = _content(path)
            draft = blank if content is None else parse_stored(Draft, decode(content))
            if (draft.id, draft.proposal_hash, draft.mode) != (
                blank.id,
                blank.proposal_hash,
                blank.mode,
            ):
                raise BadInput("bad_file", "It is the draft of another proposal.")
        self._seen[path] = content
        return draft

    def save(self, draft: Draft) -> None:
        """Call with the workspace locked."""
        path, content = draft_file(self._workspace, draft), draft.encode()
        if _content(path) not in (self._seen.get(path), content):
            message = f"Someone else changed {draft.id} since it was opened here."
            raise Refused("changed_elsewhere", f"{message} Their work was not overwritten.")
        self._workspace.replace(path, content)
        self._seen[path] = content

    def exists(self, proposal_id: str, proposal_hash: str) -> bool:
        return (self._workspace.drafts / f"{file_stem(proposal_id, proposal_hash)}.json").exists()

    def remove(self, draft: Draft) -> None:
        files.remove(draft_file(self._workspace, draft))
