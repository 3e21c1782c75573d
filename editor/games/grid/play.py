"""Plays a grid puzzle as a player would, from the puzzle file alone."""

import math

from editor.games.grid.formats import PlayableGrid, points_of
from editor.games.grid.tiles import spelt
from editor.games.grid.tracer import GridDrawing, longest_attempt, obstacle
from editor.games.published import Blame, Explanation, Play, Score
from editor.messages.errors import Refused
from editor.messages.phrases import counted
from editor.words.verdict import Verdict

_STARS = 5  # The listed words earn all but the last.
_BONUS_SHARE_FOR_THE_LAST_STAR = 0.25  # of the puzzle's bonus points


class GridPlay(Play):
    def __init__(self, grid: PlayableGrid) -> None:
        super().__init__()
        # A word that a damaged file holds twice can still be found only once.
        listed = list(dict.fromkeys(grid.listed))
        self._grid = grid._replace(listed=listed, bonus=sorted({*grid.bonus} - {*listed}))
        self._found: dict[str, Verdict] = {}
        self._letters_hinted: dict[str, int] = {}

    def submit(self, text: str) -> Explanation:
        grid, word = self._grid, text.strip().lower()
        if cause := obstacle(word, grid.letters, grid.mode, None):
            return cause
        shown, verdict = word.upper(), grid.verdict(word)
        drawing = GridDrawing([longest_attempt(word, grid.letters)])
        if verdict is None:
            message = f"{shown} can be traced, but is in neither of this puzzle's lists."
            return Explanation("not_accepted", message, drawing=drawing)
        if word in self._found:
            return Explanation("already_found", f"{shown} is already found.", drawing=drawing)
        self._found[word] = verdict
        points = grid.mode.points.of(word, verdict)
        kind = "the Word of the Day ★" if word == grid.featured else verdict.value
        self.played.append(f"{shown}  +{points}  {kind}")
        message = f"{shown}: {kind}, {counted(points, 'point')}."
        return Explanation(verdict.value, message, Blame.GAME, drawing=drawing)

    @property
    def score(self) -> Score:
        grid = self._grid
        listed = [word for word, verdict in self._found.items() if verdict is Verdict.LISTED]
        bonus = [word for word in self._found if word not in listed]
        earned = points_of(grid._replace(listed=listed, bonus=bonus))
        possible = points_of(grid)
        is_finished = earned.listed == possible.listed
        for_last_star = math.ceil(possible.bonus * _BONUS_SHARE_FOR_THE_LAST_STAR)
        stars = (_STARS - 1) * earned.listed // max(possible.listed, 1)
        if is_finished and earned.bonus >= for_last_star:
            stars += 1
        star_row = ("★" * stars).ljust(_STARS, "☆")
        lines = [
            f"{star_row}  {counted(earned.listed + earned.bonus, 'point')}",
            f"{len(listed)} of {len(grid.listed)} listed words; {len(bonus)} bonus",
            f"The fifth star needs every listed word, and {counted(for_last_star, 'bonus point')} "
            f"({earned.bonus} so far)",
        ]
        if grid.featured and grid.featured in self._found:
            lines.append(f"Word of the Day: {grid.featured.upper()}")
        elif grid.featured:
            lines.append(f"Word of the Day: {counted(len(grid.featured), 'letter')}")
        return Score(earned.listed, possible.listed, lines, is_finished)

    def _next_hint(self) -> Explanation:
        """Gives away the start of the longest word still to find: two letters, then one more."""
        to_find = [word for word in self._grid.listed if word not in self._found]
        if not to_find:
            raise Refused("no_hints", "Every listed word is found.")
        not_given_away = [word for word in to_find if self._letters_hinted.get(word, 1) < len(word)]
        word = max(not_given_away or to_find, key=len)
        given = min(self._letters_hinted.get(word, 1) + 1, len(word))
        letters = self._grid.letters
        path = longest_attempt(word, letters)
        while len(spelt(path[:-1], letters)) >= given:
            path = path[:-1]
        given = max(given, len(spelt(path, letters)))  # A long tile is given away whole.
        self._letters_hinted[word] = given
        message = f"A word of {len(word)} letters starts with {word[:given].upper()}."
        return Explanation("hint", message, drawing=GridDrawing([path]))
