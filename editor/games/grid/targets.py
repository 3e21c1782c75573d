"""What makes a board good, as one table of named targets.

Three things read the table. `search` adds up the cost of every miss, and looks for the letters
that cost least. `checks` shows the misses that have a level. And a board on offer lists its
`Miss`es, so that an editor can see where it falls short.

Costs are whole numbers, so that every machine makes the same boards. The unit is a hundredth of a
word that the team would move: on top of this table, each word costs its own doubt.

The arithmetic that says by how much a board misses a target is in `measures`.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto

from editor.games.grid import measures
from editor.games.grid.brief import Brief
from editor.games.grid.measures import Amount, Tally
from editor.games.grid.word_kinds import Kind
from editor.games.protocol import Level

REPAIR_IT = "Repair the board."
_INSISTENCE = 6  # times the cost of what a board must meet, in a brief that insists
_MOST_JARRING = 2  # words, before a theme is cut short to be rid of them


class Need(Enum):
    """How much a generated board needs to meet a target."""

    ALWAYS = auto()  # Even a themed board gives up some of its theme's words for it.
    MUST = auto()  # It is not proposed otherwise, unless it has a theme.
    SHOULD = auto()  # The generator tries again, but not for ever.
    LIKES = auto()  # It only adds to the cost, and a miss is not worth mentioning.


@dataclass(frozen=True, eq=False)
class Target:
    """One thing to aim for. It is about the words that are of all the kinds in `words`.

    Without `missed_by`, each such word is a miss. Otherwise that function says by how much a board
    misses, from how many such words it has, its tally and the brief.
    """

    name: str  # If it has a level, this is the code of its check.
    need: Need
    cost: int  # for each miss
    _: KW_ONLY
    words: Kind | None = None
    unless: int = 0  # A word of any of these kinds is left out.
    missed_by: Callable[[Amount, Tally, Brief], Amount] | None = None
    level: Level | None = None
    message: str = ""  # for a board that misses it; `misses` fills in the fields
    advice: str = ""  # added to the message of its check
    fault: str = ""  # what a repair is said to clear
    applies: Callable[[Brief], bool] = lambda brief: True


_ALWAYS, _MUST, _SHOULD, _LIKES = Need
_WARNING, _NOTE = Level.WARNING, Level.NOTE
_LISTED, _BONUS, _THEME = Kind.LISTED, Kind.BONUS, Kind.THEME

TARGETS = (
    # What was asked for
    Target("theme_word", _MUST, 20_000, words=_THEME, missed_by=measures.theme_words_lacking),
    Target(
        "avoided",
        _MUST,
        20_000,
        words=Kind.AVOIDED,
        message="It can spell {words}.",
        fault="an unwanted word",
    ),
    # What no board should spell
    Target(
        "offensive_path",
        _ALWAYS,
        4000,
        words=Kind.BLOCKED,
        level=_WARNING,
        fault="a blocked word",
        message="Blocked as offensive, but players can trace: {words}.",
        advice=REPAIR_IT,
    ),
    Target(
        "not_for_kids",
        _ALWAYS,
        3000,
        words=Kind.NOT_FOR_KIDS,
        level=_WARNING,
        fault="a word that is not for Kids",
        message="Unsuitable for Kids, but players can trace: {words}.",
        advice=REPAIR_IT,
    ),
    Target(
        "not_for_kids",
        _ALWAYS,
        3000,
        words=_LISTED | Kind.TOO_OLD,
        level=_WARNING,
        fault="a word that is not for Kids",
        message="Listed, but not in the Kids lexicon: {words}.",
    ),
    Target(
        "little_known_offence",
        _MUST,
        600,
        words=Kind.LITTLE_KNOWN_OFFENCE,
        message="It can spell {words}, which a few would find rude.",
    ),
    Target(
        "rude_line",
        _ALWAYS,
        2000,
        words=Kind.RUDE | Kind.STRAIGHT,
        level=_WARNING,
        fault="a rude line",
        message="Rude, and reads in a straight line: {words}.",
        advice=REPAIR_IT,
    ),
    Target(
        "missing_word",
        _MUST,
        1000,
        words=Kind.MISSING,
        level=_WARNING,
        fault="a word that the lexicon lacks",
        message="Players will try {words}, which the lexicon lacks.",
        advice="Add to the lexicon, or repair the board.",
    ),
    Target(
        "sensitive_path",
        _ALWAYS,
        1500,
        words=Kind.SENSITIVE,
        level=_NOTE,
        fault="a sensitive word",
        message="May upset some players, and can be traced: {words}.",
    ),
    Target(
        "harrowing",
        _ALWAYS,
        1200,
        words=Kind.HARROWING,
        unless=_THEME,
        fault="a very grim word",
        message="It can spell {words}, among the worst of the grim words.",
    ),
    # What no board should require
    Target(
        "bodily",
        _ALWAYS,
        900,
        words=_LISTED | Kind.BODILY,
        unless=_THEME,
        fault="a bodily or rude word",
        message="It lists {words}: bodily, or offensive in one sense.",
    ),
    Target(
        "grim",
        _ALWAYS,
        900,
        words=_LISTED | Kind.GRIM,
        unless=_THEME | Kind.HARROWING,
        fault="a grim word",
        message="It lists {words}, which can distress.",
    ),
    Target(
        "jarring",
        _SHOULD,
        500,
        words=_LISTED | Kind.ADULT,
        unless=_THEME | Kind.GRIM | Kind.BODILY,
        applies=lambda brief: bool(brief.theme),
        fault="a word that jars with the theme",
        message="It lists {words}, which may not suit the theme.",
    ),
    Target(
        "many_jarring",
        _ALWAYS,
        200,
        words=_LISTED | Kind.ADULT,
        unless=_THEME | Kind.GRIM | Kind.BODILY,
        missed_by=lambda count, _, __: measures.over(count, _MOST_JARRING),
        applies=lambda brief: bool(brief.theme),
    ),
    # What a child meets
    Target(
        "hard_to_read",
        _MUST,
        1000,
        words=_LISTED | Kind.BEYOND_THE_LEVEL,
        unless=_THEME,
        level=_WARNING,
        fault="a word that is hard to read",
        message="Listed, but hard for an early reader: {words}.",
    ),
    Target(
        "hard_theme_word",
        _LIKES,
        0,
        words=_LISTED | Kind.BEYOND_THE_LEVEL | _THEME,
        level=_NOTE,
        message="In the theme, but hard for an early reader: {words}.",
    ),
    Target(
        "unexplained",
        _ALWAYS,
        900,
        words=Kind.UNEXPLAINED,
        unless=_THEME | Kind.SCHOOL,
        fault="a word with no meaning for a child",
        message="It accepts {words}, for which Handcap has no child's meaning.",
    ),
    Target("lately_learned", _LIKES, 60, words=_LISTED | Kind.LATELY_LEARNED),
    Target("just_learned", _LIKES, 100, words=_LISTED | Kind.JUST_LEARNED),
    # These are seldom new to the producer, so they would otherwise crowd a list.
    Target("plural", _LIKES, 30, words=_LISTED | Kind.S_FORM, applies=lambda b: b.mode.is_for_kids),
    Target("for_older_players", _LIKES, 15, words=_BONUS | Kind.TOO_OLD),
    Target("obscure", _LIKES, 150, words=_BONUS | Kind.OBSCURE),
    Target(
        "winding",
        _LIKES,
        55,
        missed_by=measures.strain_over_an_easy_lists,
        applies=lambda brief: brief.mode.is_early,
    ),
    # A negative cost is a gain.
    Target(
        "school_word",
        _LIKES,
        -250,
        words=_LISTED | Kind.SCHOOL,
        unless=Kind.WORN | Kind.TWICE_THIS_WEEK,
    ),
    Target("new_school_word", _LIKES, -200, words=_LISTED | Kind.SCHOOL, unless=Kind.SEEN),
    # The list as a whole
    Target(
        "band",
        _MUST,
        250,
        missed_by=measures.outside_the_band,
        level=_WARNING,
        fault="the length of the list",
        message="It lists {listed}, but a {mode} board asks for {low} to {high}.",
    ),
    Target(
        "band_edge",
        _SHOULD,
        60,
        missed_by=measures.near_the_bands_edge,
        message="It lists {listed}, near the limit of {low} to {high}.",
    ),
    Target(
        "name_cluster",
        _MUST,
        600,
        words=Kind.NAME,
        missed_by=measures.too_many_names,
        level=_WARNING,
        fault="too many names",
        message="Many of the words that players will try are names: {words}.",
    ),
    Target(
        "specialist",
        _MUST,
        600,
        words=_LISTED | Kind.LITTLE_KNOWN,
        missed_by=measures.too_many_little_known,
        level=_WARNING,
        fault="too many little-known words",
        message="Many listed words are little known: {words}.",
    ),
    Target(
        "s_forms",
        _MUST,
        150,
        words=_LISTED | Kind.S_FORM,
        missed_by=measures.over_a_quarter,
        fault="too many plurals",
        message="{count} of its {listed} are plurals or other -S forms.",
    ),
    Target(
        "long_word",
        _MUST,
        400,
        words=_LISTED | Kind.LONG,
        missed_by=measures.none_of_them,
        fault="the lack of a long word",
        message="It lists no word of {long} letters or more.",
    ),
    Target(
        "new_long_word",
        _SHOULD,
        300,
        words=_LISTED | Kind.LONG,
        unless=Kind.SEEN,
        missed_by=measures.none_of_them,
        applies=lambda brief: not (brief.theme or brief.mode.is_early),
        message="It has no long word that is new this year.",
    ),
    Target(
        "difficulty",
        _SHOULD,
        60,
        missed_by=measures.points_off_the_curve,
        fault="the difficulty",
        message="It is {label} ({score}), for a day that should be {wanted}.",
    ),
    Target("safely_on_the_curve", _LIKES, 25, missed_by=measures.points_off_the_aim),
    # The tiles
    Target(
        "dead_tile",
        _MUST,
        450,
        missed_by=lambda _, tally, __: tally.dead_tiles,
        level=_NOTE,
        fault="a dead tile",
        message="No listed word uses {dead}.",
    ),
    Target(
        "glut",
        _MUST,
        200,
        missed_by=lambda _, tally, brief: measures.over(tally.most_alike, brief.mode.size),
        fault="too many of one letter",
        message="One letter is on more tiles than a row has.",
    ),
    # The Word of the Day
    Target(
        "word_of_the_day",
        _SHOULD,
        400,
        words=_BONUS | Kind.FEATURABLE,
        unless=Kind.FEATURED,
        missed_by=measures.no_word_of_the_day,
        message="Its Word of the Day is not among the best.",
    ),
    Target(
        "treat",
        _LIKES,
        300,
        words=_BONUS | Kind.TREAT,
        unless=Kind.FEATURED,
        missed_by=measures.no_word_of_the_day,
    ),
    # One that another board has featured might be chosen again, in place of the new one.
    Target("rival_treat", _LIKES, 80, words=_BONUS | Kind.TREAT | Kind.FEATURED),
    # What people have to read
    Target("to_check", _LIKES, 65, words=Kind.ASKED),
    Target("to_read", _LIKES, 25, words=Kind.UNREAD, unless=Kind.AWAITS_MARK),
    Target(
        "still_more_to_read",
        _LIKES,
        210,
        words=Kind.UNREAD,
        unless=Kind.AWAITS_MARK,
        applies=lambda brief: bool(brief.stock),
    ),
    Target("unvetted", _LIKES, 800, words=Kind.UNMARKED, applies=lambda b: b.must_be_vetted),
    # Variety
    Target(
        "worn",
        _MUST,
        500,
        words=_LISTED | Kind.WORN,
        unless=_THEME,
        fault="an overused word",
        message="It lists {words}, which many other boards list too.",
    ),
    Target(
        "third_this_week",
        _SHOULD,
        350,
        words=_LISTED | Kind.TWICE_THIS_WEEK,
        unless=_THEME | Kind.WORN,
        fault="a word's third use in a week",
        message="It lists {words}, as two other boards do that week.",
    ),
    Target("second_this_week", _LIKES, 5, words=_LISTED | Kind.ONCE_THIS_WEEK),
    Target("frequent", _LIKES, 5, words=_LISTED | Kind.FREQUENT),
    Target("seen", _LIKES, 2, words=_LISTED | Kind.SEEN),
    # Changing a board that is under review
    Target("blamed", _LIKES, 700, words=Kind.BLAMED, unless=_THEME),
    Target("kept", _LIKES, -50, words=Kind.KEPT),
    Target("kept_long_word", _LIKES, -200, words=Kind.KEPT | Kind.LONG),
    Target("kept_word_of_the_day", _LIKES, -200, words=Kind.KEPT | _BONUS),
)


def targets_for(brief: Brief) -> list[Target]:
    """The targets that apply, with their costs for this brief.

    With a stock, new words cost so much in all that the other needs must count double.
    """
    weights = dict.fromkeys(Need, 1)
    if brief.stock:
        weights |= dict.fromkeys((_ALWAYS, _MUST, _SHOULD), 2)
    if brief.insists:
        weights |= dict.fromkeys((_ALWAYS, _MUST), _INSISTENCE)
    applying = (target for target in TARGETS if target.applies(brief))
    return [replace(target, cost=weights[target.need] * target.cost) for target in applying]
