"""What commands print with --json. Other programs read these keys, so never rename one."""

import datetime as dt

from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.review import listing
from editor.desk.review.listing import QueueEntry, ReviewState, awaits_producer, queue_entries
from editor.games.abilities import Repair
from editor.games.protocol import Evaluation
from editor.games.published import JsonObject
from editor.messages.phrases import valid_unicode
from editor.store.claims import Claim
from editor.store.formats import Record, as_json


def queue_report(desk: Desk) -> list[JsonObject]:
    entries: list[JsonObject] = []
    claims = desk.claims.of_others(desk.now())
    for entry in queue_entries(desk):
        if entry.state is ReviewState.PROBLEM:
            entries.append({"id": entry.id, "problem": entry.detail})
        elif entry.is_open:
            entries.append(_queued_board(desk, entry, claims.get(entry.id)))
    return entries


def _queued_board(desk: Desk, entry: QueueEntry, claim: Claim | None) -> JsonObject:
    review = desk.reviews[entry.id]
    report: JsonObject = {
        "id": entry.id,
        "date": entry.date,
        "mode": entry.mode,
        "state": entry.state.name.lower(),
        "waiting_for_producer": awaits_producer(desk, review),
        "open_by": claim.editor if claim and not claim.is_stale else None,
    }
    if review.draft.notes:
        report["notes"] = [as_json(note) for note in review.draft.notes]
    return report | as_json(review.game.as_edited(review.board))


def typed_form(desk: Desk, entry: JsonObject) -> str:
    """Returns an entry of `queue_report` as a person would type it, such as STAR/ENIL/DOPE/MUCH."""
    return listing.typed_form(desk.reviews[entry["id"]])


def review_report(assessment: Assessment) -> JsonObject:
    review = assessment.review
    return {
        "id": review.id,
        "date": review.date,
        "mode": review.mode,
        "notes": [as_json(note) for note in review.draft.notes],
        **assessment.evaluation.report(),
        "checks": [check.report() for check in assessment.checks],
    }


def board_report(review: Review, evaluation: Evaluation) -> JsonObject:
    """The report on a board outside the queue, to which checks on its date do not apply."""
    return {
        "mode": review.mode,
        **evaluation.report(),
        "checks": [check.report() for check in evaluation.checks],
    }


def repair_report(repair: Repair) -> JsonObject:
    return {
        key: getattr(repair, key) for key in ("letters", "lost", "gained", "remaining", "notes")
    }


def approval_report(desk: Desk, record: Record) -> JsonObject:
    assert record.date is not None
    file = valid_unicode(str(desk.workspace.puzzle_file(record.date, record.mode)))
    return {
        "file": file,
        "revision": record.revision,
        "word_of_the_day": record.trace.featured,
        "warnings": [check for check in record.checks if check["level"] == "warning"],
    }


def rebuilt_report(review: Review) -> JsonObject:
    return {"date": review.date, "mode": review.mode, **as_json(review.theme), "id": review.id}


def plans_report(desk: Desk, only: dt.date | None = None) -> list[JsonObject]:
    return [
        {"date": date, "mode": mode, **as_json(theme)}
        for (date, mode), theme in sorted(desk.plans.themes.items())
        if only in (None, date)
    ]
