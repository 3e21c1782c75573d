"""Finds what two copies of a workspace disagree on, once git or a sync tool has merged them.

The lock cannot keep apart two people who each work in a copy of their own. Their files just end up
side by side, and nothing says that they clash. So conflicts are never stored. Each refresh works
them out from the files, and every copy that has the same files finds the same conflicts, with the
same IDs. A conflict ends when the files agree again, which is what `desk/review/settling.py` does.

Each `Kind` shows in its own way:

- Two records have one number, and their branches end differently. See `store/lineage.py`.
- One board has two decisions in force, and neither editor was told of the other's. These are in
  different files, such as an approval and a rejection, so no sync tool sees any clash.
- A file in queue/drafts/ differs from its board's draft, or holds work that a decision lacks.
- Two house changes give a word different values. See `store/house_changes.py`.
- A second copy of the settings or of a theme plan says something different.
- approved/ holds an earlier puzzle than the records say, or git has left its markers in a file.

Two copies that came to the same result have no conflict. Nothing here can see a change that has not
been synced yet, or one that a sync tool has overwritten without leaving a copy.
"""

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
from editor.exchange.reading import UNMERGED
from editor.games.catalog import Catalog
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted, some_words, valid_unicode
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

_PAST_TENSE = {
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

    file: str  # its path below the workspace
    record: RecordSummary | None = None
    draft: DraftFile | None = None
    entries: tuple[HouseEntry, ...] = ()  # each with the same list and value


@dataclass(frozen=True)
class Conflict:
    """One disagreement. A person settles it by keeping one of its sides."""

    kind: Kind
    message: str
    sides: tuple[Side, ...]
    slots: frozenset[Slot]  # these cannot be approved or published until it is settled
    board: str = ""  # the ID of the proposal that it is about
    own_file: str = ""  # where the sides are versions of one file, that file's own name

    @property
    def files(self) -> list[str]:
        return [side.file for side in self.sides]

    @property
    def id(self) -> str:
        # The same two house changes can be the sides of several conflicts, so a word is added.
        words = [f"{entry.line.list} {entry.line.word}" for entry in self.sides[0].entries[:1]]
        return f"{self.kind}-{digest(sorted(self.files) + words)[:6]}".replace("_", "-")

    @property
    def refusal(self) -> str:
        """The message, with what to do about it."""
        if self.kind is Kind.MERGE:
            return self.message  # Only git can settle it, as the message says.
        return (
            f"{self.message} Choose which to keep in the window, "
            f'or see "handcap conflicts" ({self.id}).'
        )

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
        """Finds rival records, earlier puzzles that have come back, and boards decided twice."""
        disputed_chains = set()
        for chain, lineage in self.records.forked.items():
            if len(lineage.sides) > 1:
                disputed_chains.add(chain)
                yield self._of_records(Kind.RECORD, lineage.sides)
        for slot in self.archive.returned:
            if slot_chain(*slot) not in disputed_chains and not self.archive.holds_withdrawn(*slot):
                yield self._old_file(slot)
        for decisions in self.records.decisions.values():
            if len(decisions) < 2:
                continue
            # In one copy, every editor after the first is told that the board was decided before.
            # So two who were not told worked apart. Two rejections agree, and do no harm.
            unaware = {decision.chain: decision for decision in decisions if not decision.knew}
            if len(unaware) > 1 and any(decision.has_puzzle for decision in unaware.values()):
                yield self._of_records(Kind.DECISION, list(unaware.values()))

    def _of_records(self, kind: Kind, records: Sequence[RecordSummary]) -> Conflict:
        deeds = "; ".join(self._deed(record) for record in records)
        slots = _slots(
            (record.date, record.mode)
            for record in records
            if kind is Kind.RECORD or record.has_puzzle
        )
        sides = tuple(map(self._side, records))
        return Conflict(kind, f"Two copies of the workspace disagree: {deeds}.", sides, slots)

    def _side(self, record: RecordSummary) -> Side:
        return Side(self._name(self.workspace.records / record.file), record)

    def _name(self, path: Path) -> str:
        return valid_unicode(self.workspace.relative(path))

    def _deed(self, record: RecordSummary) -> str:
        """Says who did what, such as "ada approved Mini for Mon 4 Jan 2027"."""
        return f"{record.editor} {_PAST_TENSE[record.action]} {self._title(record)}"

    def _title(self, board: RecordSummary | Review) -> str:
        return self.catalog.title(board.date, board.mode) if board.date else board.id

    def _old_file(self, slot: Slot) -> Conflict:
        earlier = self.archive.returned[slot]
        latest = self.records.latest[slot_chain(*slot)]
        name = self._name(self.workspace.puzzle_file(*slot))
        message = (
            f"{name} has gone back to revision {earlier.revision}, "
            f"but {self._deed(latest)} as revision {latest.revision}."
        )
        return Conflict(Kind.OLD_FILE, message, (self._side(latest), Side(name)), frozenset([slot]))

    def of_drafts(
        self, loose: Sequence[LooseDraft], reviews: Mapping[str, Review]
    ) -> Iterator[Conflict]:
        """Finds the loose drafts whose work is in neither their board's draft nor its record."""
        boards = defaultdict(list)
        for path, file in loose:
            boards[file.id, file.proposal_hash].append(Side(self._name(path), draft=file))
        for (proposal_id, board_hash), copies in boards.items():
            review = reviews.get(proposal_id)
            if review and review.proposal.file.hash == board_hash:
                yield from self._rival_drafts(review, copies)
            elif decision := self.records.decision_on(board_hash):
                with contextlib.suppress(BadInput):  # The index reports a damaged record.
                    yield from self._late_drafts(self.records.latest[decision.chain], copies)

    def _rival_drafts(self, review: Review, copies: Sequence[Side]) -> Iterator[Conflict]:
        current = review.draft_file
        if rivals := [copy for copy in copies if copy.draft != current]:
            if current:
                path = draft_file(self.workspace, review.proposal.file)
            else:  # The untouched board is a side too, and has only its proposal's file.
                path = self.workspace.proposal_file(review.id)
            dates = {review.date, *(copy.draft.date for copy in rivals if copy.draft)}
            yield Conflict(
                Kind.DRAFT,
                f"Two copies of the workspace have different work on {self._title(review)}.",
                (Side(self._name(path), draft=current), *rivals),
                _slots((date, review.mode) for date in dates),
                review.id,
            )

    def _late_drafts(self, last: RecordSummary, copies: Sequence[Side]) -> Iterator[Conflict]:
        final = self.records.record(last).draft
        if late := [copy for copy in copies if copy.draft and adds_to(copy.draft, final)]:
            slots = _slots([(last.date, last.mode)]) if last.has_puzzle else frozenset()
            yield Conflict(
                Kind.LATE_DRAFT,
                f"{self._deed(last)} without seeing work that was done on it in another copy of "
                "the workspace.",
                (Side(self._side(last).file, last, final), *late),
                slots,
                last.id,
            )

    def of_house_lists(self, house: HouseFolder) -> Iterator[Conflict]:
        """Finds disputed grades and marks.

        Words that the same changes dispute with the same values make one conflict, so that two
        sheets which disagree on a hundred words need one answer and not a hundred.
        """
        groups = defaultdict(list)
        for (list_name, _), rivals in sorted(house.disputes.items()):
            values_by_change = tuple((entry.file, entry.line.value) for entry in rivals)
            groups[list_name, values_by_change].append(rivals)
        for disputes in groups.values():
            # Each dispute has one entry from each change. A side is one change's entries.
            sides = tuple(
                Side(self._name(house.folder / entries[0].file), entries=entries)
                for entries in zip(*disputes, strict=True)
            )
            words = some_words(entry.line.word for entry in sides[0].entries)
            deeds = "; ".join(house_deed(side.entries[0]) for side in sides)
            message = (
                f"Two copies of the workspace disagree about {words}: {deeds}. "
                "The first is stricter, so it applies until someone chooses."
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
            plan = workspace.themes / puzzle_name(date, mode)
            if sides := self._versions(plan, copies, read_plan):
                slot = self.catalog.title(date, mode)
                message = f"Two copies of the workspace plan different themes for {slot}."
                # A plan does not affect a puzzle that is approved already.
                slots = frozenset() if self.archive.has(date, mode) else frozenset([(date, mode)])
                yield Conflict(Kind.PLAN, message, sides, slots, own_file=self._name(plan))

    def _versions(
        self, original: Path, copies: Sequence[Path], read: Callable[[Path], object]
    ) -> tuple[Side, ...]:
        """A file and its copies as sides, or none if they all say the same."""
        if not copies:
            return ()
        paths = [original, *copies] if is_there(original) else copies
        with contextlib.suppress(BadInput):  # One that cannot be read counts as different.
            if all(read(copy) == read(original) for copy in copies):
                return ()
        return tuple(Side(self._name(path)) for path in paths)

    def unmerged(
        self, problems: Sequence[Problem], proposals: Mapping[str, Proposal]
    ) -> Iterator[Conflict]:
        """The files in which git has left its markers. Only git can settle these."""
        chains = {problem.id: chain for chain, problem in self.records.damaged.items()}
        for problem in problems:
            if problem.error_code == UNMERGED:
                if proposal := proposals.get(problem.id):  # The markers are in its draft.
                    slots = _slots([(proposal.date, proposal.mode)])
                else:
                    slots = _slots_of_chain(chains.get(problem.id, ""))
                file = problem.message.partition(": ")[0]  # The message starts with the file.
                yield Conflict(Kind.MERGE, problem.message, (Side(file),), slots, problem.id)


def house_deed(entry: HouseEntry) -> str:
    """Who gave a word which grade or mark."""
    noun = "grade" if entry.line.list is HouseList.GRADES else "Kids mark"
    if entry.line.value is None:
        return f"{entry.editor} took the {noun} off"
    return f"{entry.editor} gave the {noun} {quoted(entry.line.value)}"


def _names(sides: Iterable[Side]) -> str:
    return " and ".join(quoted(side.file, 200) for side in sides)


def _slots_of_chain(chain: str) -> frozenset[Slot]:
    """Returns the slot of a chain such as 2027-01/2027-01-04-mini, or none for any other text."""
    slot = slot_of(f"{chain.partition('/')[2]}.json")
    return frozenset([slot]) if slot else frozenset()


def _slots(places: Iterable[tuple[dt.date | None, str]]) -> frozenset[Slot]:
    return frozenset((date, mode) for date, mode in places if date)
