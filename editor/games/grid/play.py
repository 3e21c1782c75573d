"""A grid as a player meets it, from the puzzle file alone."""

from editor.games.grid.published import PlayableGrid, points_of
from editor.games.grid.tiles import spelt
from editor.games.grid.tracer import GridDrawing, longest_attempt, obstacle
from editor.games.published import Blame, Explanation, Play, Score
from editor.messages.errors import Refused
from editor.messages.phrases import counted
from editor.words.verdict import Verdict

_STARS = 5  # The listed words earn all but the last.
_BONUS_SHARE_FOR_THE_LAST_STAR = 4  # a quarter of the bonus points


class GridPlay(Play):
    def __init__(self, core: PlayableGrid) -> None:
        super().__init__()
        # A word that a damaged file holds twice can still be found only once.
        listed = list(dict.fromkeys(core.listed))
        self._core = core._replace(listed=listed, bonus=sorted({*core.bonus} - {*listed}))
        self._found: dict[str, Verdict] = {}
        self._letters_hinted: dict[str, int] = {}

    def submit(self, text: str) -> Explanation:
        core, word = self._core, text.strip().lower()
        if cause := obstacle(word, core.letters, core.mode, None):
            return cause
        shown, verdict = word.upper(), core.verdict(word)
        drawing = GridDrawing([longest_attempt(word, core.letters)])
        if verdict is None:
            message = f"{shown} can be traced, but is in neither of this puzzle's lists."
            return Explanation("not_accepted", message, drawing=drawing)
        if word in self._found:
            return Explanation("already_found", f"{shown} is already found.", drawing=drawing)
        self._found[word] = verdict
        points = core.mode.points.of(word, verdict)
        kind = "the Word of the Day ★" if word == core.featured else verdict.value
        self.played.append(f"{shown}  +{points}  {kind}")
        message = f"{shown}: {kind}, {counted(points, 'point')}."
        return Explanation(verdict.value, message, Blame.GAME, drawing=drawing)

    @property
    def score(self) -> Score:
        core = self._core
        listed = [word for word, verdict in self._found.items() if verdict is Verdict.LISTED]
        bonus = [word for word in self._found if word not in listed]
        earned = points_of(listed, bonus, core.mode)
        most = points_of(core.listed, core.bonus, core.mode)
        is_finished = earned["listed"] == most["listed"]
        for_last_star = -(-most["bonus"] // _BONUS_SHARE_FOR_THE_LAST_STAR)
        stars = (_STARS - 1) * earned["listed"] // max(most["listed"], 1)
        stars += is_finished and earned["bonus"] >= for_last_star
        lines = [
            f"{'★' * stars}{'☆' * (_STARS - stars)}  {counted(sum(earned.values()), 'point')}",
            f"{len(listed)} of {len(core.listed)} listed words; {len(bonus)} bonus",
            f"The fifth star: every listed word, and {counted(for_last_star, 'bonus point')} "
            f"({earned['bonus']} so far)",
        ]
        if core.featured:
            is_found = core.featured in self._found
            told = core.featured.upper() if is_found else counted(len(core.featured), "letter")
            lines.append(f"Word of the Day: {told}")
        return Score(earned["listed"], most["listed"], lines, is_finished)

    def _next_hint(self) -> Explanation:
        """A hint that gives away one more letter of the longest word still to find."""
        left = [word for word in self._core.listed if word not in self._found]
        if not left:
            raise Refused("no_hints", "Every listed word is found.")
        # A word that is wholly given away has no more to give.
        word = max(left, key=lambda w: (self._letters_hinted.get(w, 1) < len(w), len(w)))
        given = self._letters_hinted[word] = min(self._letters_hinted.get(word, 1) + 1, len(word))
        letters = self._core.letters
        path = longest_attempt(word, letters)
        while len(spelt(path[:-1], letters)) >= given:
            path = path[:-1]
        given = self._letters_hinted[word] = max(given, len(spelt(path, letters)))  # a whole tile
        message = f"A word of {len(word)} letters starts with {word[:given].upper()}."
        return Explanation("hint", message, drawing=GridDrawing([path]))
