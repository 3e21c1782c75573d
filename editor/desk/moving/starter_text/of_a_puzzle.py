"""The starter's text for a file that holds one puzzle, or several."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from editor.desk.core.desk import Desk
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.layout import PUZZLES_TRIED, each_completed
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.desk.moving.starter_text.jinja_text import (
    as_json,
    following,
    joined,
    list_of,
    literal,
    object_of,
    printed,
    text_of,
    unfinished,
)
from editor.exchange.boards.agreement import sample_of
from editor.exchange.game_format import patterns, reading
from editor.exchange.game_format.differences import path_readings
from editor.exchange.game_format.places import Place, place_text, value_at
from editor.exchange.game_format.tables import COUNTS, LISTS, GameFormat, GridFormat, LadderFormat
from editor.games.abilities import Traceable

_PATH = "puzzle.all_paths[word]"
_ROW, _COLUMN = "tile // puzzle.size", "tile % puzzle.size"
_STEPS = {"index": ("tile",), "row-column": (_ROW, _COLUMN), "column-row": (_COLUMN, _ROW)}
_FEWEST_NUMBERS_IN_A_PATH = 3
_FEWEST_SCORES = 3
_BOGGLE = [0, 0, 0, 1, 1, 2, 3, 5, 11]  # by length; the last is for eight letters or more
_SCORING: dict[str, Callable[[int], int]] = {
    f"{_BOGGLE}[[word|length, 8]|min]": lambda length: _BOGGLE[min(length, 8)],
    "word|length - 3": lambda length: length - 3,
    "word|length - 2": lambda length: length - 2,
    "word|length * 10": lambda length: length * 10,
    "word|length * 100": lambda length: length * 100,
}


class PuzzleText:
    """Writes the template for a draft's latest file, as far as `form` explains that file."""

    def __init__(self, desk: Desk, draft: FormatDraft, form: GameFormat) -> None:
        self._draft = draft
        self._form = form
        self._old = draft.puzzles[-1]
        self._game = desk.catalog.game(draft.mode)
        self._puzzle = each_completed(desk, [self._old], form).get(self._old, {})
        self._own = {place: own for own, places in form.keys.items() for place in places}
        self._case = getattr(form, "word_case", None) or form.case

    def of_the_file(self) -> str:
        old = self._old
        return text_of(old.file.document, self._around) if old.part.place else self.of_the_puzzle()

    def of_the_puzzle(self) -> str:
        return text_of(self._old.entry, self._within)

    def _around(self, place: Place, value: Any) -> str | None:
        """A part of a file of several puzzles: their list, or what follows from the last."""
        form = self._form
        is_one_of_many = bool(patterns.names_in(form.file))
        if place == self._old.part.place[:-1]:
            puzzles = "puzzles|reverse" if form.newest_first else "puzzles"
            if is_one_of_many:
                puzzles += " if each.file == puzzle.file"
            body = self.of_the_puzzle().replace("puzzle.", "each.").replace("puzzle|", "each|")
            if isinstance(self._old.part.place[-1], int):
                return list_of("each", puzzles, f"\n{body}")
            key = following(str(form.entry_steps[-1]), form, "each")
            return object_of("each", puzzles, f"\n{key}", body)
        if pattern := (form.wrapper.texts | form.wrapper.numbers).get(place):
            latest = "puzzle" if is_one_of_many else "puzzles[-1]"
            return following(pattern, form, latest, is_text=place in form.wrapper.texts)
        return None

    def _within(self, place: Place, value: Any) -> str | None:
        form = self._form
        if pattern := (form.texts | form.numbers).get(place):
            return following(pattern, form, is_text=place in form.texts)
        if place in self._own:
            return self._key(self._own[place], value)
        return unfinished(value) if place_text(place) in self._draft.unexplained else None

    def _key(self, own: str, value: Any) -> str:
        """The text for one of Handcap's keys, where the game's file has this value."""
        form, case = self._form, self._case
        if own == "date" and form.dates == "number":
            return following("{year}{month}{day}", form, is_text=False)
        if own == "date":
            return following(form.dates, form)
        if own == "mode":
            return literal(value)
        if own == "letters" and isinstance(form, GridFormat):
            return _letters(form, value)
        if own in LISTS and isinstance(form, GridFormat):
            return self._list(own, form, value)
        if own in COUNTS or own == "route_length":
            return printed(f"{_words(COUNTS.get(own, 'route'))}|length")
        if own == "points.total":
            return printed("puzzle.points.listed + puzzle.points.bonus")
        if own == "route" and isinstance(form, LadderFormat):
            return _route(form)
        if own == "definition":
            return as_json("puzzle.definitions[puzzle.word_of_the_day]")
        expression = f"puzzle.{own}"
        if own not in form.NEEDED:
            expression += "|default([])" if isinstance(value, list) else '|default("")'
        if own in form.WORDS:
            expression += f"|map('{case}')|list" if isinstance(value, list) else f"|{case}"
        elif own == "difficulty.label" and form.difficulties:
            expression += "|upper" if value.isupper() else "|title"
        return as_json(expression)

    def _list(self, name: str, form: GridFormat, value: Any) -> str:
        style, words = form.list_format(name), _words(name)
        cased = f"{words}|map('{self._case}')"
        if style.form == "strings":
            return as_json(f"{cased}|list")
        if style.form == "text":
            return as_json(f"{cased}|join({json.dumps(style.separator)})")
        if style.form == "by-length":
            group = list_of("word", f"{cased} if word|length == n", as_json("word"))
            return object_of("n", f"{words}|map('length')|unique|sort", '"{{ n }}"', group)
        for old in reversed(self._draft.puzzles):
            held = value_at(old.entry, form.keys[name][0]) or []
            for word, model in reading.entries_in(style, held):
                entry = self._word_entry(name, form, old, word, model)
                if style.form == "keys":
                    return object_of("word", words, as_json(f"word|{self._case}"), entry)
                return list_of("word", words, entry)
        return unfinished(value)

    def _word_entry(
        self, name: str, form: GridFormat, old: OldPuzzle, word: str, model: Any
    ) -> str:
        """What a list has for each word. `model` is what an old puzzle has for one."""
        style = form.list_format(name)
        if model is True and not style.value:
            return "true"
        known = {place_text(at): self._about(what, name, form) for what, at in style.places.items()}
        known |= {key: literal(constant) for key, constant in style.constants.items()}

        def replace(place: Place, value: Any) -> str | None:
            text = None
            if place_text(place) not in known and (place or style.form == "keys"):
                text = self._path_as_given(old, word, value) or self._score(name, form, place)
            return text or _known_or_unfinished(place, value, known)

        return text_of(model, replace)

    def _score(self, name: str, form: GridFormat, place: Place) -> str | None:
        """The text for a word's score, if its length decides that by a well-known rule."""
        scores = set()
        for old in sample_of(self._draft.puzzles, PUZZLES_TRIED):
            held = value_at(old.entry, form.keys[name][0]) or []
            for word, entry in reading.entries_in(form.list_format(name), held):
                scores.add((len(word), repr(value_at(entry, place))))
        fitting = [
            expression
            for expression, rule in _SCORING.items()
            if all(repr(rule(length)) == score for length, score in scores)
        ]
        return printed(fitting[0]) if len(fitting) == 1 and len(scores) >= _FEWEST_SCORES else None

    def _about(self, what: str, name: str, form: GridFormat) -> str:
        if what == "path" and form.steps != "index":
            return list_of("tile", _PATH, f"[{', '.join(map(printed, _STEPS[form.steps]))}]")
        listed, bonus = map(json.dumps, form.list_format(name).verdicts)
        points = self._puzzle.get("mode_rules", {}).get("points", {"listed": 2, "bonus": 1})
        per_letter = f"{points['listed']} if word in puzzle.listed else {points['bonus']}"
        expressions = {
            "word": f"word|{self._case}",
            "path": _PATH,
            "points": f"(word|length * ({per_letter}))",
            "length": "word|length",
            "definition": "puzzle.definitions[word]",
            "is_listed": "(word in puzzle.listed)",
            "is_bonus": "(word in puzzle.bonus)",
            "verdict": f"({listed} if word in puzzle.listed else {bonus})",
        }
        return as_json(expressions[what])

    def _path_as_given(self, old: OldPuzzle, word: str, value: object) -> str | None:
        """The text for a word's path, if a value is that path as text, or counted from 1."""
        game = self._game
        if not (
            isinstance(game, Traceable) and (board := game.tiles_in(old.fields.get("letters")))
        ):
            return None
        pieces = re.split(r"(\d+)", json.dumps(value))
        digits, around = pieces[1::2], pieces[::2]
        if len(digits) < _FEWEST_NUMBERS_IN_A_PATH or "{" in around[0]:
            return None
        for (steps, first_tile), path in path_readings(digits, len(board)).items():
            if game.spelt_by(path, board) == word:
                parts = _STEPS[steps]
                step = around[1].join(printed(f"{p} + 1" if first_tile else p) for p in parts)
                return around[0] + joined("tile", _PATH, step, around[len(parts)]) + around[-1]
        return None


