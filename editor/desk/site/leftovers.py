"""Names the files in a site's folder that Handcap does not write, and that matter to players."""

import contextlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from editor.desk.site.homes import NO_ORIGIN, declared_format
from editor.desk.site.mentions import Mention, lists_puzzles, mentioned
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import ApprovedPuzzles
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import document_in
from editor.exchange.game_format.places import outside, place_text, walk
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat, LadderFormat
from editor.exchange.reading import decode, read_bytes
from editor.exchange.site import LARGEST
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted, some_words, valid_unicode
from editor.store.formats import digest
from editor.store.puzzles import Slot
from editor.system.file_names import real_name

_MAY_LIST_PUZZLES = (".json", ".js", ".mjs", ".txt", ".csv", ".xml", ".html", ".htm")
_UNKEPT = (
    "and nothing in Handcap keeps it up. Your game's programmer can give it a template, or say "
    "kept_elsewhere = true, under [[site_files]] in handcap.toml."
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
    for slot in filter(homes.is_amended, served):
        with contextlib.suppress(BadInput):  # Its own file reports an amendment that fails.
            unkept += _withdrawn_but_kept(site, slot)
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
        with contextlib.suppress(BadInput):
            puzzle, form = puzzles.get(slot, {}), homes.form_of(slot[1])
            mentions[slot] = Mention.of(slot[0], homes.of(slot).file, puzzle, form)
    for name, text in texts.items():
        slots = mentioned(name, text, mentions)
        if unkept := _with_a_withdrawn_word(site, name, text, slots.intersection(amended)):
            yield unkept
        elif lists_puzzles(slots, ends):
            newest = max(latest[mode] for _, mode in slots)
            if max(slots)[0] < newest[0]:
                yield Unkept(name, f"It lists puzzles and is out of date, {_UNKEPT}", newest)
            else:
                yield Unkept(name, f"It lists puzzles, {_UNKEPT}", None)


def _with_a_withdrawn_word(site: SiteMap, name: str, text: str, slots: set[Slot]) -> Unkept | None:
    """A note on another file, if it still has a word that one of these puzzles has lost."""
    words = set(re.findall("[a-z]+", text.lower())) if slots else set()
    for slot in sorted(slots):
        if withdrawn := words & _withdrawn_words(site, slot):
            return Unkept(name, f"It still has {some_words(sorted(withdrawn))}, {_UNKEPT}", slot)
    return None


def _withdrawn_but_kept(site: SiteMap, slot: Slot) -> Iterator[Unkept]:
    """An amended file of the game's own that has a withdrawn word under a key of its own."""
    home = site.homes.of(slot)
    if home.origin and home.form and home.form.keys and not home.template:
        known = home.form.key_places
        entry = site.puzzle_files.entry(slot, home, ApprovedPuzzles(site.desk, [slot])[slot])
        withdrawn = _withdrawn_words(site, slot)
        for place, value in outside(entry, known).items():
            for _, text in walk(value, place):
                if kept := _still_there(text, withdrawn, home.form):
                    fault = f"Its {quoted(place_text(place))} {kept}."
                    mend = "Change that in the game's file, and adopt the folder again."
                    yield Unkept(home.file, f"{fault} Handcap cannot work it out. {mend}", slot)


def _still_there(value: object, withdrawn: set[str], form: GameFormat) -> str:
    """How a value has a withdrawn word, if it does. A ladder's may be inside another route."""
    if isinstance(value, str) and value.lower() in withdrawn:
        return f"is still {value.upper()}"
    if isinstance(form, LadderFormat) and isinstance(value, str | list):
        words = withdrawn.intersection(re.findall("[a-z]+", str(value).lower()))
        return f"still has {some_words(sorted(words))}" if words else ""
    return ""


def _withdrawn_words(site: SiteMap, slot: Slot) -> set[str]:
    with contextlib.suppress(BadInput):
        puzzle = site.desk.archive.published(*slot)
        return set(puzzle.discards)
    return set()
