"""Every speed and memory target, as ratios measured in one run. Exits with 1 if any is missed.

    python benchmarks/run.py [engine] [solver] [memory] [shots] [calibrate] [betting] [odds] [growth]

Each time is the best of several, since a busy machine only ever slows a run down.
"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import icepool_peer
import numba_peer
import numpy as np

import quickplay_sim as qp
from quickplay_sim.games.quickplay.solver import solve

Row = tuple[str, float, str]  # a measure, its value and its target, such as ">= 15"
YARDSTICK = "import plain_numpy; print(plain_numpy.holes_per_second())"


def seconds(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """The jobs take turns, so that a slow spell falls on all of them."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for place, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


def in_new_process(code: str) -> float:
    here = Path(__file__).parent
    return float(subprocess.run([sys.executable, "-c", code], cwd=here, capture_output=True, check=True).stdout)


def peak_megabytes(call: str) -> float:
    """Of a whole process, imports included. It runs as a grandchild, so that it inherits no peak from this one."""
    job = f"import quickplay_sim as qp; {call}"
    code = f"import resource, subprocess, sys; subprocess.run([sys.executable, '-c', {job!r}], check=True); "
    peak = in_new_process(code + "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def engine(yardstick: float) -> Iterator[Row]:
    for name, golfers in (("example", qp.load_golfers("example")), ("pinehurst", qp.load_golfers())):
        course, golfers = qp.load_course(name), golfers.select(golfers.names[:10])
        run = partial(qp.score, course, golfers, rounds=2_000_000, seed=1)
        one, two = seconds(partial(run, workers=1), partial(run, workers=2), repeats=7)
        holes = 18 * 2_000_000 * len(golfers)
        yield f"Quick Play on {name}, one worker / yardstick", holes / one / yardstick, ">= 15"
        yield f"Quick Play on {name}, two workers / one", one / two, ">= 1.5"
    yield "Plain numba loop / yardstick", max(numba_peer.holes_per_second() for _ in range(3)) / yardstick, ""
    bits = np.random.SFC64(0)  # the engine takes 16 bits a hole
    (drawing,) = seconds(lambda: [bits.random_raw(2**19)[0] for _ in range(100)])
    yield "Drawing the random bits alone / yardstick", 100 * 2**21 / drawing / yardstick, ""
    warm = max(in_new_process(f"import numpy; numpy.empty(2**21); {YARDSTICK}") for _ in range(3))
    yield "Yardstick after freeing a large array / yardstick", warm / yardstick, ""


def solver(_: float) -> Iterator[Row]:
    for name, golfers in (("example", qp.load_golfers("example")), ("pinehurst", qp.load_golfers())):
        course = qp.load_course(name)
        (ours,) = seconds(partial(solve, course, golfers, course.conditions.chances(qp.Conditions())), repeats=20)
        (theirs,) = seconds(
            partial(lambda c, g: [icepool_peer.rolled_round_die(c, card) for card in g], course, golfers), repeats=1
        )
        yield f"Exact solver / icepool, {name} with {len(golfers)} golfers", theirs / ours, ">= 100"


def memory(_: float) -> Iterator[Row]:
    yield "A billion holes, peak MB", peak_megabytes("qp.score(golfer='Rory McIlroy', rounds=55_555_556)"), "<= 300"
    yield "3.3 billion holes for tour-2024, peak MB", peak_megabytes("qp.score(rounds=1_000_000)"), "<= 300"


def shots(yardstick: float) -> Iterator[Row]:
    course, golfers = qp.load_course(), qp.load_golfers().select("Rory McIlroy")
    (taken,) = seconds(lambda: qp.score(course, golfers, game="shots", rounds=1_000_000, seed=1, workers=1), repeats=3)
    yield "Shot by shot, one worker / yardstick", 18e6 / taken / yardstick, ">= 0.5"


def calibrate(yardstick: float) -> Iterator[Row]:
    (taken,) = seconds(lambda: qp.calibrate(fresh=True), repeats=1)
    yield "Time to calibrate for tour-2024 / yardstick's for a billion holes", taken / (1e9 / yardstick), "<= 1"


def betting(yardstick: float) -> Iterator[Row]:
    simulated, exact = seconds(lambda: qp.bet(6, deals=500_000, seed=1, workers=1), lambda: qp.bet(6), repeats=3)
    rolls = 500_000 * qp.bet(6).totals["rolls"]  # qualifying rolls are thrown too, but not counted
    yield "Betting rolls, one worker / yardstick", rolls / simulated / yardstick, ">= 1"
    yield "Time to solve a deal / yardstick's for 20 million holes", exact / (2e7 / yardstick), "<= 1"


def odds(yardstick: float) -> Iterator[Row]:
    run = partial(qp.tournament_odds, qp.load_course(), qp.load_golfers(), events=200_000, seed=1, workers=1)
    (taken,) = seconds(run, repeats=3)
    golfers = run().golfers
    holes = 200_000 * 36 * (len(golfers) + golfers["made_cut"].sum())  # only the rounds that are played
    yield "Tournament odds, one worker / yardstick", holes / taken / yardstick, ">= 30"
    few, many = (peak_megabytes(f"qp.tournament_odds(events={events}, workers=1)") for events in (100_000, 1_000_000))
    yield "Tournament odds, peak memory at ten times the events", many / few, "<= 1.05"


def _inputs(folder: Path, golfers: int, holes: int, scorecards: int) -> dict[str, Path]:
    """Files with so many times the usual golfers, holes and scorecards."""
    course, tour = qp.load_course(), qp.load_golfers()
    course = replace(course, holes=tuple(replace(h, number=n) for n, h in enumerate(course.holes * holes, 1)))
    cards = (replace(card, name=f"{card.name} {copy}") for copy in range(golfers) for card in tour)
    field = qp.Golfers("field", tuple(cards))
    qp.export(folder, course=course, golfers=field)
    played = (
        qp.tournament(course, field, golfer=field.names[:115], cut=0, seed=event).scorecards.assign(event=event)
        for event in range(scorecards)
    )
    (folder / "played").mkdir()
    lines = (each.to_csv(index=False, header=not event) for event, each in enumerate(played))
    (folder / "played" / "scores.csv").write_text("".join(lines), encoding="utf-8")
    return {"course": folder, "golfers": folder / "golfers.csv", "against": folder / "played" / "scores.csv"}


def _cost(job: Callable[[], object]) -> np.ndarray:
    (taken,) = seconds(job, repeats=3)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([taken, peak])


def growth(_: float) -> Iterator[Row]:
    jobs: dict[str, Callable[[dict[str, Path]], object]] = {
        "score": lambda files: qp.score(files["course"], files["golfers"]),
        "check --against": lambda files: qp.check(**files),
        "check": lambda files: qp.check(files["course"], files["golfers"]),
    }
    sizes = {"usual": (1, 1, 1), "golfers": (10, 1, 1), "holes": (1, 10, 1), "scorecards": (1, 1, 10)}
    with tempfile.TemporaryDirectory() as folder:
        files = {name: _inputs(Path(folder) / name, *size) for name, size in sizes.items()}
        for command, job in jobs.items():
            usual = _cost(partial(job, files["usual"]))
            for name in list(sizes)[1 : 4 if "against" in command else 3]:
                taken, peak = _cost(partial(job, files[name])) / usual
                yield f"{command} with ten times the {name}: time", taken, "<= 10"
                yield f"{command} with ten times the {name}: memory", peak, "<= 10"


def main(names: list[str]) -> int:
    parts = {part.__name__: part for part in (engine, solver, memory, shots, calibrate, betting, odds, growth)}
    if set(names) - set(parts):
        sys.exit(__doc__)
    yardstick = max(in_new_process(YARDSTICK) for _ in range(3))
    print(f"Yardstick: {yardstick / 1e6:.1f} million holes a second\n\n| Measure | Value | Target |\n|---|--:|---|")
    missed = False
    for name in names or parts:
        for measure, value, target in parts[name](yardstick):
            short = bool(target) and float(value - float(target[3:])) * (1 if target[0] == ">" else -1) < 0
            missed |= short
            print(
                f"| {measure} | {value:.{0 if value > 99 else 1 if value > 3 else 2}f} | {target}{' MISSED' * short} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
