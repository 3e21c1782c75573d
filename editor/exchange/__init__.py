"""Other people's files, in and out. Nothing here knows about the workspace.

People save the same content in many ways. So each reader either gives the result that a clean file
would, or raises `BadInput` with the cause and the place. Nothing is dropped in silence.

- `reading` turns bytes into text or JSON, within the `limits`. Start there.
- `dates` is the one grammar of dates, and `recalled_dates` adds a player's "yesterday" to it.
- `sheets` reads and writes CSV, TSV and xlsx by the names of their columns.
- `word_lists` reads a list of words from text, a sheet or JSON.
- `boards` finds puzzles in any of those, under another program's keys too.
- `game_format` writes a puzzle in the shape that a team's own game loads.
- `templates` does the same by a programmer's template, in a sandbox.
- `playtest` writes the page that testers play, and reads what they send back.
- `site` fetches a file as players would get it, from a folder or the web.
"""
