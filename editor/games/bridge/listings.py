"""The lists that an editor reads beside the routes."""

from enum import Enum
from typing import NamedTuple

from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent, shortfall
from editor.messages.phrases import counted


class Listing(Enum):
    LINKS = "Links"
    OBVIOUS = "To add"
    NEAR_MISSES = "Near misses"
    HUBS = "Hubs"
    CHANGED = "Changed"
    ALL = "All"


class ListingRow(NamedTuple):
    word: str  # the one that commands act on
    title: str
    score: str
    remark: str
    is_miss: bool = False  # it scores just too little to link


def rows_of(listing: Listing, board: BridgeState, word: str) -> list[ListingRow]:
    """The rows of one list. Only the links depend on `word`, which may be any word."""
    match listing:
        case Listing.LINKS:
            return _links(board, word)
        case Listing.OBVIOUS:
            return _obvious(board)
        case Listing.NEAR_MISSES:
            return _near_misses(board)
        case Listing.HUBS:
            words = sorted(board.graph.hubs, key=lambda hub: (-board.graph.degree(hub), hub))
        case Listing.CHANGED:
            words = sorted(board.changed_words)
        case Listing.ALL:
            words = list(board.words)
    return [ListingRow(word, word.upper(), "", role_and_links(board, word)) for word in words]


def role_and_links(board: BridgeState, word: str) -> str:
    """A word's part in the bridge and its number of links, such as "helper · 31 links"."""
    role = board.role(word)
    if word in board.graph and board.model:
        return f"{role} · {counted(board.graph.degree(word), 'link')}"
    return role


def against_anchors(board: BridgeState, word: str) -> str:
    """How a word scores with each anchor other than itself. Empty without the model."""
    if board.model is None:
        return ""
    return "  ·  ".join(_against(board, word, anchor) for anchor in board.anchors if anchor != word)


def _against(board: BridgeState, word: str, anchor: str) -> str:
    score = board.model.score(word, anchor) if board.model else 0
    symbol = "✓" if score >= board.threshold else "✗"
    return f"{symbol} {anchor.upper()} {percent(score, board.threshold)}"


def _links(board: BridgeState, word: str) -> list[ListingRow]:
    rows = []
    for link in board.links_of(word):
        other = link.second
        is_miss = link.score < board.threshold
        if is_miss:
            remark = shortfall(link.score, board.threshold)
        else:
            remark = role_and_links(board, other)
            if link.is_spelt_alike:
                remark += " · spelt alike"
            elif link.is_chance:
                remark += " · may be chance"
        score = percent(link.score, board.threshold)
        rows.append(ListingRow(other, other.upper(), score, remark, is_miss))
    return rows


def _obvious(board: BridgeState) -> list[ListingRow]:
    rows = []
    for link in board.obvious_neighbours:
        other_anchor = board.target if link.first == board.start else board.start
        remark = _against(board, link.second, other_anchor)
        rows.append(ListingRow(link.second, chain(link.words), percent(link.score), remark))
    return rows


def _near_misses(board: BridgeState) -> list[ListingRow]:
    return [
        ListingRow(
            link.second if link.first in board.anchors else link.first,
            chain(link.words),
            percent(link.score, board.threshold),
            f"would make par {par}",
        )
        for link, par in board.near_misses
    ]
