"""A Dask cluster as an executor that never waits for ever.

Dask runs a lost worker's blocks again, and since they carry their own dice nothing changes. Left to itself, it would
also wait without end for workers to come back, and mix the dice of two releases. This module prevents those two things.
"""

import contextlib
import logging
import pickle
import pkgutil
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from functools import partial
from typing import Any, NamedTuple

from quickplay_sim import version
from quickplay_sim.domain.errors import InputError

ANSWER_SECONDS = 10  # for the scheduler
FIRST_WORKER_SECONDS = 30
RESTART_SECONDS = 10  # for a worker to come back, when all are lost
POLL_SECONDS = 0.5
CLOSE_SECONDS = 2


def _run_here(release: str, job: bytes) -> Any:
    """Run a job on a worker, unless the worker has another release."""
    if release != version.VERSION:
        raise ImportError(f"this worker has quickplay-sim {version.VERSION}, and not {release}")
    return pickle.loads(job)()


class _RunOnLoading(NamedTuple):
    """A job travels as bytes, so that the scheduler needs no copy of this package, and a wrong worker only fails."""

    job: Callable[[], object]

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_here, (version.VERSION, pickle.dumps(self.job))


class _WatchedFuture(NamedTuple):
    result: Callable[[], Any]
    cancel: Callable[[], bool]


class Cluster:
    """This wraps a Dask client, or the executor that a client gives."""

    def __init__(self, dask: Any) -> None:
        self._executor = dask.get_executor(pure=False) if hasattr(dask, "get_executor") else dask
        self._client = self._executor._client
        self._address = getattr(self._client.scheduler, "address", "its address")
        self._heartbeats: set[float] = set()
        self._had_workers = False
        self._worker_seen = time.monotonic()
        self._require_workers()

    def submit(self, function: Callable[..., object], *arguments: object) -> _WatchedFuture:
        job = pickle.dumps(_RunOnLoading(partial(function, *arguments)))
        with self._asking_scheduler():
            future = self._executor.submit(pickle.loads, job)
        return _WatchedFuture(partial(self._result, future), future.cancel)

    def _result(self, future: Future[Any]) -> Any:
        from distributed import KilledWorker

        if self._had_workers:
            self._worker_seen = time.monotonic()  # a worker gave the result before this one
        while wait([future], POLL_SECONDS).not_done:
            self._require_workers()
        try:
            return future.result()
        except KilledWorker:
            raise InputError(f"the Dask cluster at {self._address} keeps losing its workers: see their logs") from None
        except (ImportError, AttributeError) as error:
            raise InputError(self._wrong_release(error)) from None
        except (CancelledError, OSError):
            self._require_workers()
            raise InputError(f"the Dask cluster at {self._address} dropped the work: run this again") from None

    @contextlib.contextmanager
    def _asking_scheduler(self) -> Iterator[None]:
        """Turn any failure into one error, since Dask has many for a scheduler that is gone, some of them bare."""
        lost = InputError(f"the Dask scheduler at {self._address} stopped answering: start it, and run this again")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except Exception:
            raise lost from None

    def _require_workers(self) -> None:
        with self._asking_scheduler():
            workers = self._client.sync(self._client.scheduler.identity, callback_timeout=ANSWER_SECONDS)["workers"]
        # A worker that is frozen or cut off stays listed for minutes, but its heartbeat stops.
        earlier = self._heartbeats
        self._heartbeats = {worker["last_seen"] for worker in workers.values()}
        if self._heartbeats - earlier:
            self._had_workers = True
            self._worker_seen = time.monotonic()
        waited = time.monotonic() - self._worker_seen
        advice = f"start one with `dask worker {self._address}`"
        if self._had_workers and waited > RESTART_SECONDS:
            raise InputError(f"the Dask cluster at {self._address} lost all its workers: {advice}, and run this again")
        are_coming = getattr(self._client.cluster, "plan", None)  # as when they wait in a batch queue
        if waited > FIRST_WORKER_SECONDS and not are_coming:
            raise InputError(f"the scheduler at {self._address} has no workers: {advice}")

    def _wrong_release(self, error: Exception) -> str:
        """Say why a job could not be loaded, and name the worker at fault if it answers."""
        releases = {}
        with contextlib.suppress(Exception):
            releases = self._client.run(
                pkgutil.resolve_name, "quickplay_sim:__version__", on_error="return", callback_timeout=ANSWER_SECONDS
            )
        advice = f"and this is {version.VERSION}: install one release on all"
        for worker, release in releases.items():
            if isinstance(release, ImportError):
                return f"the Dask worker at {worker} has no quickplay-sim, {advice}"
            if isinstance(release, str) and release != version.VERSION:
                return f"the Dask worker at {worker} has quickplay-sim {release}, {advice}"
        return f"a Dask worker cannot run quickplay-sim {version.VERSION}: {error}"


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Any]:
    """Connect a command to a scheduler. It silences the whole process's logs, so it is not for library calls."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a cluster needs the dask extra: run pip install ".[dask]" in the project') from None
    with contextlib.ExitStack() as stack, warnings.catch_warnings():
        # Dask logs a page of tracebacks for each failure that is reported here in a line.
        warnings.filterwarnings("ignore", module="distributed")
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        try:
            client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            yield client
        finally:
            with contextlib.suppress(Exception):
                client.close(timeout=CLOSE_SECONDS)
