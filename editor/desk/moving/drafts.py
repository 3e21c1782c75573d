"""Proposes a format for each kind of puzzle in an archive. Only a replay can prove it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from editor.desk.core.desk import Desk
from editor.desk.moving.layout import Layout
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle, skeleton
from editor.desk.moving.other_keys import guess_pattern, wrapper_of
from editor.desk.moving.puzzle_keys import PuzzleKeys
from editor.desk.site.served import is_in_our_shape
from editor.exchange.boards.questions import CONSTANT, DROP, FIRST_DAY, TIME_ZONE, Question
from editor.exchange.dates import DateOrder, read_date
from editor.exchange.game_format import patterns
from editor.exchange.game_format.places import place_text, walk
from editor.exchange.game_format.tables import FORMAT_TYPES, LISTS, GameFormat, GridFormat
from editor.messages.errors import BadInput

_UNNAMED = "Handcap cannot tell how its name, or its place in the file, follows from its date."
_NAMING = ("file", "entry", "wrapper", "newest_first")


@dataclass(eq=False)
class FormatDraft:
    """Some puzzles that are laid out alike, and the format that seems to write them."""

    puzzles: list[OldPuzzle]
    form: GameFormat | None = None  # as far as it could be worked out
    fault: str = ""  # why no such format can write them, whatever is answered
    questions: list[Question] = field(default_factory=list)
    unexplained: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    @property
    def mode(self) -> str:
        return self.puzzles[0].mode

    @property
    def reading(self) -> GameFormat | None:
        """The format as a sound table. If it cannot name the files, it still reads the puzzles."""
        if self.form is None:
            return None
        table = self.form.as_written()
        for each in (table, {key: value for key, value in table.items() if key not in _NAMING}):
            try:
                return type(self.form).read(each, "")
            except BadInput:
                continue
        return None


def drafts_of(desk: Desk, archive: GameArchive) -> list[FormatDraft]:
    """A draft for each kind of puzzle that is in a file which a game could load."""
    kinds = defaultdict(list)
    for old in archive.puzzles:
        if old.file.content is not None:
            keys = old.form.keys if old.form else {}
            board = tuple(keys.get(own) for own in ("letters", "listed", "start"))
            kind = skeleton(old.address), is_in_our_shape(old.entry) or board
            kinds[old.mode, archive.is_in_present_format(old), kind].append(old)
    names = _mode_names(archive.puzzles)
    known = list(desk.settings.formats)
    drafts = []
    # The largest goes first, since what it shows is evidence for the rest.
    for puzzles in sorted(kinds.values(), key=len, reverse=True):
        draft = _draft(desk, archive, puzzles, names.get(puzzles[0].mode), known)
        known = [draft.form, *known] if draft.form else known
        drafts.append(draft)
    return sorted(drafts, key=lambda draft: draft.puzzles[-1].slot)


def _mode_names(puzzles: list[OldPuzzle]) -> dict[str, str]:
    """The game's own name for each mode, where its files show one."""
    in_address: dict[str, list[str]] = {}
    in_fields: dict[str, dict[str, str]] = {}
    stated = {}
    for old in puzzles:
        names = old.names
        in_address[old.mode] = [n for n in in_address.get(old.mode, names) if n in names]
        texts = in_fields.get(old.mode, old.texts)
        in_fields[old.mode] = {key: text for key, text in texts.items() if key in old.texts}
        if old.form and "mode" in old.form.keys:
            stated[old.mode] = dict(walk(old.part.document)).get(old.form.keys["mode"][0])
    chosen = {}
    for mode, names in in_address.items():
        others = [old for old in puzzles if old.mode != mode][-200:]
        elsewhere = {name.lower() for old in others for name in (*old.names, *old.texts)}
        address = next(old.address for old in puzzles if old.mode == mode)
        own_name = re.search(mode.replace("-", "[-_ ]?"), address, re.IGNORECASE)
        count = sum(old.mode == mode for old in puzzles)
        candidates = [
            stated.get(mode),
            own_name and own_name[0],
            *(name for name in names if name.lower() in in_fields[mode]),
            *(name for name in names if others),
            *(text for text in in_fields[mode].values() if others and count > 1),
        ]
        for name in candidates:
            is_plain = isinstance(name, str) and re.fullmatch(r"[\w -]+", name)
            if is_plain and str(name).lower() not in elsewhere - {mode}:
                chosen[mode] = str(name)
                break
    return chosen


