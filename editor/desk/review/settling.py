"""Settles a conflict between two copies of a workspace, by keeping the side that a person chose.

Nothing is lost: the other sides stay in the records, or are saved in a `Settlement`.
"""

import datetime as dt
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from editor.desk.core.conflicts import Conflict, Kind, Side
from editor.desk.core.desk import Desk
from editor.desk.review.conflict_sides import review_of, side_views
from editor.desk.review.listing import QueueEntry
from editor.desk.words import house
from editor.exchange.reading import read_text, read_utf8
from editor.games.abilities import WordEditable
from editor.games.models import validated
from editor.messages.errors import BadInput, Refused, did_you_mean, errors_about
from editor.messages.phrases import full_day, quoted, some_words
from editor.store import files
from editor.store.draft_copies import keep_settlement, merged
from editor.store.drafts import draft_file
from editor.store.formats import CONFLICT, WITHDRAWALS, NewFile, Record, Settlement, encode
from editor.store.lineage import RecordSummary
from editor.store.plans import read_plan
from editor.store.puzzles import puzzle_text, slot_of
from editor.store.settings import read_settings

logger = logging.getLogger(__name__)

_LONGEST_PATH_SHOWN = 200


def find(desk: Desk, conflict_id: str) -> Conflict:
    known = desk.conflicts_by_id
    if conflict_id not in known:
        hint = did_you_mean(conflict_id, known) or ' "handcap conflicts" lists them.'
        raise BadInput("unknown_id", f"There is no conflict {quoted(conflict_id)}.{hint}")
    return known[conflict_id]


def conflict_for_entry(desk: Desk, entry: QueueEntry | None) -> Conflict:
    """The conflict that a row of the queue is about, or else the first."""
    if not desk.conflicts:
        raise Refused("nothing_waits", "There are no conflicts.")
    if entry is None:
        return desk.conflicts[0]
    slot = (entry.date, entry.mode) if entry.date else None
    return (
        desk.conflicts_by_id.get(entry.id)
        or desk.conflict_over(slot, entry.id)
        or desk.settings_conflict
        or desk.conflicts[0]
    )


def can_merge(desk: Desk, conflict: Conflict) -> bool:
    """Whether the sides are drafts whose word moves can all be kept."""
    drafts = [side.draft for side in conflict.sides if side.draft]
    return len(drafts) > 1 and isinstance(desk.catalog.game(drafts[0].mode), WordEditable)


def settle(desk: Desk, conflict_id: str, keep: str, *, both: bool = False) -> str:
    """Keeps the side whose file is `keep`, and returns a sentence that says so.

    With `both`, the word moves in the other sides' drafts are kept too.
    """
    desk.writer.wait()
    with desk.exclusively():
        conflict = find(desk, conflict_id)
        if conflict.kind is Kind.MERGE:
            raise Refused(CONFLICT, f"{conflict.message} Handcap leaves the file to git.")
        if both and not can_merge(desk, conflict):
            raise BadInput(
                "usage",
                "Both versions can be kept only when two editors moved words on the same grid. "
                "Choose one version.",
            )
        kept = _side_named(desk, conflict, keep)
        match conflict.kind:
            case Kind.RECORD:
                _keep_record(desk, conflict, kept)
            case Kind.DECISION:
                _keep_decision(desk, conflict, kept)
            case Kind.OLD_FILE:
                _restore_file(desk, kept)
            case Kind.HOUSE:
                house.change(desk, [entry.line for entry in kept.entries])
            case Kind.SETTINGS | Kind.PLAN:
                _keep_version(desk, conflict, kept)
            case _:
                _keep_draft(desk, conflict, kept, both)
        desk.archive.clear_copies()
    logger.info(
        "Settled the conflict %s (%s) by keeping %s.",
        conflict.id,
        ", ".join(f"{date} {mode}" for date, mode in sorted(conflict.slots)) or conflict.kind,
        "both versions" if both else kept.file,
    )
    if kept.entries:
        words = some_words(entry.line.word for entry in kept.entries)
        return f"Settled {words}: {kept.entries[0].line.value or 'taken off the list'}."
    return f"Kept {'both versions' if both else kept.file}. Anything not kept is in the history."


