"""Settings that say how to read the user's files."""

from pathlib import Path

from .base import Section


class InputFile(Section):
    path: Path
    encoding: str | None = None


class Documents(InputFile):
    id: str = "doc_id"
    text: str = "text"
    respondent: str | None = None
    weight: str | None = None
    date: str | None = None


class CodeFile(InputFile):
    pass


class CitationFile(InputFile):
    pass
