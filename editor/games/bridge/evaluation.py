"""A bridge's evaluation: its checks, its reports, its log and its puzzle."""

from functools import cached_property

from editor.games.bridge.checks import run_checks
from editor.games.bridge.formats import BridgeLog, BridgePuzzle, PinnedModel
from editor.games.bridge.published import signature_of
from editor.games.bridge.routes import Route
from editor.games.bridge.state import BridgeState
from editor.games.bridge.text import chain, percent, threshold_text
from editor.games.history import Signature
from editor.games.models import Difficulty
from editor.games.protocol import Check, Evaluation, Level
from editor.games.published import JsonObject
from editor.messages.errors import Refused
from editor.messages.phrases import counted, some_words

_MISSES_IN_JSON = 10
_MISSES_IN_TEXT = 4
_WORDS_NAMED = 12
_DECIMALS = 4


def scored_chain(route: Route) -> str:
    """A route with each link's score, such as "SALT –52.0%– OCEAN –41.5%– MUSIC"."""
    steps = (f" –{percent(link.score)}– {link.second.upper()}" for link in route.links)
    return route.words[0].upper() + "".join(steps)


class BridgeEvaluation(BridgeState, Evaluation):
    @cached_property
    def checks(self) -> list[Check]:
        return run_checks(self)

    @property
    def to_check_count(self) -> int:
        # A missing model is one thing to do, not one for each bridge in the queue.
        return sum(
            check.level is not Level.NOTE and check.code != "no_model" for check in self.checks
        )

    @property
    def difficulty_label(self) -> str | None:
        return self.routes.difficulty.label if self.routes else None

    @property
    def short_description(self) -> str:
        if self.routes is None:
            return self.checks[0].message
        text = f"That makes par {self.routes.par}: {chain(self.route)}."
        open_route = self.open_route
        if open_route and open_route.par < self.routes.par:
            text += f" Players can cross in {counted(open_route.par, 'word')}."
        return text

    @property
    def summary(self) -> str:
        if self.routes is None:
            return "No route" if self.model else "Not scored yet"
        score, label = self.routes.difficulty
        return f"Par {self.routes.par} · {counted(self.routes.total, 'route')} · {label} ({score})"

    @property
    def open_summary(self) -> str:
        """A line on the route that players may find with any everyday words."""
        if (route := self.open_route) is None:
            return "No everyday words join the start and the target." if self.model else ""
        scores = ", ".join(map(percent, route.scores))
        return (
            f"Players may use any word, and can then cross in {counted(route.par, 'word')}: "
            f"{chain(route.words)} ({scores})"
        )

    @property
    def caption(self) -> str:
        """The line under the diagram of routes."""
        if self.model is None:
            return 'Press "Get the model" to see the routes.'
        if self.routes is None:
            return self.checks[0].message
        rule = f"Words link at {threshold_text(self.threshold)} or more."
        shown, total = len(self.routes.best), self.routes.total
        if self.is_route_chosen:
            return f"The first route was chosen from {total:,}, and ships. {rule}"
        if total > shown:
            return f"The {shown} strongest of {total:,} routes. The first one ships. {rule}"
        return rule

    def signature(self) -> Signature:
        return signature_of(*self.anchors, self.route)

    def puzzle(self) -> BridgePuzzle:
        if self.model is None:
            raise Refused("no_model", self.how_to_get_model)
        if self.routes is None:
            raise Refused("no_route", f"No route joins {some_words(self.anchors)}.")
        if self.routes.par == 0:
            raise Refused("anchors_linked", f"{some_words(self.anchors)} link directly.")
        return BridgePuzzle(
            start=self.start,
            target=self.target,
            par=self.routes.par,
            route=list(self.route),
            difficulty=Difficulty.of(self.routes.difficulty),
            threshold=self.threshold,
            model=PinnedModel(**self.model.identity._asdict()),
            hubs=sorted(self.off_route),
            barred=sorted(self.barred),
            words=list(self.words),
            links=self.graph.links(),
        )

    def log(self) -> BridgeLog:
        return BridgeLog(
            start=self.start,
            target=self.target,
            par=self.routes.par if self.routes else None,
            route=self.route,
            barred=tuple(sorted(self.barred)),
            dropped=tuple(word for word in self.work.dropped if word not in self.anchors),
            added=self.added,
            proposed=self.proposed,
            suggested_route=() if self.route == self.suggested_route else self.suggested_route,
        )

    def report(self) -> JsonObject:
        routes = self.routes
        open_route = self.open_route
        return self.log().model_dump(mode="json", exclude={"proposed", "suggested_route"}) | {
            "difficulty": routes.difficulty._asdict() if routes else None,
            "route_count": routes.total if routes else 0,
            "open_par": open_route.par if open_route else None,
            "open_route": list(open_route.words) if open_route else [],
            "routes": [
                {
                    "words": list(route.words),
                    "scores": [round(link.score, _DECIMALS) for link in route.links],
                    "supports": [round(link.support, _DECIMALS) for link in route.links],
                }
                for route in self.shown_routes
            ],
            "near_misses": [
                {"words": list(link.words), "score": round(link.score, _DECIMALS), "par": par}
                for link, par in self.near_misses[:_MISSES_IN_JSON]
            ],
            "obvious_neighbours": [
                {"word": link.second, "anchor": link.first, "score": round(link.score, _DECIMALS)}
                for link in self.obvious_neighbours
            ],
            "threshold": self.threshold,
            "hubs": sorted(self.off_route),
            "words": list(self.words),
        }

    def describe(self) -> list[str]:
        lines = [f"  {chain(self.anchors)}", ""]
        if self.routes:
            lines += [scored_chain(route) for route in self.shown_routes]
            lines.append("")
        if self.model:
            lines += [self.open_summary, ""]
        lines.append(f"{self.summary} · {counted(len(self.words), 'word')}")
        lists = {
            "Hubs": self.graph.hubs,
            "Barred": self.barred,
            "Dropped": self.work.dropped,
            "Added": self.added,
        }
        for name, words in lists.items():
            if words:
                lines.append(f"{name}: {some_words(sorted(words), _WORDS_NAMED)}")
        misses = [
            f"{link.first.upper()}–{link.second.upper()} {percent(link.score, self.threshold)}"
            for link, _ in self.near_misses[:_MISSES_IN_TEXT]
        ]
        if misses:
            lines.append(f"Near misses: {', '.join(misses)}")
        return lines
