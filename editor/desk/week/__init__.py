"""The read-through: a run of days, read together as a player would meet them.

`read_through.py` gathers the `findings.py`. `contradictions.py` finds the words that are treated
two ways, and `repeats.py` what comes up again. `aligning.py` brings approved puzzles into line.
"""
