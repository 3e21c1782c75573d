"""A grid's evaluation: its checks, its reports, its log and its puzzle."""

from functools import cached_property

from editor.games.context import Context
from editor.games.grid.checks import run_checks
from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.formats import (
    GridLog,
    GridPuzzle,
    GridWork,
    LoggedWord,
    ModeRules,
    PlayableGrid,
    PuzzleTheme,
    derived_values,
)
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import fingerprint, json_rows, rows_of, tile_rows
from editor.games.history import Signature
from editor.games.models import Difficulty
from editor.games.protocol import UNREAD, Board, Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.games.rulings import Judgement
from editor.messages.phrases import columns, counted, full_day, word_rows
from editor.words.reasons import Reason
from editor.words.verdict import Verdict

# Warnings that come from the review or the proposal, so that other letters would not clear them.
_NOT_OF_THE_LETTERS = (
    "unchecked",
    UNREAD,
    "outside_pool",
    "everyday_discarded",
    "theme_word",
    "theme_title",
)


class GridEvaluation(BoardState, Evaluation):
    """A `BoardState` with its checks, in the form in which the desk uses any game's board."""

    def with_work(self, work: GridWork, context: Context | None = None) -> "GridEvaluation":
        """The same proposal with other work on it, and perhaps in another context."""
        board = Board(self.mode.name, self.date, self.proposal, work)
        return GridEvaluation(board, context or self.context)

    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @cached_property
    def flaws(self) -> list[Check]:
        """The checks that the generator and repair try to avoid by choosing other letters.

        These are most of the warnings, and the note that a sensitive word can be traced.
        """
        return [
            check
            for check in self.checks
            if check.code == "sensitive_path"
            or (check.level is Level.WARNING and check.code not in _NOT_OF_THE_LETTERS)
        ]

    @property
    def has_fault(self) -> bool:
        """Whether it has an error, other than words that wait for the Kids producer's mark."""
        return any(check.level is Level.ERROR and check.code != "unvetted" for check in self.checks)

    @property
    def tile_rows(self) -> list[list[str]]:
        return tile_rows(self.letters)

    @property
    def difficulty_label(self) -> str:
        return self.difficulty.label

    @property
    def to_check_count(self) -> int:
        return len(self.to_check)

    @property
    def short_description(self) -> str:
        return f"This board would list {counted(len(self.listed), 'word')}."

    def outline(self) -> list[str]:
        lines = [f"{self.listed_count} listed, {self.difficulty.label}: "]
        lines[0] += " ".join(sorted(self.words(Verdict.LISTED), key=len, reverse=True))
        if self.word_of_the_day:
            lines.append(f"Word of the Day: {self.word_of_the_day.upper()}")
        return lines

    def require_within_limits(self) -> None:
        if self.pool.refusal:
            raise self.pool.refusal

    def signature(self) -> Signature:
        listed = tuple(self.words(Verdict.LISTED))
        return Signature(fingerprint(self.letters), listed, self.word_of_the_day)

    def judgements(self) -> list[Judgement]:
        judgements = []
        for word, move in sorted(self.work.moves.items()):
            entry = self.entries.get(word)
            if entry is None or entry.source is not VerdictSource.MOVE or move.once:
                continue
            if move.verdict is Verdict.DISCARD and not move.reason:
                continue  # Refusing a real word on every board needs a reason.
            if move.verdict is Verdict.BONUS and entry.code is Reason.FOR_FLUENT_READERS:
                continue  # It is bonus for early readers anyway, and fluent ones may still need it.
            agreed = not entry.changed
            judgements.append(
                Judgement(word, move.verdict, self.mode.audience, move.reason, agreed)
            )
        return judgements

    def puzzle(self) -> GridPuzzle:
        """The grid's part of the puzzle file."""
        listed, bonus = self.words(Verdict.LISTED), self.words(Verdict.BONUS)
        grid = PlayableGrid(self.mode, self.letters, listed, bonus, self.word_of_the_day)
        # It is not validated here, so that an unfinished board can be play-tested. Approval
        # verifies the finished JSON.
        return GridPuzzle.model_construct(
            size=self.mode.size,
            min_length=self.mode.min_length,
            letters=json_rows(self.letters, self.mode),
            listed=listed,
            bonus=bonus,
            word_of_the_day=self.word_of_the_day,
            paths={entry.word: list(entry.paths[0]) for entry in self.listed},
            difficulty=Difficulty.of(self.difficulty),
            lexicon=self.context.vocabulary.lexicon.version,
            mode_rules=ModeRules.of(self.mode),
            theme=self._shipped_theme,
            **derived_values(grid),
        )

    @property
    def _shipped_theme(self) -> PuzzleTheme | None:
        """The theme as players get it: only if it has a title, and only its listed words."""
        title, words = self.theme.title, list(self.theme_words)
        return PuzzleTheme(title=title, words=words) if title and words else None

    def report(self) -> JsonObject:
        to_check = set(self.to_check)
        words = [
            {
                "word": entry.word,
                "verdict": entry.verdict.value,
                "reason": entry.reason,
                "reason_code": entry.code.value,
                "doubt": entry.doubt,
                "rank": entry.facts.rank,
                "path": list(entry.paths[0]),
                "to_check": entry.word in to_check,
            }
            for entry in self.entries.values()
        ]
        report: JsonObject = {
            "letters": json_rows(self.letters, self.mode),
            "word_of_the_day": self.word_of_the_day,
            "points": {"listed": self.points(Verdict.LISTED), "bonus": self.points(Verdict.BONUS)},
            "difficulty": self.difficulty._asdict(),
            "likely_slips": self.likely_slips,
        }
        if theme := self._shipped_theme:
            report["theme"] = theme.model_dump()
        report["words"] = words
        return report

    def describe(self) -> list[str]:
        words = self.report()["words"]
        words.sort(key=lambda word: list(Verdict).index(word["verdict"]))
        counts = ", ".join(f"{len(self.words(verdict))} {verdict}" for verdict in Verdict)
        points = counted(self.points(Verdict.LISTED), "point")
        score, label = self.difficulty
        width = max(map(len, self.letters))
        rows = [" ".join(tile.title().ljust(width) for tile in row) for row in self.tile_rows]
        lines = [
            *(f"  {row.rstrip()}" for row in rows),
            "",
            *columns(word_rows(words)),
            "",
            f"{counts}; {points}; {label} difficulty ({score} out of 100)",
            self.slips_text,
        ]
        if self.word_of_the_day:
            lines.append(f"Word of the Day: {self.word_of_the_day.upper()}")
        if self.theme:
            lines.append(f"Theme: {self.theme}")
        return lines

    def log(self) -> GridLog:
        is_retiled = self.letters != self.proposed_letters
        return GridLog(
            letters=rows_of(self.letters),
            proposed_letters=rows_of(self.proposed_letters) if is_retiled else None,
            chosen=self.word_of_the_day if self._editor_chose_another_word else None,
            lexicon=self.context.vocabulary.lexicon.version,
            words={word: self._logged(entry) for word, entry in self.entries.items()},
        )

    @property
    def _editor_chose_another_word(self) -> bool:
        """Whether the editor chose a Word of the Day other than the one suggested."""
        chosen = self.work.word_of_the_day
        if chosen is None or chosen != self.word_of_the_day:
            return False
        suggested = next(self.word_of_the_day_candidates(), None)
        return suggested is None or suggested.word != chosen

    def _logged(self, entry: Entry) -> LoggedWord:
        reason, by = entry.reason, None
        if entry.source is VerdictSource.RULING:
            ruling = self.context.rulings[self.mode.audience, entry.word]
            # Others will read this, so it cannot say "you".
            reason, by = ruling.summary(), f"{ruling.editor} on {full_day(ruling.at)}"
        return LoggedWord(
            verdict=entry.verdict,
            proposed=entry.proposed,
            source=entry.source,
            reason=reason,
            reason_code=entry.code,
            by=by,
        )
