"""Turns what earlier releases stored into today's shapes, so that no other code need know of them.

Whatever a user has stored must open, whole, in every later release. Each old shape has one function
here, which the reader of that kind of file calls. They work in memory, on plain JSON or TOML,
before any model checks it. Migrating changes no file: a draft takes the new shape when it is next
saved, and a record is never rewritten. A value that is damaged is passed on as it is, for the
model to refuse.

Version 1 of a record, which early 0.1.0 wrote, needs no function. Version 2 only added to it: the
actions reopen, amend and adopt, the optional keys `former` and `agreed`, and a null `proposal`.

When a stored shape changes, add a function here, and freeze a workspace from the last release in
tests/fixtures/. The tests in tests/store/old_workspaces/ open each of those.
"""

import functools
import logging
from collections.abc import Callable, Collection, Container
from typing import Any, TypeVar

import tomlkit
from tomlkit.items import Table

from editor.games.catalog import Catalog
from editor.games.models import respelt, tidy_key
from editor.games.protocol import Band, read_band
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.words.reasons import Reason

logger = logging.getLogger(__name__)

_Board = TypeVar("_Board")
# The first phrase that a logged reason contains gives its code.
_CODE_FOR_PHRASE = {
    "UK spelling of": Reason.UK_SPELLING,
    "mostly a name": Reason.NAME,
    "form of the name": Reason.NAME,
}


@functools.cache
def _log_once(migration: str) -> None:
    """Logs a kind of migration the first time that it is used. Thousands of files may need it."""
    logger.info("Reading an older format: %s. The files are not changed.", migration)


# Drafts and records


def draft_with_one_list_of_notes(draft: JsonObject) -> JsonObject:
    """Up to 0.4.0, a draft had a `note`: text with no author or time, and usually empty.

    Before 0.3.0 it was the only kind of note. It becomes the first entry of `notes`, unsigned.
    """
    text = draft.get("note")
    notes = draft.get("notes", [])
    if not (isinstance(text, str) and isinstance(notes, list)):
        return draft
    migrated = {key: value for key, value in draft.items() if key != "note"}
    if text:
        _log_once('a draft\'s "note" becomes one of its "notes"')
        migrated["notes"] = [{"text": text}, *notes]
    return migrated


def record_with_current_draft(record: JsonObject) -> JsonObject:
    """A record holds a draft, in the shape that the same release gave to a draft's own file."""
    draft = record.get("draft")
    if not isinstance(draft, dict):
        return record
    return record | {"draft": draft_with_one_list_of_notes(draft)}


def review_with_reason_codes(game: str, review: JsonObject) -> JsonObject:
    """In 0.1.0, a grid's review gave each word a `reason` for people, and no `reason_code`.

    A UK spelling or a name gets its code from the wording, because `handcap why` tells players of
    those two. Other words stay without one. This looks at every word, so it is called when a
    review is needed, and not whenever a record is read.
    """
    words = review.get("words")
    if game != "grid" or not isinstance(words, dict):
        return review
    return review | {"words": {word: _with_reason_code(logged) for word, logged in words.items()}}


def _with_reason_code(logged: Any) -> Any:
    if isinstance(logged, dict) and "reason_code" not in logged:
        reason = str(logged.get("reason"))
        for phrase, code in _CODE_FOR_PHRASE.items():
            if phrase in reason:
                _log_once("a word's reason code is inferred from the wording of its reason")
                return logged | {"reason_code": code.value}
    return logged


# Proposals


def ignores_other_keys(by_own_keys: _Board, has_draft_or_record: Callable[[_Board], bool]) -> bool:
    """0.1.0 read only Handcap's own keys in a proposal, and passed over any other.

    Today, a key such as "requiredWords" is read as the board's list, which gives the board another
    hash. Drafts and records name their board by its hash, so the work in them would be orphaned.
    A proposal therefore stays the board that it is `by_own_keys`, if any work names that board.
    """
    if not has_draft_or_record(by_own_keys):
        return False
    _log_once("a proposal that has been worked on is read by Handcap's own keys alone")
    return True


# House changes


class _EveryChange:
    def __contains__(self, name: object) -> bool:
        return True


def changes_replaced(replaces: Collection[str] | None) -> Container[str]:
    """Up to 0.3.0, a change to grades or Kids marks had no `replaces`, and the latest one won.

    Such a change replaces every earlier one. Their names are not listed, since that would be slow
    in a workspace with thousands of them.
    """
    if replaces is None:
        _log_once('a house change with no "replaces" replaces all earlier ones')
        return _EveryChange()
    return set(replaces)


# Settings


def settings_with_bands_in_modes(settings: JsonObject, catalog: Catalog) -> JsonObject:
    """Up to 0.4.0, a `[bands]` table gave bands by mode, and outranked a mode's own `band`.

    Each line becomes the `band` in that mode's table under `[grid.modes]`. A line for a ladder or a
    bridge never had any effect, so it is checked and then left out. Raises BadInput.
    """
    if "bands" not in settings:
        return settings
    _log_once("each line of [bands] in handcap.toml becomes its mode's band")
    # [bands] may name a mode that the team has added, so those must be read first.
    with errors_about("grid"):
        grid = catalog.games["grid"].settings_model.read(settings.get("grid", {}), "[grid]")
    catalog = catalog.configured([grid])
    modes = grid.model_dump(mode="json")["modes"]
    for mode, band in _read_bands(settings["bands"], catalog).items():
        if catalog.game(mode).name == "grid":
            modes.setdefault(mode, {})["band"] = list(band)
    migrated = {key: value for key, value in settings.items() if key != "bands"}
    if modes:
        migrated["grid"] = {"modes": modes}
    return migrated


def _read_bands(table: object, catalog: Catalog) -> dict[str, Band]:
    if not isinstance(table, dict):
        wanted = "a table with lines such as classic = [25, 60]"
        raise BadInput("bad_settings", f"bands must be {wanted}, not {quoted(table)}.")
    bands = {}
    with errors_about("bands"):
        for mode, pair in respelt(table, lambda name: catalog.mode(name).name).items():
            with errors_about(mode):
                bands[mode] = read_band(pair)
    return bands


def remove_replaced_bands(
    document: tomlkit.TOMLDocument,
    shown: JsonObject,
    on_disk: JsonObject,
    wanted: JsonObject,
    catalog: Catalog,
) -> None:
    """Takes out of `[bands]` each line that would outrank a band that a person is saving.

    They are saving a band if the `wanted` one differs both from the one that they were `shown` and
    from the one `on_disk`. Other lines stay as they are. A line that has a comment is commented
    out, so that the comment is not lost.
    """
    heading = next((key for key in document if tidy_key(key) == "bands"), None)
    if heading is None:
        return
    bands: Any = document[heading]
    # Only a table under a heading can hold comment lines. Otherwise they go at the end of the file.
    has_heading = isinstance(bands, Table) and not bands.is_super_table()
    commented = bands if has_heading else document
    for key in list(bands):
        mode = catalog.mode(key).name
        if _band_in(wanted, mode) in (_band_in(shown, mode), _band_in(on_disk, mode)):
            continue
        written = tomlkit.dumps({key: bands[key]})
        del bands[key]
        if "#" in written:
            for line in written.splitlines():
                commented.add(tomlkit.comment(line))
        if has_heading and not bands and "#" not in bands.trivia.comment + bands.as_string():
            del document[heading]


def _band_in(settings: JsonObject, mode: str) -> object:
    return settings.get("grid", {}).get("modes", {}).get(mode, {}).get("band")
