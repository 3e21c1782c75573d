"""Reads a game's folder, or one of its files, and finds every puzzle in it."""

import contextlib
import dataclasses
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from editor.desk.core.desk import Desk
from editor.desk.moving import dating
from editor.desk.moving.old_puzzles import GameArchive, OldFile, OldPuzzle, skeleton
from editor.desk.site.leftovers import names_below
from editor.exchange.boards.agreement import agreed_readings
from editor.exchange.boards.finding import board_of, find_boards, parts_of
from editor.exchange.boards.questions import DATE_ORDER, LEAVE_OUT, MODE, Answers, Question
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import THE_NAME, BoardOrigin, mode_in_name
from editor.exchange.boards.splitting import Part
from editor.exchange.dates import DateOrder, date_in_name
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import SCRIPTS, document_in
from editor.exchange.limits import MOST_BYTES
from editor.exchange.reading import read_bytes
from editor.games.abilities import Adoptable, TeamListed
from editor.games.protocol import Progress, no_progress
from editor.messages.errors import BadInput, Refused, errors_about
from editor.messages.phrases import valid_unicode
from editor.store.origins import Origins

# Files of these kinds are read only if they are named, and not as part of a folder.
_ONLY_BY_NAME = (".jsonl", ".csv", ".tsv", ".xlsx", ".txt")
_DATED_FOLDERS = ("%Y", "%m", "%d", "%Y-%m", "%Y%m", "%Y-%m-%d", "%Y%m%d")
_MOST_FILES = 100_000
_FILES_TRIED = 20


def read_archive(
    desk: Desk,
    path: Path,
    answers: Answers,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
    *,
    to_learn: bool = False,
) -> GameArchive:
    """Reads a folder, or one file. Raises BadInput only if there is nothing to read.

    `to_learn` reads a file's siblings too, and sets aside the formats that are declared.
    """
    if not (path.is_file() or path.is_dir()):
        raise BadInput("unreadable", f"{path} is not a folder or a file.")
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    is_of_json = path.is_dir() or path.suffix.lower() in (".json", *SCRIPTS)
    names = [path.name]
    if path.is_dir():
        names = names_below(folder)
    elif to_learn and is_of_json:
        folder, names = _with_siblings(path.resolve())
    if len(names) > _MOST_FILES:
        fault = f"{path} holds over {_MOST_FILES:,} files"
        raise BadInput("too_large", f"{fault}. Name the folder that has the game's puzzles.")
    archive = GameArchive(folder, answers, every_name=names)
    if path.is_dir() or len(names) > 1:
        archive.passed_over = [valid_unicode(n) for n in names if n.lower().endswith(_ONLY_BY_NAME)]
        names = [name for name in names if name.lower().endswith((".json", *SCRIPTS))]
    if not names:
        advice = " To adopt a sheet or a text file, name it." if archive.passed_over else ""
        raise BadInput("empty_file", f"{path} holds no .json files.{advice}")
    reader = dataclasses.replace(desk.reader, formats=()) if to_learn else desk.reader
    origins = Origins(desk.workspace)
    known_root = _recorded_root(origins, archive, names)
    if DATE_ORDER in archive.answers:
        archive.order = DateOrder(archive.answers[DATE_ORDER])

    def advance(title: str, done: int, total: int) -> None:
        progress(title, done, total)
        if is_cancelled():
            raise Refused("cancelled", "Stopped. Nothing was changed.")

    with errors_about(path) if len(names) == 1 and path.is_file() else contextlib.nullcontext():
        puzzles = _Reader(desk, reader, archive, is_one_file=path.is_file() and len(names) == 1)
        found = puzzles.read(names, advance)
    dating.give_slots(desk, archive, found)
    _move_root(archive, known_root or _root(desk, archive, is_named=path.is_dir()))
    return archive


def _with_siblings(path: Path) -> tuple[Path, list[str]]:
    """The files beside one, or in the other folders of days or months where it is in one."""
    folder = path.parent
    while re.fullmatch(r"[\d-]{2,10}", folder.name) and folder.parent != folder:
        folder = folder.parent
    depth = len(path.relative_to(folder).parts) - 1
    paths = folder.glob("[0-9]*/" * depth + "[!.]*")
    return folder, sorted(each.relative_to(folder).as_posix() for each in paths if each.is_file())


