"""Commits a decision or an import by creating one file, and makes the others follow from it."""

import contextlib
import datetime as dt
import os
import re
import uuid
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from editor.exchange.reading import MEGABYTE, read_utf8
from editor.games.models import validated
from editor.games.protocol import AnyGame
from editor.games.published import ReviewLog
from editor.messages.errors import BadInput, Refused, errors_about
from editor.store import files, migrations
from editor.store.drafts import Draft, draft_file, file_stem
from editor.store.formats import (
    CONFLICT,
    WITHDRAWALS,
    DraftFile,
    NewFile,
    QueueFile,
    Record,
    Stored,
    encode,
    parse_stored,
    read_stored,
    refuse_if_newer,
)
from editor.store.proposals import Proposal, QueueFolder, renamed
from editor.store.puzzles import puzzle_text
from editor.store.workspace import Workspace, names_in

_SUFFIX = ".import"
_LARGEST = 200 * MEGABYTE
RECORD_NAME = re.compile(r"(?P<chain>[^.].*)\.(?P<sequence>[0-9]+)\.json")


class Batch(Stored):
    """An import's proposals.

    Creating this file commits it, and the queue's files follow from it.
    """

    proposals: list[QueueFile]


class Marker(Stored):
    """Stands in queue/pending/ until a record has been carried out."""

    record: str  # its path below queue/records/
    new_files: tuple[NewFile, ...] = Field((), exclude_if=lambda new_files: not new_files)


def add_all(workspace: Workspace, queue: QueueFolder, proposals: Sequence[QueueFile]) -> list[str]:
    """Queues all of these proposals or none. Call with the workspace locked."""
    batch = Batch(proposals=[*proposals])
    marker, content = workspace.pending / f"{uuid.uuid4().hex}{_SUFFIX}", batch.encode()
    if len(content) > _LARGEST:
        raise BadInput("too_large", "That is too much to import at once. Take fewer files.")
    workspace.create(marker, content)
    try:
        return _queue_batch(queue, batch, marker)
    except Refused as error:
        note = "The import is recorded, and Handcap will finish it as soon as it can write."
        raise Refused("unfinished", f"{note} {error.message}") from error


def finish_imports(workspace: Workspace, queue: QueueFolder) -> None:
    if not _import_markers(workspace):
        return
    with workspace.locked():
        for marker in _import_markers(workspace):
            with errors_about(workspace.relative(marker)):
                batch = parse_stored(Batch, read_utf8(marker, _LARGEST))
            _queue_batch(queue, batch, marker)


def _import_markers(workspace: Workspace) -> list[Path]:
    names = sorted(name for name in names_in(workspace.pending) if name.endswith(_SUFFIX))
    return [workspace.pending / name for name in names]


def _queue_batch(queue: QueueFolder, batch: Batch, marker: Path) -> list[str]:
    """Queues an import's proposals, in steps that are safe to repeat. Returns their ids."""
    ids = [queue.add(proposal) for proposal in batch.proposals]
    files.remove(marker)
    return ids


def slot_chain(date: dt.date, mode: str) -> str:
    """The name that a slot's records share. They count up, so of two approvals only one is made."""
    return f"{date.isoformat()[:7]}/{date.isoformat()}-{mode}"


def rejection_chain(proposal_id: str, proposal_hash: str) -> str:
    return f"rejected/{file_stem(proposal_id, proposal_hash)}"


def chain_of(record: Record) -> str:
    if record.puzzle is not None and record.date:
        return slot_chain(record.date, record.mode)
    return rejection_chain(record.id, record.proposal.hash if record.proposal else "")


def record_name(record: Record) -> str:
    """A record's path below queue/records/."""
    return f"{chain_of(record)}.{record.sequence}.json"


def log_of(record: Record, game: AnyGame) -> ReviewLog:
    """A record's review as its game's model. Raises BadInput, naming the record."""
    with errors_about(f'queue/records/{record_name(record)}: Its "review" is damaged'):
        review = migrations.review_with_reason_codes(record.game, record.review)
        return validated(game.log_model, review)


