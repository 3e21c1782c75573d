"""What a word list's file held: its words, and all that was not taken."""

import re
from dataclasses import dataclass, field

from editor.messages.phrases import counted, quoted

_WORD = re.compile(r"[A-Za-z]{2,30}")
_MOST_NAMED = 200
A_HEADING = "a heading"
A_SUMMARY = "a summary row"


@dataclass
class WordFile:
    words: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # each with its place and the reason
    unread: list[str] = field(default_factory=list)  # columns, keys and the like

    def take(self, place: str, text: str) -> None:
        """Takes a text as a word, or passes it over if it is none."""
        if _WORD.fullmatch(text):
            self.words.append(text)
        else:
            is_a_phrase = re.search(r"\w\W*[\s,;]\W*\w", text)
            why = "more than one word" if is_a_phrase else "not 2 to 30 letters from A to Z"
            self.pass_over(place, text, why)

    def pass_over(self, place: str, text: str, why: str) -> None:
        self.passed_over.append(f"{place}, {quoted(text)}: {why}")

    @property
    def remarks(self) -> list[str]:
        lines = [f"Not read: {', '.join(self.unread)}."] if self.unread else []
        if count := len(self.passed_over):
            lines.append(f"Passed over {counted(count, 'line')}:")
            lines += [f"  {line}" for line in self.passed_over[:_MOST_NAMED]]
        if count > _MOST_NAMED:
            lines.append(f"  … and {count - _MOST_NAMED:,} more.")
        return lines
