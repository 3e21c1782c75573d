"""Pages and dialogs that show a puzzle as players get it, whatever its game. Any view may use them.

Start at `viewer.py`, which draws a puzzle with its own game's `PuzzleView`. `page.py` puts that
beside an approved puzzle's words and history, and opens `play_dialog.py` to play-test it and
`amend_dialog.py` to change one word. `repair_dialog.py` uses the viewer to preview repairs to a
board that is still under review.
"""
