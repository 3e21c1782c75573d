"""The desk's answers as plain data. These keys are public: add to them, never rename one."""

from editor.desk.desk import Desk
from editor.desk.listing import State, queue_entries
from editor.desk.review import Assessment, Review
from editor.games.protocol import Payload
from editor.store.formats import Record
from editor.store.reading import storable


def queue_report(desk: Desk) -> list[Payload]:
    entries: list[Payload] = []
    for entry in queue_entries(desk):
        if entry.state is State.PROBLEM:
            entries.append({"id": entry.id, "problem": entry.detail})
        elif entry.is_open:
            slot = {"id": entry.id, "date": entry.date, "mode": entry.mode}
            entries.append(
                {
                    **slot,
                    "state": entry.state.name.lower(),
                    **desk.reviews[entry.id].proposal.payload,
                }
            )
    return entries


def review_report(assessment: Assessment) -> Payload:
    review = assessment.review
    return {
        "id": review.id,
        "date": review.date,
        "mode": review.mode,
        "note": review.draft.note,
        **assessment.evaluation.report(),
        "checks": [check.report() for check in assessment.checks],
    }


def board_report(desk: Desk, review: Review) -> Payload:
    """For a board outside the queue, to which checks on its date do not apply."""
    evaluation = desk.evaluate(review)
    return {
        "mode": review.mode,
        **evaluation.report(),
        "checks": [c.report() for c in evaluation.checks],
    }


def approval_report(desk: Desk, record: Record) -> Payload:
    assert record.date is not None
    file = storable(str(desk.workspace.puzzle_file(record.date, record.mode)))
    return {"file": file, "revision": record.revision, "word_of_the_day": record.trace.featured}
