"""The ladder's review panel and puzzle view.

Start at `panel.py`, which has the commands. Its main part is the graph of every shortest route,
which `route_layout.py` arranges and `route_graph.py` draws. `cards.py` has the two cards under the
graph, `wording.py` has the text for both, and `striking.py` takes words out of the dictionary.

`puzzle_view.py` shows and plays a published ladder, on the rows of tiles that `rungs.py` draws.
"""
