"""Players' reports, as a support tool exports them or as QA types them into a sheet.

`sheet.py` finds the columns. `message.py` picks out of a message the words that the player wrote.
What a message means is for `desk/reports/` to work out, since that needs the boards.
"""
