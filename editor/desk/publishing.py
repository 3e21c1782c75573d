"""Copies to the web server's folder what is due, and nothing that is not."""

from dataclasses import dataclass, field
from pathlib import Path

from editor.desk.desk import Desk
from editor.desk.verifying import Note
from editor.errors import BadInput
from editor.games.shipped import Payload
from editor.phrases import counted
from editor.store import files
from editor.store.pins import pin_file, read_published
from editor.store.puzzles import Slot, json_names, parse_puzzle, slot_of
from editor.store.reading import MEGABYTE, decode, read_bytes
from editor.store.workspace import puzzle_name


@dataclass
class Published:
    copied: list[str] = field(default_factory=list)
    unchanged: int = 0
    not_due: int = 0
    withheld: list[Note] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # puzzles there that are not due, or not ours

    def report(self) -> Payload:
        return vars(self) | {"withheld": [note._asdict() for note in self.withheld]}

    def describe(self) -> list[str]:
        return [
            *(f"Withheld {note.file}: {note.message}" for note in self.withheld),
            *(
                f"{name} is there, but is not due or not approved. Remove it."
                for name in self.strays
            ),
            f"Copied {counted(len(self.copied), 'file')}; {self.unchanged:,} already there; "
            f"{self.not_due:,} not yet due.",
        ]


def publish(desk: Desk, folder: Path) -> Published:
    target, workspace = folder.resolve(), desk.workspace
    if target == workspace.root or any(
        map(target.is_relative_to, (workspace.approved, workspace.queue, workspace.house))
    ):
        raise BadInput("usage", f"{folder} is part of the workspace. Name a folder of its own.")
    with files.writing(target):
        target.mkdir(parents=True, exist_ok=True)
    result, slots, pinned = Published(), desk.archive.slots(), set[str]()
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


def _publish_one(desk: Desk, slot: Slot, target: Path, pinned: set[str], result: Published) -> None:
    source, approved = desk.workspace.puzzle_file(*slot), desk.workspace.approved
    content, path = read_bytes(source, 20 * MEGABYTE), target / source.name
    is_there = files.holds(path, content)
    puzzle = parse_puzzle(decode(content))
    if not is_there:
        puzzle, record = desk.archive.shipped(*slot).puzzle, desk.archive.record(*slot)
        if record and not desk.ledger.is_shipped(record):
            raise BadInput("bad_file", 'It differs from what was approved. See "handcap verify".')
        # The game that loads an adopted puzzle may need it in the form that it had.
        is_there = bool(record and record.action == "adopt" and path.exists())
    # A word list goes first, so that no game meets a puzzle without it.
    for version in desk.catalog.game(slot[1]).pinned(puzzle) if "schema" in puzzle else ():
        if version not in pinned:
            read_published(approved, version)
            words = read_bytes(pin_file(approved, version), 20 * MEGABYTE)
            if not files.holds(pin_file(target, version), words):
                files.replace(pin_file(target, version), words, target)
                result.copied.append(f"lexicons/{version}.json")
            pinned.add(version)
    if is_there:
        result.unchanged += 1
    else:
        files.replace(path, content, target)
        result.copied.append(source.name)
