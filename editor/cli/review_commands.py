"""Commands that look at boards and words, and decide on them."""

from typing import Annotated

import typer

from editor.cli.options import (
    ID_HELP,
    IdArgument,
    LettersArgument,
    ModeOption,
    date_or_none,
    days_asked_for,
    open_desk,
)
from editor.cli.output import check_lines, emit
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.proposals import proposing
from editor.desk.review import clean_boards, decisions, editing
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, full_day, valid_unicode
from editor.words.verdict import Verdict


def show(options: Shared, proposal_id: IdArgument) -> None:
    """Show a queued board, with its words, checks and notes."""
    desk = open_desk(options)
    review = desk.review(proposal_id)
    shown = desk.assess(review)
    report = json_output.review_report(shown)
    title = f"{review.id}: {full_day(review.date)}, {desk.catalog.label(review.mode)}"
    notes = [f"Note: {note}" for note in review.draft.notes]
    emit(
        options.as_json,
        report,
        [title, "", *shown.evaluation.describe(), *check_lines(report), *notes],
    )


def solve(options: Shared, letters: LettersArgument, mode: ModeOption) -> None:
    """Show the words and checks of a board that is not queued."""
    desk = open_desk(options)
    review = proposing.typed_review(
        desk, mode, proposing.typed_fields(desk, mode, " ".join(letters))
    )
    evaluation = proposing.solved(desk, review)
    report = json_output.board_report(review, evaluation)
    emit(options.as_json, report, [*evaluation.describe(), *check_lines(report)])


def move(
    options: Shared,
    proposal_id: IdArgument,
    words: Annotated[list[str], typer.Argument(metavar="WORD")],
    to: Annotated[Verdict, typer.Option(case_sensitive=False, help="Where the words go.")],
    once: Annotated[
        bool, typer.Option("--once", help="Do not remember this for other boards.")
    ] = False,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Why. A discard is remembered only if it has one.")
    ] = "",
    family: Annotated[
        bool, typer.Option("--family", help="Move each word's other forms with it.")
    ] = False,
) -> None:
    """Change the verdict of words on a queued board."""
    desk = open_desk(options)
    edit = editing.word_edits(desk, proposal_id).move_words(
        words, to, once, valid_unicode(reason), family
    )
    name = desk.edit_and_save(proposal_id, edit)
    result = {
        "id": proposal_id,
        "words": [word.strip().lower() for word in words],
        "verdict": to.value,
    }
    emit(options.as_json, result, [f"Saved: {name}."])


def approve(
    options: Shared,
    proposal_id: Annotated[str | None, typer.Argument(metavar="ID", help=ID_HELP)] = None,
    date: Annotated[
        str | None, typer.Option(metavar="DATE", help="Approve it for this date.")
    ] = None,
    word_of_the_day: Annotated[
        str | None, typer.Option(metavar="WORD", help="One of the bonus words.")
    ] = None,
    accept_warnings: Annotated[
        bool, typer.Option("--accept-warnings", help="Approve in spite of warnings.")
    ] = False,
    clean: Annotated[
        bool, typer.Option("--clean", help="Approve every board with nothing left to check.")
    ] = False,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="With --clean: the first date.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", help="With --clean: how many days.")
    ] = None,
    modes: Annotated[
        list[str] | None,
        typer.Option("--mode", metavar="MODE", help="With --clean: a mode; may be repeated."),
    ] = None,
) -> None:
    """Verify every word of a board, and write it as a puzzle."""
    if clean:
        if accept_warnings or (proposal_id, date, word_of_the_day) != (None, None, None):
            raise BadInput("usage", "--clean takes only --from, --days and --mode, and no ID.")
        _approve_clean(options, start, days, modes or [])
        return
    if proposal_id is None:
        raise BadInput("usage", "Give a board's ID, or --clean.")
    if (start, days, modes or None) != (None, None, None):
        raise BadInput("usage", "--from, --days and --mode go only with --clean.")
    desk = open_desk(options)
    day = date_or_none(date)
    edits = []
    if word_of_the_day is not None:
        edits.append(editing.word_edits(desk, proposal_id).choose_word_of_the_day(word_of_the_day))
    record = decisions.approve_by_id(desk, proposal_id, day, edits, accept_warnings)
    report = json_output.approval_report(desk, record)
    lines = [f"Wrote {report['file']}, revision {report['revision']}."]
    if report["word_of_the_day"]:
        lines.append(f"Word of the Day: {report['word_of_the_day'].upper()}")
    lines += [f"Accepted warning: {check['message']}" for check in report["warnings"]]
    emit(options.as_json, report, lines)


def _approve_clean(options: Shared, start: str | None, days: int | None, modes: list[str]) -> None:
    desk = open_desk(options)
    span = days_asked_for(desk, start, days)
    approved, left = clean_boards.approve_queued(desk, *span, modes)
    files = [json_output.approval_report(desk, board.record)["file"] for board in approved]
    lines = [
        *(f"Wrote {file}." for file in files),
        *(f"Not approved: {board.id}: {board.why}" for board in left),
        f"Approved {counted(len(files), 'board')}, and left {len(left):,} in the queue.",
    ]
    emit(options.as_json, {"approved": files, "left": [board._asdict() for board in left]}, lines)


def reject(
    options: Shared,
    proposal_id: IdArgument,
    reason: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help=f"{', '.join(decisions.REJECTION_REASONS)}, or your own words."
        ),
    ],
) -> None:
    """Throw a board out, and propose another for its date."""
    desk = open_desk(options)
    record = decisions.reject(desk, desk.review(proposal_id), reason)
    replacement = record.replacement.id if record.replacement else None
    sequel = f"Its replacement is {replacement}." if replacement else "It has no replacement."
    emit(options.as_json, {"replacement": replacement}, [f"Rejected {proposal_id}. {sequel}"])
