"""Where tasks run: on local threads, or on a Dask cluster. The kernels release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, Any, Self, TypeVar

from threadpoolctl import threadpool_limits

from .python_udfs.heartbeat import listener
from .settings.models import Compute

if TYPE_CHECKING:
    from .cluster import Cluster

Unit = TypeVar("Unit")
Result = TypeVar("Result")

# Told how much of one task has been done since it was last told.
Advance = Callable[[float], None]


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    def __init__(self, settings: Compute) -> None:
        self._settings, self._resources, self._stopped = settings, ExitStack(), Event()
        self._cluster: Cluster | None = None
        self.threads = settings.workers or local_cores()

    def __enter__(self) -> Self:
        self._pool = self._resources.enter_context(ThreadPoolExecutor(self.threads))
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._resources.close()

    @property
    def count(self) -> int:
        """How many tasks run at once."""
        cluster = self._connected()
        return cluster.threads if cluster else self.threads

    def map(
        self,
        function: Callable[[Any, Unit], Result],
        shared: Any,
        units: Iterable[Unit],
        advance: Advance = lambda amount: None,
    ) -> Iterator[Result]:
        """`function(shared, unit)` for each unit, in the order they finish. Few results wait at a time."""
        if cluster := self._connected():
            yield from cluster.map(function, shared, units, advance)
            return
        waiting = iter(units)
        running: set[Future[Result]] = set()
        # BLAS rounds differently with more threads, and the tasks already fill the cores.
        with threadpool_limits(1):
            while True:
                for unit in islice(waiting, self.threads + 1 - len(running)):
                    running.add(self._pool.submit(self._attend, function, shared, unit, advance))
                if not running:
                    return
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                while finished:
                    yield finished.pop().result()

    def _attend(self, function: Callable[[Any, Unit], Result], shared: Any, unit: Unit, advance: Advance) -> Result:
        reported = 0.0

        def hear(fraction: float) -> None:
            nonlocal reported
            if self._stopped.is_set():
                raise CancelledError
            advance(max(fraction - reported, 0))
            reported = max(fraction, reported)

        listener.set(hear)
        hear(0)
        result = function(shared, unit)
        hear(1)
        return result

    def _connected(self) -> "Cluster | None":
        """Connects on first use, so that a run with nothing to fit needs no cluster."""
        if self._settings.scheduler and not self._cluster:
            from .cluster import Cluster

            self._cluster = self._resources.enter_context(Cluster(self._settings.scheduler))
        return self._cluster
