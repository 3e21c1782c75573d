"""Takes in the puzzles that were published before Handcap, faults and all."""

import contextlib
import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.qa import infer_slot
from editor.desk.qa.verifying import FileFinding, Verification, verify
from editor.exchange.boards.account import Account
from editor.exchange.boards.finding import FoundBoard, boards_in_json, find_boards
from editor.exchange.boards.slots import THE_NAME, BoardOrigin, date_in_name
from editor.exchange.dates import DateOrder, order_of
from editor.exchange.game_format.writing import as_text
from editor.exchange.reading import valid_unicode, without_schema
from editor.games.abilities import Adoptable
from editor.games.protocol import Progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, quoted
from editor.store import pins
from editor.store.formats import Record
from editor.store.ledger import slot_chain
from editor.store.proposals import Proposal, new_proposal
from editor.store.puzzles import (
    PUZZLE_SCHEMA,
    Slot,
    envelope,
    puzzle_text,
    require_storable,
    revision_in,
)
from editor.store.workspace import puzzle_name
from editor.system.file_names import real_name
from editor.words.lexicon import Lexicon

_ADOPTED_ONE_BY_ONE = (".jsonl", ".csv", ".tsv", ".xlsx", ".txt")


@dataclass
class Adoption:
    """The outcome of adopting an archive."""

    adopted: list[str] = field(default_factory=list)  # their names in approved/
    already: int = 0
    left_out: list[FileFinding] = field(default_factory=list)
    proof: Verification = field(default_factory=Verification)
    account: Account = field(default_factory=Account)
    passed_over: list[str] = field(default_factory=list)  # a folder's sheets and text files

    def report(self) -> JsonObject:
        return {
            "adopted": self.adopted,
            "already_adopted": self.already,
            "left_out": [note._asdict() for note in self.left_out],
            **{key: self.proof.report()[key] for key in ("faults", "advisories")},
            **self.account.report(),
            "passed_over": self.passed_over,
        }

    @property
    def remarks(self) -> list[str]:
        """How the files were read, and what was not."""
        names = ", ".join(map(quoted, self.passed_over))
        others = f"Not JSON, so adopted only if named: {names}."
        return self.account.lines() + [others] * bool(names)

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

    def publish(self, version: str, proposal: Proposal | None) -> None:
        """Publishes a list. A puzzle that named none pins the one that its board has today."""
        if version not in self._published:
            found = self.find(version)
            if not found and proposal:
                game, board = proposal.game, Review.untouched(proposal).board
                todays = game.pins(game.evaluate(board, self._desk.context))
                found = next((each for each in todays if each.version == version), None)
            pins.publish(self._desk.workspace, found or self._theirs.get(version))
            self._published.add(version)


class _Old(NamedTuple):
    """One puzzle of an archive, as it was found."""

    name: Path  # of its file, below the archive's folder
    found: FoundBoard
    text: str  # its file's or, if the file holds others too, its own share
    is_alone: bool

    @property
    def place(self) -> str:
        name = valid_unicode(self.name.as_posix())
        return name if self.is_alone else f"{name}, {self.found.place}"

    @property
    def telling_name(self) -> Path:
        """The name of a file of several puzzles says nothing of any one's date."""
        return self.name if self.is_alone else Path()


def adopt(
    desk: Desk,
    archive: Path,
    order: DateOrder | None = None,
    progress: Progress = lambda title, done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
    mode: str | None = None,
) -> Adoption:
    """Adopts a folder of puzzles, or a file of them. `mode` is for those that name none.

    Each is one record, so a run that is cut short can be run again.
    """
    mode, result = mode and desk.catalog.mode(mode).name, Adoption()
    folder, names = _files_in(archive, result)
    olds: list[_Old] = []
    for done, name in enumerate(names):
        progress("Reading puzzles", done, len(names))
        if is_cancelled():
            return result
        try:
            olds += _read(desk, folder, name, mode, order)
        except BadInput as error:
            if folder != archive:
                raise BadInput(error.code, f"{archive}: {error.message}") from error
            result.left_out.append(FileFinding(valid_unicode(name.as_posix()), error.message))
    order = order or order_of(
        old.found.board.fields.get("date") or date_in_name(old.telling_name) for old in olds
    )
    lists, taken, misnamed = _WordLists(desk, folder), dict[Slot, str](), list[FileFinding]()
    for done, old in enumerate(olds):
        progress("Adopting puzzles", done, len(olds))
        if is_cancelled():
            break
        try:
            fields = _fields(old.found)
            slot = infer_slot.slot_for(desk, old.telling_name, fields, order)
            if (first := taken.setdefault(slot, old.place)) != old.place:
                raise BadInput("slot_taken", f"{first} is for the same date and mode.")
            written = infer_slot.own_date(fields, slot, order)
            if _take_in(desk, slot, old.text, fields, written, lists):
                result.adopted.append(puzzle_name(*slot))
                misnamed += infer_slot.name_faults(desk, old.telling_name, slot, order)
                result.account.add(old.found.board, fields)
            else:
                result.already += 1
        except BadInput as error:
            result.left_out.append(FileFinding(old.place, error.message))
    desk.refresh()
    result.proof = verify(desk, None, progress, is_cancelled, only=result.adopted)
    result.proof.faults += misnamed
    return result


