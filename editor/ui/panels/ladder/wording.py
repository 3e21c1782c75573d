"""How the panel speaks of a word and of the routes."""

from editor.games.ladder.ladder import Ladder
from editor.games.ladder.standing import Standing
from editor.games.ladder.steps import route_text
from editor.phrases import counted

MARKS = {Standing.EVERYDAY: "", Standing.OBSCURE: "?", Standing.SENSITIVE: "!"}
LEGEND = (
    "Heavy line: the route that players see   ·   Number: rank   ·   ? obscure   ·   ! sensitive"
)


def rank_and_standing(ladder: Ladder, word: str) -> str:
    rank = ladder.context.vocabulary.facts(word).rank
    return f"{ladder.standing(word)} · " + (f"rank {rank:,}" if rank else "too rare to rank")


def meaning(ladder: Ladder, word: str) -> str:
    return ladder.context.vocabulary.definition(word) or "WordNet has no definition of it."


def short_meaning(ladder: Ladder, word: str) -> str:
    _, senses = ladder.context.vocabulary.senses(word)
    return senses[0].gloss if senses else "no definition"


def spoken(ladder: Ladder, word: str) -> str:
    step = next(step for step, layer in enumerate(ladder.layers) if word in layer)
    place = f"step {step} of {ladder.par}" + ", on the route shown" * (word in ladder.route)
    return f"{word.upper()}, {place}; {rank_and_standing(ladder, word)}\n{meaning(ladder, word)}"


def everyday_way(ladder: Ladder) -> str:
    route = ladder.everyday_route
    if not route:
        return "None"
    if route == ladder.route:
        return "The same route"
    return f"{route_text(route)}  ({counted(len(route) - 1, 'step')})"
