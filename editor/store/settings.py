"""handcap.toml: the settings that a team shares."""

import contextlib
import json
import secrets
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import tomlkit
from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    StrictBool,
    StrictInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat
from editor.exchange.reading import FIRST_SCHEMA, read_text, refuse_conflict_markers, without_schema
from editor.games.catalog import Catalog
from editor.games.models import (
    ANY_CASE,
    DifficultyLabel,
    SettingsTable,
    TableT,
    must_be,
    respelt,
    tidy_key,
)
from editor.games.protocol import DIFFICULTIES
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused, errors_about
from editor.messages.phrases import WEEKDAYS
from editor.store import migrations
from editor.store.formats import as_json
from editor.store.workspace import Workspace
from editor.system.file_names import is_there
from editor.words.verdict import Strictness, Verdict

LONGEST_LOOK_AHEAD = 365
_DAYS = [day.lower() for day in WEEKDAYS]
_Label = Annotated[DifficultyLabel, ANY_CASE, must_be(f"one of {', '.join(DIFFICULTIES)}")]


class Curve(SettingsTable):
    """The difficulty that the generator aims for on each weekday."""

    monday: _Label = "medium"
    tuesday: _Label = "easy"
    wednesday: _Label = "medium"
    thursday: _Label = "hard"
    friday: _Label = "medium"
    saturday: _Label = "hard"
    sunday: _Label = "easy"

    @model_validator(mode="wrap")
    @classmethod
    def _with_days_in_full(cls, table: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(table, dict):
            return validate(table)
        with errors_about("curve"):
            return validate(respelt(table, _tidy_key_or_day, _DAYS, "a day of the week"))

    @classmethod
    def of(cls, week: Collection[str]) -> "Curve":
        return cls.model_validate(dict(zip(_DAYS, week, strict=True)))

    @property
    def week(self) -> tuple[DifficultyLabel, ...]:
        """The seven difficulties, from Monday."""
        return tuple(getattr(self, day) for day in _DAYS)


class Settings(SettingsTable):
    """The team's settings. Validation takes the catalog as its context, to know the modes."""

    editor: Annotated[
        str, StringConstraints(strip_whitespace=True), must_be("a name in quotes")
    ] = ""
    strictness: Annotated[Strictness, ANY_CASE, must_be(f"one of {', '.join(Strictness)}")] = (
        Strictness.EVERYDAY
    )
    modes: Annotated[
        tuple[Annotated[str, BeforeValidator(str)], ...],
        Field(min_length=1),
        must_be('a list of at least one mode, such as ["mini", "classic"]'),
    ] = ("mini", "classic", "mega", "kids-mini", "kids-classic")
    seed: Annotated[StrictInt | None, must_be("a whole number")] = None  # see `own_seed`
    look_ahead_days: Annotated[
        StrictInt,
        Field(ge=0, le=LONGEST_LOOK_AHEAD),
        must_be(f"a whole number from 0 to {LONGEST_LOOK_AHEAD}"),
    ] = 3
    require_sign_off: Annotated[StrictBool, must_be("true or false")] = False
    sign_off_covers: Annotated[Literal["all", "listed"], ANY_CASE, must_be("all or listed")] = "all"
    learn: Annotated[StrictBool, must_be("true or false")] = True
    dictionary_url: Annotated[
        str,
        StringConstraints(strip_whitespace=True, pattern=r"^https?://\S*\{word\}\S*$"),
        must_be("a web address that has {word} where the word goes"),
    ] = "https://en.wiktionary.org/wiki/{word}"
    published: Annotated[
        str,
        # Either an http(s) address, or a path, which is any text without "://".
        StringConstraints(
            strip_whitespace=True, pattern=r"^(?i:https?://\S+|([^:]|:[^/]|:/[^/])*)$"
        ),
        must_be("a folder, or an http or https address, in quotes"),
    ] = ""
    curve: Annotated[Curve, must_be('a table with lines such as tuesday = "easy"')] = Field(
        default_factory=Curve
    )
    games: tuple[SettingsTable, ...] = Field((), exclude=True)  # the tables named after games
    formats: tuple[GameFormat, ...] = Field((), exclude=True)  # [game_format] and its kin
    site_files: tuple[SiteFile, ...] = Field((), exclude=True)

    @field_validator("modes")
    @classmethod
    def _known_modes(cls, modes: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        with errors_about("modes"):
            return tuple(dict.fromkeys(_mode_name(name, info) for name in modes))

    @property
    def verdicts_to_sign_off(self) -> frozenset[Verdict]:
        """The verdicts with which a Kids word cannot ship until the producer has marked it."""
        if not self.require_sign_off:
            return frozenset()
        if self.sign_off_covers == "all":
            return frozenset({Verdict.LISTED, Verdict.BONUS})
        return frozenset({Verdict.LISTED})

    def changed(self, **changes: object) -> "Settings":
        """A copy with other values. They are checked when they are saved."""
        return self.model_copy(update=changes)

    def format_of(self, game: str, mode: str) -> GameFormat | None:
        """The format for this mode alone, or else the one for all of its game's modes."""
        by_mode = {form.sole_mode: form for form in self.formats if game == form.GAME}
        return by_mode.get(mode) or by_mode.get(None)

    def with_table(self, table: SettingsTable) -> "Settings":
        """Returns a copy with this as its game's table, in place of any that it had."""
        others = (other for other in self.games if type(other) is not type(table))
        return self.changed(games=(*others, table))


def _mode_name(text: str, info: ValidationInfo) -> str:
    return info.context.mode(text).name if isinstance(info.context, Catalog) else text


def load_settings(workspace: Workspace, catalog: Catalog) -> Settings:
    return read_settings(workspace.settings_file, catalog)


def read_settings(path: Path, catalog: Catalog) -> Settings:
    """Reads a settings file. A missing file gives the defaults. Raises BadInput, naming it."""
    with errors_about(path):
        return _parse(_text(path), catalog)


def new_seed() -> int:
    """A seed that nobody could find by trying each one against a team's published boards."""
    return secrets.randbits(63)  # TOML's whole numbers have 64 bits and a sign.


def start_workspace(workspace: Workspace) -> None:
    """Adds what a workspace lacks, settings with its own seed included, and replaces nothing."""
    is_new = not workspace.has_had_boards
    workspace.initialise()
    if not is_there(workspace.settings_file):
        text = f"schema = {FIRST_SCHEMA}\nseed = {new_seed()}\n"
        if is_new:
            text += f"\n{Catalog().starting_settings}"
        with contextlib.suppress(FileExistsError):
            workspace.create(workspace.settings_file, text.encode())


def own_seed(workspace: Workspace, catalog: Catalog) -> int:
    """Returns the workspace's seed, and first saves a new one if it has none.

    The seed must be secret, since whoever knows it can generate the team's future boards.
    """
    with workspace.locked():
        settings = load_settings(workspace, catalog)
        if settings.seed is not None:
            return settings.seed
        seed = new_seed()
        save_settings(workspace, catalog, settings.changed(seed=seed))
        return seed


def save_settings(
    workspace: Workspace, catalog: Catalog, wanted: Settings, shown: Settings | None = None
) -> None:
    """Saves only the keys that differ, so that a person's comments and order stay.

    `shown` is what the person started from. With it, what others have changed since is kept.
    """
    with workspace.locked():
        current = load_settings(workspace, catalog)
        before = _as_toml(shown or current, catalog)
        now = _as_toml(current, catalog)
        after = _as_toml(wanted, catalog)
        if before == after:
            return
        document = _document(workspace)
        migrations.remove_replaced_bands(
            document, before, now, after, catalog.configured(current.games)
        )
        _change(document, before, now, after)
        _save(workspace, catalog, document, {})


def save_formats(workspace: Workspace, catalog: Catalog, forms: Sequence[GameFormat]) -> None:
    """Saves some games' formats in place of those that they had. Other settings keep their text."""
    with workspace.locked():
        document = _document(workspace)
        for key in [key for key in document if tidy_key(key) in format_tables(forms)]:
            del document[key]
        _save(workspace, catalog, document, format_tables(forms))


def add_site_file(workspace: Workspace, catalog: Catalog, file: SiteFile) -> None:
    with workspace.locked():
        _save(workspace, catalog, _document(workspace), {"site_files": [file.as_written()]})


def _save(
    workspace: Workspace, catalog: Catalog, document: tomlkit.TOMLDocument, tables: JsonObject
) -> None:
    """Saves the settings, with any new `tables` after them."""
    text = tomlkit.dumps(document)
    if tables:
        text = f"{text.rstrip()}\n\n{tomlkit.dumps(tables)}"
    _parse(text, catalog)  # Raises rather than save what could not be read again.
    workspace.replace(workspace.settings_file, text.encode())


def format_tables(forms: Sequence[GameFormat]) -> JsonObject:
    """Formats as handcap.toml holds them: a table for each game, or a list where it has several."""
    tables: dict[str, list[JsonObject]] = {}
    for form in forms:
        tables.setdefault(form.TABLE, []).append(form.as_written())
    return {name: each[0] if len(each) == 1 else each for name, each in tables.items()}


def setting_lines(settings: Settings, catalog: Catalog) -> list[str]:
    """A line such as `curve.monday = "easy"` for each setting, for comparing two versions."""

    def lines(table: JsonObject, prefix: str) -> Iterator[str]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from lines(value, f"{prefix}{key}.")
            elif value is not None:
                yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False, default=str)}"

    site_files = [file.as_written() for file in settings.site_files] or None
    tables = format_tables(settings.formats) | {"site_files": site_files}
    return list(lines(_as_toml(settings, catalog) | tables, ""))


