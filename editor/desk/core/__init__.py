"""The state of one workspace, on which every other part of `desk/` builds.

Start with `desk.py`. A `Desk` reads the workspace through `store/`, and holds the result in memory.
The other modules are its parts:

- `review.py`: a queued board with the editor's work on it. `draft_writer.py` saves that work.
- `checks.py`: the checks that apply to a board of any game.
- `archive.py`: the approved puzzles. `dated_boards.py` gives them and the queued boards alike.
- `rulings.py` and `learner.py`: what past decisions say about words, and the team's taste.
- `conflicts.py`: what two copies of the workspace disagree on.
- `days.py`: arithmetic on dates, and when players may have a puzzle.
"""
