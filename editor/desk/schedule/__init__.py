"""Which puzzle is for which day, and getting it to players on that day.

`calendar.py` says what each date has and moves boards between dates. `planning.py` puts themes on
dates that have no board yet.

`publishing.py` copies the puzzles that are due to the site, and is the place to start reading about
that. `comparing.py` checks the site without changing it. Both use `served.py` to identify the
revision in a served file, `barred_words.py` to find puzzles with a word that must not ship, and
`tombstones.py` to stop an out-of-date copy of the workspace from republishing a withdrawn puzzle.
"""
