"""The bridge's review panel and puzzle view.

Start at `panel.py`, which has the commands. Its upper half is the diagram of the best routes, in
`route_map.py`, and its lower half is the selected word and the lists, in `word_details.py`.

`puzzle_view.py` shows and plays a published bridge, on the chain that `chain_view.py` draws. Both
diagrams draw their words and links with `drawing.py`.

The start and the target are the "anchors", and a word between them is a "stone".
"""
