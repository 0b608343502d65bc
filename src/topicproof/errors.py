"""Errors that are explained to the user in one message."""

from collections.abc import Iterable
from difflib import get_close_matches


class TopicproofError(Exception):
    """Something stopped the work, and the message says what. The command exits with status 1."""

    exit_status = 1


class InputError(TopicproofError, ValueError):
    """Bad input or settings. The message names the file, the place, the cause and the cure."""

    exit_status = 2


def nearest(name: str, candidates: Iterable[str]) -> str:
    """A hint such as ` (nearest: "text")` to follow a name that was not found, or nothing."""
    matches = get_close_matches(name, list(candidates), n=1)
    return f' (nearest: "{matches[0]}")' if matches else ""
