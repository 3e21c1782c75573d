"""The errors that reach a person. Each has a stable code, and a sentence that says what to do."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

_MOST_FAULTS_NAMED = 1000
_MOST_LETTERS_OUT = 2


class HandcapError(Exception):
    exit_code = 1

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Refused(HandcapError):
    """The request was understood, and cannot be carried out."""


class BadInput(HandcapError):
    """The request, or a file that it needs, cannot be read."""

    exit_code = 2


@contextlib.contextmanager
def errors_about(place: object) -> Iterator[None]:
    """Puts a file's name, or another place, in front of any BadInput that is raised inside."""
    try:
        yield
    except BadInput as error:
        error.message = f"{place}: {error.message}"  # In place, so that it keeps its class.
        error.args = (error.message,)
        raise


def nearest(text: str, choices: Iterable[str], likeness: float = 0.74) -> str | None:
    """The choice that the text is probably a misspelling of: alike, and at most two letters out."""
    for choice in get_close_matches(text, list(choices), 3, likeness):
        shared = sum(run.size for run in SequenceMatcher(None, choice, text).get_matching_blocks())
        if max(len(text), len(choice)) - shared <= _MOST_LETTERS_OUT:
            return choice
    return None


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    guess = nearest(text, choices)
    return f' Did you mean "{guess}"?' if guess else ""


def refuse_rows(faults: Sequence[str], outcome: str, code: str = "bad_row") -> None:
    """Raises one error that names each fault, if there are any."""
    if faults:
        rest = len(faults) - _MOST_FAULTS_NAMED
        more = [f"… and {rest:,} more."] if rest > 0 else []
        raise BadInput(code, "\n".join([*faults[:_MOST_FAULTS_NAMED], *more, outcome]))
