"""Writes the first draft of a template, for a game's file that no format can write.

A starter is the game's own latest file, with an expression for each value that Handcap could work
out, and a comment beside each that it could not. Like any template, it counts only once it has been
replayed.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import tomlkit

from editor.desk.core.desk import Desk
from editor.desk.moving.day_texts import PatternGuesser
from editor.desk.moving.drafts import FormatDraft
from editor.desk.moving.layout import each_completed
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle
from editor.desk.site import leftovers
from editor.desk.site.templated import UNFINISHED
from editor.exchange.boards.questions import Question
from editor.exchange.game_format import patterns, reading
from editor.exchange.game_format.json_text import around_the_json
from editor.exchange.game_format.places import Place, name_of, place_text, value_at
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.tables import COUNTS, LISTS, GameFormat, GridFormat, LadderFormat
from editor.exchange.reading import decode
from editor.games.abilities import Traceable
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.store.settings import add_site_file

_CHANGE = f" {UNFINISHED}"
_Part = Callable[[Place, Any], str | None]
"""Gives the template's text for the value at a place, or None to go on into its parts."""


class Starter(NamedTuple):
    table: SiteFile
    text: str

    @property
    def toml(self) -> str:
        return tomlkit.dumps({"site_files": [self.table.as_written()]})

    def report(self) -> JsonObject:
        table = self.table
        return {
            "file": table.file,
            "template": table.template,
            "text": self.text,
            "toml": self.toml,
        }


def save(desk: Desk, starter: Starter) -> str:
    """Puts a starter in the workspace and declares it. It never replaces a template."""
    try:
        desk.workspace.create(desk.workspace.root / starter.table.template, starter.text.encode())
    except FileExistsError as error:
        fault = f"{starter.table.template} is there already"
        raise Refused(
            "exists", f"{fault}. Rename it, or declare it under [[site_files]]."
        ) from error
    add_site_file(desk.workspace, desk.catalog, starter.table)
    desk.refresh()
    return f"Saved {starter.table.template}, which writes {starter.table.file}."


def unkept_files(desk: Desk, archive: GameArchive, drafts: list[FormatDraft]) -> list[str]:
    """The archive's other files that list its puzzles, and that nothing declared keeps up."""
    mentions = {}
    for draft in drafts:
        for old in draft.puzzles:
            number = (
                draft.form.day(old.date).number if draft.form and draft.form.first_day else None
            )
            mentions[old.slot] = leftovers.Mention.of(old.slot, old.file.name, old.fields, number)
    own = {old.file.name for old in archive.puzzles} | {place for place, _ in archive.left_out}
    declared = [patterns.expression(file.file) for file in desk.settings.site_files]
    names = (name for name in archive.every_name if name not in own)
    names = (name for name in names if not any(each.fullmatch(name) for each in declared))
    latest = [draft.puzzles[-1].slot for draft in drafts]
    return [
        name
        for name, text in leftovers.texts_of(archive.root, names)
        if leftovers.lists_puzzles(leftovers.mentioned(name, text, mentions), latest)
    ]


def starters(
    desk: Desk,
    archive: GameArchive,
    drafts: list[FormatDraft],
    failing: list[FormatDraft],
    unkept: list[str],
) -> list[Starter]:
    """A starter for each kind of puzzle that was not reproduced, and for each unkept JSON file."""
    made: dict[str, Starter] = {}
    declared = {file.file for file in desk.settings.site_files}
    for draft in failing:
        is_a_matter_of_fact = any(question.typed for question in draft.questions)
        if draft.form and (draft.fault or draft.unexplained) and not is_a_matter_of_fact:
            starter = _PuzzleStarter(desk, draft, draft.form, len(drafts) > 1).starter()
            if starter and starter.table.file not in declared:
                made.setdefault(starter.table.file, starter)
    for file in archive.others:
        if file.name in unkept and file.content:
            text = _index(desk, file.document, drafts, archive)
            made[file.name] = _starter(file.name, file.name, file.content, text, drafts[-1].form)
    return list(made.values())


