"""The shape in which a team's own game loads its puzzles. Nothing here guesses.

Start at `tables`, which with `table_parts` holds the format as `handcap.toml` declares it.
`site_files` holds the tables for the game's other files.

`writing` turns one of Handcap's puzzles into that shape, and `reading` turns it back. `amending`
carries an amendment into a file that the game made itself, and `entries` finds and adds puzzles in
a file that holds several. `differences` compares the result with the game's own file.

Under these, `places` names a value inside nested JSON, `patterns` fills in text such as
"{mode}/{date}.json", and `json_text` changes a file without disturbing its layout.
"""
