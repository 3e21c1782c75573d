"""The vocabulary: facts, definitions and suggestions for any word, and sets of words."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from editor.words.bundled_data import derived, frequencies, modern_words
from editor.words.child_senses import first_fit, written_for_children
from editor.words.facts import Facts, FactTable, Grade, KidsLabel
from editor.words.familiarity import familiarity, listability
from editor.words.glossary import Glossary, Sense
from editor.words.house import HouseList, HouseValues, differing_words, overruled
from editor.words.lexicon import house_lexicon
from editor.words.suggester import Suggestion, is_off_limits, suggest
from editor.words.trie import Trie
from editor.words.verdict import Audience, Strictness, Verdict

_REMEMBERED = 30_000


@dataclass(frozen=True, eq=False)
class WordSet:
    words: tuple[str, ...]
    trie: Trie

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordSet":
        in_order = tuple(sorted(words))
        return cls(in_order, Trie.of(in_order))


@functools.cache
def _glossary() -> Glossary:
    return Glossary()


@functools.cache
def _fact_table() -> FactTable:
    return FactTable(lambda: _glossary().defined_words())


class Vocabulary:
    """The bundled word data, with a team's house lists laid over it."""

    def __init__(
        self, house: HouseValues | None = None, earlier: "Vocabulary | None" = None
    ) -> None:
        """`earlier` lends its word sets, so that only the words changed since are judged again."""
        self.house = house or {}
        changes = self.house_list(HouseList.LEXICON)
        added = frozenset(word for word, change in changes.items() if change == "added")
        self._table = _fact_table()
        self.lexicon = house_lexicon(added, frozenset(changes.keys() - added))
        self._sets: dict[str, WordSet] = {}
        self._lent = earlier._sets if earlier else {}
        self._changed_since = differing_words(earlier.house, self.house) if earlier else set()
        self.bundled_facts = self._table.of
        remembered = functools.lru_cache(maxsize=_REMEMBERED)
        self.facts = remembered(self._overruled) if self.house else self.bundled_facts
        self.familiarity = remembered(self._familiarity)
        self.listability = remembered(self._listability)
        self.suggest = remembered(self._suggest)

    def house_list(self, name: HouseList) -> Mapping[str, str]:
        return self.house.get(name, {})

    def preload(self) -> None:
        """Loads now what a review would otherwise wait for."""
        self.senses("word")
        for audience in Audience:
            self.off_limits(audience)
        _ = self.sensitive, self.rude, self.missing
        frequencies.cache_clear()  # 60 MB, wanted again only for a word outside the lexicon

    def preload_for_a_taste(self) -> None:
        """Builds the widest list, which a learned taste sifts, before a rejection waits for it."""
        self.listable(Audience.GENERAL, Strictness.BROAD)

    def _overruled(self, word: str) -> Facts:
        facts = self.bundled_facts(word)
        return overruled(facts, self.bundled_facts(facts.base), self.house)

    def _familiarity(self, word: str) -> float:
        facts = self.facts(word)
        return familiarity(facts, self.facts(facts.base))

    def _listability(self, word: str) -> float:
        facts = self.facts(word)
        return listability(facts, self.facts(facts.base))

    def _suggest(self, word: str, audience: Audience, strictness: Strictness) -> Suggestion:
        facts = self.facts(word)
        return suggest(facts, self.facts(facts.base), audience, strictness)

    def senses(self, word: str, audience: Audience = Audience.GENERAL) -> tuple[str, list[Sense]]:
        """A word's headword (itself, its base or its US spelling), and that headword's senses.

        The team's own definition comes first. For Kids there is at most one, which is fit for a
        child, and none of a word that is unsuitable.
        """
        facts, written = self.facts(word), self.house_list(HouseList.DEFINITIONS)
        is_for_kids = audience is Audience.KIDS
        if is_for_kids and facts.kids is self.bundled_facts(word).kids is KidsLabel.UNSUITABLE:
            return word, []
        headwords = [word, facts.base]
        if facts.us_spelling:
            headwords += [facts.us_spelling, self.facts(facts.us_spelling).base]
        for headword in headwords:
            own = [Sense("", written[headword], writer="team")] if headword in written else []
            found = _glossary().of(headword)
            # A later sense is no stand-in for an unfit usual one: it is obscure, and may be worse.
            if is_for_kids:
                found = first_fit(own + (written_for_children(headword) or found[:1]))
            else:
                found = own + found
            if found:
                return headword, found
        return word, []

    def definition(self, word: str, audience: Audience = Audience.GENERAL) -> str:
        """A word's definition as text, with a line for each sense. Empty if it has none."""
        headword, senses = self.senses(word, audience)
        return f"{headword.upper()}: " * (headword != word) + "\n".join(map(str, senses))

    def family(self, word: str) -> list[str]:
        base = self.facts(self.facts(word).base)
        return [base.word, *base.forms]

    def listable(self, audience: Audience, strictness: Strictness) -> WordSet:
        """Every word that is suggested as listed."""

        def is_listed(known: Vocabulary, word: str) -> bool:
            verdict = known.suggest(word, audience, strictness).verdict
            return verdict is Verdict.LISTED and word in known.lexicon

        if audience is Audience.KIDS:
            labelled = functools.partial(self._table.labelled, KidsLabel.KIDS)
            return self.word_set("listable-kids", labelled, is_listed)
        return self._word_set(
            f"listable-{strictness}", lambda known: known._listed(strictness), is_listed
        )

    def _listed(self, strictness: Strictness) -> list[str]:
        """The words listed on general boards, in one pass over the bundled facts."""
        return [
            facts.word
            for facts, base in self._table.attested()
            if suggest(facts, base, Audience.GENERAL, strictness).verdict is Verdict.LISTED
            and facts.word in self.lexicon
        ]

    def off_limits(self, audience: Audience) -> WordSet:
        """The words that this audience's boards must not spell, in the lexicon or not."""
        return self.word_set(
            f"off-limits-{audience}",
            self._graded_or_unsuitable,
            lambda known, word: is_off_limits(known.facts(word), audience),
        )

    def barred(self, audience: Audience) -> WordSet:
        """The words that no puzzle for this audience may accept, in the lexicon or not."""
        return self.word_set(
            f"barred-{audience}",
            self._graded_or_unsuitable,
            lambda known, word: known.suggest(word, audience, Strictness.EVERYDAY).locked,
        )

    def _graded_or_unsuitable(self) -> set[str]:
        return {*self._table.grades, *self._table.labelled(KidsLabel.UNSUITABLE)}

    @property
    def sensitive(self) -> WordSet:
        """The sensitive words that a player might trace, in the lexicon or not."""

        def might_be_traced(known: Vocabulary, word: str) -> bool:
            facts = known.facts(word)
            return facts.grade is Grade.SENSITIVE and not facts.is_little_known

        return self.word_set("sensitive", lambda: self._table.grades, might_be_traced)

    @functools.cached_property
    def rude(self) -> frozenset[str]:
        """The words that are rude in any sense, in the lexicon or not."""
        found = self.word_set(
            "rude", lambda: self._table.grades, lambda known, word: known.facts(word).grade.is_rude
        )
        return frozenset(found.words)

    @property
    def missing(self) -> WordSet:
        """The modern everyday words that the lexicon lacks, and that players will try."""
        return self.word_set(
            "missing",
            modern_words,
            lambda known, word: word in modern_words() and word not in known.lexicon,
        )

    def is_plain(self, word: str) -> bool:
        """Whether it is a word that people know, with nothing rude in it."""
        return word in self.lexicon and word not in self.rude and self.familiarity(word) >= 0

    def word_set(
        self,
        name: str,
        candidates: Callable[[], Iterable[str]],
        admits: Callable[["Vocabulary", str], bool],
    ) -> WordSet:
        """The set of the candidates that `admits` accepts, cached under this name."""
        return self._word_set(
            name, lambda known: (w for w in candidates() if admits(known, w)), admits
        )

    def _word_set(
        self,
        name: str,
        find: Callable[["Vocabulary"], Iterable[str]],
        admits: Callable[["Vocabulary", str], bool],
    ) -> WordSet:
        """A word set. The bundled one is cached on disk, and only house words are judged again."""
        if name in self._sets:
            return self._sets[name]
        if self.house:
            found, changed_since = self._lent.get(name), self._changed_since
            if found is None:
                found = load_vocabulary()._word_set(name, find, admits)
                changed_since = differing_words({}, self.house)
            touched = {w for word in changed_since for w in self.family(word)}
            if changed := {w for w in touched if admits(self, w) != (w in found.trie)}:
                found = WordSet.of(changed.symmetric_difference(found.words))
        else:
            text = derived(f"{name}.txt", lambda: " ".join(sorted(find(self))).encode())
            words = tuple(text.decode().split())
            trie = derived(f"{name}.trie", lambda: Trie.of(words).to_bytes())
            found = WordSet(words, Trie.from_bytes(trie))
        self._sets[name] = found
        return found


@functools.cache
def load_vocabulary() -> Vocabulary:
    """The vocabulary with no house lists. The first call ever takes seconds to build the cache."""
    return Vocabulary()
