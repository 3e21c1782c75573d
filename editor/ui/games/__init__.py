"""Each game's widgets: a panel to review a board in, and a view to play its puzzle on.

Start at `base.py`, whose `Panel` and `PuzzleView` are all that the window knows of a game. `grid/`,
`ladder/` and `bridge/` each subclass them, in `panel.py` and `puzzle_view.py`, and `registry.py`
finds those classes by the game's name. `mode_list.py` is the list of modes in the settings dialog.

These widgets only draw and take input. The rules are in `editor.games`.
"""