def _files_in(archive: Path, result: Adoption) -> tuple[Path, list[Path]]:
    """An archive's folder, and the names of the files to adopt from it."""
    if archive.is_file():
        return archive.parent, [Path(archive.name)]
    if not archive.is_dir():
        raise BadInput("unreadable", f"{archive} is not a folder or a file.")
    # An iCloud stub counts as its file, which is then left out by name.
    paths = {path.with_name(real_name(path.name)) for path in archive.rglob("*.*")}
    found = (path.relative_to(archive) for path in sorted(paths))
    names = [
        name
        for name in found
        if name.parts[0] != "lexicons" and not any(part.startswith(".") for part in name.parts)
    ]
    sheets = [name.as_posix() for name in names if name.suffix.lower() in _ADOPTED_ONE_BY_ONE]
    result.passed_over = [*map(valid_unicode, sheets)]
    if not (names := [name for name in names if name.suffix.lower() == ".json"]):
        others = " To adopt a sheet or a text file, name it." * bool(sheets)
        raise BadInput("empty_file", f"{archive} holds no .json files.{others}")
    return archive, names


def _read(
    desk: Desk, folder: Path, name: Path, mode: str | None, order: DateOrder | None
) -> list[_Old]:
    path = folder / name
    named = None if mode else infer_slot.mode_in(desk, folder, name)
    if (known := mode or named) and known in desk.catalog.modes:
        _adoptable(desk, known)
    source = (
        BoardOrigin(path, mode=named, mode_from=THE_NAME) if named else BoardOrigin(path, mode=mode)
    )
    if path.suffix.lower() == ".json":
        text = puzzle_text(path)
        found = boards_in_json(text, desk.reader, source)
    else:
        text, found = "", find_boards(path, desk.reader, source, order)
    if not found:
        raise BadInput("empty_file", "It holds no boards.")
    is_alone = len(found) == 1
    return [
        _Old(name, each, text if text and is_alone else as_text(each.document), is_alone)
        for each in found
    ]


def _adoptable(desk: Desk, mode: str) -> Adoptable:
    game = desk.catalog.game(mode)
    if not isinstance(game, Adoptable):
        raise BadInput("wrong_game", f"A {game.name} puzzle cannot be adopted.")
    return game


def _fields(found: FoundBoard) -> JsonObject:
    if found.fault:
        raise BadInput("bad_file", found.fault)
    if type(found.board.fields.get("schema")) is int:
        without_schema(found.board.fields, PUZZLE_SCHEMA)
    return found.board.fields


def _take_in(
    desk: Desk, slot: Slot, text: str, fields: JsonObject, written: dt.date, lists: _WordLists
) -> bool:
    """Adopts one puzzle. Returns False if Handcap has this very file already."""
    date, mode = slot[0], desk.catalog.offered_mode(slot[1]).name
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
    adopting = _adoptable(desk, mode).adopt
    revision = max([revision_in(fields), *((o.revision or 0) + 1 for o in chain)])
    head = envelope(game.name, written, mode, revision)
    content, signature = adopting(mode, fields | head, desk.context)
    if "lexicon" in fields and not all(map(lists.find, game.puzzle_type(content).pinned)):
        content, signature = adopting(mode, fields | head | {"lexicon": None}, desk.context)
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
        proposal=proposal.file if proposal else None,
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
            lists.publish(version, proposal)
        try:
            desk.ledger.commit(record)
        except Refused as error:
            if error.code != "slot_taken":
                raise
            raise BadInput(error.code, error.message) from error
    return True


def _as_proposal(desk: Desk, slot: Slot, puzzle: JsonObject) -> Proposal | None:
    """An adopted puzzle as a proposal, so that one for a future date can be reopened."""
    date, mode = slot
    with contextlib.suppress(BadInput):
        payload = desk.catalog.game(mode).read_proposal(mode, puzzle)
        return new_proposal(mode, date, payload, desk.catalog)
    return None
