"""Commands that look at boards and words, and decide on them."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import Shared
from editor.cli.output import board_lines, emit, featured_lines, word_lines
from editor.desk import decisions, proposing, reports
from editor.desk.lookup import look_up
from editor.errors import BadInput
from editor.games.grid.edits import ChooseWordOfTheDay, MoveWords
from editor.phrases import full_day
from editor.store.dates import read_date
from editor.store.reading import read_word_list, storable
from editor.words.verdict import Audience, Strictness, Verdict

IdArgument = Annotated[str, typer.Argument(metavar="ID", help='As "handcap queue" lists it.')]


def show(options: Shared, proposal_id: IdArgument) -> None:
    """Show one proposal as it stands."""
    desk = options.open_desk()
    review = desk.review(proposal_id)
    report = reports.review_report(desk.assess(review))
    title = f"{review.id}: {full_day(review.date)}, {desk.catalog.label(review.mode)}"
    note = [f"Note: {review.draft.note}"] if review.draft.note else []
    emit(options.as_json, report, [title, "", *board_lines(report), *note])


def solve(
    options: Shared,
    letters: Annotated[
        list[str], typer.Argument(metavar="LETTERS", help="Such as STAR/ENIL/DOPE/MUCH.")
    ],
    mode: Annotated[str, typer.Option(metavar="M")],
) -> None:
    """Show the words and checks of a board that is not queued."""
    desk = options.open_desk()
    report = reports.board_report(
        desk, proposing.typed_review(desk, mode, {"letters": " ".join(letters)})
    )
    emit(options.as_json, report, board_lines(report))


def word(
    options: Shared,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD")] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="F", help="A file with one word a line.")
    ] = None,
    kids: Annotated[bool, typer.Option("--kids", help="Judge as for a Kids board.")] = False,
    strictness: Annotated[Strictness | None, typer.Option(case_sensitive=False)] = None,
) -> None:
    """Show the suggestion for words, apart from any board."""
    if not words and file is None:
        raise BadInput("usage", "Name some words, or a file of them with --file.")
    asked = [*(words or ()), *(read_word_list(file) if file else ())]
    found = look_up(
        options.open_desk(), asked, Audience.KIDS if kids else Audience.GENERAL, strictness
    )
    emit(options.as_json, found, word_lines(found))


def move(
    options: Shared,
    proposal_id: IdArgument,
    words: Annotated[list[str], typer.Argument(metavar="WORD")],
    to: Annotated[Verdict, typer.Option(case_sensitive=False)],
    once: Annotated[bool, typer.Option("--once", help="For this board only.")] = False,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="A discard needs one to outlast its board.")
    ] = "",
) -> None:
    """Change the verdict of words on a queued board."""
    name = options.open_desk().edit_and_save(
        proposal_id, MoveWords(words, to, once, storable(reason))
    )
    result = {
        "id": proposal_id,
        "words": [word.strip().lower() for word in words],
        "verdict": to.value,
    }
    emit(options.as_json, result, [f"Saved: {name}."])


def approve(
    options: Shared,
    proposal_id: IdArgument,
    date: Annotated[str | None, typer.Option(metavar="D", help="Approve it for this date.")] = None,
    word_of_the_day: Annotated[
        str | None, typer.Option(metavar="W", help="One of the bonus words.")
    ] = None,
    accept_warnings: Annotated[
        bool, typer.Option("--accept-warnings", help="Approve in spite of warnings.")
    ] = False,
) -> None:
    """Prove a board again and write its puzzle."""
    desk = options.open_desk()
    day = None if date is None else read_date(date)
    edits = [] if word_of_the_day is None else [ChooseWordOfTheDay(word_of_the_day)]
    report = reports.approval_report(
        desk, decisions.approve_by_id(desk, proposal_id, day, edits, accept_warnings)
    )
    wrote = f"Wrote {report['file']}, revision {report['revision']}."
    emit(options.as_json, report, [wrote, *featured_lines(report)])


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
    desk = options.open_desk()
    record = decisions.reject(desk, desk.review(proposal_id), reason)
    replacement = record.replacement.id if record.replacement else None
    sequel = f"Its replacement is {replacement}." if replacement else "It has no replacement."
    emit(options.as_json, {"replacement": replacement}, [f"Rejected {proposal_id}. {sequel}"])
