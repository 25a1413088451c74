"""Running a simulation's blocks on threads or on any executor, in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.sampling.dice import Bits, stream

T = TypeVar("T")
Progress = Callable[[int, int], None]  # called with the work done and the work in all

PART_STEPS = 100  # steps of progress in each part of a long job
DEFAULT_THREADS = 4  # more mostly wait for the interpreter, and each holds a block in memory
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
        for size, result in self._results(blocks, task_size):
            done += size
            self.report(done, total)
            yield result

    def _results(self, blocks: Iterable[Block[T]], task_size: int) -> Iterator[tuple[int, T]]:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        workers = self.workers or min(cores, DEFAULT_THREADS)
        if self.executor:
            yield from _in_order(_watched(self.executor), _tasks(blocks, task_size), max(TASKS_AHEAD, 2 * workers))
        elif workers == 1:
            yield from ((size, play()) for size, play in blocks)
        else:
            with ThreadPoolExecutor(workers) as threads:
                yield from _in_order(threads, _tasks(blocks, 1), 4 * workers)


def _watched(executor: Executor) -> Any:
    """Wrap a Dask client or its executor so that it cannot wait for ever, and leave any other as it is."""
    if not any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__):
        return executor
    from quickplay_sim.sampling.cluster import Cluster

    return Cluster(executor)


def _tasks(blocks: Iterable[Block[T]], size: int) -> Iterator[list[Block[T]]]:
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
