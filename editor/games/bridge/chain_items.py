"""The chain that the puzzle view shows of a published bridge, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.games.bridge.explaining import Step
from editor.games.bridge.formats import PlayableBridge
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.text import percent


class ChainItem(NamedTuple):
    word: str  # empty for a gap still to be filled
    kind: str  # anchor, stone, refused or unknown
    is_linked: bool | None = None  # to the stone before; None until that is tried
    score: str = ""


def item_after(step: Step, file: PlayableBridge) -> ChainItem:
    word, is_linked = step.second, step.is_linked
    kind = "anchor" if word in (file.start, file.target) else "stone"
    score = "" if step.score is None else percent(step.score, file.threshold)
    return ChainItem(word, kind if is_linked else "refused", is_linked, score)


def of_chain(first: str, steps: Sequence[Step], file: PlayableBridge) -> list[ChainItem]:
    kind = "anchor" if first in (file.start, file.target) else "stone"
    return [ChainItem(first, kind), *(item_after(step, file) for step in steps)]


def of_play(play: BridgePlay, refused: Step | None, file: PlayableBridge) -> list[ChainItem]:
    """The chain during play: the player's own words, and a gap for each that par still allows."""
    items = of_chain(file.start, play.steps, file)
    if play.is_finished:
        return items
    items += [item_after(refused, file)] if refused else []
    gaps = max(file.par + 1 - len(items), 0 if refused else 1)
    return [*items, *[ChainItem("", "unknown")] * gaps, ChainItem(file.target, "anchor")]
