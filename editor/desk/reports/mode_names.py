"""What players call the modes: Handcap's names, the game's own, and descriptions such as "3x3"."""

import re
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.games.abilities import Traceable
from editor.games.protocol import mode_name
from editor.words.verdict import Audience

_SIZES = range(2, 10)
_SHORTEST_NAME = 3
_SIZE = r"(?P<size>\d) ?(?:[x×*]|by) ?(?P=size)"
_FOR_KIDS = ("kid", "kids", "child", "children", "childrens", "junior")
_FOR_ADULTS = ("adult", "adults", "grown ups", "general", "normal", "regular", "standard", "main")
_LARGE = ("big", "bigger", "biggest", "large", "larger", "largest", "huge", "giant")
_SMALL = ("little", "small", "smaller", "smallest", "tiny", "wee")
_A_PUZZLE = ("one", "puzzle", "game", "mode", "board", "grid", "square", "version")
# Words that do not help to tell one mode from another.
_FILLER = {"daily", "todays", "the", "for", *_A_PUZZLE}
_UNSURE = {"any", "all", "unknown", "unsure", "not", "sure", "dont", "know", "none", "na"}
# In a message, "big" describes a mode only before a word such as "one", or "kids" and then that.
_BEFORE_A_PUZZLE = re.compile(rf"'?s?(?: \S+)? (?:{'|'.join(_A_PUZZLE)})\b| {_SIZE}", re.I)
# A game may call a mode Quick or Daily, and these are not about it.
_IN_AN_IDIOM = re.compile(r" (?:question|note|fix|reply|response|message|thing|deal|fan)\b", re.I)
_A_CHILD = re.compile(
    r"\b(?:(?:grand)?(?:son|daughter|child|children|kid)s?|kiddos?|niece|nephew|pupils?|twins"
    r"|students?|my class|little (?:boy|girl)"
    r"|(?:[4-9]|five|six|seven|eight)[ -]?(?:yo|years?[ -]old))\b",
    re.IGNORECASE,
)


class Modes(NamedTuple):
    """The modes that a description allows, and the likelier among them. None allows any."""

    allowed: tuple[str, ...] = ()
    favoured: tuple[str, ...] = ()


