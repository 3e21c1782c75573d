"""What is known about a word, apart from any board.

Start at `vocabulary.py`. Its `Vocabulary` is how the rest of Handcap asks about a word, and it
joins the other modules:

- What counts as a word: `lexicon`, which is held in a `trie`.
- Facts about a word: `bundled_data` reads the files in lexicons/base/, `facts` gathers them into
  one row per word, and `house` lays a team's own lists over that.
- Definitions: `glossary`, and `child_senses` for Kids lists.
- Suggested verdicts: `familiarity` scores how well known a word is, `suggester` turns that into a
  `verdict`, and `reasons` says why. `taste` adjusts it to the way that one team decides, and
  `learning` fits that taste. `finds` judges what testers found.

`featuring` picks words worth showing off, `spelling` guesses what a misspelling meant, and
`inflection` guesses the forms of a newly added word. `similarity/` is the bridge's language model.

Words are lower case throughout. How often one is written is given on the Zipf scale, where 3 is
once in a million words and each further point is ten times as often.
"""
