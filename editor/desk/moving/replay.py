"""Writes every puzzle of an archive back, and compares the result with the game's own files."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from editor.desk.core.desk import Desk
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.layout import completed, each_completed
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle
from editor.desk.moving.other_keys import around
from editor.desk.site.homes import Homes
from editor.desk.site.templated import Template
from editor.exchange.game_format import patterns, reading
from editor.exchange.game_format.differences import Comparer
from editor.exchange.game_format.entries import entries
from editor.exchange.game_format.places import value_at, with_value
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.tables import LISTS, GameFormat, GridFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.limits import MOST_BYTES
from editor.exchange.reading import read_bytes
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted, valid_unicode
from editor.store.puzzles import Slot


@dataclass
class Replay:
    checked: int = 0
    differences: dict[str, str] = field(default_factory=dict)  # the first in each file, by name
    by_template: set[FormatDraft] = field(default_factory=set)  # those that need no format

    @property
    def reproduced(self) -> int:
        return self.checked - len(self.differences)

    @property
    def is_whole(self) -> bool:
        return self.checked > 0 and not self.differences

    @property
    def summary(self) -> str:
        return f"{self.reproduced:,} of {counted(self.checked, 'file')} reproduced."

    def report(self) -> JsonObject:
        notes = [
            {"file": valid_unicode(name), "message": m} for name, m in self.differences.items()
        ]
        return {"checked": self.checked, "reproduced": self.reproduced, "differences": notes}


def writer_for(desk: Desk, old: OldPuzzle, form: GameFormat) -> Writer:
    """A writer of an old puzzle. It has the game's own definitions, which no replay can check."""
    definitions = {}
    if isinstance(form, GridFormat) and form.has_definitions:
        for name in form.keys.keys() & LISTS:
            style, words = form.list_format(name), value_at(old.entry, form.keys[name][0])
            for word, entry in reading.entries_in(style, words or []):
                definitions[word] = value_at(entry, style.places.get("definition", (0,)))
        if "definition" in form.keys:
            featured = str(old.fields.get("word_of_the_day")).lower()
            definitions[featured] = value_at(old.entry, form.keys["definition"][0])
    game, puzzle = desk.catalog.game(old.mode), completed(desk, old, form)
    return Writer(form, game, puzzle, lambda word: definitions.get(word) or "")


def games_own(desk: Desk, puzzles: Iterable[OldPuzzle]) -> list[OldPuzzle]:
    """Those of a folder's puzzles that Handcap did not make."""
    homes = Homes(desk)
    return [old for old in puzzles if homes.adoption(old.slot) or not desk.is_taken(*old.slot)]


def replay(
    desk: Desk,
    archive: GameArchive,
    drafts: list[FormatDraft],
    progress: Progress = no_progress,
) -> Replay:
    """Replays each file by its template if it has one, or else by its mode's latest draft."""
    result = Replay()
    for place, message in archive.left_out:
        result.differences.setdefault(place.partition(", board ")[0], message)
    by_file = defaultdict(list)
    for draft in drafts:
        for old in draft.puzzles:
            by_file[old.file].append(old)
    files = {f: each for f, each in by_file.items() if any(map(archive.is_in_present_format, each))}
    templated = _TemplateReplay(desk, archive, drafts)
    for name, difference in templated.differences().items():
        result.differences.setdefault(name, difference)
    result.by_template = {
        d for d in drafts if all(p.file.name in templated.names for p in d.puzzles)
    }
    latest = {draft.mode: draft for draft in drafts if draft not in result.by_template}
    for done, (file, puzzles) in enumerate(files.items()):
        progress("Writing each puzzle back", done, len(files))
        if file.name in templated.names or file.name in result.differences:
            continue
        if difference := next(_differences(desk, archive, puzzles, latest), ""):
            result.differences[file.name] = difference
    result.checked = len({*result.differences, *templated.names, *(file.name for file in files)})
    result.differences = dict(sorted(result.differences.items()))
    return result


