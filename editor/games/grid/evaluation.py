"""A grid's evaluation: its checks, its reports, its log and its puzzle."""

from functools import cached_property
from itertools import islice

from editor.games.grid.checks import run_checks
from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.formats import (
    GridLog,
    GridPuzzle,
    LoggedWord,
    ModeRules,
    Points,
    PuzzleTheme,
)
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import fingerprint, json_rows, rows_of, tile_rows
from editor.games.history import Signature
from editor.games.models import Difficulty
from editor.games.protocol import UNREAD, Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.games.rulings import Judgement
from editor.messages.phrases import columns, counted, full_day, word_rows
from editor.words.verdict import Verdict

_NOT_OF_THE_LETTERS = ("unchecked", UNREAD, "outside_pool", "everyday_discarded", "theme_word")


class GridEvaluation(BoardState, Evaluation):
    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @cached_property
    def flaws(self) -> list[Check]:
        """The warnings that other letters could clear, and the one note that is worth that."""
        return [
            check
            for check in self.checks
            if check.code == "sensitive_path"
            or (check.level is Level.WARNING and check.code not in _NOT_OF_THE_LETTERS)
        ]

    @property
    def has_fault(self) -> bool:
        """Whether it has an error that the producer's marks would not clear."""
        return any(c.level is Level.ERROR and c.code != "unvetted" for c in self.checks)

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

    def require_within_limits(self) -> None:
        if self.pool.refusal:
            raise self.pool.refusal

    def signature(self) -> Signature:
        listed = tuple(self.words(Verdict.LISTED))
        return Signature(fingerprint(self.letters), listed, self.word_of_the_day)

    def judgements(self) -> list[Judgement]:
        return [
            Judgement(
                word, move.verdict, self.mode.audience, move.reason, not self.entries[word].changed
            )
            for word, move in sorted(self.work.moves.items())
            if word in self.entries
            and self.entries[word].source is VerdictSource.MOVE
            and not move.once
            # Refusing a real word everywhere needs a reason.
            and (move.reason or move.verdict is not Verdict.DISCARD)
        ]

    def puzzle(self) -> GridPuzzle:
        # Unchecked: approval proves the JSON itself, and an unfinished board can be play-tested.
        return GridPuzzle.model_construct(
            size=self.mode.size,
            min_length=self.mode.min_length,
            letters=json_rows(self.letters, self.mode),
            listed=list(self.words(Verdict.LISTED)),
            bonus=list(self.words(Verdict.BONUS)),
            word_of_the_day=self.word_of_the_day,
            paths={entry.word: list(entry.paths[0]) for entry in self.listed},
            points=Points(listed=self.points(Verdict.LISTED), bonus=self.points(Verdict.BONUS)),
            difficulty=Difficulty.of(self.difficulty),
            lexicon=self.context.vocabulary.lexicon.version,
            mode_rules=ModeRules.of(self.mode),
            theme=self._shipped_theme,
        )

    @property
    def _shipped_theme(self) -> PuzzleTheme | None:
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
        letters = json_rows(self.letters, self.mode)
        return {
            "letters": letters,
            "word_of_the_day": self.word_of_the_day,
            "points": {"listed": self.points(Verdict.LISTED), "bonus": self.points(Verdict.BONUS)},
            "difficulty": self.difficulty._asdict(),
            "likely_slips": self.likely_slips,
            **({"theme": theme.model_dump()} if (theme := self._shipped_theme) else {}),
            "words": words,
        }

    def describe(self) -> list[str]:
        words = self.report()["words"]
        words.sort(key=lambda word: list(Verdict).index(word["verdict"]))
        counts = ", ".join(f"{len(self.words(verdict))} {verdict}" for verdict in Verdict)
        points, (score, label) = counted(self.points(Verdict.LISTED), "point"), self.difficulty
        featured = self.word_of_the_day
        rows, width = self.tile_rows, max(map(len, self.letters))
        return [
            *("  " + " ".join(tile.title().ljust(width) for tile in row).rstrip() for row in rows),
            "",
            *columns(word_rows(words)),
            "",
            f"{counts}; {points}; {label} ({score})",
            self.slips_text,
            *([f"Word of the Day: {featured.upper()}"] if featured else []),
            *([f"Theme: {self.theme}"] if self.theme else []),
        ]

    def log(self) -> GridLog:
        is_retiled = self.letters != self.proposed_letters
        return GridLog(
            letters=rows_of(self.letters),
            proposed_letters=rows_of(self.proposed_letters) if is_retiled else None,
            chosen=self.word_of_the_day if self._has_another_featured else None,
            lexicon=self.context.vocabulary.lexicon.version,
            words={word: self._logged(entry) for word, entry in self.entries.items()},
        )

    @property
    def _has_another_featured(self) -> bool:
        """Whether the editor chose a Word of the Day other than the one suggested."""
        suggested = [entry.word for entry in islice(self.word_of_the_day_candidates(), 1)]
        return self.word_of_the_day == self.work.word_of_the_day not in (None, *suggested)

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
