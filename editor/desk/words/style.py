"""What has been learned of a team's taste, as people are told it."""

from dataclasses import dataclass
from statistics import fmean

from editor.desk.core.desk import Desk
from editor.desk.core.learner import Taught
from editor.games.published import JsonObject
from editor.messages.phrases import counted
from editor.words.taste import Taste
from editor.words.verdict import Audience, Strictness

_COMPARED = 10  # boards, at each end
_HABITS_TOLD = 6


@dataclass(frozen=True)
class Style:
    is_on: bool
    strictness: Strictness
    taste: Taste | None
    lessons: list[Taught]  # the oldest first
    rulings: int

    @property
    def reviewed(self) -> list[tuple[Taught, int]]:
        """The boards that were approved here, each with its moves."""
        approved = (taught for taught in self.lessons if taught.review.has_puzzle)
        return [
            (taught, taught.lesson.moves) for taught in approved if taught.lesson.moves is not None
        ]

    @property
    def summary(self) -> str:
        if not self.is_on:
            return f"Learning is off, so suggestions follow {self.strictness} and the rulings."
        if self.taste is None:
            return "Nothing is learned yet. Approve a general board, or adopt your archive."
        verdicts = len({word for taught in self.lessons for word in taught.lesson.is_listed})
        evidence = f"{counted(len(self.lessons), 'board')} and {counted(verdicts, 'word')}"
        other = f", though it is set to {self.strictness}" * (self.taste.leaning != self.strictness)
        return f"From {evidence}: your team is nearest to {self.taste.leaning}{other}."

    @property
    def habits(self) -> list[str]:
        habits = list(self.taste.habits.items())[:_HABITS_TOLD] if self.taste else []
        return [
            f"It is {'more' if weight > 0 else 'less'} ready to list {kind}."
            for kind, weight in habits
        ]

    @property
    def trend(self) -> str:
        moves = [count for _, count in self.reviewed]
        if len(moves) < 2 * _COMPARED:
            over = counted(len(moves), "board")
            return f"{fmean(moves):.1f} moves a board, over {over}." if moves else ""
        first, last = fmean(moves[:_COMPARED]), fmean(moves[-_COMPARED:])
        return f"Moves a board: {first:.1f} on the first {_COMPARED}, {last:.1f} on the latest."

    def report(self) -> JsonObject:
        return {
            "boards": len(self.lessons),
            "rulings": self.rulings,
            "summary": " ".join([self.summary, *self.habits]),
            "learn": self.is_on,
            "leaning": self.taste and self.taste.leaning,
            "habits": self.taste.habits if self.taste else {},
            "moves": [
                {"date": taught.review.date, "mode": taught.review.mode, "moves": moves}
                for taught, moves in self.reviewed
            ],
        }

    def describe(self) -> list[str]:
        latest = " ".join(str(moves) for _, moves in self.reviewed[-2 * _COMPARED :])
        moves = [self.trend, f"On the latest boards, in order: {latest}"] if latest else []
        return [self.summary, *self.habits, f"In force: {counted(self.rulings, 'ruling')}.", *moves]


def style(desk: Desk) -> Style:
    rulings = sum(audience is Audience.GENERAL for audience, _ in desk.context.rulings)
    lessons = desk.learner.lessons(desk.catalog)
    return Style(
        desk.settings.learn, desk.settings.strictness, desk.learned_taste(), lessons, rulings
    )
