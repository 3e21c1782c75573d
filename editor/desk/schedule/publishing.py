"""Copies the puzzles that are due to the folder that players are served from.

A puzzle is withheld if it:

- fails verification, unless it was adopted and so players have it already;
- is missing, withdrawn, in conflict, or no longer as it was approved;
- has a barred word, or a tombstone on the site;
- would replace a later revision, or a puzzle that this copy does not know.

A damaged house change withholds every new puzzle. Publishing never removes a puzzle: it reports
those that should not be there.
"""

import datetime as dt
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.desk.qa.verifying import WITHDRAWN, FileFinding, name_faults
from editor.desk.schedule import barred_words, served, tombstones
from editor.desk.schedule.calendar import Cell, cells
from editor.exchange.reading import MEGABYTE, decode, read_bytes
from editor.exchange.site import Folder
from editor.games.protocol import AnyPuzzle
from editor.games.published import Finding, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, some_words
from editor.store import files
from editor.store.ledger import slot_chain
from editor.store.pins import pin_file, read_published
from editor.store.puzzles import Slot, json_names, parse_puzzle, revision_in, slot_of
from editor.words.facts import Mark
from editor.words.verdict import Audience, Verdict

logger = logging.getLogger(__name__)

_HOUSE_LISTS_UNREADABLE = (
    "A change to the house lists cannot be read. It may block a word, so nothing new is published."
)
_GONE = "It was approved, but the file is gone."


@dataclass
class PublishResult:
    """The outcome of publishing to a folder."""

    copied: list[str] = field(default_factory=list)
    unchanged: int = 0
    not_due: int = 0
    withheld: list[FileFinding] = field(default_factory=list)
    # Puzzles that would be withheld, but are on the site already.
    still_served: list[FileFinding] = field(default_factory=list)
    barred: list[PuzzleWord] = field(default_factory=list)  # the barred words in either kind
    advisories: list[FileFinding] = field(default_factory=list)  # about the files just copied
    strays: list[str] = field(default_factory=list)  # on the site, but not due or not approved

    @property
    def faults(self) -> list[FileFinding]:
        return [*self.withheld, *self.still_served]

    def report(self) -> JsonObject:
        return {
            "copied": self.copied,
            "unchanged": self.unchanged,
            "not_due": self.not_due,
            "withheld": [note._asdict() for note in self.faults],
            "barred": [word.report() for word in self.barred],
            "advisories": [note._asdict() for note in self.advisories],
            "strays": self.strays,
        }

    def describe(self) -> list[str]:
        to_fix = f"; {len(self.faults):,} to put right" if self.faults else ""
        return [
            *(f"Withheld {note.file}: {note.message}" for note in self.withheld),
            *(f"Still served {note.file}: {note.message}" for note in self.still_served),
            *(f"Copied {note.file}, but {note.message}" for note in self.advisories),
            *(
                f"{name} is on the site, but is not due, is not approved, or now has another name. "
                "Remove it."
                for name in self.strays
            ),
            f"Copied {counted(len(self.copied), 'file')}; {self.unchanged:,} already there; "
            f"{self.not_due:,} not yet due{to_fix}.",
        ]


def publishing_folder(desk: Desk) -> Path | None:
    """The `published` setting, if it names a folder and not a web address."""
    site = served.published_site(desk)
    return site.path if isinstance(site, Folder) else None


def awaits_publishing(desk: Desk, date: dt.date) -> bool:
    """Whether a change to this date's puzzle reaches players only once it is published."""
    return bool(desk.settings.published) and desk.may_be_live(date)


def publish(desk: Desk, folder: Path | None = None) -> PublishResult:
    """Publishes to `folder`, or by default to the one in the settings.

    A problem with one puzzle withholds it and is added to the result's `faults`, and the run goes
    on. A failed write or a busy lock raises Refused instead; the files already copied stay.
    """
    target = _prepared(desk, folder or publishing_folder(desk))
    result = PublishResult()
    slots = desk.archive.slots()
    pinned: set[str] = set()  # the word lists that this run has published
    due = {serving.file_name(desk, slot): slot for slot in slots if desk.may_be_live(slot[0])}
    result.not_due = len(slots) - len(due)
    logger.info(
        "Publishing to %s. Puzzles due: %d. Not yet due: %d.", target, len(due), result.not_due
    )
    barred = barred_words.by_slot(desk)
    for name, slot in due.items():
        objection = tombstones.objection(desk, target, slot)
        if slot in barred and not objection:
            objection = barred_words.explain(desk, barred[slot])
            result.barred += barred[slot]
        if objection:
            notes = result.still_served if (target / name).exists() else result.withheld
            notes.append(FileFinding(name, objection))
            continue
        try:
            _publish_one(desk, slot, target, pinned, result)
        except BadInput as error:
            result.withheld.append(FileFinding(name, error.message))
    tombstones.leave(desk, target)
    result.still_served += [
        FileFinding(name, message)
        for name, message in serving.originals_left(desk, target).values()
    ]
    result.withheld += [FileFinding(problem.id, problem.message) for problem in desk.house.damaged]
    on_site = {*filter(slot_of, json_names(target)), *serving.files_in(desk, target)}
    absent = dict(_due_without_a_puzzle(desk, target, on_site))
    result.withheld += [FileFinding(name, message) for name, message in sorted(absent.items())]
    lost = {name for name, message in absent.items() if message == _GONE}
    result.strays = sorted(on_site - due.keys() - lost)
    _log_what_was_not_written(result)
    return result