def _route(form: LadderFormat) -> str:
    part = form.route_slice
    words = f"puzzle.route[{part.start or ''}:{part.stop or ''}]".removesuffix("[:]")
    if form.route_separator:
        return as_json(f"{words}|join({json.dumps(form.route_separator)})|{form.case}")
    return as_json(f"{words}|map('{form.case}')|list")


def _letters(form: GridFormat, value: Any) -> str:
    tiles = f"puzzle.tiles|map('{form.case}')"
    rows = f"{tiles}|batch(puzzle.size)"
    if form.tile_keys and form.letters == "tiles":
        return list_of("tile", tiles, _tile(form, value[0], "loop.index0"))
    if form.tile_keys:
        tile = _tile(form, value[0][0], "(row * puzzle.size + loop.index0)")
        return list_of(
            "tiles", rows, "{% set row = loop.index0 %}" + list_of("tile", "tiles", tile)
        )
    if form.letters in ("tiles", "grid"):
        return as_json(f"{tiles if form.letters == 'tiles' else rows}|list")
    rows += f"|map('join', {json.dumps(form.tile_separator)})"
    if form.letters == "rows":
        return as_json(f"{rows}|list")
    return as_json(f"{rows}|join({json.dumps(form.row_separator)})")


def _tile(form: GridFormat, model: Any, index: str) -> str:
    """A tile that is an object like `model`. `index` is the expression for its number."""
    facts = {
        "letter": "tile",
        "index": index,
        "row": f"({index} // puzzle.size)",
        "column": f"({index} % puzzle.size)",
    }
    known = {key: as_json(facts[what]) for what, key in form.tile_keys.items()}
    return text_of(model, lambda place, value: _known_or_unfinished(place, value, known))


def _words(name: str) -> str:
    return "(puzzle.listed + puzzle.bonus)|sort" if name == "accepted" else f"puzzle.{name}"


def _known_or_unfinished(place: Place, value: Any, known: Mapping[str, str]) -> str | None:
    if place_text(place) in known:
        return known[place_text(place)]
    has_parts = isinstance(value, dict) or (isinstance(value, list) and not place)
    return None if has_parts else unfinished(value)
