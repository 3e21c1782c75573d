"""The turns of phrase by which a message points to a word, or away from it.

Patterns are matched against tokens in their plain form, with a space after each. "@" stands for a
phrase that names a day or a mode, and "." for the end of a sentence.
"""

import re
from collections.abc import Iterable

from editor.exchange.tickets.message import Token, tokens_in


def _any(words: str) -> str:
    """A pattern for any one of these words. "_" joins those of a phrase, and "~" is any letters."""
    alternatives = "|".join(words.split()).replace("_", " ").replace("~", r"\w*")
    return f"(?:(?:{alternatives}) )"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMAR = _set("""
    a about after again all also although am an and another any anything are around as at back be
    because been before being both but by can cannot could did do does doing done down each either
    else even ever every everything for from had has have having he her here hers him his how
    however i id if ill im in into is it its ive just let me might mine more most much must my
    neither never no nor not nothing now of off ok okay on once one only or other our ours out over
    own please pls plz really same she should since so some something still such than that thats the
    their them then there theres these they theyre this those tho though through to too twice two u
    up us very was we well were weve what whats when where which while who why will with without
    would yes yet you your youre yours arent cant couldnt didnt doesnt dont hasnt havent isnt
    shouldnt wasnt werent wont wouldnt aint hola bonjour hallo ciao lol wtf omg smh tbh btw hi hello
    hey dear thanks thank thx sorry
""")
GAME_TALK = _set("""
    word words letter letters tile tiles puzzle puzzles board boards grid game games app list lists
    dictionary answer answers point points score bonus row rows column corner top bottom left right
    middle diagonal diagonally path next touch touching accept accepts accepted accepting take takes
    took taken taking count counts counted counting work works worked working allow allows allowed
    reject rejects rejected rejecting credit luck daily grandson granddaughter refuse refuses
    refused refusing recognise recognize recognised recognized missing invalid valid real wrong try
    tries tried trying enter entered type typed play played playing swipe swiped spell spelled spelt
    spelling trace traced find found get gets got give gave go goes went put make made say says said
    told think know see saw keep keeps kept add fix bug help feedback problem issue question error
    complaint check explain fine good common normal perfectly definitely literally clearly seriously
    obviously apparently actually surely time times day days morning night week first last three
    like means mean english plural plurals son daughter kid kids child wife husband people team
    support broken annoying ridiculous denied declined rubbish boring test idea cheers earlier sigh
    slow laggy offensive inappropriate appropriate unsuitable suitable remove par route steps
    anymore suddenly nope sense hard easy use button screen phone tablet level mode sir sirs madam
    correct result expected ugh news great love pretty
""")
TALK = GRAMMAR | GAME_TALK
OTHER_TOPIC = re.compile(
    r"\b"
    + _any("""
    refund~ charged? charges billing billed subscri~ cancel~ invoice receipt payment paid pay price
    premium purchases? bought card paypal coupon promo code gift account password passcode login
    log_in logged sign_in username email emails ads? adverts? advertising streaks? stats leaderboard
    crash~ freez~ frozen loading load blank update install~ notifications? sound music dark_mode
    font colou?rs? button screen battery sync~ progress hints? coins feature suggestion version
    archive timer share unsubscribe love
    """)
)

_NOT = _any("not never cant cannot couldnt didnt doesnt dont isnt wasnt werent arent wont wouldnt")
_ADVERB = _any(
    "also even just still all both always suddenly apparently ~tely ~ally ~rly ~ctly ~sly"
)
_TAKE = _any("""
    accept~ take~ taking allow~ count~ recogni[sz]~ regist~ credit~ work~ includ~ like know have get
    do use give_~ let_~_~ go_in go_through valid a_word there
""")
_REFUSED = _any("""
    reject~ refus~ den(?:y|ied|ies) declin~ disallow~ block~ missing absent invalid omit~ ignor~
    bounc~ turn~_down marked_~ fail~ nope no_luck no_go no_good no_dice left_out thrown_out rebuff~
    incorrect wrong buzz~ skipp~ forgot hates? nothing red
""")
_REFUSAL = rf"(?:{_NOT}{_ADVERB}*{_TAKE}|{_REFUSED})"
_BE = _any("""
    is was are were has_been have_been got gets keeps kept being getting c[ao]mes?_(?:up|back) as
    says said gives gave the a
""")
_WORKED = _any("""
    worked works counted counts accepted allowed fine ok okay good yes went_in went_through scored
    no_problem valid scores took did(?!_not)
""")
_IT = _any("it~ they both neither none all the_game the_app you nothing was were got get")
_TO_A_WORD = _any("the_words? my_words? the_plural words? for of against over out in :") + "*"
_IN = _any("in on for from")
_IN_A_PUZZLE = rf"(?:{_IN}?{_any('the your')}?(?:@ )+{_any('puzzle board grid game one')}?)*"
_AND = _any(", [.] and but")

