"""The file that the team's game is served for a puzzle: its name, its content, and reading it."""

import contextlib
import datetime as dt
from functools import partial
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.game_format.sample import Sample, published_definition
from editor.exchange.boards.inference import Ambiguous, own_place
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.game_format import reading
from editor.exchange.game_format.places import outside, place_text, value_at
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.reading import parse_json
from editor.games.abilities import Adoptable
from editor.games.protocol import AnyPuzzle
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, did_you_mean
from editor.messages.phrases import quoted, valid_unicode
from editor.store.formats import digest
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, envelope, puzzle_text, slot_of
from editor.store.workspace import puzzle_name

_ANY_DAY = dt.date(2027, 1, 4)
_LEARN = 'To say what shape the game takes, run "handcap format learn".'


def format_for(desk: Desk, mode: str) -> GameFormat | None:
    form = desk.settings.format_of(desk.catalog.game(mode).name)
    return form if form and form.sole_mode in (None, mode) else None


def file_name(desk: Desk, slot: Slot) -> str:
    """Where a slot's puzzle goes, below the published folder."""
    form = format_for(desk, slot[1])
    return form.file_name(*slot) if form else puzzle_name(*slot)


def require_sound_names(desk: Desk) -> None:
    """Refuses formats that name a mode which the team lacks, or give two of its modes one file."""
    for form in desk.settings.formats:
        for mode in filter(None, (*form.modes, form.sole_mode)):
            if mode not in desk.catalog.modes:
                fault = f"{quoted(mode)} is not a mode.{did_you_mean(mode, desk.catalog.modes)}"
                raise BadInput("bad_settings", f"handcap.toml: {form.TABLE}: {fault}")
    taken: dict[str, str] = {}
    for mode in dict.fromkeys([*desk.settings.modes, *(mode for _, mode in desk.archive.slots())]):
        name = file_name(desk, (_ANY_DAY, mode))
        if (other := taken.setdefault(name.casefold(), mode)) != mode:
            form = next(filter(None, (format_for(desk, each) for each in (mode, other))))
            raise BadInput(
                "bad_settings",
                f"handcap.toml: {form.TABLE}: file {quoted(form.file)} gives {other} and {mode} "
                f"one name, such as {name}. Put {{mode}} in it, and give each mode its own name; "
                f'or, if the game has one mode only, say which: mode = "{other}".',
            )


def slot_of_file(desk: Desk, name: str) -> tuple[GameFormat, Slot] | None:
    """The format that gives a file this name, and the slot for which it does."""
    for form in desk.settings.formats:
        if found := form.slot_named(name):
            own = [mode for mode in desk.catalog.modes if format_for(desk, mode) is form]
            modes = (
                [found[1]] if found[1] else sorted(own, key=lambda m: m not in desk.settings.modes)
            )
            if modes and modes[0] in own:
                return form, (found[0], modes[0])
    return None


def files_in(desk: Desk, folder: Path) -> set[str]:
    """The files below a folder that are named as the team's formats name them."""
    depths = {form.file.count("/") for form in desk.settings.formats}
    paths = (path for depth in depths for path in folder.glob("*/" * depth + "*"))
    names = (path.relative_to(folder).as_posix() for path in paths)
    return {name for name in names if slot_of_file(desk, name)}


def is_in_our_shape(document: object) -> bool:
    return isinstance(document, dict) and {"schema", "game", "mode", "revision"} <= document.keys()


def content_for(
    desk: Desk, slot: Slot, published: AnyPuzzle, ours: bytes, served: object
) -> bytes | None:
    """What a puzzle's served file should hold, or None if `served` may stay as it is.

    A file that the game made itself keeps its shape and its own keys, unless the team's format
    says otherwise. Raises BadInput if the puzzle cannot be written so.
    """
    form, original = format_for(desk, slot[1]), _original(desk, slot)
    is_unamended = (record := desk.archive.record(*slot)) and record.action == "adopt"
    if is_unamended and served == original and (not form or _has_a_board(form, served)):
        return None
    writer = partial(
        Writer,
        game=desk.catalog.game(slot[1]),
        puzzle=published.fields,
        define=partial(published_definition, desk, slot[1]),
    )
    if form:
        _ = published.signature  # Raises for a puzzle with too little to write.
        if not _descends(form, served, original):
            return writer(form).verified(writer(form).document())
    elif (form := _shape_of(desk, slot, served, original)) is None:
        return ours
    if writer(form).holds(served, form.NEEDED):
        return None
    if not writer(form).holds(served, form.NEEDED[:1]):
        raise BadInput("other_shape", f"Another puzzle is there, in the game's own shape. {_LEARN}")
    try:
        return writer(form).verified(writer(form).over(served), only_the_words=True)
    except BadInput as error:
        message = f"The file that is there has no place for this revision's words. {_LEARN}"
        raise BadInput("other_shape", message) from error


def lists_needed(desk: Desk, mode: str, puzzle: JsonObject) -> list[str]:
    """The word lists that must be served with a puzzle, since its file names them."""
    form = format_for(desk, mode)
    names_them = "schema" in puzzle and (not form or form.names_its_word_list)
    return desk.catalog.game(mode).puzzle_type(puzzle).pinned if names_them else []


