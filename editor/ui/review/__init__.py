"""The Review view, where an editor goes through the queue and decides on each board.

Start at `view`, which puts the queue (`queue_pane`, `queue_list`) beside the open board. The board
itself is drawn by its game's panel, from `editor.ui.games`. `decisions` holds the Approve and
Reject commands, and `clean_dialog` approves many boards at once.
"""
