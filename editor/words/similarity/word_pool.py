"""Chooses, from the bundled word data, the words that a bridge may use."""

import functools
import math
from typing import NamedTuple

from editor.words.bundled_data import base_table, derived, frequencies
from editor.words.facts import Facts, Grade, KidsLabel
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary, load_vocabulary

_SHORTEST = 4
_COMMON_HELPERS = 3000  # how many words a day's helpers are drawn from
_RAREST_HELPER_RANK = 22_000
_RAREST_COMMON_RANK = 20_000
# A word's category is WordNet's, as PART-OF-SPEECH:SUBJECT.
_NOUN_PREFIX = "1:"
# Animals, artifacts, food, natural objects, weather and plants.
_THINGS = {"1:05", "1:06", "1:13", "1:17", "1:19", "1:20"}
# Places, people, substances and times.
_NEARLY_THINGS = {"1:15", "1:18", "1:27", "1:28"}
_PHENOMENA = "1:19"  # weather to a child, but mostly physics beyond that
_AILMENTS_AND_STATES = "1:26"
_ADVERBS = "4:02"
# WordNet defines these, but they are function words, or contractions without their apostrophe.
_FUNCTION_WORDS = """
    have will just like more some other only most much very many such same both every another each
    next must might while down away least less till whatever whichever being does cant wont well
    even back still thing someone somebody none above past near unlike else plus anti semi
"""
# Poor anchors: unpleasant subjects for a daily puzzle, or mostly met as names or not as nouns.
_NO_ANCHORS = """
    prison jail coffin grave tomb cemetery graveyard toilet sewer diaper bomb missile bullet weapon
    cannon grenade torpedo dungeon germ virus bacteria garbage trash dump junk poop potty drug pill
    tick maggot blackout flood earthquake hurricane tsunami ambulance wheelchair crutch underwear
    jack robin martin ford holly ivy mike jersey china java berlin homer sally brandy phoenix
    felt addition female spoke mini holder weed chick tidy uphill floppy dolly patty mayo mine leak
    piece doggy piggy buggy grizzly cavity flea shortcut colt nothing holy monthly sierra marina
    hospice fetus embryo landfill wreckage bully bender mart commemorative cosmetic
    adjunct transparency vaccine infirmary robber
"""
# Model-labelled as too vague to picture, or as read first as an adjective or a name.
_VAGUE = """
    accelerator accessory acoustic additive adult afghan agent amen annex aperture apparatus aquatic
    arbor area ascent aspen assembly asylum auto bale beginner biennial binary blonde blower bluff
    bologna botanical bottom brew brig buddy bullpen burr cache calculus cameo carrier catheter
    center cheater commodity conduit connector conserve constituent converter coop corrective
    corvette counter counterfeit coupe crucible darling delta derby derrick device direction
    disposable dose dude duff eater edge edible enclosure equipment facility feeder finder fixture
    flagship fore fragment front future generic glen goofy haven heath heather helper herbal hind
    hopper horseback infrastructure innovation instrumentation interchange interface launcher laurel
    layer lefty liar listener load maker malt manifold mate maxi member mesa middle mixture moment
    moody motif myrtle nobody nova obstruction ornamental output overload owner pacific paisley
    partition payload period place post privy product prop receiver regulator repository requisite
    rift rouge scrap sectional segment setup shaker sham side slit spawn spinner spot stall standby
    staple starter state stigma structure stuff subsection surface sweetie system thrift today
    tomorrow tote transit trivia trump truss tubing upside vale veggie versed vintage ware wearable
    yesterday
"""


class WordPool(NamedTuple):
    """The words that bridges are made from. Each list has the commonest first."""

    helpers: tuple[str, ...]  # a day's words are drawn from these
    things: tuple[str, ...]  # nouns that can be pictured: the best anchors
    abstractions: tuple[str, ...]  # other nouns, to be anchors once the things are used up
    rarer: tuple[str, ...]  # helpers too rare to be drawn, which may still be close to an anchor


def is_usable(facts: Facts, vocabulary: Vocabulary) -> bool:
    """Whether a word may be in a bridge.

    Requiring the lexicon keeps out web jargon such as HTTP, and most proper nouns. Of the rest, a
    word is left out only if it is mostly a name: JOHN is, but BILL is not.
    """
    return (
        len(facts.word) >= _SHORTEST
        and facts.grade in (Grade.CLEAN, Grade.SECOND_SENSE)
        and not (facts.is_form or facts.is_name or facts.us_spelling or facts.is_variant)
        and facts.word in vocabulary.lexicon
    )


@functools.lru_cache(maxsize=8)
def usable_words(words: tuple[str, ...], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Those words of one of the pool's lists that a team's vocabulary lets a bridge use."""
    return tuple(word for word in words if is_usable(vocabulary.facts(word), vocabulary))


def everyday_words(vocabulary: Vocabulary) -> tuple[str, ...]:
    """The words that a player may be expected to think of: those that a grid would list."""
    return vocabulary.listable(Audience.GENERAL, Strictness.EVERYDAY).words


def common_words() -> list[str]:
    """The commoner everyday words, whatever a team's house lists say."""

    def build() -> bytes:
        everyday = everyday_words(load_vocabulary())
        return " ".join(word for word in everyday if _rank(word) <= _RAREST_COMMON_RANK).encode()

    return derived("common-words.txt", build).decode().split()


@functools.cache
def word_pool() -> WordPool:
    lines = derived("bridge-pool.txt", _build).decode().split("\n")
    return WordPool(*(tuple(line.split()) for line in lines))


def _rank(word: str) -> float:
    """A word's rank by frequency, which is infinite if wordfreq lacks it."""
    rank, _ = frequencies().get(word, (math.inf, 0.0))
    return rank


def _build() -> bytes:
    """The pool as it is cached: a line for each list of `WordPool`, in order."""
    vocabulary = load_vocabulary()
    categories = base_table("categories")
    function_words = set(_FUNCTION_WORDS.split())
    poor_anchors = {*_NO_ANCHORS.split(), *_VAGUE.split()}
    candidates = [word for word in categories if _rank(word) <= _RAREST_HELPER_RANK]
    helpers, things, abstractions = [], [], []
    for word in sorted(candidates, key=_rank):
        facts = vocabulary.facts(word)
        category = categories[word]
        suggestion = vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY)
        if (
            not is_usable(facts, vocabulary)
            or word in function_words
            or category == _ADVERBS
            or facts.kids is KidsLabel.UNSUITABLE
            or suggestion.verdict is not Verdict.LISTED
        ):
            continue
        helpers.append(word)
        is_noun = category.startswith(_NOUN_PREFIX)
        if is_noun and facts.grade is Grade.CLEAN and word not in poor_anchors:
            if _can_be_pictured(facts, category):
                things.append(word)
            elif category != _AILMENTS_AND_STATES:
                abstractions.append(word)
    lists = helpers[:_COMMON_HELPERS], things, abstractions, helpers[_COMMON_HELPERS:]
    return "\n".join(" ".join(words) for words in lists).encode()


def _can_be_pictured(noun: Facts, category: str) -> bool:
    # The nouns that children learn are concrete, so more categories can be trusted for those.
    if noun.kids is KidsLabel.KIDS:
        return category in _THINGS or category in _NEARLY_THINGS
    return category in _THINGS and category != _PHENOMENA
