"""A ladder's evaluation: its checks, its reports, its log and its puzzle."""

import datetime as dt
from functools import cached_property

from editor.games.history import Signature
from editor.games.ladder.checks import run_checks
from editor.games.ladder.formats import LadderLog, LadderPuzzle
from editor.games.ladder.graph import route_text
from editor.games.ladder.published import dictionary_path, signature_of
from editor.games.ladder.state import LadderState
from editor.games.models import Difficulty
from editor.games.protocol import Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import columns, counted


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
            _, message = self.problem
            return message
        return f"Par is {self.par}: {route_text(self.route)}."

    @property
    def summary(self) -> str:
        ends = route_text((self.start, self.target))
        if self.difficulty is None:
            return f"{ends} · no route"
        routes = counted(self.route_count, "shortest route")
        score, label = self.difficulty
        return f"{ends} · par {self.par} · {routes} · {label} ({score})"

    def signature(self) -> Signature:
        return signature_of(self.start, self.target, self.route)

    @property
    def _dictionary_path(self) -> str:
        return dictionary_path(self.dictionary.lexicon.version)

    def puzzle(self) -> LadderPuzzle:
        if self.problem:
            raise Refused(*self.problem)
        assert self.par is not None
        assert self.difficulty is not None
        day = self.date or dt.date.min  # An undated board can still be play-tested.
        return LadderPuzzle(
            start=self.start,
            target=self.target,
            par=self.par,
            route=list(self.route),
            opens_at=f"{day.isoformat()}T{self.settings.opens_at}:00Z",
            dictionary=self._dictionary_path,
            difficulty=Difficulty.of(self.difficulty),
        )

    def report(self) -> JsonObject:
        """What `show --json` prints. Raises BadInput if no route can even be looked for."""
        if self.problem and (self.dictionary.fault or len(self.start) != len(self.target)):
            raise BadInput(*self.problem)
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
        return {
            "start": self.start,
            "target": self.target,
            "par": self.par,
            "route": [*self.route],
            "other_routes": max(self.route_count - 1, 0),
            "everyday_route": [*self.everyday_route],
            "difficulty": self.difficulty._asdict() if self.difficulty else None,
            "dictionary": self._dictionary_path,
            "words": words,
            "dictionary_file": self._file_report(),
        }

    def _file_report(self) -> JsonObject | None:
        if (file := self.dictionary.file) is None:
            return None
        return {"file": file.name, "blocked": self.dictionary.blocked, "remarks": [*file.remarks]}

    def describe(self) -> list[str]:
        if self.problem:
            return [self.summary]
        rows = [["Step", "Word", "Rank", "Standing", "On other shortest routes"]]
        for step, (word, layer) in enumerate(zip(self.route, self.layers, strict=True)):
            rank = self.context.vocabulary.facts(word).rank
            others = " ".join(other.upper() for other in layer if other != word)
            rank_text = f"{rank:,}" if rank else "-"
            rows.append([str(step), word.upper(), rank_text, self.suitability(word).value, others])
        lines = [self.summary, "", *columns(rows)]
        if (file := self.dictionary.file) and file.remarks:
            lines += ["", f"In {file.name}:", *file.remarks]
        return lines

    def log(self) -> LadderLog:
        return LadderLog(
            start=self.start,
            target=self.target,
            par=self.par,
            route=self.route,
            proposed_start=self.proposed_start,
            proposed_target=self.proposed_target if self.target != self.proposed_target else None,
            suggested_route=self.suggested_route,
            dictionary=self._dictionary_path,
        )
