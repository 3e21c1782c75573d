"""The shape in which a team's own game loads its puzzles. Start at `tables`.

`tables` holds the format as `handcap.toml` declares it. `writing` turns one of Handcap's puzzles
into that shape, and `reading` turns it back. `places` names a value inside nested JSON, and
`templates` fills in file names such as "{mode}/{date}.json".
"""
