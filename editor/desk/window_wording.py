"""Fits the desk's messages to the window, which has controls in place of a command's options."""

import re

_COMMAND_LINE_ADVICE = re.compile(
    r" \(--mode\)"
    r"| with --date-order day-first or month-first"
    r"| Say so with --.*"
    r'|, or run "handcap format learn"'
    r"| Amend it in the window, or with: handcap amend .*"
)


def without_flags(message: str) -> str:
    return _COMMAND_LINE_ADVICE.sub("", message)
