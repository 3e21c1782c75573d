"""Works out which words a message complains of.

Each word of the message gets the signs that it shows: how it is written, the phrases around it, and
how well it fits the puzzles that the player may have been on. Each sign has a weight, and their sum
is the word's score, in log-odds against the message being about no word at all.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from editor.desk.qa.why import without_accents
from editor.desk.reports import cues
from editor.exchange.tickets.message import Token
from editor.words.spelling import is_real
from editor.words.vocabulary import Vocabulary

# Fitted to model-written tickets: `python -m tests.benchmarks tickets` prints a new fit.
WEIGHTS: dict[str, float] = {
    "after a try": 3.7,
    "after did": 3.2,
    "quoted": 3.2,
    "after no points for": 3.1,
    "after a question": 2.9,
    "before a refusal": 2.8,
    "after a refusal": 2.6,
    "before a refusal of it": 2.6,
    "before is a word": 2.3,
    "after but not": 1.8,
    "starts a sentence": 1.8,
    "the message is about words": 1.7,
    "in capitals": 1.6,
    "the message names a puzzle": 1.6,
    "before should": 1.5,
    "before a stop": 1.4,
    "before is there": 1.4,
    "after the word": 1.2,
    "in both": 1.2,
    "in no word list": 1.2,
    "after a plea": 1.1,
    "after but": 1.1,
    "after nor": 1.1,
    "fits the boards": 0.9,
    "in a list": 0.8,
    "the whole text": 0.7,
    "any word": 0.6,
    "the message complains": 0.5,
    "a sentence by itself": 0.4,
    "before a meaning": 0.1,
    "before either": 0.0,
    "the whole subject": -0.1,
    "as a name": -0.2,
    "another topic": -0.3,
    "a puzzle accepts it": -0.5,
    "in the subject": -0.5,
    "ends in -ed, -ing or -ly": -0.9,
    "after a success": -1.3,
    "after an article": -1.3,
    "before a success": -1.5,
    "long": -1.5,
    "the message's length": -1.9,
    "the message has other topics": -2.4,
    "talk of the game": -2.5,
    "grammar": -2.8,
}
# The score that a word needs: the best one, one in a list with a named word, one that is said to be
# refused too, and any other, which must also be close behind the best.
_FOR_THE_BEST = 0.0
_IN_ITS_LIST = -1.5
_IF_REFUSED = 3.0
_OTHERWISE = 4.0
_BEHIND = 1.0
_CLOSE = 1.2  # A reading is unsure if a word is this close to being in, or out.

_TALK = cues.GRAMMAR | cues.GAME_TALK
_NEVER_UNQUOTED = frozenset(("word", "words", "the", "and", "not", "this", "its", "wtf"))
_CONTEXT = 8  # tokens
_JOINS = frozenset((",", "and", "or", "nor", "&", "/", "+", "plus", "also"))
_LONGEST_WORD = 25
Signs = dict[str, float]
# Gives the signs of a word on the likely puzzles.
BoardSigns = Callable[[str], Signs]


class Candidate(NamedTuple):
    signs: Signs
    listed_with: set[str]  # the other words of a list that it is in, as in "TARE and RAIL"


class Named(NamedTuple):
    """The words that a message is about, in its own order."""

    words: list[str]
    doubts: list[str]  # those, named or not, that were a close call
    successes: list[str]  # those that the player says did count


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
    for part, tokens in (("in the subject", subject), ("in the body", body)):
        for word, signs, listed_with in _mentions(tokens):
            candidate = found[word]
            if part == "in the subject" and "the whole text" in signs:
                signs["the whole subject"] = signs.pop("the whole text")
            candidate.signs.update(signs | {part: 1})
            candidate.listed_with.update(listed_with)
    of_the_message = _signs_of_the_message([*subject, Token(".", ".", False), *body])
    for word, (signs, _) in found.items():
        if signs.pop("in the body", 0) and "in the subject" in signs:
            signs["in both"] = 1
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
    is_shouting = sum(token.text.isupper() for token in words) > max(2, len(words) * 0.6)
    others = {token.plain for token in words if _is_plain_talk(token)}
    for sentence in _with_asides_apart(tokens):
        plain = [f"{token.plain} " for token in sentence]
        for first, last in _lists_in(sentence):
            members = [
                t for t in sentence[first : last + 1] if t.plain not in _JOINS or first == last
            ]
            before = "".join([". ", *plain[:first]][-_CONTEXT:])
            after = "".join([*plain[last + 1 : last + 1 + _CONTEXT], ". "])
            shared = {name: 1.0 for name, cue in cues.BEFORE.items() if cue.search(before)}
            shared |= {name: 1.0 for name, cue in cues.AFTER.items() if cue.match(after)}
            names = [token.plain for token in members]
            facts = {
                "starts a sentence": before.endswith(". "),
                "a sentence by itself": before.endswith(". ") and after.startswith(". "),
                "the whole text": others.union(names) >= {token.plain for token in words},
                "in a list": len(members) > 1,
            }
            for token in members:
                is_capitals = token.text.isupper() and not is_shouting
                facts |= {
                    "quoted": token.is_quoted,
                    "in capitals": is_capitals,
                    "as a name": token.text.istitle() and not before.endswith(". "),
                }
                word = token.text.lower()
                yield word, shared | {name: 1.0 for name in facts if facts[name]}, names


def _with_asides_apart(tokens: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens outside brackets, and those inside, so that an aside does not break a phrase."""
    outside: list[Token] = []
    inside: list[Token] = []
    is_closed_later = [token.plain for token in tokens].count(")") > 0
    target = outside
    for token in tokens:
        if token.plain == "(" and is_closed_later:
            target = inside
        elif token.plain == ")":
            inside.append(Token(".", ".", False))
            target = outside
        else:
            target.append(token)
    return outside, inside


