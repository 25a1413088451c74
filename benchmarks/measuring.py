"""Timing and weighing jobs. A machine's speed drifts, so the two sides of a ratio take turns."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
WAIT_HOLES = 20_000_000  # a wait is set against the yardstick's time for so many holes, which is about a second
Job = Callable[[], object]
Measure = Callable[[], float]


class Row(NamedTuple):
    title: str
    values: list[float]
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        median = statistics.median(self.values)
        if self.at_least is not None:
            return median < self.at_least
        return self.at_most is not None and median > self.at_most

    def __str__(self) -> str:
        spread = f"{_figure(min(self.values))} to {_figure(max(self.values))}" if len(self.values) > 1 else ""
        target = ""
        if self.at_least is not None:
            target = f">= {self.at_least:g}"
        elif self.at_most is not None:
            target = f"<= {self.at_most:g}"
        if self.missed:
            target += " MISSED"
        return f"| {self.title} | {_figure(statistics.median(self.values))} | {spread} | {target} |"


def _figure(value: float) -> str:
    if value > 99:
        return f"{value:.0f}"
    return f"{value:.1f}" if value > 3 else f"{value:.2f}"


def print_table(rows: Iterable[Row]) -> int:
    """Print each row as it is measured, and return an exit status of 1 if any missed its target."""
    print("| Measure | Median | Range | Target |\n|---|--:|--:|---|")
    missed = False
    for row in rows:
        print(row, flush=True)
        missed |= row.missed
    return int(missed)


def seconds(job: Job, times: int = 1) -> Measure:
    """Return a measure of a job's time. `times` repeats a short job, to last about as long as the other side."""

    def measure() -> float:
        start = time.perf_counter()
        for _ in range(times):
            job()
        return (time.perf_counter() - start) / times

    return measure


def speed(job: Job, work: float) -> Measure:
    """Return a measure of a job's work a second."""
    return lambda: work / seconds(job)()


def ratios(first: Measure, second: Measure, pairs: int = 5) -> list[float]:
    return [first() / second() for _ in range(pairs)]


def python(*arguments: str) -> str:
    """Run a new Python process on this checkout's package, and return what it prints."""
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


def yardstick() -> float:
    """Return the holes a second of `plain_numpy.py`, in a fresh process."""
    return float(python("-c", "from benchmarks import plain_numpy; print(plain_numpy.holes_per_second())"))


def wait(what: str, job: Job, at_most: float, times: int = 1, pairs: int = 3) -> Row:
    """Measure a job's time against the yardstick's."""
    values = ratios(seconds(job, times), lambda: WAIT_HOLES / yardstick(), pairs)
    return Row(f"Time {what} / yardstick's for {WAIT_HOLES // 10**6} million holes", values, at_most=at_most)


def peak_megabytes(call: str) -> float:
    """Return a whole process's peak memory. It runs as a grandchild, so that it inherits no peak from this one."""
    job = f"import quickplay_sim as qp; {call}"
    code = f"import resource, subprocess, sys; subprocess.run([sys.executable, '-c', {job!r}], check=True); "
    peak = float(python("-c", code + "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"))
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def peak_bytes(job: Job) -> int:
    """Return the most that a job itself allocates, which imports cannot hide."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
