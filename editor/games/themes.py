"""A theme: a title, and the words that a board is built around."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, StringConstraints

from editor.games.models import Model
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words

LONGEST_TITLE = 60
MOST_WORDS = 12
_CONTROLS = r"\x00-\x1f\x7f-\x9f"


def title_in(text: str) -> str:
    """A title as a person types it. Raises Refused."""
    title = " ".join(text.split())
    if len(title) > LONGEST_TITLE:
        raise Refused("bad_title", f"A theme's title has at most {LONGEST_TITLE} characters.")
    if re.search(rf"[{_CONTROLS}\ud800-\udfff]", title):
        raise Refused("bad_title", f"The title {quoted(title)} holds something that is not text.")
    return title


def words_in(texts: Iterable[str]) -> tuple[str, ...]:
    """The different words in some typed texts, in lower case."""
    return tuple(dict.fromkeys(re.findall(r"[^\s,;]+", " ".join(texts).lower())))


class Theme(Model):
    """A board's theme. One with no title keeps its words listed, and does not ship."""

    title: Annotated[
        str, StringConstraints(max_length=LONGEST_TITLE, pattern=f"^[^{_CONTROLS}]*$")
    ] = ""
    words: tuple[Annotated[str, StringConstraints(pattern="^[a-z]+$")], ...] = Field(
        (), max_length=MOST_WORDS
    )

    @classmethod
    def typed(cls, title: str, texts: Iterable[str]) -> "Theme":
        """A theme as a person types it. Each text may hold several words. Raises Refused."""
        title, words = title_in(title), words_in(texts)
        if not 0 < len(words) <= MOST_WORDS:
            message = f"Name at least one word for the board to hold, and at most {MOST_WORDS}."
            raise Refused("words_do_not_fit", message)
        for word in words:
            if not (word.isascii() and word.isalpha()):
                raise Refused("words_do_not_fit", f"{quoted(word)} is not in the lexicon.")
        return cls(title=title, words=words)

    def having(self, words: Iterable[str]) -> "Theme":
        """A theme with the same title and these words."""
        return Theme(title=self.title, words=tuple(words))

    def replacing(self, earlier: "Theme") -> "Theme":
        """The theme to use when this one replaces `earlier`.

        If it has no title and shares a word with `earlier`, it is taken to be the same theme with
        changed words, and keeps the earlier title.
        """
        is_the_same = not self.title and not set(self.words).isdisjoint(earlier.words)
        return earlier.having(self.words) if is_the_same else self

    def __bool__(self) -> bool:
        return bool(self.words)

    def __str__(self) -> str:
        words = some_words(self.words, MOST_WORDS)
        if self.title and words:
            return f"{self.title}: {words}"
        return self.title or words


NO_THEME = Theme()


def no_room_for(
    theme: Theme, mode_label: str, advice: str = "Try fewer or shorter words."
) -> Refused:
    message = f"No way was found to fit {some_words(theme.words, 6)} on a {mode_label} board."
    return Refused("words_do_not_fit", f"{message} {advice}")