def _starter(
    pattern: str,
    name: str,
    content: bytes,
    body: str,
    form: GameFormat | None,
    mode: str | None = None,
) -> Starter:
    before, _, after = around_the_json(name, decode(content))
    path = PurePosixPath(pattern)
    stem = "-".join(re.findall(r"[A-Za-z]+", re.sub(r"\{.*?\}", "", str(path.with_suffix("")))))
    table: JsonObject = {
        "file": pattern,
        "template": f"templates/{stem or mode or 'puzzle'}{path.suffix}.j2",
    }
    given = {
        "mode": mode,
        "first_day": form and form.first_day,
        "time_zone": form and form.time_zone,
    }
    table |= {key: value for key, value in given.items() if value}
    return Starter(SiteFile.read(table, ""), f"{_raw(before)}{body}{_raw(after).rstrip()}\n")


def _raw(text: str) -> str:
    return f"{{% raw %}}{text}{{% endraw %}}" if re.search(r"\{[{%#]", text) else text


def _literal(value: object) -> str:
    return _raw(json.dumps(value, ensure_ascii=False))


def _as_json(expression: str) -> str:
    return f"{{{{ {expression}|tojson }}}}"


def _loop(variable: str, items: str, body: str, brackets: str = "[]") -> str:
    between = "{% if not loop.last %}, {% endif %}"
    return f"{brackets[0]} {{% for {variable} in {items} %}}{body}{between}{{% endfor %}} {brackets[1]}"


def _text(value: Any, part: _Part, place: Place = (), indent: str = "") -> str:
    if (text := part(place, value)) is not None:
        return text
    if isinstance(value, dict) and value:
        lines = (
            f"{indent}  {_literal(k)}: {_text(v, part, (*place, k), indent + '  ')}"
            for k, v in value.items()
        )
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        return f"[{', '.join(_text(v, part, (*place, n), indent) for n, v in enumerate(value))}]"
    return _literal(value)


def _following(
    pattern: str, form: GameFormat | None, puzzle: str = "puzzle", *, is_text: bool = True
) -> str:
    """The template's text for one of a format's patterns."""
    if pattern == "{count}":
        return "{{ puzzles|length }}"
    if pattern in ("{date}", "{number}") and is_text == (pattern == "{date}"):
        return _as_json(f"{puzzle}.{pattern[1:-1]}")
    for name in form.modes.values() if form else ():
        pattern = pattern.replace("{mode}", name)
    zone = f", {json.dumps(form.time_zone)}" if form and form.time_zone else ""
    return _as_json(f"{puzzle}|day_text({json.dumps(pattern)}{zone}){'' if is_text else '|int'}")


