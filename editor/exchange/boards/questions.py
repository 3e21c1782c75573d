"""What Handcap asks a person when a game's files do not settle something, and the answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from editor.exchange.dates import read_date
from editor.exchange.game_format.patterns import read_zone
from editor.exchange.game_format.places import Place, place_text
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

Answers = Mapping[str, str]
"""What a person has said. The keys are:

- one of Handcap's keys, such as "listed", with the game's key that holds it;
- `MODE`, `FIRST_DAY`, `TIME_ZONE` and `DATE_ORDER`;
- `SINCE`, with the day from which the game has had its present format;
- "file:NAME", with `LEAVE_OUT` for a file that is no daily puzzle;
- "zeros:KEY", with "yes" or "no" for leading zeros in its dates. A file's name is "zeros:file";
- "counts:KEY", with "again" if its number starts again each month or year, or else "on";
- "mode:NAME", with the mode that the game calls NAME, or `LEAVE_OUT`;
- "key:KEY", with `CONSTANT` or `DROP` for a key that Handcap cannot work out.
"""
MODE, FIRST_DAY, TIME_ZONE, DATE_ORDER = "mode", "first_day", "time_zone", "date_order"
SINCE = "since"
CONSTANT, DROP, LEAVE_OUT = "constant", "drop", "none"
_CHOICES = {"zeros": ("yes", "no"), "counts": ("again", "on"), "file": (LEAVE_OUT,)}
_T = TypeVar("_T")


_READERS: dict[str, Callable[[str], str]] = {
    FIRST_DAY: lambda text: read_date(text).isoformat(),
    TIME_ZONE: read_zone,
}


def read_answers(
    keys: Sequence[str] | None = None,
    mode: str | None = None,
    date_order: str | None = None,
    first_day: str | None = None,
    time_zone: str | None = None,
    constants: Sequence[str] | None = None,
    drops: Sequence[str] | None = None,
) -> dict[str, str]:
    """The answers that a command's options give. Each of `keys` is OURS=THEIRS."""
    answers = {}
    for pair in keys or ():
        ours, _, theirs = (part.strip() for part in pair.partition("="))
        if not (ours and theirs) or ours in (MODE, DATE_ORDER, *_READERS):
            raise BadInput("usage", f"{quoted(pair)} is not a pair of keys, such as listed=words.")
        if (choices := _CHOICES.get(ours.partition(":")[0])) and theirs not in choices:
            raise BadInput("usage", f"Say {' or '.join(f'{ours}={each}' for each in choices)}.")
        answers[ours] = read_date(theirs).isoformat() if ours == SINCE else theirs
    given = {MODE: mode, DATE_ORDER: date_order, FIRST_DAY: first_day, TIME_ZONE: time_zone}
    answers |= {key: _READERS.get(key, str)(text) for key, text in given.items() if text}
    if both := set(constants or ()) & set(drops or ()):
        raise BadInput("usage", f"{quoted(min(both))} cannot be both a constant and dropped.")
    answers |= {f"key:{key}": CONSTANT for key in constants or ()}
    return answers | {f"key:{key}": DROP for key in drops or ()}


class Reply(NamedTuple):
    """One way to answer a question: `value` goes into the answers under `key`."""

    label: str
    key: str
    value: str


class Question(BadInput):
    """`text` asks, and `flags` says how to answer on the command line.

    A person picks one of the `replies` or, if there is a `typed` key, types a value for it.
    """

    def __init__(
        self, text: str, flags: str, replies: Sequence[Reply] = (), typed: str = ""
    ) -> None:
        super().__init__("ambiguous", f"{text} {flags}")
        self.text = text
        self.replies = list(replies)
        self.typed = typed

    def answer(self, typed: str) -> dict[str, str]:
        """The answer for what a person typed. Raises BadInput if it is no date, or no zone."""
        return {self.typed: _READERS[self.typed](typed)}

    def report(self) -> JsonObject:
        return {"message": self.message, "choices": [reply.label for reply in self.replies]}


class OfMeaning(Question):
    """A question about what a field is for, which more puzzles would not settle."""


class Ambiguous(Question):
    """Several of a file's keys, the `choices`, could be Handcap's `key`."""

    def __init__(self, key: str, what: str, choices: Sequence[str]) -> None:
        self.key = key
        self.choices = list(choices)
        super().__init__(
            f"Which holds {what}: {' or '.join(map(quoted, choices))}?",
            f"Say so with --key {key}=NAME, or rename that field to {quoted(key)}.",
            [Reply(choice, key, choice) for choice in choices],
        )


def one_of(candidates: Mapping[Place, _T], key: str, what: str, answers: Answers) -> Place:
    """The one candidate for a key, or the one that a person has chosen. Raises Ambiguous."""
    texts = {place_text(place): place for place in candidates}
    if answers.get(key) in texts:
        return texts[answers[key]]
    first = next(iter(candidates))
    if any(value != candidates[first] for value in candidates.values()):
        raise Ambiguous(key, what, list(texts))
    return first


def about_date_order(example: str) -> Question:
    return Question(
        f"{quoted(example)} is ambiguous. Which comes first in the game's dates?",
        "Say so with --date-order day-first or month-first.",
        [Reply("The day", DATE_ORDER, "day-first"), Reply("The month", DATE_ORDER, "month-first")],
    )


def about_zeros(key: str, example: str) -> Question:
    return Question(
        f"No date in the game's files, such as {quoted(example)}, has a day or month below 10. "
        "Does it write the second of January with leading zeros?",
        f"Say so with --key zeros:{key}=yes, or --key zeros:{key}=no.",
        [Reply("Yes: 02", f"zeros:{key}", "yes"), Reply("No: 2", f"zeros:{key}", "no")],
    )


def about_counting(key: str, example: str, period: str) -> Question:
    where = "the file's name" if key == "file" else quoted(key)
    return Question(
        f"The {example} in {where} could be the puzzle's number, or the day of the {period}. "
        f"Does it start again each {period}?",
        f"Say so with --key counts:{key}=again, or --key counts:{key}=on.",
        [
            Reply(f"It starts again each {period}", f"counts:{key}", "again"),
            Reply("It counts on", f"counts:{key}", "on"),
        ],
    )


def about_the_zone(key: str, example: object) -> Question:
    return Question(
        f"{quoted(key)} is a time, {quoted(example)}, that may move when the clocks change. "
        "Which time zone does the game keep?",
        "Say so with --time-zone, such as --time-zone America/New_York.",
        typed=TIME_ZONE,
    )
