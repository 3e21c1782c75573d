"""The grid's review panel and puzzle view.

Start at `panel.py`, which has the commands and joins these parts:

- On the left, `board_side.py`: the board, the selected word and the checks. `board_view.py` paints
  the tiles, and `path_drawing.py` paints a word's path.
- On the right, `word_browser.py`: the tabs and the filter, which make a query (`word_query.py`)
  whose words are shown by `word_table.py`. `pool_page.py` shows the whole pool beneath it.
- Under those, when it is needed, `cap_control.py`: the cap's slider.

`bench/` is where the letters are changed. `puzzle_view.py` draws and plays a published grid,
`mode_dialog.py` edits a mode, and `meanings.py` has the tooltips that explain the grid's terms.
"""
