"""The solver against a plain one on a trie of dicts. Both give every path."""

from functools import partial
from random import Random

from editor.games.grid.solver import solve
from editor.games.grid.tiles import neighbours
from editor.words.bundled_data import enable_words
from editor.words.lexicon import load_enable
from tests.benchmarks.common import show, timed


def dict_trie():
    root = {}
    for word in enable_words():
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def plain_solve(letters, root, min_length):
    found, touching = {}, neighbours(4)

    def walk(tiles, node, path):
        if "" in node and len(path) >= min_length:
            found.setdefault(node[""], []).append(path)
        for tile in tiles:
            if letters[tile] in node and tile not in path:
                walk(touching[tile], node[letters[tile]], (*path, tile))

    walk(range(16), root, ())
    return found


def main():
    load_enable()
    load_enable.cache_clear()
    (ours_loads, lexicon), (plain_loads, root) = timed(load_enable), timed(dict_trie)
    random, text = Random(0), "".join(enable_words())
    boards = ["".join(random.choices(text, k=16)) for _ in range(1000)]
    assert all(solve(b, lexicon.trie, 4) == plain_solve(b, root, 4) for b in boards[:100])
    ours = plain = 0
    for board in boards:  # They take turns, so that a busy moment counts against both alike.
        ours += timed(partial(solve, board, lexicon.trie, 4))[0]
        plain += timed(partial(plain_solve, board, root, 4))[0]
    show(
        "Solve 1,000 4x4 boards, with paths",
        f"{ours * 1000:.0f} ms",
        f"plain {plain * 1000:.0f} ms: {ours / plain:.2f}x",
    )
    faster = f"plain {plain_loads * 1000:.0f} ms: {plain_loads / ours_loads:.0f}x faster"
    show("Load the lexicon", f"{ours_loads * 1000:.1f} ms", faster)
