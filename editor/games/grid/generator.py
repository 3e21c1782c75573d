"""Proposes new boards: for a slot, if the search finds any good enough, or to fill a pattern."""

import dataclasses
from functools import partial

from editor.games.abilities import FillRequest
from editor.games.context import Context
from editor.games.grid.brief import Brief, words_to_avoid
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.finding import (
    SEARCHES_FOR_AN_IDEAL_BOARD,
    best_of_searches,
    new_boards,
    with_most_of_a_theme,
)
from editor.games.grid.formats import GridProposal, GridWork
from editor.games.grid.offers import Offer
from editor.games.grid.settings import mode_in
from editor.games.grid.theming import parts_that_may_fit, require_avoidable, require_listable
from editor.games.grid.tiles import Letters, empty_board, read_letters
from editor.games.grid.tracer import is_on_board
from editor.games.protocol import Board, Request
from editor.games.themes import NO_THEME, Theme, no_room_for
from editor.messages.errors import Refused
from editor.messages.phrases import some_words

_SEARCHES = 10  # After so many, the slot is left unfilled.


def propose(request: Request, context: Context) -> GridProposal | None:
    offers = offers_for(request, context, 1)
    return offers[0].board.proposal if offers else None


def offers_for(request: Request, context: Context, wanted: int) -> list[Offer]:
    """Up to `wanted` boards for a slot, the best first. Each holds as much of the theme as fits."""
    mode = mode_in(context, request.mode)
    # Each rejection has the search start afresh, or it would find the same few boards again.
    rejections = sum(past.date == request.date for past in context.history.ever(mode.name))

    def search(brief: Brief, attempt: int) -> list[Offer]:
        seed = request.seed_for(rejections * _SEARCHES + attempt)
        # Many small likes can add up to more than a must, and then every search would fail alike.
        brief = dataclasses.replace(brief, insists=attempt >= SEARCHES_FOR_AN_IDEAL_BOARD)
        evaluate = partial(_as_proposed, brief, request.theme)
        return new_boards(brief, empty_board(mode), seed, wanted, evaluate)

    brief = Brief(mode, request.date, context, request.difficulty)

    def around(theme: Theme) -> list[Offer]:
        # A themed board may never be fit, so someone who waits for a choice gets just one search.
        most = SEARCHES_FOR_AN_IDEAL_BOARD if wanted == 1 else 1
        themed = dataclasses.replace(brief, theme=theme)
        return best_of_searches(partial(search, themed), wanted, most)

    parts = parts_that_may_fit(request.theme, mode, context)
    if offers := with_most_of_a_theme(parts, around, wanted):
        return offers
    offers = best_of_searches(partial(search, brief), wanted, _SEARCHES)
    fit = [offer for offer in offers if offer.is_fit]
    if not fit and context.taste:
        # Odd reviews can teach a taste that no board meets, and only more boards unteach it.
        by_rule = dataclasses.replace(context, taste=None, strictness=context.leaning)
        return offers_for(request, by_rule, wanted)
    return fit


def _as_proposed(brief: Brief, theme: Theme, letters: Letters) -> GridEvaluation:
    board = Board(brief.mode.name, brief.date, GridProposal.of(letters, theme), GridWork())
    return GridEvaluation(board, brief.context)


def fill(request: FillRequest, context: Context) -> list[GridProposal]:
    """Boards that fill a pattern, the best first. Raises BadInput, or Refused if there are none."""
    mode = mode_in(context, request.mode)
    pattern = read_letters(request.pattern, mode, is_pattern=True)
    theme = Theme.typed("", request.containing) if request.containing else NO_THEME
    require_listable(theme, mode, context)
    avoided = words_to_avoid(request.avoid)
    for word in avoided:
        if is_on_board(word, pattern):
            message = f"The pattern's own letters spell {word.upper()}, so it cannot be avoided."
            raise Refused("cannot_avoid", message)
        require_avoidable(word, theme.words)
    brief = Brief(mode, None, context, "medium", theme, avoided)
    evaluate = partial(_as_proposed, brief, NO_THEME)
    offers = new_boards(brief, pattern, str(request.seed), request.wanted, evaluate)
    if not offers and theme:
        raise no_room_for(theme, mode.label, "Try fewer or shorter words, or more empty tiles.")
    if not offers:
        raise Refused("cannot_avoid", f"No way was found to avoid {some_words(avoided)}.")
    for offer in offers:
        offer.board.require_within_limits()
    return [offer.board.proposal for offer in offers]
