"""Commands about approved puzzles."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import (
    DateOption,
    DateOrderOption,
    FallbackModeOption,
    FirstDayOption,
    KeysOption,
    ModeOption,
    TimeZoneOption,
    open_desk,
)
from editor.cli.output import emit, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk import json_output
from editor.desk.qa import adopting, path_cases, revisions, slot_history, verifying
from editor.desk.schedule import withholding
from editor.exchange.boards.questions import read_answers
from editor.exchange.dates import read_date
from editor.messages.phrases import columns
from editor.words.verdict import Verdict


def testcases(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """List paths that the game must accept and refuse, for its own tests."""
    desk = open_desk(options)
    cases = path_cases.path_cases(desk, read_date(date), desk.catalog.mode(mode).name)
    board = columns([[tile.upper() for tile in row] for row in cases.letters])
    rows = [
        [case.word.upper(), case.expect, ",".join(map(str, case.path)), case.why]
        for case in cases.cases
    ]
    table = columns([["Word", "Expect", "Tiles, from 0", "Why"], *rows])
    emit(options.as_json, cases.report(), [*board, "", *table, cases.summary])


def _finding_lines(result: verifying.Verification) -> list[str]:
    # Missing words come first, so that any other fault is still in sight when the list ends.
    in_order = [*result.omissions, *result.other_faults]
    faults = [f"fault {fault.file}: {fault.message}" for fault in in_order]
    advisories = [f"advisory {advice.file}: {advice.message}" for advice in result.advisories]
    return faults + advisories


def verify(
    options: Shared, folder: Annotated[Path | None, typer.Argument(metavar="DIR")] = None
) -> None:
    """Check every approved puzzle for faults. Given DIR, check the puzzles in that folder."""
    with progress_bar() as progress:
        result = verifying.verify(open_desk(options), folder, progress)
    lines = _finding_lines(result)
    if result.omissions and folder is None:
        lines.append('To amend missing words in, or note them as meant, see "handcap omissions".')
    emit(options.as_json, result.report(), [*lines, result.summary])
    if result.faults:
        raise typer.Exit(1)


def amend(
    options: Shared,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    date: DateOption,
    mode: ModeOption,
    to: Annotated[Verdict, typer.Option(case_sensitive=False, help="Where the word goes.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the puzzle's history.")],
    word_of_the_day: Annotated[
        str | None, typer.Option(metavar="WORD", help="To replace a withdrawn Word of the Day.")
    ] = None,
    add_to_lexicon: Annotated[
        bool, typer.Option("--add-to-lexicon", help="Also make it a word, if it is not one yet.")
    ] = False,
    accept_warnings: Annotated[
        bool, typer.Option("--accept-warnings", help="Add it even if it can give offence.")
    ] = False,
) -> None:
    """Change one word of a puzzle that has shipped. This makes a new revision of it."""
    desk = open_desk(options)
    slot = read_date(date), desk.catalog.mode(mode).name
    record = revisions.amend(
        desk,
        *slot,
        word,
        to,
        reason,
        word_of_the_day,
        add_to_lexicon=add_to_lexicon,
        accept_warnings=accept_warnings,
    )
    awaits = withholding.awaits_publishing(desk, slot[0])
    report = json_output.approval_report(desk, record) | {"needs_publishing": awaits}
    lines = [f"Wrote {report['file']}, revision {report['revision']}."]
    if featured := record.trace.featured:  # It may have changed.
        lines.append(f"Word of the Day: {featured.upper()}")
    if awaits:
        lines.append('It needs publishing before players have it: run "handcap publish".')
    emit(options.as_json, report, lines)


def history(options: Shared, date: DateOption, mode: ModeOption) -> None:
    """Show what was proposed for a date and mode, what was changed, and each revision."""
    desk = open_desk(options)
    slot = read_date(date), desk.catalog.mode(mode).name
    events = [event._asdict() for event in slot_history.history(desk, *slot)]
    emit(options.as_json, events, slot_history.history_lines(desk, *slot))


def adopt(
    options: Shared,
    archive: Annotated[Path, typer.Argument(metavar="DIR_OR_FILE")],
    date_order: DateOrderOption = None,
    mode: FallbackModeOption = None,
    first_day: FirstDayOption = None,
    time_zone: TimeZoneOption = None,
    keys: KeysOption = None,
) -> None:
    """Take in puzzles that shipped before Handcap. Their faults are reported, not mended."""
    desk = open_desk(options, to_write=True)
    answers = read_answers(keys, mode, date_order, first_day, time_zone)
    with progress_bar() as progress:
        adoption = adopting.adopt(desk, archive, answers, progress)
    lines = [*_finding_lines(adoption.verification), *adoption.remarks]
    if adoption.replay.checked:
        lines.append('To publish new days in the same format, run "handcap format learn".')
    emit(options.as_json, adoption.report(), [*lines, adoption.summary])
    for note in adoption.left_out:
        warn(f"Not adopted: {note.file}: {note.message}")
    if adoption.left_out:
        raise typer.Exit(1)
