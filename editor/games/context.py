"""All that bears on a board from outside it, and the advice on a word that follows from that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from editor.games.history import History
from editor.games.models import SettingsTable, TableT, table_of
from editor.games.rulings import Advice, Rulings, advise
from editor.words.facts import Grade, Mark
from editor.words.finds import Concern, Finds
from editor.words.reasons import Reason
from editor.words.suggester import Suggestion, beyond_the_level, without_doubt
from editor.words.taste import Taste
from editor.words.verdict import Audience, ReadingLevel, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class TeamList:
    """A file of words that the settings name, as it was when it was read."""

    name: str  # as the settings give it
    words: frozenset[str] = frozenset()  # in lower case
    remarks: Sequence[str] = ()  # lines on all that was not taken from the file
    fault: str = ""  # why it cannot be read, in which case it has no words


def _no_team_list(name: str) -> TeamList:
    return TeamList(name, fault=f"There is no workspace in which to find {name}.")


@dataclass(frozen=True, eq=False)
class Context:
    """Everything outside a board that affects it.

    A new context is made when any of it changes, and contexts compare by identity. So a game can
    use one as part of a cache's key.
    """

    vocabulary: Vocabulary
    strictness: Strictness = Strictness.EVERYDAY
    rulings: Rulings = field(default_factory=dict)
    history: History = field(default_factory=History)
    editor: str = ""
    # The verdicts for which a Kids word needs the producer's mark. Empty if sign-off is off.
    verdicts_to_sign_off: frozenset[Verdict] = frozenset()
    game_settings: Sequence[SettingsTable] = ()
    taste: Taste | None = None
    finds: Finds = field(default_factory=Finds)
    team_list: Callable[[str], TeamList] = _no_team_list  # finds one by its name
    _origin: "Context | None" = field(default=None, init=False, repr=False)

    def with_history(self, history: History) -> "Context":
        context = replace(self, history=history)
        object.__setattr__(context, "_origin", self.for_judging_words)
        return context

    @property
    def for_judging_words(self) -> "Context":
        """The context that this was made from by `with_history`, or else itself.

        History has no bearing on a word's verdict, so use this as the key of a cache of verdicts.
        """
        return self._origin or self

    def settings(self, table: type[TableT]) -> TableT:
        return table_of(table, self.game_settings)

    @property
    def leaning(self) -> Strictness:
        """The strictness that the team shows in its reviews, or else the one that it has set."""
        return self.taste.leaning if self.taste else self.strictness

    def suggest(
        self, word: str, audience: Audience, level: ReadingLevel = ReadingLevel.FLUENT
    ) -> Suggestion:
        """The suggestion for a word in the team's taste, before any ruling."""
        if self.taste and audience is Audience.GENERAL:
            return self.taste.suggest(word, self.vocabulary, self.strictness)
        return self.vocabulary.suggest(word, audience, self.strictness, level)

    def advise(
        self, word: str, audience: Audience, level: ReadingLevel = ReadingLevel.FLUENT
    ) -> Advice:
        """The suggestion for a word after marks and rulings, and any doubt from testers."""
        advice = self.follow_rulings(word, audience, level)
        suggestion = advice.suggestion
        if advice.is_marked or suggestion.code is Reason.FOR_FLUENT_READERS:
            return advice  # No ruling could list it, so there is nothing to ask.
        if concern := self.concern(word, audience, suggestion.verdict):
            return advice._replace(
                suggestion=concern.about(suggestion, self.vocabulary.facts(word))
            )
        return advice

    def concern(self, word: str, audience: Audience, verdict: Verdict) -> Concern | None:
        """What testers' counts have against this verdict, unless a later ruling has answered it."""
        if word not in self.finds:
            return None
        ruling = self.rulings.get((audience, word))
        return self.finds.concern(word, audience, verdict, ruling.at if ruling else None)

    def follow_rulings(self, word: str, audience: Audience, level: ReadingLevel) -> Advice:
        """The suggestion for a word after marks and rulings."""
        suggestion = self.suggest(word, audience, level)
        advice = advise(word, audience, suggestion, self.vocabulary, self.rulings, self.editor)
        # Kids rulings serve both levels, and to list MUSEUM at eight says nothing of five.
        if advice.ruling and advice.suggestion.verdict is Verdict.LISTED:
            held_back = beyond_the_level(self.vocabulary.facts(word), level)
            return Advice(without_doubt(held_back)) if held_back else advice
        return advice

    def needs_mark(self, word: str, verdict: Verdict, audience: Audience) -> bool:
        """Whether sign-off keeps a word from shipping with this verdict until it has a mark."""
        if (
            not self.verdicts_to_sign_off
            or audience is not Audience.KIDS
            or verdict is Verdict.DISCARD
        ):
            return False
        facts = self.vocabulary.facts(word)
        if facts.is_vetted:  # One that is too hard was vetted only as a bonus word.
            return facts.mark is Mark.TOO_HARD and verdict is Verdict.LISTED
        is_clean = facts.grade is Grade.CLEAN and facts.kids.is_accepted
        return verdict in self.verdicts_to_sign_off or not is_clean
