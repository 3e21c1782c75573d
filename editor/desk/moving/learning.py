"""Learns a game's formats from its archive, and saves them only if they reproduce every file."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import tomlkit

from editor.desk.core.desk import Desk
from editor.desk.moving import starters
from editor.desk.moving.archive import read_archive
from editor.desk.moving.drafts import FormatDraft, drafts_of
from editor.desk.moving.layout import rules_played_by
from editor.desk.moving.old_puzzles import GameArchive, changes_daily
from editor.desk.moving.replay import Replay, replay, writer_for
from editor.desk.site.homes import require_sound_names
from editor.exchange.boards.questions import DROP, LEAVE_OUT, SINCE, Answers, Question, Reply
from editor.exchange.boards.slots import THE_NAME
from editor.exchange.game_format import patterns
from editor.exchange.game_format.json_text import as_text, json_excerpt
from editor.exchange.game_format.places import place_text
from editor.exchange.game_format.tables import GameFormat, GridFormat, LadderFormat, puzzle_keys
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import full_day, quoted
from editor.store.settings import format_tables, save_formats


class Example(NamedTuple):
    """One of the game's puzzles, beside what Handcap would write for it."""

    file: str
    reading: str
    sample: str
    written: str


@dataclass
class LearnedFormat:
    """Some formats, with what a person needs in order to judge them."""

    forms: list[GameFormat]  # all that the archive's games would have, any kept ones included
    replay: Replay
    questions: list[Question]
    notes: list[str]
    corrections: list[Reply]  # to what the files could not show, and was taken as usual
    starters: list[starters.Starter]
    example: Example
    archive: GameArchive
    drafts: list[FormatDraft]

    @property
    def can_be_saved(self) -> bool:
        return self.replay.is_whole and not self.questions

    @property
    def toml(self) -> str:
        return tomlkit.dumps(format_tables(self.forms))

    def report(self) -> JsonObject:
        return {
            **format_tables(self.forms),
            "toml": self.toml,
            **self.example._asdict(),
            "notes": self.notes,
            "replay": self.replay.report(),
            "questions": [question.report() for question in self.questions],
            "starters": [starter.report() for starter in self.starters],
        }


def learn(
    desk: Desk, path: Path, answers: Answers, progress: Progress = no_progress
) -> LearnedFormat:
    """Learns from a folder, or from a file and its siblings. Raises BadInput, or a Question."""
    return learn_from(desk, read_archive(desk, path, answers, progress, to_learn=True), progress)


def learn_from(desk: Desk, archive: GameArchive, progress: Progress = no_progress) -> LearnedFormat:
    if archive.questions:
        raise archive.questions[0]
    drafts = drafts_of(desk, archive)
    if drafts and not archive.is_in_present_format(drafts[-1].puzzles[-1]):
        raise BadInput("usage", f"No puzzle is as late as {archive.answers[SINCE]}.")
    if not drafts:
        sheet = "A game loads JSON, so a sheet cannot show its format."
        place, message = archive.left_out[0] if archive.left_out else (archive.root, sheet)
        raise BadInput("bad_file", f"{place}: {message}")
    _require_answers_used(archive, drafts)
    result = replay(desk, archive, drafts, progress)
    in_use = (
        d
        for d in drafts
        if d not in result.by_template and archive.is_in_present_format(d.puzzles[0])
    )
    latest = list({draft.mode: draft for draft in in_use}.values())
    asked = [*_about_odd_files(archive, result), *(q for d in latest for q in d.questions)]
    asked.sort(key=lambda question: not question.typed)  # A date or a zone may settle the others.
    questions = {question.typed or question.text: question for question in asked}
    failing = [d for d in latest if any(old.file.name in result.differences for old in d.puzzles)]
    unkept = starters.unkept_files(desk, archive, drafts)
    notes = [note for draft in latest for note in _notes(desk, draft, archive.answers)]
    notes += [
        f"{name} lists puzzles, and nothing would keep it up. It needs a template."
        for name in unkept
    ]
    return LearnedFormat(
        _with_declared(desk, [draft for draft in latest if draft.form]),
        result,
        list(questions.values()),
        list(dict.fromkeys(notes)),
        [reply for draft in latest[-1:] for reply in _without_zeros(draft)],
        starters.starters(desk, archive, drafts, failing, unkept),
        _example(desk, (failing or drafts)[-1], result),
        archive,
        drafts,
    )


