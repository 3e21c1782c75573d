"""Adopts puzzles that were made without Handcap, so that they become part of approved/.

Players may already have these puzzles, so their faults are reported but never corrected.
"""

import contextlib
import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.moving import dating, learning, walk
from editor.desk.moving.archive import read_archive, require_adoptable
from editor.desk.moving.drafts import FormatDraft, drafts_of
from editor.desk.moving.ladder_claims import claims_in
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle
from editor.desk.moving.replay import Replay, replay
from editor.desk.qa.verifying import FileFinding, Verification, verify
from editor.desk.site import served
from editor.desk.site.homes import Homes
from editor.exchange.boards.account import Account
from editor.exchange.boards.questions import Answers
from editor.exchange.game_format import reading
from editor.exchange.game_format.places import place_text
from editor.exchange.game_format.tables import GameFormat
from editor.exchange.reading import parse_json
from editor.games.models import tidy_key
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, quoted, span_of_days, valid_unicode
from editor.store import origins, pins
from editor.store.formats import Record, digest
from editor.store.ledger import slot_chain
from editor.store.proposals import Proposal, new_proposal
from editor.store.puzzles import Slot, envelope, puzzle_text, require_storable, revision_in, slot_of
from editor.store.workspace import puzzle_name
from editor.words.lexicon import Lexicon

logger = logging.getLogger(__name__)

_MOST_FILES_NAMED = 20


@dataclass
class Adoption:
    """The outcome of adopting an archive."""

    adopted: list[str] = field(default_factory=list)  # their names in approved/
    already: int = 0
    left_out: list[FileFinding] = field(default_factory=list)
    verification: Verification = field(default_factory=Verification)
    account: Account = field(default_factory=Account)
    passed_over: list[str] = field(default_factory=list)  # a folder's sheets and text files
    other_files: list[str] = field(default_factory=list)  # its JSON files that hold no puzzle
    replay: Replay = field(default_factory=Replay)
    team_lists: list[str] = field(default_factory=list)  # lines on the team's own word lists

    def report(self) -> JsonObject:
        return {
            "adopted": self.adopted,
            "already_adopted": self.already,
            "left_out": [note._asdict() for note in self.left_out],
            **{key: self.verification.report()[key] for key in ("faults", "advisories")},
            **self.account.report(),
            "passed_over": [*self.passed_over, *self.other_files],
            "replay": self.replay.report(),
            **({"word_lists": self.team_lists} if self.team_lists else {}),
        }

    @property
    def remarks(self) -> list[str]:
        """How the files were read, and what was not."""
        lines = [*self.account.lines(), *self.team_lists]
        if slots := sorted(filter(None, map(slot_of, self.adopted))):
            lines.append(f"Dated {span_of_days(slots[0][0], slots[-1][0])}.")
        if self.passed_over:
            names = ", ".join(map(quoted, self.passed_over))
            lines.append(f"Skipped, as they are not JSON: {names}. To adopt one, name that file.")
        if self.other_files:
            names = ", ".join(map(quoted, self.other_files[:_MOST_FILES_NAMED]))
            lines.append(f"Skipped, as they hold no puzzle of their own: {names}.")
        if self.replay.checked:
            lines.append(self.replay.summary)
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

    def publish(self, version: str, proposal: Proposal | None, made: Sequence[Lexicon]) -> None:
        """Copies a word list into approved/.

        A puzzle that named no list is given one that its game `made` in adopting it, or else
        today's, which is found by evaluating its `proposal`.
        """
        if version not in self._published:
            lexicon = next((pin for pin in made if pin.version == version), self.find(version))
            if not lexicon and proposal:
                game, board = proposal.game, Review.untouched(proposal).board
                todays = game.pins(game.evaluate(board, self._desk.context))
                lexicon = next((pin for pin in todays if pin.version == version), None)
            pins.publish(self._desk.workspace, lexicon or self._theirs.get(version))
            self._published.add(version)