def format_of_served(desk: Desk, slot: Slot, served: object) -> GameFormat | None:
    """The format in which a served document has a board: Handcap's, the team's, or any other."""
    form, kind = format_for(desk, slot[1]), FORMAT_TYPES.get(desk.catalog.game(slot[1]).name)
    if form and (_has_a_board(form, served) or (not form.keys and reading.fits(form, served))):
        return form
    if is_in_our_shape(served):
        return kind() if kind else None
    return _shape_of(desk, slot, served, _original(desk, slot))


def document_at(path: Path) -> object:
    with contextlib.suppress(BadInput):
        return parse_json(puzzle_text(path))
    return None


def _original(desk: Desk, slot: Slot) -> object:
    """The game's own file from which the slot's puzzle was adopted, if it was."""
    first = next(
        (o for o in reversed(desk.records.chain(slot_chain(*slot))) if o.action != "amend"), None
    )
    if first and first.action == "adopt":
        with contextlib.suppress(BadInput):
            return parse_json(desk.records.record(first).former or "")
    return None


def originals_left(desk: Desk, folder: Path) -> dict[Slot, tuple[str, str]]:
    """The files from which amended puzzles were adopted, where a folder has them by other names.

    The game loads those, so the amendment has not reached its players. Each comes as its name
    and a sentence.
    """
    originals = {
        digest(original): (last.date, last.mode)
        for last in desk.records.revised
        if last.action == "amend" and last.date and last.mode in desk.catalog.modes
        if (original := _original(desk, (last.date, last.mode)))
    }
    if not originals:
        return {}
    own_names = {file_name(desk, slot) for slot in desk.archive.slots()}
    left = {}
    for path in sorted(folder.rglob("*.json")):
        name = valid_unicode(path.relative_to(folder).as_posix())
        if name not in own_names and (slot := originals.get(digest(document_at(path)))):
            message = f"{name}, from which the puzzle was adopted, is not amended. {_LEARN}"
            left[slot] = name, message
    return left


def _has_a_board(form: GameFormat, document: object) -> bool:
    """Whether a document has the format's keys for the board and for the words that it asks for."""
    return bool(form.keys) and set(form.NEEDED[:2]) <= reading.read(form, document).keys()


def _descends(form: GameFormat, served: object, original: object) -> bool:
    """Whether a served file is the game's own, changed in nothing but the format's keys."""
    places = [place for each in form.keys.values() for place in each]
    return (
        _has_a_board(form, original)
        and _has_a_board(form, served)
        and outside(served, places) == outside(original, places)
    )


def _shape_of(desk: Desk, slot: Slot, served: object, original: object) -> GameFormat | None:
    """The format of a served file that has a board in another shape than Handcap's."""
    if served is None or is_in_our_shape(served):
        return None
    # The original is asked first: after amendments, the lists may no longer show which is which.
    for document in filter(None, (original, served)):
        puzzle = value_at(document, (0,)) or document
        try:
            form = Sample(desk, puzzle, BoardOrigin(mode=slot[1])).form
        except Ambiguous as error:
            message = f"The file that is there can be read in more than one way. {_LEARN}"
            raise BadInput("other_shape", message) from error
        except BadInput:
            continue
        form = form.inside_a_list() if isinstance(served, list) else form
        if form.NEEDED[0] in reading.read(form, served):
            return form
    return None


def read_served(desk: Desk, name: str, document: object) -> tuple[Slot, JsonObject] | None:
    """A served file's slot and puzzle, or None if the file is in Handcap's own keys."""
    slot = slot_of(name)
    if found := slot_of_file(desk, name):
        if slot and is_in_our_shape(document) and not reading.fits(found[0], document):
            return None
        return found[1], _as_a_puzzle(desk, *found, document)
    if not slot or slot[1] not in desk.catalog.modes:
        return None
    if own_place(document, desk.catalog.game(slot[1]).proposal_keys[0]):
        return None
    form = _shape_of(desk, slot, document, _original(desk, slot))
    return (slot, _as_a_puzzle(desk, form, slot, document)) if form else None


def _as_a_puzzle(desk: Desk, form: GameFormat, slot: Slot, document: object) -> JsonObject:
    """What the format leaves out comes from the approved puzzle, if there is one."""
    game, fields = desk.catalog.game(slot[1]), reading.read(form, document)
    approved: JsonObject = {}
    with contextlib.suppress(BadInput):
        approved = desk.archive.published(*slot).fields
    for key in form.NEEDED:
        if key not in fields and (key != "bonus" or approved.get(key)):
            theirs = place_text(reading.places_in(form, None).get(key, (key,)))
            raise BadInput("bad_file", f"It has no {quoted(theirs)}, which [{form.TABLE}] names.")
    known = {key: value for key, value in approved.items() if key not in game.amendable_keys}
    if isinstance(fields.get("difficulty"), dict) and isinstance(known.get("difficulty"), dict):
        fields["difficulty"] = known["difficulty"] | fields["difficulty"]
    puzzle = envelope(game.name, *slot, 1) | known | fields
    if isinstance(game, Adoptable):
        return game.adopt(slot[1], puzzle, desk.context).fields
    return puzzle
