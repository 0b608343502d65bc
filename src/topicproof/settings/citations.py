"""The [citations] section."""

from .base import Size
from .files import CitationFile


class Citations(CitationFile):
    k: Size = 5
