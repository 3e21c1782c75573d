"""A bridge as the desk sees it."""

from functools import cached_property

from editor.games.bridge.checks import run_checks
from editor.games.bridge.puzzle import signature_of_anchors
from editor.games.bridge.routes import Route
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent, threshold_text
from editor.games.history import Signature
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

    def trace(self) -> Signature:
        return signature_of_anchors(*self.anchors)

    def _outline(self) -> JsonObject:
        return {
            "start": self.start,
            "target": self.target,
            "par": self.routes.par if self.routes else None,
            "route": list(self.routes.best[0].words) if self.routes else [],
            "barred": sorted(self.barred),
            "dropped": [word for word in self.work.dropped if word not in self.anchors],
        }

    def report(self) -> JsonObject:
        routes = self.routes
        return self._outline() | {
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

    def review(self) -> JsonObject:
        return self._outline() | {"proposed": list(self.proposed)}
