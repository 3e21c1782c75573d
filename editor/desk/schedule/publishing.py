"""Copies to the web server's folder what is due, and nothing that is not."""

import contextlib
import datetime as dt
from dataclasses import dataclass, field
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import Note, name_faults
from editor.desk.schedule.calendar import Cell, cells
from editor.errors import BadInput
from editor.exchange.reading import MEGABYTE, decode, read_bytes
from editor.games.protocol import AnyPuzzle
from editor.games.published import Finding, JsonObject
from editor.phrases import counted
from editor.store import files
from editor.store.formats import Record
from editor.store.pins import pin_file, read_published
from editor.store.puzzles import Slot, json_names, parse_puzzle, puzzle_text, slot_of
from editor.store.workspace import puzzle_name


@dataclass
class PublishResult:
    """The outcome of publishing to a folder."""

    copied: list[str] = field(default_factory=list)
    unchanged: int = 0
    not_due: int = 0
    withheld: list[Note] = field(default_factory=list)
    advisories: list[Note] = field(default_factory=list)  # about those just copied
    strays: list[str] = field(default_factory=list)  # puzzles there that are not due, or not ours

    def report(self) -> JsonObject:
        notes = {"withheld": self.withheld, "advisories": self.advisories}
        return vars(self) | {key: [note._asdict() for note in each] for key, each in notes.items()}

    def describe(self) -> list[str]:
        return [
            *(f"Withheld {note.file}: {note.message}" for note in self.withheld),
            *(f"Copied {note.file}, but {note.message}" for note in self.advisories),
            *(
                f"{name} is there, but is not due or not approved. Remove it."
                for name in self.strays
            ),
            f"Copied {counted(len(self.copied), 'file')}; {self.unchanged:,} already there; "
            f"{self.not_due:,} not yet due.",
        ]


def publish(desk: Desk, folder: Path) -> PublishResult:
    target, workspace = folder.resolve(), desk.workspace
    if target == workspace.root or any(
        map(target.is_relative_to, (workspace.approved, workspace.queue, workspace.house))
    ):
        raise BadInput("usage", f"{folder} is part of the workspace. Name a folder of its own.")
    if target.exists() and not target.is_dir():
        raise BadInput("usage", f"{folder} is a file. Name a folder to publish to.")
    with files.writing(target):
        files.make_folder(target)
    result, slots, pinned = PublishResult(), desk.archive.slots(), set[str]()
    due = {puzzle_name(*slot): slot for slot in slots if desk.may_be_live(slot[0])}
    result.not_due = len(slots) - len(due)
    for name, slot in due.items():
        try:
            _publish_one(desk, slot, target, pinned, result)
        except BadInput as error:
            result.withheld.append(Note(name, error.message))
    gone = {
        puzzle_name(outcome.date, outcome.mode)
        for outcome in desk.records.latest.values()
        if outcome.has_puzzle and outcome.date and desk.may_be_live(outcome.date)
    } - desk.archive.files.names
    result.withheld += [Note(n, "It was approved, but the file is gone.") for n in sorted(gone)]
    result.strays = sorted(n for n in json_names(target) - due.keys() - gone if slot_of(n))
    return result


def lacking(desk: Desk, start: dt.date, days: int) -> list[Cell]:
    """The enabled slots that have no puzzle, or one that would be withheld."""
    enabled = (cell for cell in cells(desk, start, days) if cell.mode in desk.settings.modes)
    return [c for c in enabled if c.state != "approved" or not _may_go(desk, (c.date, c.mode))]


def _may_go(desk: Desk, slot: Slot) -> bool:
    try:
        _prove(desk, slot, _as_approved(desk, slot)[0])
    except BadInput:
        return False
    return True


def _as_approved(desk: Desk, slot: Slot) -> tuple[AnyPuzzle, Record | None]:
    """A slot's puzzle and record. Raises BadInput if the file is unreadable or has been changed."""
    published, record = desk.archive.published(*slot), desk.archive.record(*slot)
    if record and not desk.ledger.is_in_approved(record):
        raise BadInput("bad_file", 'It differs from what was approved. See "handcap verify".')
    return published, record


def _prove(desk: Desk, slot: Slot, published: AnyPuzzle) -> list[str]:
    """The advisories of a puzzle that may go to players. Raises BadInput for one that may not."""
    findings = [
        *map(Finding, name_faults(slot, published.fields)),
        *desk.catalog.game(slot[1]).verify(published, desk.context),
    ]
    faults = [finding.message for finding in findings if not finding.is_advisory]
    # An adopted puzzle has reached players already, with its faults.
    is_adopted = bool(published.approval) and published.approved is None
    if faults and not is_adopted:
        raise BadInput("bad_file", f'{faults[0]} See "handcap verify".')
    return [finding.message for finding in findings if finding.is_advisory]


def _is_there_as_adopted(record: Record | None, path: Path) -> bool:
    """Whether the served file is an adopted puzzle in its first form, which its game may need."""
    if record and record.action == "adopt" and record.former and path.exists():
        with contextlib.suppress(BadInput):
            return parse_puzzle(puzzle_text(path)) == parse_puzzle(record.former)
    return False


def _publish_one(
    desk: Desk, slot: Slot, target: Path, pinned: set[str], result: PublishResult
) -> None:
    source, approved = desk.workspace.puzzle_file(*slot), desk.workspace.approved
    content, path = read_bytes(source, 20 * MEGABYTE), target / source.name
    is_there, advisories = files.has_content(path, content), []
    puzzle = parse_puzzle(decode(content))
    if not is_there:
        published, record = _as_approved(desk, slot)
        puzzle, is_there = published.fields, _is_there_as_adopted(record, path)
        advisories = [] if is_there else _prove(desk, slot, published)
    # A word list goes first, so that no game meets a puzzle without it.
    game = desk.catalog.game(slot[1])
    for version in game.puzzle_type(puzzle).pinned if "schema" in puzzle else ():
        if version not in pinned:
            read_published(approved, version)
            words = read_bytes(pin_file(approved, version), 20 * MEGABYTE)
            if not files.has_content(pin_file(target, version), words):
                files.replace(pin_file(target, version), words, target)
                result.copied.append(f"lexicons/{version}.json")
            pinned.add(version)
    if is_there:
        result.unchanged += 1
    else:
        files.replace(path, content, target)
        result.copied.append(source.name)
        result.advisories += [Note(source.name, message) for message in advisories]
