"""Works out a game's format from one of its files."""

import re
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.game_format.sample import Sample
from editor.exchange.boards.inference import Answers
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import THE_NAME, BoardOrigin
from editor.exchange.game_format import templates
from editor.exchange.game_format.places import place_text, value_at
from editor.exchange.game_format.tables import GameFormat, GridFormat
from editor.exchange.game_format.writing import as_text
from editor.exchange.limits import MOST_BYTES
from editor.exchange.reading import parse_json, read_text
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.store.settings import format_text, save_format

_DATED_FOLDERS = ("%Y", "%m", "%d", "%Y-%m", "%Y%m", "%Y-%m-%d", "%Y%m%d")


class LearnedFormat(NamedTuple):
    """A format, with what a person needs in order to judge it."""

    form: GameFormat
    reading: str  # how the sample was read
    sample: object
    written: object  # the sample's puzzle as Handcap would write it
    file: str  # and under what name
    notes: list[str]

    @property
    def table(self) -> str:
        return format_text(self.form)

    def report(self) -> JsonObject:
        shown = {key: getattr(self, key) for key in ("reading", "file", "notes")}
        texts = {"sample": as_text(self.sample), "written": as_text(self.written)}
        return {self.form.TABLE: self.form.as_written(), "toml": self.table, **shown, **texts}


def learn(desk: Desk, path: Path, answers: Answers, mode: str | None = None) -> LearnedFormat:
    """The format that a sample shows. Raises Ambiguous where `answers` must choose a reading."""
    source = BoardOrigin(
        path.resolve(), mode=mode and desk.catalog.mode(mode).name, answers=answers
    )
    with errors_about(path):
        return _learn(desk, parse_json(read_text(path, MOST_BYTES)), source)


def _learn(desk: Desk, whole: object, source: BoardOrigin) -> LearnedFormat:
    if not (parts := BoardReader(desk.catalog, desk.settings.modes).parts(whole, source)):
        raise BadInput("empty_file", "It holds no boards.")
    document, notes = parts[0].document, []
    is_wrapped = whole == [document]
    if whole != document and not is_wrapped:
        notes.append(
            "Only its first puzzle was used. Handcap publishes each puzzle as a file of its own."
        )
    sample = Sample(desk, document, source._replace(is_alone=len(parts) == 1))
    for key, theirs in source.answers.items():
        if theirs not in (THE_NAME, *map(place_text, sample.form.keys.get(key, ()))):
            fault = f"The sample's field {quoted(theirs)} does not hold what {quoted(key)} needs"
            raise BadInput("usage", f"{fault}. Check its name, or choose another field.")
    table = sample.form.as_written() | _file_name(sample, source, notes)
    _add_what_is_needed(sample, table, notes)
    form = type(sample.form).read(table, "")
    form = form.inside_a_list() if is_wrapped else form
    written, shown = sample.writer(form).document(), whole if is_wrapped else document
    if form.modes and not form.sole_mode and isinstance(form, GridFormat):
        notes.append("Other modes keep Handcap's names, until you add the game's under modes.")
    if form.constants:
        names = ", ".join(quoted(place_text(place)) for place in form.constants)
        notes.append(
            f"Handcap cannot tell what these mean, so it would copy them to every file: {names}."
        )
    notes += [*sample.notes, *_differences(form, shown, written)]
    name = form.file_name(sample.date, sample.mode)
    return LearnedFormat(form, sample.reading, shown, written, name, notes)


def apply(desk: Desk, lesson: LearnedFormat) -> str:
    save_format(desk.workspace, desk.catalog, lesson.form)
    desk.refresh()
    return f"Saved [{lesson.form.TABLE}] in handcap.toml. Publishing now writes that shape."


def _file_name(sample: Sample, source: BoardOrigin, notes: list[str]) -> JsonObject:
    """The template for the sample's own name, with as many of its folders as tell its slot."""
    theirs = sample.form.modes.get(sample.mode, sample.mode)
    own = re.compile(rf"(?<![A-Za-z0-9]){re.escape(theirs)}(?![A-Za-z0-9])", re.IGNORECASE)
    *folders, name = source.path.parts
    slot_parts = {theirs.lower(), *map(sample.date.strftime, _DATED_FOLDERS)}
    while folders and folders[-1].lower() in slot_parts:
        name = f"{folders.pop()}/{name}"
    spelt = own.search(name)
    template = templates.template_of(own.sub("{mode}", name), sample.date)
    if template is None or not sample.is_dated:
        notes.append(f"Its name shows no date, so files are named {sample.form.file}.")
        return {}
    table: JsonObject = {"file": template}
    if spelt and spelt[0] != theirs and "mode" not in sample.form.keys:
        table["modes"] = {sample.mode: spelt[0]}
    if not spelt and isinstance(sample.form, GridFormat):
        table["mode"] = sample.mode
        notes.append(
            f"Its name shows no mode, so the format is for {sample.mode} alone. "
            "For other modes too, put {mode} in file and take out the line for mode."
        )
    return table


def _add_what_is_needed(sample: Sample, table: JsonObject, notes: list[str]) -> None:
    """Gives a key of its own to each thing that the sample lacks and a puzzle cannot."""
    while lost := sample.form.model_copy(update={"keys": table["keys"]}).lost:
        name = lost[0]
        while value_at(sample.document, (name,)) is not None:
            name += "_words"
        table["keys"][lost[0]] = name
        notes.append(
            f"It has no key for {lost[0]}, and nothing may be lost, so {quoted(name)} is added. "
            "The game must read that key to know of them."
        )


def _differences(form: GameFormat, sample: object, written: object) -> list[str]:
    """A note for each value that is spelt in a way that no format can follow."""
    spelt = "date", "letters", "word_of_the_day"
    places = [form.keys[own][0] for own in spelt if own in form.keys]
    return [
        f"{quoted(place_text(place))} would not be written quite as the sample has it."
        for place in places
        if value_at(sample, place) != value_at(written, place)
    ]