def _differences(
    desk: Desk, archive: GameArchive, puzzles: list[OldPuzzle], drafts: dict[str, FormatDraft]
) -> Iterator[str]:
    """What differs in one file, which holds these puzzles."""
    puzzles, file = sorted(puzzles, key=lambda old: old.slot), puzzles[0].file
    found = {}
    for mode in dict.fromkeys(old.mode for old in puzzles):
        draft = drafts[mode]
        if draft.fault or draft.form is None:
            yield draft.fault
            return
        with contextlib.suppress(BadInput):
            found[mode] = {e.place: e.date for e in entries(draft.form, file.name, file.document)}
    for old in filter(archive.is_in_present_format, puzzles):
        draft = drafts[old.mode]
        form, which = draft.form, "" if old.is_alone else f"For {old.date}: "
        assert form is not None
        try:
            if (name := form.file_name(*old.slot)) != file.name:
                yield f"Handcap would name it {name}."
            if not reading.has_a_board(form, old.entry):
                yield f"{which}It has other keys than the latest, {draft.puzzles[-1].place}."
            is_placed = found.get(old.mode, {}).get(old.part.place) == old.date
            if form.entry and not (is_placed or draft.questions):
                yield f"{which}Handcap would put it in another place in the file."
            writer = writer_for(desk, old, form)
            comparer = Comparer([(desk.catalog.game(old.mode), writer.puzzle)], draft.ignored)
            difference = comparer.first_difference(old.entry, writer.document())
        except BadInput as error:
            difference = error.message
        if difference:
            yield which + difference
    draft = drafts[puzzles[-1].mode]
    if draft.form and draft.form.entry:
        day = draft.form.day(*puzzles[-1].slot)._replace(puzzle_count=len(puzzles))
        theirs, ours = (_document(v) for v in (around(puzzles), draft.form.wrapper.values(day)))
        if difference := Comparer([], draft.ignored).first_difference(theirs, ours):
            yield difference


def _document(values: dict[tuple[str | int, ...], object]) -> object:
    document: object = {}
    for place, value in values.items():
        document = with_value(document, place, value)
    return document


class _TemplateReplay:
    """Replays the declared templates against those of their files that the archive has."""

    def __init__(self, desk: Desk, archive: GameArchive, drafts: list[FormatDraft]) -> None:
        self._desk = desk
        self._archive = archive
        self._drafts = drafts
        self._forms = {draft.mode: draft.form for draft in drafts}
        self._old = {old.slot: (old, draft) for draft in drafts for old in draft.puzzles}
        self._earliest = {mode: date for date, mode in sorted(self._old, reverse=True)}
        self._originals: dict[Template, dict[str, bytes]] = {}
        for table in desk.settings.site_files:
            if table.template:
                self._add(table)
        self.names = {name for originals in self._originals.values() for name in originals}

    def _add(self, table: SiteFile) -> None:
        def day_of(slot: Slot) -> patterns.GameDay:
            return table.day(self._forms[slot[1]], slot, self._earliest[slot[1]])

        template = Template(self._desk, table, day_of, lambda slot: self._old[slot][0].file.name)
        names = {
            *template.names(list(self._old)),
            *(old.file.name for old, _ in self._old.values()),
        }
        paths = {
            n: self._archive.root / n for n in names if patterns.expression(table.file).fullmatch(n)
        }
        originals = {n: read_bytes(path, MOST_BYTES) for n, path in paths.items() if path.is_file()}
        if originals:
            self._originals[template] = originals

    def differences(self) -> dict[str, str]:
        puzzles: dict[Slot, JsonObject] = {}
        for draft in self._drafts if self._originals else ():
            sound = each_completed(self._desk, draft.puzzles, draft.form) if draft.form else {}
            puzzles |= {old.slot: puzzle for old, puzzle in sound.items()}
        differences: dict[str, str] = {}
        for template, originals in self._originals.items():
            differing = template.replay(puzzles, originals)
            if differing:  # An index that nothing kept up stops at the game's own last puzzle.
                own = games_own(self._desk, (old for old, _ in self._old.values()))
                earlier = {old.slot: puzzles[old.slot] for old in own if old.slot in puzzles}
                if 0 < len(earlier) < len(puzzles):
                    again = template.replay(earlier, {name: originals[name] for name in differing})
                    differing = {name: differing[name] for name in again}
            differences |= differing
        return differences
