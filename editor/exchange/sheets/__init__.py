"""Reads and writes spreadsheets, as CSV, TSV or xlsx. Start at `reader.read_sheet`.

Reading has three steps. `delimited` or `workbook_reader` turns the file into the plain rows of
`table`. `header` finds the header among them, and the wanted columns in it. `reader` then gives the
rows of data by column name. A row that cannot be trusted, such as a "Total" that `summaries`
recognises, carries a `problem`, and the caller decides whether that stops the whole file.

`writer` goes the other way, and keeps a spreadsheet from running anyone's text as a formula.
"""