def _side_named(desk: Desk, conflict: Conflict, name: str) -> Side:
    for side in conflict.sides:
        path = desk.workspace.root / side.file
        if name in (side.file, path.name) or Path(name).resolve() == path:
            return side
    given = quoted(name, _LONGEST_PATH_SHOWN)
    choices = ", ".join(quoted(file, _LONGEST_PATH_SHOWN) for file in conflict.files)
    raise BadInput("usage", f"{given} is not one of the conflicting files. Keep one of {choices}.")


def _keep_record(desk: Desk, conflict: Conflict, side: Side) -> None:
    """Settles rival records by adding one that comes after them all, with the kept one's result."""
    kept = side.record
    assert kept is not None
    ends = desk.records.forked[kept.chain].ends
    others = [end for end in ends if end != kept]
    changes: dict[str, Any] = {}
    record = desk.records.record(kept)
    if kept.has_puzzle:
        # Players may have a rival puzzle, so the kept one needs a higher revision than any so far.
        revision = max(earlier.revision or 0 for earlier in desk.records.ever(kept.chain)) + 1
        puzzle = (record.puzzle or {}) | {"revision": revision}
        changes = {"action": "amend", "revision": revision, "puzzle": puzzle}
    _commit(desk, conflict, [kept, *others], changes, _requeued_files(desk, kept, ends))


def _requeued_files(desk: Desk, kept: RecordSummary, ends: list[RecordSummary]) -> list[NewFile]:
    """The queue files for the boards that no longer have a decision once `kept` is chosen.

    A board goes back to the queue if it was on one of the sides (`ends`), or still has a draft.
    """
    handled = set() if kept.action in WITHDRAWALS else {kept.hash}
    new_files = []
    for summary in [kept, *ends, *desk.records.ever(kept.chain)]:
        record = desk.records.record(summary)
        decisions = desk.records.decisions.get(summary.hash, ())
        is_decided_elsewhere = any(decision.chain != kept.chain for decision in decisions)
        if record.proposal is None or summary.hash in handled or is_decided_elsewhere:
            continue
        has_work = draft_file(desk.workspace, record.proposal).exists()
        if (summary in ends or has_work) and not desk.queue.holding(record.proposal):
            new_files += desk.ledger.requeued(record)
            handled.add(summary.hash)
    return new_files


def _keep_decision(desk: Desk, conflict: Conflict, kept: Side) -> None:
    """Settles a board that was decided twice, by undoing every decision but the kept one."""
    chains = [side.record.chain for side in conflict.sides if side is not kept and side.record]
    for other in desk.conflicts:
        if other.kind is Kind.RECORD and any(
            side.record and side.record.chain in chains for side in other.sides
        ):
            raise Refused(CONFLICT, f"Another conflict must be settled first. {other.refusal}")
    for chain in chains:
        ends = desk.records.forked[chain].ends if chain in desk.records.forked else []
        _commit(desk, conflict, [desk.records.latest[chain], *ends], {"action": "undo"})


def _commit(
    desk: Desk,
    conflict: Conflict,
    sides: list[RecordSummary],
    changes: dict[str, Any],
    new_files: Sequence[NewFile] = (),
) -> None:
    """Commits a copy of the first side's record, with `changes`, that comes after every side."""
    record = desk.records.record(sides[0])
    check = {
        "code": CONFLICT,
        "level": "note",
        "message": conflict.message,
        "sides": list(dict.fromkeys(side.key for side in sides)),
    }
    revision = record.revision
    if revision:  # A rejection has none.
        revision = max(side.revision or 0 for side in sides)
    fields = {
        "sequence": max(side.sequence for side in sides) + 1,
        "revision": revision,
        "at": desk.now().astimezone(dt.UTC),
        "editor": desk.editor,
        "checks": [check],
        "rulings": [],
        "restored_as": None,
        "replacement": None,
    }
    if record.puzzle is not None and record.date:
        path = desk.workspace.puzzle_file(record.date, record.mode)
        fields["former"] = puzzle_text(path) if path.exists() else None
    desk.ledger.commit(validated(Record, dict(record) | fields | changes), new_files)


