"""Commits a decision or an import so that a crash leaves all of it done, or none of it.

A decision touches several files. An approval, for example, writes a puzzle, and removes a proposal
and its draft. Only one file can be created atomically, so one file decides:

1. A marker is written in queue/pending/. It names the record that is about to be made, and holds
   any other files that the decision brings, such as the marks of a Kids board's unread words.
2. The record is created, in a way that fails if its name is taken. This is the commit. Records are
   numbered within their slot, so of two desks that race for a slot, only one succeeds.
3. The record is carried out: the other files are made to agree with it.
4. The marker is removed.

Every refresh looks for markers that a crash has left. One with no record stopped before step 2, so
nothing happened, and it is removed. Otherwise step 3 is done again, which is why each part of it
must be safe to repeat. It is skipped if a later record exists, since that would undo the later one.

An import has no record. Its marker holds all of its proposals, and creating that is the commit.

This covers desks that share one folder. Copies that are apart can each commit a record with the
same number; see `lineage.py` for what happens when they meet.
"""

import contextlib
import datetime as dt
import logging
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

logger = logging.getLogger(__name__)

_IMPORT_SUFFIX = ".import"
_LARGEST_IMPORT = 200 * MEGABYTE
RECORD_NAME = re.compile(r"(?P<chain>[^.].*)\.(?P<sequence>[0-9]+)\.json")


class Batch(Stored):
    """An import's marker, which holds all of its proposals."""

    proposals: list[QueueFile]


class Marker(Stored):
    """Stands in queue/pending/ until a record has been carried out."""

    record: str  # for people to read; recovery takes the record's path from the marker's name
    new_files: tuple[NewFile, ...] = Field((), exclude_if=lambda new_files: not new_files)


def add_all(workspace: Workspace, queue: QueueFolder, proposals: Sequence[QueueFile]) -> list[str]:
    """Queues all of these proposals or none. Call with the workspace locked."""
    batch = Batch(proposals=list(proposals))
    marker = workspace.pending / f"{uuid.uuid4().hex}{_IMPORT_SUFFIX}"
    content = batch.encode()
    if len(content) > _LARGEST_IMPORT:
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
                batch = parse_stored(Batch, read_utf8(marker, _LARGEST_IMPORT))
            logger.info("Finishing an import that was cut short, from %s.", marker)
            _queue_batch(queue, batch, marker)


def _import_markers(workspace: Workspace) -> list[Path]:
    names = sorted(name for name in names_in(workspace.pending) if name.endswith(_IMPORT_SUFFIX))
    return [workspace.pending / name for name in names]


def _queue_batch(queue: QueueFolder, batch: Batch, marker: Path) -> list[str]:
    """Queues an import's proposals, in steps that are safe to repeat. Returns their ids."""
    ids = [queue.add(proposal) for proposal in batch.proposals]
    files.remove(marker)
    return ids


