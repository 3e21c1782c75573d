"""Asks the search for letters, and turns the best of them into offers.

The search's costs leave out a few checks, such as whether a list repeats an earlier one. So its
best boards are evaluated in full, and that has the last word on their order.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import islice

from editor.games.grid.brief import Brief
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.offers import OFFERED, Offer
from editor.games.grid.tiles import Letters, differences, fingerprint
from editor.games.grid.tracer import is_on_board
from editor.games.themes import Theme

SEARCHES_FOR_AN_IDEAL_BOARD = 3
Evaluate = Callable[[Letters], GridEvaluation]
"""Gives the board that these letters would make."""

# How many boards may be evaluated, beyond those that are wanted.
_SPARE_NEW_BOARDS, _SPARE_CHANGES = 3, 25
_MOST_PATHS_EVALUATED = 30_000  # in all, since a board of very many words is slow
_CHANGES_TO_THE_SAME_TILES = 2
_PARTS_TRIED = 5  # of a theme that fit, before settling for the least bad


def new_boards(
    brief: Brief, pattern: Letters, seed: str, wanted: int, evaluate: Evaluate
) -> list[Offer]:
    """Up to `wanted` ways to fill a pattern, the best first. There may be none."""
    from editor.games.grid.search.boards import filled

    # A board that is turned or mirrored is the same board, and one that has been used goes last.
    different: dict[str, Letters] = {}
    for letters in filled(brief, pattern, seed, wanted):
        different.setdefault(fingerprint(letters), letters)
    history = brief.context.history
    in_order = sorted(different, key=lambda name: history.same_board(name) is not None)
    found = _as_asked(map(different.__getitem__, in_order), brief)
    offers: list[Offer] = []
    for letters in islice(found, wanted + _SPARE_NEW_BOARDS):
        offers.append(Offer(evaluate(letters), brief))
        if sum(offer.is_ideal for offer in offers) == wanted:
            break
    return sorted(offers, key=lambda offer: offer.gravity)[:wanted]


def with_most_of_a_theme(
    parts: Iterable[Theme], search: Callable[[Theme], list[Offer]], wanted: int
) -> list[Offer]:
    """Offers for the largest parts of a theme that fit without offence or repetition.

    Words that are crammed together spell a great deal else, and have so few layouts that a rejected
    one would come back. So it is better to leave one out. If more of the theme did fit, the best
    such board comes last, for an editor who insists on it.
    """
    usable: list[Offer] = []
    crammed: list[Offer] = []
    sizes_that_fit: set[int] = set()
    for part in parts:
        if len(part.words) in sizes_that_fit:
            continue  # As many other words would be as crammed.
        offers = search(part)
        if not offers:
            continue
        sizes_that_fit.add(len(part.words))
        usable += [offer for offer in offers if offer.is_usable]
        if not usable:
            crammed.append(offers[0])
        has_enough = len(usable) >= wanted or all(offer.is_usable for offer in offers)
        if has_enough or len(sizes_that_fit) == _PARTS_TRIED:
            break
    if not usable:
        return sorted(crammed, key=lambda offer: offer.offences)[:wanted]
    last = crammed[:1] if wanted > 1 else []
    return usable[: wanted - len(last)] + last


def best_of_searches(search: Callable[[int], list[Offer]], wanted: int, most: int) -> list[Offer]:
    """The best of up to `most` searches, each of which is given its number.

    It stops as soon as there are enough fit boards, and either one is ideal or it has tried a few
    times for that. It gives up at once if the first finds nothing, or nothing that is near.
    """
    best: list[Offer] = []
    for attempt in range(most):
        best = sorted([*best, *search(attempt)], key=lambda o: (not o.is_fit, o.gravity))[:wanted]
        if not best or best[0].is_hopeless:
            break
        has_enough = len(best) == wanted and best[-1].is_fit
        if has_enough and (best[0].is_ideal or attempt + 1 >= SEARCHES_FOR_AN_IDEAL_BOARD):
            break
    return best


def small_changes(
    brief: Brief,
    letters: Letters,
    evaluate: Evaluate,
    is_enough: Callable[[GridEvaluation], bool],
    locked: Collection[int] = (),
    mend: int | None = None,
) -> list[Offer]:
    """Changes of a tile or two, the best first. It stops once five of them are good enough."""
    from editor.games.grid.search.boards import changed

    offers: list[Offer] = []
    enough: list[Letters] = []
    paths = 0
    for after in _as_asked(changed(brief, letters, locked, mend), brief):
        tiles = differences(letters, after)
        # Offers should differ, and one that only adds to an earlier one is no real choice.
        alike = sum(differences(letters, other) == tiles for other in enough)
        only_adds = any(
            len(differences(letters, other)) == len(differences(other, after)) == len(tiles) - 1
            for other in enough
        )
        if only_adds or (alike >= _CHANGES_TO_THE_SAME_TILES and tiles != [mend]):
            continue
        board = evaluate(after)
        offers.append(Offer(board, brief))
        if is_enough(board):
            enough.append(after)
        paths += sum(len(entry.paths) for entry in board.entries.values())
        is_spent = len(offers) >= OFFERED + _SPARE_CHANGES or paths > _MOST_PATHS_EVALUATED
        if len(enough) == OFFERED or is_spent:
            break
    return [offer for offer in offers if not offer.board.has_fault]


def _as_asked(found: Iterable[Letters], brief: Brief) -> Iterable[Letters]:
    """Those boards that have every word of the theme, and none that is to be avoided."""
    return (
        letters
        for letters in found
        if all(is_on_board(word, letters) for word in brief.theme.words)
        and not any(is_on_board(word, letters) for word in brief.avoided)
    )
