"""Approve, reject and undo: the steps that end a review, each committed as one record."""

import datetime as dt
import functools
import logging
from collections.abc import Callable, Collection, Sequence
from typing import Any, Concatenate, ParamSpec

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.proposals.surroundings import Replacement
from editor.games.models import Model, validated
from editor.games.protocol import UNREAD, Edit, Level
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import some_words, valid_unicode
from editor.store import pins
from editor.store.formats import NewFile, QueueFile, Record, as_json
from editor.store.house_changes import WordChange
from editor.store.ledger import chain_of, rejection_chain, slot_chain
from editor.store.proposals import new_proposal, renamed
from editor.words.facts import Mark
from editor.words.house import HouseList

logger = logging.getLogger(__name__)

REJECTION_REASONS = ("names", "nasty Q", "specialist words", "offensive", "dull")
# For this long, an approval can be undone even if players may already have the puzzle.
_UNDO_GRACE = dt.timedelta(minutes=10)
_MOST_FAULTS_NAMED = 5
_P = ParamSpec("_P")
Chooser = Callable[[Replacement], Model | None]


def exclusive(
    step: Callable[Concatenate[Desk, _P], Record],
) -> Callable[Concatenate[Desk, _P], Record]:
    """Makes a decision run under the workspace lock, on freshly read files."""

    @functools.wraps(step)
    def locked(desk: Desk, /, *args: _P.args, **kwargs: _P.kwargs) -> Record:
        with desk.exclusively():
            return step(desk, *args, **kwargs)

    return locked


def refuse_errors(shown: Assessment) -> None:
    if errors := shown.at_level(Level.ERROR):
        causes = " ".join(check.message for check in errors)
        raise Refused(errors[0].code, f"{shown.review.id} cannot be approved. {causes}")


def warnings_to_ask_about(shown: Assessment, words_in_sight: Collection[str]) -> list[str]:
    """The warnings that a person must accept. Raises Refused if the board has an error.

    The warning about unread Kids words is left out if all of those words are in `words_in_sight`.
    """
    refuse_errors(shown)
    warnings = shown.at_level(Level.WARNING)
    if all(word in words_in_sight for word in shown.unread):
        warnings = [check for check in warnings if check.code != UNREAD]
    return [check.message for check in warnings]


@exclusive
def approve(desk: Desk, stored: Review, shown: Assessment, accept_warnings: bool) -> Record:
    """Approves the board as it is in `shown`. Refuses if the puzzle would now come out differently.

    `stored` is the review as it was last saved; `shown` may differ by edits made with the approval.
    """
    _require_unchanged(desk, stored)
    current = desk.assess(shown.review)
    refuse_errors(current)
    review, game = shown.review, shown.review.game
    warnings = current.at_level(Level.WARNING)
    is_as_shown = game.publish(current.evaluation) == game.publish(shown.evaluation)
    if not is_as_shown or not set(warnings) <= set(shown.checks):
        message = (
            f"A ruling, mark, setting or puzzle has just changed {review.id}. Look at it again."
        )
        raise Refused("changed_elsewhere", message)
    if warnings and not accept_warnings:
        causes = "".join(f"\n  {check.code}: {check.message}" for check in warnings)
        if current.unread:
            words = some_words(current.unread, len(current.unread))
            causes += f"\nAccepting marks these words fine for Kids, as {desk.editor}: {words}."
        raise Refused(
            "warnings", f"{review.id} has warnings. Fix them, or pass --accept-warnings.{causes}"
        )

    assert review.date is not None  # A board with no date has an error, and was refused above.
    last = desk.records.latest.get(slot_chain(review.date, review.mode))
    revision = (last.revision or 0) + 1 if last else 1
    puzzle = current.preview(revision)
    if faults := [finding.message for finding in game.verify(puzzle, desk.context)]:
        causes = " ".join(faults[:_MOST_FAULTS_NAMED])
        raise Refused(
            "unproven", f"{review.id} failed its final check, and was not approved. {causes}"
        )
    for lexicon in game.pins(current.evaluation):
        pins.publish(desk.workspace, lexicon)
    desk.archive.clear_withdrawn(review.date, review.mode)
    sequence = last.sequence + 1 if last else 1
    record = _commit(
        desk,
        current,
        _marks_for(desk, current.unread),
        action="approve",
        sequence=sequence,
        revision=revision,
        puzzle=puzzle.fields,
    )
    logger.info(
        "Approved %s as the %s puzzle for %s, revision %d, by %s. Warnings accepted: %s.",
        review.id,
        review.mode,
        review.date,
        revision,
        record.editor,
        ", ".join(check.code for check in warnings) or "none",
    )
    return record


def _marks_for(desk: Desk, unread: Sequence[str]) -> NewFile | None:
    """A house change that marks the unread Kids words as fine, in the approver's name."""
    lines = [WordChange(HouseList.KIDS_MARKS, word, Mark.FINE.value) for word in unread]
    return desk.house.new_change(lines, desk.editor, desk.now()) if lines else None


