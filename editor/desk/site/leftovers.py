"""Names the files in a site's folder that Handcap does not write, and that matter to players."""

import contextlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from editor.desk.site.homes import NO_ORIGIN, declared_format
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import ApprovedPuzzles
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import document_in
from editor.exchange.game_format.tables import FORMAT_TYPES
from editor.exchange.reading import decode, read_bytes
from editor.exchange.site import LARGEST
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import valid_unicode
from editor.store.formats import digest
from editor.store.puzzles import Slot
from editor.system.file_names import real_name

_MAY_LIST_PUZZLES = (".json", ".js", ".mjs", ".txt", ".csv", ".xml", ".html", ".htm")
_TOKEN = re.compile(r"\d{4}-\d\d-\d\d|[\w-]*\d[\w-]*\.\w+|\d+|[a-z]{9,36}")
# What parts a board's tiles or rows, in one text or in a list. A key that follows is no tile.
_BETWEEN_TILES = re.compile(r"""["']\s*(?:,|\]\s*,\s*\[)\s*["'](?!\w+["']\s*:)|\\n|[ /|;-]""")
_DIGITS_IN_A_DATE = 6
_SHORT_FILE = 300  # characters; any number in a file this short is there for a reason
_ADVICE = (
    "Your game's programmer can give it a template, or say kept_elsewhere = true, under "
    "[[site_files]] in handcap.toml."
)


def names_below(folder: Path) -> list[str]:
    """The paths of a site's files, apart from hidden ones and Handcap's word lists."""
    names = set()
    for above, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        prefix = Path(above).relative_to(folder).as_posix().removeprefix(".")
        # An iCloud stub is listed under its real name, so that reading it fails and says why.
        names |= {
            f"{prefix}/{name}".lstrip("/") for name in map(real_name, files) if name[0] != "."
        }
    return sorted(name for name in names if not name.startswith("lexicons/"))


class Mention(NamedTuple):
    """The ways in which another file might speak of a puzzle."""

    texts: set[str]  # its date, its file's name and its letters
    number: int | None

    @classmethod
    def of(cls, slot: Slot, file: str, puzzle: JsonObject, number: int | None) -> "Mention":
        name = PurePosixPath(file.lower())
        texts = {slot[0].isoformat(), f"{slot[0]:%Y%m%d}", name.name}
        if len(re.findall(r"\d", name.stem)) >= _DIGITS_IN_A_DATE:  # A link may have just that.
            texts.add(name.stem)
        letters = re.sub("[^a-z]", "", str(puzzle.get("letters", "")).lower())
        return cls({*texts, letters} - {""}, number)


def mentioned(name: str, text: str, mentions: Mapping[Slot, Mention]) -> set[Slot]:
    """The puzzles that a file speaks of. Bare numbers count only in a JSON file."""
    text = text.lower()
    tokens = set(_TOKEN.findall(text))
    tokens.update(re.findall(r"\d{4}-\d\d-\d\d|\d\d[-.]\d\d[-.]\d{4}|\d+", text))
    tokens.update(re.findall(r"\d{8}|[a-z]{9,36}", _BETWEEN_TILES.sub("", text)))
    slots = {slot for slot, mention in mentions.items() if not mention.texts.isdisjoint(tokens)}
    if not name.lower().endswith(".json"):
        return slots
    numbered = {slot for slot, mention in mentions.items() if str(mention.number) in tokens}
    is_a_pointer = len(text) < _SHORT_FILE and re.search(
        "latest|count|current|today|last", name + text
    )
    is_a_list = not slots and 2 * len(numbered) > len(mentions) > 1
    return slots | numbered if is_a_pointer or is_a_list else slots


def lists_puzzles(slots: set[Slot], latest: Iterable[Slot]) -> bool:
    """Whether speaking of these puzzles makes a file a list of them, or a pointer to the latest."""
    return len({date for date, _ in slots}) > 1 or not slots.isdisjoint(latest)


