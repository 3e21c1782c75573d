"""Works out what another program's fields are by what they hold, whatever they are named.

The letters are the field that makes a board. A word list is one that can be traced on it, and
`list_roles` says what each is for.
"""

import re
from collections.abc import Iterator, Mapping, Sized
from itertools import pairwise
from typing import NamedTuple

from editor.exchange.boards.list_roles import NAMED_LIKE_REFUSED, WordList, refused_lists, roles_of
from editor.exchange.boards.near_boards import refuse_a_near_board
from editor.exchange.boards.questions import Answers, OfMeaning, Reply, one_of
from editor.exchange.game_format.places import (
    Place,
    name_of,
    overlap,
    own_place,
    place_text,
    read_place,
    value_at,
    walk,
)
from editor.exchange.game_format.reading import entries_in
from editor.exchange.game_format.table_parts import ListFormat
from editor.exchange.game_format.tables import GridFormat
from editor.games.abilities import TileRows, Traceable
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.vocabulary import load_vocabulary

_WORDS_TRIED = 24
_MOST_CANDIDATES = 50
OTHER_DAY = re.compile(r"\b(yesterday|prev|prior|last|tomorrow|next|past|earlier)")


def is_known_word(text: str) -> bool:
    vocabulary, word = load_vocabulary(), text.strip().lower()
    return word in vocabulary.lexicon or (len(word) < 16 and bool(vocabulary.facts(word).rank))


def is_a_step(one: str, other: str) -> bool:
    """Whether two words could follow each other in a ladder."""
    return len(one) == len(other) > 2 and sum(map(str.__ne__, one, other)) == 1


def ladder_in(value: object) -> list[str] | None:
    """The words of a list or a text, if each is one letter from the last."""
    words = re.findall(r"\w+", value) if isinstance(value, str) else value
    if not (isinstance(words, list) and len(words) > 2 and all(isinstance(w, str) for w in words)):
        return None
    words = [word.strip().lower() for word in words]
    is_stepped = all(is_a_step(one, other) for one, other in pairwise(words))
    return words if is_stepped and is_known_word(words[0]) else None


def plain_board(value: object, game: Traceable) -> TileRows | None:
    """The board that a value makes, unless it is likelier a word or a name of as many letters."""
    board = game.tiles_in(value)
    if board and ladder_in(value):
        return None
    if board and isinstance(value, str) and not re.search(r"[/|;,\n]", value):
        plain = value.replace("Qu", "")
        is_prose = not (plain.isupper() or plain.islower()) and len(value.split()) < 4
        return None if is_prose or (value.isalpha() and is_known_word(value)) else board
    return board


def _styles(value: object) -> Iterator[ListFormat]:
    """Each way in which a value might be a list of words."""
    if isinstance(value, str) and (between := re.search(r"(?<=\w{3})[\s,;|]+(?=\w{3})", value)):
        yield ListFormat(form="text", separator=between[0])
    elif isinstance(value, dict) and value:
        yield ListFormat(form="by-length" if all(map(str.isdigit, value)) else "keys")
    elif isinstance(value, list) and value and isinstance(first := value[0], dict | list):
        inner = walk(first) if isinstance(first, dict) else [((0,), next(iter(first), None))]
        for place, text in inner:
            if isinstance(text, str) and text.isalpha() and "" not in place and len(place) < 4:
                yield ListFormat(form="objects", keys={"word": place_text(place)})
    elif isinstance(value, list) and value:
        yield ListFormat()


def _lists_in(document: object) -> list[WordList]:
    lists, by_length = [], set()
    for place, value in walk(document):
        if place[:-1] in by_length:  # The words of one length are only a part of that list.
            continue
        for style in _styles(value) if place else ():
            try:
                words = frozenset(word for word, _ in entries_in(style, value))
            except BadInput:
                continue
            if any(len(word) > 1 for word in words):
                lists.append(WordList(place, style, words))
                if style.form == "by-length":
                    by_length.add(place)
    return lists


class _Trial(NamedTuple):
    """One field taken for the letters, and the lists that can be traced on it."""

    board: TileRows
    lists: list[WordList]
    evidence: int


