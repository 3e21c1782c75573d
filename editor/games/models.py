"""The pydantic bases of the games' models and of the settings, and their errors as sentences."""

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

from editor.errors import BadInput, did_you_mean
from editor.phrases import quoted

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
        return cls(score, next(label for label, (_, top) in SCORES.items() if score <= top))


class Difficulty(OpenModel):
    score: Annotated[StrictInt, Field(ge=0, le=100)]
    label: DifficultyLabel

    @classmethod
    def of(cls, rating: Rating) -> "Difficulty":
        return cls(score=rating.score, label=rating.label)


ModelT = TypeVar("ModelT", bound=BaseModel)


def faults(error: ValidationError) -> list[str]:
    return [
        f"{'.'.join(map(str, fault['loc'])) or 'The content'}: {fault['msg'].lower()}."
        for fault in error.errors()
    ]


def validated(model: type[ModelT], fields: object) -> ModelT:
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
    """The table with each key in its one spelling. A repeated or unknown key is refused by name."""
    tidied: dict[str, _T] = {}
    for written, value in table.items():
        key = spelling(written)
        if key in tidied:
            raise BadInput("bad_settings", f"{key} appears twice, spelt in two ways. Keep one.")
        if known is not None and key not in known:
            hint = did_you_mean(key, known) or f" Use {', '.join(known)}." * bool(known)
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
    return next((table for table in tables if isinstance(table, model)), None) or model()
