"""Commands about words apart from any board: suggestions, the lexicon and the house lists."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.options import DryRunOption, open_desk
from editor.cli.output import agrees, emit, warn
from editor.cli.shared_options import Shared
from editor.desk.words import house, lookup
from editor.desk.words import style as team_style
from editor.desk.words.lexicon_change import Pack, lexicon_change
from editor.exchange.word_lists.reader import read_words
from editor.messages.errors import BadInput
from editor.messages.phrases import columns, counted, full_day, word_rows
from editor.words.house import HouseList
from editor.words.verdict import Audience, ReadingLevel, Strictness

ListArgument = Annotated[HouseList, typer.Argument(metavar="LIST", case_sensitive=False)]
WordsArgument = Annotated[list[str] | None, typer.Argument(metavar="WORD")]
WordFileOption = Annotated[
    Path | None, typer.Option("--file", metavar="FILE", help="A word list: text, a sheet or JSON.")
]


def _words_given(words: list[str] | None, file: Path | None) -> list[str]:
    """The words that were typed, and then those of the file."""
    if file is None:
        if not words:
            raise BadInput("usage", "Name some words, or a file of them with --file.")
        return words
    word_file = read_words(file)
    if word_file.remarks:
        count = counted(len(word_file.words), "word")
        warn("\n".join([f"{file} holds {count}.", *word_file.remarks]))
    return [*(words or ()), *word_file.words]


def word(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    kids: Annotated[bool, typer.Option("--kids", help="Judge as for a Kids board.")] = False,
    strictness: Annotated[
        Strictness | None,
        typer.Option(case_sensitive=False, help="Use this setting, and ignore what was learned."),
    ] = None,
    reading_level: Annotated[
        ReadingLevel | None,
        typer.Option(case_sensitive=False, help="With --kids: the level; by default fluent."),
    ] = None,
) -> None:
    """Show the suggestion for words, apart from any board."""
    if reading_level and not kids:
        raise BadInput("usage", "--reading-level goes only with --kids.")
    asked = _words_given(words, file)
    audience = Audience.KIDS if kids else Audience.GENERAL
    level = reading_level or ReadingLevel.FLUENT
    suggestions = lookup.look_up(open_desk(options), asked, audience, strictness, level)
    emit(options.as_json, suggestions, columns(word_rows(suggestions)))


def style(options: Shared) -> None:
    """Show what Handcap has learned about the words that your team likes to list."""
    learned = team_style.style(open_desk(options))
    emit(options.as_json, learned.report(), learned.describe())


def add(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    pack: Annotated[
        Pack | None,
        typer.Option(case_sensitive=False, help="Add a list of words that comes with Handcap."),
    ] = None,
    forms: Annotated[
        bool, typer.Option("--forms", help="Also add plurals, -ED and -ING forms.")
    ] = False,
    dry_run: DryRunOption = False,
) -> None:
    """Make words count, on boards not yet approved."""
    is_only_a_pack = pack and not words and not file
    to_add = [] if is_only_a_pack else _words_given(words, file)
    if pack:
        to_add = [*to_add, *pack.words]
    _change_lexicon(options, to_add, dry_run, add=True, with_forms=forms)


def remove(
    options: Shared,
    words: WordsArgument = None,
    file: WordFileOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Stop words counting, on boards not yet approved."""
    _change_lexicon(options, _words_given(words, file), dry_run, add=False)


def _change_lexicon(
    options: Shared, words: list[str], dry_run: bool, *, add: bool, with_forms: bool = False
) -> None:
    desk = open_desk(options, to_write=not dry_run)
    change = lexicon_change(desk, words, add=add, with_forms=with_forms)
    if change.lines and not dry_run:
        dry_run = not agrees(options.as_json, change.describe())
    if not dry_run:
        house.change(desk, change.lines)
    lines = list(change.describe())
    if change.forms:
        lines.append("Add --forms to take in those forms too.")
    if dry_run:
        lines.append("Nothing was saved.")
    emit(options.as_json, change.report() | {"applied": not dry_run}, lines)


def set_(
    options: Shared,
    name: ListArgument,
    to: Annotated[str, typer.Option(metavar="VALUE", help="Such as blocked, fine or bonus.")],
    words: WordsArgument = None,
    file: WordFileOption = None,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why.")] = "",
) -> None:
    """Give words a value in one of the house lists."""
    _change_list(options, name, _words_given(words, file), house.read_value(name, to), reason)


def clear(
    options: Shared, name: ListArgument, words: WordsArgument = None, file: WordFileOption = None
) -> None:
    """Take words off one of the house lists, or forget their rulings."""
    _change_list(options, name, _words_given(words, file), None, "")


def _change_list(
    options: Shared, name: HouseList, words: list[str], value: str | None, reason: str
) -> None:
    desk = open_desk(options, to_write=True)
    lines = house.lines_for(desk, name, words, value, reason)
    house.change(desk, lines)
    changed = [line.word for line in lines]
    against = house.contradicted(desk, changed)
    report = {"changed": changed, "shipped": [occurrence.report() for occurrence in against]}
    summary = f"Changed {counted(len(changed), 'word')} in {name}."
    emit(options.as_json, report, [summary, *house.contradiction_lines(desk, against)])


def list_(options: Shared, name: ListArgument) -> None:
    """Show what one of the house lists holds, the newest first."""
    entries = lookup.house_entries(open_desk(options), name)
    report = []
    rows = []
    for entry in entries:
        line = entry.line
        report.append(line._asdict() | {"editor": entry.editor, "at": entry.at})
        day = full_day(entry.at)
        rows.append([line.word.upper(), line.value or "", entry.editor, day, line.reason])
    emit(options.as_json, report, columns(rows) or [f"Nothing is in {name}."])
