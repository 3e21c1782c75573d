"""Describes what Handcap has learned from a team's reviews, for `handcap style` and the window."""

from dataclasses import dataclass
from statistics import fmean

from editor.desk.core.desk import Desk
from editor.desk.core.learner import Taught
from editor.games.published import JsonObject
from editor.messages.phrases import counted
from editor.words.taste import Taste
from editor.words.verdict import Audience, Strictness

_COMPARED = 10  # The trend compares this many of the first boards with as many of the latest.
_MOST_HABITS_SHOWN = 6


@dataclass(frozen=True)
class Style:
    is_on: bool
    strictness: Strictness
    taste: Taste | None
    lessons: list[Taught]  # the oldest first
    rulings: int

    @property
    def reviewed(self) -> list[tuple[Taught, int]]:
        """The boards that were approved here, each with how many words the editor moved."""
        approved = (taught for taught in self.lessons if taught.review.has_puzzle)
        return [
            (taught, taught.lesson.moves) for taught in approved if taught.lesson.moves is not None
        ]

    @property
    def summary(self) -> str:
        if not self.is_on:
            return (
                f'Learning is off, so suggestions follow the "{self.strictness}" setting '
                "and your rulings."
            )
        if self.taste is None:
            return "Nothing is learned yet. Approve a general board, or adopt your archive."
        words = {word for taught in self.lessons for word in taught.lesson.is_listed}
        evidence = f"{counted(len(self.lessons), 'board')} and {counted(len(words), 'word')}"
        text = f'From {evidence}: your team is nearest to the "{self.taste.leaning}" setting'
        if self.taste.leaning != self.strictness:
            text += f', though the workspace is set to "{self.strictness}"'
        if self.taste.trust < 1:
            return f"{text}. That is too few boards to be sure, so it counts for only part."
        return f"{text}."

    @property
    def habits(self) -> list[str]:
        habits = list(self.taste.habits.items())[:_MOST_HABITS_SHOWN] if self.taste else []
        return [
            f"Your team is {'more' if weight > 0 else 'less'} ready to list {kind}."
            for kind, weight in habits
        ]

    @property
    def trend(self) -> str:
        moves = [count for _, count in self.reviewed]
        if not moves:
            return ""
        if len(moves) < 2 * _COMPARED:
            boards = counted(len(moves), "board")
            return f"Editors moved {fmean(moves):.1f} words per board, over {boards}."
        first, last = fmean(moves[:_COMPARED]), fmean(moves[-_COMPARED:])
        return (
            f"Editors moved {first:.1f} words per board on the first {_COMPARED} boards, "
            f"and {last:.1f} on the latest {_COMPARED}."
        )

    def report(self) -> JsonObject:
        return {
            "boards": len(self.lessons),
            "rulings": self.rulings,
            "summary": " ".join([self.summary, *self.habits]),
            "learn": self.is_on,
            "leaning": self.taste.leaning if self.taste else None,
            "trust": self.taste.trust if self.taste else 0,
            "habits": self.taste.habits if self.taste else {},
            "moves": [
                {"date": taught.review.date, "mode": taught.review.mode, "moves": moves}
                for taught, moves in self.reviewed
            ],
        }

    def describe(self) -> list[str]:
        lines = [self.summary, *self.habits, f"In force: {counted(self.rulings, 'ruling')}."]
        if latest := self.reviewed[-2 * _COMPARED :]:
            counts = " ".join(str(moves) for _, moves in latest)
            lines += [self.trend, f"Words moved on each of the latest boards, in order: {counts}"]
        return lines


def style(desk: Desk) -> Style:
    rulings = sum(audience is Audience.GENERAL for audience, _ in desk.context.rulings)
    lessons = desk.learner.lessons(desk.catalog)
    return Style(
        desk.settings.learn, desk.settings.strictness, desk.learned_taste(), lessons, rulings
    )
