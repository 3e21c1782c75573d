"""Works out which revision of a puzzle a served file holds, and whether it may be replaced."""

import contextlib
import logging
from dataclasses import dataclass
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.exchange.game_format import reading
from editor.exchange.game_format.tables import GridFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.reading import parse_json, read_text
from editor.exchange.site import Site, site_at
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.store import files
from editor.store.formats import CONFLICT, digest
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, revision_in
from editor.store.settings import Settings, read_settings
from editor.system.file_names import is_there

logger = logging.getLogger(__name__)

# Besides its letters and word lists, the fields that can differ between revisions of a grid.
_REVISION_FIELDS = ("word_of_the_day", "revision")
_SYNC = (
    "Sync this workspace first. If you are sure that the served file is wrong, "
    "delete it and publish again."
)


@dataclass(frozen=True)
class Match:
    """Which of a slot's puzzles a served file holds."""

    revisions: list[int]  # several if a format with no revision makes them look alike
    stated: int | None  # the revision that the file gives itself
    is_a_puzzle: bool = True


def published_site(desk: Desk) -> Site | None:
    """Where players fetch puzzles from, if the settings say."""
    location = desk.settings.published
    return site_at(location, desk.workspace.root) if location else None


def require_agreed_settings(desk: Desk) -> None:
    """Raises Refused if two versions of the settings differ on what is served, where or when."""

    def serving_settings(settings: Settings) -> object:
        return settings.look_ahead_days, settings.published, settings.formats

    if conflict := desk.settings_conflict:
        with contextlib.suppress(BadInput):  # A version that cannot be read may say anything.
            versions = (
                read_settings(desk.workspace.root / n, desk.catalog) for n in conflict.files
            )
            in_use = serving_settings(desk.settings)
            if all(serving_settings(version) == in_use for version in versions):
                return
        raise Refused(
            CONFLICT, f"Handcap cannot tell which publishing settings to use. {conflict.refusal}"
        )


def _ever_approved(desk: Desk, slot: Slot) -> list[JsonObject]:
    """Every puzzle that the slot is known to have had, including any that lost a conflict."""
    puzzles = []
    for outcome in desk.records.ever(slot_chain(*slot)):
        if outcome.has_puzzle and (record := desk.records.record(outcome)).puzzle:
            puzzles.append(record.puzzle)
            # A file with no record, or one changed by hand, is kept by whatever amended it.
            if record.action == "amend" and record.former:
                with contextlib.suppress(BadInput):
                    former = parse_json(record.former)
                    if isinstance(former, dict):
                        puzzles.append(former)
    if not puzzles and desk.archive.has(*slot):
        puzzles.append(desk.archive.published(*slot).fields)
    return puzzles


def match(desk: Desk, slot: Slot, document: object) -> Match:
    """Finds which of the slot's revisions a served document holds, in whatever format it is."""
    records = desk.records.ever(slot_chain(*slot))
    served_digest = digest(document)
    revisions = {r.revision or 1 for r in records if r.has_puzzle and r.holds(served_digest)}
    form = serving.format_of_served(desk, slot, document)
    if form is None:
        return Match(sorted(revisions), None, is_a_puzzle=bool(revisions))
    fields = reading.read(form, document)
    compared = (
        key for key in fields if not isinstance(form, GridFormat) or key in _REVISION_FIELDS
    )
    keys = {*form.NEEDED, *compared}
    game = desk.catalog.game(slot[1])
    for puzzle in _ever_approved(desk, slot):
        if Writer(form, game, puzzle, str).holds(document, keys):
            revisions.add(revision_in(puzzle))
    return Match(sorted(revisions), revision_in(fields) if "revision" in fields else None)


def is_known(desk: Desk, slot: Slot, path: Path) -> bool:
    """Whether a served file holds a puzzle that the slot has ever had."""
    with contextlib.suppress(BadInput):
        return bool(match(desk, slot, serving.document_at(path)).revisions)
    return False


def require_replaceable(desk: Desk, slot: Slot, path: Path, revision: int) -> None:
    """Raises BadInput if the served file is a later revision, or one that this copy never had.

    A file that holds no recognisable puzzle may be replaced.
    """
    if is_there(path) and not path.exists():
        raise BadInput(
            "unreadable",
            "The file that is served is not on this computer, so it cannot be checked.",
        )
    matched = match(desk, slot, serving.document_at(path))
    if not matched.is_a_puzzle:
        return
    served = matched.stated or _noted_revision(path)
    if served > revision:
        message = f"Revision {served} is served, and this copy has only revision {revision}."
        raise BadInput("served_is_later", f"{message} {_SYNC}")
    # A puzzle with no records has only its number to go by.
    is_earlier = 0 < served < revision and not desk.archive.record(*slot)
    if not (matched.revisions or is_earlier):
        message = "The file that is served holds a puzzle or revision that this copy does not know."
        raise BadInput("served_is_rival", f"{message} {_SYNC}")


def note_revision(desk: Desk, slot: Slot, path: Path, revision: int) -> None:
    """Notes the revision beside a served file that could be taken for an earlier one.

    That happens where the format has no revision, and an amendment undoes the one before it.
    """
    if _noted_revision(path) < revision:
        matched = match(desk, slot, serving.document_at(path))
        if len(matched.revisions) > 1 and not matched.stated:
            with desk.workspace.locked():
                note = f"{revision}\n".encode()
                files.replace(_note_beside(path), note, path.parent, is_public=True)
            logger.info(
                "Noted beside %s that it is revision %d, since it looks like an earlier one.",
                path.name,
                revision,
            )
        elif _noted_revision(path):
            files.remove(_note_beside(path))
            logger.info("Removed the revision note beside %s, which no longer needs it.", path.name)


def _note_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.revision")


def _noted_revision(path: Path) -> int:
    with contextlib.suppress(BadInput, ValueError):
        return int(read_text(_note_beside(path)))
    return 0