def _log_what_was_not_written(result: PublishResult) -> None:
    for name, message in result.withheld:
        logger.info("Withheld %s. %s", name, message)
    for name, message in result.still_served:
        logger.info("Left %s on the site, though it should not be served. %s", name, message)
    for name in result.strays:
        logger.info("Left %s on the site, though it matches no puzzle that is due.", name)


def _prepared(desk: Desk, folder: Path | None) -> Path:
    """Checks and creates the folder to publish to, and clears an interrupted run's leftovers."""
    if folder is None:
        raise BadInput("usage", 'Name a folder, or set "published" in handcap.toml to one.')
    target = folder.resolve()
    if _is_workspace_folder(desk, target):
        raise BadInput("usage", f"{folder} is part of the workspace. Name a folder of its own.")
    if desk.workspace.root.is_relative_to(target):
        message = f"{folder} holds the workspace, with every future answer."
        raise BadInput("usage", f"{message} Serve a folder of its own, and name that.")
    if target.exists() and not target.is_dir():
        raise BadInput("usage", f"{folder} is a file. Name a folder to publish to.")
    served.require_agreed_settings(desk)
    serving.require_sound_names(desk)
    with files.writing(target):
        files.make_folder(target, is_public=True)
    if any(target.glob(files.TEMPORARY)):
        with desk.workspace.locked():  # Each file is written under this lock, so none is in use.
            files.sweep(target, files.TEMPORARY, dt.timedelta())
    return target


def _due_without_a_puzzle(desk: Desk, target: Path, on_site: set[str]) -> Iterator[tuple[str, str]]:
    """A file name and a message for each due slot whose puzzle is gone, if that is a problem."""
    for last in desk.records.latest.values():
        if not (last.date and last.puzzle and last.mode in desk.catalog.modes):
            continue
        slot = last.date, last.mode
        if desk.archive.has(*slot) or not desk.may_be_live(last.date):
            continue
        name = serving.file_name(desk, slot)
        if conflict := desk.conflict_over(slot):
            yield name, conflict.refusal
        elif last.has_puzzle:
            yield name, _GONE
        elif desk.archive.holds_withdrawn(*slot):
            yield name, WITHDRAWN
        elif name in on_site and served.is_known(desk, slot, target / name):
            yield name, "It was withdrawn, but is being served. Remove it, or approve another."


def _is_workspace_folder(desk: Desk, folder: Path) -> bool:
    workspace = desk.workspace
    reserved = workspace.approved, workspace.queue, workspace.house
    return folder == workspace.root or any(map(folder.is_relative_to, reserved))


def slots_not_ready(desk: Desk, start: dt.date, days: int) -> list[Cell]:
    """The enabled slots that have no puzzle, or one that would be withheld."""
    enabled = (cell for cell in cells(desk, start, days) if cell.mode in desk.settings.modes)
    barred, site = barred_words.by_slot(desk), publishing_folder(desk)

    def is_ready(cell: Cell) -> bool:
        slot = cell.date, cell.mode
        is_stopped = slot in barred or (site and tombstones.objection(desk, site, slot))
        return cell.state == "approved" and not is_stopped and _is_publishable(desk, slot)

    return [cell for cell in enabled if not is_ready(cell)]


def _is_publishable(desk: Desk, slot: Slot) -> bool:
    try:
        _require_undisputed(desk, slot)
        _verify(desk, slot, _as_approved(desk, slot))
    except BadInput:
        return False
    return True


def _require_undisputed(desk: Desk, slot: Slot) -> None:
    if conflict := desk.conflict_over(slot):
        raise BadInput("conflict", conflict.refusal)
    last = desk.records.latest.get(slot_chain(*slot))
    if last and not last.has_puzzle:
        message = (
            "The puzzle for this date and mode was withdrawn, and this one was never approved."
        )
        raise BadInput("bad_file", f'{message} See "handcap verify".')


def _as_approved(desk: Desk, slot: Slot) -> AnyPuzzle:
    """A slot's puzzle. Raises BadInput if the file is unreadable or has been changed."""
    published, record = desk.archive.published(*slot), desk.archive.record(*slot)
    if record and not desk.ledger.is_in_approved(record):
        raise BadInput("bad_file", 'It differs from what was approved. See "handcap verify".')
    return published


