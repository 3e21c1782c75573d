"""Gives approved puzzles the verdicts of later rulings, while no player can have them.

Each changed puzzle gets one amendment, which makes no ruling of its own. Taking the step back is
another amendment, since a slot's revision only rises.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.desk.core.dated_boards import DatedBoard
from editor.desk.core.desk import Desk
from editor.desk.qa import revisions
from editor.games.abilities import Realignable
from editor.games.protocol import AnyPuzzle, Check
from editor.games.published import JsonObject
from editor.games.rulings import Ruling
from editor.messages.errors import Refused
from editor.store.formats import DraftFile, Record
from editor.words.verdict import Verdict

_REASON = "to follow the latest rulings"
_REASON_TO_GO_BACK = "to undo the last change"


class Version(NamedTuple):
    puzzle: AnyPuzzle
    draft: DraftFile | None


class Alignment(NamedTuple):
    """A change to one approved puzzle, which can be made either way."""

    board: DatedBoard
    before: Version
    after: Version
    warnings: Sequence[Check] = ()  # those that the change brings
    reason: str = _REASON

    def reversed(self) -> "Alignment":
        return Alignment(self.board, self.after, self.before, reason=_REASON_TO_GO_BACK)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """The new verdict of each word that changes."""
        return self.after.puzzle.changes_from(self.before.puzzle)

    def __str__(self) -> str:
        changes = ", ".join(f"{word.upper()} → {to}" for word, to in self.verdicts.items())
        warnings = "".join(f" Warning: {check.message}" for check in self.warnings)
        return f"{self.board}: {changes}.{warnings}"

    def report(self) -> JsonObject:
        return {
            "date": self.board.date,
            "mode": self.board.mode.name,
            "words": self.verdicts,
            "warnings": [check.report() for check in self.warnings],
        }


def alignment(desk: Desk, board: DatedBoard, changes: Mapping[str, Ruling]) -> Alignment:
    """Works out the change to an approved board, and makes none. Raises Refused with the reason."""
    game = desk.catalog.game(board.mode.name)
    assert isinstance(game, Realignable)
    record = _changeable(desk, board)
    review = revisions.review_in(desk, record)
    if review is None or not board.puzzle.approved:
        raise Refused("no_record", f"{board} was not reviewed here, or its mode has changed.")
    realigned = game.realign(board.puzzle, review.draft.work, changes, desk.context)
    known = game.verify(board.puzzle, desk.context)
    found = game.verify(realigned.puzzle, desk.context)
    if faults := [each.message for each in found if not (each.is_advisory or each in known)]:
        raise Refused("unproven", " ".join(faults))
    draft = review.changed(date=board.date, work=realigned.work).draft_file
    before, after = Version(board.puzzle, record.draft), Version(realigned.puzzle, draft)
    return Alignment(board, before, after, realigned.warnings)


def _changeable(desk: Desk, board: DatedBoard) -> Record:
    if desk.may_be_live(board.date):
        raise Refused("already_live", f"Players may already have {board}.")
    return revisions.require_reopenable(desk, board.date, board.mode.name)


def apply(desk: Desk, alignments: Sequence[Alignment]) -> None:
    """Makes the changes. If any puzzle is not as it was when they were worked out, makes none.

    A change that is made already is passed over, so a step that was cut short can be taken again.
    """
    with desk.exclusively():
        to_make = [each for each in alignments if not _is_in_force(desk, each.board, each.after)]
        for each in to_make:
            if not _is_in_force(desk, each.board, each.before):
                message = f"{each.board} has changed since, so every puzzle stays as it is."
                raise Refused("changed_elsewhere", message)
        for board, _, after, warnings, reason in to_make:
            slot = board.date, board.mode.name
            revisions.commit_amendment(desk, slot, after.puzzle, after.draft, reason, warnings)


def _is_in_force(desk: Desk, board: DatedBoard, version: Version) -> bool:
    ignored = {"revision": None}
    return (_changeable(desk, board).puzzle or {}) | ignored == version.puzzle.fields | ignored
