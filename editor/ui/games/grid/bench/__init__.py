"""The bench, where a board's letters are made and mended, and the choice that follows a rejection.

Start at `dialog.py`. On its left are the board, whose keys and mouse are in `tile_editing.py`, and
under that `lists.py`. On its right is a row of `cards.py`, which `replacement.py` shows too.
"""
