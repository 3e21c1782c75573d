"""Commands that make a workspace and fill its queue."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import (
    DateOrderOption,
    FallbackModeOption,
    FromOption,
    KeysOption,
    LettersArgument,
    ModeOption,
    date_or_none,
    open_desk,
)
from editor.cli.output import emit, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, importing, proposing
from editor.exchange.boards.questions import read_answers
from editor.games.published import JsonObject
from editor.messages.phrases import columns, counted, valid_unicode
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace


def init(options: Shared, folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make an empty workspace."""
    workspace = Workspace(folder)
    start_workspace(workspace)
    emit(
        options.as_json,
        {"workspace": valid_unicode(str(workspace.root))},
        [f"The workspace is ready in {workspace.root}."],
    )


def generate(
    options: Shared,
    start: FromOption = None,
    days: Annotated[int, typer.Option(metavar="N", help="How many days.")] = proposing.A_WEEK,
    modes: Annotated[
        list[str] | None,
        typer.Option("--mode", metavar="MODE", help="Such as classic; may be repeated."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Another seed gives other boards.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="How many processes to use. The boards do not change."
        ),
    ] = None,
) -> None:
    """Propose a board for each date and mode that has neither a proposal nor a puzzle."""
    desk = open_desk(options, to_write=True)
    slots = proposing.open_slots(desk, date_or_none(start), days, modes or ())
    with progress_bar() as progress:
        generated = generating.generate(desk, slots, seed, progress, workers=workers)
    lists = desk.team_list_accounts(mode for _, mode in slots)
    unfilled = [{"date": date, "mode": mode} for date, mode in generated.unfilled]
    summary = f"Proposed {counted(len(generated.ids), 'board')}."
    if advice := desk.catalog.advice_on_settings(mode for _, mode in slots):
        summary += f" {advice}"
    report = {"ids": generated.ids, "unfilled": unfilled} | _word_lists(lists)
    emit(options.as_json, report, [*generated.ids, *lists, summary])
    if generated.unfilled:
        warn(generated.shortfall)
        raise typer.Exit(1)


def add(
    options: Shared,
    letters: LettersArgument,
    mode: ModeOption,
    date: Annotated[str | None, typer.Option(metavar="DATE", help="The day it is for.")] = None,
) -> None:
    """Put a board that you type in the queue."""
    desk = open_desk(options, to_write=True)
    fields = proposing.typed_fields(desk, mode, " ".join(letters))
    review = proposing.typed_review(desk, mode, fields, date_or_none(date))
    proposal_id = proposing.add(desk, review)
    lists = desk.team_list_accounts([review.mode])
    emit(options.as_json, {"id": proposal_id} | _word_lists(lists), [proposal_id])


def import_(
    options: Shared,
    files: Annotated[list[Path], typer.Argument(metavar="FILE")],
    date_order: DateOrderOption = None,
    mode: FallbackModeOption = None,
    keys: KeysOption = None,
) -> None:
    """Queue the boards in JSON, JSON Lines, CSV, xlsx or text files.

    If any board is wrong, none is queued.
    """
    desk = open_desk(options, to_write=True)
    pending = importing.read(desk, files, date_order, mode, read_answers(keys))
    imported = importing.queue_all(desk, pending)
    lists = desk.team_list_accounts(proposal.mode for proposal in pending.proposals)
    emit(
        options.as_json,
        imported.report() | _word_lists(lists),
        [*imported.ids, *lists, imported.summary],
    )


def _word_lists(lines: list[str]) -> JsonObject:
    """The part of a report that tells of the team's own word lists, if it has any."""
    return {"word_lists": lines} if lines else {}


def queue(options: Shared) -> None:
    """List the boards that are waiting for review."""
    desk = open_desk(options)
    entries = json_output.queue_report(desk)
    boards = [_queue_row(desk, entry) for entry in entries if "problem" not in entry]
    problems = [f"problem: {entry['problem']}" for entry in entries if "problem" in entry]
    lines = [*columns(boards), *problems]
    if not lines:
        lines = ['The queue is empty. "handcap generate" proposes a week of boards.']
    emit(options.as_json, entries, lines)


def _queue_row(desk: Desk, entry: JsonObject) -> list[str]:
    state = entry["state"]
    if entry["waiting_for_producer"]:
        state += ", waiting for the producer"
    if entry["open_by"]:
        name_on_one_line = " ".join(entry["open_by"].split())
        state += f", open by {name_on_one_line}"
    date = str(entry["date"] or "no date")
    return [entry["id"], date, entry["mode"], json_output.typed_form(desk, entry), state]
