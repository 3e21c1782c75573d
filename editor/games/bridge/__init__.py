"""The meaning bridge: join two anchor words by a chain of words that are close in meaning.

Two words link if the language model scores them at the threshold or above. A day's vocabulary is
its two anchors and 1,200 helper words. Par is the number of words between the anchors, on a
shortest route through that vocabulary that avoids hubs and any words that the editor barred. A hub
is a word that links to so many others that it would make most bridges too short. Players may type
any word, so they can beat par.

Start at `game.py`, which joins the parts behind the game protocol. `graph` finds shortest routes,
`routes` ranks them, and `open_words` searches beyond the day's vocabulary.

- Before approval: `generator` chooses the anchors, with the help of `survey` and `draws`. `state`
  works out the vocabulary and routes, `edits` changes them, and `checks`, `evaluation` and
  `listings` report on them.
- After approval, the links are read from the puzzle file, so the model is optional. `published`
  does that, for `verifying`, `explaining`, `play` and `chain_items`.

`formats` has the stored models, `settings` the [bridge] table, and `text` reads and writes words.
"""