class _PuzzleStarter:
    """The starter for the files of one kind of puzzle."""

    def __init__(
        self, desk: Desk, draft: FormatDraft, form: GameFormat, has_other_modes: bool
    ) -> None:
        self._draft = draft
        self._form = form
        self._old = draft.puzzles[-1]
        self._game = desk.catalog.game(draft.mode)
        self._puzzle = next(iter(each_completed(desk, [self._old], form).values()), {})
        self._has_other_modes = has_other_modes
        self._own = {place: own for own, places in form.keys.items() for place in places}
        self._case = getattr(form, "word_case", None) or form.case

    def starter(self) -> Starter | None:
        form, old = self._form, self._old
        if old.file.content is None or not patterns.expression(form.file).fullmatch(old.file.name):
            return None
        body = self.entry(old.entry)
        if old.part.place:
            body = _text(old.file.document, lambda place, value: self._around(place, body))
        pattern = form.file.replace("{mode}", form.modes.get(old.mode, old.mode))
        is_shared = old.part.place and self._has_other_modes
        mode = None if is_shared else old.mode
        return _starter(pattern, old.file.name, old.file.content, body, form, mode)

    def entry(self, entry: object) -> str:
        return _text(entry, self._part)

    def _around(self, place: Place, body: str) -> str | None:
        form = self._form
        if place == self._old.part.place[:-1]:
            puzzles = "puzzles|reverse" if form.newest_first else "puzzles"
            if patterns.names_in(form.file):  # Only those that give this file its name.
                puzzles += " if each.file == puzzle.file"
            body = f"\n{body}".replace("puzzle.", "each.").replace("puzzle|", "each|")
            if isinstance(self._old.part.place[-1], int):
                return _loop("each", puzzles, body)
            key = _following(str(form.entry_steps[-1]), form, "each")
            return _loop("each", puzzles, f"\n{key}: {body[1:]}", "{}")
        latest = "puzzle" if patterns.names_in(form.file) else "puzzles[-1]"
        if pattern := (form.wrapper.texts | form.wrapper.numbers).get(place):
            return _following(pattern, form, latest, is_text=place in form.wrapper.texts)
        return None

    def _part(self, place: Place, value: Any) -> str | None:
        form = self._form
        if pattern := (form.texts | form.numbers).get(place):
            return _following(pattern, form, is_text=place in form.texts)
        if place in self._own:
            return self._key(self._own[place], value)
        return _literal(value) + _CHANGE if place_text(place) in self._draft.unexplained else None

    def _key(self, own: str, value: Any) -> str:
        form, case = self._form, self._case
        if own == "date":
            is_text = form.dates != "number"
            return _following(
                form.dates if is_text else "{year}{month}{day}", form, is_text=is_text
            )
        if own == "mode":
            return _literal(value)
        if own == "letters" and isinstance(form, GridFormat):
            return self._letters(form, value)
        if own in LISTS and isinstance(form, GridFormat):
            return self._list(own, form, value)
        if own in COUNTS or own == "route_length":
            return f"{{{{ {_words(COUNTS.get(own, 'route'))}|length }}}}"
        if own == "points.total":
            return "{{ puzzle.points.listed + puzzle.points.bonus }}"
        if own == "route" and isinstance(form, LadderFormat) and form.route_separator:
            return _as_json(f"puzzle.route|join({json.dumps(form.route_separator)})|{case}")
        if own == "definition":
            return _as_json("puzzle.definitions[puzzle.word_of_the_day]")
        expression = f"puzzle.{own}|default({'[]' if isinstance(value, list) else json.dumps('')})"
        if own in form.WORDS:
            expression += f"|map('{case}')|list" if isinstance(value, list) else f"|{case}"
        elif own == "difficulty.label" and form.difficulties:
            expression += "|upper" if value.isupper() else "|title"
        return _as_json(
            expression if own not in form.NEEDED else expression.replace('|default("")', "")
        )

    def _letters(self, form: GridFormat, value: Any) -> str:
        tiles = f"puzzle.tiles|map('{form.case}')"
        rows = f"{tiles}|batch(puzzle.size)"
        if form.tile_keys:
            at = "loop.index0" if form.letters == "tiles" else "(row * puzzle.size + loop.index0)"
            facts = {
                "letter": "tile",
                "index": at,
                "row": f"({at} // puzzle.size)",
                "column": f"({at} % puzzle.size)",
            }
            known = {key: _as_json(facts[what]) for what, key in form.tile_keys.items()}
            model = value[0] if form.letters == "tiles" else value[0][0]
            tile = _text(model, lambda place, v: _leaf(place, v, known))
            if form.letters == "tiles":
                return _loop("tile", tiles, tile)
            return _loop(
                "tiles", rows, "{% set row = loop.index0 %}" + _loop("tile", "tiles", tile)
            )
        if form.letters in ("tiles", "grid"):
            return _as_json(f"{tiles if form.letters == 'tiles' else rows}|list")
        rows += f"|map('join', {json.dumps(form.tile_separator)})"
        return _as_json(
            rows
            + ("|list" if form.letters == "rows" else f"|join({json.dumps(form.row_separator)})")
        )

    def _list(self, name: str, form: GridFormat, value: Any) -> str:
        style, words = form.list_format(name), _words(name)
        cased = f"{words}|map('{self._case}')"
        if style.form in ("strings", "text"):
            return _as_json(
                cased
                + ("|list" if style.form == "strings" else f"|join({json.dumps(style.separator)})")
            )
        if style.form == "by-length":
            group = _loop("word", f"{cased} if word|length == n", _as_json("word"))
            return _loop("n", f"{words}|map('length')|unique|sort", f'"{{{{ n }}}}": {group}', "{}")
        examples = (
            (old, pair)
            for old in reversed(self._draft.puzzles)
            for pair in reading.entries_in(style, value_at(old.entry, form.keys[name][0]) or [])
        )
        old, (word, model) = next(examples, (None, ("", None)))
        if old is None:
            return _literal(value) + _CHANGE
        known = {
            place_text(place): self._about(what, name, form) for what, place in style.places.items()
        }
        known |= {key: _literal(constant) for key, constant in style.constants.items()}

        def part(place: Place, value: Any) -> str | None:
            is_other = place_text(place) not in known and (place or style.form == "keys")
            return (is_other and self._path_as_given(old, word, value)) or _leaf(
                place, value, known
            )

        entry = "true" if model is True and not style.value else _text(model, part)
        if style.form == "keys":
            return _loop("word", words, f"{_as_json(f'word|{self._case}')}: {entry}", "{}")
        return _loop("word", words, entry)

    def _about(self, what: str, name: str, form: GridFormat) -> str:
        path = "puzzle.all_paths[word]"
        if what == "path" and form.steps != "index":
            pair = ["{{ tile // puzzle.size }}", "{{ tile % puzzle.size }}"]
            return _loop(
                "tile", path, f"[{', '.join(pair if form.steps == 'row-column' else pair[::-1])}]"
            )
        listed, bonus = map(json.dumps, form.list_format(name).verdicts)
        points = self._puzzle.get("mode_rules", {}).get("points", {"listed": 2, "bonus": 1})
        expressions = {
            "word": f"word|{self._case}",
            "path": path,
            "points": f"(word|length * ({points['listed']} if word in puzzle.listed else {points['bonus']}))",
            "length": "word|length",
            "definition": "puzzle.definitions[word]",
            "is_listed": "(word in puzzle.listed)",
            "is_bonus": "(word in puzzle.bonus)",
            "verdict": f"({listed} if word in puzzle.listed else {bonus})",
        }
        return _as_json(expressions[what])

    def _path_as_given(self, old: OldPuzzle, word: str, value: object) -> str | None:
        """The template's text for a path that is written as text, or counted from 1."""
        game = self._game
        board = game.tiles_in(old.fields.get("letters")) if isinstance(game, Traceable) else None
        pieces = re.split(r"(\d+)", json.dumps(value))
        if not (board and isinstance(game, Traceable)) or len(pieces) < 7 or "{" in pieces[0]:
            return None
        size = len(board)
        row, column = "tile // puzzle.size", "tile % puzzle.size"
        for base in (0, 1):
            numbers = [int(piece) - base for piece in pieces[1::2]]
            pairs = [*zip(numbers[::2], numbers[1::2], strict=False)]
            readings = {
                ("tile",): numbers,
                (row, column): [a * size + b for a, b in pairs],
                (column, row): [b * size + a for a, b in pairs],
            }
            for parts, path in readings.items():
                if game.spelt_by(path, board) == word:
                    step = pieces[2].join(
                        f"{{{{ {part}{' + 1' if base else ''} }}}}" for part in parts
                    )
                    between = f"{{% if not loop.last %}}{pieces[2 * len(parts)]}{{% endif %}}"
                    loop = (
                        f"{{% for tile in puzzle.all_paths[word] %}}{step}{between}{{% endfor %}}"
                    )
                    return pieces[0] + loop + pieces[-1]
        return None


