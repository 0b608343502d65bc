"""The [groups] section."""

from .base import Section


class Groups(Section):
    by: list[str] = []
