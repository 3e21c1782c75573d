"""Copies to the web server's folder what is due, and nothing that is not."""

import datetime as dt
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

_MAY_BAR = "A house change that cannot be read may bar a word, so nothing new is published."
_GONE = "It was approved, but the file is gone."


@dataclass
class PublishResult:
    """The outcome of publishing to a folder."""

    copied: list[str] = field(default_factory=list)
    unchanged: int = 0
    not_due: int = 0
    withheld: list[FileFinding] = field(default_factory=list)
    still_served: list[FileFinding] = field(
        default_factory=list
    )  # what should not be, and is there
    barred: list[PuzzleWord] = field(default_factory=list)  # the words behind any of those
    advisories: list[FileFinding] = field(default_factory=list)  # about those just copied
    strays: list[str] = field(default_factory=list)  # puzzles there that are not due, or not ours

    @property
    def faults(self) -> list[FileFinding]:
        return [*self.withheld, *self.still_served]

    def report(self) -> JsonObject:
        return {
            "copied": self.copied,
            "unchanged": self.unchanged,
            "not_due": self.not_due,
            "withheld": [note._asdict() for note in self.faults],
            "barred": [each.report() for each in self.barred],
            "advisories": [note._asdict() for note in self.advisories],
            "strays": self.strays,
        }

    def describe(self) -> list[str]:
        to_mend = f"; {len(self.faults):,} to put right" if self.faults else ""
        return [
            *(f"Withheld {note.file}: {note.message}" for note in self.withheld),
            *(f"Still served {note.file}: {note.message}" for note in self.still_served),
            *(f"Copied {note.file}, but {note.message}" for note in self.advisories),
            *(
                f"{name} is there, but is not due, not approved, or named otherwise now. Remove it."
                for name in self.strays
            ),
            f"Copied {counted(len(self.copied), 'file')}; {self.unchanged:,} already there; "
            f"{self.not_due:,} not yet due{to_mend}.",
        ]


def publishing_folder(desk: Desk) -> Path | None:
    """The folder that the settings say players are served from, if it is one."""
    site = served.published_site(desk)
    return site.path if isinstance(site, Folder) else None


def awaits_publishing(desk: Desk, date: dt.date) -> bool:
    """Whether a change to this date's puzzle reaches players only once it is published."""
    return bool(desk.settings.published) and desk.may_be_live(date)


def publish(desk: Desk, folder: Path | None = None) -> PublishResult:
    target = _prepared(desk, folder or publishing_folder(desk))
    result, slots, pinned = PublishResult(), desk.archive.slots(), set[str]()
    due = {serving.file_name(desk, slot): slot for slot in slots if desk.may_be_live(slot[0])}
    result.not_due = len(slots) - len(due)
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
        FileFinding(*each) for each in serving.originals_left(desk, target).values()
    ]
    result.withheld += [FileFinding(each.id, each.message) for each in desk.house.damaged]
    there = {*filter(slot_of, json_names(target)), *serving.files_in(desk, target)}
    absent = dict(_due_without_a_puzzle(desk, target, there))
    result.withheld += [FileFinding(name, message) for name, message in sorted(absent.items())]
    lost = {name for name, message in absent.items() if message == _GONE}
    result.strays = sorted(there - due.keys() - lost)
    return result


def _prepared(desk: Desk, folder: Path | None) -> Path:
    """The folder to publish to, once it exists and holds nothing that a killed run left."""
    if folder is None:
        raise BadInput("usage", 'Name a folder, or set "published" in handcap.toml to one.')
    target = folder.resolve()
    if _is_ours(desk, target):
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


def _due_without_a_puzzle(desk: Desk, target: Path, there: set[str]) -> Iterator[tuple[str, str]]:
    """The due slots that have records and no puzzle, where a person must hear of it."""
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
        elif name in there and served.is_known(desk, slot, target / name):
            yield name, "It was withdrawn, but is being served. Remove it, or approve another."


def _is_ours(desk: Desk, folder: Path) -> bool:
    workspace = desk.workspace
    own = workspace.approved, workspace.queue, workspace.house
    return folder == workspace.root or any(map(folder.is_relative_to, own))


def lacking(desk: Desk, start: dt.date, days: int) -> list[Cell]:
    """The enabled slots that have no puzzle, or one that would be withheld."""
    enabled = (cell for cell in cells(desk, start, days) if cell.mode in desk.settings.modes)
    barred, site = barred_words.by_slot(desk), publishing_folder(desk)

    def is_ready(cell: Cell) -> bool:
        slot = cell.date, cell.mode
        is_stopped = slot in barred or (site and tombstones.objection(desk, site, slot))
        return cell.state == "approved" and not is_stopped and _may_go(desk, slot)

    return [cell for cell in enabled if not is_ready(cell)]


