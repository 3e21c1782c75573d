"""The editor's job: going through the queue, and approving or rejecting each board.

Start at `decisions.py`, which approves, rejects and undoes. `clean_boards.py` uses it to approve
many boards at once. `listing.py` puts the queue in order, and `editing.py` offers the edits that
only some games have. Where two copies of a workspace disagree, `conflict_sides.py` describes each
copy's version, and `settling.py` keeps the one that a person chooses.
"""