class _Reader:
    """Finds the puzzles in an archive's files, and notes the files that have none."""

    def __init__(
        self, desk: Desk, reader: BoardReader, archive: GameArchive, *, is_one_file: bool
    ) -> None:
        self._desk = desk
        self._reader = reader
        self._archive = archive
        self._is_one_file = is_one_file
        self._unread_scripts: dict[str, BadInput] = {}
        listed = (game for game in desk.catalog.games.values() if isinstance(game, TeamListed))
        names = filter(None, (game.team_list_name(desk.context) for game in listed))
        self._word_lists = {desk.team_lists.path(name).resolve() for name in names}

    def read(self, names: list[str], advance: Progress) -> list[OldPuzzle]:
        puzzles: list[OldPuzzle] = []
        split: list[tuple[OldFile, list[Part], BoardOrigin]] = []
        for done, name in enumerate(names):
            advance("Reading files", done, len(names))
            if self._is_set_aside(name):
                self._archive.others.append(OldFile(name))
                continue
            try:
                source = self._source(name)
                if file := self._json_file(name):
                    parts = parts_of(file.document, self._reader, source)
                    split.append((file, parts, source._replace(is_alone=len(parts) == 1)))
                elif self._is_one_file:
                    puzzles += self._rows(name, source)
            except BadInput as error:
                if self._is_one_file:
                    raise
                self._archive.leave_out(name, error)
        documents = [(part.document, source) for _, parts, source in split for part in parts]
        try:
            agreed = agreed_readings(self._reader, documents)
        except Question as question:
            for file, _, _ in split:
                self._archive.leave_out(file.name, question)
            return []
        by_file = []
        for done, (file, parts, source) in enumerate(split):
            advance("Finding the puzzles", done, len(split))
            by_file.append((file, [*self._puzzles_in(file, parts, source._replace(agreed=agreed))]))
        puzzles += self._without_other_files(by_file)
        # Most scripts are the game's own code. They matter only if the puzzles must be among them.
        shapes = {skeleton(old.file.name) for old in puzzles if old.has_a_board}
        for name, cause in self._unread_scripts.items():
            if not shapes or skeleton(name) in shapes:
                self._archive.leave_out(name, cause)
        return puzzles

    def _is_set_aside(self, name: str) -> bool:
        """Whether a person has said that a file is no daily puzzle, or is the game's word list."""
        if self._word_lists and (self._archive.root / name).resolve() in self._word_lists:
            return True
        path, answers = (self._archive.root / name).as_posix(), self._archive.answers
        named = (key for key in answers if key.startswith("file:") and answers[key] == LEAVE_OUT)
        return any(path.endswith(key.replace("file:", "/", 1)) for key in named)

    def _source(self, name: str) -> BoardOrigin:
        archive, catalog = self._archive, self._desk.catalog
        source = BoardOrigin(archive.root / name, answers=archive.answers, has_shipped=True)
        if MODE in archive.answers:
            source = source._replace(mode=catalog.mode(archive.answers[MODE]).name)
        else:
            paths = PurePosixPath(name), PurePosixPath(archive.root.name)
            mode = next(filter(None, (mode_in_name(path, catalog.modes) for path in paths)), None)
            # There is no Kids Mega. That name gets the file refused, whereas with no mode a board
            # meant for children would be adopted, by its size, as a Mega.
            if mode in (*catalog.modes, "kids-mega"):
                source = source._replace(mode=mode, mode_from=THE_NAME)
        if source.mode and source.mode in catalog.modes:
            require_adoptable(self._desk, source.mode)
        return source

    def _json_file(self, name: str) -> OldFile | None:
        """None for a sheet, for JSON Lines, and for a script that is more than data."""
        is_a_script = name.lower().endswith(SCRIPTS)
        if not (is_a_script or name.lower().endswith(".json")):
            return None
        try:
            content = read_bytes(self._archive.root / name, MOST_BYTES)
            return OldFile(name, content, document_in(name, content))
        except BadInput as error:
            if is_a_script and not self._is_one_file:
                self._unread_scripts[name] = error
                return None
            if not is_a_script and self._is_one_file and error.code == "bad_json":
                return None
            raise

    def _rows(self, name: str, source: BoardOrigin) -> list[OldPuzzle]:
        path = self._archive.root / name
        try:
            boards = find_boards(path, self._reader, source, self._archive.order)
        except BadInput as error:  # The caller names the file.
            error.message = error.message.removeprefix(f"{path}: ")
            raise
        if not boards:
            raise BadInput("empty_file", "It holds no boards.")
        return [OldPuzzle(OldFile(name), Part(b.document), b, len(boards) == 1) for b in boards]

    def _puzzles_in(
        self, file: OldFile, parts: list[Part], source: BoardOrigin
    ) -> Iterator[OldPuzzle]:
        for number, part in enumerate(parts, 1):
            found = board_of(part, f"board {number}", self._reader, source)
            form = found.board.form
            if form is None and not found.fault and isinstance(part.document, dict):
                with contextlib.suppress(BadInput):  # It has Handcap's own keys.
                    form = self._reader.read(part.document, source, keeps=False).form
            yield OldPuzzle(file, part, found, len(parts) == 1, form)

    def _without_other_files(
        self, by_file: list[tuple[OldFile, list[OldPuzzle]]]
    ) -> list[OldPuzzle]:
        """Sets aside the files that have no board, and are not named as those with one are."""
        with_a_board = [file for file, each in by_file if any(p.has_a_board for p in each)]
        shapes = {skeleton(file.name) for file in with_a_board}
        # A file for a day that has its puzzle is something else, such as the day's clues.
        days = {None, *(date_in_name(PurePosixPath(file.name)) for file in with_a_board)}
        puzzles = []
        for file, in_it in by_file:
            day = date_in_name(PurePosixPath(file.name))
            is_named_so = skeleton(file.name) in shapes or day not in days
            if shapes and not is_named_so:
                self._archive.others.append(file)
            elif in_it:
                puzzles += in_it
            elif self._is_one_file:
                raise BadInput("empty_file", "It holds no boards.")
            else:
                self._archive.leave_out(file.name, BadInput("empty_file", "It holds no boards."))
        return puzzles