def apply(desk: Desk, learned: LearnedFormat) -> str:
    """Saves the formats. Raises Refused unless they reproduce every file, with nothing to ask."""
    if not learned.can_be_saved:
        if learned.questions:
            cause = learned.questions[0].message
        else:
            cause = "{}: {}".format(*next(iter(learned.replay.differences.items())))
        raise Refused("not_reproduced", f"Nothing was saved. {learned.replay.summary} {cause}")
    if not learned.forms:
        return "Templates write all of the game's files, so there is no format to save."
    games = {form.GAME for form in learned.forms}
    others = [form for form in desk.settings.formats if form.GAME not in games]
    try:
        require_sound_names(desk, [*others, *learned.forms])
    except BadInput as error:
        advice = "If each mode has a folder, learn from the folder that holds them all."
        raise Refused("not_reproduced", f"Nothing was saved. {error.message} {advice}") from error
    save_formats(desk.workspace, desk.catalog, learned.forms)
    desk.refresh()
    tables = " and ".join(f"[{name}]" for name in format_tables(learned.forms))
    return f"Saved {tables} in handcap.toml. Publishing now writes that shape."


def _about_odd_files(archive: GameArchive, result: Replay) -> Iterator[Question]:
    """Asks about files that differ from the rest, and may be no part of today's format."""
    alone = [old.file.name for old in archive.puzzles if old.is_alone]
    others = [name for name in (*alone, *dict(archive.left_out)) if not changes_daily(name)]
    for name in others if len(archive.puzzles) > len(others) else ():
        if name in result.differences:
            key = f"file:{name}"
            yield Question(
                f"{name} is unlike the others, and has no day in its name. Is it a daily puzzle?",
                f"If it is not, say --key {key}={LEAVE_OUT}.",
                [Reply("It is not: leave it as it is", key, LEAVE_OUT)],
            )
    puzzles = [old for old in archive.puzzles if archive.is_in_present_format(old)]
    differing = {old.date for old in puzzles if old.file.name in result.differences}
    later = sorted({old.date for old in puzzles} - differing)
    if differing and len(later) > 1 and max(differing) < later[0]:
        since = later[0].isoformat()
        yield Question(
            f"The files from {full_day(later[0])} on are reproduced, and no earlier day's are. "
            "Did the game change its format then?",
            f"If it did, say --key {SINCE}={since}.",
            [Reply("It did: write new days as the later files are", SINCE, since)],
        )


def _without_zeros(draft: FormatDraft) -> Iterator[Reply]:
    """The reply that files are named with no leading zeros, if no name shows whether they are."""
    form = None if draft.fault else draft.form
    if form and re.search(r"\{date\}|\{(month|day)\}[-._/]\{(month|day)\}", form.file):
        dates = (old.date for old in draft.puzzles)
        if not form.entry and all(min(date.month, date.day) >= 10 for date in dates):
            yield Reply("The game's file names have no leading zeros", "zeros:file", "no")


def _require_answers_used(archive: GameArchive, drafts: list[FormatDraft]) -> None:
    """Refuses an answer that names a key which the files lack, since it is likely a slip."""
    forms = [draft.form for draft in drafts if draft.form]
    own_keys = {key for form in forms for key in (*puzzle_keys(form.GAME), *form.DERIVED)}
    for key, theirs in archive.answers.items():
        if key.startswith("key:") and not any(key[4:] in draft.ignored for draft in drafts):
            fault = f"The game's files have no {quoted(key[4:])}, or Handcap cannot do without it"
            raise BadInput("usage", f"{fault}. Check its name.")
        places = [place_text(place) for form in forms for place in form.keys.get(key, ())]
        if key in own_keys - {"mode"} and theirs not in (THE_NAME, *places):
            fault = f"The field {quoted(theirs)} does not hold what {quoted(key)} needs"
            raise BadInput("usage", f"{fault}. Check its name, or choose another field.")