def approve_by_id(
    desk: Desk,
    proposal_id: str,
    date: dt.date | None,
    edits: Sequence[Edit],
    accept_warnings: bool,
) -> Record:
    """Gives a board `date` and `edits`, then approves it. If that is refused, nothing is saved."""
    stored = desk.review(proposal_id)
    if proposal_id in desk.drafts.found_damaged:
        # The damage was found only just now, so accepting the warnings cannot have meant this one.
        message = f"The work on {proposal_id} was damaged, and has been moved to queue/damaged/."
        raise Refused("draft_set_aside", f"{message} Look at the board again, then approve it.")
    shown = desk.assess(stored.changed(date=date) if date else stored)
    for edit in edits:
        edited, _name = shown.edited(edit)
        shown = desk.assess(edited)
    return approve(desk, stored, shown, accept_warnings)


@exclusive
def reject(desk: Desk, review: Review, reason: str, choose: Chooser = Replacement.best) -> Record:
    """Rejects a board. If its slot still wants one, the board that `choose` gives is queued."""
    reason = valid_unicode(reason).strip()
    if not reason:
        raise BadInput("usage", f"Give a reason, such as {', '.join(REJECTION_REASONS)}.")
    _require_unchanged(desk, review)
    desk.require_settled(proposal_id=review.id)
    current = desk.assess(review)
    last = desk.records.latest.get(rejection_chain(review.id, review.proposal.file.hash))
    record = _commit(
        desk,
        current,
        action="reject",
        sequence=last.sequence + 1 if last else 1,
        revision=None,
        reason=reason,
        replacement=_replacement(desk, current, choose),
    )
    logger.info(
        "Rejected %s, the %s board for %s. Its replacement: %s.",
        review.id,
        review.mode,
        review.date or "no date",
        record.replacement.id if record.replacement else "none",
    )
    return record


@exclusive
def undo(desk: Desk, record: Record) -> Record:
    """Undoes a decision, which puts the proposal and its draft back in the queue."""
    last = desk.records.latest.get(chain_of(record))
    if last and last.action == "amend":
        raise Refused(
            "changed_elsewhere", "That puzzle has been amended since, so it stays approved."
        )
    if last is None or last.sequence != record.sequence:
        raise Refused("changed_elsewhere", f"Someone else has worked on {record.id} since then.")
    desk.require_settled(proposal_id=record.id)
    now = desk.now()
    if record.date and record.action == "approve":
        desk.require_settled((record.date, record.mode))
        if desk.may_be_live(record.date) and abs(now - record.at) > _UNDO_GRACE:
            message = (
                f"Players may already have {record.date}, so its approval can no longer be undone."
            )
            raise Refused("already_live", message)
        require_as_approved(desk, record, record.date)
    # If the approval marked Kids words as fine, undo that too: nobody may have read them.
    unmarking = [desk.house.new_change((), desk.editor, now, record.marks)] if record.marks else []
    undoing = desk.ledger.undo(record, desk.editor, now.astimezone(dt.UTC), new_files=unmarking)
    logger.info(
        "Undid the decision to %s %s, the %s board for %s.",
        record.action,
        record.id,
        record.mode,
        record.date or "no date",
    )
    return undoing


def require_as_approved(desk: Desk, record: Record, date: dt.date) -> None:
    """Raises Refused if someone has edited the puzzle's file since it was approved."""
    path = desk.workspace.puzzle_file(date, record.mode)
    if path.exists() and not desk.ledger.is_in_approved(record):
        message = f"{desk.workspace.relative(path)} has been changed since it was approved."
        raise Refused("changed_elsewhere", f"{message} It was left as it is.")


def _require_unchanged(desk: Desk, review: Review) -> None:
    if desk.review(review.id) != review:
        raise Refused(
            "changed_elsewhere", f"Someone else has just changed {review.id}. Look at it again."
        )


def _replacement(desk: Desk, rejected: Assessment, choose: Chooser) -> QueueFile | None:
    """A new board for a rejected one's date and mode, or None."""
    search = Replacement.of(desk, rejected)
    board = choose(search) if search else None
    if board is None:
        return None
    file = new_proposal(rejected.review.mode, rejected.review.date, board, desk.catalog).file
    return renamed(file, desk.queue.free_id(file))


def _commit(
    desk: Desk, assessment: Assessment, marks: NewFile | None = None, **decision: Any
) -> Record:
    """Records a decision. `decision` has the record's fields that depend on the action."""
    review, evaluation = assessment.review, assessment.evaluation
    judgements = evaluation.judgements()
    checks = [check.report() for check in assessment.checks]
    for check in checks:
        if marks and check["code"] == UNREAD:
            check["marks"] = marks.name
    fields = {
        "game": review.game.name,
        "id": review.id,
        "date": review.date,
        "mode": review.mode,
        "at": desk.time_of(judgement.word for judgement in judgements),
        "editor": desk.editor,
        "proposal": review.proposal.file,
        "draft": review.draft_file,
        "review": as_json(evaluation.log()),
        "checks": checks,
        "trace": evaluation.signature(),
        "rulings": judgements,
    }
    record = validated(Record, fields | decision)
    desk.ledger.commit(record, [marks] if marks else [])
    return record
