"""The drafts in queue/drafts/. A save never replaces work that this desk has not seen."""

import functools
import hashlib
from pathlib import Path

from editor.errors import BadInput, Refused
from editor.exchange.reading import decode, errors_about, read_if_there
from editor.store import files
from editor.store.formats import Draft, QueueFile, parse_stored
from editor.store.proposals import Proposal
from editor.store.workspace import Workspace


@functools.lru_cache(maxsize=20_000)  # Each poll asks for every proposal's.
def file_stem(proposal_id: str, proposal_hash: str) -> str:
    """Outside generators reuse file names, so the name takes in the proposal's content too."""
    digest = hashlib.sha256(f"{proposal_id} {proposal_hash}".encode()).hexdigest()
    return f"{proposal_id[:48]}.{digest[:12]}"


def draft_name(proposal: QueueFile) -> str:
    return f"{file_stem(proposal.id, proposal.hash)}.json"


def draft_file(workspace: Workspace, proposal: QueueFile) -> Path:
    return workspace.drafts / draft_name(proposal)


class DraftFolder:
    """A proposal that nobody has touched has no draft."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._seen: dict[Path, bytes | None] = {}
        self._last_read: dict[Path, bytes | None] = {}  # whether or not it made sense
        self.found_damaged: set[str] = set()  # the IDs whose drafts this desk has set aside

    def load(self, proposal: Proposal) -> Draft | None:
        path, draft = draft_file(self._workspace, proposal.file), None
        with errors_about(self._workspace.relative(path)):
            content = self._last_read[path] = read_if_there(path)
            if content is not None:
                draft = parse_stored(Draft, decode(content))
                if (draft.id, draft.proposal_hash, draft.mode) != (
                    proposal.id,
                    proposal.file.hash,
                    proposal.mode,
                ):
                    raise BadInput("bad_file", "It is the draft of another proposal.")
        self._seen[path] = content
        return draft

    def set_aside(self, proposal: QueueFile) -> None:
        """Moves a damaged draft out of the way, whole, so that its board opens afresh."""
        path, folder = draft_file(self._workspace, proposal), self._workspace.set_aside
        with self._workspace.locked():
            content = read_if_there(path)
            if content is not None and content == self._last_read.get(path):
                digest = hashlib.sha256(content).hexdigest()[:6]
                self._workspace.replace(folder / f"{path.stem}.{digest}.json", content)
                files.remove(path)
                self.found_damaged.add(proposal.id)

    def save(self, proposal: QueueFile, draft: Draft | None) -> None:
        """Call with the workspace locked."""
        path, content = draft_file(self._workspace, proposal), draft.encode() if draft else None
        found = read_if_there(path)
        if found not in (self._seen.get(path), content):
            message = f"Someone else changed {proposal.id} since it was opened here."
            raise Refused("changed_elsewhere", f"{message} Their work was not overwritten.")
        if content is None:
            files.remove(path)
        else:
            self._workspace.replace(path, content)
        self._seen[path] = content
