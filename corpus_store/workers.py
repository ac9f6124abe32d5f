"""Where shards are worked on: this process, a local pool or a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from .errors import InputError, MissingExtraError

T = TypeVar("T")
R = TypeVar("R")

IDLE_SECONDS = 20
"""After this long without work a local worker exits, so none outlives a killed parent for long."""


@dataclass(frozen=True)
class Workers:
    """`count` local workers (by default one for each core), or the cluster of a Dask `scheduler`."""

    count: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.count < 1:
            raise InputError(f"The number of workers must be at least 1, not {self.count}.")

    @property
    def cores(self) -> int:
        from loky import cpu_count

        return self.count or int(cpu_count())

    def map(self, function: Callable[[T], R], items: Iterable[T], *, threads: bool = False) -> Iterator[R]:
        """Yield `function(item)` in order, reading only a few items ahead.

        `threads` says that the function releases the GIL, so that local work needs no processes.
        """
        items = iter(items)
        first = list(islice(items, 2))
        if not self.scheduler and (len(first) < 2 or self.cores == 1):
            yield from map(function, chain(first, items))
            return
        with self._executor(threads) as (executor, width):
            running: deque[Future[R]] = deque()
            for item in chain(first, items):
                running.append(executor.submit(function, item))
                if len(running) > 2 * width:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    @contextmanager
    def _executor(self, threads: bool) -> Iterator[tuple[Executor, int]]:
        if self.scheduler:
            with _cluster(self.scheduler) as found:
                yield found
        elif threads:
            with ThreadPoolExecutor(self.cores) as executor:
                yield executor, self.cores
        else:
            from loky import ProcessPoolExecutor  # Needs no `__main__` guard in the user's script.

            pool = ProcessPoolExecutor(self.cores, timeout=IDLE_SECONDS)
            try:
                yield pool, self.cores
            finally:
                pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("A cluster", "dask") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
