"""How a long computation says how far it is, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The listener may raise, which stops the computation.
listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda fraction: None)


def beat(fraction_done: float) -> None:
    listener.get()(fraction_done)


@contextmanager
def part_of_task(part: int, parts: int) -> Iterator[None]:
    """Beats inside count towards one of several equal parts, numbered from 0."""
    whole = listener.get()
    token = listener.set(lambda fraction: whole((part + fraction) / parts))
    try:
        yield
    finally:
        listener.reset(token)
