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
    is_miss: bool = False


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
    return [ListingRow(each, each.upper(), "", role_and_links(board, each)) for each in words]


def role_and_links(board: BridgeState, word: str) -> str:
    is_scored = word in board.graph and board.model
    links = f" · {counted(board.graph.degree(word), 'link')}" if is_scored else ""
    return board.role(word) + links


def against_anchors(board: BridgeState, word: str) -> str:
    others = (anchor for anchor in board.anchors if anchor != word and board.model)
    return "  ·  ".join(_against(board, word, anchor) for anchor in others)


def _against(board: BridgeState, word: str, anchor: str) -> str:
    score, least = board.model.score(word, anchor) if board.model else 0, board.threshold
    return f"{'✓' if score >= least else '✗'} {anchor.upper()} {percent(score, least)}"


def _links(board: BridgeState, word: str) -> list[ListingRow]:
    rows = []
    for link in board.links_of(word):
        other, is_miss = link.second, link.score < board.threshold
        if is_miss:
            remark = shortfall(link.score, board.threshold)
        else:
            doubt = " · spelt alike" if link.is_spelt_alike else " · chance?" * link.is_chance
            remark = role_and_links(board, other) + doubt
        rows.append(
            ListingRow(other, other.upper(), percent(link.score, board.threshold), remark, is_miss)
        )
    return rows


def _obvious(board: BridgeState) -> list[ListingRow]:
    rows = []
    for link in board.obvious_neighbours:
        far = board.target if link.first == board.start else board.start
        remark = _against(board, link.second, far)
        rows.append(ListingRow(link.second, chain(link[:2]), percent(link.score), remark))
    return rows


def _near_misses(board: BridgeState) -> list[ListingRow]:
    return [
        ListingRow(
            link.second if link.first in board.anchors else link.first,
            chain(link[:2]),
            percent(link.score, board.threshold),
            f"would make par {par}",
        )
        for link, par in board.near_misses
    ]
