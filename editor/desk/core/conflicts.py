"""What two copies of a workspace disagree on, once git or a sync tool has brought them together."""

import contextlib
import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path

from editor.desk.core.archive import Archive
from editor.desk.core.review import Review
from editor.exchange.reading import UNMERGED, valid_unicode
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day, quoted, some_words
from editor.store import second_copies
from editor.store.draft_copies import LooseDraft, adds_to
from editor.store.drafts import draft_file
from editor.store.formats import DraftFile, digest
from editor.store.house_changes import HouseEntry, HouseFolder
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.plans import read_plan
from editor.store.proposals import Problem, Proposal
from editor.store.puzzles import Slot, slot_of
from editor.store.record_index import RecordIndex
from editor.store.settings import read_settings
from editor.store.workspace import Workspace, puzzle_name
from editor.system.file_names import is_there
from editor.words.house import HouseList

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
    HOUSE = auto()  # rival grades or marks for a word
    SETTINGS = auto()  # a second copy of handcap.toml
    PLAN = auto()  # a second copy of a theme plan


@dataclass(frozen=True)
class Side:
    """One copy's version: a record, a draft, part of a house change, or a bare file."""

    file: str  # below the workspace
    record: RecordSummary | None = None
    draft: DraftFile | None = None
    entries: tuple[HouseEntry, ...] = ()  # each with the same list and value


@dataclass(frozen=True)
class Conflict:
    kind: Kind
    message: str
    sides: tuple[Side, ...]
    slots: frozenset[Slot]  # that cannot be approved or published until it is settled
    board: str = ""  # the ID of the proposal that it is about
    own_file: str = ""  # where the sides are versions of one file, that file's own name

    @property
    def files(self) -> list[str]:
        return [side.file for side in self.sides]

    @property
    def id(self) -> str:
        # Two house changes can disagree in more than one way.
        words = [f"{entry.line.list} {entry.line.word}" for entry in self.sides[0].entries[:1]]
        return f"{self.kind}-{digest(sorted(self.files) + words)[:6]}".replace("_", "-")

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

    def of_house_lists(self, house: HouseFolder) -> Iterator[Conflict]:
        """A conflict for each set of words that the same changes dispute in the same way."""
        alike = defaultdict(list)
        for (name, _), rivals in sorted(house.disputes.items()):
            alike[name, *((entry.file, entry.line.value) for entry in rivals)].append(rivals)
        for disputes in alike.values():
            sides = tuple(
                Side(self._name(house.folder / entries[0].file), entries=entries)
                for entries in zip(*disputes, strict=True)
            )
            words = some_words(entry.line.word for entry in sides[0].entries)
            deeds = "; ".join(house_deed(side.entries[0]) for side in sides)
            message = (
                f"Two copies of the workspace disagree about {words}: {deeds}. "
                "The first is sterner, and holds until this is settled."
            )
            yield Conflict(Kind.HOUSE, message, sides, frozenset())

    def of_second_copies(self) -> Iterator[Conflict]:
        """The settings and the theme plans of which a sync tool has left another version."""
        workspace = self.workspace
        copies = second_copies.of_the_settings(workspace)
        read = partial(read_settings, catalog=self.catalog)
        if sides := self._versions(workspace.settings_file, copies, read):
            message = (
                f"There is more than one version of the settings: {_names(sides)}. "
                "No board can be approved until one is chosen."
            )
            yield Conflict(
                Kind.SETTINGS, message, sides, frozenset(), own_file=workspace.settings_file.name
            )
        for (date, mode), copies in second_copies.of_plans(workspace, self.catalog.modes).items():
            own = workspace.themes / puzzle_name(date, mode)
            if sides := self._versions(own, copies, read_plan):
                slot = f"{self.catalog.label(mode)} for {full_day(date)}"
                message = f"Two copies of the workspace plan different themes for {slot}."
                # A plan has no say in a puzzle that is approved already.
                slots = frozenset() if self.archive.has(date, mode) else frozenset([(date, mode)])
                yield Conflict(Kind.PLAN, message, sides, slots, own_file=self._name(own))

    def _versions(
        self, own: Path, copies: Sequence[Path], read: Callable[[Path], object]
    ) -> tuple[Side, ...]:
        """A file and its copies as sides, or none if they all say the same."""
        if not copies:
            return ()
        paths = [own, *copies] if is_there(own) else copies
        with contextlib.suppress(BadInput):  # One that cannot be read may say anything.
            if all(read(copy) == read(own) for copy in copies):
                return ()
        return tuple(Side(self._name(path)) for path in paths)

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


def house_deed(entry: HouseEntry) -> str:
    """Who gave a word which grade or mark."""
    noun = "grade" if entry.line.list is HouseList.GRADES else "Kids mark"
    if entry.line.value is None:
        return f"{entry.editor} took the {noun} off"
    return f"{entry.editor} gave the {noun} {quoted(entry.line.value)}"


def _names(sides: Iterable[Side]) -> str:
    return " and ".join(quoted(side.file, 200) for side in sides)


def _slots(places: Iterable[tuple[dt.date | None, str]]) -> frozenset[Slot]:
    return frozenset((date, mode) for date, mode in places if date)
