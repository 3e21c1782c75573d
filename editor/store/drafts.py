"""The drafts in queue/drafts/. A save never replaces work that this desk has not seen."""

import functools
import hashlib
from pathlib import Path

from editor.exchange.reading import decode_utf8, read_if_there
from editor.games.models import Model, validated
from editor.games.protocol import AnyGame
from editor.messages.errors import BadInput, Refused, errors_about
from editor.store import files
from editor.store.formats import Day, DraftFile, Note, QueueFile, parse_stored, work_as_json
from editor.store.proposals import Proposal
from editor.store.workspace import Workspace


class Draft(Model):
    """What an editor has done to one proposal."""

    date: Day | None
    work: Model  # of the game's `work_model`
    notes: tuple[Note, ...] = ()  # one for each person at most
    held: bool = False

    def note_by(self, editor: str) -> str:
        return next((note.text for note in self.notes if note.editor == editor), "")

    @classmethod
    def untouched(cls, proposal: Proposal) -> "Draft":
        return cls(date=proposal.date, work=proposal.game.work_model())

    @classmethod
    def from_file(cls, file: DraftFile, game: AnyGame) -> "Draft":
        work = validated(game.work_model, file.work)
        return cls(date=file.date, work=work, notes=file.notes, held=file.held)

    def to_file(self, proposal: Proposal) -> DraftFile | None:
        """Returns the draft as it is stored, or None if the editor has changed nothing."""
        if self == Draft.untouched(proposal):
            return None
        return DraftFile(
            game=proposal.game.name,
            id=proposal.id,
            date=self.date,
            mode=proposal.mode,
            proposal_hash=proposal.file.hash,
            notes=self.notes,
            held=self.held,
            work=work_as_json(self.work),
        )


@functools.lru_cache(maxsize=20_000)  # Each refresh calls this for every proposal.
def file_stem(proposal_id: str, proposal_hash: str) -> str:
    """Returns the name of a proposal's draft, without ".json".

    It depends on the board as well as the ID, since a generator may reuse a name for a new board.
    """
    digest = hashlib.sha256(f"{proposal_id} {proposal_hash}".encode()).hexdigest()
    return f"{proposal_id[:48]}.{digest[:12]}"


def draft_name(proposal: QueueFile) -> str:
    return f"{file_stem(proposal.id, proposal.hash)}.json"


def draft_file(workspace: Workspace, proposal: QueueFile) -> Path:
    return workspace.drafts / draft_name(proposal)


class DraftFolder:
    """Loads and saves drafts. It remembers each file's bytes, to notice changes made by others."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._seen: dict[Path, bytes | None] = {}  # as last loaded without error, or saved
        self._last_read: dict[Path, bytes | None] = {}  # as last read, even if it was damaged
        self.found_damaged: set[str] = set()  # the IDs whose drafts this desk has set aside

    def load(self, proposal: Proposal) -> Draft:
        """Returns the saved draft, or an untouched one if there is none. Raises BadInput."""
        path = draft_file(self._workspace, proposal.file)
        draft = Draft.untouched(proposal)
        with errors_about(self._workspace.relative(path)):
            content = self._last_read[path] = read_if_there(path)
            if content is not None:
                file = parse_stored(DraftFile, decode_utf8(content))
                owner = file.id, file.proposal_hash, file.mode
                if owner != (proposal.id, proposal.file.hash, proposal.mode):
                    raise BadInput("bad_file", "It holds the work on a different board.")
                draft = Draft.from_file(file, proposal.game)
        self._seen[path] = content
        return draft

    def set_aside(self, proposal: QueueFile) -> None:
        """Moves a damaged draft to queue/damaged/, so that its board opens with no work on it.

        Does nothing if the file has changed since `load` read it, since it may have been mended.
        """
        path = draft_file(self._workspace, proposal)
        folder = self._workspace.set_aside
        with self._workspace.locked():
            content = read_if_there(path)
            if content is not None and content == self._last_read.get(path):
                digest = hashlib.sha256(content).hexdigest()[:6]
                self._workspace.replace(folder / f"{path.stem}.{digest}.json", content)
                files.remove(path)
                self.found_damaged.add(proposal.id)

    def save(self, proposal: Proposal, draft: Draft) -> None:
        """Writes the draft, or removes it if it is untouched. Call with the workspace locked."""
        path = draft_file(self._workspace, proposal.file)
        file = draft.to_file(proposal)
        content = file.encode() if file else None
        if read_if_there(path) not in (self._seen.get(path), content):
            message = f"Someone else changed {proposal.id} since it was opened here."
            raise Refused("changed_elsewhere", f"{message} Their work was not overwritten.")
        if content is None:
            files.remove(path)
        else:
            self._workspace.replace(path, content)
        self._seen[path] = content
