"""The pieces of Jinja from which a starter is put together."""

import json
import re
from collections.abc import Callable
from typing import Any

from editor.desk.site.templated import UNFINISHED
from editor.exchange.game_format.places import Place
from editor.exchange.game_format.tables import GameFormat

Replacer = Callable[[Place, Any], str | None]
"""Gives the template's text for the value at a place, or None to go on into its parts."""


def raw(text: str) -> str:
    """Text that Jinja will print as it stands."""
    return f"{{% raw %}}{text}{{% endraw %}}" if re.search(r"\{[{%#]", text) else text


def literal(value: object) -> str:
    return raw(json.dumps(value, ensure_ascii=False))


def unfinished(value: object) -> str:
    """A value that is only copied, marked so that the template is refused until it is written."""
    return f"{literal(value)} {UNFINISHED}"


def printed(expression: str) -> str:
    return f"{{{{ {expression} }}}}"


def as_json(expression: str) -> str:
    return printed(f"{expression}|tojson")


def joined(variable: str, items: str, body: str, separator: str = ", ") -> str:
    between = f"{{% if not loop.last %}}{separator}{{% endif %}}"
    return f"{{% for {variable} in {items} %}}{body}{between}{{% endfor %}}"


def list_of(variable: str, items: str, body: str) -> str:
    return f"[ {joined(variable, items, body)} ]"


def object_of(variable: str, items: str, key: str, value: str) -> str:
    return f"{{ {joined(variable, items, f'{key}: {value}')} }}"


def text_of(value: Any, replace: Replacer, place: Place = (), indent: str = "") -> str:
    """A JSON value as a template's text, with whatever `replace` gives for its parts."""
    if (text := replace(place, value)) is not None:
        return text
    if isinstance(value, dict) and value:
        inner = indent + "  "
        lines = (
            f"{inner}{literal(key)}: {text_of(each, replace, (*place, key), inner)}"
            for key, each in value.items()
        )
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        items = (text_of(each, replace, (*place, at), indent) for at, each in enumerate(value))
        return f"[{', '.join(items)}]"
    return literal(value)


def following(
    pattern: str, form: GameFormat | None, puzzle: str = "puzzle", *, is_text: bool = True
) -> str:
    """The template's text for one of a format's patterns. `puzzle` is the one it follows."""
    if pattern == "{count}":
        return printed("puzzles|length")
    if pattern == "{date}" and is_text:
        return as_json(f"{puzzle}.date")
    if pattern == "{number}" and not is_text:
        return as_json(f"{puzzle}.number")
    for name in form.modes.values() if form else ():
        pattern = pattern.replace("{mode}", name)
    zone = f", {json.dumps(form.time_zone)}" if form and form.time_zone else ""
    text = f"{puzzle}|day_text({json.dumps(pattern)}{zone})"
    return as_json(text if is_text else f"{text}|int")
