"""One of a game's own files, with each field explained as far as its value allows."""

import datetime as dt
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from editor.desk.core.desk import Desk
from editor.exchange.boards import ends
from editor.exchange.boards.inference import (
    is_a_minimum,
    is_of_a_theme,
    places_in_an_entry,
    with_fact,
)
from editor.exchange.boards.reader import BoardReader
from editor.exchange.boards.slots import BoardOrigin
from editor.exchange.dates import read_date, without_time
from editor.exchange.game_format import reading, templates
from editor.exchange.game_format.places import (
    Place,
    name_of,
    outside,
    place_text,
    value_at,
    walk,
    with_value,
)
from editor.exchange.game_format.tables import (
    COUNTS,
    LISTS,
    GameFormat,
    GridFormat,
    ListFormat,
    puzzle_keys,
)
from editor.exchange.game_format.writing import Writer
from editor.games.abilities import Adoptable, Traceable
from editor.games.protocol import DIFFICULTIES
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.store.puzzles import envelope
from editor.words.verdict import Audience

# A small number equals many things by chance, so its key must also be named like the thing.
_NUMBERS = {
    "size": r"size|width|height|rows|col(umn)?s|dim|side|^n$",
    **dict.fromkeys(COUNTS, r"count|total|num|words"),
    **dict.fromkeys(("points.listed", "points.bonus"), r"point|score|listed|bonus"),
}
_BEYOND_CHANCE = 12
_PROSE = re.compile(r"defin|^def$|meaning|gloss|clue|hint")
_ENTRIES_TRIED = 20


def published_definition(desk: Desk, mode: str, word: str) -> str:
    """A word's usual sense. A Kids puzzle gets none, since these are written for adults."""
    if desk.catalog.modes[mode].audience is Audience.KIDS:
        return ""
    senses = desk.context.vocabulary.senses(word)[1]
    return senses[0].gloss if senses else ""


