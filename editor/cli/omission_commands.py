"""Commands about words that approved puzzles lack."""

from typing import Annotated

import typer

from editor.cli.options import date_or_none, open_desk
from editor.cli.output import agrees, emit, exit_if_any, progress_bar
from editor.cli.shared_options import Shared
from editor.desk.core.desk import Desk
from editor.desk.qa import omissions, verifying
from editor.desk.qa.omissions import Omission, Outcome
from editor.desk.reports import log
from editor.desk.schedule.withholding import awaits_publishing
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import columns, counted

Words = Annotated[list[str] | None, typer.Argument(metavar="WORD", help="By default, all.")]
Reported = Annotated[
    bool, typer.Option("--reported", help="Take them from the log of reports, and not from verify.")
]
OnlyDate = Annotated[str | None, typer.Option(metavar="DATE", help="Only this day's puzzles.")]
OnlyMode = Annotated[str | None, typer.Option(metavar="MODE", help="Only this mode's puzzles.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")]


def list_(
    options: Shared,
    words: Words = None,
    reported: Reported = False,
    date: OnlyDate = None,
    mode: OnlyMode = None,
) -> None:
    """List the words that puzzles lack, although they can be played there."""
    desk = open_desk(options)
    found = _find(desk, words or [], reported, date, mode)
    emit(options.as_json, [each._asdict() for each in found], _lines(desk, found))


def amend(
    options: Shared,
    reason: Reason,
    words: Words = None,
    reported: Reported = False,
    date: OnlyDate = None,
    mode: OnlyMode = None,
    add_to_lexicon: Annotated[
        bool, typer.Option("--add-to-lexicon", help="Also add any that are not yet words.")
    ] = False,
) -> None:
    """Make them bonus words, in one new revision of each puzzle."""
    desk = open_desk(options, to_write=True)
    found = _agreed(options, desk, words or [], reported, date, mode)
    with progress_bar() as progress:
        outcome = omissions.amend_in(desk, found, reason, progress, add_to_lexicon=add_to_lexicon)
    awaits = any(awaits_publishing(desk, each.date) for each in outcome.done)
    advice = ['They need publishing before players have them: run "handcap publish".']
    _finish(options, desk, outcome, advice if awaits else [])


def leave_out(
    options: Shared,
    reason: Reason,
    words: Words = None,
    reported: Reported = False,
    date: OnlyDate = None,
    mode: OnlyMode = None,
) -> None:
    """Note that they are left out on purpose. No puzzle changes."""
    desk = open_desk(options, to_write=True)
    found = _agreed(options, desk, words or [], reported, date, mode)
    _finish(options, desk, omissions.leave_out(desk, found, reason), [])


def _find(
    desk: Desk, words: list[str], reported: bool, date: str | None, mode: str | None
) -> list[Omission]:
    day, name = date_or_none(date), desk.catalog.mode(mode).name if mode else None
    with progress_bar() as progress:
        if reported:
            found = log.omissions_among(log.read_log(desk, progress).entries)
        else:
            found = omissions.found_by(verifying.verify(desk, progress=progress))
    return omissions.chosen(sorted(set(found)), words, day, name)


def _agreed(
    options: Shared,
    desk: Desk,
    words: list[str],
    reported: bool,
    date: str | None,
    mode: str | None,
) -> list[Omission]:
    if reported and not words:  # Players also report slips, and words that were rightly refused.
        raise BadInput("usage", "With --reported, name the words.")
    found = _find(desk, words, reported, date, mode)
    if found and not agrees(options.as_json, _lines(desk, found)):
        raise Refused("cancelled", "Nothing was changed.")
    return found


def _lines(desk: Desk, found: list[Omission]) -> list[str]:
    words = omissions.by_word(found)
    rows = [[word.upper(), omissions.puzzles_text(desk, each)] for word, each in words.items()]
    puzzles = counted(len({each.slot for each in found}), "puzzle")
    return [*columns(rows), f"{counted(len(words), 'word')} missing from {puzzles}."]


def _finish(options: Shared, desk: Desk, outcome: Outcome, advice: list[str]) -> None:
    emit(options.as_json, outcome.report(), [outcome.summary, *advice])
    exit_if_any(*outcome.refusals(desk))
