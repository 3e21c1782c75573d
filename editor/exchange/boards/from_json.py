"""Boards in JSON: one object, a list of them, {"boards": [...]}, or one object a line."""

import re
from functools import partial

from editor.errors import BadInput
from editor.exchange.boards.found import FoundBoard, filled_lines, found_at
from editor.exchange.reading import parse_json, tidy_keys, without_schema
from editor.exchange.sheets.limits import MOST_ROWS, too_many_rows
from editor.games.published import JsonObject

# Closer than a first bracket, since a sheet's title may be "[Draft] January".
_START = re.compile(r'(?:#.*+|\s)*+(?:\{\s*+["}\']|\[\s*+[\[\]{"]|[\[{]\s*+\Z)')
# A list or object that is laid out over lines leaves its first line open.
_LEFT_OPEN = re.compile(r"\s*+(?:\[|.*[\[{,][ \t]*+\n)")
_WHOLE_OBJECT = re.compile(r"^[ \t]*+\{.*\}[ \t]*+$", re.MULTILINE)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def boards_in_json(text: str) -> list[FoundBoard]:
    try:
        value = parse_json(text)
    except BadInput:
        if _LEFT_OPEN.match(text) or not _WHOLE_OBJECT.search(text):
            raise
        return [found_at(f"line {n}", partial(_of_line, line)) for n, line in filled_lines(text)]
    boards = _listed(value)
    if len(boards) > MOST_ROWS:
        raise too_many_rows()
    return [found_at(f"board {n}", partial(_fields, board)) for n, board in enumerate(boards, 1)]


def _listed(value: object) -> list[object]:
    if isinstance(value, dict):
        fields = without_schema(tidy_keys(value))
        if isinstance(fields.get("boards"), list):
            if shared := sorted(fields.keys() & {"mode", "letters", "date"}):
                fault = f'"{shared[0]}" stands beside "boards", where it would be lost'
                raise BadInput("bad_json", f"{fault}. Give it in each board.")
            value = fields["boards"]
    return value if isinstance(value, list) else [value]


def _of_line(line: str) -> JsonObject:
    try:
        return _fields(parse_json(line))
    except BadInput as error:
        raise BadInput(error.code, error.message.replace("at line 1, ", "at ")) from error


def _fields(value: object) -> JsonObject:
    if not isinstance(value, dict):
        raise BadInput("bad_json", "A board must be a JSON object, between { and }.")
    return tidy_keys(value)
