"""Commands about the format in which the team's own game loads its puzzles."""

import contextlib
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import FallbackModeOption, open_desk
from editor.cli.output import emit, is_at_a_terminal
from editor.cli.shared_options import Shared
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
        typer.Option(
            "--key", metavar="OURS=THEIRS", help="Say which field is which: listed=mainWords."
        ),
    ] = None,
) -> None:
    """Work out the game's format from one of its files, and print it."""
    desk = open_desk(options, to_write=apply)
    answers = {ours.strip(): theirs for ours, _, theirs in (k.partition("=") for k in keys or ())}
    learned = _asking(desk, file, answers, mode, may_ask=is_at_a_terminal(options.as_json))
    outcome = (
        learning.apply(desk, learned) if apply else "Nothing was saved. To save it, add --apply."
    )
    sides = (as_text(each).split("\n") for each in (learned.sample, learned.written))
    rows = [[*map(_cut, pair)] for pair in zip_longest(*sides, fillvalue="")]
    side_by_side = columns([["The sample", f"Handcap would write {learned.file}"], *rows])
    remarks = [f"Read with {learned.reading}.", "", *side_by_side, "", *learned.notes, outcome, ""]
    # As comments, so that all that is printed can be pasted into handcap.toml.
    lines = [*(f"# {line}".rstrip() for line in remarks), learned.table.rstrip()]
    emit(options.as_json, learned.report() | {"applied": apply}, lines)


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
                    doubt.code, f"{file}: More than one field could be meant. {question} {mend}"
                ) from doubt
            answers[doubt.key] = answer
