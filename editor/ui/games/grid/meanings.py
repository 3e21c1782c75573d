"""What the grid's terms mean, for the tooltips of the controls that use them."""

from editor.words.verdict import Verdict

BAND = "The band is how many listed words a board of this mode should have."
CAP = (
    "The cap sets how many words are listed rather than bonus, on this board only. "
    "Drag it left to list only the better-known words, or right to list more."
)
DIFFICULTY = (
    "The number in brackets is the difficulty, from 0 to 100. It depends on how many "
    "listed words there are, how long they are, and how much their paths wind."
)
RANK = (
    "Rank shows how common a word is in English. "
    "THE is 1, and the larger the number, the rarer the word."
)
VERDICTS = {
    Verdict.LISTED: "Players must find a listed word to finish the puzzle.",
    Verdict.BONUS: "The game accepts a bonus word, but nobody has to find it.",
    Verdict.DISCARD: "The game refuses a discarded word.",
}
