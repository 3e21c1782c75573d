"""The words that a game about meaning may use, from the bundled word data."""

import functools
from typing import NamedTuple

from editor.words.bundled_data import base_table, derived, frequencies
from editor.words.facts import Facts, Grade, KidsLabel
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary, load_vocabulary

SHORTEST = 4
_HELPERS = 3000
_RAREST_RANK = 22_000
_RAREST_COMMON = 20_000
# WordNet's numbers for animals, artifacts, food, natural objects, weather and plants.
_THINGS = {"1:05", "1:06", "1:13", "1:17", "1:19", "1:20"}
# And for places, people, substances and times.
_NEARLY_THINGS = {"1:15", "1:18", "1:27", "1:28"}
_PHENOMENA = "1:19"  # weather to a child, but mostly physics beyond that
_AILMENTS_AND_STATES = "1:26"
_ADVERBS = "4:02"
# WordNet defines these, but they are the glue of sentences, or a contraction short of its mark.
_GLUE = """
    have will just like more some other only most much very many such same both every another each
    next must might while down away least less till whatever whichever being does cant wont well
    even back still thing someone somebody none above past near unlike else plus anti semi
"""
# Clean words that nobody wants to wake up to, or that are mostly met as names or not as nouns.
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
    helpers: tuple[str, ...]  # the commonest first
    things: tuple[str, ...]  # nouns that can be pictured: the best anchors
    abstractions: tuple[str, ...]  # for when those run out, since no anchor is used twice
    rarer: tuple[str, ...]  # helpers too rare to be drawn, which may still be close to an anchor


def is_usable(facts: Facts, vocabulary: Vocabulary) -> bool:
    """Whether a word may be in a bridge.

    The lexicon has no web debris, and few proper nouns. BILL is not `is_name`; JOHN is.
    """
    return (
        len(facts.word) >= SHORTEST
        and facts.grade in (Grade.CLEAN, Grade.SECOND_SENSE)
        and not (facts.is_form or facts.is_name or facts.us_spelling or facts.is_variant)
        and facts.word in vocabulary.lexicon
    )


def everyday_words(vocabulary: Vocabulary) -> tuple[str, ...]:
    """The words that a player may be expected to think of: those that a grid would list."""
    return vocabulary.listable(Audience.GENERAL, Strictness.EVERYDAY).words


def common_words() -> list[str]:
    """The commoner everyday words, whatever a team's house lists say."""

    def build() -> bytes:
        ranks = frequencies()
        ranked = (word for word in everyday_words(load_vocabulary()) if word in ranks)
        return " ".join(word for word in ranked if ranks[word][0] <= _RAREST_COMMON).encode()

    return derived("common-words.txt", build).decode().split()


@functools.cache
def word_pool() -> WordPool:
    lines = derived("bridge-pool.txt", _build).decode().split("\n")
    return WordPool(*(tuple(line.split()) for line in lines))


def _build() -> bytes:
    known, kinds, ranks = load_vocabulary(), base_table("categories"), frequencies()
    glue, no_anchors = set(_GLUE.split()), {*_NO_ANCHORS.split(), *_VAGUE.split()}
    common = sorted((w for w in kinds if w in ranks), key=lambda word: ranks[word][0])
    helpers, things, abstractions = [], [], []
    for facts in (known.facts(word) for word in common if ranks[word][0] <= _RAREST_RANK):
        word, kind = facts.word, kinds[facts.word]
        if (
            not is_usable(facts, known)
            or word in glue
            or kind == _ADVERBS
            or facts.kids is KidsLabel.UNSUITABLE
            or known.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).verdict != Verdict.LISTED
        ):
            continue
        helpers.append(word)
        if facts.grade is Grade.CLEAN and word not in no_anchors and kind.startswith("1:"):
            is_early = facts.kids is KidsLabel.KIDS
            if kind in (_THINGS | _NEARLY_THINGS if is_early else _THINGS - {_PHENOMENA}):
                things.append(word)
            elif kind != _AILMENTS_AND_STATES:
                abstractions.append(word)
    lists = helpers[:_HELPERS], things, abstractions, helpers[_HELPERS:]
    return "\n".join(map(" ".join, lists)).encode()
