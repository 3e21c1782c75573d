"""Takes in the puzzles that shipped before Handcap, faults and all."""

import contextlib
import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from editor.desk.desk import Desk
from editor.desk.verifying import Note, Verification, verify
from editor.errors import BadInput, Refused
from editor.games.protocol import Progress
from editor.games.shipped import Payload
from editor.phrases import counted
from editor.store import pins
from editor.store.dates import DateOrder, order_of, read_date
from editor.store.formats import QueueFile, Record, encode
from editor.store.proposals import new_proposal, tidy_keys
from editor.store.puzzles import Slot, envelope, parse_puzzle, puzzle_text
from editor.store.reading import storable
from editor.store.records import slot_chain
from editor.store.workspace import puzzle_name

_DATE_IN_A_NAME = re.compile(r"(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)|\d\d?[-_.]\d\d?[-_.]\d{4}")


@dataclass
class Adoption:
    adopted: list[str] = field(default_factory=list)  # their names in approved/
    already: int = 0
    left_out: list[Note] = field(default_factory=list)
    proof: Verification = field(default_factory=Verification)

    def report(self) -> Payload:
        return {
            "adopted": self.adopted,
            "already_adopted": self.already,
            "left_out": [note._asdict() for note in self.left_out],
            **{key: self.proof.report()[key] for key in ("faults", "advisories")},
        }

    @property
    def summary(self) -> str:
        return (
            f"Adopted {counted(len(self.adopted), 'puzzle')}, "
            f"with {counted(len(self.proof.faults), 'fault')}."
            + f" {self.already:,} had been adopted before." * bool(self.already)
            + f" {counted(len(self.left_out), 'file')} could not be." * bool(self.left_out)
        )


def adopt(
    desk: Desk,
    folder: Path,
    order: DateOrder | None = None,
    progress: Progress = lambda title, done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Adoption:
    """Each puzzle is one record, so a run that is cut short can simply be run again."""
    if not folder.is_dir():
        raise BadInput("unreadable", f"{folder} is not a folder.")
    found = (path.relative_to(folder) for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")))
    names = [n for n in found if n.parts[0] != "lexicons" and not n.name.startswith(".")]
    if not names:
        raise BadInput("empty_file", f"{folder} holds no .json files.")
    order = order or order_of(_written_date(folder, name) for name in names)
    result, published = Adoption(), set[str]()
    taken: dict[Slot, Path] = {}
    for done, name in enumerate(names):
        progress("Adopting puzzles", done, len(names))
        if is_cancelled():
            break
        try:
            text = puzzle_text(folder / name)
            fields = tidy_keys(parse_puzzle(text))
            slot = _slot(desk, name, fields, order)
            if (first := taken.setdefault(slot, name)) != name:
                raise BadInput("slot_taken", f"{first} is for the same date and mode.")
            if _take_in(desk, slot, text, fields, published):
                result.adopted.append(puzzle_name(*slot))
            else:
                result.already += 1
        except BadInput as error:
            result.left_out.append(Note(storable(name.as_posix()), error.message))
    desk.refresh()
    result.proof = verify(desk, None, progress, is_cancelled, only=result.adopted)
    return result


def _date_in(name: Path) -> str | None:
    match = _DATE_IN_A_NAME.search("-".join(name.parts))
    return match and ("-".join(match.groups()) if match[1] else match[0].replace("_", "-"))


def _written_date(folder: Path, name: Path) -> object:
    with contextlib.suppress(BadInput):
        return tidy_keys(parse_puzzle(puzzle_text(folder / name))).get("date") or _date_in(name)
    return None


def _slot(desk: Desk, name: Path, fields: Payload, order: DateOrder | None) -> Slot:
    spelt = re.sub("[^a-z]+", "-", f"-{name.with_suffix('').as_posix().lower()}-")
    by_length = sorted(desk.catalog.modes, key=len, reverse=True)
    named = next((m for m in by_length if f"-{m}-" in spelt or m.replace("-", "") in spelt), None)
    date, mode = fields.get("date") or _date_in(name), fields.get("mode") or named
    if not (date and mode):
        lacking = "mode" if date else "date"
        raise BadInput("bad_file", f'Neither its content nor its name gives a "{lacking}".')
    return read_date(date, order), desk.catalog.mode(mode).name


def _take_in(desk: Desk, slot: Slot, text: str, fields: Payload, published: set[str]) -> bool:
    """False if this very file was adopted before."""
    date, mode = slot
    game, chain = desk.catalog.game(mode), desk.records.chain(slot_chain(*slot))
    path = desk.workspace.puzzle_file(*slot)
    if any(o.action == "adopt" and desk.records.record(o).former == text for o in chain):
        return False
    stands_there = path.exists() and puzzle_text(path) == text
    if desk.is_taken(*slot) and not (stands_there and desk.archive.record(*slot) is None):
        raise BadInput("slot_taken", f"approved/{path.name} is already taken, and was kept.")
    own = fields.get("revision")
    revision = max(own if type(own) is int else 1, *((o.revision or 0) + 1 for o in chain), 1)
    head = envelope(game.name, date, mode, revision)
    content, trace = game.adopt(mode, fields | head, desk.context)
    try:
        encode(content)
    except TypeError as error:
        raise BadInput("bad_json", "It holds a number too large to keep.") from error
    proposal = _as_proposal(desk, slot, content)
    record = Record(
        game=game.name,
        id=proposal.id if proposal else f"{date}-{mode}",
        date=date,
        mode=mode,
        action="adopt",
        sequence=len(chain) + 1,
        revision=revision,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        proposal=proposal,
        draft=None,
        review={},
        checks=[],
        trace=trace,
        rulings=[],
        puzzle=head | content,
        former=text,
    )
    with desk.workspace.locked():
        for version in set(game.pinned(content)) - published:
            pins.publish(desk.workspace, desk.archive.pins.get(version))
            published.add(version)
        try:
            desk.ledger.commit(record)
        except Refused as error:
            if error.code != "slot_taken":
                raise
            raise BadInput(error.code, error.message) from error
    return True


def _as_proposal(desk: Desk, slot: Slot, puzzle: Payload) -> QueueFile | None:
    """So that a puzzle for a future date can be reopened."""
    date, mode = slot
    with contextlib.suppress(BadInput):
        payload = desk.catalog.game(mode).read(mode, puzzle)
        return new_proposal(mode, date, payload, desk.catalog).file
    return None
