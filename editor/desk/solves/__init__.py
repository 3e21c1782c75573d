"""Test solves: people play boards before they ship, and what they find comes back to the editor.

`exporting.py` writes the page that testers play. `importing.py` reads what they send back, or a
game's own counts, and `outcome.py` says what the counts show. `refusals.py` gives the tries that
were refused to QA. `own_solve.py` is the editor's own go at a board, in the window.
"""
