"""The pydantic bases of the games' models and of the settings, and their errors as sentences."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from editor.errors import BadInput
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


class SettingsTable(Model):
    """A table in handcap.toml. Each field has a default, and a validator that raises BadInput."""


TableT = TypeVar("TableT", bound=SettingsTable)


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
