"""The base of a table in handcap.toml, whose faults reach a person as sentences."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

from editor.errors import BadInput
from editor.games.models import Model
from editor.phrases import quoted


class SettingsTable(Model):
    """A table of settings. Give each field a default, and a `must_be`."""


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
