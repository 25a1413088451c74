"""Running a simulation's blocks on threads or on any executor, in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar, cast

import numpy as np

from quickplay_sim.domain import given, limits
from quickplay_sim.sampling.dice import Bits, stream

T = TypeVar("T", covariant=True)
Progress = Callable[[int, int], None]  # called with the work done and the work in all

# An outside executor pays for each task, and does not say how many workers it has.
PART_STEPS = 100
REMOTE_BLOCKS, REMOTE_WINDOW = 4, 128
DEFAULT_THREADS = 4  # more mostly wait for the interpreter, and each holds a block in memory

# glibc gives freed memory back to the system, and faults it in again for the next block, which takes longer than the
# block's work. Once it has seen a larger piece freed, it keeps twice that much: see M_MMAP_THRESHOLD in mallopt(3).
np.empty(24 * 2**20, np.uint8)


class Block(Protocol[T]):
    """A fixed share of a simulation. It carries its own seed and can be pickled."""

    @property
    def size(self) -> int: ...

    def __call__(self) -> T: ...


def split(total: int, size: int) -> Iterator[tuple[int, int]]:
    """The number and size of each block."""
    return ((number, min(size, total - start)) for number, start in enumerate(range(0, total, size)))


def _batches(blocks: Iterable[Block[T]], size: int) -> Iterator[list[Block[T]]]:
    """Runs of blocks that add up to `size` or just over."""
    batch, filled = [], 0
    for block in blocks:
        batch.append(block)
        filled += block.size
        if filled >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _run_batch(batch: list[Block[T]]) -> list[T]:
    return [block() for block in batch]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Runner:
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
        if callable(self.progress):
            self.progress(done, total)

    def part(self, done: int, parts: int) -> Callable[[float], None]:
        """For the next of several long parts: a function that is told what share of it is done. It never goes back."""
        furthest = 0.0

        def report(share: float) -> None:
            nonlocal furthest
            furthest = max(furthest, share)
            self.report(done * PART_STEPS + int(furthest * PART_STEPS), parts * PART_STEPS)

        return report

    def run(self, blocks: Iterable[Block[T]], total: int, task: int) -> Generator[T, None, None]:
        """Each block's result, in the blocks' order, so that even sums of floats repeat.

        `task` is the work that an outside executor is sent at once.
        """
        done = 0
        for block, result in self._results(blocks, task):
            done += block.size
            self.report(done, total)
            yield result

    def _results(self, blocks: Iterable[Block[T]], task: int) -> Iterator[tuple[Block[T], T]]:
        workers = self.workers or min(_cores(), DEFAULT_THREADS)
        if self.executor:
            yield from _in_order(_watched(self.executor), _batches(blocks, task), max(REMOTE_WINDOW, 2 * workers))
        elif workers == 1:
            yield from ((block, block()) for block in blocks)
        else:
            with ThreadPoolExecutor(workers) as threads:
                yield from _in_order(threads, _batches(blocks, 1), 4 * workers)


def _watched(executor: Executor) -> Executor:
    if not any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__):
        return executor
    from quickplay_sim.sampling.cluster import Cluster

    return cast(Executor, Cluster(executor))


def _in_order(executor: Executor, batches: Iterator[list[Block[T]]], window: int) -> Iterator[tuple[Block[T], T]]:
    pending: deque[tuple[list[Block[T]], Future[list[T]]]] = deque()
    try:
        while True:
            while len(pending) < window and (batch := next(batches, None)):
                pending.append((batch, executor.submit(_run_batch, batch)))
            if not pending:
                return
            batch, future = pending.popleft()
            yield from zip(batch, future.result())
    finally:  # on Ctrl-C, drop what has not started
        for _, future in pending:
            future.cancel()


@dataclass(frozen=True)
class _Seeded(Generic[T]):
    play: Callable[[Bits, int], T]
    seed: int
    number: int
    size: int

    def __call__(self) -> T:
        return self.play(stream(self.seed, "block", self.number), self.size)


@dataclass(frozen=True)
class Simulation:
    """How many trials to play, from what seed, and where."""

    trials: int
    seed: int
    runner: Runner = Runner()

    def blocks(self, play: Callable[[Bits, int], T], size: int) -> Iterator[T]:
        """The results of trials of one kind, in blocks of a fixed size. That size is part of what a seed means."""
        blocks = (_Seeded(play, self.seed, *each) for each in split(self.trials, size))
        return self.runner.run(blocks, self.trials, REMOTE_BLOCKS * size)

    def among(self, before: int, after: int) -> "Simulation":
        """Its progress is reported as part of a longer job, with so many trials before it and after it."""

        def report(done: int, total: int) -> None:
            each = total // self.trials
            self.runner.report(before * each + done, (before + after) * each + total)

        return replace(self, runner=replace(self.runner, progress=report))
