"""Settles a conflict: keeps one side, while the other stays in the history."""

import datetime as dt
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


def find(desk: Desk, conflict_id: str) -> Conflict:
    known = desk.conflicts_by_id
    if conflict_id not in known:
        hint = did_you_mean(conflict_id, known) or ' "handcap conflicts" lists them.'
        raise BadInput("unknown_id", f"There is no conflict {quoted(conflict_id)}.{hint}")
    return known[conflict_id]


def at_hand(desk: Desk, entry: QueueEntry | None) -> Conflict:
    """The conflict that a row of the queue is about, or else the first."""
    if not desk.conflicts:
        raise Refused("nothing_waits", "There are no conflicts.")
    if entry is None:
        return desk.conflicts[0]
    over = desk.conflict_over((entry.date, entry.mode) if entry.date else None, entry.id)
    found = desk.conflicts_by_id.get(entry.id) or over or desk.settings_conflict
    return found or desk.conflicts[0]


def can_merge(desk: Desk, conflict: Conflict) -> bool:
    drafts = [side.draft for side in conflict.sides if side.draft]
    return len(drafts) > 1 and isinstance(desk.catalog.game(drafts[0].mode), WordEditable)


def settle(desk: Desk, conflict_id: str, keep: str, *, both: bool = False) -> str:
    """Keeps the side whose file is `keep`; with `both`, also the other drafts' moves."""
    desk.writer.wait()
    with desk.exclusively():
        conflict = find(desk, conflict_id)
        if conflict.kind is Kind.MERGE:
            raise Refused(CONFLICT, f"{conflict.message} Handcap leaves the file to git.")
        if both and not can_merge(desk, conflict):
            raise BadInput("usage", "Only two editors' moves on one grid can both be kept.")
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
    if kept.entries:
        words = some_words(entry.line.word for entry in kept.entries)
        return f"Settled {words}: {kept.entries[0].line.value or 'taken off the list'}."
    return f"Kept {'both sides' if both else kept.file}. The history has all that was given up."


def _side_named(desk: Desk, conflict: Conflict, name: str) -> Side:
    for side in conflict.sides:
        path = desk.workspace.root / side.file
        if name in (side.file, path.name) or Path(name).resolve() == path:
            return side
    choices = ", ".join(quoted(file, 200) for file in conflict.files)
    raise BadInput("usage", f"{quoted(name, 200)} is no side of it. Keep one of {choices}.")


def _keep_record(desk: Desk, conflict: Conflict, side: Side) -> None:
    """Commits one record that follows every side, and repeats the kept one's result."""
    kept = side.record
    assert kept is not None
    ends = desk.records.forked[kept.chain].ends
    others = [end for end in ends if end != kept]
    changes: dict[str, Any] = {}
    record = desk.records.record(kept)
    if kept.has_puzzle:
        # A rival may be with players already, so the kept puzzle needs a revision above them all.
        revision = max(o.revision or 0 for o in desk.records.ever(kept.chain)) + 1
        puzzle = (record.puzzle or {}) | {"revision": revision}
        changes = {"action": "amend", "revision": revision, "puzzle": puzzle}
    _commit(desk, conflict, [kept, *others], changes, _left_undecided(desk, kept, ends))


def _left_undecided(desk: Desk, kept: RecordSummary, ends: list[RecordSummary]) -> list[NewFile]:
    """The files that put back in the queue each side's board that is left with no decision."""
    settled = set() if kept.action in WITHDRAWALS else {kept.hash}
    new_files = []
    for outcome in [kept, *ends, *desk.records.ever(kept.chain)]:
        record = desk.records.record(outcome)
        decisions = desk.records.decisions.get(outcome.hash, ())
        is_decided_elsewhere = any(decision.chain != kept.chain for decision in decisions)
        if record.proposal is None or outcome.hash in settled or is_decided_elsewhere:
            continue
        has_work = draft_file(desk.workspace, record.proposal).exists()
        if (outcome in ends or has_work) and not desk.queue.holding(record.proposal):
            new_files += desk.ledger.requeued(record)
            settled.add(outcome.hash)
    return new_files


