"""A grid as the desk sees it."""

from functools import cached_property

from editor.games.grid.checks import run_checks
from editor.games.grid.entries import Source
from editor.games.grid.standing import Standing
from editor.games.grid.tiles import fingerprint, rows_of
from editor.games.history import Trace
from editor.games.protocol import Call, Check, Evaluation, Payload
from editor.words.verdict import Verdict


class GridEvaluation(Standing, Evaluation):
    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @property
    def attention(self) -> int:
        return len(self.to_check)

    def trace(self) -> Trace:
        listed = tuple(self.words(Verdict.LISTED))
        return Trace(fingerprint(self.letters), listed, self.word_of_the_day)

    def calls(self) -> list[Call]:
        return [
            Call(word, move.verdict, self.mode.audience, move.reason)
            for word, move in sorted(self.work.moves.items())
            if word in self.entries
            and self.entries[word].source is Source.MOVE
            and not move.once
            # Refusing a real word everywhere needs a reason.
            and (move.reason or move.verdict is not Verdict.DISCARD)
        ]

    def totals(self) -> Payload:
        return {
            "points": {"listed": self.points(Verdict.LISTED), "bonus": self.points(Verdict.BONUS)},
            "difficulty": self.difficulty._asdict(),
        }

    def report(self) -> Payload:
        to_check = {entry.word for entry in self.to_check}
        words = [
            {
                "word": entry.word,
                "verdict": entry.verdict.value,
                "reason": entry.reason,
                "doubt": entry.doubt,
                "rank": entry.facts.rank,
                "path": list(entry.paths[0]),
                "to_check": entry.word in to_check,
            }
            for entry in self.entries.values()
        ]
        letters = rows_of(self.letters)
        return {
            "letters": letters,
            "word_of_the_day": self.word_of_the_day,
            **self.totals(),
            "words": words,
        }

    def review(self) -> Payload:
        words = {
            entry.word: {
                "verdict": entry.verdict.value,
                "proposed": entry.proposed.value,
                "source": entry.source.value,
                "reason": entry.reason,
            }
            for entry in self.entries.values()
        }
        return {
            "letters": rows_of(self.letters),
            "lexicon": self.context.vocabulary.lexicon.version,
            "words": words,
        }
