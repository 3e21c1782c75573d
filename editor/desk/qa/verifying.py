"""Verifies every puzzle in a folder, and reports every fault that it finds.

A workspace's approved/ is also checked against the records of what was approved. Any other folder,
such as a copy of the site, is "bare": it has no records, so those checks are skipped.
"""

import codecs
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeGuard

from editor.desk.core.archive import read_as_recorded
from editor.desk.core.conflicts import Kind
from editor.desk.core.days import is_over
from editor.desk.core.desk import Desk
from editor.desk.site import served
from editor.desk.site.homes import Homes
from editor.desk.site.leftovers import names_below
from editor.desk.site.site_map import serves_its_dictionary
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import document_in
from editor.exchange.game_format.places import value_at
from editor.exchange.reading import MEGABYTE, decode_verbatim, read_bytes, with_lf
from editor.games.abilities import TeamListed
from editor.games.protocol import AnyPuzzle, Progress, no_progress
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, quoted, some_words, valid_unicode
from editor.store.formats import Record
from editor.store.ledger import slot_chain
from editor.store.pins import Pins, pin_file, read_published
from editor.store.puzzles import Slot, json_names, slot_of
from editor.store.workspace import Workspace, puzzle_name
from editor.words.lexicon import VERSION_NAME

WITHDRAWN = "It was withdrawn, but its file has reappeared. It will not be published. Delete it."
_MOST_WORDS_NAMED = 8
# The checks that are skipped where there are no records.
_NEED_THE_RECORDS = (
    "traceable words that are missing though nobody discarded them",
    "files that differ from what was approved, or are gone",
    "whether a blocked or unsuitable word was ruled out only after approval",
)


class FileFinding(NamedTuple):
    file: str
    message: str


@dataclass
class Verification:
    """The outcome of verifying a folder."""

    checked: int = 0
    faults: list[FileFinding] = field(default_factory=list)
    advisories: list[FileFinding] = field(default_factory=list)
    skipped: tuple[str, ...] = ()  # the checks that need records, where there are none
    cancelled: bool = False
    # Those of the faults that are about missing words, each with its words.
    omissions: dict[FileFinding, Sequence[str]] = field(default_factory=dict)

    @property
    def other_faults(self) -> list[FileFinding]:
        """The rest. An adopted archive may lack words in every puzzle, and must not bury these."""
        return [fault for fault in self.faults if fault not in self.omissions]

    def report(self) -> JsonObject:
        return {
            "checked": self.checked,
            "faults": [note._asdict() for note in self.faults],
            "advisories": [note._asdict() for note in self.advisories],
            "skipped": self.skipped,
        }

    @property
    def summary(self) -> str:
        if not (self.checked or self.faults or self.cancelled):
            return "There are no puzzle files to check. Is this the right folder?"
        outcome = "Stopped after" if self.cancelled else "Checked"
        advisories = "advisory" if len(self.advisories) == 1 else "advisories"
        text = (
            f"{outcome} {counted(self.checked, 'puzzle')}: "
            f"{counted(len(self.faults), 'fault')}, {len(self.advisories):,} {advisories}."
        )
        if self.omissions:
            lacking, others = len(self.omissions), len(self.other_faults)
            text += f" Missing words account for {lacking:,}, and other faults for {others:,}."
        if self.skipped:
            skipped = "; ".join(self.skipped)
            text += f" There is no approval history here, so these were not checked: {skipped}."
        return text


def verify(
    desk: Desk,
    folder: Path | None = None,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
    only: Iterable[str] | None = None,
) -> Verification:
    """Verifies a folder of puzzles, by default the desk's approved/, or `only` some of its files.

    If `folder` is a workspace or its approved/, that workspace's records are used.
    """
    if folder is not None:
        if not folder.is_dir():
            raise BadInput("unreadable", f"{folder} is not a folder.")
        folder = folder.resolve()
        for workspace in map(Workspace, (folder, folder.parent)):
            if workspace.exists and folder in (workspace.root, workspace.approved):
                if workspace.root != desk.workspace.root:
                    desk = Desk(workspace, catalog=desk.catalog, now=desk.now)
                folder = None
                break
    return _Verifier(desk, folder).run(progress, is_cancelled, only)