def _document(workspace: Workspace) -> tomlkit.TOMLDocument:
    return tomlkit.parse(_text(workspace.settings_file) or f"schema = {FIRST_SCHEMA}\n")


def _change(table: Any, before: JsonObject, now: JsonObject, after: JsonObject) -> None:
    """Edits a TOML table key by key, since replacing it would drop its comments.

    This is a three-way merge. `before` is what the person was shown, `now` is what is on disk, and
    `after` is what they want. Raises Refused if they and someone else have changed the same key.
    """
    spellings = {_tidy_key_or_day(key): key for key in table}
    for name in before | after:
        old = before.get(name)
        theirs = now.get(name)
        new = after.get(name)
        if new in (old, theirs):
            continue
        key = spellings.get(tidy_key(name), name)
        if isinstance(old, dict) or isinstance(new, dict):
            if key not in table:
                table[key] = {}
            _change(table[key], old or {}, theirs or {}, new or {})
            if not (new or table[key]):
                del table[key]
        elif theirs != old:
            message = f"Someone else has just changed {name} in handcap.toml. Look at it again."
            raise Refused("changed_elsewhere", message)
        elif new is None:
            table.pop(key, None)
        else:
            table[key] = new


def _text(path: Path) -> str:
    # A broken link counts as there, so that it gives an error and not the default settings.
    return read_text(path) if is_there(path) else ""


