"""Where shards are worked on: this process, a local pool or a Dask cluster."""

import os
import signal
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from multiprocessing import current_process, resource_tracker
from typing import Any, TypeVar

from .errors import InputError, MissingExtraError, StoreError

T = TypeVar("T")
R = TypeVar("R")
Pool = tuple[Callable[..., Any], int]
"""What submits a call and returns its future, and how many calls can run at once."""

IDLE_SECONDS = 20
"""After this long without work a local worker exits, so none outlives a killed parent for long."""
CONNECT_SECONDS = 10
RESUME = "Run the command again to go on from here."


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
        can_share = threads or not current_process().daemon  # A daemon, such as a pool's worker, may start no process.
        if not self.scheduler and (len(first) < 2 or self.cores == 1 or not can_share):
            yield from map(function, chain(first, items))
            return
        with self._pool(threads) as (submit, width):
            running: deque[Future[R]] = deque()
            for item in chain(first, items):
                with _interrupts_held():
                    running.append(submit(function, item))
                if len(running) > 2 * width:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    def threaded(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Like `map`, but always on this machine's threads: for array work that shares much memory."""
        return Workers(self.count).map(function, items, threads=True)

    @contextmanager
    def _pool(self, threads: bool) -> Iterator[Pool]:
        if self.scheduler:
            with _cluster(self.scheduler) as found:
                yield found
        elif threads:
            with ThreadPoolExecutor(self.cores) as executor:
                yield executor.submit, self.cores
        else:
            from loky import ProcessPoolExecutor  # Needs no `__main__` guard in the user's script.

            if os.name == "posix":
                resource_tracker.ensure_running()  # Starting it later, with a worker, would undo `_interrupts_held`.
            pool = ProcessPoolExecutor(self.cores, timeout=IDLE_SECONDS)
            try:
                yield pool.submit, self.cores
            except BrokenExecutor as error:
                raise StoreError(f"A worker process died, perhaps for lack of memory. {RESUME}") from error
            finally:
                pool.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put Ctrl-C off. Workers that start meanwhile never get it, and so print no tracebacks of their own."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import get_address_host_port
    except ImportError:
        raise MissingExtraError("A cluster", "dask") from None
    try:
        get_address_host_port(address)  # `Client` is slow and loud about a malformed one.
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            warnings.warn(f"The cluster at {address} has no workers. Waiting for one.", stacklevel=2)
        try:
            # Not `get_executor`, whose futures wait for ever if the scheduler is lost.
            yield partial(client.submit, pure=False), max(1, threads)
        except (CancelledError, ClosedClientError, KilledWorker, OSError) as error:
            raise StoreError(f"The cluster at {address} failed ({type(error).__name__}). {RESUME}") from error
