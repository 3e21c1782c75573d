"""The vocabulary: facts, definitions and suggestions for any word, and sets of words."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from editor.words.bundled_data import derived, enable_words, frequencies, modern_words
from editor.words.child_senses import first_fit, suits_the_form, written_for_children
from editor.words.facts import Facts, FactTable, KidsLabel
from editor.words.familiarity import familiarity, listability
from editor.words.glossary import Glossary, Sense
from editor.words.house import HouseList, HouseValues, differing_words, overruled
from editor.words.lexicon import house_lexicon, load_enable
from editor.words.suggester import Suggestion, suggest
from editor.words.trie import Trie
from editor.words.verdict import Audience, ReadingLevel, Strictness, Verdict

_WORDS_REMEMBERED = 30_000


@dataclass(frozen=True, eq=False)
class WordSet:
    """Some words, both in alphabetical order and as a trie for a solver to walk."""

    words: tuple[str, ...]
    trie: Trie

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordSet":
        in_order = tuple(sorted(words))
        return cls(in_order, Trie.of(in_order))


_Admits = Callable[["Vocabulary", str], bool]
"""Tells whether a word belongs in a set, according to the vocabulary that it is given."""


@functools.cache
def _glossary() -> Glossary:
    return Glossary()


@functools.cache
def _fact_table() -> FactTable:
    return FactTable(lambda: _glossary().defined_words())


class Vocabulary:
    """The bundled word data, with a team's house lists laid over it.

    It never changes, so its answers are cached; a change to a house list makes a new vocabulary.
    `facts`, `familiarity`, `listability` and `suggest` are the cached forms of the private methods
    with those names. `bundled_facts` gives a word's facts without the house lists.
    """

    def __init__(
        self, house: HouseValues | None = None, earlier: "Vocabulary | None" = None
    ) -> None:
        """Give the vocabulary that this replaces as `earlier`, so that its word sets are reused."""
        self.house = house or {}
        changes = self.house_list(HouseList.LEXICON)
        added = frozenset(word for word, change in changes.items() if change == "added")
        self._table = _fact_table()
        self.lexicon = house_lexicon(added, frozenset(changes.keys() - added))
        self._sets: dict[str, WordSet] = {}
        self._earlier_sets = earlier._sets if earlier else {}
        self._changed_since = differing_words(earlier.house, self.house) if earlier else set()
        self.bundled_facts = self._table.of
        remembered = functools.lru_cache(maxsize=_WORDS_REMEMBERED)
        self.facts = remembered(self._facts) if self.house else self.bundled_facts
        self.familiarity = remembered(self._familiarity)
        self.listability = remembered(self._listability)
        self.suggest = remembered(self._suggest)

    def house_list(self, name: HouseList) -> Mapping[str, str]:
        return self.house.get(name, {})

    def preload(self) -> None:
        """Loads now what a review would otherwise wait for."""
        self.senses("word")
        _ = self.hazards, self.rude
        # This frees 60 MB, which is needed again only for a word that the fact table lacks.
        frequencies.cache_clear()

    def _facts(self, word: str) -> Facts:
        facts = self.bundled_facts(word)
        return overruled(facts, self.bundled_facts(facts.base), self.house)

    def _familiarity(self, word: str) -> float:
        facts = self.facts(word)
        return familiarity(facts, self.facts(facts.base))

    def _listability(self, word: str) -> float:
        facts = self.facts(word)
        return listability(facts, self.facts(facts.base))

    def _suggest(
        self,
        word: str,
        audience: Audience,
        strictness: Strictness,
        level: ReadingLevel = ReadingLevel.FLUENT,
    ) -> Suggestion:
        facts = self.facts(word)
        return suggest(facts, self.facts(facts.base), audience, strictness, level)

    def senses(self, word: str, audience: Audience = Audience.GENERAL) -> tuple[str, list[Sense]]:
        """A word's headword (itself, its base or its US spelling), and that headword's senses.

        The team's own definition comes first. For Kids there is at most one sense.
        """
        if audience is Audience.KIDS:
            return self._sense_for_kids(word)
        for headword in self._headwords(word):
            if senses := self._team_senses(headword) + _glossary().of(headword):
                return headword, senses
        return word, []

    def _sense_for_kids(self, word: str) -> tuple[str, list[Sense]]:
        """A sense that is fit for a child and right for the word's form, with its headword.

        There is none if the bundled list calls the word unsuitable, unless the team has overruled
        that. Of the glossary's senses only the first is tried: later ones are obscure or worse.
        """
        facts = self.facts(word)
        if facts.kids is self.bundled_facts(word).kids is KidsLabel.UNSUITABLE:
            return word, []
        headwords = self._headwords(word)
        singular = word.removesuffix("s")
        if singular != facts.base and singular in self.family(word):
            headwords.insert(1, singular)  # WHISKERS is nearer to WHISKER than to its base, WHISK.
        for source in (written_for_children, _glossary().of):
            for headword in headwords:
                usual = source(headword)[:1]
                if headword == facts.base != word:
                    usual = [sense for sense in usual if suits_the_form(sense, word)]
                if senses := first_fit(self._team_senses(headword) + usual):
                    return headword, senses
        return word, []

    def _headwords(self, word: str) -> list[str]:
        facts = self.facts(word)
        headwords = [word, facts.base]
        if facts.us_spelling:
            headwords += [facts.us_spelling, self.facts(facts.us_spelling).base]
        return headwords

    def _team_senses(self, word: str) -> list[Sense]:
        definition = self.house_list(HouseList.DEFINITIONS).get(word)
        return [Sense("", definition, writer="team")] if definition else []

    def has_meaning_for_children(self, word: str) -> bool:
        """Whether its sense on a Kids list was written for one, and is not the dictionary's."""
        if written_for_children(word):
            return True
        headword, senses = self.senses(word, Audience.KIDS)
        is_the_teams = any(sense.writer == "team" for sense in senses)
        return is_the_teams or bool(senses and written_for_children(headword))

    def definition(self, word: str, audience: Audience = Audience.GENERAL) -> str:
        """A word's definition as text, with a line for each sense. Empty if it has none."""
        headword, senses = self.senses(word, audience)
        text = "\n".join(map(str, senses))
        return text if headword == word else f"{headword.upper()}: {text}"

    def family(self, word: str) -> list[str]:
        """The word's base, followed by all the forms of that base."""
        base = self.facts(self.facts(word).base)
        return [base.word, *base.forms]

    def listable(self, audience: Audience, strictness: Strictness) -> WordSet:
        """Every word that is suggested as listed."""

        def is_listed(vocabulary: Vocabulary, word: str) -> bool:
            verdict = vocabulary.suggest(word, audience, strictness).verdict
            return verdict is Verdict.LISTED and word in vocabulary.lexicon

        if audience is Audience.KIDS:
            kids_words = functools.partial(self._table.labelled, KidsLabel.KIDS)
            return self.word_set("listable-kids", kids_words, is_listed)
        return self._word_set(
            f"listable-{strictness}", lambda vocabulary: vocabulary._listed(strictness), is_listed
        )

    def _listed(self, strictness: Strictness) -> list[str]:
        """The words listed on general boards, in one pass over the bundled facts."""
        return [
            facts.word
            for facts, base in self._table.attested()
            if suggest(facts, base, Audience.GENERAL, strictness).verdict is Verdict.LISTED
            and facts.word in self.lexicon
        ]

    @property
    def hazards(self) -> WordSet:
        """The words that some board should not spell, whether or not they are in the lexicon."""

        def is_hazard(vocabulary: Vocabulary, word: str) -> bool:
            facts = vocabulary.facts(word)
            is_missing = word in modern_words() and word not in vocabulary.lexicon
            return facts.can_offend or is_missing or facts.kids is KidsLabel.UNSUITABLE

        return self.word_set(
            "hazards", lambda: self._graded_or_unsuitable() | modern_words(), is_hazard
        )

    @property
    def spellable(self) -> WordSet:
        """Every word that it matters whether a board spells: ENABLE, the hazards, and any added."""

        def matters(vocabulary: Vocabulary, word: str) -> bool:
            return (
                word in load_enable()
                or word in vocabulary.lexicon
                or word in vocabulary.hazards.trie
            )

        return self._word_set(
            "spellable", lambda vocabulary: {*enable_words(), *vocabulary.hazards.words}, matters
        )

    def barred(self, audience: Audience) -> WordSet:
        """The words that no puzzle for this audience may accept, in the lexicon or not."""
        return self.word_set(
            f"barred-{audience}",
            self._graded_or_unsuitable,
            lambda vocabulary, word: (
                vocabulary.suggest(word, audience, Strictness.EVERYDAY).is_barred
            ),
        )

    def _graded_or_unsuitable(self) -> set[str]:
        return {*self._table.grades, *self._table.labelled(KidsLabel.UNSUITABLE)}

    @functools.cached_property
    def rude(self) -> frozenset[str]:
        """The words that are rude in any sense, in the lexicon or not."""

        def is_rude(vocabulary: Vocabulary, word: str) -> bool:
            return vocabulary.facts(word).grade.is_rude

        return frozenset(self.word_set("rude", lambda: self._table.grades, is_rude).words)

    def is_well_known_and_clean(self, word: str) -> bool:
        """Whether it is a word that people know, with nothing rude in it."""
        return word in self.lexicon and word not in self.rude and self.familiarity(word) >= 0

    def word_set(
        self, name: str, candidates: Callable[[], Iterable[str]], admits: _Admits
    ) -> WordSet:
        """The set of the candidates that `admits` accepts, cached under this name.

        `admits` must use the vocabulary that it is given, which may be the bundled one and not
        this one. It is also asked about the words of the house lists, candidates or not.
        """

        def find_all(vocabulary: Vocabulary) -> Iterable[str]:
            return (word for word in candidates() if admits(vocabulary, word))

        return self._word_set(name, find_all, admits)

    def _word_set(
        self, name: str, find_all: Callable[["Vocabulary"], Iterable[str]], admits: _Admits
    ) -> WordSet:
        """A word set, built with as little work as possible.

        `find_all` is slow, so it is run only for the bundled vocabulary, and its result is cached
        on disk. With house lists, an existing set is corrected instead: the earlier vocabulary's
        if there is one, and otherwise the bundled one.
        """
        if name in self._sets:
            return self._sets[name]
        if not self.house:
            text = derived(f"{name}.txt", lambda: " ".join(sorted(find_all(self))).encode())
            words = tuple(text.decode().split())
            trie = derived(f"{name}.trie", lambda: Trie.of(words).to_bytes())
            word_set = WordSet(words, Trie.from_bytes(trie))
        elif name in self._earlier_sets:
            word_set = self._corrected(self._earlier_sets[name], self._changed_since, admits)
        else:
            bundled_set = load_vocabulary()._word_set(name, find_all, admits)
            word_set = self._corrected(bundled_set, differing_words({}, self.house), admits)
        self._sets[name] = word_set
        return word_set

    def _corrected(self, word_set: WordSet, changed_words: set[str], admits: _Admits) -> WordSet:
        """The set after judging the changed words again, with their families."""
        affected = {relative for word in changed_words for relative in self.family(word)}
        misplaced = {word for word in affected if admits(self, word) != (word in word_set.trie)}
        if not misplaced:
            return word_set
        return WordSet.of(misplaced.symmetric_difference(word_set.words))


@functools.cache
def load_vocabulary() -> Vocabulary:
    """The vocabulary with no house lists. The first call ever takes seconds to build the cache."""
    return Vocabulary()
