"""Finds boards in a file that another program wrote. Start at `finding`.

`finding` tells JSON, sheets and typed lines apart. `splitting` takes apart a JSON document that
holds several boards, and `rows` does the same for a sheet. `reader` reads each board: by Handcap's
keys, by the team's format, or else by `inference`, which guesses each field from what it holds.
`list_roles` guesses what each word list is for, `slots` the date and mode, and `ends` a ladder's or
bridge's two words. `agreement` settles one reading for many puzzles. What the files cannot settle
becomes one of the `questions`, and `near_boards` says why a board cannot be taken. `account` tells
a person how the file was read.
"""