def _may_go(desk: Desk, slot: Slot) -> bool:
    try:
        _require_undisputed(desk, slot)
        _prove(desk, slot, _as_approved(desk, slot))
    except BadInput:
        return False
    return True


def _require_undisputed(desk: Desk, slot: Slot) -> None:
    if conflict := desk.conflict_over(slot):
        raise BadInput("conflict", conflict.refusal)
    last = desk.records.latest.get(slot_chain(*slot))
    if last and not last.has_puzzle:
        message = "Its slot's puzzle was taken back, and no record says that this one is approved."
        raise BadInput("bad_file", f'{message} See "handcap verify".')


def _as_approved(desk: Desk, slot: Slot) -> AnyPuzzle:
    """A slot's puzzle. Raises BadInput if the file is unreadable or has been changed."""
    published, record = desk.archive.published(*slot), desk.archive.record(*slot)
    if record and not desk.ledger.is_in_approved(record):
        raise BadInput("bad_file", 'It differs from what was approved. See "handcap verify".')
    return published


def _prove(desk: Desk, slot: Slot, published: AnyPuzzle) -> list[str]:
    """The advisories of a puzzle that may go to players. Raises BadInput for one that may not."""
    if desk.house.damaged:
        raise BadInput("bad_file", _MAY_BAR)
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


def _kids_advisories(desk: Desk, mode: str, published: AnyPuzzle) -> Iterator[str]:
    """Where a Kids puzzle has not kept up with the marks, as one approved long ago may not have."""
    if desk.catalog.modes[mode].audience is not Audience.KIDS:
        return
    facts, words = desk.context.vocabulary.facts, published.words
    unread = [word for word in words if not facts(word).is_vetted]
    if unread and not desk.settings.require_sign_off:  # which may exempt bonus words
        yield f"nobody has marked {some_words(unread)}. Read them in the Kids view."
    listed = (word for word in words if words[word] is Verdict.LISTED)
    if too_hard := [word for word in listed if facts(word).mark is Mark.TOO_HARD]:
        yield f"it requires {some_words(too_hard)}, since marked too hard. Amend it."


def _publish_one(
    desk: Desk, slot: Slot, target: Path, pinned: set[str], result: PublishResult
) -> None:
    name, form = serving.file_name(desk, slot), serving.format_for(desk, slot[1])
    path, game = target / name, desk.catalog.game(slot[1])
    if not path.parent.resolve().is_relative_to(target) or _is_ours(desk, path.parent.resolve()):
        raise BadInput("bad_format", "Its name leads outside the folder, or into the workspace.")
    _require_undisputed(desk, slot)
    ours = _content_of(desk.workspace.puzzle_file(*slot))
    puzzle, content, advisories = parse_puzzle(decode(ours)), None, []
    if form or not files.has_content(path, ours):
        published = _as_approved(desk, slot)
        puzzle, there = published.fields, serving.document_at(path)
        content = serving.content_for(desk, slot, published, ours, there)
        if content is not None and files.has_content(path, content):
            content = None
        if content is not None:
            advisories = [
                *_prove(desk, slot, published),
                *_kids_advisories(desk, slot[1], published),
            ]
    # A word list goes first, so that no game meets a puzzle without it.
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
        if not form and (other := desk.settings.format_of(game.name)):
            message = f"it is in Handcap's shape: [{other.TABLE}] is for {other.sole_mode}."
            advisories.append(message)
        result.copied.append(name)
        result.advisories += [FileFinding(name, message) for message in advisories]
    if revision_in(puzzle) > 1 and not files.has_content(path, ours):
        served.note_revision(desk, slot, path, revision_in(puzzle))


def _publish_word_list(desk: Desk, version: str, target: Path, result: PublishResult) -> None:
    read_published(desk.workspace.approved, version)
    words, path = _content_of(pin_file(desk.workspace.approved, version)), pin_file(target, version)
    if files.has_content(path, words):
        _let_anyone_read(path, target)
    else:
        with desk.workspace.locked():
            files.replace(path, words, target, is_public=True)
        result.copied.append(f"lexicons/{version}.json")


def _content_of(approved: Path) -> bytes:
    """An approved file's bytes, the same from every copy of the workspace."""
    return files.with_own_line_ends(read_bytes(approved, 20 * MEGABYTE))


def _let_anyone_read(served: Path, target: Path) -> None:
    """Opens up a file that is served already, and the folders between it and the site's own."""
    for path in takewhile(lambda path: path != target, [served, *served.parents]):
        files.let_anyone_read(path)
