"""Offers the first draft of a template, for a game's file that no format can write.

A starter is the game's own latest file, with an expression for each value that Handcap could work
out, and a comment beside each that it could not. Like any template, it counts only once it has been
replayed.
"""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

import tomlkit

from editor.desk.core.desk import Desk
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.old_puzzles import GameArchive
from editor.desk.moving.replay import games_own
from editor.desk.moving.starter_text.jinja_text import raw
from editor.desk.moving.starter_text.of_a_puzzle import PuzzleText
from editor.desk.moving.starter_text.of_an_index import IndexText
from editor.desk.site import leftovers
from editor.desk.site.mentions import Mention, lists_puzzles, mentioned
from editor.exchange.dates import date_in_name
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import around_the_json
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.tables import GameFormat
from editor.exchange.reading import decode
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.store.puzzles import slot_of
from editor.store.settings import add_site_file


class Starter(NamedTuple):
    table: SiteFile
    text: str

    @property
    def toml(self) -> str:
        return tomlkit.dumps({"site_files": [self.table.as_written()]})

    def report(self) -> JsonObject:
        table = self.table
        return {
            "file": table.file,
            "template": table.template,
            "text": self.text,
            "toml": self.toml,
        }


def save(desk: Desk, starter: Starter) -> str:
    """Puts a starter in the workspace and declares it. It never replaces a template."""
    try:
        desk.workspace.create(desk.workspace.root / starter.table.template, starter.text.encode())
    except FileExistsError as error:
        fault = f"{starter.table.template} is there already"
        raise Refused(
            "exists", f"{fault}. Rename it, or declare it under [[site_files]]."
        ) from error
    add_site_file(desk.workspace, desk.catalog, starter.table)
    desk.refresh()
    return f"Saved {starter.table.template}, which writes {starter.table.file}."


def unkept_files(desk: Desk, archive: GameArchive, drafts: list[FormatDraft]) -> list[str]:
    """The archive's other files that list its puzzles, and that nothing declared keeps up."""
    mentions = {
        old.slot: Mention.of(old.date, old.file.name, old.fields, draft.form)
        for draft in drafts
        for old in draft.puzzles
    }
    own = {old.file.name for old in archive.puzzles} | {place for place, _ in archive.left_out}
    declared = [patterns.expression(file.file) for file in desk.settings.site_files]
    names = (name for name in archive.every_name if name not in own and not slot_of(name))
    names = (name for name in names if not any(each.fullmatch(name) for each in declared))
    latest = [draft.puzzles[-1].slot for draft in drafts]
    latest += {old.mode: old.slot for old in games_own(desk, archive.puzzles)}.values()
    return [
        name
        for name, text in leftovers.texts_of(archive.root, names)
        if lists_puzzles(mentioned(name, text, mentions), latest)
    ]


def starters(
    desk: Desk,
    archive: GameArchive,
    drafts: list[FormatDraft],
    failing: list[FormatDraft],
    unkept: list[str],
) -> list[Starter]:
    """A starter for each kind of puzzle that was not reproduced, and for each unkept JSON file."""
    made: dict[str, Starter] = {}
    declared = {file.file for file in desk.settings.site_files}
    for draft in failing:
        is_a_matter_of_fact = any(question.typed for question in draft.questions)
        if draft.form and (draft.fault or draft.unexplained) and not is_a_matter_of_fact:
            starter = _for_puzzles(desk, draft, draft.form, has_other_modes=len(drafts) > 1)
            if starter and starter.table.file not in declared:
                made.setdefault(starter.table.file, starter)
    theirs = games_own(desk, archive.puzzles) or archive.puzzles
    for file in archive.others:
        # One that is named for a day is one of many, and no index.
        if file.name in unkept and file.content and not date_in_name(PurePosixPath(file.name)):
            text = IndexText(desk, theirs, drafts, archive.order).of(file.name, file.document)
            made[file.name] = _starter(file.name, file.name, file.content, text, drafts[-1].form)
    return list(made.values())


def _for_puzzles(
    desk: Desk, draft: FormatDraft, form: GameFormat, *, has_other_modes: bool
) -> Starter | None:
    old = draft.puzzles[-1]
    if old.file.content is None or not patterns.expression(form.file).fullmatch(old.file.name):
        return None
    if not (old.part.place or patterns.names_a_day(form.file)):
        return None  # Two days would get one name.
    body = PuzzleText(desk, draft, form).of_the_file()
    pattern = form.file.replace("{mode}", form.modes.get(old.mode, old.mode))
    mode = None if old.part.place and has_other_modes else old.mode
    return _starter(pattern, old.file.name, old.file.content, body, form, mode)


def _starter(
    pattern: str,
    name: str,
    content: bytes,
    body: str,
    form: GameFormat | None,
    mode: str | None = None,
) -> Starter:
    before, _, after = around_the_json(name, decode(content))
    path = PurePosixPath(pattern)
    stem = "-".join(re.findall(r"[A-Za-z]+", re.sub(r"\{.*?\}", "", str(path.with_suffix("")))))
    table: JsonObject = {
        "file": pattern,
        "template": f"templates/{stem or mode or 'puzzle'}{path.suffix}.j2",
    }
    given = {
        "mode": mode,
        "first_day": form and form.first_day,
        "time_zone": form and form.time_zone,
    }
    table |= {key: value for key, value in given.items() if value}
    return Starter(SiteFile.read(table, ""), f"{raw(before)}{body}{raw(after).rstrip()}\n")