COMPLAINT = re.compile(rf"\b(?:{_REFUSAL}|should(?:nt)? |{_NOT}\w+ a word )")
_REFUSED_IT = re.compile(rf"\b(?:{_REFUSAL}|should (?:count|be (?:allowed|accepted)))")
_OBJECTION = re.compile(
    r"\b"
    + _any("""
        offen[sd]~ inappropriate (?:not|really)_appropriate unsuitable not_suitable rude slur racist
        swear~ vulgar obscene remove take_~_out taking_~_out should(?:nt|_not)_be
    """)
)
# Before a name, which is no word that was played.
INTRODUCTION = re.compile(r"(?<![^ ])" + _any("im i_am its this_is name_is mr mrs ms dr") + "$")
ABOUT_WORDS = re.compile(r"\b" + _any("word dictionary scrabble spel~ english"))

# What may come just before a word, or before the list that it is in.
_BEFORE = {
    "after a refusal": _REFUSAL,
    "after no points for": _any("to_accept to_take no_to (?:no|zero)_~ omission robbed against"),
    "after a try": _any("""
        try tries tried trying enter~ typ(?:e|ed|ing) swip~ spel~ trac~ submit~ play(?:ed)? put
        wr[io]te guess~ input drew came_up_with attempted offer~ used
    """),
    "after did": _any("did do made make had"),
    "after a question": _any("""
        why(?:_~)?_(?:no|not) why_~ how_(?:is|come|can) when_is where_is wheres what_about
        wrong_with happened_to [.]_is isnt
    """),
    "after but not": r"(?<!is )(?<!its )(?<!was )(?<!are )" + _any("not no without"),
    "after nor": _any("""
        nor nor_~ also_~ neither neither_(?:is|was|did|does|would) [.,]_also same_(?:for|with)
        likewise or
    """),
    "after but": _any("but however yet then"),
    "after the word": _any("words?(?:_is|_was)? :"),
    "after a plea": _any("add allow remove drop include needs?"),
    "after a success": r"(?<!nt )(?<!not )"
    + _any("""
        got did_get gave_me took takes accepts accepted allows allowed counts counted missed
        best_word one_with has board_with that_had you_(?:have|allow|accept|take)
    """),
    "after an article": _any("a an the my your our his her this"),
}
BEFORE = {name: re.compile(rf"(?<![^ ])(?:{cue}){_TO_A_WORD}$") for name, cue in _BEFORE.items()}
# What may come just after it.
_AFTER = {
    "before a refusal": rf"{_any(', : = which')}*(?:{_ADVERB}|{_BE})*(?:{_REFUSED}|{_NOT}|no )",
    "before a refusal of it": rf"{_AND}+{_IT}(?:\w+ ){{,2}}(?:{_REFUSED}|{_NOT}|no |worked )",
    "before either": rf"(?:\w+ ){{,3}}{_any('either too as_well')}[.]",
    "before should": _ADVERB + "*" + _any("should shouldnt must ought needs deserves"),
    "before is a word": _any("is are") + r"(?:\w+ ){,4}" + _any("words? dictionary english"),
    "before is there": _any("is") + r"(?:\w+ ){,2}" + _any("there on in"),
    "before a meaning": _any(", [.] :") + "?" + _any("is_an? its as_in like means meaning which"),
    "before a success": rf"{_any(', which')}*(?:{_ADVERB}|{_BE})*{_WORKED}",
    "before a stop": _any("[.] ,"),
}
AFTER = {name: re.compile(rf"{_IN_A_PUZZLE}(?:{cue})") for name, cue in _AFTER.items()}
SUCCESSES = frozenset(("after a success", "before a success"))
# One of these is needed for a second word that is not in a list with the first.
REFUSALS = frozenset(
    (
        "after a refusal",
        "after nor",
        "before a refusal",
        "before a refusal of it",
        "before either",
        "before should",
        "after but not",
        "after a question",
    )
)
# A clause that says that something was accepted, and when.
COUNTED = re.compile(
    r"(?<!n't )(?<!nt )(?<!not )\b(?:counted|worked|accepted|allowed|took"
    r"|was (?:fine|ok|okay|valid|a word)|used to (?:count|work|be|take|accept))\b",
    re.IGNORECASE,
)
NO_LONGER = re.compile(r"\b(?:not|now|today|any ?more|this time|why)\b|n'?t\b", re.IGNORECASE)
IN_THE_PAST = re.compile(r"\b(?:before|used to|last (?:time|month)|previously|earlier|ago)\b", re.I)


def phrase(tokens: Iterable[Token]) -> str:
    """Tokens in the form that these patterns are matched against."""
    return "".join(f"{token.plain} " for token in tokens)


def complains(text: str) -> bool:
    return bool(COMPLAINT.search(phrase(tokens_in(text))))


def objects(text: str) -> bool:
    """Whether a message wants a word taken out, and does not say that one was refused."""
    plain = phrase(tokens_in(text))
    return bool(_OBJECTION.search(plain)) and not _REFUSED_IT.search(plain)