def _draft(
    desk: Desk,
    archive: GameArchive,
    puzzles: list[OldPuzzle],
    mode_name: str | None,
    known: Sequence[GameFormat],
) -> FormatDraft:
    latest, answers = puzzles[-1], archive.answers
    if desk.catalog.game(latest.mode).name not in FORMAT_TYPES:
        return FormatDraft(puzzles, fault="This game has no format of its own.")
    try:
        layout = Layout(desk, puzzles, answers)
    except BadInput as error:
        return FormatDraft(puzzles, fault=error.message)
    known = [form for form in known if form.GAME == layout.form.GAME]
    if mode_name:
        layout.set(modes={latest.mode: mode_name})
    zones = (form.time_zone for form in known if form.time_zone)
    layout.set(time_zone=answers.get(TIME_ZONE) or next(zones, None))
    if FIRST_DAY in answers:
        layout.set(first_day=read_date(answers[FIRST_DAY]))
    elif len({old.date for old in puzzles}) == 1:  # One day cannot show a count of its own.
        layout.set(first_day=next((form.first_day for form in known if form.first_day), None))
    for key, said in answers.items():
        _take_out(layout, key.removeprefix("key:"), said)
    fault = ""
    try:
        fault = _learn_the_names(layout, archive.order)
    except Question as question:
        layout.questions.append(question)
        fault = "It cannot be replayed until a question is answered."
    if layout.form.keys:
        _learn_the_date(layout, archive.order)
        layout.set(**PuzzleKeys(layout, known, archive.order).found)
    if layout.form.entry:
        layout.set(wrapper=wrapper_of(layout, archive.puzzles, known, archive.order))
    form = _tidied(layout)
    try:
        type(form).read(form.as_written(), "")
    except BadInput as error:
        fault = fault or ("" if layout.questions else error.message)
    if latest.file.name.lower().endswith((".js", ".mjs")):
        fault = "It is a script, and a format writes only JSON."
    return FormatDraft(puzzles, form, fault, layout.questions, layout.unexplained, layout.ignored)


def _take_out(layout: Layout, key: str, said: str) -> None:
    """Stops reading a key as one of Handcap's, if a person has said to drop or to fix it."""
    form = layout.form
    for own, places in form.keys.items():
        is_needed = own in (*form.NEEDED, *LISTS)
        if said in (DROP, CONSTANT) and key == place_text(places[0]) and not is_needed:
            layout.set(keys={k: v for k, v in form.keys.items() if k != own})


def _learn_the_names(layout: Layout, order: DateOrder | None) -> str:
    """Learns how a puzzle's file is named and where it stands there. Gives a fault if it cannot."""
    texts = [(old.address, old) for old in layout.samples]
    pattern = guess_pattern(layout, texts, order)
    place = layout.puzzles[-1].part.place
    inner = {old.part.place[at] for old in layout.puzzles for at in range(len(old.part.place) - 1)}
    if pattern is None or any(isinstance(step, int) and step for step in inner):
        return _UNNAMED
    file, *keys = pattern.split("\n")
    layout.set(file=file)
    if place:
        is_a_list = isinstance(place[-1], int)
        steps = [keys.pop(0) if isinstance(step, str) else step for step in place]
        entry = (
            place_text(tuple(steps[:-1])).strip(".") + "[]"
            if is_a_list
            else place_text(tuple(steps))
        )
        in_file = [old for old in layout.puzzles if old.file is layout.puzzles[-1].file]
        is_newest_first = is_a_list and int(in_file[0].part.place[-1]) > int(place[-1])
        layout.set(entry=entry, newest_first=is_newest_first)
        return ""
    return "" if patterns.names_a_day(file) else _UNNAMED


def _learn_the_date(layout: Layout, order: DateOrder | None) -> None:
    """Learns how the date is written. One that no pattern gives is left among the other keys."""
    if "date" not in layout.form.keys:
        return
    dated = [(layout.held("date", old), old) for old in layout.samples]
    texts = [(str(date), old) for date, old in dated if date is not None]
    try:
        pattern = guess_pattern(layout, texts, order, layout.form.keys["date"][0])
    except Question:
        pattern = None
    if type(dated[-1][0]) is int:
        pattern = "number" if pattern == "{year}{month}{day}" else None
    if pattern == "number" or (pattern and patterns.names_a_day(pattern)):
        layout.set(dates=pattern)
    else:
        layout.set(keys={own: at for own, at in layout.form.keys.items() if own != "date"})


def _tidied(layout: Layout) -> GameFormat:
    """The format without what it does not use, and with its keys in the order of the game's."""
    form, mode = layout.form, layout.mode
    written = " ".join(map(str, form.model_dump(exclude={"modes", "constants"}).values()))
    names = patterns.names_in(written)
    order = {place: at for at, (place, _) in enumerate(walk(layout.puzzles[-1].entry))}
    keys = sorted(form.keys.items(), key=lambda pair: order.get(pair[1][0], len(order)))
    changes: dict[str, object] = {"keys": dict(keys)}
    if not ("number" in names or "number" in form.keys or form.is_by_position):
        changes["first_day"] = None
    if not names & {*patterns.OF_A_ZONE, "timestamp"}:
        changes["time_zone"] = None
    if form.modes.get(mode) == mode or not ("mode" in names or "mode" in form.keys):
        changes["modes"] = {}
    is_told = "mode" in patterns.names_in(form.slot_pattern) or (
        form.is_a_list and "mode" in form.keys
    )
    if isinstance(form, GridFormat) and not is_told:
        changes["mode"] = mode
    return form.model_copy(update=changes)