class ModeNames:
    def __init__(self, desk: Desk) -> None:
        self._catalog = catalog = desk.catalog
        self._sizes = {mode: self._size_of(mode) for mode in catalog.modes}
        self._kids = {m.name for m in catalog.modes.values() if m.audience is Audience.KIDS}
        self._adults = set(catalog.modes) - self._kids
        self._names: dict[str, set[str]] = {}
        for mode in catalog.modes.values():
            self._names.setdefault(_spaced(mode.label), set()).add(mode.name)
        for form in desk.settings.formats:
            known = {ours: theirs for ours, theirs in form.modes.items() if ours in catalog.modes}
            self._names |= {_spaced(theirs): {ours} for ours, theirs in known.items()}
        self._names |= {_spaced(mode): {mode} for mode in catalog.modes}
        grids = {mode: size for mode, size in self._sizes.items() if size}
        smallest = {mode for mode, size in grids.items() if size == min(grids.values())}
        self._descriptions = {
            **dict.fromkeys(_LARGE, set(grids) - smallest),
            **dict.fromkeys(_SMALL, smallest),
            **dict.fromkeys(_FOR_KIDS, self._kids),
            **dict.fromkeys(_FOR_ADULTS, self._adults),
        }
        for name in catalog.modes:
            self._descriptions.setdefault(catalog.game(name).name, set()).add(name)
        longest_first = sorted({*self._names, *self._descriptions}, key=len, reverse=True)
        phrases = "|".join(re.escape(p).replace(r"\ ", r"'?[ _-]") for p in longest_first if p)
        self._mention = re.compile(rf"\b(?:{phrases}|{_SIZE})\b", re.IGNORECASE)

    def _size_of(self, mode: str) -> int:
        """How many tiles wide a mode's board is, or 0 if it has no tiles."""
        game = self._catalog.game(mode)
        if isinstance(game, Traceable):
            for size in _SIZES:
                if any(other.name == mode for other in game.modes_for([["a"] * size] * size)):
                    return size
        return 0

    def described_by(self, text: str) -> Modes:
        """The modes that fit all of a description, such as "kids 3x3". Raises BadInput if none."""
        plain = _spaced(re.sub("['\u2019/]", "", text))
        mentions = [m for m in self._mention.finditer(plain) if m[0] != "grid"]
        others = set(re.findall(r"[^\W_]+", self._mention.sub(" ", plain))) - _FILLER - _UNSURE
        if not (mentions or others):
            return Modes()
        fitting = self._fitting_all(mentions)
        # Part of a label will do, as "classic" does for "Kids Classic".
        fitting = {mode for mode in fitting if others <= self._words_for(mode)}
        if not fitting:
            fitting = {self._catalog.mode(text).name}  # This raises the error for an unknown mode.
        return self._in_order(fitting, mentions, is_a_child=False)

    def mentioned_in(self, message: str) -> list[re.Match[str]]:
        """The phrases of a message that name or describe a mode."""
        return [
            mention
            for mention in self._mention.finditer(message)
            if self._is_about_a_mode(mention, message)
        ]

    def _is_about_a_mode(self, mention: re.Match[str], message: str) -> bool:
        phrase = _spaced(mention[0])
        if mention["size"] or phrase in self._names:
            is_a_code = len(phrase) < _SHORTEST_NAME  # A game's files may call a mode "4" or "a".
            return not (is_a_code or _IN_AN_IDIOM.match(message, mention.end()))
        return phrase != "grid" and bool(_BEFORE_A_PUZZLE.match(message, mention.end()))

    def meant_by(self, mentions: list[re.Match[str]], message: str) -> Modes:
        """The modes that fit all of these mentions or, if they disagree, any one of them."""
        fitting = self._fitting_all(mentions) if mentions else set()
        if mentions and not fitting:  # They come to the one that they write about first.
            each = [self._fitting_all([mention]) for mention in mentions]
            return Modes(self._sorted(set.union(*each)), self._sorted(each[0]))
        return self._in_order(fitting, mentions, is_a_child=bool(_A_CHILD.search(message)))

    def _fitting_all(self, mentions: list[re.Match[str]]) -> set[str]:
        phrases = [_spaced(mention[0]) for mention in mentions]
        is_for_kids = any(phrase in _FOR_KIDS and phrase not in self._names for phrase in phrases)
        fitting = set(self._catalog.modes)
        for mention, phrase in zip(mentions, phrases, strict=True):
            if mention["size"]:
                fitting = {mode for mode in fitting if self._sizes[mode] == int(mention["size"])}
            elif phrase not in self._names:
                fitting &= self._descriptions.get(phrase, set())
            elif is_for_kids:  # "Classic, for kids" is Kids Classic.
                named = self._names[phrase]
                fitting = {m for m in fitting if m in named or phrase in self._words_for(m)}
            else:
                fitting &= self._names[phrase]
        return fitting

    def _words_for(self, mode: str) -> set[str]:
        return set(_spaced(f"{mode} {self._catalog.label(mode)}").split())

    def _in_order(
        self, fitting: set[str], mentions: list[re.Match[str]], *, is_a_child: bool
    ) -> Modes:
        likelier = (fitting or set(self._sizes)) & (self._kids if is_a_child else self._adults)
        if likelier and any(mention[0].lower() in _LARGE for mention in mentions):
            largest = max(self._sizes[mode] for mode in likelier)
            likelier = {mode for mode in likelier if self._sizes[mode] == largest}
        return Modes(self._sorted(fitting), self._sorted(likelier))

    def _sorted(self, modes: set[str]) -> tuple[str, ...]:
        return tuple(mode for mode in self._catalog.modes if mode in modes)


def _spaced(name: str) -> str:
    return mode_name(name.replace("'", "")).replace("-", " ")
