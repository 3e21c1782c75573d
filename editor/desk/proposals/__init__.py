"""Getting boards into the queue.

Start at `proposing.py`, which makes one proposal, from the generator or from typed letters.
`generating.py` calls it for many dates and modes, in several processes if the run is long.
`importing.py` queues the boards in other people's files.
"""
