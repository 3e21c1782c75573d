"""Answering players' reports, such as "it rejected my word on Tuesday", and keeping them.

For one report, start at `searching.py`. It finds the puzzles that fit the report's clues, and asks
`qa.why` about each. `clues.py` and `mode_names.py` read those clues. `as_served.py` checks the
answer against the file that players really have, and `other_days.py` adds any amendment since.

For a sheet, start at `answering.py`. `reading.py` reads each ticket, and `naming.py` chooses its
words by the signs that `signs.py` finds with the phrases of `cues.py`. `sheet.py` holds the result,
`keeping.py` adds it to the workspace's log, and `log.py` tells how that stands.
"""
