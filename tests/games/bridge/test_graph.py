"""The bridge's route search, hubs, spelling check and percentages."""

from itertools import pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st

from editor.games.bridge.draws import Draws
from editor.games.bridge.graph import Graph
from editor.games.bridge.routes import Routes, are_spelt_alike, routes_through
from editor.games.bridge.text import percent, shortfall
from tests.games.bridge.fakes import RING

WORDS = "abcdefg"
PAIRS = st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)).filter(lambda p: p[0] < p[1]))


@given(PAIRS, st.sets(st.sampled_from(WORDS), max_size=3))
def test_routes_agree_with_trying_every_order(pairs, barred):
    links = [sorted(high for low, high in pairs if low == index) for index in range(7)]
    graph = Graph.from_links(WORDS, links)
    assert graph.links() == links
    joined = {frozenset((WORDS[low], WORDS[high])) for low, high in pairs}
    stones = set("bcdef") - barred
    tried = (("a", *middle, "g") for size in range(6) for middle in permutations(stones, size))
    every = [route for route in tried if all(frozenset(p) in joined for p in pairwise(route))]
    shortest = {route for route in every if len(route) == len(every[0])}
    layers = graph.layers("a", "g", barred)
    assert layers == [sorted(set(step)) for step in zip(*shortest, strict=True)]
    for steps in range(1, 7):
        is_in_reach = bool(every) and len(every[0]) - 1 <= steps
        found = graph.layers_of_length("a", "g", steps, graph.mask(barred))
        assert found == (layers if is_in_reach else [])
    if shortest:
        routes = routes_through(layers, graph, RING)
        assert (routes.par, routes.total) == (len(every[0]) - 2, len(shortest))
        assert {route.words for route in routes.best} <= shortest
        assert tuple(graph.any_shortest_route("a", "g", barred)) in shortest


@given(
    PAIRS,
    st.lists(st.sets(st.sampled_from("bcdef")), min_size=1, max_size=4),
    st.sets(st.sampled_from("bcdef"), max_size=2),
    st.integers(2, 4),
)
def test_a_draw_keeps_par_only_if_its_own_words_have_no_shorter_route(pairs, drawn, included, par):
    links = [sorted(high for low, high in pairs - {(0, 6)} if low == index) for index in range(7)]
    graph = Graph.from_links(WORDS, links)
    wanted = []
    for seed, helpers in enumerate(drawn):
        route = graph.any_shortest_route("a", "g", barred=set("bcdef") - helpers - included)
        if not route or len(route) - 2 >= par:
            wanted.append(seed)
    draws = Draws(dict(enumerate(drawn)))
    assert draws.seeds_keeping_par(graph, "a", "g", par, included) == wanted


def test_only_the_usual_par_or_more_can_be_hard():
    def labels(par):
        return {Routes(par, total, (), 0).difficulty.label for total in range(1, 2000)}

    assert labels(1) | labels(2) == {"easy", "medium"}
    assert labels(3) == {"easy", "medium", "hard"}


def test_a_hub_links_to_more_than_15_percent():
    words = [f"w{number}" for number in range(20)]
    links = [[10, 11, 12], [13, 14, 15, 16], *[[]] * 18]
    assert Graph.from_links(words, links).hubs == {"w1"}


def test_words_spelt_alike():
    assert all(are_spelt_alike(*p) for p in [("card", "cart"), ("rain", "brain"), ("mall", "wall")])
    assert not any(are_spelt_alike(*pair) for pair in [("salt", "pepper"), ("loud", "quiet")])


def test_a_miss_is_never_rounded_up_to_the_threshold():
    assert [percent(s, 0.4) for s in (0.39996, 0.4, 0.28085)] == ["39.9%", "40.0%", "28.1%"]
    assert shortfall(0.39996, 0.4) == "0.1 points below the 40% threshold"
