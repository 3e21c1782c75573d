"""Keeps users' text as text in each kind of file.

Jinja can escape only HTML. For JSON, JavaScript and sheets, escaping each value as it is printed
would go wrong: what a macro or a block made would be escaped again, or mixed with raw text by `~`.

So those files are escaped once, at the end. Until then, each special character that is *code* is
held as a stand-in. Code is what the template has outside its tags, and what `tojson` and `safe`
give. Any special character left at the end must be text, whichever way it came, and is escaped.
The stand-ins are halves of surrogate pairs, which no value can hold.
"""

import json
import re
from collections.abc import Iterable, Iterator, MappingView

from jinja2 import TemplateRuntimeError, Undefined
from jinja2.filters import do_mark_safe

from editor.exchange.sheets.table import Typed, guarded, number_or_text

_BOM = "\ufeff"


def _stand_in(character: str) -> str:
    return chr(0xD800 + ord(character))


def _json_escape(match: re.Match[str]) -> str:
    character = match[0]
    escape = json.dumps(character)[1:-1]
    return escape if escape != character else f"\\u{ord(character):04x}"


def _as_list(value: object) -> list[object]:
    """Gives JSON what the likes of `map` and `range` make, and refuses what is not data."""
    if isinstance(value, Iterable):  # An undefined value raises its own error here.
        return list(value)
    raise _not_data()


def _not_data() -> TemplateRuntimeError:
    message = "It prints a function or the like, and not a value. Check the name, or add ()"
    return TemplateRuntimeError(message)


class Escaping:
    """Leaves text as it is. Each subclass serves one kind of file."""

    is_html = False
    # The characters that have stand-ins.
    special = ""

    def as_code(self, text: str) -> str:
        for character in self.special:
            text = text.replace(character, _stand_in(character))
        return text

    def as_text(self, code: str) -> str:
        for character in self.special:
            code = code.replace(_stand_in(character), character)
        return code

    def safe(self, value: object) -> str:
        return self.as_code(str(self.printed(value)))

    def to_json(self, value: object, indent: int | str | None = None) -> str:
        text = json.dumps(value, ensure_ascii=False, indent=indent, default=_as_list)
        # What a macro or a block made is now inside a string.
        for character in self.special:
            text = text.replace(_stand_in(character), json.dumps(character)[1:-1])
        return text

    def printed(self, value: object) -> object:
        """What `{{ value }}` prints. Python would show a function or an iterator by its address."""
        if isinstance(value, str | Undefined):
            return value
        if isinstance(value, Iterator | MappingView):
            return _as_list(value)
        if callable(value):
            raise _not_data()
        return value

    def finish(self, rendered: str) -> str:
        """Turns all that the template made into the file's text."""
        return rendered


class _HtmlEscaping(Escaping):
    is_html = True
    _UNSAFE_IN_JSON = re.compile("[<>&'\u2028\u2029]")

    def safe(self, value: object) -> str:
        return do_mark_safe(self.printed(value))  # type: ignore[arg-type]

    def to_json(self, value: object, indent: int | str | None = None) -> str:
        """As Jinja's own, this suits a <script>, or an attribute in single quotes."""
        return self.safe(self._UNSAFE_IN_JSON.sub(_json_escape, super().to_json(value, indent)))


class _JsonEscaping(Escaping):
    special = '"\\\n\r\t'
    _TO_ESCAPE = re.compile(r'["\\\x00-\x1f]')

    def to_json(self, value: object, indent: int | str | None = None) -> str:
        text = super().to_json(value, indent)
        # Only JSON's own characters are code. JavaScript's others are in strings, so stay text.
        for character in _JsonEscaping.special:
            text = text.replace(character, _stand_in(character))
        return text

    def printed(self, value: object) -> object:
        if isinstance(value, str | Undefined) or type(value) is int:
            return value
        return self.to_json(value)

    def finish(self, rendered: str) -> str:
        return self.as_text(self._TO_ESCAPE.sub(_json_escape, rendered))


class _JavaScriptEscaping(_JsonEscaping):
    special = _JsonEscaping.special + "'`$<{"
    # Between backticks, a value's { would start an expression after the template's own $.
    _TO_ESCAPE = re.compile(rf"""["\\\x00-\x1f'`$<\u2028\u2029]|\{{(?<={_stand_in("$")}.)""")


class _SheetEscaping(Escaping):
    """Finds the cells that the template laid out, then guards and quotes each as a whole."""

    _QUOTE = _stand_in('"')

    def __init__(self, delimiters: str) -> None:
        self._delimiters = delimiters
        self.special = f'"\n\r{delimiters}'

    def finish(self, rendered: str) -> str:
        delimiter = self._delimiter_of(rendered)
        quote = self._QUOTE
        ends = self.as_code(f"{delimiter}\n\r")
        cell = re.compile(
            rf"(?: *{quote}((?:[^{quote}]|{quote}{quote})*+){quote})?([^{ends}]*+)([{ends}]?)"
        )
        pieces = [_BOM] if rendered.startswith(_BOM) else []
        opens_row = True
        for match in cell.finditer(rendered, len(pieces)):
            quoted, bare, end = match.groups()
            text = self.as_text((quoted or "").replace(quote * 2, quote) + bare)
            text = text.replace("\0", "?")  # A NUL would make the whole file look binary.
            # Split at another delimiter, a -1 that opens a row would start a formula.
            if opens_row or not isinstance(number_or_text(text), Typed):
                text = guarded(text)
            if quoted is not None or any(character in text for character in self.special):
                text = '"' + text.replace('"', '""') + '"'
            end = self.as_text(end)
            pieces += [text, end]
            opens_row = end != delimiter or (opens_row and not text)
        return "".join(pieces)

    def _delimiter_of(self, rendered: str) -> str:
        """The usual delimiter, unless the template's first row has only another."""
        first_row = rendered.lstrip(_stand_in("\n")).partition(_stand_in("\n"))[0]
        used = (delimiter for delimiter in self._delimiters if _stand_in(delimiter) in first_row)
        return next(used, self._delimiters[0])


def escaping_for(suffix: str) -> Escaping:
    match suffix:
        case ".json":
            return _JsonEscaping()
        case ".js" | ".mjs":
            return _JavaScriptEscaping()
        case ".html" | ".htm" | ".xml" | ".svg" | ".rss" | ".atom":
            return _HtmlEscaping()
        case ".csv":
            return _SheetEscaping(",;")
        case ".tsv":
            return _SheetEscaping("\t")
    return Escaping()
