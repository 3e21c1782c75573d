"""Writes a puzzle in a game's format, and verifies it by reading it back."""

import functools
from collections.abc import Callable
from typing import Any

from editor.exchange.dates import read_date
from editor.exchange.game_format import patterns, reading
from editor.exchange.game_format.places import Place, read_place, value_at, with_value
from editor.exchange.game_format.table_parts import ListFormat
from editor.exchange.game_format.tables import COUNTS, LISTS, GameFormat, GridFormat, LadderFormat
from editor.games.abilities import TileRows, Traceable
from editor.games.protocol import AnyGame
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.verdict import Verdict


def _cased(value: Any, case: str) -> Any:
    if isinstance(value, list):
        return [_cased(each, case) for each in value]
    return getattr(value, case)() if isinstance(value, str) else value


def _no_definition(word: str) -> str:
    return ""


class Writer:
    """One puzzle in one format. `define` gives the definition that a word is published with."""

    def __init__(
        self,
        form: GameFormat,
        game: AnyGame,
        puzzle: JsonObject,
        define: Callable[[str], str] = _no_definition,
    ) -> None:
        self.form = form
        self.puzzle = puzzle
        self._game = game
        self._define = define
        self._case = (isinstance(form, GridFormat) and form.word_case) or form.case

    @functools.cached_property
    def _day(self) -> patterns.GameDay:
        return self.form.day(read_date(self.puzzle["date"]), self.puzzle["mode"])

    def document(self) -> object:
        form, document = self.form, None
        extras = form.values(self._day)
        for place, extra in extras.items():
            document = with_value(document, place, extra)
        keys: dict[str, tuple[Place, ...]] = form.keys or {key: ((key,),) for key in self.puzzle}
        for own, places in keys.items():
            if (value := self.value(own)) is not None:
                for place in (place for place in places if extras.get(place) is None):
                    document = with_value(document, place, value)
        return document

    def verified(self) -> object:
        """The document. Raises BadInput unless reading it back gives the puzzle."""
        document = self.document()
        back = reading.read(self.form, document)
        if lost := self._differences(back, [*self.form.NEEDED, *back]):
            message = f"Read back from the game's format, its {quoted(lost[0])} is not the same."
            raise BadInput("bad_format", message)
        return document

    def is_in(self, document: object, *other_keys: str) -> bool:
        """Whether a document has this board and its words, and any of `other_keys` as they are."""
        back = reading.read(self.form, document)
        keys = [*self.form.NEEDED, *(key for key in other_keys if key in back)]
        return not self._differences(back, keys)

    def _differences(self, back: JsonObject, keys: list[str]) -> list[str]:
        puzzle = self.puzzle
        if isinstance(self.form, GridFormat) and self.form.one_list:
            name = "accepted" if "accepted" in self.form.keys else "listed"
            puzzle = puzzle | {"listed": self.words(name), "bonus": []}

        def is_same(key: str, ours: Any, theirs: Any) -> bool:
            if key == "letters" and isinstance(self._game, Traceable):
                return ours == theirs or self._game.tiles_in(theirs) == self._game.tiles_in(ours)
            if key in LISTS and isinstance(ours, list) and isinstance(theirs, list | None):
                return set(map(str, theirs or ())) == set(ours)
            if isinstance(ours, dict) and isinstance(theirs, dict):
                return all(ours.get(part) == value for part, value in theirs.items())
            return bool(ours == theirs)

        return [key for key in keys if not is_same(key, puzzle.get(key), back.get(key))]

    def value(self, own: str) -> object:
        """What the game gets for one of Handcap's keys, or None if the puzzle has no such thing."""
        form, value = self.form, value_at(self.puzzle, tuple(own.split(".")))
        if own == "route" and isinstance(form, LadderFormat) and value:
            words = _cased(value[form.route_slice], self._case)
            return form.route_separator.join(words) if form.route_separator else words
        if own == "route_length":
            return len(self.puzzle.get("route", ()))
        if own in form.WORDS:
            return _cased(value, self._case)
        if isinstance(value, dict) and own in ("difficulty", "theme"):
            return {part: self.value(f"{own}.{part}") for part in value}
        if own == "date" and form.dates == "number":
            return int(patterns.fill("{year}{month}{day}", self._day))
        if own in ("date", "id"):
            return patterns.fill(form.dates if own == "date" else form.ids, self._day)
        if own == "number":
            return self._day.number
        if own in ("mode", "difficulty.label") and isinstance(value, str):
            return (form.modes if own == "mode" else form.difficulties).get(value, value)
        return self._grid_value(own, value, form) if isinstance(form, GridFormat) else value

    def _grid_value(self, own: str, value: object, form: GridFormat) -> object:
        if own == "letters":
            return self._letters(form)
        if own in LISTS:
            style = form.list_format(own)
            entries = {word: self.entry(word, style) for word in self.words(own)}
            return self.word_list(style, entries)
        if own in COUNTS:
            return len(self.words(COUNTS[own]))
        if own == "points.total":
            parts = [self.value("points.listed"), self.value("points.bonus")]
            return sum(part for part in parts if isinstance(part, int))
        if own == "paths" and isinstance(value, dict):
            return {_cased(word, self._case): self._path(path) for word, path in value.items()}
        if own == "definition" and (featured := self.puzzle.get("word_of_the_day")):
            return self._define(str(featured))
        return value

    @functools.cached_property
    def _tiles(self) -> tuple[Traceable, TileRows]:
        game = self._game
        if isinstance(game, Traceable) and (board := game.tiles_in(self.puzzle.get("letters"))):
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
        is_grid = isinstance(value_at(self.puzzle, ("letters", 0)), list)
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
        assert isinstance(self.form, GridFormat)
        size = len(self._tiles[1])
        return path and [self.form.step(tile, size) for tile in path]

    def words(self, name: str) -> list[str]:
        """The words of one of the lists, in order."""
        parts = ("listed", "bonus") if name == "accepted" else (name,)
        return sorted({word for part in parts for word in self.puzzle[part]})

    def word_list(self, style: ListFormat, entries: dict[str, object]) -> object:
        """A list as the game has it, from each word's entry."""
        shown = _cased([*entries], self._case)
        if style.form == "text":
            return style.separator.join(shown)
        if style.form == "by-length":
            return {str(n): [w for w in shown if len(w) == n] for n in sorted({*map(len, shown)})}
        if style.form == "keys":
            return dict(zip(shown, entries.values(), strict=True))
        return shown if style.form == "strings" else [*entries.values()]

    def entry(self, word: str, style: ListFormat, earlier: object = None) -> object:
        """What a list holds for a word. An `earlier` entry keeps its path and its other keys."""
        if not style.keys:
            if earlier is not None and style.value in (None, "path", "definition"):
                return earlier
            return self.about(word, style.value, style) if style.value else True
        entry = earlier
        for theirs, constant in style.constants.items() if earlier is None else ():
            entry = with_value(entry, read_place(theirs), constant)
        for what, place in style.places.items():
            if what not in ("path", "definition") or value_at(entry, place) is None:
                entry = with_value(entry, place, self.about(word, what, style))
        return entry

    def about(self, word: str, what: str, style: ListFormat) -> object:
        """One of the things that a format can say of each word."""
        game, board = self._tiles
        verdict = Verdict.LISTED if word in self.puzzle["listed"] else Verdict.BONUS
        match what:
            case "word":
                return _cased(word, self._case)
            case "path":
                return self._path(game.path_of(word, board))
            case "points":
                return game.points_for(word, verdict, self.puzzle)
            case "length":
                return len(word)
            case "definition":
                return self._define(word)
            case "is_listed" | "is_bonus":
                return what == f"is_{verdict}"
        return style.verdicts[verdict is Verdict.BONUS]
