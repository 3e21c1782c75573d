"""Guesses how one mode's puzzles spell their board and their words, from a sample of them."""

import contextlib
import json
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from editor.desk.core.desk import Desk
from editor.desk.moving.old_puzzles import OldPuzzle
from editor.desk.site.served import is_in_our_shape
from editor.exchange.boards import questions
from editor.exchange.boards.agreement import sample_of
from editor.exchange.boards.list_roles import with_fact
from editor.exchange.boards.questions import Answers, Question, Reply
from editor.exchange.game_format import reading
from editor.exchange.game_format.json_text import json_excerpt
from editor.exchange.game_format.places import Place, name_of, place_text, value_at, walk
from editor.exchange.game_format.table_parts import ListFormat
from editor.exchange.game_format.tables import (
    FORMAT_TYPES,
    LISTS,
    GameFormat,
    GridFormat,
    LadderFormat,
)
from editor.exchange.game_format.writing import Writer
from editor.games.abilities import Adoptable, Traceable
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.store.puzzles import envelope

DEFINITION = re.compile(r"defin|^defs?$|meaning|gloss")
_NAMED_LIKE_BONUS = re.compile(r"bonus|extra|spare|option|other|more|rare|addition|second")
_UNREADABLE = "Handcap cannot tell how its board and its words are written."
PUZZLES_TRIED = 60
_ENTRIES_TRIED = 60
_ENOUGH_TO_OUTVOTE = 5
_T = TypeVar("_T")


def mostly(items: Sequence[_T], holds: Callable[[_T], object]) -> bool:
    """Whether something holds for all of a few items, or for four in five of many.

    One faulty file must not hide a rule. The replay then names that file.
    """
    allowed = len(items) // _ENOUGH_TO_OUTVOTE
    for item in items:
        if not holds(item):
            allowed -= 1
            if allowed < 0:
                return False
    return bool(items)


def completed(desk: Desk, old: OldPuzzle, form: GameFormat) -> JsonObject:
    """A puzzle as a format reads it, with what it lacks worked out as adoption would.

    Raises BadInput if it is too damaged for that.
    """
    game = desk.catalog.game(old.mode)
    slot = {"date": old.date.isoformat(), "mode": old.mode}
    fields = reading.read(form, old.entry)
    if not form.keys:
        return fields | slot
    puzzle = envelope(game.name, *old.slot, 1) | fields | slot
    puzzle |= reading.refused_in(form, old.entry)
    if not isinstance(game, Adoptable):
        return puzzle
    try:
        return game.adopt(old.mode, puzzle, desk.context).fields
    except BadInput:
        if isinstance(form, GridFormat):
            raise
        return puzzle  # A ladder may have no route in Handcap's dictionary, and still be written.


def each_completed(
    desk: Desk, puzzles: Sequence[OldPuzzle], form: GameFormat
) -> dict[OldPuzzle, JsonObject]:
    """Those of some puzzles that can be completed. The replay names the others."""
    sound = {}
    for old in puzzles:
        with contextlib.suppress(BadInput):
            sound[old] = completed(desk, old, form)
    return sound


def rules_played_by(desk: Desk, puzzles: list[OldPuzzle], form: GameFormat) -> JsonObject:
    """The shortest word and long tiles of a grid's latest puzzles, if not those of its mode."""
    mode = puzzles[-1].mode
    game = desk.catalog.game(mode)
    if not (isinstance(form, GridFormat) and isinstance(game, Adoptable)):
        return {}
    usual = game.adopt(mode, {"letters": "", "listed": []}, desk.context).fields
    played = each_completed(desk, puzzles[-PUZZLES_TRIED:], form).values()
    ours, *theirs = (each.get("mode_rules", each) for each in (usual, *played))
    lengths = [each["min_length"] for each in theirs if type(each.get("min_length")) is int]
    rules = {
        "min_length": statistics.median_low(lengths) if lengths else ours["min_length"],
        "tiles": sorted({tile for each in (ours, *theirs) for tile in each.get("tiles", [])}),
    }
    return {key: value for key, value in rules.items() if value != ours.get(key, [])}


