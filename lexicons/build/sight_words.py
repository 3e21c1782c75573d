"""The words that children learn by sight by the age of six, from E. W. Dolch's lists of 1936."""

# His pre-primer, primer and first-grade lists.
_SERVICE_WORDS = """
after again all am an and any are as ask at ate away be big black blue brown but by came can come
could did do down eat every find fly for four from funny get give go going good had has have he
help her here him his how in into is it jump just know let like little live look make may me must
my new no not now of old on once one open our out over play please pretty put ran red ride round
run said saw say see she so some soon stop take thank that the them then there they think this
three to too two under up walk want was we well went were what when where white who will with
yellow yes you
"""
_NOUNS = """
apple baby back ball bear bed bell bird birthday boat box boy bread brother cake car cat chair
chicken children coat corn cow day dog doll door duck egg eye farm farmer father feet fire fish
floor flower game garden girl grass ground hand head hill home horse house kitty leg letter man men
milk money morning mother name nest night paper party picture pig rabbit rain ring robin school
seed sheep shoe sister snow song squirrel stick street sun table thing time top toy tree watch
water way wind window wood
"""

SIGHT_WORDS = frozenset((_SERVICE_WORDS + _NOUNS).split())