def _verify(desk: Desk, slot: Slot, published: AnyPuzzle) -> list[str]:
    """Returns a puzzle's advisories. Raises BadInput if it must not be published."""
    if desk.house.damaged:
        raise BadInput("bad_file", _HOUSE_LISTS_UNREADABLE)
    findings = [
        *map(Finding, name_faults(slot, published.fields)),
        *desk.catalog.game(slot[1]).verify(published, desk.context),
    ]
    faults = [finding.message for finding in findings if not finding.is_advisory]
    # Players already have an adopted puzzle, faults and all, so withholding it would not help.
    is_adopted = bool(published.approval) and published.approved is None
    if faults and not is_adopted:
        raise BadInput("bad_file", f'{faults[0]} See "handcap verify".')
    return [finding.message for finding in findings if finding.is_advisory]


def _kids_advisories(desk: Desk, mode: str, published: AnyPuzzle) -> Iterator[str]:
    """Advisories on a Kids puzzle's words that have no mark, or are now marked too hard."""
    if desk.catalog.modes[mode].audience is not Audience.KIDS:
        return
    facts, words = desk.context.vocabulary.facts, published.words
    unread = [word for word in words if not facts(word).is_vetted]
    # With sign-off on, the only unmarked words are bonus words that the team chose to exempt.
    if unread and not desk.settings.require_sign_off:
        yield f"nobody has marked {some_words(unread)}. Read them in the Kids view."
    listed = (word for word in words if words[word] is Verdict.LISTED)
    if too_hard := [word for word in listed if facts(word).mark is Mark.TOO_HARD]:
        yield f"it requires {some_words(too_hard)}, now marked too hard. Amend it."


def _publish_one(
    desk: Desk, slot: Slot, target: Path, pinned: set[str], result: PublishResult
) -> None:
    """Publishes one puzzle and its word lists. Raises BadInput if it must be withheld."""
    name = serving.file_name(desk, slot)
    form = serving.format_for(desk, slot[1])
    game = desk.catalog.game(slot[1])
    path = target / name
    folder = path.parent.resolve()
    if not folder.is_relative_to(target) or _is_workspace_folder(desk, folder):
        raise BadInput("bad_format", "Its name leads outside the folder, or into the workspace.")
    _require_undisputed(desk, slot)
    approved = _content_of(desk.workspace.puzzle_file(*slot))
    puzzle = parse_puzzle(decode(approved))
    content = None  # what to write, or None if the served file is already right
    advisories: list[str] = []
    if form or not files.has_content(path, approved):
        published = _as_approved(desk, slot)
        puzzle = published.fields
        content = serving.content_for(desk, slot, published, approved, serving.document_at(path))
        if content is not None and files.has_content(path, content):
            content = None
        if content is not None:
            advisories = [
                *_verify(desk, slot, published),
                *_kids_advisories(desk, slot[1], published),
            ]
    # Word lists go first, so that a game never loads a puzzle whose list is missing.
    for version in serving.lists_needed(desk, slot[1], puzzle):
        if version not in pinned:
            _publish_word_list(desk, version, target, result)
            pinned.add(version)
    if content is None:
        _let_anyone_read(path, target)
        result.unchanged += 1
    else:
        with desk.workspace.locked():
            served.require_replaceable(desk, slot, path, revision_in(puzzle))
            files.replace(path, content, target, is_public=True)
        logger.info(
            "Wrote %s in %s format, because the site did not have revision %d as approved.",
            name,
            "the game's own" if form else "Handcap's",
            revision_in(puzzle),
        )
        if not form and (other := desk.settings.format_of(game.name)):
            message = (
                f"it is in Handcap's own format, since [{other.TABLE}] in handcap.toml "
                f"is only for {other.sole_mode}."
            )
            advisories.append(message)
        result.copied.append(name)
        result.advisories += [FileFinding(name, message) for message in advisories]
    if revision_in(puzzle) > 1 and not files.has_content(path, approved):
        served.note_revision(desk, slot, path, revision_in(puzzle))


def _publish_word_list(desk: Desk, version: str, target: Path, result: PublishResult) -> None:
    read_published(desk.workspace.approved, version)
    words = _content_of(pin_file(desk.workspace.approved, version))
    path = pin_file(target, version)
    if files.has_content(path, words):
        _let_anyone_read(path, target)
    else:
        with desk.workspace.locked():
            files.replace(path, words, target, is_public=True)
        logger.info("Wrote lexicons/%s.json, a word list that a due puzzle needs.", version)
        result.copied.append(f"lexicons/{version}.json")


def _content_of(approved: Path) -> bytes:
    """An approved file's bytes, with the same line ends whichever system checked it out."""
    return files.with_own_line_ends(read_bytes(approved, 20 * MEGABYTE))


def _let_anyone_read(served: Path, target: Path) -> None:
    """Makes a served file, and its folders inside the site, readable by the web server."""
    for path in takewhile(lambda path: path != target, [served, *served.parents]):
        files.let_anyone_read(path)
