"""Which puzzle is for which day, and getting it to players on that day.

`calendar.py` says what each date has and moves boards between dates. `planning.py` puts themes on
dates that have no board yet.

`desk.site` says what should be served. `publish_plan.py` works out the difference from a folder,
`publishing.py` writes it, and `publish_result.py` tells of it. `comparing.py` only reports it.
`withholding.py` and `barred_words.py` find the puzzles that must not ship, and `site_notes.py`
stops an out-of-date copy of the workspace from undoing what another has published.
"""