def _keep_decision(desk: Desk, conflict: Conflict, kept: Side) -> None:
    """Takes back each other decision on the board."""
    chains = [side.record.chain for side in conflict.sides if side is not kept and side.record]
    for other in desk.conflicts:
        if other.kind is Kind.RECORD and any(
            s.record and s.record.chain in chains for s in other.sides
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
    """Commits a changed copy of the first side's record, as the one that follows them all."""
    record = desk.records.record(sides[0])
    check = {"code": CONFLICT, "level": "note", "message": conflict.message}
    fields = {
        "sequence": max(side.sequence for side in sides) + 1,
        "revision": record.revision and max(side.revision or 0 for side in sides),
        "at": desk.now().astimezone(dt.UTC),
        "editor": desk.editor,
        "checks": [check | {"sides": [*dict.fromkeys(side.key for side in sides)]}],
        "rulings": [],
        "restored_as": None,
        "replacement": None,
    }
    if record.puzzle is not None and record.date:
        path = desk.workspace.puzzle_file(record.date, record.mode)
        fields["former"] = puzzle_text(path) if path.exists() else None
    desk.ledger.commit(validated(Record, dict(record) | fields | changes), new_files)


def _restore_file(desk: Desk, kept: Side) -> None:
    if kept.record is None:
        message = "A slot's revision only rises, so an earlier file cannot be kept."
        raise Refused(CONFLICT, f"{message} Keep the record, and then amend the puzzle.")
    record = desk.records.record(kept.record)
    assert record.date is not None
    assert record.puzzle is not None
    path = desk.workspace.puzzle_file(record.date, record.mode)
    desk.workspace.replace(path, encode(record.puzzle))


def _keep_version(desk: Desk, conflict: Conflict, kept: Side) -> None:
    """Gives one version of the settings or of a plan the file's own name, and removes the rest."""
    root = desk.workspace.root
    # A version that cannot be used must not take the place of one that can.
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
    workspace, draft, decided = desk.workspace, kept.draft, conflict.sides[0].record
    for side in conflict.sides if both else ():
        draft = merged(draft, side.draft) if draft and side.draft else draft or side.draft
    review = review_of(desk, conflict, draft)
    desk.evaluate(review)  # Raises for work that makes no board.
    reopens = decided is not None and (both or not kept.record)
    if decided and reopens and decided.has_puzzle and decided.date:
        _require_reopenable(desk, conflict, decided.date)
    drafts = [side.file for side in conflict.sides if side.draft and not side.record]
    settlement = Settlement(
        id=review.id,
        date=review.date,
        mode=review.mode,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        summary=f"Settled two copies' work, and kept {'both' if both else kept.file}",
        details=[] if both else _given_up(desk, conflict, kept),
        files={name: read_utf8(workspace.root / name) for name in drafts},
    )
    keep_settlement(workspace, settlement)
    own = draft_file(workspace, review.proposal.file)
    if decided and reopens:
        record = desk.records.record(decided).model_copy(update={"draft": draft})
        action = "reopen" if decided.has_puzzle else "undo"
        desk.ledger.undo(record, desk.editor, settlement.at, conflict.message, action)
    elif not decided:
        desk.drafts.save(review.proposal, review.draft)
    for path in (workspace.root / name for name in drafts):
        if path != own or (decided and not reopens):
            files.remove(path)


def _require_reopenable(desk: Desk, conflict: Conflict, date: dt.date) -> None:
    if desk.may_be_live(date):
        message = f"Players may already have {full_day(date)}, so it cannot be reopened."
        raise Refused("already_live", f"{message} Keep the approval, and amend what is needed.")
    for other in desk.conflicts:
        if other != conflict and other.slots & conflict.slots:
            raise Refused(CONFLICT, f"Another conflict must be settled first. {other.refusal}")
