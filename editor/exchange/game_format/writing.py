"""Writes a puzzle in a game's format, and verifies it by reading it back."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from editor.exchange.dates import read_date
from editor.exchange.game_format import reading, templates
from editor.exchange.game_format.places import read_place, value_at, with_value
from editor.exchange.game_format.tables import COUNTS, LISTS, GameFormat, GridFormat, ListFormat
from editor.exchange.reading import parse_json
from editor.games.abilities import TileRows, Traceable
from editor.games.protocol import AnyGame
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.verdict import Verdict

# What an amendment can change, apart from the game's own `amendable_keys`.
_FOLLOW_THE_LISTS = (*COUNTS, "points.listed", "points.bonus", "revision", "theme.words")


def as_text(document: object, indent: str = "") -> str:
    """JSON with a line for each key, and each list on its line: small, and easy to compare."""
    if not (isinstance(document, dict) and document):
        return json.dumps(document, ensure_ascii=False)
    lines = (
        f"{indent} {as_text(key)}: {as_text(value, indent + ' ')}"
        for key, value in document.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def _cased(value: Any, case: str) -> Any:
    if isinstance(value, list):
        return [_cased(each, case) for each in value]
    return getattr(value, case)() if isinstance(value, str) else value


class Writer:
    """One puzzle in one format. `define` gives the definition that a word is published with."""

    def __init__(
        self, form: GameFormat, game: AnyGame, puzzle: JsonObject, define: Callable[[str], str]
    ) -> None:
        self._form, self._game, self._puzzle, self._define = form, game, puzzle, define
        self._case = (isinstance(form, GridFormat) and form.word_case) or form.case

    def document(self) -> object:
        form, document = self._form, None
        for place, constant in form.constants.items():
            document = with_value(document, place, constant)
        for own, places in (form.keys or {key: ((key,),) for key in self._puzzle}).items():
            if (value := self.value(own)) is not None:
                for place in (place for place in places if place not in form.constants):
                    document = with_value(document, place, value)
        return document

    def over(self, served: object) -> object:
        """A game's own file brought up to the puzzle's words. All else in it stays as it is."""
        form, before = self._form, reading.read(self._form, served)
        if not isinstance(form, GridFormat) or self.holds(served, form.NEEDED):
            return served
        is_refeatured = before.get("word_of_the_day") != self._puzzle.get("word_of_the_day")
        amendable = (*self._game.amendable_keys, *_FOLLOW_THE_LISTS)
        document = served
        for own, place in reading.places_in(form, served).items():
            if own in LISTS:
                value = self._word_list(own, form, served)
            elif own in amendable or (own == "definition" and is_refeatured):
                value = self.value(own)
            else:
                continue
            for each in form.keys.get(own, (place,)):
                is_there = value_at(served, each) is not None
                if (value is not None and is_there) or (value and own in LISTS):
                    document = with_value(document, each, value)
        return document

    def verified(self, document: object, *, only_the_words: bool = False) -> bytes:
        """A document's file. Raises BadInput unless reading it back gives the puzzle."""
        text = as_text(document) + "\n"
        back = reading.read(self._form, parse_json(text))
        keys = self._form.NEEDED if only_the_words else [*self._form.NEEDED, *back]
        if lost := self._differences(back, keys):
            message = f"Read back from the game's format, its {quoted(lost[0])} is not the same."
            raise BadInput("bad_format", message)
        return text.encode()

    def holds(self, document: object, keys: Iterable[str]) -> bool:
        """Whether a document has this puzzle's values for some of Handcap's keys."""
        return not self._differences(reading.read(self._form, document), keys)

    def _differences(self, back: JsonObject, keys: Iterable[str]) -> list[str]:
        def is_same(key: str, ours: Any, theirs: Any) -> bool:
            if key == "letters" and isinstance(self._game, Traceable):
                return self._game.tiles_in(theirs) == self._game.tiles_in(ours)
            if key in LISTS and isinstance(ours, list) and isinstance(theirs, list | None):
                return set(map(str, theirs or ())) == set(ours)
            if isinstance(ours, dict) and isinstance(theirs, dict):
                return all(ours.get(part) == value for part, value in theirs.items())
            return bool(ours == theirs)

        return [key for key in keys if not is_same(key, self._puzzle.get(key), back.get(key))]

    def value(self, own: str) -> object:
        """What the game gets for one of Handcap's keys, or None if the puzzle has no such thing."""
        form, value = self._form, value_at(self._puzzle, tuple(own.split(".")))
        if own in form.WORDS:
            return _cased(value, self._case)
        if isinstance(value, dict) and own in ("difficulty", "theme"):
            return {part: self.value(f"{own}.{part}") for part in value}
        if own == "date" and form.dates == "number":
            return int(templates.fill("{year}{month}{day}", read_date(value)))
        if own == "date":
            return templates.fill(form.dates, read_date(value))
        if own == "id":
            return templates.fill(
                form.ids, read_date(self._puzzle["date"]), str(self.value("mode"))
            )
        if own in ("mode", "difficulty.label") and isinstance(value, str):
            return (form.modes if own == "mode" else form.difficulties).get(value, value)
        return self._grid_value(own, value, form) if isinstance(form, GridFormat) else value

    def _grid_value(self, own: str, value: object, form: GridFormat) -> object:
        if own == "letters":
            return self._letters(form)
        if own in LISTS:
            return self._word_list(own, form)
        if own in COUNTS:
            return len(self._words(COUNTS[own]))
        if own == "paths" and isinstance(value, dict):
            return {_cased(word, self._case): self._path(path) for word, path in value.items()}
        if own == "definition" and (featured := self._puzzle.get("word_of_the_day")):
            return self._define(str(featured))
        return value

    @property
    def _tiles(self) -> tuple[Traceable, TileRows]:
        game = self._game
        if isinstance(game, Traceable) and (board := game.tiles_in(self._puzzle.get("letters"))):
            return game, board
        raise BadInput("bad_letters", "Its letters make no board.")

    def _letters(self, form: GridFormat) -> object:
        rows: TileRows = _cased(self._tiles[1], form.case)
        tiles = [tile for row in rows for tile in row]
        runs_together = form.letters in ("rows", "string") and not form.tile_separator
        if runs_together and (long := [tile for tile in tiles if len(tile) > 1]):
            fault = f'letters = "{form.letters}" would lose the {long[0].upper()} tile'
            raise BadInput("bad_format", f'{form.TABLE}: {fault}. Use "tiles" or "grid".')
        if form.tile_keys:
            return self._tile_objects(form, rows)
        if form.letters == "string":
            return form.row_separator.join(map(form.tile_separator.join, rows))
        is_grid = isinstance(value_at(self._puzzle, ("letters", 0)), list)
        if form.letters == "grid" or (form.letters is None and is_grid):
            return rows
        return tiles if form.letters == "tiles" else [*map(form.tile_separator.join, rows)]

    def _tile_objects(self, form: GridFormat, rows: TileRows) -> object:
        def tile(row: int, column: int) -> object:
            index = row * len(rows) + column
            facts = {"letter": rows[row][column], "row": row, "column": column, "index": index}
            entry = None
            for what, theirs in form.tile_keys.items():
                entry = with_value(entry, read_place(theirs), facts[what])
            return entry

        grid = [[tile(row, column) for column in range(len(rows))] for row in range(len(rows))]
        return grid if form.letters == "grid" else [each for row in grid for each in row]

    def _path(self, path: list[int] | None) -> object:
        assert isinstance(self._form, GridFormat)
        size = len(self._tiles[1])
        return path and [self._form.step(tile, size) for tile in path]

    def _words(self, name: str) -> list[str]:
        parts = ("listed", "bonus") if name == "accepted" else (name,)
        return sorted(word for part in parts for word in self._puzzle[part])

    def _word_list(self, name: str, form: GridFormat, served: object = None) -> object:
        """A list as the game has it. A word that `served` holds keeps its place and its entry."""
        style, words = form.list_format(name), self._words(name)
        kept: dict[str, object] = {}
        for other, place in sorted(
            reading.places_in(form, served).items(), key=lambda p: p[0] != name
        ):
            theirs, held = form.list_format(other), value_at(served, place)
            if other in LISTS and held and theirs.form == style.form:
                kept |= dict(reading.entries_in(theirs, held)) | kept
        order = {word: at for at, word in enumerate(kept)}
        words.sort(key=lambda word: order.get(word, len(order)))
        shown = _cased(words, self._case)
        if style.form == "text":
            return style.separator.join(shown)
        if style.form == "by-length":
            return {str(n): [w for w in shown if len(w) == n] for n in sorted({*map(len, shown)})}
        if style.form == "strings":
            return shown
        made = [self._entry(word, style, kept.get(word)) for word in words]
        return dict(zip(shown, made, strict=True)) if style.form == "keys" else made

    def _entry(self, word: str, style: ListFormat, entry: object) -> object:
        if not style.keys:
            usual = True if entry is None else entry
            return self.about(word, style.value, style) if style.value else usual
        for what, theirs in style.keys.items():
            place = read_place(theirs)
            if what not in ("path", "definition") or value_at(entry, place) is None:
                entry = with_value(entry, place, self.about(word, what, style))
        return entry

    def about(self, word: str, what: str, style: ListFormat) -> object:
        """One of the things that a format can say of each word."""
        game, board = self._tiles
        verdict = Verdict.LISTED if word in self._puzzle["listed"] else Verdict.BONUS
        facts: dict[str, Callable[[], object]] = {
            "word": lambda: _cased(word, self._case),
            "path": lambda: self._path(game.path_of(word, board)),
            "points": lambda: game.points_for(word, verdict, self._puzzle),
            "length": lambda: len(word),
            "definition": lambda: self._define(word),
            "is_listed": lambda: verdict is Verdict.LISTED,
            "is_bonus": lambda: verdict is Verdict.BONUS,
            "verdict": lambda: style.verdicts[verdict is Verdict.BONUS],
        }
        return facts[what]()