def slot_chain(date: dt.date, mode: str) -> str:
    """Returns the path that a slot's records share, such as 2027-01/2027-01-04-mini."""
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
        """Commits a record and carries it out. `new_files` are made if and only if it is committed.

        Raises Refused. With the code "unfinished", the record is committed all the same.
        """
        name = record_name(record)
        marker = self._workspace.pending / name.replace("/", ".")
        path = self._workspace.records / name
        # Checked first, since a marker would make the next start carry out the other record again.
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
            is_in_force = self._carry_out(record, marker)
        except Refused as error:
            note = "The decision is recorded, and Handcap will finish it as soon as it can write."
            raise Refused("unfinished", f"{note} {error.message}") from error
        if not is_in_force:
            message = "Another program has just written a puzzle for that date and mode."
            raise Refused("slot_taken", message)

    def _taken(self, record: Record, path: Path) -> Refused:
        """Returns the error for a record whose name is taken.

        If the record that has the name cannot be read, raises BadInput about that instead.
        """
        with errors_about(self._workspace.relative(path)):
            read_stored(Record, path)
        message = (
            f"Someone else has just decided on {record.id}, or on another board for its date and "
            "mode. Nothing was changed."
        )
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
        """Commits and returns a record that takes this one back. `action` may also be "reopen"."""
        changes = {
            "action": action,
            "sequence": record.sequence + 1,
            "at": at,
            "editor": editor,
            "reason": reason,
            "restored_as": self._queue.free_id(record.proposal) if record.proposal else None,
            # The undo settles no conflict, even if the record that it repeats did.
            "checks": [check for check in record.checks if check.get("code") != CONFLICT],
        }
        undoing = validated(Record, dict(record) | changes)
        self.commit(undoing, new_files)
        return undoing

    def finish_pending(self) -> None:
        """Finishes the imports and decisions that a crash or a failed write cut short."""
        finish_imports(self._workspace, self._queue)
        if not self._markers():
            return
        with self._workspace.locked():
            for marker in self._markers():
                record = self._record_of(marker)
                if record is None:
                    files.remove(marker)
                else:
                    logger.info("Finishing a decision that was cut short, from %s.", marker)
                    self._carry_out(record, marker)

    def is_decided(self, proposal: QueueFile) -> bool:
        """Whether this proposal has been approved or rejected, but is still in the queue."""
        for marker in self._markers():
            with contextlib.suppress(BadInput):  # The index reports a record that cannot be read.
                record = self._record_of(marker)
                if (
                    record
                    and record.action in ("approve", "reject")
                    and record.proposal
                    and record.proposal.hash == proposal.hash
                    and record.id == proposal.id
                ):
                    return True
        return False

    def _record_of(self, marker: Path) -> Record | None:
        """Returns a marker's record, or None if it was never made or a later one exists."""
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

    def _carry_out(self, record: Record, marker: Path) -> bool:
        """Makes the other files agree with a record, in steps that are safe to repeat.

        If another program's file stands where the puzzle should go, that file stays, the record is
        undone, and False is returned.
        """
        if record.action in ("approve", "adopt") and not self._write_puzzle(record):
            self.undo(record, record.editor, record.at, "Another file stood in the slot.")
            files.remove(marker)
            return False
        if record.action in WITHDRAWALS:
            self._take_back(record)
        elif record.action == "amend":
            self._write_over_former(record)
        elif record.action in ("approve", "reject"):
            self._take_out_of_queue(record)
        self._make_new_files(marker)
        files.remove(marker)
        return True

    def _take_out_of_queue(self, record: Record) -> None:
        if record.proposal is None:
            return
        if record.replacement:
            self._queue.add(record.replacement)
        self._queue.remove(record.proposal)
        # A record that settles a conflict repeats an older one, so it may not hold this draft.
        if not record.settles:
            files.remove(draft_file(self._workspace, record.proposal))

    def _make_new_files(self, marker: Path) -> None:
        with errors_about(self._workspace.relative(marker)):
            new_files = read_stored(Marker, marker).new_files
        for file in new_files:
            with contextlib.suppress(FileExistsError):
                self._workspace.create(self._workspace.root / file.path, file.text.encode())

    def _puzzle(self, record: Record) -> tuple[Path, bytes]:
        """Returns the path and the content of a record's puzzle file."""
        if record.date is None or record.puzzle is None:
            raise BadInput("bad_file", f"The record of {record.id} lacks its date or its puzzle.")
        return self._workspace.puzzle_file(record.date, record.mode), encode(record.puzzle)

    def is_in_approved(self, record: Record) -> bool:
        """Whether approved/ holds exactly this record's puzzle."""
        # A file that was already in approved/ when it was adopted keeps its own text.
        is_adopted = record.action != "amend" and self._holds_former(record)
        return is_adopted or files.has_content(*self._puzzle(record))

    def _holds_former(self, record: Record) -> bool:
        """Whether approved/ still holds the file that this record amended or adopted."""
        if not record.former:
            return False
        with contextlib.suppress(BadInput):
            path, _ = self._puzzle(record)
            return puzzle_text(path) == record.former
        return False

    def _write_puzzle(self, record: Record) -> bool:
        """Writes the puzzle unless a file is there. Returns whether approved/ now holds it."""
        with contextlib.suppress(FileExistsError):
            self._workspace.create(*self._puzzle(record))
        return self.is_in_approved(record)

    def _write_over_former(self, record: Record) -> None:
        path, content = self._puzzle(record)
        # A file with any other content is someone else's, and is left for verify to report.
        if self._holds_former(record) or not path.exists():
            self._workspace.replace(path, content)

    def _take_back(self, record: Record) -> None:
        """Carries out a withdrawal: removes the puzzle, and puts the board back in the queue."""
        if record.puzzle is not None and self.is_in_approved(record):
            path, _ = self._puzzle(record)
            files.remove(path)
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
        # That name may have been taken since the record was made.
        restored = renamed(restored, self._queue.free_id(restored))
        texts = {}
        if not self._queue.holding(restored):
            texts[workspace.proposal_file(restored.id)] = restored.text
        if record.draft:
            draft = validated(DraftFile, dict(record.draft) | {"id": restored.id})
            texts[draft_file(workspace, restored)] = draft.encode().decode()
        return [NewFile(path=workspace.relative(path), text=text) for path, text in texts.items()]
