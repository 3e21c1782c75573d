"""Answering players' reports, such as "it rejected my word on Tuesday".

A report seldom names its puzzle exactly. `clues.py` reads what it does say about the date, the mode
and the letters. `searching.py`, the place to start, finds the puzzles that fit and asks `qa.why`
about each. `as_served.py` then checks the answer against the file that players really have.
`sheet.py` does all of this for a spreadsheet of reports.
"""
