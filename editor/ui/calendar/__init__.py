"""The Calendar view, which shows what each day has and what it is waiting for.

Start at `view`. It asks `editor.desk.schedule.calendar` for the days to show, and hands them to
one of two hand-painted grids, `month` or `week`. Their base class, in `slots`, handles the mouse
and the keyboard and only emits signals. `board_actions` answers those by opening, generating or
moving a board. `theme_dialog` plans a day's theme.
"""
