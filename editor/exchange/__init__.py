"""Other people's files, in and out: text, dates, sheets, word lists and boards."""
