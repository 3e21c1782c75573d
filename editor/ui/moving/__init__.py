"""The guided move: one dialog that brings a team's existing game onto Handcap.

`dialog.py` holds the answers so far, runs each step's slow work, and turns the pages. The pages
only show what they are given: `choose_page`, `reading_page`, `replay_page` and `finish_page`. The
work itself is in `editor.desk.guided_move`.
"""
