"""The text of a game's JSON file: reading it, writing a new one, and changing one in place."""

import json
import re
from typing import Any, NamedTuple

import pyjson5

from editor.exchange.reading import decode, parse_json
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

SCRIPTS = (".js", ".mjs")
# A script that is only data, such as `export default {...};` or `window.PUZZLES = [...]`.
_SCRIPT_START = re.compile(r"(?:\s|//.*+|/\*[\s\S]*?\*/|[\w$.=(;'\"]++)*+(?=[\[{])")
_SPACE = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def around_the_json(name: str, text: str) -> tuple[str, str, str]:
    """A file's text in three parts: what stands before its JSON, the JSON, and what follows."""
    body = text.lstrip("\ufeff").strip()
    if name.lower().endswith(SCRIPTS) and (start := _SCRIPT_START.match(body)):
        body = body[start.end() : max(body.rfind("]"), body.rfind("}")) + 1]
    before, _, after = text.rpartition(body) if body else (text, "", "")
    return before, body, after


def document_in(name: str, content: bytes) -> object:
    """The JSON in a file, or in a script that holds nothing else. Raises BadInput."""
    text = decode(content)
    if not name.lower().endswith(SCRIPTS):
        return parse_json(text)
    try:
        data = pyjson5.decode(around_the_json(name, text)[1])
    except pyjson5.Json5Exception as error:
        message = "It is a script with more in it than one list or object of plain values."
        raise BadInput("bad_json", message) from error
    return parse_json(json.dumps(data))  # This applies the limits that all JSON has.


def as_text(document: object, indent: str = "") -> str:
    """JSON with a line for each key, and each list on its line: small, and easy to compare."""
    if not (isinstance(document, dict) and document):
        return json.dumps(document, ensure_ascii=False)
    lines = (
        f"{indent} {as_text(key)}: {as_text(value, indent + ' ')}"
        for key, value in document.items()
    )
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def json_excerpt(value: object) -> str:
    """A value as JSON has it, cut short for a message."""
    return quoted(json.dumps(value, ensure_ascii=False))[1:-1]


def rewritten(name: str, text: str, document: object) -> str:
    """A file's text changed to hold another document. What is the same keeps its very text."""
    before, body, after = around_the_json(name, text)
    try:
        old = json.loads(body)
    except json.JSONDecodeError as error:
        message = "Its data is JavaScript, and not JSON, so only a template can change it."
        raise BadInput("bad_format", message) from error
    return before + _changed(body, old, document) + after


class _Item(NamedTuple):
    """One member of a list or an object, as it stands in the text."""

    key: str | None
    lead: str  # all from the end of the member before it, or from the bracket, to its key
    label: str  # its key and colon
    text: str
    value: Any


def _items(text: str) -> tuple[list[_Item], str]:
    """The members of a list or an object that is not empty, and the text after the last."""
    items: list[_Item] = []
    end = 1
    while True:
        start = _skip(text, end)
        if text[start] in "]}":
            return items, text[end:]
        lead, key, value_start = text[end:start], None, start
        if text[0] == "{":
            key, after_key = _DECODER.raw_decode(text, start)
            value_start = _skip(text, after_key)
        value, end = _DECODER.raw_decode(text, value_start)
        items.append(_Item(key, lead, text[start:value_start], text[value_start:end], value))


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _changed(text: str, old: Any, new: Any) -> str:
    """The text for `new`, laid out as the text for `old` is."""
    if old == new and isinstance(old, bool) == isinstance(new, bool):
        return text
    if type(old) is not type(new) or not isinstance(old, list | dict) or not (old and new):
        return json.dumps(new, ensure_ascii=False)
    items, tail = _items(text)
    last = items[-1]
    members = []
    if isinstance(new, dict):
        by_key = {item.key: item for item in items}
        colon = last.label[last.label.rindex('"') + 1 :]
        for key, value in new.items():
            like = by_key.get(key, last)
            label = like.label if key in by_key else json.dumps(key, ensure_ascii=False) + colon
            members.append(label + _changed(like.text, like.value, value))
    else:
        by_value = {json.dumps(item.value): item for item in items}
        for at, value in enumerate(new):
            like = by_value.get(json.dumps(value)) or items[min(at, len(items) - 1)]
            members.append(_changed(like.text, like.value, value))
    between = last.lead if len(items) > 1 else f",{last.lead or ' '}"
    return text[0] + items[0].lead + between.join(members) + tail
