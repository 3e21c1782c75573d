"""What the grid's terms mean, for the tooltips of the controls that use them."""

from editor.words.verdict import Verdict

BAND = "The band is how many listed words a board of this mode should have."
CAP = (
    "The cap moves the cut between listed and bonus on this board alone. "
    "Drag it left to list only the better-known words, or right to list more."
)
DIFFICULTY = (
    "Difficulty runs from 0 to 100, by how many listed words there are "
    "and how rare and long they are."
)
RANK = "Rank is a word's place by how often English uses it. THE is 1; rarer words rank higher."
VERDICTS = {
    Verdict.LISTED: "Players must find a listed word to finish the puzzle.",
    Verdict.BONUS: "The game accepts a bonus word, but nobody has to find it.",
    Verdict.DISCARD: "The game refuses a discarded word.",
}