def _with_declared(desk: Desk, drafts: Sequence[FormatDraft]) -> list[GameFormat]:
    """The drafts' formats, and the declared ones that are for other modes of the same games.

    Formats that differ only in their names for the modes become one.
    """
    learned = {draft.mode: draft.form for draft in drafts if draft.form}
    games = {form.GAME for form in learned.values()}
    in_use = {mode for _, mode in desk.archive.slots()}
    kept = []
    for form in desk.settings.formats:
        served = {
            m for m in in_use if desk.settings.format_of(desk.catalog.game(m).name, m) is form
        }
        modes = {form.sole_mode} if form.sole_mode else {*form.modes, *served}
        if form.GAME in games and modes - learned.keys():
            names = {mode: name for mode, name in form.modes.items() if mode not in learned}
            kept.append(form.model_copy(update={"modes": names}))
    for mode, form in learned.items():
        at = next(
            (n for n, k in enumerate(kept) if (k.GAME, k.sole_mode) == (form.GAME, None)), None
        )
        if form.sole_mode or at is None:
            kept.append(form)
        elif kept[at].as_written() | {"modes": {}} == form.as_written() | {"modes": {}}:
            kept[at] = form.model_copy(update={"modes": kept[at].modes | form.modes})
        else:
            kept.append(form.model_copy(update={"mode": mode}))
    return kept


def _notes(desk: Desk, draft: FormatDraft, answers: Answers) -> Iterator[str]:
    """What a person should know of a format, since no replay can show it."""
    form, latest = draft.form, draft.puzzles[-1]
    if form is None:
        return
    if not draft.fault and not draft.questions:
        day = latest.date.replace(year=latest.date.year + 1, month=1, day=2)
        name = form.file_name(day, draft.mode)
        if form.entry and not form.is_a_list:
            name += f", under {quoted(patterns.fill(form.entry, form.day(day, draft.mode)))}"
        yield f"{desk.catalog.title(day, draft.mode)} would go in {name}."
    for reply in _without_zeros(draft):
        yield f"No file shows whether names have leading zeros. Say so with --key {reply.key}=no."
    if constants := form.constants | form.wrapper.constants:
        values = (f"{quoted(place_text(at))} is {json_excerpt(v)}" for at, v in constants.items())
        yield f"These stay the same in every new file: {', '.join(values)}."
    if dropped := [key for key in draft.ignored if answers.get(f"key:{key}") == DROP]:
        yield f"As you said, new files will have no {', '.join(map(quoted, dropped))}."
    for own in ("theme.title", "theme.words"):
        if own in form.keys and form.keys[own][0] not in form.nulls:
            yield f"A day with no theme has no {quoted(place_text(form.keys[own][0]))}."
    if form.has_definitions:
        yield "New puzzles get WordNet's definitions, and its notice is published beside them."
    if target := getattr(form, "target", None):
        yield f"The files name no target, so every ladder is taken to end at {target.upper()}."
    elif isinstance(form, LadderFormat):
        targets = {str(old.fields.get("target")).upper() for old in draft.puzzles}
        theirs = f"always {min(targets)}" if len(targets) == 1 else "not the same every day"
        yield (
            f"The game's target is {theirs}. New ladders follow target, vary_target and dictionary "
            "under [ladder] in handcap.toml. With no dictionary there, they use Handcap's, which "
            "may not be the game's."
        )
    if isinstance(form, GridFormat):
        for key, value in rules_played_by(desk, draft.puzzles, form).items():
            yield (
                f"It plays by other rules than {draft.mode}. For new boards to follow, it needs "
                f"{key} = {json.dumps(value)} under [grid.modes.{draft.mode}]."
            )
        if "refused" in form.keys:
            yield f"{quoted(place_text(form.keys['refused'][0]))} gets the words that you discard."


def _example(desk: Desk, draft: FormatDraft, result: Replay) -> Example:
    """The first puzzle that differs, or else the latest."""
    differing = (old for old in draft.puzzles if old.file.name in result.differences)
    old = next(differing, draft.puzzles[-1])
    board, written = old.found.board, ""
    if draft in result.by_template:
        written = "Its template writes this file."
    elif draft.form:
        try:
            written = as_text(writer_for(desk, old, draft.form).document())
        except BadInput as error:
            written = error.message
    reading = board.how(board.fields) or "Handcap's own keys"
    return Example(old.file.name, reading, as_text(old.entry), written)
