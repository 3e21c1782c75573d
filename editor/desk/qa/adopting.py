"""Takes in the puzzles that were published before Handcap, faults and all."""

import contextlib
import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.qa import infer_slot
from editor.desk.qa.verifying import Note, Verification, verify
from editor.errors import BadInput, Refused
from editor.exchange.dates import DateOrder, order_of
from editor.exchange.reading import tidy_keys, valid_unicode
from editor.games.abilities import Adoptable
from editor.games.protocol import Progress
from editor.games.published import JsonObject
from editor.phrases import counted
from editor.store import pins
from editor.store.formats import QueueFile, Record
from editor.store.ledger import slot_chain
from editor.store.proposals import new_proposal
from editor.store.puzzles import (
    Slot,
    envelope,
    parse_puzzle,
    puzzle_text,
    require_storable,
    revision_in,
)
from editor.store.workspace import puzzle_name
from editor.words.lexicon import Lexicon


@dataclass
class Adoption:
    """The outcome of adopting a folder."""

    adopted: list[str] = field(default_factory=list)  # their names in approved/
    already: int = 0
    left_out: list[Note] = field(default_factory=list)
    proof: Verification = field(default_factory=Verification)

    def report(self) -> JsonObject:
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
            + f" {self.already:,} had been taken in before." * bool(self.already)
            + f" {counted(len(self.left_out), 'file')} left out." * bool(self.left_out)
        )


class _WordLists:
    """The word lists that adopted puzzles pin: the workspace's own, or else the folder's."""

    def __init__(self, desk: Desk, folder: Path) -> None:
        self._desk, self._theirs, self._published = desk, pins.Pins(folder), set[str]()

    def find(self, version: str) -> Lexicon | None:
        for source in (self._desk.archive.pins, self._theirs):
            with contextlib.suppress(BadInput):
                return source.get(version)
        return None

    def publish(self, version: str) -> None:
        if version not in self._published:
            pins.publish(self._desk.workspace, self.find(version) or self._theirs.get(version))
            self._published.add(version)


def adopt(
    desk: Desk,
    folder: Path,
    order: DateOrder | None = None,
    progress: Progress = lambda title, done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Adoption:
    """Adopts a folder of puzzles.

    Each is one record, so a run that is cut short can be run again.
    """
    if not folder.is_dir():
        raise BadInput("unreadable", f"{folder} is not a folder.")
    found = (path.relative_to(folder) for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")))
    names = [
        name
        for name in found
        if name.parts[0] != "lexicons" and not any(part.startswith(".") for part in name.parts)
    ]
    if not names:
        raise BadInput("empty_file", f"{folder} holds no .json files.")
    order = order or order_of(infer_slot.date_text(folder, name) for name in names)
    result, lists = Adoption(), _WordLists(desk, folder)
    taken: dict[Slot, Path] = {}
    misnamed: list[Note] = []
    for done, name in enumerate(names):
        progress("Adopting puzzles", done, len(names))
        if is_cancelled():
            break
        try:
            text = puzzle_text(folder / name)
            fields = tidy_keys(parse_puzzle(text))
            slot = infer_slot.slot_for(desk, folder, name, fields, order)
            if (first := taken.setdefault(slot, name)) != name:
                raise BadInput("slot_taken", f"{first} is for the same date and mode.")
            if _take_in(desk, slot, text, fields, infer_slot.own_date(fields, slot, order), lists):
                result.adopted.append(puzzle_name(*slot))
                misnamed += infer_slot.name_faults(desk, name, slot, order)
            else:
                result.already += 1
        except BadInput as error:
            result.left_out.append(Note(valid_unicode(name.as_posix()), error.message))
    desk.refresh()
    result.proof = verify(desk, None, progress, is_cancelled, only=result.adopted)
    result.proof.faults += misnamed
    return result


def _take_in(
    desk: Desk, slot: Slot, text: str, fields: JsonObject, written: dt.date, lists: _WordLists
) -> bool:
    """Adopts one puzzle. Returns False if Handcap has this very file already."""
    date, mode = slot
    game, chain = desk.catalog.game(mode), desk.records.chain(slot_chain(*slot))
    path = desk.workspace.puzzle_file(*slot)
    if any(o.action == "adopt" and desk.records.record(o).former == text for o in chain):
        return False
    if desk.archive.was_withdrawn(*slot, fields):
        raise BadInput("withdrawn", "It was approved and then withdrawn, so it is not adopted.")
    stands_there = path.exists() and puzzle_text(path) == text
    if (
        stands_there
        and (earlier := desk.archive.record(*slot))
        and desk.ledger.is_in_approved(earlier)
    ):
        return False
    if desk.is_taken(*slot) and not (stands_there and desk.archive.record(*slot) is None):
        raise BadInput("slot_taken", f"approved/{path.name} is already taken, and was kept.")
    if not isinstance(game, Adoptable):
        raise BadInput("wrong_game", f"A {game.name} puzzle cannot be adopted.")
    revision = max([revision_in(fields), *((o.revision or 0) + 1 for o in chain)])
    head = envelope(game.name, written, mode, revision)
    content, signature = game.adopt(mode, fields | head, desk.context)
    if "lexicon" in fields and not all(map(lists.find, game.puzzle_type(content).pinned)):
        content, signature = game.adopt(mode, fields | head | {"lexicon": None}, desk.context)
    require_storable(content)
    proposal = _as_proposal(desk, slot, content)
    record = Record(
        game=game.name,
        id=proposal.id if proposal else f"{date}-{mode}",
        date=date,
        mode=mode,
        action="adopt",
        sequence=chain[-1].sequence + 1 if chain else 1,
        revision=revision,
        at=desk.now().astimezone(dt.UTC),
        editor=desk.editor,
        proposal=proposal,
        draft=None,
        review={},
        checks=[],
        trace=signature,
        rulings=[],
        puzzle=head | content,
        former=text,
    )
    with desk.workspace.locked():
        desk.archive.clear_withdrawn(*slot)
        for version in game.puzzle_type(content).pinned:
            lists.publish(version)
        try:
            desk.ledger.commit(record)
        except Refused as error:
            if error.code != "slot_taken":
                raise
            raise BadInput(error.code, error.message) from error
    return True


def _as_proposal(desk: Desk, slot: Slot, puzzle: JsonObject) -> QueueFile | None:
    """An adopted puzzle as a proposal, so that one for a future date can be reopened."""
    date, mode = slot
    with contextlib.suppress(BadInput):
        payload = desk.catalog.game(mode).read_proposal(mode, puzzle)
        return new_proposal(mode, date, payload, desk.catalog).file
    return None
