"""Working with puzzles after they are approved.

Start at `why.py`, which explains why one puzzle accepts or refuses a word. `verifying.py` checks a
whole folder of puzzles. `revisions.py` amends or reopens a puzzle, and `slot_history.py` lists what
has happened to it. `path_cases.py` exports test cases for the team's game. `adopting.py` takes in
puzzles that were made without Handcap, as `desk.moving` has read them.
"""