def draft_of(record: Record, proposal: Proposal) -> Draft:
    """The draft that a record keeps. Raises BadInput, naming the record."""
    if record.draft is None:
        return Draft.untouched(proposal)
    with errors_about(f'queue/records/{record_name(record)}: Its "draft" is damaged'):
        return Draft.from_file(record.draft, proposal.game)


class Ledger:
    """Commits records, and carries them out.

    Lock the workspace first, except for `finish_pending`.
    """

    def __init__(self, workspace: Workspace, queue: QueueFolder) -> None:
        self._workspace = workspace
        self._queue = queue

    def commit(self, record: Record, new_files: Sequence[NewFile] = ()) -> None:
        """Commits a record. `new_files` are made if and only if it is, even after a crash."""
        name = record_name(record)
        marker = self._workspace.pending / name.replace("/", ".")
        path = self._workspace.records / name
        # Before any marker, which would have the next start carry out that other record again.
        if os.path.lexists(path):
            raise self._taken(record, path)
        self._workspace.replace(marker, Marker(record=name, new_files=tuple(new_files)).encode())
        try:
            self._workspace.create(path, record.encode())
        except FileExistsError as error:
            raise self._taken(record, path) from error
        except Refused:
            if not os.path.lexists(path):
                with contextlib.suppress(Refused):
                    files.remove(marker)
            raise
        try:
            is_in_force = self._follow(record, marker)
        except Refused as error:
            note = "The decision is recorded, and Handcap will finish it as soon as it can write."
            raise Refused("unfinished", f"{note} {error.message}") from error
        if not is_in_force:
            raise Refused("slot_taken", "Another program has just written a puzzle for that slot.")

    def _taken(self, record: Record, path: Path) -> Refused:
        """The refusal for a record's name that is taken.

        Raises if the other record cannot be read.
        """
        with errors_about(self._workspace.relative(path)):
            read_stored(Record, path)
        message = f"Someone else has just finished {record.id} or its slot. Nothing was changed."
        return Refused("slot_taken", message)

    def undo(
        self,
        record: Record,
        editor: str,
        at: dt.datetime,
        reason: str = "",
        action: str = "undo",
        new_files: Sequence[NewFile] = (),
    ) -> Record:
        changes = {"action": action, "sequence": record.sequence + 1, "at": at, "editor": editor}
        restored_as = self._queue.free_id(record.proposal) if record.proposal else None
        checks = [check for check in record.checks if check.get("code") != CONFLICT]
        changes |= {"reason": reason, "restored_as": restored_as, "checks": checks}
        undoing = validated(Record, dict(record) | changes)
        self.commit(undoing, new_files)
        return undoing

    def finish_pending(self) -> None:
        """Completes what a crash cut short. A marker with no record marks nothing."""
        finish_imports(self._workspace, self._queue)
        if not self._markers():
            return
        with self._workspace.locked():
            for marker in self._markers():
                record = self._marked(marker)
                if record is None:
                    files.remove(marker)
                else:
                    self._follow(record, marker)

    def is_decided(self, proposal: QueueFile) -> bool:
        """Whether a recorded decision has yet to take this proposal out of the queue."""
        for marker in self._markers():
            with contextlib.suppress(BadInput):  # The index reports a record that cannot be read.
                record = self._marked(marker)
                if (
                    record
                    and record.action in ("approve", "reject")
                    and record.proposal
                    and record.proposal.hash == proposal.hash
                    and record.id == proposal.id
                ):
                    return True
        return False

    def _marked(self, marker: Path) -> Record | None:
        """The record that a marker is named for, if it was made and is still the last."""
        with errors_about(self._workspace.relative(marker)):
            refuse_if_newer(marker)
        path = self._workspace.records / marker.name.replace(".", "/", 1)
        if not path.exists():
            return None
        with errors_about(self._workspace.relative(path)):
            record = read_stored(Record, path)
        return None if self._is_overtaken(record) else record

    def _markers(self) -> list[Path]:
        folder = self._workspace.pending
        return [folder / name for name in sorted(names_in(folder)) if RECORD_NAME.fullmatch(name)]

    def _is_overtaken(self, record: Record) -> bool:
        return (self._workspace.records / f"{chain_of(record)}.{record.sequence + 1}.json").exists()

    def _follow(self, record: Record, marker: Path) -> bool:
        """Carries out a record, in steps that are safe to repeat. False if it had to be undone."""
        is_in_force = record.action not in ("approve", "adopt") or self._write_puzzle(record)
        if not is_in_force:
            self.undo(record, record.editor, record.at, "Another file stood in the slot.")
        elif record.action in WITHDRAWALS:
            self._take_back(record)
        elif record.action == "amend":
            self._write_over_former(record)
        elif record.proposal and record.action != "adopt":
            if record.replacement:
                self._queue.add(record.replacement)
            self._queue.remove(record.proposal)
            if not record.settles:  # which has not seen the draft, and so must not remove it
                files.remove(draft_file(self._workspace, record.proposal))
        if is_in_force:
            self._make_new_files(marker)
        files.remove(marker)
        return is_in_force

    def _make_new_files(self, marker: Path) -> None:
        with errors_about(self._workspace.relative(marker)):
            new_files = read_stored(Marker, marker).new_files
        for file in new_files:
            with contextlib.suppress(FileExistsError):
                self._workspace.create(self._workspace.root / file.path, file.text.encode())

    def _puzzle(self, record: Record) -> tuple[Path, bytes]:
        if record.date is None or record.puzzle is None:
            raise BadInput("bad_file", f"The record of {record.id} lacks its date or its puzzle.")
        return self._workspace.puzzle_file(record.date, record.mode), encode(record.puzzle)

    def is_in_approved(self, record: Record) -> bool:
        """Whether approved/ holds exactly this record's puzzle."""
        # One that was adopted where it stood is left as it was.
        is_adopted = record.action != "amend" and self._holds_former(record)
        return is_adopted or files.has_content(*self._puzzle(record))

    def _holds_former(self, record: Record) -> bool:
        with contextlib.suppress(BadInput):
            return bool(record.former) and puzzle_text(self._puzzle(record)[0]) == record.former
        return False

    def _write_puzzle(self, record: Record) -> bool:
        with contextlib.suppress(FileExistsError):
            self._workspace.create(*self._puzzle(record))
        return self.is_in_approved(record)

    def _write_over_former(self, record: Record) -> None:
        # Any third content is someone else's, and is left for verify to report.
        if self._holds_former(record) or not self._puzzle(record)[0].exists():
            self._workspace.replace(*self._puzzle(record))

    def _take_back(self, record: Record) -> None:
        if record.puzzle is not None and self.is_in_approved(record):
            files.remove(self._puzzle(record)[0])
        if record.proposal is None or record.settles:
            return
        for file in self.requeued(record):
            self._workspace.replace(self._workspace.root / file.path, file.text.encode())
        replacement = record.replacement
        # A replacement that someone has started on is theirs to keep.
        if replacement and not draft_file(self._workspace, replacement).exists():
            self._queue.remove(replacement)

    def requeued(self, record: Record) -> list[NewFile]:
        """The files that put a record's proposal back in the queue, with its draft."""
        assert record.proposal is not None
        workspace = self._workspace
        restored = renamed(record.proposal, record.restored_as or record.id)
        restored = renamed(restored, self._queue.free_id(restored))
        texts = {}
        if not self._queue.holding(restored):
            texts[workspace.proposal_file(restored.id)] = restored.text
        if record.draft:
            draft = validated(DraftFile, dict(record.draft) | {"id": restored.id})
            texts[draft_file(workspace, restored)] = draft.encode().decode()
        return [NewFile(path=workspace.relative(path), text=text) for path, text in texts.items()]