class Layout:
    """A format in the making, for puzzles of one mode that keep their board in one place."""

    def __init__(self, desk: Desk, puzzles: list[OldPuzzle], answers: Answers) -> None:
        self.desk = desk
        self.puzzles = puzzles
        self.answers = answers
        self.samples = sample_of(puzzles, PUZZLES_TRIED)
        self.mode = puzzles[0].mode
        self.game = desk.catalog.game(self.mode)
        self.questions: list[Question] = []
        self.unexplained: list[str] = []  # the keys that nothing would write
        self.ignored: list[str] = []  # those that a person has said need not be reproduced
        self.form = FORMAT_TYPES[self.game.name].model_construct()
        if is_in_our_shape(puzzles[-1].entry):
            return
        self.form = self._where_the_board_is()
        self._completed = each_completed(desk, self.samples, self.form)
        self.samples = list(self._completed)
        if not self.samples:
            raise BadInput("bad_file", _UNREADABLE)
        if isinstance(self.form, GridFormat):
            self._learn_the_letters()
            self._learn_the_lists()
            self._ask_about_one_list()
        else:
            self._learn_the_ends()

    def set(self, **changes: object) -> None:
        self.form = self.form.model_copy(update=changes)

    def writer(self, old: OldPuzzle) -> Writer:
        return Writer(self.form, self.game, self._completed[old])

    def held(self, own: str, old: OldPuzzle | None = None) -> Any:
        """What a puzzle, by default the latest, has for one of Handcap's keys."""
        entry = (old or self.samples[-1]).entry
        return value_at(entry, self.form.keys[own][0]) if own in self.form.keys else None

    def _where_the_board_is(self) -> GameFormat:
        """The fullest of the puzzles' readings, with its places as the file itself has them."""
        forms = [old.form for old in reversed(self.puzzles) if old.form]
        if not forms:
            raise BadInput("bad_file", _UNREADABLE)
        form = max(forms, key=lambda form: (len(form.keys), len(getattr(form, "lists", ()))))
        aliases = self.puzzles[-1].part.aliases
        keys: dict[str, tuple[Place, ...]] = {}
        for own, places in form.keys.items():
            if aliases and places[0][0] in aliases:
                keys[own] = ((*aliases[str(places[0][0])], *places[0][1:]),)
            elif any(value_at(old.entry, places[0]) is not None for old in self.samples):
                keys[own] = places
        kept = {"lists", "difficulties", "steps", "target", "one_list", "route_omits"}
        kept &= form.model_fields_set
        return type(form).model_construct(keys=keys, **{name: getattr(form, name) for name in kept})

    def settle(self, key: str, example: object, more: Sequence[Reply] = ()) -> str | None:
        """What a person has said of a key that cannot be worked out. If nothing, it is asked."""
        if said := self.answers.get(f"key:{key}"):
            self.ignored.append(key)
            return said
        shown = json_excerpt(example)
        replies = [
            *more,
            Reply(f"Always write {shown}", f"key:{key}", questions.CONSTANT),
            Reply("Leave it out: the game does not need it", f"key:{key}", questions.DROP),
        ]
        where = "for one word of" if "[]" in key else "in"
        text = f"Handcap cannot work out {quoted(key)}, which is {shown} {where} the latest puzzle."
        flags = f"Say so with --constant {key} or --drop {key}, or write it with a template."
        self.questions.append(Question(f"{text} What should new puzzles have?", flags, replies))
        self.unexplained.append(key)
        return None

    # Grids

    def _learn_the_letters(self) -> None:
        assert isinstance(self.game, Traceable)
        boards = {old: self.game.tiles_in(self.held("letters", old)) for old in self.samples}
        old = max(reversed(boards), key=lambda old: bool(boards[old]))
        if (board := boards[old]) is None:
            raise BadInput("bad_file", _UNREADABLE)
        letters, size = self.held("letters", old), len(board)
        is_grid = isinstance(letters[0], list)
        tiles = [tile for row in letters for tile in row] if is_grid else letters
        spelt = self._learn_the_tiles(tiles, board) if isinstance(tiles[0], dict) else letters
        every_board = [spelt, *(self.held("letters", old) for old in boards if spelt is letters)]
        self.set(
            case=_case_of(re.findall("[A-Za-z]+", json.dumps(every_board).replace("\\n", " ")))
        )
        if isinstance(letters, str):
            gaps = re.findall("[^A-Za-z]+", letters.strip())
            by_tile = len(gaps) == size * size - 1
            between_rows = gaps[size - 1 if by_tile else 0] if gaps else ""
            self.set(letters="string", row_separator=between_rows)
            self.set(tile_separator=gaps[0] if by_tile else "")
        elif is_grid:
            self.set(letters="grid")
        else:
            self.set(letters="rows" if len(letters) == size else "tiles")
            if len(letters) == size and (gap := re.search(r"[\s/|;,-]+", letters[0].strip())):
                self.set(tile_separator=gap[0])

    def _learn_the_tiles(self, tiles: list[Any], board: list[list[str]]) -> list[object]:
        """Learns the keys of tiles that are objects, and gives their letters as they are spelt."""
        size, numbers, keys = len(board), range(len(tiles)), {}
        facts: dict[str, list[Any]] = {
            "letter": [tile for row in board for tile in row],
            "row": [at // size for at in numbers],
            "column": [at % size for at in numbers],
            "index": [*numbers],
        }
        for key in tiles[0]:
            held = reading.lower([value_at(tile, (key,)) for tile in tiles])
            if what := next((what for what in facts if facts[what] == held), None):
                keys[what] = place_text((key,))
                continue
            depth = "[][]" if isinstance(self.held("letters")[0], list) else "[]"
            name = f"{place_text(self.form.keys['letters'][0])}{depth}.{key}"
            if self.answers.get(f"key:{name}") == questions.DROP:
                self.ignored.append(name)
            else:
                self.unexplained.append(name)
        self.set(tile_keys=keys)
        return [value_at(tile, (keys.get("letter", ""),)) for tile in tiles]

    def _learn_the_lists(self) -> None:
        assert isinstance(self.form, GridFormat)
        styles, word_case = dict(self.form.lists), "upper" if self.form.case == "title" else None
        for name in self.form.keys.keys() & LISTS:
            style = self.form.list_format(name)
            entries = []
            for old in self.samples:
                with contextlib.suppress(BadInput):
                    held = self.held(name, old) or []
                    entries += [(old, *pair) for pair in reading.entries_in(style, held)]
            if not entries:
                continue
            entries = sample_of(entries, _ENTRIES_TRIED)
            spelt = (
                re.findall(rf"(?i)\b{re.escape(word)}\b", str(self.held(name, old)))[:1]
                for old, word, _ in reversed(entries)
            )
            word_case = statistics.mode([*map(_case_of, filter(None, spelt))] or [word_case])
            if style.form in ("objects", "keys"):
                styles[name] = self._with_entry_keys(name, style, entries)
        empty = (name for name in ("listed", "bonus") if name in self.form.keys)
        for name in (n for n in empty if not any(self.held(n, old) for old in self.samples)):
            if styles:  # A list that was always empty is taken to be written like the other.
                styles[name] = next(iter(styles.values()))
        self.set(lists=styles, word_case=word_case if word_case != self.form.case else None)

    def _with_entry_keys(
        self, name: str, style: ListFormat, entries: list[tuple[OldPuzzle, str, Any]]
    ) -> ListFormat:
        """A list's format with whatever else the game has for each word."""
        used = [*style.places.values()]
        for place in dict.fromkeys(p for _, _, entry in entries for p in _leaves(entry, used)):
            values = [value_at(entry, place) for _, _, entry in entries]
            key = f"{place_text(self.form.keys[name][0])}[].{place_text(place)}".rstrip(".")
            if what := self._fact_at(place, entries, style):
                style = with_fact(style, what, place)
            elif not place and all(value is True for value in values):
                continue
            elif not place or isinstance(place[0], int) or "" in place:
                self.unexplained.append(key.replace("[].[", "[]["))
            else:
                is_constant = all(value == values[0] for value in values)
                is_constant &= values[0] is not None and len({old for old, _, _ in entries}) > 1
                if is_constant or self.settle(key, values[-1]) == questions.CONSTANT:
                    constants = style.constants | {place_text(place): values[-1]}
                    style = style.model_copy(update={"constants": constants})
        return style

    def _fact_at(
        self, place: Place, entries: list[tuple[OldPuzzle, str, Any]], style: ListFormat
    ) -> str | None:
        """What each word's entry holds at a place, if it is something that Handcap knows."""
        name = name_of(place)
        values = [(old, word, value_at(entry, place)) for old, word, entry in entries]
        if all(isinstance(value, str) for _, _, value in values):
            is_prose = mostly(values, lambda each: re.search("[a-z] [a-z]", each[2]))
            return "definition" if DEFINITION.search(name) or (is_prose and not name) else None
        if self.are_paths(values):
            return "path"
        numbers = ("length", "points") if "len" in name else ("points", "length")
        flags = (
            ("is_listed", "is_bonus") if re.search("bonus|requi|option|extra|main", name) else ()
        )
        for what in (*numbers, *flags):
            ours = [self.writer(old).about(word, what, style) for old, word, _ in values]
            pairs = [(one, other) for (_, _, one), other in zip(values, ours, strict=True)]
            if mostly(pairs, lambda pair: repr(pair[0]) == repr(pair[1])):
                return what
        return None

    def are_paths(self, paths: list[tuple[OldPuzzle, str, object]]) -> bool:
        """Whether values are their words' paths. If so, the format names tiles as they do."""
        game = self.game
        assert isinstance(game, Traceable)

        def spells_it(form: GridFormat, old: OldPuzzle, word: str, path: object) -> bool:
            board = game.tiles_in(self.held("letters", old)) or []
            tiles = reading.tiles_of(form, path, len(board))
            if not (isinstance(tiles, list) and all(type(tile) is int for tile in tiles)):
                return False
            is_so_written = [form.step(tile, len(board)) for tile in tiles] == path
            return is_so_written and game.spelt_by(tiles, board) == word.lower()

        for steps in ("index", "row-column", "column-row"):
            form = GridFormat.model_construct(steps=steps)
            if mostly([spells_it(form, *each) for each in paths], bool):
                self.set(steps=steps)
                return True
        return False

    def _ask_about_one_list(self) -> None:
        """Asks what goes in the game's list, if its puzzles show no place for bonus words."""
        assert isinstance(self.form, GridFormat)
        keys, answers = dict(self.form.keys), self.answers
        if "listed" not in keys or "accepted" in keys or self.form.one_list:
            return
        listed = place_text(keys["listed"][0])
        replies = [
            Reply("Listed and bonus words together", "accepted", listed),
            Reply("Only the listed words: the game refuses the rest", "listed", listed),
        ]
        flags = f"Say so with --key accepted={listed} or --key listed={listed}."
        if "bonus" in keys:
            bonus = place_text(keys["bonus"][0])
            is_named = _NAMED_LIKE_BONUS.search(name_of(keys["bonus"][0]))
            if (
                is_named
                or answers.get("bonus") == bonus
                or any(self.held("bonus", p) for p in self.puzzles)
            ):
                return
            replies.insert(
                0, Reply(f"Listed words, with bonus words in {quoted(bonus)}", "bonus", bonus)
            )
            flags = f"{flags[:-1]}, or --key bonus={bonus}."
            del keys["bonus"]
        if answers.get("accepted") == listed:
            keys["accepted"] = keys.pop("listed")
            self.set(lists={"accepted": self.form.list_format("listed")})
        elif answers.get("listed") != listed:
            text = f"The game has one list of words, {quoted(listed)}. What should go in it?"
            self.questions.append(Question(text, flags, replies))
        self.set(keys=keys, one_list=True)

    # Ladders and bridges

    def _learn_the_ends(self) -> None:
        route = self.held("route")
        self.set(case=_case_of(re.findall("[A-Za-z]+", str(self.held("start") or route))))
        if isinstance(self.form, LadderFormat):
            if isinstance(route, str) and (between := re.search(r"\W+", route.strip())):
                self.set(route_separator=between[0])
            if self.form.lost == ["target"]:
                self.set(target=self._completed[self.samples[-1]].get("target"))


def _leaves(entry: object, used: list[Place]) -> Iterator[Place]:
    if isinstance(entry, list) and used:
        yield from ((at,) for at in range(len(entry)) if (at,) not in used)
    elif () not in used:
        yield from (p for p, v in walk(entry) if not isinstance(v, dict) and p not in used)


def _case_of(texts: list[str]) -> str:
    text = " ".join(texts)
    if text.isupper():
        return "upper"
    return "title" if text.istitle() else "lower"
