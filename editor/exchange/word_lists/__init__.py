"""Reads a list of words, in whatever form people keep it. Start at `reader.read_words`.

`reader` chooses by the file's content, and reads sheets itself; `document` reads JSON, and `text`
plain lines. All give a `WordFile`, which holds the words and names everything that was not taken.
`spelling_list` reads a school's list, which may have many words to a row.

The hard part is that a heading such as WORD or TOTAL is also a word. `headings`, and
`sheets.summaries`, ask for more evidence than the text before they leave such a row out.
"""
