"""A strict base for stored models, and their faults as sentences."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from editor.errors import BadInput


class Model(BaseModel):
    # By default pydantic drops a misspelt key without a word.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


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
