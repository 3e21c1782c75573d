"""Commands about words apart from any board: suggestions, the lexicon and the house lists."""

from typing import Annotated

import typer

from editor.cli.options import DryRunOption, Shared, WordFileOption, WordsArgument, words_given
from editor.cli.output import agrees, emit
from editor.desk.words import house, lookup
from editor.desk.words import style as team_style
from editor.desk.words.lexicon_change import Pack, lexicon_change
from editor.messages.phrases import columns, counted, full_day, word_rows
from editor.words.house import HouseList
from editor.words.verdict import Audience, Strictness

ListArgument = Annotated[HouseList, typer.Argument(case_sensitive=False)]


def word(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    kids: Annotated[bool, typer.Option("--kids", help="Judge as for a Kids board.")] = False,
    strictness: Annotated[
        Strictness | None,
        typer.Option(case_sensitive=False, help="Judge by this, and not by what has been learned."),
    ] = None,
) -> None:
    """Show the suggestion for words, apart from any board."""
    asked, audience = words_given(words, file), Audience.KIDS if kids else Audience.GENERAL
    found = lookup.look_up(options.open_desk(), asked, audience, strictness)
    emit(options.as_json, found, columns(word_rows(found)))


def style(options: Shared) -> None:
    """Show what has been learned of the team's taste."""
    found = team_style.style(options.open_desk())
    emit(options.as_json, found.report(), found.describe())


def add(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    pack: Annotated[
        Pack | None, typer.Option(case_sensitive=False, help="Add a supplement that Handcap ships.")
    ] = None,
    forms: Annotated[bool, typer.Option("--forms", help="Add the regular forms too.")] = False,
    dry_run: DryRunOption = False,
) -> None:
    """Make words count, on boards not yet approved."""
    given = words_given(words, file) if words or file or not pack else []
    _change_lexicon(options, [*given, *(pack.words if pack else ())], dry_run, True, forms)


def remove(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Stop words counting, on boards not yet approved."""
    _change_lexicon(options, words_given(words, file), dry_run, add=False)


def _change_lexicon(
    options: Shared, words: list[str], dry_run: bool, add: bool, with_forms: bool = False
) -> None:
    desk = options.open_desk(to_write=not dry_run)
    change = lexicon_change(desk, words, add=add, with_forms=with_forms)
    dry_run = dry_run or bool(change.lines and not agrees(options.as_json, change.describe()))
    if not dry_run:
        house.change(desk, change.lines)
    hint = ["Add --forms to take in those forms too."] * bool(change.forms)
    lines = [*change.describe(), *hint, *["Nothing was saved."] * dry_run]
    emit(options.as_json, change.report() | {"applied": not dry_run}, lines)


def set_(
    options: Shared,
    name: ListArgument,
    to: Annotated[str, typer.Option(metavar="VALUE", help="Such as blocked, fine or bonus.")],
    words: WordsArgument = None,
    file: WordFileOption = None,
    reason: Annotated[str, typer.Option(metavar="TEXT")] = "",
) -> None:
    """Give words a value in one of the house lists."""
    _change_list(options, name, words_given(words, file), house.read_value(name, to), reason)


def clear(
    options: Shared, name: ListArgument, words: WordsArgument = None, file: WordFileOption = None
) -> None:
    """Take words off one of the house lists, or forget their rulings."""
    _change_list(options, name, words_given(words, file), None, "")


def _change_list(
    options: Shared, name: HouseList, words: list[str], value: str | None, reason: str
) -> None:
    desk = options.open_desk(to_write=True)
    lines = house.lines_for(desk, name, words, value, reason)
    house.change(desk, lines)
    changed = [line.word for line in lines]
    against = house.contradicted(desk, changed)
    report = {"changed": changed, "shipped": [occurrence.report() for occurrence in against]}
    summary = f"Changed {counted(len(changed), 'word')} in {name}."
    emit(options.as_json, report, [summary, *house.contradiction_lines(desk, against)])


def list_(options: Shared, name: ListArgument) -> None:
    """Show what one of the house lists holds, the newest first."""
    entries = lookup.house_entries(options.open_desk(), name)
    report = [{**e.line._asdict(), "editor": e.editor, "at": e.at} for e in entries]
    rows = [
        [e.line.word.upper(), e.line.value or "", e.editor, full_day(e.at), e.line.reason]
        for e in entries
    ]
    emit(options.as_json, report, columns(rows) or [f"Nothing is in {name}."])
