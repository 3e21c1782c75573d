"""A bridge's evaluation: its checks, its reports, its log and its puzzle."""

from functools import cached_property

from editor.errors import Refused
from editor.games.bridge.checks import run_checks
from editor.games.bridge.formats import Log, PinnedModel, Puzzle
from editor.games.bridge.published import signature_of
from editor.games.bridge.routes import Route
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent, threshold_text
from editor.games.history import Signature
from editor.games.models import Difficulty
from editor.games.protocol import Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.phrases import counted, some_words

_MISSES_REPORTED = 10


def scored_chain(route: Route) -> str:
    steps = (f" –{percent(link.score)}– {link.second.upper()}" for link in route.links)
    return route.words[0].upper() + "".join(steps)


class BridgeEvaluation(BridgeState, Evaluation):
    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @property
    def to_check_count(self) -> int:
        # A missing model is one thing to do, not one for each bridge in the queue.
        return sum(c.level is not Level.NOTE and c.code != "no_model" for c in self.checks)

    @property
    def difficulty_label(self) -> str | None:
        return self.routes.difficulty.label if self.routes else None

    @property
    def short_description(self) -> str:
        if self.routes is None:
            return self.checks[0].message
        return f"That makes par {self.routes.par}: {chain(self.routes.best[0].words)}."

    @property
    def summary(self) -> str:
        if self.routes is None:
            return "No route" if self.model else "Not scored yet"
        score, label = self.routes.difficulty
        return f"Par {self.routes.par} · {counted(self.routes.total, 'route')} · {label} ({score})"

    @property
    def caption(self) -> str:
        if self.routes is None:
            return (
                self.checks[0].message if self.model else "Routes are drawn once the model is here."
            )
        shown, total = len(self.routes.best), self.routes.total
        which = f"The {shown} strongest of {total:,}. The first one ships. " * (total > shown)
        return f"{which}Words link at {threshold_text(self.threshold)} or more."

    def signature(self) -> Signature:
        return signature_of(*self.anchors)

    def puzzle(self) -> Puzzle:
        if self.model is None:
            raise Refused("no_model", self.how_to_get_model)
        if self.routes is None:
            raise Refused("no_route", f"No route joins {some_words(self.anchors)}.")
        if self.routes.par == 0:
            raise Refused("anchors_linked", f"{some_words(self.anchors)} link directly.")
        return Puzzle(
            start=self.start,
            target=self.target,
            par=self.routes.par,
            route=list(self.routes.best[0].words),
            difficulty=Difficulty.of(self.routes.difficulty),
            threshold=self.threshold,
            model=PinnedModel(**self.model.identity._asdict()),
            hubs=sorted(self.off_route),
            barred=sorted(self.barred),
            words=list(self.words),
            links=self.graph.links(),
        )

    def log(self) -> Log:
        return Log(
            start=self.start,
            target=self.target,
            par=self.routes.par if self.routes else None,
            route=tuple(self.routes.best[0].words) if self.routes else (),
            barred=tuple(sorted(self.barred)),
            dropped=tuple(word for word in self.work.dropped if word not in self.anchors),
            proposed=self.proposed,
        )

    def report(self) -> JsonObject:
        routes = self.routes
        return self.log().model_dump(mode="json", exclude={"proposed"}) | {
            "difficulty": routes.difficulty._asdict() if routes else None,
            "route_count": routes.total if routes else 0,
            "routes": [
                {"words": list(route.words), "scores": [round(s, 4) for s in route.scores]}
                for route in (routes.best if routes else ())
            ],
            "near_misses": [
                {"words": list(link[:2]), "score": round(link.score, 4), "par": par}
                for link, par in self.near_misses[:_MISSES_REPORTED]
            ],
            "threshold": self.threshold,
            "hubs": sorted(self.off_route),
            "words": list(self.words),
        }

    def describe(self) -> list[str]:
        misses = [
            f"{link.first.upper()}–{link.second.upper()} {percent(link.score, self.threshold)}"
            for link, _ in self.near_misses[:4]
        ]
        lists = {"Hubs": self.graph.hubs, "Barred": self.barred, "Dropped": self.work.dropped}
        return [
            f"  {chain(self.anchors)}",
            "",
            *(scored_chain(route) for route in (self.routes.best if self.routes else ())),
            *[""] * bool(self.routes),
            f"{self.summary} · {counted(len(self.words), 'word')}",
            *(f"{name}: {some_words(sorted(words), 12)}" for name, words in lists.items() if words),
            *[f"Near misses: {', '.join(misses)}"] * bool(misses),
        ]