def adopt(
    desk: Desk,
    path: Path,
    answers: Answers | None = None,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Adoption:
    """Adopts a folder of puzzles, or a file of them. `answers` settle what the files do not."""
    archive = read_archive(desk, path, answers or {}, progress, is_cancelled)
    drafts = drafts_of(desk, archive)
    replayed = Replay()
    with contextlib.suppress(BadInput):  # A template that cannot be read must not stop this.
        replayed = replay(desk, archive, drafts, progress) if drafts else replayed
    result = _adopt_archive(desk, archive, drafts, progress, is_cancelled)
    result.replay = replayed
    return result


def move_in(
    desk: Desk,
    learned: learning.LearnedFormat,
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Adoption:
    """The guided move's last step: adopts the archive, and saves its format if that may be saved.

    A workspace that has never had a board also takes the game's modes and their rules.
    """
    if desk.is_new:
        walk.follow_the_game(desk, learned.drafts)
    if learned.can_be_saved:
        learning.apply(desk, learned)
    return _adopt_archive(desk, learned.archive, learned.drafts, progress, is_cancelled)


def _adopt_archive(
    desk: Desk,
    archive: GameArchive,
    drafts: list[FormatDraft],
    progress: Progress = no_progress,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Adoption:
    """Records each puzzle by itself, so an interrupted run can simply be run again."""
    result = Adoption(left_out=[FileFinding(*pair) for pair in archive.left_out])
    result.team_lists = desk.team_list_accounts(old.mode for old in archive.puzzles)
    result.passed_over = archive.passed_over
    result.other_files = [valid_unicode(file.name) for file in archive.others]
    forms = {draft: draft.reading for draft in drafts}
    form_of = {old: forms[draft] for draft in drafts for old in draft.puzzles}
    known = {old for old in archive.puzzles if _is_known(desk, old, form_of.get(old))}
    # The files in approved/ are no site, and nothing is served from there.
    if not archive.root.is_relative_to(desk.workspace.approved):
        _record_origins(desk, archive, forms, known)
    lists = _WordLists(desk, archive.root)
    claims = claims_in(desk, archive.puzzles, archive.answers)
    misnamed: list[FileFinding] = []
    for done, old in enumerate(archive.puzzles):
        progress("Adopting puzzles", done, len(archive.puzzles))
        if is_cancelled():
            break
        try:
            fields, form = _fields(old, form_of.get(old)), form_of.get(old)
            if old in claims:
                fields = claims[old].added_to(fields)
            stated_date = dating.stated_date(old, archive.order)
            if old in known or not _adopt_one(desk, old.slot, old.text, fields, stated_date, lists):
                logger.info(
                    "Skipped %s, which is already the puzzle for %s %s.", old.place, *old.slot
                )
                result.already += 1
                continue
        except BadInput as error:
            result.left_out.append(FileFinding(old.place, error.message))
            continue
        logger.info("Adopted %s as the puzzle for %s %s.", old.place, *old.slot)
        result.adopted.append(puzzle_name(*old.slot))
        read = set(map(place_text, form.key_places if form else ()))
        if old in claims:
            read |= claims[old].keys
        unread = {key: value for key, value in old.found.board.unread.items() if key not in read}
        result.account.add(old.found.board._replace(unread=unread), old.fields)
        if dating.is_misnamed(desk, old, archive.order):  # `verify` sees only its new name.
            message = f"It came from {old.place}, whose name gives another date or mode."
            misnamed.append(FileFinding(puzzle_name(*old.slot), message))
    for place, message in result.left_out:
        logger.info("Did not adopt %s. %s", place, message)
    desk.refresh()
    result.verification = verify(desk, None, progress, is_cancelled, only=result.adopted)
    result.verification.faults += misnamed
    return result


def _is_known(desk: Desk, old: OldPuzzle, form: GameFormat | None) -> bool:
    """Whether it is a revision of the puzzle that its slot has, such as one that was published."""
    last = desk.records.latest.get(slot_chain(*old.slot))
    if last is None or not last.has_puzzle:
        return False
    if last.action == "adopt" and last.former == digest(parse_json(old.text)):
        return True
    with contextlib.suppress(BadInput):
        return bool(served.held(desk, old.slot, old.entry or old.part.document, form).puzzles)
    return False


def _record_origins(
    desk: Desk,
    archive: GameArchive,
    forms: dict[FormatDraft, GameFormat | None],
    known: set[OldPuzzle],
) -> None:
    """Notes each file whose content, or whose reading, the workspace does not have yet."""
    homes = Homes(desk)
    readings: list[origins.Reading] = []
    by_file = defaultdict(list)
    is_new = set()
    for draft, form in forms.items():
        if form:
            readings.append(origins.Reading(game=form.GAME, table=form.as_written()))
        for old in draft.puzzles:
            adoption = homes.adoption(old.slot) if old in known else None
            if old not in known and desk.is_taken(*old.slot):
                continue
            origin = homes.origin(old.slot)
            is_as_recorded = origin and (origin.file.path, origin.file.content) == (
                old.file.name,
                old.file.content,
            )
            if (old not in known or adoption or old.part.place) and not is_as_recorded:
                is_new.add(old.file)
            by_file[old.file].append(
                origins.AdoptedPuzzle(
                    date=old.date,
                    mode=old.mode,
                    place=old.part.place,
                    digest=adoption.former if adoption else digest(parse_json(old.text)),
                    reading=len(readings) - 1 if form else None,
                )
            )
    files = []
    for file, puzzles in by_file.items():
        if file in is_new and file.content is not None:
            with contextlib.suppress(BadInput):  # Handcap could not write a file of that name.
                files.append(
                    origins.AdoptedFile.of(valid_unicode(file.name), file.content, tuple(puzzles))
                )
    if files:
        earlier = [adoption.at + dt.timedelta(seconds=1) for adoption in homes.origins.adoptions]
        adoption_file = origins.AdoptionFile(
            at=max([desk.now(), *earlier]).astimezone(dt.UTC),  # Clocks may disagree.
            editor=desk.editor,
            answers=dict(archive.answers),
            readings=tuple(readings),
            files=tuple(files),
        )
        origins.save(desk.workspace, adoption_file)


def _fields(old: OldPuzzle, form: GameFormat | None) -> JsonObject:
    """A puzzle's fields, with those that only the whole archive shows, such as a theme's words."""
    if form is None or not form.keys:
        return old.fields
    # Beside Handcap's own keys the others are kept too, but a second copy would go stale.
    read = {tidy_key(place_text(places[0])) for places in form.keys.values()}
    stale = read - {own.partition(".")[0] for own in form.keys} - {*form.NEEDED}
    fields = reading.read(form, old.entry) | {k: v for k, v in old.fields.items() if k not in stale}
    return fields | reading.refused_in(form, old.entry)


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
    adoptable = require_adoptable(desk, mode)
    revision = max([revision_in(fields), *((r.revision or 0) + 1 for r in chain)])
    head = envelope(game.name, stated_date, mode, revision)
    content, signature, made = adoptable.adopt(mode, fields | head, desk.context)
    if "lexicon" in fields and not all(map(lists.find, game.puzzle_type(content).pinned)):
        # It names a word list that cannot be found, so treat it as naming none.
        content, signature, made = adoptable.adopt(
            mode, fields | head | {"lexicon": None}, desk.context
        )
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
            lists.publish(version, proposal, made)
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
