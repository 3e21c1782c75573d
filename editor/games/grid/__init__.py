"""The grid game: find the words that can be traced through touching tiles.

`game.GridGame` connects these modules to the game protocol. Read it first, then `state`.

The basics: `modes` and `settings` hold the rules, `tiles` the letters and their geometry, and
`formats` the models that are stored. `solver` finds every word on a board, and `tracer` checks
one word independently of it.

A board under review is built up in layers:

1. `pool` solves the letters and gives each word a proposed verdict. It is cached and shared.
2. `overlay` applies the theme and the editor's work. `entries` says which verdict wins.
3. `state` adds what follows from the verdicts: To check, the `cap`, the `difficulty` and the
   `word_of_the_day`.
4. `evaluation` adds the `checks`, the reports and the puzzle file.

`edits` are what an editor can do to it, `overview` groups its words for reading, and `lessons`
says what the finished review shows of the team's taste.

Making boards: `targets` is the table of what makes one good, in terms of `word_kinds` and a
`brief`, and `misses` holds a board to it. `search` finds the letters that cost least by it, and
`finding` turns them into `offers`. `generator`, `repair` and `bench_helper` ask for those,
`theming` says which words a board can hold, and `bench` is a board while an editor is making it.

After approval: `published` reads a puzzle file back, for `verifying`, `explaining`, `play`,
`amending`, `realigning` and `path_cases`. `adopting` completes one that was made before Handcap.
"""
