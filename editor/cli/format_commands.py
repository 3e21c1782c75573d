"""Commands about the format in which the team's own game loads its puzzles."""

import contextlib
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import FallbackModeOption, Shared
from editor.cli.output import emit, is_at_a_terminal
from editor.desk.core.desk import Desk
from editor.desk.game_format import learning
from editor.exchange.boards.inference import Ambiguous
from editor.exchange.game_format.writing import as_text
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, quoted

_COLUMN = 58


def learn(
    options: Shared,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that the game loads today.")],
    apply: Annotated[bool, typer.Option("--apply", help="Save it in handcap.toml.")] = False,
    mode: FallbackModeOption = None,
    keys: Annotated[
        list[str] | None,
        typer.Option("--key", metavar="OURS=THEIRS", help="Settles a doubt: listed=mainWords."),
    ] = None,
) -> None:
    """Work out the game's format from one of its files, and print it."""
    desk = options.open_desk(to_write=apply)
    answers = {ours.strip(): theirs for ours, _, theirs in (k.partition("=") for k in keys or ())}
    lesson = _asking(desk, file, answers, mode, may_ask=is_at_a_terminal(options.as_json))
    outcome = (
        learning.apply(desk, lesson) if apply else "Nothing was saved. To save it, add --apply."
    )
    sides = (as_text(each).split("\n") for each in (lesson.sample, lesson.written))
    rows = [[*map(_cut, pair)] for pair in zip_longest(*sides, fillvalue="")]
    remarks = [
        *(f"Read with {lesson.reading}.", ""),
        *columns([["The sample", f"Handcap would write {lesson.file}"], *rows]),
        *("", *lesson.notes, outcome, ""),
    ]
    # As comments, so that all that is printed can be pasted into handcap.toml.
    lines = [*(f"# {line}".rstrip() for line in remarks), lesson.table.rstrip()]
    emit(options.as_json, lesson.report() | {"applied": apply}, lines)


def _cut(line: str) -> str:
    return line if len(line) <= _COLUMN else f"{line[: _COLUMN - 1]}…"


def _asking(
    desk: Desk, file: Path, answers: dict[str, str], mode: str | None, *, may_ask: bool
) -> learning.LearnedFormat:
    while True:
        try:
            return learning.learn(desk, file, answers, mode)
        except Ambiguous as doubt:
            question = f"Which holds {doubt.what}: {' or '.join(map(quoted, doubt.choices))}?"
            answer = ""
            with contextlib.suppress(EOFError):
                answer = input(f"{question} ").strip(' "') if may_ask else ""
            if not answer:
                mend = f"Say so with --key {doubt.key}=NAME."
                raise BadInput(
                    doubt.code, f"{file}: Two readings hold. {question} {mend}"
                ) from doubt
            answers[doubt.key] = answer
