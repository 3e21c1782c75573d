"""The Settings dialog, in `dialog.py`.

Its list of modes must know the grid's rules, so that part is in `ui/games/mode_list.py`.
"""
