"""Finds the words that a message could be about, and the signs that each of them shows.

A sign is how the word is written, a phrase around it, or how well it fits the puzzles that the
player may have been on. Most are 1 if they are there. `naming.py` gives each its weight.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.desk.qa.why import without_accents
from editor.desk.reports import cues
from editor.exchange.tickets.message import Token
from editor.words.spelling import is_real
from editor.words.vocabulary import Vocabulary

_NEVER_UNQUOTED = frozenset(("word", "words", "the", "and", "not", "this", "its", "wtf"))
_STOP = Token(".", ".", is_quoted=False)
_MOST = 0.6  # If this share of the words are in capitals, that sets none of them apart.
_CONTEXT = 8  # tokens
_JOINS = frozenset((",", "and", "or", "nor", "&", "/", "+", "plus", "also", "then", "afterwards"))
_LONGEST_WORD = 25
Signs = dict[str, float]
# Gives the signs of a word on the likely puzzles.
BoardSigns = Callable[[str], Signs]


class Candidate(NamedTuple):
    signs: Signs
    listed_with: set[str]  # the other words of a list that it is in, as in "TARE and RAIL"


def candidates_in(
    subject: Sequence[Token],
    body: Sequence[Token],
    sender: str,
    vocabulary: Vocabulary,
    board_signs: BoardSigns,
) -> dict[str, Candidate]:
    """Each word that the message could be about."""
    senders_names = set(re.findall("[a-z]+", sender.lower()))
    while len(body) > 1 and (body[-1].plain == "." or _is_signature(body[-2:], senders_names)):
        body = body[:-1]
    found: dict[str, Candidate] = defaultdict(lambda: Candidate({}, set()))
    for word, signs, listed_with in (*_mentions(subject), *_mentions(body)):
        found[word].signs.update(signs)
        found[word].listed_with.update(listed_with)
    of_the_message = _signs_of_the_message([*subject, _STOP, *body])
    for word, (signs, _) in found.items():
        plain = without_accents(word)
        signs.update(of_the_message | _signs_of_the_word(plain, vocabulary) | board_signs(plain))
    return dict(found)


def _is_signature(last_two: Sequence[Token], names: set[str]) -> bool:
    """Whether a message's last token is one of its sender's names, and ends no sentence."""
    before, last = last_two
    return last.plain in names and before.plain in (".", ",", *names)


def _mentions(tokens: Sequence[Token]) -> Iterator[tuple[str, Signs, list[str]]]:
    """Each place that a word is written, with its signs there and the list that it is in."""
    words = [token for token in tokens if token.plain.isalpha()]
    is_shouting = sum(token.text.isupper() for token in words) > max(2, len(words) * _MOST)
    for text in _with_asides_apart(_without_introductions(tokens)):
        of_its_sentence = _signs_of_sentences(text)
        for first, last in _lists_in(text):
            members = [t for t in text[first : last + 1] if t.plain not in _JOINS or first == last]
            names = [token.plain for token in members]
            before = cues.phrase([_STOP, *text[max(first - _CONTEXT, 0) : first]])
            after = cues.phrase([*text[last + 1 : last + 1 + _CONTEXT], _STOP])
            starts_a_sentence = before.endswith(". ")
            facts = {name: bool(cue.search(before)) for name, cue in cues.BEFORE.items()}
            facts |= {name: bool(cue.match(after)) for name, cue in cues.AFTER.items()}
            facts |= of_its_sentence[first]
            facts["starts a sentence"] = starts_a_sentence
            facts["a sentence by itself"] = starts_a_sentence and after.startswith(". ")
            facts["in a list"] = len(members) > 1
            for token in members:
                facts["quoted"] = token.is_quoted
                facts["in capitals"] = token.text.isupper() and not is_shouting
                yield token.text.lower(), {name: 1 for name in facts if facts[name]}, names


def _signs_of_sentences(tokens: Sequence[Token]) -> list[dict[str, bool]]:
    """For each token, the signs of the sentence that it is in."""
    ends = [at + 1 for at, token in enumerate(tokens) if token.plain == "."]
    signs = []
    for start, end in pairwise([0, *ends, len(tokens)]):
        sentence = cues.phrase(tokens[start:end])
        of_this_one = {
            "its sentence complains": bool(cues.COMPLAINT.search(sentence)),
            "its sentence names a puzzle": "@" in sentence,
        }
        signs += [of_this_one] * (end - start)
    return signs


def _without_introductions(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, less the name in "this is Ann Lee"."""
    kept: list[Token] = []
    for token in tokens:
        is_like_a_name = token.text.istitle() and not token.is_quoted
        if not (is_like_a_name and cues.INTRODUCTION.search(cues.phrase(kept[-2:]))):
            kept.append(token)
    return kept


def _with_asides_apart(tokens: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens outside brackets, and those inside, so that an aside does not break a phrase."""
    outside: list[Token] = []
    inside: list[Token] = []
    is_closed_later = any(token.plain == ")" for token in tokens)
    target = outside
    for token in tokens:
        if token.plain == "(" and is_closed_later:
            target = inside
        elif token.plain == ")":
            inside.append(_STOP)
            target = outside
        else:
            target.append(token)
    return outside, inside


def _is_plain_talk(token: Token) -> bool:
    return not token.is_quoted and token.plain in cues.TALK


def _could_be_named(token: Token) -> bool:
    if token.is_quoted:
        return token.plain[0].isalpha() and len(token.plain) <= _LONGEST_WORD
    if token.plain in _NEVER_UNQUOTED:
        return False
    return token.text.isalpha() and 3 <= len(token.plain) <= _LONGEST_WORD


def _lists_in(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The first and last place of each list of words. Most are a list of one."""

    def could_be_listed(at: int) -> bool:
        return at < len(tokens) and _could_be_named(tokens[at]) and not _is_plain_talk(tokens[at])

    def are_alike(one: Token, other: Token) -> bool:
        """A name or a greeting before a comma is not written as the word after it is."""
        return one.is_quoted == other.is_quoted and one.text.isupper() == other.text.isupper()

    first = 0
    while first < len(tokens):
        last = first
        while could_be_listed(last):
            following = last + 1
            while following < len(tokens) and tokens[following].plain in _JOINS:
                following += 1
            if following == last + 1 or not could_be_listed(following):
                break
            if not are_alike(tokens[last], tokens[following]):
                break
            last = following
        if _could_be_named(tokens[first]):
            yield first, last
        first = last + 1


def _signs_of_the_message(tokens: Sequence[Token]) -> Signs:
    text = cues.phrase(tokens)
    return {
        "the message complains": bool(cues.COMPLAINT.search(text)),
        "the message is about words": bool(cues.ABOUT_WORDS.search(text)),
        "the message names a puzzle": "@" in text,
        "the message has other topics": min(len(set(cues.OTHER_TOPIC.findall(text))), 2),
        "the message's length": math.log(len(tokens)),
    }


def _signs_of_the_word(word: str, vocabulary: Vocabulary) -> Signs:
    return {
        "grammar": word in cues.GRAMMAR,
        "talk of the game": word in cues.GAME_TALK,
        "in no word list": not is_real(word, vocabulary),
        "long": max(len(word) - 7, 0),
        "ends in -ed, -ing or -ly": word.endswith(("ed", "ing", "ly")),
    }