def _is_plain_talk(token: Token) -> bool:
    return not token.is_quoted and token.plain in _TALK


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

    first = 0
    while first < len(tokens):
        last = first
        while could_be_listed(last):
            following = last + 1
            while following < len(tokens) and tokens[following].plain in _JOINS:
                following += 1
            if following == last + 1 or not could_be_listed(following):
                break
            last = following
        if _could_be_named(tokens[first]):
            yield first, last
        first = last + 1


def _signs_of_the_message(tokens: Sequence[Token]) -> Signs:
    text = cues.phrase(tokens)
    return {
        "any word": 1,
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
        "another topic": bool(cues.OTHER_TOPIC.fullmatch(f"{word} ")),
        "in no word list": not is_real(word, vocabulary),
        "long": max(len(word) - 7, 0),
        "ends in -ed, -ing or -ly": word.endswith(("ed", "ing", "ly")),
    }


def choose(candidates: dict[str, Candidate], weights: Signs = WEIGHTS) -> Named:
    """The best word if it is likelier than none, and any others that are complained of too."""
    scores = {
        word: sum(weights[sign] * amount for sign, amount in candidate.signs.items())
        for word, candidate in candidates.items()
    }
    if not scores:
        return Named([], [], [])
    best = max(scores, key=scores.__getitem__)
    if scores[best] < _FOR_THE_BEST:
        return Named([], [best] if scores[best] > _FOR_THE_BEST - _CLOSE else [], [])
    # How far each word is above the score that it needs.
    margins = {best: scores[best] - _FOR_THE_BEST}
    for word, (signs, _) in candidates.items():
        is_set_off = "quoted" in signs or "in capitals" in signs
        if word != best and cues.SUCCESSES.isdisjoint(signs) and (is_set_off or word not in _TALK):
            is_refused = not cues.REFUSALS.isdisjoint(signs)
            margins[word] = scores[word] - (
                _IF_REFUSED if is_refused else max(_OTHERWISE, scores[best] - _BEHIND)
            )
    for word in [word for word in margins if margins[word] >= 0]:
        for other in candidates[word].listed_with & margins.keys() - {best}:
            margins[other] = max(margins[other], scores[other] - _IN_ITS_LIST)
    words = [word for word in scores if margins.get(word, -math.inf) >= 0]
    rivals = {word for word in scores if word not in words and scores[word] > scores[best] - _CLOSE}
    doubts = [
        word for word in scores if word in rivals or abs(margins.get(word, math.inf)) < _CLOSE
    ]
    successes = [
        word
        for word, (signs, _) in candidates.items()
        if word not in words and not cues.SUCCESSES.isdisjoint(signs) and word not in _TALK
    ]
    return Named(words, doubts, successes)
