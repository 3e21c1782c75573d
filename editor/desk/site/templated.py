"""Renders the files that a game's templates write, and replays a template against the originals."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.exchange.game_format import patterns
from editor.exchange.game_format.differences import Comparer
from editor.exchange.game_format.json_text import around_the_json, document_in
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.reading import decode, read_text
from editor.exchange.templates.rendering import Output, render
from editor.games.abilities import Traceable
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.store.puzzles import Slot
from editor.words.verdict import Audience

Puzzles = Mapping[Slot, JsonObject]
# A starter has this beside a value that it only copied. One file's replay would not catch that.
UNFINISHED = "{# Handcap cannot work this out. Write it, and delete this comment. #}"


def published_definition(desk: Desk, mode: str, word: str) -> str:
    """A word's usual sense. A Kids puzzle gets none, since these are written for adults."""
    if desk.catalog.modes[mode].audience is Audience.KIDS:
        return ""
    senses = desk.context.vocabulary.senses(word)[1]
    return senses[0].gloss if senses else ""


class Rendered(NamedTuple):
    content: bytes | BadInput
    slots: list[Slot]  # the puzzles that give it its name, which is all of them for an index


class Template:
    """One of `[[site_files]]`. `day_of` and `file_of` give a slot's number and its own file."""

    def __init__(
        self,
        desk: Desk,
        table: SiteFile,
        day_of: Callable[[Slot], patterns.GameDay],
        file_of: Callable[[Slot], str],
    ) -> None:
        self.table = table
        self._desk = desk
        self._now = desk.now()
        self._day_of = day_of
        self._file_of = file_of
        with errors_about(f"handcap.toml: site_files: template {quoted(table.template)}"):
            path = (desk.workspace.root / table.template).resolve()
            if not path.is_relative_to(desk.workspace.root):
                raise BadInput("bad_settings", "It leads outside the workspace.")
            self._source = read_text(path)

    @property
    def has_definitions(self) -> bool:
        return "definitions" in self._source

    @property
    def names_a_dictionary(self) -> bool:
        return "dictionary" in self._source

    @property
    def sees_every_puzzle(self) -> bool:
        return "puzzles" in self._source

    def names(self, slots: Sequence[Slot]) -> dict[str, list[Slot]]:
        """The files that it writes for these puzzles. Raises BadInput if one would be lost."""
        names = defaultdict(list)
        for slot in sorted(slots):
            if self.table.mode in (None, slot[1]):
                names[patterns.fill(self.table.file, self._day_of(slot))].append(slot)
        for name, sharing in names.items() if not self.sees_every_puzzle else ():
            if len(sharing) > 1 and self.table.is_for_each_puzzle:
                raise BadInput(
                    "bad_settings",
                    f"handcap.toml: site_files: file {quoted(self.table.file)} gives "
                    f"{sharing[0][1]} and {sharing[1][1]} one name, such as {name}. Put {{mode}} "
                    f'in it, or say which it is for: mode = "{sharing[0][1]}".',
                )
        return names

    def render(self, puzzles: Puzzles, only: Sequence[str] | None = None) -> dict[str, Rendered]:
        """Its files for these puzzles, or `only` those with certain names."""
        every_name = self.names(list(puzzles))
        names = every_name if only is None else {n: every_name[n] for n in only if n in every_name}
        seen = every_name if self.sees_every_puzzle else names
        slots = sorted(slot for sharing in seen.values() for slot in sharing)
        if not names:
            return {}
        if UNFINISHED in self._source:
            line = self._source.count("\n", 0, self._source.index(UNFINISHED)) + 1
            fault = f"{self.table.template}, line {line}: A programmer must finish this value."
            return {name: Rendered(BadInput("bad_template", fault), names[name]) for name in names}
        index = {slot: at for at, slot in enumerate(slots)}
        has_a_puzzle = bool(patterns.names_in(self.table.file))
        outputs = [Output(name, index[names[name][-1]] if has_a_puzzle else None) for name in names]
        shown = [self._as_seen(slot, puzzles[slot]) for slot in slots]
        contents = render(self._source, self.table.template, shown, outputs)
        return {n: Rendered(c, names[n]) for n, c in zip(names, contents, strict=True)}

    def _as_seen(self, slot: Slot, puzzle: JsonObject) -> JsonObject:
        """A puzzle as a template sees it. What is slow to work out is given only if it is named."""
        day = self._day_of(slot)
        seen = puzzle | {"number": day.number, "file": self._file_of(slot)}
        seen["has_begun"] = day.date <= self._now.astimezone(day.zone).date()
        game = self._desk.catalog.game(slot[1])
        if isinstance(game, Traceable) and (board := game.tiles_in(puzzle.get("letters"))):
            seen["tiles"] = [tile for row in board for tile in row]
            words = [*puzzle["listed"], *puzzle["bonus"]]
            if "all_paths" in self._source:
                seen["all_paths"] = {word: game.path_of(word, board) for word in words}
            if self.has_definitions:
                seen["definitions"] = {
                    word: published_definition(self._desk, slot[1], word) for word in words
                }
        return seen

    def replay(self, puzzles: Puzzles, originals: Mapping[str, bytes]) -> dict[str, str]:
        """The first difference in each of the game's own files that it does not reproduce."""
        rendered = self.render(puzzles, list(originals))
        differences = {}
        for name, original in originals.items():
            content, slots = rendered.get(name, (None, []))
            if isinstance(content, bytes):
                held = [(self._desk.catalog.game(slot[1]), puzzles[slot]) for slot in slots]
                difference = _difference(name, original, content, Comparer(held, self.table.drop))
            else:
                difference = content.message if content else "The template writes no such file."
            if difference:
                differences[name] = difference
        return differences


def _difference(name: str, theirs: bytes, ours: bytes, comparer: Comparer) -> str | None:
    """Compares two files as JSON if both hold that, and otherwise as text, apart from spacing."""
    texts = [decode(theirs), decode(ours)]
    try:
        documents = document_in(name, theirs), document_in(name, ours)
    except BadInput:
        return _difference_in_text(*texts)
    around = ("".join(around_the_json(name, text)[::2]).rstrip("; \n") for text in texts)
    return comparer.first_difference(*documents) or _difference_in_text(*around)


def _difference_in_text(theirs: str, ours: str) -> str | None:
    theirs, ours = "".join(theirs.split()), "".join(ours.split())
    if theirs == ours:
        return None
    pairs = enumerate(zip(theirs, ours, strict=False))
    at = next((at for at, (one, other) in pairs if one != other), min(len(theirs), len(ours)))
    shown = slice(max(at - 15, 0), at + 25)
    return f"It has {quoted(theirs[shown])} where the template writes {quoted(ours[shown])}."
