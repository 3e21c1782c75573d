"""The Kids producer's job: reading every word on the Kids boards, and marking it.

Start at `word_survey.py`, which gathers those words. `kids_words.py` makes a row for each word or
word family, and `attention.py` decides which rows come first. The producer marks rows either in the
window (`marking.py`) or in a spreadsheet, which `sheet_export.py` writes and `word_sheet.py` reads
back. `sign_off.py` says which queued boards are still waiting for those marks, and `replacing.py`
mends those that the marks have broken. `school_list.py` loads a school's own words.
"""
