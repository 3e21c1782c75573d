"""The word ladder: change one letter a step, from a start word to a target.

Start at `game.py`, which joins the parts behind the game protocol. `graph` finds shortest routes,
and `dictionary` decides which words a ladder accepts and rates its difficulty.
`team_words` tells of a team's own file of those words.

- Before approval, a ladder follows today's dictionary. `generator` chooses a start, `state` works
  out its routes, `edits` changes it, and `checks` and `evaluation` report on it.
- After approval, it is read from its file and from the copy of the dictionary that was saved with
  it. `published` does that, for `verifying`, `explaining`, `play` and `amending`.

`formats` has the stored models, and `settings` the [ladder] table. Par is the fewest steps.
"""
