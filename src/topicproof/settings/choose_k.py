"""The [choose_k] section."""

from .base import Section, Size


class ChooseK(Section):
    range: tuple[Size, Size] = (3, 100)