def _trial(
    place: Place, boards: Mapping[Place, TileRows], lists: list[WordList], game: Traceable
) -> _Trial:
    board, lexicon = boards[place], load_vocabulary().lexicon
    traced: dict[Place, WordList] = {}
    evidence = 0
    for each in lists:
        # A theme's few words are familiar too, and would pass for the listed ones.
        if is_of_a_theme(each.place, place):
            continue
        if overlap(each.place, place) or boards.get(each.place) == board or each.place in traced:
            continue
        tried = sorted(each.words)[:: len(each.words) // _WORDS_TRIED + 1]
        # Any object has keys, and those as short as "id" or "on" are on many boards.
        shortest = 3 if each.style.form == "keys" else 2
        found = [word for word in tried if len(word) >= shortest and game.path_of(word, board)]
        # A real list may have faults. A sentence may happen to hold a word of the board.
        if len(found) >= len(tried) * (0.9 if each.style.form == "text" else 0.5) > 0:
            traced[each.place] = each
            evidence += max(sum(word in lexicon for word in found) - len(tried) + len(found), 0)
    # An object that holds word lists is no list itself, even if its keys can be traced.
    holders = {place[:-1] for place in traced}
    return _Trial(board, [each for each in traced.values() if each.place not in holders], evidence)


def infer_grid(document: object, game: Traceable, answers: Answers) -> GridFormat | None:
    """Where a document keeps its letters and its lists, or None if it has no board."""
    boards = {place: board for place, value in walk(document) if (board := game.tiles_in(value))}
    if (own := own_place(document, "letters")) in boards:
        boards = {place: board for place, board in boards.items() if board == boards[own]}
    _refuse_too_many(boards, "boards")
    lists = _lists_in(document) if boards else []
    trials = {place: _trial(place, boards, lists, game) for place in boards}
    best = max((trial.evidence for trial in trials.values()), default=0)
    likeliest = {
        place: trial.board
        for place, trial in sorted(trials.items(), key=lambda pair: pair[0] != own)
        if trial.evidence == best
        and (best or place == own or (not own and plain_board(value_at(document, place), game)))
    }
    if not (best or own):
        refuse_a_near_board(document)
    if not likeliest:
        return None
    letters = one_of(likeliest, "letters", "the letters", answers)
    letters, lists = _todays_board(document, letters, trials, game, answers)
    _refuse_too_many(lists, "word lists")
    refused = refused_lists(lists, answers)
    roles = roles_of(document, [each for each in lists if each not in refused], answers)
    keys = {"letters": letters, **{role: each.place for role, each in roles.items()}}
    if "refused" in answers:
        keys["refused"] = read_place(answers["refused"])
    if len(roles) == 1 and (empty := _empty_list(document)) and "listed" in roles:
        keys["bonus"] = empty
    keys |= _companions(document, roles)
    return GridFormat.model_construct(
        keys={own: (place,) for own, place in keys.items()},
        lists={role: each.style for role, each in roles.items() if each.style != ListFormat()},
    )


def _todays_board(
    document: object,
    likeliest: Place,
    trials: dict[Place, _Trial],
    game: Traceable,
    answers: Answers,
) -> tuple[Place, list[WordList]]:
    """The day's own board and its lists, where a file may also hold another day's."""
    best = trials[likeliest]
    rivals = [
        place
        for place, trial in trials.items()
        if trial.board != best.board
        and not any(overlap(place, each.place) for each in best.lists)
        and (trial.evidence or len(place) < len(likeliest))
        and plain_board(value_at(document, place), game)
    ]
    if not rivals:
        return likeliest, best.lists
    boards = {place_text(place): place for place in trials if place in (likeliest, *rivals)}
    if answers.get("letters") not in boards:
        replies = [
            Reply(f"{key}: {'/'.join(map(''.join, trials[place].board)).upper()}", "letters", key)
            for key, place in boards.items()
        ]
        choices = " or ".join(map(quoted, boards))
        text = f"It holds more than one board. Which is the day's own: {choices}?"
        raise OfMeaning(text, "Say so with --key letters=NAME.", replies)
    chosen = boards.pop(answers["letters"])
    theirs = [place[:-1] for place in boards.values() if not overlap(place[:-1], chosen)]
    return chosen, [
        each
        for each in trials[chosen].lists
        if not any(overlap(each.place, holder) for holder in theirs)
        and not OTHER_DAY.search(name_of(each.place))
    ]


def _refuse_too_many(candidates: Sized, what: str) -> None:
    if len(candidates) > _MOST_CANDIDATES:
        fault = f"Over {_MOST_CANDIDATES} fields of one puzzle could be {what}"
        raise BadInput("too_large", f"{fault}. Name the right ones in [game_format.keys].")


def _empty_list(document: object) -> Place | None:
    """A day with no bonus words still shows where they go, if it has only one empty list."""
    empty = [
        place
        for place, value in walk(document)
        if value == [] and not (NAMED_LIKE_REFUSED.search(name_of(place)) or is_of_a_theme(place))
    ]
    named = [place for place in empty if "bonus" in name_of(place)]
    return (named or empty)[0] if len(named or empty) == 1 else None


def _companions(document: object, roles: dict[str, WordList]) -> dict[str, Place]:
    """The Word of the Day, which is one of the bonus words, and the rule for the shortest word."""
    words = {role: each.words for role, each in roles.items()}
    bonus = words.get("bonus") or words.get("accepted", frozenset()) - words.get("listed", set())
    shortest = min((len(word) for each in words.values() for word in each), default=0)
    found: dict[str, Place] = {}
    for place, value in walk(document):
        if any(overlap(place, each.place) for each in roles.values()):
            continue
        if isinstance(value, str) and value.lower() in bonus:
            found.setdefault("word_of_the_day", place)
        elif type(value) is int and 1 < value <= shortest and is_a_minimum(place):
            found.setdefault("min_length", place)
    return found


def is_of_a_theme(place: Place, letters: Place = ()) -> bool:
    """Whether a field is named for a theme. A key that holds the letters too does not count."""
    own_steps = (step for at, step in enumerate(place) if place[: at + 1] != letters[: at + 1])
    return any("theme" in str(step).lower() for step in own_steps)


def is_a_minimum(place: Place) -> bool:
    return bool(
        re.match(r"(min|minimum|shortest)( word)?( len| length| letters|$)", name_of(place))
    )
