"""Sharing a long run between this process and some others, which end with it.

They are loky's, which do not run the user's script again, so that needs no `__main__` guard.
"""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from pickle import PickleBuffer
from typing import TypeVar

import cloudpickle
import loky
import psutil

from quickplay_sim.domain.errors import InputError

T = TypeVar("T")
JOBS_EACH = 2  # that a process is given at once, so that it never waits for the next
MOST_AHEAD = 64  # results that wait for an earlier one
MOST_BYTES = 16 * 2**20  # in a job
WATCH_SECONDS = 0.1
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _end_with(number: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(number)
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(WATCH_SECONDS)
    os._exit(1)


def _begin(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _done_here(job: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(job())
    return future


def can_take(job: Callable[[], object]) -> bool:
    """Say whether processes would gain on jobs like this. Each is sent with all its tables, which threads share."""
    if multiprocessing.current_process().daemon:  # as a user's pool is, which may have no children
        return False
    arrays: list[PickleBuffer] = []
    size = len(cloudpickle.dumps(job, buffer_callback=arrays.append))
    return size + sum(memoryview(each).nbytes for each in arrays) < MOST_BYTES


def shared_out(jobs: Iterable[Callable[[], T]], workers: int) -> Iterator[T]:
    """Yield the jobs' results in order. This process is one of the workers, so no time is lost while the rest start."""
    others = loky.ProcessPoolExecutor(workers - 1, initializer=_begin, initargs=(os.getpid(),), env=_ONE_THREAD)
    pending: deque[Future[T]] = deque()
    try:
        for job in jobs:
            has_room = sum(not future.done() for future in pending) < JOBS_EACH * (workers - 1)
            pending.append(others.submit(job) if has_room else _done_here(job))
            while pending and (pending[0].done() or len(pending) > MOST_AHEAD * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise InputError("a worker was killed, perhaps for lack of memory: run this again with fewer workers") from None
    finally:
        others.shutdown(kill_workers=True)
