"""The chain that the puzzle view shows of a published bridge, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.games.bridge.explaining import Step
from editor.games.bridge.formats import PlayableBridge
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.text import percent


class ChainItem(NamedTuple):
    word: str  # empty for a gap still to be filled
    kind: str  # "anchor", "stone" (a word between the anchors), "refused" or "unknown" (a gap)
    is_linked: bool | None = None  # to the word before; None if that step has not been tried
    score: str = ""


def _kind_of(word: str, file: PlayableBridge) -> str:
    return "anchor" if word in (file.start, file.target) else "stone"


def item_after(step: Step, file: PlayableBridge) -> ChainItem:
    """The item for the word that a step leads to."""
    kind = _kind_of(step.second, file) if step.is_linked else "refused"
    score = "" if step.score is None else percent(step.score, file.threshold)
    return ChainItem(step.second, kind, step.is_linked, score)


def of_chain(first: str, steps: Sequence[Step], file: PlayableBridge) -> list[ChainItem]:
    return [ChainItem(first, _kind_of(first, file)), *(item_after(step, file) for step in steps)]


def of_play(play: BridgePlay, refused: Step | None, file: PlayableBridge) -> list[ChainItem]:
    """The chain during play: the player's own words, and a gap for each that par still allows."""
    items = of_chain(file.start, play.steps, file)
    if play.is_finished:
        return items
    if refused:
        items.append(item_after(refused, file))
    words_between = len(items) - 1
    # Even at or over par there is a gap for the next word, unless a refused word is filling it.
    fewest_gaps = 0 if refused else 1
    for _ in range(max(file.par - words_between, fewest_gaps)):
        items.append(ChainItem("", "unknown"))
    items.append(ChainItem(file.target, "anchor"))
    return items
