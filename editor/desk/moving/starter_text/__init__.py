"""Writes the Jinja text of a starter template.

`of_a_puzzle` does so for a file that holds puzzles, and `of_an_index` for one that lists them. Both
walk the game's own latest file with `jinja_text`, and put an expression in place of each value that
they recognise.
"""
