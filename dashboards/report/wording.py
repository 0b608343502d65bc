"""Pieces of sentences for the methods section."""

from collections.abc import Iterable

MINER = (
    "Miner, Stewart, Halley, Nelson and Linos. Formally comparing topic models and human-generated qualitative coding "
    "of physician mothers' experiences of workplace discrimination."
)


def listed(items: Iterable[object]) -> str:
    """As in: a, b and c."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
