"""Adopts puzzles that were made without Handcap, so that they become part of approved/.

Players may already have these puzzles, so their faults are reported but never corrected.
"""

import contextlib
import datetime as dt
import logging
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
from editor.exchange.boards.slots import THE_NAME, BoardOrigin
from editor.exchange.dates import DateOrder, date_in_name, order_of
from editor.exchange.game_format.writing import as_text
from editor.exchange.reading import without_schema
from editor.games.abilities import Adoptable
from editor.games.protocol import Progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, quoted, valid_unicode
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

logger = logging.getLogger(__name__)

# Files of these kinds are adopted only if they are named, and not as part of a folder.
_ADOPTED_ONLY_BY_NAME = (".jsonl", ".csv", ".tsv", ".xlsx", ".txt")


@dataclass
class Adoption:
    """The outcome of adopting an archive."""

    adopted: list[str] = field(default_factory=list)  # their names in approved/
    already: int = 0
    left_out: list[FileFinding] = field(default_factory=list)
    verification: Verification = field(default_factory=Verification)
    account: Account = field(default_factory=Account)
    passed_over: list[str] = field(default_factory=list)  # a folder's sheets and text files

    def report(self) -> JsonObject:
        return {
            "adopted": self.adopted,
            "already_adopted": self.already,
            "left_out": [note._asdict() for note in self.left_out],
            **{key: self.verification.report()[key] for key in ("faults", "advisories")},
            **self.account.report(),
            "passed_over": self.passed_over,
        }

    @property
    def remarks(self) -> list[str]:
        """How the files were read, and what was not."""
        lines = self.account.lines()
        if self.passed_over:
            names = ", ".join(map(quoted, self.passed_over))
            lines.append(f"Skipped, as they are not JSON: {names}. To adopt one, name that file.")
        return lines

    @property
    def summary(self) -> str:
        puzzles = counted(len(self.adopted), "puzzle")
        text = f"Adopted {puzzles}, with {counted(len(self.verification.faults), 'fault')}."
        if self.already:
            text += f" {self.already:,} had been adopted before."
        if self.left_out:
            text += f" {counted(len(self.left_out), 'file')} left out."
        return text


class _WordLists:
    """The word lists that adopted puzzles pin: the workspace's own, or else the folder's."""

    def __init__(self, desk: Desk, folder: Path) -> None:
        self._desk = desk
        self._theirs = pins.Pins(folder)
        self._published: set[str] = set()

    def find(self, version: str) -> Lexicon | None:
        for source in (self._desk.archive.pins, self._theirs):
            with contextlib.suppress(BadInput):
                return source.get(version)
        return None

    def publish(self, version: str, proposal: Proposal | None) -> None:
        """Copies a word list into approved/.

        A puzzle that named no list is given today's, which is found by evaluating its `proposal`.
        """
        if version not in self._published:
            lexicon = self.find(version)
            if not lexicon and proposal:
                game, board = proposal.game, Review.untouched(proposal).board
                todays = game.pins(game.evaluate(board, self._desk.context))
                lexicon = next((pin for pin in todays if pin.version == version), None)
            pins.publish(self._desk.workspace, lexicon or self._theirs.get(version))
            self._published.add(version)


