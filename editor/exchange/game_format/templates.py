"""Templates for file names and dates, such as "{mode}/{year}{month}{day}.json"."""

import contextlib
import datetime as dt
import functools
import re

from editor.exchange.dates import read_date
from editor.messages.errors import BadInput
from editor.messages.phrases import MONTHS

_PATTERNS = {
    "date": r"\d{4}-\d\d-\d\d",
    "year": r"\d{4}",
    "month": r"\d\d",
    "day": r"\d\d",
    "month_number": r"\d\d?",
    "day_number": r"\d\d?",
    "month_name": "|".join(MONTHS),
    "month_short": "|".join(month[:3] for month in MONTHS),
    "mode": "[^/]+?",
}
_PLACEHOLDER = re.compile(r"\{(\w*)\}")
_PROBE = dt.date(2027, 11, 23)


def _values(date: dt.date) -> dict[str, str]:
    return {
        "date": date.isoformat(),
        "year": str(date.year),
        "month_name": MONTHS[date.month - 1],
        "month_short": MONTHS[date.month - 1][:3],
        "month": f"{date.month:02}",
        "day": f"{date.day:02}",
        "month_number": str(date.month),
        "day_number": str(date.day),
    }


def fill(template: str, date: dt.date, mode: str = "") -> str:
    values = _values(date) | {"mode": mode}
    return _PLACEHOLDER.sub(lambda match: values[match[1]], template)


@functools.lru_cache(maxsize=16)
def _pattern(template: str) -> re.Pattern[str]:
    parts, seen = _PLACEHOLDER.split(template), set()
    for at, part in enumerate(parts):
        if at % 2 == 0:
            parts[at] = re.escape(part)
        else:
            parts[at] = f"(?P={part})" if part in seen else f"(?P<{part}>{_PATTERNS[part]})"
            seen.add(part)
    return re.compile("".join(parts), re.ASCII)


def match(template: str, text: str) -> tuple[dt.date, str] | None:
    """The date and the mode's name from which a template gives this text, if it can."""
    if found := _pattern(template).fullmatch(text):
        parts = found.groupdict()
        year = parts.get("year")
        day = parts.get("day") or parts.get("day_number")
        if month_name := parts.get("month_name") or parts.get("month_short"):
            spelt_out = f"{day} {month_name} {year}"
        else:
            spelt_out = f"{year}-{parts.get('month') or parts.get('month_number')}-{day}"
        with contextlib.suppress(BadInput):
            return read_date(parts.get("date") or spelt_out), parts.get("mode", "")
    return None


def require_sound(template: str, *, with_mode: bool) -> None:
    """Refuses a template with an unknown part, or one that gives two days the same text."""
    known = [name for name in _PATTERNS if with_mode or name != "mode"]
    rest = _PLACEHOLDER.sub(lambda found: "" if found[1] in known else found[0], template)
    if stray := re.search(r"\{[^{}]*\}?|\}", rest):
        parts = ", ".join(f"{{{name}}}" for name in known)
        raise BadInput("bad_settings", f"{stray[0]} cannot be filled in. Use {parts}.")
    for day in (_PROBE, dt.date(2027, 1, 11), dt.date(2027, 11, 1)):
        if (match(template, fill(template, day, "x")) or (None,))[0] != day:
            mend = "It needs {date}, or else {year}, {month} and {day}"
            raise BadInput("bad_settings", f"It would give two days one name. {mend}.")


def template_of(text: str, date: dt.date) -> str | None:
    """The template that gives this text for this date, if one does."""
    values = _values(date)
    # Where the day is the month's number too, the first to be met is taken for the month.
    left = dict(values)

    def placeholder(found: re.Match[str]) -> str:
        name = next((name for name, value in left.items() if value == found[0]), None)
        name = name or next(name for name, value in values.items() if value == found[0])
        if name.startswith(("month", "day")):
            for other in [other for other in left if other[:3] == name[:3]]:
                del left[other]
        return f"{{{name}}}"

    compact = values["date"].replace("-", "")
    either = "|".join(sorted(values.values(), key=len, reverse=True))
    head = re.split(r"[T\s]\d\d:\d\d", text)[0]
    clock = text[len(head) :]
    template = re.sub(
        rf"(?<!\d)(?:{either})(?!\d)", placeholder, head.replace(compact, "{year}{month}{day}")
    )
    with contextlib.suppress(BadInput):
        require_sound(template + clock, with_mode=True)
        return template + clock
    return None