def texts_of(folder: Path, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        if name.lower().endswith(_MAY_LIST_PUZZLES):
            with contextlib.suppress(BadInput):
                yield name, decode(read_bytes(folder / name, LARGEST))


class Unkept(NamedTuple):
    file: str
    message: str
    behind: Slot | None  # a puzzle that it is known to be wrong about


class Leftovers(NamedTuple):
    strays: list[str]  # named like a puzzle, though none that is due goes there
    unkept: list[Unkept]


def leftovers(
    site: SiteMap, folder: Path, wanted: Collection[str], served: list[Slot]
) -> Leftovers:
    """Sorts the files that are not `wanted`. `served` are the puzzles that the site is to have."""
    homes = site.homes
    declared = [patterns.expression(file.file) for file in site.desk.settings.site_files]
    strays, others = [], []
    for name in map(valid_unicode, names_below(folder)):
        if name in wanted or any(expression.fullmatch(name) for expression in declared):
            continue
        if homes.slot_named(name):
            strays.append(name)
        elif name not in homes.origins.files:
            others.append(name)
    texts = dict(texts_of(folder, others))
    unkept = _unrecorded_originals(site, folder, texts, served)
    if texts and served and not unkept:
        unkept = [*_unkept(site, texts, served)]
    return Leftovers(strays, unkept)


def _unrecorded_originals(
    site: SiteMap, folder: Path, texts: dict[str, str], served: list[Slot]
) -> list[Unkept]:
    """The game's own files, where their adoption did not record that they are served.

    Each mode's latest is named, and any that was amended. One is `behind` if it lacks an amendment,
    or if its mode has since had a day that the game may be unable to load.
    """
    desk, homes = site.desk, site.homes
    slots, with_a_new_day = {}, {}
    for slot in served:
        if not (adoption := homes.adoption(slot)):
            with_a_new_day[slot[1]] = slot
        elif not homes.origin(slot):
            slots[adoption.former] = slot
    undeclared = {slot[1]: slot for slot in slots.values() if not declared_format(desk, slot[1])}
    at_home = dict(texts_of(folder, [homes.of(slot).file for slot in undeclared.values()]))
    found = {}
    for name, text in (texts | at_home).items() if slots else ():
        with contextlib.suppress(BadInput):
            document = document_in(name, text.encode())
            held = slots.get(digest(document))
            if held and not (name in at_home and _has_handcaps_keys(site, held, document)):
                found[held] = name
    latest = {slot[1]: slot for slot in sorted(found)}
    unkept = []
    for slot, name in sorted(found.items()):
        if homes.is_amended(slot) and name not in at_home:
            unkept.append(Unkept(name, NO_ORIGIN, slot))
        elif slot == latest[slot[1]]:
            new_day = with_a_new_day.get(slot[1]) if slot[1] in undeclared else None
            unkept.append(Unkept(name, NO_ORIGIN, new_day))
    return unkept


def _has_handcaps_keys(site: SiteMap, slot: Slot, document: object) -> bool:
    kind = FORMAT_TYPES.get(site.desk.catalog.game(slot[1]).name)
    return kind is None or (isinstance(document, dict) and {*kind.NEEDED[:2]} <= document.keys())


def _unkept(site: SiteMap, texts: dict[str, str], served: list[Slot]) -> Iterator[Unkept]:
    homes = site.homes
    latest = {slot[1]: slot for slot in served}
    ends = {*latest.values(), *{slot[1]: slot for slot in served if homes.adoption(slot)}.values()}
    amended = [slot for slot in served if site.homes.is_amended(slot)]
    puzzles = ApprovedPuzzles(site.desk, {*ends, *amended})
    mentions = {}
    for slot in served:
        form = homes.form_of(slot[1])
        number = form.day(slot[0]).number if form and form.first_day else None
        with contextlib.suppress(BadInput):
            puzzle = puzzles.get(slot, {})
            mentions[slot] = Mention.of(slot, homes.of(slot).file, puzzle, number)
    for name, text in texts.items():
        slots = mentioned(name, text, mentions)
        if not lists_puzzles(slots, ends):
            continue
        newest = max(latest[mode] for _, mode in slots)
        behind = newest if max(slots)[0] < newest[0] else None
        words = set(re.findall("[a-z]+", text.lower()))
        for slot in slots.intersection(amended):
            if words & _withdrawn_words(site, slot):
                behind = slot
        state = "It lists puzzles and is out of date" if behind else "It lists puzzles"
        yield Unkept(name, f"{state}, and nothing in Handcap keeps it up. {_ADVICE}", behind)


def _withdrawn_words(site: SiteMap, slot: Slot) -> set[str]:
    with contextlib.suppress(BadInput):
        puzzle = site.desk.archive.published(*slot)
        return set(puzzle.discards)
    return set()
