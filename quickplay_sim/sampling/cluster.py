"""A Dask cluster as an executor that never waits for ever.

Blocks carry their own seeds, so Dask may run one again after losing a worker and nothing changes. Left to itself, it
would also wait without end for workers to come back, and mix the dice of two releases.
"""

import contextlib
import logging
import pickle
import pkgutil
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from functools import partial
from typing import Any, Generic, TypeVar

from quickplay_sim import version
from quickplay_sim.domain.errors import InputError

T = TypeVar("T")
ANSWER_SECONDS = 10  # for the scheduler
FIRST_WORKER_SECONDS = 30
RESTART_SECONDS = 10  # for a worker to come back, when all are lost
LOOK_SECONDS = 0.5
CLOSE_SECONDS = 2


def _run_here(release: str, job: bytes) -> Any:
    """On a worker. Every release keeps this name and signature, or has none."""
    if release != version.VERSION:
        raise ImportError(f"this worker has quickplay-sim {version.VERSION}, and not {release}")
    return pickle.loads(job)()


class _RunOnLoading:
    """A job travels as bytes, so that the scheduler needs no copy of this package, and a wrong worker only fails."""

    def __init__(self, job: Callable[[], object]) -> None:
        self.job = job

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_here, (version.VERSION, pickle.dumps(self.job))


class Cluster:
    """From a Dask client, or the executor that one gives."""

    def __init__(self, dask: Any) -> None:
        is_client = hasattr(dask, "get_executor")
        self._client = dask if is_client else dask._client
        self._executor = dask.get_executor(pure=False) if is_client else dask
        self._address = getattr(self._client.scheduler, "address", "its address")
        self._had_workers, self._worker_seen = False, time.monotonic()
        self._heartbeats: set[float] = set()
        self._require_workers()
        self._require_one_release(may_lack_it=True)

    def _scheduler_lost(self) -> InputError:
        return InputError(f"the Dask scheduler at {self._address} stopped answering: start it, and run this again")

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        """Dask has many exceptions for a scheduler that is gone, some of them bare."""
        if self._client.status != "running":
            raise self._scheduler_lost()
        try:
            yield
        except Exception:
            raise self._scheduler_lost() from None

    def _require_workers(self) -> None:
        with self._asking():
            workers = self._client.sync(self._client.scheduler.identity, callback_timeout=ANSWER_SECONDS)["workers"]
        # A worker that is frozen or cut off stays listed for minutes, but its heartbeat stops.
        before, self._heartbeats = self._heartbeats, {worker["last_seen"] for worker in workers.values()}
        if self._heartbeats - before:
            self._had_workers, self._worker_seen = True, time.monotonic()
            return
        waited, advice = time.monotonic() - self._worker_seen, f"start one with `dask worker {self._address}`"
        if self._had_workers and waited > RESTART_SECONDS:
            raise InputError(f"the Dask cluster at {self._address} lost all its workers: {advice}, and run this again")
        are_coming = getattr(self._client.cluster, "plan", None)  # as when they wait in a batch queue
        if waited > FIRST_WORKER_SECONDS and not are_coming:
            raise InputError(f"the scheduler at {self._address} has no workers: {advice}")

    def _require_one_release(self, *, may_lack_it: bool) -> None:
        """A worker with no release does no harm until it is given a job."""
        releases = {}
        with contextlib.suppress(Exception):  # a worker that is going may not answer, and each job checks again
            releases = self._client.run(
                pkgutil.resolve_name, "quickplay_sim:__version__", on_error="return", callback_timeout=ANSWER_SECONDS
            )
        for worker, release in releases.items():
            is_another = isinstance(release, str) and release != version.VERSION
            if is_another or (isinstance(release, ImportError) and not may_lack_it):
                has = f"quickplay-sim {release}" if is_another else "no quickplay-sim"
                raise InputError(
                    f"the Dask worker at {worker} has {has}, and this is {version.VERSION}: install one release on all"
                )

    def submit(self, function: Callable[..., T], *arguments: object) -> "_Watched[T]":
        job = pickle.dumps(_RunOnLoading(partial(function, *arguments)))
        with self._asking():
            return _Watched(self, self._executor.submit(pickle.loads, job))

    def result_of(self, future: Future[T]) -> T:
        from distributed import KilledWorker

        if self._had_workers:
            self._worker_seen = time.monotonic()  # the result before this one came from one
        while not future.done():
            with contextlib.suppress(TimeoutError, CancelledError):
                future.exception(LOOK_SECONDS)
            if not future.done():
                self._require_workers()
        try:
            return future.result()
        except KilledWorker:
            raise InputError(f"the Dask cluster at {self._address} keeps losing its workers: see their logs") from None
        except (ImportError, AttributeError) as error:
            self._require_one_release(may_lack_it=False)
            raise InputError(f"a Dask worker cannot run quickplay-sim {version.VERSION}: {error}") from None
        except (CancelledError, OSError):
            self._require_workers()
            raise InputError(f"the Dask cluster at {self._address} dropped the work: run this again") from None


class _Watched(Generic[T]):
    def __init__(self, cluster: Cluster, future: Future[T]) -> None:
        self._cluster, self._future = cluster, future

    def result(self) -> T:
        return self._cluster.result_of(self._future)

    def cancel(self) -> bool:
        return self._future.cancel()


@contextlib.contextmanager
def _dask_kept_quiet() -> Iterator[None]:
    """It logs a page of tracebacks for each failure that is reported here in a line."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="distributed")
            yield
    finally:
        logging.disable(before)


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """For a command, which has its process to itself."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a cluster needs the dask extra: run pip install ".[dask]" in the project') from None
    with _dask_kept_quiet():
        try:
            client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            yield client.get_executor(pure=False)
        finally:
            with contextlib.suppress(Exception):
                client.close(timeout=CLOSE_SECONDS)
