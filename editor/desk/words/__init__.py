"""Operations on words that do not belong to any one board.

Start at `house.py`, which checks and writes changes to the team's house lists. `lexicon_change.py`
previews what adding or removing a word would do to the queue. `lookup.py` gathers what is known
about a word, and `style.py` describes what Handcap has learned from the team's reviews.
"""