def _restore_file(desk: Desk, kept: Side) -> None:
    """Writes the latest approved puzzle over an older file that has reappeared in approved/."""
    if kept.record is None:
        message = "A puzzle cannot go back to an earlier revision, so that file cannot be kept."
        raise Refused(CONFLICT, f"{message} Keep the latest revision, then amend the puzzle.")
    record = desk.records.record(kept.record)
    assert record.date is not None
    assert record.puzzle is not None
    path = desk.workspace.puzzle_file(record.date, record.mode)
    desk.workspace.replace(path, encode(record.puzzle))


def _keep_version(desk: Desk, conflict: Conflict, kept: Side) -> None:
    """Makes one version of the settings or of a theme plan the real file, and removes the rest."""
    root = desk.workspace.root
    # Read the chosen version first, so that a damaged one raises before it replaces a good one.
    if conflict.kind is Kind.SETTINGS:
        read_settings(root / kept.file, desk.catalog)
    else:
        with errors_about(kept.file):
            read_plan(root / kept.file)
    texts = {}
    for name in conflict.files:
        with errors_about(name):
            texts[name] = read_text(root / name)
    date, mode = slot_of(Path(conflict.own_file).name) or (None, "")
    settlement = Settlement(
        id=conflict.id,
        date=date,
        mode=mode,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        summary=f"Settled two versions of {conflict.own_file}, and kept {kept.file}",
        details=_given_up(desk, conflict, kept),
        files=texts,
    )
    keep_settlement(desk.workspace, settlement)
    if kept.file != conflict.own_file:
        desk.workspace.replace(root / conflict.own_file, texts[kept.file].encode())
    for name in conflict.files:
        if name != conflict.own_file:
            files.remove(root / name)


def _given_up(desk: Desk, conflict: Conflict, kept: Side) -> list[str]:
    others = (view for view in side_views(desk, conflict) if view.file != kept.file)
    return [f"Given up: {line}" for view in others for line in view.differences]


def _keep_draft(desk: Desk, conflict: Conflict, kept: Side, both: bool) -> None:
    """Settles rival drafts of one board.

    If one copy has already approved or rejected the board, keeping the other copy's work undoes
    that decision, and puts the board back in the queue.
    """
    workspace = desk.workspace
    decided = conflict.sides[0].record
    draft = kept.draft
    if both:
        for side in conflict.sides:
            if side.draft:
                draft = merged(draft, side.draft) if draft else side.draft
    review = review_of(desk, conflict, draft)
    desk.evaluate(review)  # Raises if the work is invalid, before anything is written.
    reopens = decided is not None and (both or not kept.record)
    if decided and reopens and decided.has_puzzle and decided.date:
        _require_reopenable(desk, conflict, decided.date)
    draft_names = [side.file for side in conflict.sides if side.draft and not side.record]
    settlement = Settlement(
        id=review.id,
        date=review.date,
        mode=review.mode,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        summary=f"Settled two copies' work, and kept {'both' if both else kept.file}",
        details=[] if both else _given_up(desk, conflict, kept),
        files={name: read_utf8(workspace.root / name) for name in draft_names},
    )
    keep_settlement(workspace, settlement)
    current_draft = draft_file(workspace, review.proposal.file)
    if decided and reopens:
        record = desk.records.record(decided).model_copy(update={"draft": draft})
        action = "reopen" if decided.has_puzzle else "undo"
        desk.ledger.undo(record, desk.editor, settlement.at, conflict.message, action)
    elif not decided:
        desk.drafts.save(review.proposal, review.draft)
    is_queued = reopens or not decided
    for name in draft_names:
        path = workspace.root / name
        if not (is_queued and path == current_draft):
            files.remove(path)


def _require_reopenable(desk: Desk, conflict: Conflict, date: dt.date) -> None:
    if desk.may_be_live(date):
        message = f"Players may already have {full_day(date)}, so it cannot be reopened."
        raise Refused("already_live", f"{message} Keep the approval, and amend what is needed.")
    for other in desk.conflicts:
        if other != conflict and other.slots & conflict.slots:
            raise Refused(CONFLICT, f"Another conflict must be settled first. {other.refusal}")
