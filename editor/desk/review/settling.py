"""Settles a conflict: shows each side, and keeps one while the other stays in the history."""

import datetime as dt
from pathlib import Path
from typing import Any, NamedTuple

from editor.desk.core.conflicts import Conflict, Kind, Side
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.review.listing import QueueEntry
from editor.errors import BadInput, Refused, did_you_mean
from editor.exchange.reading import read_utf8
from editor.games.abilities import WordEditable
from editor.games.models import validated
from editor.phrases import full_day, quoted, some_words
from editor.store import files
from editor.store.draft_copies import keep_settlement, merged
from editor.store.drafts import Draft, draft_file
from editor.store.formats import CONFLICT, DraftFile, Record, Settlement, encode
from editor.store.ledger import log_of
from editor.store.lineage import RecordSummary
from editor.store.puzzles import puzzle_text
from editor.words.verdict import Verdict

_MOST_WORDS = 20


class SideView(NamedTuple):
    """One side of a conflict, as a person reads it."""

    file: str
    title: str
    differences: list[str]  # what it has that another side lacks


class _Content(NamedTuple):
    facts: list[str]
    words: dict[str, Verdict]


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
    return desk.conflicts_by_id.get(entry.id) or over or desk.conflicts[0]


def side_views(desk: Desk, conflict: Conflict) -> list[SideView]:
    contents = [_content(desk, conflict, side) for side in conflict.sides]
    return [
        SideView(side.file, _title(conflict, side), _differences(content, contents))
        for side, content in zip(conflict.sides, contents, strict=True)
    ]


def describe_all(desk: Desk) -> list[str]:
    lines = []
    for conflict in desk.conflicts:
        lines.append(f"{conflict.id}: {conflict.message}")
        for view in side_views(desk, conflict):
            lines += [f"  {view.file}", *(f"    {x}" for x in (view.title, *view.differences))]
    advice = "To settle one: handcap conflicts resolve ID --keep FILE"
    return [*lines, advice] if lines else ["There are no conflicts."]


def can_merge(desk: Desk, conflict: Conflict) -> bool:
    drafts = [side.draft for side in conflict.sides if side.draft]
    return len(drafts) > 1 and isinstance(desk.catalog.game(drafts[0].mode), WordEditable)


def _title(conflict: Conflict, side: Side) -> str:
    if record := side.record:
        return f"{record.action.title()}, by {record.editor} on {full_day(record.at)}"
    if conflict.kind is Kind.DRAFT and side is conflict.sides[0]:
        return "The work that the queue shows"
    return "The other copy's work" if side.draft else "The file"


def _content(desk: Desk, conflict: Conflict, side: Side) -> _Content:
    if conflict.kind in (Kind.DRAFT, Kind.LATE_DRAFT):
        return _draft_content(_review_of(desk, conflict, side.draft), desk)
    if side.record is None:
        return _Content([], {})
    record = desk.records.record(side.record)
    game = desk.catalog.game(record.mode)
    log = log_of(record, game)
    facts = [f"Date: {full_day(record.date)}", f"Board: {log.proposal_text()}", *log.changes()]
    facts += [f"Reason: {record.reason}"] * bool(record.reason)
    if not (side.record.has_puzzle and record.puzzle):
        return _Content([*facts, "No puzzle is published."], {})
    facts += [f"Revision {record.revision} is published."]
    if record.trace.featured:
        facts += [f"Word of the Day: {record.trace.featured.upper()}"]
    is_compared = sum(bool(s.record and s.record.has_puzzle) for s in conflict.sides) > 1
    return _Content(facts, game.puzzle_type(record.puzzle).words if is_compared else {})


def _draft_content(review: Review, desk: Desk) -> _Content:
    evaluation = desk.evaluate(review)
    agreed = (j for j in evaluation.judgements() if j.agreed)
    facts = [
        f"Date: {full_day(review.date)}",
        *evaluation.log().changes(),
        *(f"{judgement.word.upper()}: agreed as {judgement.verdict}" for judgement in agreed),
        *(f"Note: {note}" for note in review.draft.notes),
        *["On hold"] * review.draft.held,
    ]
    return _Content(facts, {})


def _review_of(desk: Desk, conflict: Conflict, draft: DraftFile | None) -> Review:
    if decided := conflict.sides[0].record:
        file = desk.records.record(decided).proposal
        assert file is not None  # It was matched by its proposal's hash.
        proposal = desk.queue.reread(file)
    else:
        proposal = desk.review(conflict.board).proposal
    if draft is None:
        return Review.untouched(proposal)
    return Review(proposal, Draft.from_file(draft, proposal.game))


def _differences(own: _Content, every: list[_Content]) -> list[str]:
    lines = [f for f in dict.fromkeys(own.facts) if not all(f in other.facts for other in every)]
    for verdict in Verdict:
        words = [
            word
            for word, given in sorted(own.words.items())
            if given is verdict and any(other.words.get(word) is not given for other in every)
        ]
        lines += [f"{verdict.title()}: {some_words(words, _MOST_WORDS)}"] * bool(words)
    return lines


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
            case _:
                _keep_draft(desk, conflict, kept, both)
        desk.archive.clear_copies()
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
    _commit(desk, conflict, [kept, *others], changes)
    desk.refresh()
    _requeue(desk, [kept, *others], desk.records.ever(kept.chain))


def _requeue(desk: Desk, ends: list[RecordSummary], every: list[RecordSummary]) -> None:
    """Puts back in the queue, with its work, each side's board that is left with no decision."""
    for outcome in [*ends, *every]:
        record = desk.records.record(outcome)
        if record.proposal and not desk.records.decision_on(record.proposal.hash):
            has_work = draft_file(desk.workspace, record.proposal).exists()
            if (outcome in ends or has_work) and not desk.queue.holding(record.proposal):
                desk.ledger.requeue(record, with_its_draft=not has_work)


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
    desk: Desk, conflict: Conflict, sides: list[RecordSummary], changes: dict[str, Any]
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
    desk.ledger.commit(validated(Record, dict(record) | fields | changes))


def _restore_file(desk: Desk, kept: Side) -> None:
    if kept.record is None:
        message = "A slot's revision only rises, so an earlier file cannot be kept."
        raise Refused(CONFLICT, f"{message} Keep the record, and then amend the puzzle.")
    record = desk.records.record(kept.record)
    assert record.date is not None
    assert record.puzzle is not None
    path = desk.workspace.puzzle_file(record.date, record.mode)
    desk.workspace.replace(path, encode(record.puzzle))


def _keep_draft(desk: Desk, conflict: Conflict, kept: Side, both: bool) -> None:
    workspace, draft, decided = desk.workspace, kept.draft, conflict.sides[0].record
    for side in conflict.sides if both else ():
        draft = merged(draft, side.draft) if draft and side.draft else draft or side.draft
    review = _review_of(desk, conflict, draft)
    desk.evaluate(review)  # Raises for work that makes no board.
    reopens = decided is not None and (both or not kept.record)
    if decided and reopens and decided.has_puzzle and decided.date:
        _require_reopenable(desk, conflict, decided.date)
    drafts = [side.file for side in conflict.sides if side.draft and not side.record]
    views = side_views(desk, conflict)
    given_up = [view for view in views if view.file != kept.file and not both]
    settlement = Settlement(
        id=review.id,
        date=review.date,
        mode=review.mode,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        summary=f"Settled two copies' work, and kept {'both' if both else kept.file}",
        details=[f"Given up: {line}" for view in given_up for line in view.differences],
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
