"""The desktop window. This is the only package that imports Qt.

It shows the desk's objects and calls the desk's operations. The rules themselves belong in
`editor.desk` or below, so that the commands and the window always agree.

`launch` is the way in from the command line, and `app` starts Qt. `window` builds the main window
and connects each command to its handler; start reading there. The window has five views, each in
its own package: `review`, `calendar`, `kids`, `qa` and `words`. They reach the desk through the
controller in `shell`. `games` holds each game's own widgets, `puzzles` shows approved puzzles,
`settings` is the Settings dialog, `moving` is the guided move, `week` has the read-through and test
solves, and `widgets` holds the parts that all of these are built from. `file_actions` opens the
right one for a file.
"""
