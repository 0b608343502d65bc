"""Reading and checking study.toml."""

import tomllib
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from topicproof.errors import InputError

from .study import Settings

FILE_NAME = "study.toml"


def load_settings(folder: Path) -> Settings:
    file = folder / FILE_NAME
    if not file.is_file():
        raise InputError(f"{file} does not exist. Make it with: topicproof init DIR --documents FILE")
    try:
        return Settings.model_validate(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{FILE_NAME} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{FILE_NAME}: {error}. Text needs straight quotes, and a Windows path needs single ones."
        ) from None
    except ValidationError as error:
        raise InputError(describe(error.errors()[0], FILE_NAME)) from None


def describe(problem: ErrorDetails, source: str) -> str:
    """One of pydantic's findings, as a line for the user."""
    place = ".".join(part for part in problem["loc"] if isinstance(part, str) and part.isidentifier())
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        cause = "this is required, and missing"
    else:
        cause = f"{problem['msg'][0].lower()}{problem['msg'][1:]}; found {problem['input']!r}"
    return f"{source}{', ' if place else ''}{place}: {cause}."