def require_adoptable(desk: Desk, mode: str) -> Adoptable:
    game = desk.catalog.game(mode)
    if not isinstance(game, Adoptable):
        raise BadInput("wrong_game", f"A {game.name} puzzle cannot be adopted.")
    return game


# The folder from which the game's files are named


def _recorded_root(origins: Origins, archive: GameArchive, names: list[str]) -> Path | None:
    """The root that an earlier adoption of these files had. Its answers then hold for them too."""
    for name in names[:_FILES_TRIED]:
        path = archive.root / name
        for root in (archive.root, *archive.root.parents[:3]):
            file = origins.files.get(path.relative_to(root).as_posix())
            with contextlib.suppress(BadInput):
                if file and (len(file.puzzles) > 1 or file.content == read_bytes(path, MOST_BYTES)):
                    adoption = next(a for a in reversed(origins.adoptions) if file in a.files)
                    archive.answers = {**adoption.answers, **archive.answers}
                    return root
    return None


def _root(desk: Desk, archive: GameArchive, *, is_named: bool) -> Path:
    """The archive's folder, or one above it if that folder's name is only a mode or a date.

    A folder that a person named is the root, unless other modes have folders beside it.
    """
    root, puzzles = archive.root, archive.puzzles
    while puzzles and root.parent != root:
        name = root.name.lower()
        path = (archive.root / puzzles[0].file.name).relative_to(root.parent).as_posix()
        formats = (form.file for form in desk.settings.formats)
        is_declared = any(patterns.expression(file).fullmatch(path) for file in formats)
        is_a_date = all(name in map(p.date.strftime, _DATED_FOLDERS) for p in puzzles)
        is_a_mode = all(name == p.mode or name in p.texts for p in puzzles)
        if is_a_mode and is_named and not _has_a_twin(root, puzzles[0].file):
            is_a_mode = False
        if not (is_declared or is_a_mode or (is_a_date and not is_named)):
            break
        root = root.parent
    return root


def _has_a_twin(folder: Path, file: OldFile) -> bool:
    """Whether a folder beside this one has files that are named alike, and is no copy of it."""
    for other in folder.parent.glob("[!.]*/"):
        with contextlib.suppress(OSError):
            is_a_copy = (other / file.name).is_file() and (
                other / file.name
            ).read_bytes() == file.content
            paths = other.glob(re.sub(r"\d", "[0-9]", file.name))
            if other.is_dir() and other != folder and not is_a_copy and any(paths):
                return True
    return False


def _move_root(archive: GameArchive, root: Path) -> None:
    prefix = archive.root.relative_to(root)
    for file in {*archive.others, *(puzzle.file for puzzle in archive.puzzles)}:
        file.name = (prefix / file.name).as_posix()
    archive.every_name = [(prefix / name).as_posix() for name in archive.every_name]
    archive.root = root