class _OldPuzzle(NamedTuple):
    """One puzzle of an archive, as it was found."""

    name: Path  # of its file, below the archive's folder
    found: FoundBoard
    text: str  # the whole file, or just this puzzle's part if the file holds several
    is_alone: bool  # whether it is the only puzzle in its file

    @property
    def place(self) -> str:
        name = valid_unicode(self.name.as_posix())
        return name if self.is_alone else f"{name}, {self.found.place}"

    @property
    def name_to_infer_from(self) -> Path:
        """The file's name, or an empty path if the file holds other puzzles too."""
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

    Each puzzle is recorded by itself, so an interrupted run can simply be run again.
    """
    if mode:
        mode = desk.catalog.mode(mode).name
    result = Adoption()
    folder, names = _files_in(archive, result)
    puzzles: list[_OldPuzzle] = []
    for done, name in enumerate(names):
        progress("Reading puzzles", done, len(names))
        if is_cancelled():
            return result
        try:
            puzzles += _read(desk, folder, name, mode, order)
        except BadInput as error:
            if folder != archive:
                raise BadInput(error.code, f"{archive}: {error.message}") from error
            result.left_out.append(FileFinding(valid_unicode(name.as_posix()), error.message))
    order = order or order_of(
        old.found.board.fields.get("date") or date_in_name(old.name_to_infer_from)
        for old in puzzles
    )
    lists = _WordLists(desk, folder)
    taken: dict[Slot, str] = {}  # where each slot's puzzle was found
    misnamed: list[FileFinding] = []
    for done, old in enumerate(puzzles):
        progress("Adopting puzzles", done, len(puzzles))
        if is_cancelled():
            break
        try:
            fields = _fields(old.found)
            slot = infer_slot.slot_for(desk, old.name_to_infer_from, fields, order)
            if (first := taken.setdefault(slot, old.place)) != old.place:
                raise BadInput("slot_taken", f"{first} is for the same date and mode.")
            stated_date = infer_slot.stated_date(fields, slot, order)
            if _adopt_one(desk, slot, old.text, fields, stated_date, lists):
                logger.info("Adopted %s as the puzzle for %s %s.", old.place, *slot)
                result.adopted.append(puzzle_name(*slot))
                misnamed += infer_slot.name_faults(desk, old.name_to_infer_from, slot, order)
                result.account.add(old.found.board, fields)
            else:
                logger.info("Skipped %s, which is already the puzzle for %s %s.", old.place, *slot)
                result.already += 1
        except BadInput as error:
            result.left_out.append(FileFinding(old.place, error.message))
    for place, message in result.left_out:
        logger.info("Did not adopt %s. %s", place, message)
    desk.refresh()
    result.verification = verify(desk, None, progress, is_cancelled, only=result.adopted)
    result.verification.faults += misnamed
    return result


def _files_in(archive: Path, result: Adoption) -> tuple[Path, list[Path]]:
    """An archive's folder, and the names of the files to adopt from it."""
    if archive.is_file():
        return archive.parent, [Path(archive.name)]
    if not archive.is_dir():
        raise BadInput("unreadable", f"{archive} is not a folder or a file.")
    # An iCloud stub is listed under its real name, so that the file is reported as unreadable.
    paths = {path.with_name(real_name(path.name)) for path in archive.rglob("*.*")}
    every_name = (path.relative_to(archive) for path in sorted(paths))
    names = [
        name
        for name in every_name
        if name.parts[0] != "lexicons" and not any(part.startswith(".") for part in name.parts)
    ]
    sheets = [name.as_posix() for name in names if name.suffix.lower() in _ADOPTED_ONLY_BY_NAME]
    result.passed_over = [valid_unicode(sheet) for sheet in sheets]
    json_names = [name for name in names if name.suffix.lower() == ".json"]
    if not json_names:
        advice = " To adopt a sheet or a text file, name it." if sheets else ""
        raise BadInput("empty_file", f"{archive} holds no .json files.{advice}")
    return archive, json_names


def _read(
    desk: Desk, folder: Path, name: Path, mode: str | None, order: DateOrder | None
) -> list[_OldPuzzle]:
    path = folder / name
    mode_from_name = None if mode else infer_slot.mode_in(desk, folder, name)
    expected_mode = mode or mode_from_name
    if expected_mode and expected_mode in desk.catalog.modes:
        _adoptable(desk, expected_mode)  # Raises if that game's puzzles cannot be adopted.
    if mode_from_name:
        source = BoardOrigin(path, mode=mode_from_name, mode_from=THE_NAME)
    else:
        source = BoardOrigin(path, mode=mode)
    if path.suffix.lower() == ".json":
        text = puzzle_text(path)
        boards = boards_in_json(text, desk.reader, source)
    else:
        text = ""
        boards = find_boards(path, desk.reader, source, order)
    if not boards:
        raise BadInput("empty_file", "It holds no boards.")
    is_alone = len(boards) == 1
    return [
        _OldPuzzle(name, board, text if text and is_alone else as_text(board.document), is_alone)
        for board in boards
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


def _adopt_one(
    desk: Desk, slot: Slot, text: str, fields: JsonObject, stated_date: dt.date, lists: _WordLists
) -> bool:
    """Adopts one puzzle. Returns False if Handcap has this very file already."""
    date = slot[0]
    mode = desk.catalog.offered_mode(slot[1]).name
    game = desk.catalog.game(mode)
    chain = desk.records.chain(slot_chain(*slot))
    path = desk.workspace.puzzle_file(*slot)
    if any(r.action == "adopt" and desk.records.record(r).former == text for r in chain):
        return False
    if desk.archive.was_withdrawn(*slot, fields):
        raise BadInput("withdrawn", "It was approved and then withdrawn, so it is not adopted.")
    is_in_place = path.exists() and puzzle_text(path) == text
    earlier = desk.archive.record(*slot) if is_in_place else None
    if earlier and desk.ledger.is_in_approved(earlier):
        return False
    # A file that someone put in approved/ by hand has no record, and is adopted where it is.
    if desk.is_taken(*slot) and not (is_in_place and earlier is None):
        raise BadInput("slot_taken", f"approved/{path.name} is already taken, and was kept.")
    adoptable = _adoptable(desk, mode)
    revision = max([revision_in(fields), *((r.revision or 0) + 1 for r in chain)])
    head = envelope(game.name, stated_date, mode, revision)
    content, signature = adoptable.adopt(mode, fields | head, desk.context)
    if "lexicon" in fields and not all(map(lists.find, game.puzzle_type(content).pinned)):
        # It names a word list that cannot be found, so treat it as naming none.
        content, signature = adoptable.adopt(mode, fields | head | {"lexicon": None}, desk.context)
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
