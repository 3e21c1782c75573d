"""Learns the format of a team's own game from a sample, and serves puzzles in it.

`learning` is the operation behind `handcap format learn`, and `sample` matches each key of the
sample to something that Handcap can write. `serving` gives publishing the name and content of each
file. The format itself is defined in `editor.exchange.game_format`.
"""
