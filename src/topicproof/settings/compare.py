"""The [compare] section."""

from .base import Section


class Compare(Section):
    models: list[str] = []
