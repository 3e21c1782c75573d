"""A ladder as the desk sees it."""

import datetime as dt
from functools import cached_property

from editor.errors import Refused
from editor.games.history import Signature
from editor.games.ladder.checks import run_checks
from editor.games.ladder.graph import route_text
from editor.games.ladder.puzzle import dictionary_path, trace
from editor.games.ladder.state import LadderState
from editor.games.protocol import Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.phrases import columns, counted


class LadderEvaluation(LadderState, Evaluation):
    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @property
    def to_check_count(self) -> int:
        return sum(check.level is not Level.NOTE for check in self.checks)

    @property
    def difficulty_label(self) -> str | None:
        return self.difficulty.label if self.difficulty else None

    @property
    def short_description(self) -> str:
        if self.problem:
            return self.problem[1]
        return f"Par is {self.par}: {route_text(self.route)}."

    @property
    def summary(self) -> str:
        ends = route_text((self.start, self.target))
        if self.difficulty is None:
            return f"{ends} · no route"
        routes, (score, label) = counted(self.route_count, "shortest route"), self.difficulty
        return f"{ends} · par {self.par} · {routes} · {label} ({score})"

    def trace(self) -> Signature:
        return trace(self.start, self.target, self.route)

    def _core(self) -> JsonObject:
        return {"start": self.start, "target": self.target, "par": self.par, "route": [*self.route]}

    def puzzle(self) -> JsonObject:
        if self.problem:
            raise Refused(*self.problem)
        assert self.difficulty is not None
        day = self.date or dt.date.min  # An undated board can still be play-tested.
        return self._core() | {
            "opens_at": f"{day.isoformat()}T{self.settings.opens_at}:00Z",
            "dictionary": dictionary_path(self.dictionary.lexicon.version),
            "difficulty": self.difficulty._asdict(),
        }

    def report(self) -> JsonObject:
        words = [
            {
                "word": word,
                "step": step,
                "rank": self.context.vocabulary.facts(word).rank,
                "standing": self.suitability(word).value,
            }
            for step, layer in enumerate(self.layers)
            for word in layer
        ]
        return self._core() | {
            "other_routes": max(self.route_count - 1, 0),
            "everyday_route": [*self.everyday_route],
            "difficulty": self.difficulty._asdict() if self.difficulty else None,
            "dictionary": dictionary_path(self.dictionary.lexicon.version),
            "words": words,
        }

    def describe(self) -> list[str]:
        if self.problem:
            return [self.summary]
        rows = [["Step", "Word", "Rank", "Standing", "On other shortest routes"]]
        for step, (word, layer) in enumerate(zip(self.route, self.layers, strict=True)):
            rank = self.context.vocabulary.facts(word).rank
            others = " ".join(other.upper() for other in layer if other != word)
            ranked = f"{rank:,}" if rank else "-"
            rows.append([str(step), word.upper(), ranked, self.suitability(word).value, others])
        return [self.summary, "", *columns(rows)]

    def review(self) -> JsonObject:
        return self._core() | {
            "proposed_start": self.proposed_start,
            "suggested_route": [*self.suggested_route],
            "dictionary": dictionary_path(self.dictionary.lexicon.version),
        }
