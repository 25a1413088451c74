"""Running a simulation's blocks on threads, on processes or on any executor, in bounded memory."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.sampling.dice import Bits, stream

T = TypeVar("T")
Progress = Callable[[int, int], None]  # called with the work done and the work in all

PART_STEPS = 100  # steps of progress in each part of a long job
DEFAULT_THREADS = 4  # more mostly wait for the interpreter, and each holds a block in memory
DEFAULT_PROCESSES = 16  # each holds about 100 MB
LONG_SECONDS = 1.5  # of work still to do, which repays the half second that processes take to start
JUDGED_AFTER = 0.1  # seconds
TASK_SECONDS = 0.2  # of work that is sent to a process at once
# A user's executor pays for each task, and does not say how many workers it has.
BLOCKS_PER_TASK = 4
TASKS_AHEAD = 128

# glibc gives each block's memory back to the system and faults it in again, which costs a fifth to a third more time.
# Once it has seen a larger piece freed, it keeps twice that much: see M_MMAP_THRESHOLD in mallopt(3).
np.empty(24 * 2**20, np.uint8)


class Block(NamedTuple, Generic[T]):
    """A fixed share of a simulation. `play` holds its own random bits, and can be pickled."""

    size: int
    play: Callable[[], T]


def split(total: int, size: int) -> Iterator[tuple[int, int]]:
    """Yield the number and the size of each block."""
    for number, start in enumerate(range(0, total, size)):
        yield number, min(size, total - start)


@dataclass(frozen=True)
class Runner:
    """A runner says where blocks are played, and who is told of the progress."""

    workers: int | None = None
    executor: Executor | None = None
    progress: Progress | None = None
    threads: bool = True  # whether the blocks leave the interpreter for long enough to gain from them
    processes: bool = True  # whether the blocks can be sent to them

    def __post_init__(self) -> None:
        if self.workers is not None:
            object.__setattr__(self, "workers", given.whole("workers", self.workers, 1, limits.WORKERS))
        if self.executor is not None and not hasattr(self.executor, "submit"):
            raise given.refusal("executor", "a concurrent.futures.Executor", self.executor)
        if self.progress is not None and not callable(self.progress):
            raise given.refusal("progress", "a function of the work done and the work in all", self.progress)

    def report(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total)

    def part(self, done: int, parts: int) -> Callable[[float], None]:
        """Return a function that reports what share of the next long part is done. Its reports never go back."""
        furthest = 0.0

        def report(share: float) -> None:
            nonlocal furthest
            furthest = max(furthest, share)
            self.report(done * PART_STEPS + int(furthest * PART_STEPS), parts * PART_STEPS)

        return report

    def run(self, blocks: Iterable[Block[T]], total: int, task_size: int) -> Generator[T, None, None]:
        """Yield the blocks' results in order, so that even sums of floats repeat.

        `task_size` is the work that a user's executor is sent at once.
        """
        done = 0
        for size, result in self._results(iter(blocks), total, task_size):
            done += size
            self.report(done, total)
            yield result

    def map(self, job: Callable[..., T], *arguments: Iterable[Any]) -> list[T]:
        """Do as the built-in does, for a few long jobs that do not depend on each other."""
        blocks = [Block(1, partial(job, *each)) for each in zip(*arguments)]
        return list(replace(self, threads=False).run(blocks, len(blocks), 1))

    def _results(self, blocks: Iterator[Block[T]], total: int, task_size: int) -> Iterator[tuple[int, T]]:
        """Start at once in this process, and go on in several if the first blocks show that the run is long."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        if self.executor:
            ahead = max(TASKS_AHEAD, 2 * (self.workers or cores))
            yield from _in_order(_watched(self.executor), _tasks(blocks, task_size), ahead)
            return
        threads = (self.workers or min(cores, DEFAULT_THREADS)) if self.threads else 1
        workers = self.workers or min(cores, DEFAULT_PROCESSES)
        pace = _Pace(total)
        first_blocks = pace.until_long(blocks) if self.processes and workers > 1 else blocks
        yield from pace.timed(_on_threads(first_blocks, threads))
        if not (following := list(islice(blocks, 1))):
            return
        from quickplay_sim.sampling import processes  # short runs have no need of it

        blocks = chain(following, blocks)
        if min(workers, cores) > 1 and processes.can_take(following[0].play):
            jobs = (partial(_run_task, task) for task in pace.tasks(blocks, workers))
            for results in processes.shared_out(jobs, min(workers, cores)):
                yield from results
        else:
            yield from _on_threads(blocks, threads)


