"""What a run says while it works: bars on a terminal, a line per stage in a log, or nothing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from rich import progress as bars
from rich.columns import Columns
from rich.console import Console


class Progress:
    """Writes to standard error."""

    def __init__(self, quiet: bool = False) -> None:
        self._quiet, self._on_terminal = quiet, sys.stderr.isatty()
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._bars = bars.Progress(
            bars.TextColumn("  {task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            bars.TimeRemainingColumn(),
            bars.TextColumn("left"),
            console=self._console,
            transient=True,
            disable=quiet or not self._on_terminal,
        )

    def say(self, message: str) -> None:
        if not self._quiet:
            self._console.print(message if self._on_terminal else f"{datetime.now():%Y-%m-%d %H:%M:%S} {message}")

    def plan(self, titles: list[str]) -> None:
        numbered = [f"{number}. {title}" for number, title in enumerate(titles, 1)]
        self.say(f"Plan: {'' if self._on_terminal else '; '.join(titles)}")
        if self._on_terminal and not self._quiet:
            self._console.print(Columns(numbered, column_first=True, padding=(0, 3)), style="dim")

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        """Shows that the step is under way, until `bar` says how long it is."""
        self._task = self._bars.add_task(title, total=None)
        if not self._bars.disable:
            self._bars.start()
        try:
            yield
        finally:
            self._bars.remove_task(self._task)
            if not self._bars.disable:
                self._bars.stop()

    def bar(self, total: int) -> Callable[[float], None]:
        task = self._task
        self._bars.reset(task, total=total)
        return lambda amount: self._bars.advance(task, amount) if task in self._bars.task_ids else None
