"""The pydantic bases of the games' models and of the settings, and their errors as sentences."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from editor.messages.errors import BadInput, did_you_mean
from editor.messages.phrases import quoted

_T = TypeVar("_T")
Omittable = Annotated[_T | None, Field(exclude_if=lambda value: value is None)]
"""A field whose key is left out of the JSON while it is None."""
Count = Annotated[StrictInt, Field(ge=0)]
DifficultyLabel = Literal["easy", "medium", "hard"]
SCORES: Mapping[DifficultyLabel, tuple[int, int]] = {
    "easy": (0, 39),
    "medium": (40, 60),
    "hard": (61, 100),
}
# What a value must be, keyed by the start of pydantic's error type. The first match is used. Each
# text is a template for `format_map`, filled from the error's details.
_WANTED = {
    "string_pattern": "written as the manual's Formats page shows",
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "list": "a list",
    "tuple": "a list",
    "model": "an object, between {{ and }}",
    "dict": "an object, between {{ and }}",
    "dataclass": "an object, between {{ and }}",
    "datetime": "a date and time, such as 2027-01-04T09:00:00Z",
    "timezone": "a date and time with its zone, such as 2027-01-04T09:00:00Z",
    "date": "a date, such as 2027-01-04",
    "literal": "{expected}",
    "enum": "{expected}",
    "greater_than_equal": "at least {ge}",
    "greater_than": "more than {gt}",
    "less_than_equal": "at most {le}",
    "less_than": "less than {lt}",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
}
# Better wording for particular patterns and models.
_PATTERNS = {"^[a-z]+$": "letters from a to z, in lower case"}
_OBJECTS = {
    "Difficulty": 'an object with "score" and "label"',
    "Points": 'an object with "listed" and "bonus"',
}


class Model(BaseModel):
    # By default pydantic drops a misspelt key without a word.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class OpenModel(Model):
    # For the files that other programs read and write too, and may add keys to.
    model_config = ConfigDict(extra="ignore")


class Rating(NamedTuple):
    """How hard a board is, as its game works it out."""

    score: int
    label: DifficultyLabel

    @classmethod
    def of(cls, score: int) -> "Rating":
        label = next(label for label, (_, highest) in SCORES.items() if score <= highest)
        return cls(score, label)


class Difficulty(OpenModel):
    # A `Rating` as a puzzle file holds it. A docstring here would go into the JSON Schemas.
    score: Annotated[StrictInt, Field(ge=0, le=100)]
    label: DifficultyLabel

    @classmethod
    def of(cls, rating: Rating) -> "Difficulty":
        return cls(score=rating.score, label=rating.label)


ModelT = TypeVar("ModelT", bound=BaseModel)


def faults(error: ValidationError) -> list[str]:
    """A sentence for each faulty value, which starts with its key: "par: it is missing."."""
    sentences: dict[str, str] = {}
    for fault in error.errors():
        # Where a value may have several forms, the validator names each in the place: list[str].
        place = ".".join(str(part) for part in fault["loc"] if "[" not in str(part))
        sentences.setdefault(place or "The content", _sentence(fault))
    return [f"{place}: {sentence}." for place, sentence in sentences.items()]


def _sentence(fault: Mapping[str, Any]) -> str:
    kind, details = fault["type"], fault.get("ctx", {})
    if kind == "missing":
        return "it is missing"
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return "Handcap does not know this key"
    if kind == "value_error":  # One of Handcap's own sentences.
        return str(details["error"])
    value = fault["input"]
    if isinstance(value, str):
        shown = quoted(value)
    else:
        shown = quoted(json.dumps(value, default=str))[1:-1]  # cut short, but with no quotes added
    wanted = _wanted(kind, details)
    return f"it must be {wanted}, not {shown}" if wanted else f"it cannot be {shown}"


def _wanted(kind: str, details: Mapping[str, Any]) -> str | None:
    """What a value must be, in words, or None for a kind of error that has no wording here."""
    if details.get("pattern") in _PATTERNS:
        return _PATTERNS[details["pattern"]]
    if details.get("class_name") in _OBJECTS:
        return _OBJECTS[details["class_name"]]
    for start, template in _WANTED.items():
        if kind.startswith(start):
            return template.format_map(details).replace("'", '"')
    return None


def validated(model: type[ModelT], fields: object) -> ModelT:
    """The fields as a model. Raises BadInput, which names the first three faults."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise BadInput("bad_file", " ".join(faults(error)[:3])) from error


def tidy_key(key: str) -> str:
    """A key's one spelling: Require-Sign-Off is require_sign_off."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def respelt(
    table: dict[str, _T],
    spelling: Callable[[str], str],
    known: Collection[str] | None = None,
    kind: str = "",
) -> dict[str, _T]:
    """A copy of the table with each key passed through `spelling`.

    Raises BadInput if two keys become the same, or if one is not in `known`. `kind` says what a
    key should be, for that message: "a setting".
    """
    tidied: dict[str, _T] = {}
    for written, value in table.items():
        key = spelling(written)
        if key in tidied:
            raise BadInput("bad_settings", f"{key} appears twice, spelt in two ways. Keep one.")
        if known is not None and key not in known:
            hint = did_you_mean(key, known)
            if known and not hint:
                hint = f" Use {', '.join(known)}."
            raise BadInput("bad_settings", f"{quoted(key)} is not {kind}.{hint}")
        tidied[key] = value
    return tidied


class SettingsTable(Model):
    """A table in handcap.toml. Each field has a default, and a validator that raises BadInput."""

    @classmethod
    def read(cls, table: object, example: str) -> Self:
        """The table as a person wrote it. `example` shows them what one looks like."""
        if isinstance(table, cls):
            return table
        if not isinstance(table, dict):
            message = f"It must be a table, such as {example}, not {quoted(table)}."
            raise BadInput("bad_settings", message)
        return cls.model_validate(respelt(table, tidy_key, cls.model_fields, "a setting"))


TableT = TypeVar("TableT", bound=SettingsTable)
ANY_CASE = BeforeValidator(lambda value: str(value).strip().lower())


def must_be(wanted: str) -> WrapValidator:
    """Annotates a setting with what it must be, to be said in place of pydantic's own error."""

    def check(value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return validate(value)
        except ValidationError as error:
            message = f"{info.field_name} must be {wanted}, not {quoted(value)}."
            raise BadInput("bad_settings", message) from error

    return WrapValidator(check)


def table_of(model: type[TableT], tables: Iterable[SettingsTable]) -> TableT:
    """The table of this kind, or its defaults if the team has written none."""
    for table in tables:
        if isinstance(table, model):
            return table
    return model()
