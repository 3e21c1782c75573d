"""The ladder's graph and route search, checked against brute force."""

from collections import Counter
from itertools import combinations, product
from operator import ne

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.ladder.graph import RouteMap, neighbours
from editor.words.bundled_data import enable_words


@pytest.fixture(scope="module")
def words():
    return [word for word in enable_words() if len(word) == 4]


def all_pairs(words):
    graph = {word: [] for word in words}
    for a, b in combinations(words, 2):
        if sum(map(ne, a, b)) == 1:  # They differ in exactly one letter.
            graph[a].append(b)
            graph[b].append(a)
    return {word: tuple(sorted(others)) for word, others in graph.items()}


def every_shortest_route(graph, start, target, through):
    routes, seen = [(start,)], {start}
    while routes and not any(route[-1] == target for route in routes):
        allowed = (through | {target}) - seen
        routes = [(*route, w) for route in routes for w in graph[route[-1]] if w in allowed]
        seen |= {route[-1] for route in routes}
    return [route for route in routes if route[-1] == target]


def test_how_many_of_enables_words_reach_feet_and_in_how_many_steps(words):
    par = RouteMap(neighbours(words), "feet").par
    assert (len(words), len(par) - 1) == (3903, 3806)
    assert [Counter(par.values())[n] for n in (1, 2, 3, 4)] == [12, 105, 420, 1068]


def test_buckets_agree_with_comparing_every_pair(words):
    assert neighbours(words) == all_pairs(words)


@given(st.sets(st.text("abc", min_size=4, max_size=4), min_size=20), st.data())
def test_routes_agree_with_listing_them_all(words, data):
    start, target = data.draw(st.permutations(sorted(words)))[:2]
    through = words - data.draw(st.sets(st.sampled_from(sorted(words)), max_size=4))
    graph = neighbours(sorted(words))
    routes = RouteMap(graph, target, through)
    listed = every_shortest_route(graph, start, target, through)
    assert routes.route_count.get(start, 0) == len(listed)
    assert routes.layers(start) == [sorted(set(layer)) for layer in zip(*listed, strict=True)]

    def cost(word):
        return word.count("a")

    for via in {word for route in listed for word in route[1:-1]} | {start}:
        best = routes.best(start, cost, via)
        totals = {route: sum(map(cost, route)) for route in listed if via in route}
        if listed:
            assert totals[best] == min(totals.values())
        else:
            assert best == ()


def test_routes_are_counted_without_being_listed():
    graph = neighbours(map("".join, product("ab", repeat=13)))
    assert RouteMap(graph, "b" * 13).route_count["a" * 13] == 6_227_020_800
