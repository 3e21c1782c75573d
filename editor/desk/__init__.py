"""The operations that people carry out on a workspace. The window and the commands both call them.

`core/` holds the state: a `Desk` is one workspace as it stands on disk, and a `Review` is one board
in its queue. Each other package is one job, written as functions that take a `Desk`:

- `proposals/` gets boards into the queue.
- `review/` lists the queue, approves and rejects boards, and settles conflicts.
- `kids/` gathers the words of Kids boards for the producer to mark.
- `schedule/` has the calendar, and publishes what is due.
- `week/` reads a run of days together, before they ship.
- `solves/` has testers play boards, and takes in what they found.
- `site/` works out every file that players should be served.
- `moving/` reads a game's own archive, proposes its format, and replays it.
- `qa/` explains, verifies, amends and adopts approved puzzles.
- `reports/` answers players' reports.
- `words/` looks words up, and changes the house lists.

The modules beside them add what only the window or the commands need, such as `session.py`, with
an open board and undo. Start at `core/desk.py`.
"""