def _words(name: str) -> str:
    return "(puzzle.listed + puzzle.bonus)|sort" if name == "accepted" else f"puzzle.{name}"


def _leaf(place: Place, value: Any, known: Mapping[str, str]) -> str | None:
    if place_text(place) in known:
        return known[place_text(place)]
    return (
        None
        if isinstance(value, dict) or (isinstance(value, list) and not place)
        else _literal(value) + _CHANGE
    )


def _index(desk: Desk, document: object, drafts: list[FormatDraft], archive: GameArchive) -> str:
    """The starter for a file that lists the puzzles, or points to the latest."""
    forms = {draft.mode: draft.form for draft in drafts}
    everyone = archive.puzzles
    if document == everyone[-1].entry and (form := drafts[-1].form):  # It is today's puzzle again.
        return "{% set puzzle = puzzles[-1] %}" + _PuzzleStarter(
            desk, drafts[-1], form, False
        ).entry(document)

    def follows(
        place: Place, values: Sequence[Any], puzzles: Sequence[OldPuzzle], name: str
    ) -> str | None:
        if values == [old.file.name for old in puzzles]:
            return _as_json(f"{name}.file")
        kinds, form = {type(value) for value in values}, forms.get(puzzles[0].mode)
        if kinds not in ({str}, {int}) or form is None:
            return None
        days = [(forms.get(old.mode) or form).day(*old.slot) for old in puzzles]
        try:
            guess = PatternGuesser(
                [*map(str, values)], days, archive.order, place if name_of(place) else ("no",)
            ).guess()
        except Question:
            return None
        if guess and patterns.names_in(guess.pattern) and guess.first_day == days[0].first_day:
            return _following(guess.pattern, form, name, is_text=kinds == {str})
        return None

    def listing(place: Place, items: list[Any]) -> str | None:
        modes = dict.fromkeys(old.mode for old in everyone)
        choices = {
            "puzzles": everyone,
            "puzzles|unique(attribute='date')": [*{old.date: old for old in everyone}.values()],
        }
        choices |= {
            f"puzzles|selectattr('mode', 'eq', '{m}')": [p for p in everyone if p.mode == m]
            for m in modes
        }
        tried = sorted(choices.items(), key=lambda pair: len(pair[1]) != len(items))
        for (source, puzzles), is_reversed in (
            (pair, flag) for pair in tried for flag in (False, True)
        ):
            if len(puzzles) < len(items):
                continue
            if len(puzzles) > len(items):
                source, puzzles = f"({source}|list)[-{len(items)}:]", puzzles[-len(items) :]
            in_order = items[::-1] if is_reversed else items

            def part(
                inner: Place,
                value: Any,
                in_order: list[Any] = in_order,
                puzzles: list[OldPuzzle] = puzzles,
            ) -> str | None:
                values = [value_at(item, inner) for item in in_order]
                if isinstance(value, dict) or (
                    text := follows((*place, *inner), values, puzzles, "puzzle")
                ):
                    return None if isinstance(value, dict) else text
                return _literal(value) + ("" if values.count(value) == len(values) else _CHANGE)

            if "{{" in (body := _text(in_order[-1], part, indent="  ")):
                return _loop("puzzle", f"{source}|list|reverse" if is_reversed else source, body)
        return None

    def part(place: Place, value: Any) -> str | None:
        if isinstance(value, list) and value:
            return listing(place, value)
        text = follows(place, [value], everyone[-1:], "puzzles[-1]")
        if not text and value == len(everyone) and re.search("count|total", name_of(place)):
            return _following("{count}", None)
        return text

    return _text(document, part)
