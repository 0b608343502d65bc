"""Tasks on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Self, TypeVar
from uuid import uuid4

from threadpoolctl import threadpool_limits

from .errors import InputError
from .version import source_digest

Unit = TypeVar("Unit")
Result = TypeVar("Result")

_PATIENCE_SECONDS = 20


class _Parcel:
    """Hides a value from Dask, which would otherwise search lists and dataclasses for tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _deliver(parcel: _Parcel) -> _Parcel:
    return parcel


def _work(function: Callable[[Any, Unit], Result], shared: _Parcel, unit: _Parcel) -> _Parcel:
    threadpool_limits(1)
    return _Parcel(function(shared.value, unit.value))


class Cluster:
    def __init__(self, address: str) -> None:
        place = "study.toml, compute.scheduler"
        try:
            from distributed import Client
        except ImportError:
            raise InputError(f'{place}: a cluster needs Dask. Install it with: pip install ".[cluster]"') from None
        try:
            self._client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"{place}: no scheduler with workers answers at {address} ({error}).") from None
        if set(self._client.run(source_digest).values()) != {source_digest()}:
            self._client.close()
            raise InputError(f"{place}: the workers run another version of topicproof. Install this one there.")
        self.threads = sum(self._client.nthreads().values())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def map(
        self,
        function: Callable[[Any, Unit], Result],
        shared: Any,
        units: Iterable[Unit],
        advance: Callable[[float], None],
    ) -> Iterator[Result]:
        from distributed import as_completed

        # Unlike scattered data, a task's result is made again if the workers that held it die.
        # Each worker fetches it once, and keeps it until the stage ends.
        common = self._client.submit(_deliver, _Parcel(shared), key=f"shared-{uuid4().hex}")
        waiting, running = iter(units), as_completed(loop=self._client.loop)

        def submit(count: int) -> None:
            for unit in islice(waiting, count):
                running.add(self._client.submit(_work, function, common, _Parcel(unit), pure=False))

        submit(2 * self.threads)
        for future in running:
            result = future.result().value
            submit(1)
            advance(1)
            yield result