class _Verifier:
    """One run of `verify` over a folder."""

    def __init__(self, desk: Desk, bare_folder: Path | None) -> None:
        self._desk = desk
        self._folder = bare_folder or desk.workspace.approved
        self._has_records = not bare_folder and bool(desk.records.latest or desk.records.damaged)
        self._pins = Pins(bare_folder) if bare_folder else desk.archive.pins
        self._homes = Homes(desk) if bare_folder else None
        # For finding repeats: the first file to have each board, by game and fingerprint.
        self._boards: dict[tuple[str, str], str] = {}
        self._pinned: set[str] = set()  # the word lists that the puzzles name
        self._result = Verification(skipped=() if self._has_records else _NEED_THE_RECORDS)

    def run(
        self, progress: Progress, is_cancelled: Callable[[], bool], only: Iterable[str] | None
    ) -> Verification:
        result = self._result
        present = self._puzzle_files()
        names = sorted(present if only is None else only)
        if only is not None:
            self._remember_boards(excluding=set(names))
        for done, name in enumerate(names):
            progress("Verifying puzzles", done, len(names))
            if is_cancelled():
                result.cancelled = True
                return result
            result.checked += 1
            try:
                for finding in self._findings(name):
                    self._note(name, finding)
            except BadInput as error:
                self._note(name, Finding(error.message))
        if only is None:
            self._check_pins()
            self._check_records(present)
            self._check_workspace()
        return result

    def _puzzle_files(self) -> set[str]:
        """The folder's JSON files or, for a site, those named as the game's puzzles are."""
        names, homes = json_names(self._folder), self._homes
        if homes is None:
            return names
        below = names_below(self._folder)
        theirs = {name for name in below if name in homes.origins.files or homes.forms_naming(name)}
        others = [patterns.expression(file.file) for file in self._desk.settings.site_files]
        names = {name for name in names if not any(other.fullmatch(name) for other in others)}
        return theirs | {name for name in names if slot_of(name) or not theirs}

    def _remember_boards(self, excluding: set[str]) -> None:
        """Notes the boards that are not being verified now, since a puzzle may repeat one."""
        for last in self._desk.records.latest.values():
            if last.has_puzzle and last.date and last.mode in self._desk.catalog.modes:
                game = self._desk.catalog.game(last.mode)
                name = puzzle_name(last.date, last.mode)
                if name not in excluding:
                    self._boards.setdefault((game.name, last.board.fingerprint), name)

    def _note(self, name: str, finding: Finding) -> None:
        notes = self._result.advisories if finding.is_advisory else self._result.faults
        notes.append(FileFinding(valid_unicode(name), finding.message))
        if finding.missing:
            self._result.omissions[notes[-1]] = finding.missing

    def _findings(self, name: str) -> Iterator[Finding]:
        """What is wrong with one file. Raises BadInput for a fault that stops further checks."""
        desk = self._desk
        content = read_bytes(self._folder / name, 20 * MEGABYTE)
        text = decode_verbatim(content)
        slot = slot_of(name)
        if text.encode() != content.removeprefix(codecs.BOM_UTF8):
            yield Finding("It is not saved as UTF-8, which games expect.")
        if self._has_records and desk.archive.is_a_copy(name):
            message = "It is a sync tool's copy, which is never published. Delete it."
            yield Finding(message, is_advisory=True)
            return
        if slot and self._has_records and desk.archive.holds_withdrawn(*slot):
            yield Finding(WITHDRAWN)
            return
        has_records = slot and self._has_records and slot_chain(*slot) not in desk.records.damaged
        record = desk.archive.record(*slot) if slot and has_records else None
        if self._homes and (name in self._homes.origins.files or self._homes.forms_naming(name)):
            yield from self._in_the_games_file(self._homes, name, document_in(name, content))
            return
        puzzle = read_as_recorded(with_lf(text), record)
        if has_records:
            yield from self._against_record(puzzle, record)
        yield from self._in_a_puzzle(name, slot, puzzle, record, self._pins)

    def _in_the_games_file(self, homes: Homes, name: str, document: object) -> Iterator[Finding]:
        """What is wrong with each puzzle that a format or an adoption finds in a site's file."""
        desk = self._desk
        # A site has no word lists if the game's format names none, so use the workspace's.
        pins = self._pins if (self._folder / "lexicons").is_dir() else desk.archive.pins
        places = served.places_in(homes, name, document)
        if not places:
            yield Finding("No puzzle is where the game's format has it.")
        self._result.checked += max(len(places) - 1, 0)
        for slot, (place, home) in sorted(places.items(), key=lambda pair: pair[0]):
            which = f"{slot[0]} {slot[1]}" if len(places) > 1 else ""
            try:
                puzzle = served.as_a_puzzle(desk, slot, value_at(document, place), home.form)
                findings = [*self._in_a_puzzle(f"{name} {which}".strip(), slot, puzzle, None, pins)]
            except BadInput as error:
                findings = [Finding(error.message)]
            for finding in findings:
                yield finding._replace(message=f"{which}: {finding.message}") if which else finding

    def _in_a_puzzle(
        self, name: str, slot: Slot | None, puzzle: JsonObject, record: Record | None, pins: Pins
    ) -> Iterator[Finding]:
        desk = self._desk
        yield from map(Finding, name_faults(slot, puzzle))
        desk.catalog.recall(puzzle)
        mode = self._mode_of(puzzle, slot)
        if "mode" not in puzzle:
            yield Finding('It has no "mode".')
        puzzle = puzzle | {"mode": mode}  # so that the rest can still be verified
        game = desk.catalog.game(mode)
        published = desk.archive.with_record(game, puzzle, record, pins)
        yield from game.verify(published, desk.context)
        if slot and record:
            yield from self._against_the_teams_list(slot, published)
        # If either of these raises, `game.verify` has already reported the cause.
        with contextlib.suppress(BadInput):
            self._pinned.update(filter(VERSION_NAME.fullmatch, published.pinned))
        with contextlib.suppress(BadInput):
            board = game.name, published.signature.fingerprint
            if (first := self._boards.setdefault(board, name)) != name:
                yield Finding(f"It repeats the board of {first}.")

    def _against_the_teams_list(self, slot: Slot, published: AnyPuzzle) -> Iterator[Finding]:
        """A puzzle's word list is frozen, but a game that is not served it goes by today's."""
        desk = self._desk
        game = desk.catalog.game(slot[1])
        if isinstance(game, TeamListed) and not is_over(slot[0], desk.now()):
            with contextlib.suppress(BadInput):  # `game.verify` has reported the cause.
                drift = game.team_list_drift(published, desk.context)
                if drift and not serves_its_dictionary(desk, slot):
                    yield Finding(drift, is_advisory=True)

    def _mode_of(self, puzzle: JsonObject, slot: Slot | None) -> str:
        """The mode that the puzzle states, or else the one in its file name."""
        modes = self._desk.catalog.modes
        stated = puzzle.get("mode")
        if isinstance(stated, str) and stated in modes:
            return stated
        if slot and slot[1] in modes:
            return slot[1]
        raise BadInput("bad_file", "It has no mode that Handcap knows, so it cannot be verified.")

    def _against_record(self, puzzle: JsonObject, record: Record | None) -> Iterator[Finding]:
        if record is None or record.puzzle is None:
            yield Finding('It was never approved in Handcap. If it is yours, run "handcap adopt".')
        elif not self._desk.ledger.is_in_approved(record):
            difference = _difference(record.puzzle, puzzle)
            yield Finding(f"It differs from what was approved: {difference}.")

    def _check_pins(self) -> None:
        for version in sorted(self._pinned):
            try:
                # approved/ must have the list, for games to load. A bare folder need not.
                if self._has_records or pin_file(self._folder, version).exists():
                    read_published(self._folder, version)
            except BadInput as error:
                name = f"lexicons/{version}.json"
                self._note(name, Finding(error.message.removeprefix(f"{name}: ")))

    def _check_workspace(self) -> None:
        for problem in self._desk.house.damaged:  # It might block a word in any puzzle.
            self._note(problem.id, Finding(problem.message))
        if self._folder == self._desk.workspace.approved:
            named = {note.file for note in self._result.faults}
            for conflict in self._desk.conflicts:
                if not (conflict.kind is Kind.MERGE and conflict.files[0] in named):
                    self._note(conflict.files[-1], Finding(f"A conflict. {conflict.refusal}"))

    def _check_records(self, present: set[str]) -> None:
        if not self._has_records:
            return
        for problem in self._desk.records.damaged.values():
            self._note(problem.id, Finding(problem.message))
        for last in self._desk.records.latest.values():
            if last.has_puzzle and last.date:
                name = puzzle_name(last.date, last.mode)
                if name not in present:
                    self._note(name, Finding("It was approved, but the file is gone."))


def name_faults(slot: Slot | None, puzzle: JsonObject) -> Iterator[str]:
    """A sentence for each way in which a file's name disagrees with its content."""
    if slot is None:
        yield "Its name is not DATE-MODE.json."
        return
    for key, named in (("date", slot[0].isoformat()), ("mode", slot[1])):
        if key in puzzle and puzzle[key] != named:
            yield f'Its name says {named}, but its "{key}" is {quoted(puzzle[key])}.'


def _difference(approved: JsonObject, actual: JsonObject) -> str:
    """Names the keys that differ, with the words that differ where a key holds a word list."""
    parts = []
    for key in dict.fromkeys([*approved, *actual]):
        before, after = approved.get(key), actual.get(key)
        if before == after:
            continue
        part = quoted(key)
        if _is_word_list(before) and _is_word_list(after) and set(before) != set(after):
            part += f" ({some_words(sorted(set(before) ^ set(after)), _MOST_WORDS_NAMED)})"
        parts.append(part)
    return f"in {', '.join(parts)}" if parts else "in its layout only"


def _is_word_list(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
