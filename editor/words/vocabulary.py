"""One door to everything that is known about words."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from editor.words import suggestion
from editor.words.facts import FactTable, KidsLabel
from editor.words.lexicon import load_enable
from editor.words.meanings import Meanings, Sense
from editor.words.shipped import derived
from editor.words.suggestion import Suggestion
from editor.words.trie import Trie
from editor.words.verdict import Audience, Strictness, Verdict


@dataclass(frozen=True, eq=False)
class WordSet:
    words: tuple[str, ...]
    trie: Trie


class Vocabulary:
    def __init__(self) -> None:
        self.lexicon = load_enable()
        self._table = FactTable(lambda: self._meanings.defined_words())
        self.facts = functools.lru_cache(maxsize=50_000)(self._table.of)
        self._sets: dict[str, WordSet] = {}

    @functools.cached_property
    def _meanings(self) -> Meanings:
        return Meanings()

    def warm(self) -> None:
        """Loads now what a review would otherwise wait for."""
        self.senses("word")
        for audience in Audience:
            self.off_limits(audience)

    def familiarity(self, word: str) -> float:
        facts = self.facts(word)
        return suggestion.familiarity(facts, self.facts(facts.base))

    def suggest(self, word: str, audience: Audience, strictness: Strictness) -> Suggestion:
        facts = self.facts(word)
        return suggestion.suggest(facts, self.facts(facts.base), audience, strictness)

    def senses(self, word: str) -> tuple[str, list[Sense]]:
        """The word that the definitions belong to (this one, or one it leans on), and those."""
        facts = self.facts(word)
        for headword in (word, facts.base, facts.us_spelling):
            if found := self._meanings.of(headword):
                return headword, found
        return word, []

    def family(self, word: str) -> list[str]:
        base = self.facts(self.facts(word).base)
        return [base.word, *base.forms]

    def listable(self, audience: Audience, strictness: Strictness) -> WordSet:
        """Every word that is suggested as listed."""

        def words() -> Iterable[str]:
            if audience is Audience.KIDS:
                candidates = self._table.labelled(KidsLabel.KIDS)
            else:
                candidates = self._table.attested()
            return (
                w
                for w in candidates
                if self.suggest(w, audience, strictness).verdict is Verdict.LISTED
            )

        name = "kids" if audience is Audience.KIDS else strictness
        return self._word_set(f"listable-{name}", words)

    def off_limits(self, audience: Audience) -> WordSet:
        """What a board for this audience should be unable to spell, in the lexicon or not."""

        def words() -> Iterable[str]:
            candidates = {*self._table.grades, *self._table.labelled(KidsLabel.UNSUITABLE)}
            return (
                word for word in candidates if suggestion.is_off_limits(self.facts(word), audience)
            )

        return self._word_set(f"off-limits-{audience}", words)

    def _word_set(self, name: str, build: Callable[[], Iterable[str]]) -> WordSet:
        if name not in self._sets:
            text = derived(f"{name}.txt", lambda: " ".join(sorted(build())).encode())
            words = tuple(text.decode().split())
            trie = derived(f"{name}.trie", lambda: Trie.of(words).to_bytes())
            self._sets[name] = WordSet(words, Trie.from_bytes(trie))
        return self._sets[name]


@functools.cache
def load_vocabulary() -> Vocabulary:
    """Takes a few seconds the first time ever, while the cache is built."""
    return Vocabulary()
