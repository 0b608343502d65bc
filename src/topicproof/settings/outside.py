"""The sections for late documents and for models fitted elsewhere."""

import re
from pathlib import Path

from pydantic import field_validator

from .base import OneOrMore
from .files import Documents, InputFile


class LateDocuments(Documents):
    """A setting that is left out is taken from [documents], if it suits this file."""


class ImportedModel(InputFile):
    name: str
    terms: Path | None = None
    id: str | None = None
    columns: OneOrMore[str] | None = None

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name):
            raise ValueError(f'"{name}" cannot name a model. Use up to 60 letters, digits, spaces, "_", "-" and "."')
        if re.match(r"(prior_|funnel_)?k\d+($|_[abr]\d)", name):
            raise ValueError(f'"{name}" is like the names of the models fitted here. Try "imported_{name}"')
        return name
