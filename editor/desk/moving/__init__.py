"""Moving a game onto Handcap: the one place that guesses how a whole archive is laid out.

A guess only proposes. `archive` reads every file and finds its puzzles, and `dating` gives each its
date and mode. `drafts` proposes a format for each mode: `layout` for the board and its words,
`puzzle_keys` for what follows from those, `other_keys` for the rest, and `day_texts` for text that
follows from the day. `replay` then writes every puzzle back and compares it with the game's file.

`learning` saves the formats, but only if every file is reproduced, and `starters` offers a template
where a format cannot do it, in the words of `starter_text`. `qa.adopting` records the puzzles
together with how they were read. `walk` has the steps of the window's guided move.
"""