class Sample:
    """A document, its puzzle, and in `form` the format that writes the one as the other.

    The format may lack a key that a puzzle needs. Raises BadInput if the document has no board.
    """

    def __init__(self, desk: Desk, document: object, source: BoardOrigin) -> None:
        board = BoardReader(desk.catalog, desk.settings.modes).read(document, source, keeps=False)
        if board.form is None:
            raise BadInput("bad_file", "No board was found in it, so it cannot serve as a sample.")
        self._desk, self.document, self.form = desk, document, board.form
        self.notes: list[str] = []
        self.reading = board.how(board.fields) or "Handcap's own keys"
        self.mode = desk.catalog.mode(board.fields["mode"]).name
        date = board.fields.get("date") or _date_of_the_folder(source)
        self.is_dated, self.date = bool(date), self._day(date)
        self._game = desk.catalog.game(self.mode)
        self._puzzle = board.fields | envelope(self._game.name, self.date, self.mode, 1)
        self._learn_the_slot()
        if isinstance(self._game, Traceable) and isinstance(self._game, Adoptable):
            fields: JsonObject = {"listed": [], **self._puzzle}
            self._puzzle = self._game.adopt(self.mode, fields, desk.context).fields
            self._learn_the_letters()
            self._learn_the_lists()
            self._compare_the_rules()
        else:
            self._learn_the_ends()
        used = [place for places in self.form.keys.values() for place in places]
        for place, value in outside(document, used).items():
            self._explain(place, value)
        # In the document's own order, so that the two are easy to compare.
        order = {place: at for at, (place, _) in enumerate(walk(document))}
        keys = sorted(self.form.keys.items(), key=lambda pair: order.get(pair[1][0], len(order)))
        self._set(keys=dict(keys))

    def writer(self, form: GameFormat) -> Writer:
        define = partial(published_definition, self._desk, self.mode)
        return Writer(form, self._game, self._puzzle, define)

    def _day(self, value: object) -> dt.date:
        return read_date(without_time(str(value))) if value else self._desk.today

    def _set(self, **changes: object) -> None:
        self.form = self.form.model_copy(update=changes)

    def _held(self, own: str) -> Any:
        """What the document has for one of Handcap's keys."""
        return value_at(self.document, self.form.keys[own][0]) if own in self.form.keys else None

    def _learn_the_slot(self) -> None:
        if type(date := self._held("date")) is int:
            self._set(dates="number")
        elif date:
            self._set(dates=templates.template_of(date, self.date) or "{date}")
        if isinstance(mode := self._held("mode"), str) and mode != self.mode:
            self._set(modes={self.mode: mode})

    def _learn_the_letters(self) -> None:
        letters, size = self._held("letters"), self._puzzle["size"]
        is_grid = isinstance(letters[0], list)
        tiles = [tile for row in letters for tile in row] if is_grid else letters
        spelt = self._learn_the_tiles(tiles) if isinstance(tiles[0], dict) else letters
        self._set(case=_case_of(re.findall("[A-Za-z]+", json.dumps(spelt).replace("\\n", " "))))
        if isinstance(letters, str):
            gaps = re.findall("[^A-Za-z]+", letters.strip())
            by_tile = len(gaps) == size * size - 1
            between_rows = gaps[size - 1 if by_tile else 0] if gaps else ""
            self._set(letters="string", row_separator=between_rows)
            self._set(tile_separator=gaps[0] if by_tile else "")
        elif is_grid:
            self._set(letters="grid")
        else:
            self._set(letters="rows" if len(letters) == size else "tiles")
            if len(letters) == size and (gap := re.search(r"[\s/|;,-]+", letters[0].strip())):
                self._set(tile_separator=gap[0])

    def _learn_the_tiles(self, tiles: list[Any]) -> list[object]:
        """Learns the keys of tiles that are objects, and gives their letters as they are spelt."""
        size, numbers, keys = self._puzzle["size"], range(len(tiles)), {}
        facts: dict[str, list[Any]] = {
            "letter": [tile for row in self._puzzle["letters"] for tile in row],
            "row": [at // size for at in numbers],
            "column": [at % size for at in numbers],
            "index": [*numbers],
        }
        for key in tiles[0]:
            held = reading.lower([value_at(tile, (key,)) for tile in tiles])
            if what := next((what for what in facts if facts[what] == held), None):
                keys[what] = place_text((key,))
            else:
                self._cannot_place(f"{place_text(self.form.keys['letters'][0])}[].{key}")
        self._set(tile_keys=keys)
        return [value for tile in tiles for value in tile.values()]

    def _learn_the_lists(self) -> None:
        assert isinstance(self.form, GridFormat)
        styles, word_case = dict(self.form.lists), "upper" if self.form.case == "title" else None
        for name in (name for name in LISTS if self._held(name)):
            style = self.form.list_format(name)
            entries = reading.entries_in(style, self._held(name))[:_ENTRIES_TRIED]
            spelt = re.findall(rf"(?i)\b{re.escape(entries[0][0])}\b", str(self._held(name)))
            word_case = _case_of(spelt[:1])
            if style.form in ("objects", "keys"):
                for place in _leaves(entries[0][1], places_in_an_entry(style)):
                    if what := self._fact_at(place, entries, style):
                        style = styles[name] = with_fact(style, what, place)
                    elif place or entries[0][1] is not True:
                        inner = f"{place_text(self.form.keys[name][0])}[].{place_text(place)}"
                        self._cannot_place(inner.rstrip("."))
        self._set(lists=styles, word_case=word_case if word_case != self.form.case else None)

    def _fact_at(
        self, place: Place, entries: list[tuple[str, Any]], style: ListFormat
    ) -> str | None:
        """What each word's entry holds at a place, if it is something that Handcap knows."""
        name, writer = name_of(place), self.writer(self.form)
        if isinstance(value_at(entries[0][1], place), str):
            return "definition" if _PROSE.search(name) or not place else None
        numbers = ("length", "points") if "len" in name else ("points", "length")
        for what in ("path", *numbers, *(("is_listed", "is_bonus") if place else ())):
            held = (
                (value_at(entry, place), writer.about(word, what, style)) for word, entry in entries
            )
            if what == "path" and all(self._is_a_path(w, value_at(e, place)) for w, e in entries):
                return what
            if what != "path" and all(type(a) is type(b) and a == b for a, b in held):
                return what
        return None

    def _is_a_path(self, word: str, path: object) -> bool:
        """Whether a value is a word's path. If it is, the format takes its way of naming tiles."""
        if not isinstance(path, list):
            return False
        assert isinstance(self.form, GridFormat)
        tiles = dict(enumerate(tile for row in self._puzzle["letters"] for tile in row))
        for steps in (self.form.steps, "row-column", "column-row"):
            form = self.form.model_copy(update={"steps": steps})
            numbers = reading.tiles_of(form, path, self._puzzle["size"])
            spelt = (tiles.get(n, "?") if type(n) is int else "?" for n in numbers)
            if "".join(spelt) == word.lower():
                self.form = form
                return True
        return False

    def _compare_the_rules(self) -> None:
        """Notes where the sample plays by other rules than the team's mode does."""
        fields = {"letters": "", "listed": []}
        assert isinstance(self._game, Adoptable)
        usual = self._game.adopt(self.mode, fields, self._desk.context).fields
        for key in ("min_length", "tiles"):
            theirs, ours = (
                each.get("mode_rules", each).get(key, []) for each in (self._puzzle, usual)
            )
            if theirs != ours:
                self.notes.append(
                    f"It plays by other rules than {self.mode}. For new boards to follow, write "
                    f"{key} = {json.dumps(theirs)} under [grid.modes.{self.mode}]."
                )

    def _learn_the_ends(self) -> None:
        self._set(case=_case_of([str(self._held("start"))]))
        if route := ends.route_in(self.document):
            place, words = route
            self._puzzle |= {"route": words, "par": len(words) - 1}
            apart = {own: at for own, at in self.form.keys.items() if at[0][:-1] != place}
            self._set(keys=apart | {"route": (place,)})

    def _explain(self, place: Place, value: Any) -> None:
        """Gives a field one of Handcap's keys, or makes it a constant, or notes it as neither."""
        if own := self._key_for(place, value):
            self._set(keys=self.form.keys | {own: (*self.form.keys.get(own, ()), place)})
        elif "" in place or self._is_of_this_puzzle(value):
            self._cannot_place(place_text(place))
        elif isinstance(value, dict) and value:
            for key, inner in value.items():
                self._explain((*place, key), inner)
        elif "null" in re.sub(r'"(?:[^"\\]|\\.)*"', "", json.dumps(value)):  # TOML has no null.
            self._cannot_place(place_text(place))
        else:
            self._set(constants=self.form.constants | {place: value})

    def _is_of_this_puzzle(self, value: object) -> bool:
        """Whether a value holds the puzzle's words or letters, and so would be stale tomorrow."""
        words = {word for key in LISTS[:2] for word in self._puzzle.get(key, ())}
        if isinstance(value, dict):
            return bool(value) and all(key.lower() in words for key in value)
        game = self._game
        if isinstance(game, Traceable) and game.tiles_in(value) == game.tiles_in(
            self._held("letters")
        ):
            return True
        texts = value if isinstance(value, list) else [value]
        return any(isinstance(text, str) and text.lower() in words for text in texts)

    def _key_for(self, place: Place, value: Any) -> str | None:
        name, words = name_of(place), " ".join(name_of(place[:n]) for n in range(1, len(place) + 1))
        twin = next((own for own in self.form.keys if self._held(own) == value), None)
        if twin in ("date", "letters"):
            return twin
        if isinstance(value, str) and self._is_an_id(value):
            return "id"
        if isinstance(value, str) and value.lower() in DIFFICULTIES:
            cased = str.upper if value.isupper() else str.title if value.istitle() else None
            self._set(difficulties={each: cased(each) for each in DIFFICULTIES} if cased else {})
            return self._carrying("difficulty.label", value.lower())
        if type(value) is int and words == "revision":
            return self._carrying("revision", value)
        if type(value) is int and "score" in name and self._is_of_the_difficulty(place):
            return self._carrying("difficulty.score", value)
        if not isinstance(self.form, GridFormat):
            if type(value) is int and re.search(r"\b(par|steps|moves|shortest|best)\b", name):
                return self._carrying("par", value)
            own = words.replace(" ", "_")
            is_own = own in puzzle_keys(self.form.GAME) and own not in self.form.keys
            return self._carrying(own, value) if is_own else None
        if type(value) is int:
            return self._number_for(place, value)
        if isinstance(value, dict) and value and all(map(self._is_a_path, value, value.values())):
            return "paths"
        if is_of_a_theme(place) and isinstance(value, list) and self._is_of_this_puzzle(value):
            return self._carrying("theme.words", reading.lower(value))
        if not isinstance(value, str):
            return None
        if words == "lexicon":
            return "lexicon"
        if "word_of_the_day" in self.form.keys and _PROSE.search(name):
            return "definition"
        is_a_theme = is_of_a_theme(place) and "theme.title" not in self.form.keys
        return self._carrying("theme.title", value) if is_a_theme else None

    def _is_an_id(self, text: str) -> bool:
        """Whether a text holds the puzzle's date. If it does, the format takes its template."""
        theirs = re.escape(self.form.modes.get(self.mode, self.mode))
        template = templates.template_of(re.sub(rf"\b{theirs}\b", "{mode}", text), self.date)
        if template and self.is_dated and "id" not in self.form.keys:
            self._set(ids=template)
        return template == self.form.ids

    def _is_of_the_difficulty(self, place: Place) -> bool:
        """Whether a field is named so, or shares an inner object with a difficulty's label."""
        beside = value_at(self.document, place[:-1]).values() if len(place) > 1 else ()
        is_labelled = len(beside) == 2 and any(str(each).lower() in DIFFICULTIES for each in beside)
        return is_labelled or "difficulty" in place_text(place).lower()

    def _number_for(self, place: Place, value: int) -> str | None:
        if is_a_minimum(place) and value == self._puzzle["min_length"]:
            return "min_length"
        name, writer = name_of(place), self.writer(self.form)
        equal = [own for own in _NUMBERS if writer.value(own) == value]
        named = [own for own in equal if re.search(_NUMBERS[own], name)]
        named.sort(key=lambda own: ("bonus" in own) != ("bonus" in name))
        return next(iter(named or (equal if value >= _BEYOND_CHANCE else ())), None)

    def _carrying(self, own: str, value: object) -> str:
        """A key whose value the puzzle takes from the sample, since nothing else gives it."""
        self._puzzle = with_value(self._puzzle, tuple(own.split(".")), value)
        return own

    def _cannot_place(self, key: str) -> None:
        self.notes.append(f"{quoted(key)} could not be placed, and will not be written.")


def _date_of_the_folder(source: BoardOrigin) -> dt.date | None:
    """The date of a file that is in a folder for its day, as 2024/03/05/puzzle.json is."""
    for template in ("{date}", "{year}{month}{day}", "{year}/{month}/{day}"):
        folders = source.path.parent.parts[-1 - template.count("/") :]
        if source.is_alone and (found := templates.match(template, "/".join(folders))):
            return found[0]
    return None


def _leaves(entry: object, used: list[Place]) -> Iterator[Place]:
    if isinstance(entry, list) and used:
        yield from ((at,) for at in range(len(entry)) if (at,) not in used)
    elif () not in used:
        yield from (p for p, v in walk(entry) if not isinstance(v, dict) and p not in used)


def _case_of(texts: list[str]) -> str:
    text = " ".join(texts)
    return "upper" if text.isupper() else "title" if text.istitle() else "lower"
