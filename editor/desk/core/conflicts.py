"""What two copies of a workspace disagree on, once git or a sync tool has brought them together."""

import contextlib
import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from editor.desk.core.archive import Archive
from editor.desk.core.review import Review
from editor.errors import BadInput
from editor.exchange.reading import UNMERGED, valid_unicode
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.phrases import full_day
from editor.store.draft_copies import LooseDraft, adds_to
from editor.store.drafts import draft_file
from editor.store.formats import DraftFile, digest
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.proposals import Problem, Proposal
from editor.store.puzzles import Slot, slot_of
from editor.store.record_index import RecordIndex
from editor.store.workspace import Workspace

_DID = {
    "approve": "approved",
    "reject": "rejected",
    "amend": "amended",
    "adopt": "adopted",
    "undo": "took back",
    "reopen": "reopened",
}


class Kind(StrEnum):
    RECORD = auto()  # rival records in one chain
    DECISION = auto()  # one board, approved in one copy and decided otherwise in another
    DRAFT = auto()  # rival drafts of a board in the queue
    LATE_DRAFT = auto()  # work on a board that was decided meanwhile
    OLD_FILE = auto()  # an earlier puzzle has come back to approved/
    MERGE = auto()  # git's conflict markers


@dataclass(frozen=True)
class Side:
    """One copy's version: a record, a draft, or a bare file."""

    file: str  # below the workspace
    record: RecordSummary | None = None
    draft: DraftFile | None = None


@dataclass(frozen=True)
class Conflict:
    kind: Kind
    message: str
    sides: tuple[Side, ...]
    slots: frozenset[Slot]  # that cannot be approved or published until it is settled
    board: str = ""  # the ID of the proposal that it is about

    @property
    def files(self) -> list[str]:
        return [side.file for side in self.sides]

    @property
    def id(self) -> str:
        return f"{self.kind}-{digest(sorted(self.files))[:6]}".replace("_", "-")

    @property
    def refusal(self) -> str:
        """The message, with what to do about it."""
        advice = f' Settle it in the window, or see "handcap conflicts" ({self.id}).'
        return self.message + advice * (self.kind is not Kind.MERGE)

    def report(self) -> JsonObject:
        return {"id": self.id, "kind": self.kind, "files": self.files, "message": self.message}


@dataclass(frozen=True)
class ConflictFinder:
    """Finds each kind of conflict in a workspace as it now stands."""

    workspace: Workspace
    catalog: Catalog
    records: RecordIndex
    archive: Archive

    def of_decisions(self) -> Iterator[Conflict]:
        rivals = {c: sides for c, f in self.records.forked.items() if len(sides := f.sides) > 1}
        for sides in rivals.values():
            yield self._of_records(Kind.RECORD, sides)
        for slot in self.archive.returned:
            if slot_chain(*slot) not in rivals and not self.archive.holds_withdrawn(*slot):
                yield self._old_file(slot)
        for decisions in (each for each in self.records.decisions.values() if len(each) > 1):
            # Each decision but the first should have been made in the knowledge of another.
            unaware = {decision.chain: decision for decision in decisions if not decision.knew}
            if len(unaware) > 1 and any(decision.has_puzzle for decision in unaware.values()):
                yield self._of_records(Kind.DECISION, [*unaware.values()])

    def _of_records(self, kind: Kind, records: Sequence[RecordSummary]) -> Conflict:
        deeds = "; ".join(self._deed(record) for record in records)
        slots = _slots((r.date, r.mode) for r in records if kind is Kind.RECORD or r.has_puzzle)
        sides = tuple(map(self._side, records))
        return Conflict(kind, f"Two copies of the workspace disagree: {deeds}.", sides, slots)

    def _side(self, record: RecordSummary) -> Side:
        return Side(self._name(self.workspace.records / record.file), record)

    def _name(self, path: Path) -> str:
        return valid_unicode(self.workspace.relative(path))

    def _deed(self, record: RecordSummary) -> str:
        return f"{record.editor} {_DID[record.action]} {self._title(record)}"

    def _title(self, board: RecordSummary | Review) -> str:
        label = self.catalog.label(board.mode)
        return f"{label} for {full_day(board.date)}" if board.date else board.id

    def _old_file(self, slot: Slot) -> Conflict:
        earlier, latest = self.archive.returned[slot], self.records.latest[slot_chain(*slot)]
        name = self._name(self.workspace.puzzle_file(*slot))
        message = (
            f"{name} has gone back to revision {earlier.revision}, "
            f"but {self._deed(latest)} as revision {latest.revision}."
        )
        return Conflict(Kind.OLD_FILE, message, (self._side(latest), Side(name)), frozenset([slot]))

    def of_drafts(
        self, loose: Sequence[LooseDraft], reviews: Mapping[str, Review]
    ) -> Iterator[Conflict]:
        boards = defaultdict(list)
        for path, file in loose:
            boards[file.id, file.proposal_hash].append(Side(self._name(path), draft=file))
        for (name, board_hash), copies in boards.items():
            review = reviews.get(name)
            if review and review.proposal.file.hash == board_hash:
                yield from self._rival_drafts(review, copies)
            elif decision := self.records.decision_on(board_hash):
                with contextlib.suppress(BadInput):  # The index reports a damaged record.
                    yield from self._late_drafts(self.records.latest[decision.chain], copies)

    def _rival_drafts(self, review: Review, copies: Sequence[Side]) -> Iterator[Conflict]:
        own = review.draft_file
        if rivals := [copy for copy in copies if copy.draft != own]:
            path = draft_file(self.workspace, review.proposal.file)
            path = path if own else self.workspace.proposal_file(review.id)
            dates = {review.date, *(copy.draft.date for copy in rivals if copy.draft)}
            yield Conflict(
                Kind.DRAFT,
                f"Two copies of the workspace have different work on {self._title(review)}.",
                (Side(self._name(path), draft=own), *rivals),
                _slots((date, review.mode) for date in dates),
                review.id,
            )

    def _late_drafts(self, last: RecordSummary, copies: Sequence[Side]) -> Iterator[Conflict]:
        final = self.records.record(last).draft
        if late := [copy for copy in copies if copy.draft and adds_to(copy.draft, final)]:
            yield Conflict(
                Kind.LATE_DRAFT,
                f"{self._deed(last)} without work that was done on it in another copy.",
                (Side(self._side(last).file, last, final), *late),
                _slots([(last.date, last.mode)] * last.has_puzzle),
                last.id,
            )

    def unmerged(
        self, problems: Sequence[Problem], proposals: Mapping[str, Proposal]
    ) -> Iterator[Conflict]:
        """The files in which git has left its markers. Only git can settle these."""
        chains = {problem.id: chain for chain, problem in self.records.damaged.items()}
        for problem in problems:
            if problem.error_code == UNMERGED:
                slot = slot_of(f"{chains.get(problem.id, '').partition('/')[2]}.json")
                slots = frozenset([slot] if slot else ())
                if proposal := proposals.get(problem.id):
                    slots = _slots([(proposal.date, proposal.mode)])
                sides = (Side(problem.message.partition(": ")[0]),)
                yield Conflict(Kind.MERGE, problem.message, sides, slots, problem.id)


def _slots(places: Iterable[tuple[dt.date | None, str]]) -> frozenset[Slot]:
    return frozenset((date, mode) for date, mode in places if date)