def _parse(text: str, catalog: Catalog) -> Settings:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        refuse_conflict_markers(text)
        raise BadInput("bad_settings", f"It is not valid TOML: {error}.") from error
    fields = without_schema(respelt(document, tidy_key))
    fields = migrations.settings_with_bands_in_modes(fields, catalog)

    plain_keys = [key for key in Settings.model_fields if key not in ("games", "formats")]
    format_types = {format_type.TABLE: format_type for format_type in FORMAT_TYPES.values()}
    fields = respelt(fields, str, [*plain_keys, *catalog.games, *format_types], "a setting")
    games = [
        _game_table(name, game.settings_model, fields.pop(name))
        for name, game in catalog.games.items()
        if name in fields
    ]
    formats = [
        form
        for name, format_type in format_types.items()
        for form in _tables(name, format_type, fields.pop(name, []))
    ]
    _refuse_two_formats(formats)
    fields["site_files"] = _tables("site_files", SiteFile, fields.get("site_files", []))

    # Unless `modes` is given, the modes that the team has added are generated too.
    built_in_modes = catalog.configured([]).modes
    catalog = catalog.configured(games)
    added_modes = [name for name in catalog.modes if name not in built_in_modes]
    fields.setdefault("modes", [*Settings().modes, *added_modes])
    return Settings.model_validate(fields | {"games": games, "formats": formats}, context=catalog)


def _game_table(name: str, model: type[TableT], table: object) -> TableT:
    with errors_about(name):
        return model.read(table, f"[{name}]")


def _tables(name: str, model: type[TableT], tables: object) -> list[TableT]:
    """Reads one table, or several that are each headed [[name]]."""
    return [_game_table(name, model, t) for t in (tables if isinstance(tables, list) else [tables])]


def _refuse_two_formats(formats: list[GameFormat]) -> None:
    for (table, mode), count in Counter((f.TABLE, f.sole_mode) for f in formats).items():
        if count > 1:
            fault = f"{table}: Two of its tables are for {mode or 'every mode'}"
            raise BadInput("bad_settings", f"{fault}. Give each a mode of its own.")


def _as_toml(settings: Settings, catalog: Catalog) -> JsonObject:
    """Returns the settings under the keys that handcap.toml has, without the formats."""
    game_names = {game.settings_model: name for name, game in catalog.games.items()}
    fields = as_json(settings)
    for table in settings.games:
        defaults = type(table)()
        if table != defaults:
            fields[game_names[type(table)]] = as_json(table)
    return fields


def _tidy_key_or_day(key: str) -> str:
    """Like `tidy_key`, but also spells a weekday in full: Mon is monday."""
    key = tidy_key(key)
    if len(key) < len("mon"):
        return key
    return next((day for day in _DAYS if day.startswith(key)), key)
