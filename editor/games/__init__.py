"""The rules of each game. Nothing here touches a file, a clock or Qt.

The rest of Handcap keeps the queue, the drafts, the calendar and the archive for any game. It
knows a game only through the classes in `protocol`, so start there: its docstring follows a board
from proposal to published puzzle.

To plug a game in, make a package with a subclass of `protocol.Game`, and add it to `GAMES` in
`catalog`, which finds the game for each mode. `ladder` is the smallest example, `grid` is the main
game, and `bridge` is the third. docs/architecture.md lists the steps, with those for the window.

The other modules here are shared by all games:

- `context`: all that bears on a board from outside it.
- `published`: a puzzle file as it is read back, and what a game can say about one.
- `abilities`: optional mixins, such as amending a puzzle or repairing a board.
- `models`: the pydantic base classes, and their errors as readable sentences.
- `history`, `rulings` and `themes`: past boards, people's standing verdicts, and a board's theme.
"""