class _Pace:
    """This times a run's first blocks. More workers are no help where the time goes on using the results."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._done = 0
        self._waiting = 0.0  # seconds, for the results
        self._start = time.perf_counter()

    def timed(self, results: Iterator[tuple[int, T]]) -> Iterator[tuple[int, T]]:
        asked = time.perf_counter()
        for size, result in results:
            self._done += size
            self._waiting += time.perf_counter() - asked
            yield size, result
            asked = time.perf_counter()

    def _is_long(self) -> bool:
        if self._waiting < max(JUDGED_AFTER, (time.perf_counter() - self._start) / 2):
            return False
        return self._waiting * (self._total - self._done) / self._done > LONG_SECONDS

    def until_long(self, blocks: Iterator[Block[T]]) -> Iterator[Block[T]]:
        while not self._is_long() and (block := next(blocks, None)):
            yield block

    def tasks(self, blocks: Iterator[Block[T]], workers: int) -> Iterator[list[Block[T]]]:
        """Yield runs of blocks that are long enough to be worth sending, and shorter ones as the end comes near."""
        usual = TASK_SECONDS * self._done / self._waiting if self._done else 1
        left = self._total - self._done
        while task := next(_tasks(blocks, min(usual, left / (4 * workers))), None):
            left -= sum(block.size for block in task)
            yield task


def _on_threads(blocks: Iterator[Block[T]], threads: int) -> Iterator[tuple[int, T]]:
    if threads == 1:
        yield from ((size, play()) for size, play in blocks)
    else:
        with ThreadPoolExecutor(threads) as executor:
            yield from _in_order(executor, _tasks(blocks, 1), 4 * threads)


def _watched(executor: Executor) -> Any:
    """Wrap a Dask client or its executor so that it cannot wait for ever, and leave any other as it is."""
    if not any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__):
        return executor
    from quickplay_sim.sampling.cluster import Cluster

    return Cluster(executor)


def _tasks(blocks: Iterable[Block[T]], size: float) -> Iterator[list[Block[T]]]:
    """Yield runs of blocks that add up to `size` or just over."""
    task = []
    filled = 0
    for block in blocks:
        task.append(block)
        filled += block.size
        if filled >= size:
            yield task
            task = []
            filled = 0
    if task:
        yield task


def _run_task(task: list[Block[T]]) -> list[tuple[int, T]]:
    return [(size, play()) for size, play in task]


def _in_order(executor: Executor, tasks: Iterator[list[Block[T]]], ahead: int) -> Iterator[tuple[int, T]]:
    """Yield each block's size and result. Unlike `Executor.map`, this submits only so many tasks ahead."""
    pending: deque[Future[list[tuple[int, T]]]] = deque()
    try:
        while True:
            pending.extend(executor.submit(_run_task, task) for task in islice(tasks, ahead - len(pending)))
            if not pending:
                return
            yield from pending.popleft().result()
    finally:  # on Ctrl-C, drop what has not started
        for future in pending:
            future.cancel()


@dataclass(frozen=True)
class Simulation:
    """A simulation says how many trials to play, from what seed, and where."""

    trials: int
    seed: int
    runner: Runner = Runner()

    def blocks(self, play: Callable[[Bits, int], T], size: int) -> Iterator[T]:
        """Yield the result of `play(bits, trials)` for each block of at most `size` trials."""
        blocks = (
            Block(trials, partial(play, stream(self.seed, "block", number), trials))
            for number, trials in split(self.trials, size)
        )
        return self.runner.run(blocks, self.trials, BLOCKS_PER_TASK * size)

    def among(self, before: int, after: int) -> "Simulation":
        """Return a copy that reports its progress as part of a longer job, with so many trials before and after it."""

        def report(done: int, total: int) -> None:
            work_per_trial = total // self.trials
            self.runner.report(before * work_per_trial + done, (before + after) * work_per_trial + total)

        return replace(self, runner=replace(self.runner, progress=report))
