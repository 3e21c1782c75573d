"""Commands about the format in which the team's own game loads its puzzles."""

import contextlib
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import (
    DateOrderOption,
    FallbackModeOption,
    FirstDayOption,
    KeysOption,
    TimeZoneOption,
    open_desk,
)
from editor.cli.output import emit, is_at_a_terminal, progress_bar, warn
from editor.cli.shared_options import Shared
from editor.desk.core.desk import Desk
from editor.desk.moving import learning, starters
from editor.exchange.boards.questions import Question, read_answers
from editor.messages.errors import Refused
from editor.messages.phrases import columns

_COLUMN = 58
_MOST_DIFFERENCES = 10


def learn(
    options: Shared,
    path: Annotated[
        Path, typer.Argument(metavar="FILE_OR_DIR", help="The folder that the game loads today.")
    ],
    apply: Annotated[bool, typer.Option("--apply", help="Save it in handcap.toml.")] = False,
    mode: FallbackModeOption = None,
    keys: KeysOption = None,
    first_day: FirstDayOption = None,
    time_zone: TimeZoneOption = None,
    date_order: DateOrderOption = None,
    constants: Annotated[
        list[str] | None,
        typer.Option("--constant", metavar="KEY", help="Write its latest value in every new file."),
    ] = None,
    drops: Annotated[
        list[str] | None, typer.Option("--drop", metavar="KEY", help="Leave it out of new files.")
    ] = None,
    save_starters: Annotated[
        bool, typer.Option("--save-starters", help="Save the starter templates that are offered.")
    ] = False,
) -> None:
    """Work out the game's format from its files, and write each one back to check it."""
    desk = open_desk(options, to_write=apply or save_starters)
    answers = read_answers(keys, mode, date_order, first_day, time_zone, constants, drops)
    may_ask = is_at_a_terminal(options.as_json)
    saved = []
    try:
        learned = _asking(desk, path, answers, may_ask=may_ask)
    except Question as question:
        if apply:
            raise Refused(question.code, f"Nothing was saved. {question.message}") from question
        raise
    if save_starters and learned.starters:
        saved = [starters.save(desk, starter) for starter in learned.starters]
        learned = _asking(desk, path, answers, may_ask=may_ask)
    outcome, is_applied = "The format was not saved.", False
    if apply:
        try:
            outcome, is_applied = learning.apply(desk, learned), True
        except Refused as refusal:
            warn(refusal.message)
    elif learned.can_be_saved:
        outcome += " To save it, add --apply."
    # As comments, so that all that is printed can be pasted into handcap.toml.
    remarks = [f"# {line}".rstrip() for line in (*_remarks(learned), *saved, outcome, "")]
    emit(
        options.as_json,
        learned.report() | {"applied": is_applied},
        [*remarks, learned.toml.rstrip()],
    )
    if apply and not is_applied:
        raise typer.Exit(1)


def _remarks(learned: learning.LearnedFormat) -> Iterator[str]:
    example = learned.example
    sides = (text.split("\n") for text in (example.sample, example.written))
    rows = [[*map(_cut, pair)] for pair in zip_longest(*sides, fillvalue="")]
    yield from [f"Read with {example.reading}.", ""]
    yield from [*columns([[example.file, "Handcap would write"], *rows]), ""]
    yield learned.replay.summary
    for name, message in islice(learned.replay.differences.items(), _MOST_DIFFERENCES):
        yield f"{name}: {message}"
    yield from learned.notes
    yield from (question.message for question in learned.questions)
    for starter in learned.starters:
        yield from ["", f"A starter template for {starter.table.file}. --save-starters saves it."]
        yield from (f"    {line}" for line in starter.text.splitlines())


def _cut(line: str) -> str:
    return line if len(line) <= _COLUMN else f"{line[: _COLUMN - 1]}…"


def _asking(
    desk: Desk, path: Path, answers: dict[str, str], *, may_ask: bool
) -> learning.LearnedFormat:
    while True:
        try:
            with progress_bar() as progress:
                return learning.learn(desk, path, answers, progress)
        except Question as question:
            if not (may_ask and (answer := _ask(question))):
                raise
            answers |= answer


def _ask(question: Question) -> dict[str, str]:
    replies = {str(number): reply for number, reply in enumerate(question.replies, 1)}
    emit(False, None, [question.text, *(f"  {n}. {reply.label}" for n, reply in replies.items())])
    with contextlib.suppress(EOFError):
        typed = input("> ").strip()
        if typed and question.typed:
            return question.answer(typed)
        if typed in replies:
            return {replies[typed].key: replies[typed].value}
    return {}
