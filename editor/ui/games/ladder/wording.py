"""The ladder panel's text for a word and for the routes."""

from pathlib import PurePath

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

from editor.games.ladder.dictionary import Suitability
from editor.games.ladder.graph import route_text
from editor.games.ladder.state import LadderState
from editor.messages.phrases import NO_DEFINITION, counted

MARKS = {Suitability.EVERYDAY: "", Suitability.OBSCURE: "?", Suitability.SENSITIVE: "!"}
LEGEND = (
    "Heavy line: the route that players see   ·   Number: rank (larger is rarer)   ·   "
    "? obscure   ·   ! sensitive"
)


def wrapped_height(text: str, font: QFont, width: int) -> int:
    """The height in pixels of a text that is wrapped to this width."""
    return QFontMetrics(font).boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()


def dictionary_text(ladder: LadderState) -> str:
    file = ladder.dictionary.file
    source = f"from {PurePath(file.name).name}" if file else "in the dictionary"
    text = f"{counted(len(ladder.dictionary.graph), 'word')} {source}"
    if ladder.dictionary.struck:
        text += f", {len(ladder.dictionary.struck):,} struck"
    return text


def rank_and_suitability(ladder: LadderState, word: str) -> str:
    rank = ladder.context.vocabulary.facts(word).rank
    rank_text = f"rank {rank:,}" if rank else "too rare to rank"
    return f"{ladder.suitability(word)} · {rank_text}"


def meaning(ladder: LadderState, word: str) -> str:
    return ladder.context.vocabulary.definition(word) or NO_DEFINITION


def usual_sense(ladder: LadderState, word: str) -> str:
    _, senses = ladder.context.vocabulary.senses(word)
    return senses[0].gloss if senses else "no definition"


def description(ladder: LadderState, word: str) -> str:
    """A word's step, rank and meaning, for its tooltip and for screen readers."""
    step = next(step for step, layer in enumerate(ladder.layers) if word in layer)
    place = f"step {step} of {ladder.par}"
    if word in ladder.route:
        place += ", on the route that players see"
    return f"{word.upper()}, {place}; {rank_and_suitability(ladder, word)}\n{meaning(ladder, word)}"


def everyday_route_text(ladder: LadderState) -> str:
    route = ladder.everyday_route
    if not route:
        return "No route has only everyday words"
    if route == ladder.route:
        return "The same: all its words are everyday ones"
    return f"{route_text(route)}  ({counted(len(route) - 1, 'step')})"
