"""Every speed and memory target, as ratios measured in one run. Exits with 1 if any is missed.

    python benchmarks/run.py [engine] [solver] [memory] [shots] [calibrate] [betting] [odds] [report] [growth]
                             [reading] [design] [sweep] [seasons] [app] [books] [start] [others]

A shared machine's speed drifts, so the two sides of a ratio take turns. The figure is the median of those pairs.
"""

import gc
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import editing
import icepool_peer
import layout_writers
import numba_peer
import numpy as np
import tuned_numba
from released import ROOT, compile_package, interpreter, quickplay, release_1_0_0

import quickplay_sim as qp
from quickplay_sim.files.saved.betting_games import save_betting_game
from quickplay_sim.files.writing.output import Output
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.race.table import Entry, EntryKind, LiveBetting, Players
from quickplay_sim.scoring.study import Study

Row = tuple[str, list[float], str]  # a measure, its values and its target, such as ">= 15"
Speed = Callable[[], float]  # runs a job, and gives its work a second
YARDSTICK = "import plain_numpy; print(plain_numpy.holes_per_second())"


def speed(job: Callable[[], object], work: float = 1, times: int = 1) -> Speed:
    """`times` makes a short job last about as long as the one that it is set beside."""

    def timed() -> float:
        start = time.perf_counter()
        for _ in range(times):
            job()
        return times * work / (time.perf_counter() - start)

    return timed


def ratios(first: Speed, second: Speed, pairs: int = 5) -> list[float]:
    return [first() / second() for _ in range(pairs)]


def in_new_process(code: str) -> float:
    here = Path(__file__).parent
    return float(subprocess.run([sys.executable, "-c", code], cwd=here, capture_output=True, check=True).stdout)


def peak_megabytes(call: str) -> float:
    """Of a whole process, imports included. It runs as a grandchild, so that it inherits no peak from this one."""
    job = f"import quickplay_sim as qp; {call}"
    code = f"import resource, subprocess, sys; subprocess.run([sys.executable, '-c', {job!r}], check=True); "
    peak = in_new_process(code + "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _peak_bytes(job: Callable[[], object]) -> int:
    """What the job itself allocates, which imports cannot hide."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def yardstick() -> float:
    return in_new_process(YARDSTICK)


def _card_sets() -> Iterator[tuple[qp.Course, qp.Golfers]]:
    yield qp.load_course("example"), qp.load_golfers("example")
    yield qp.load_course("pinehurst"), qp.load_golfers("tour-2024")


@contextmanager
def _then_and_now() -> Iterator[Callable[..., tuple[Speed, Speed]]]:
    """From a line of Python to its speed in 1.0.0 and today, after one run to warm each."""
    with release_1_0_0() as old, interpreter(old, "1.0.0") as then, interpreter(ROOT, qp.__version__) as now:

        def speeds(line: str, work: float = 1, *, today: str = "") -> tuple[Speed, Speed]:
            both = (lambda: work / then(line)), (lambda: work / now(today or line))
            for each in both:
                each()
            return both

        yield speeds


def engine() -> Iterator[Row]:
    with _then_and_now() as speeds:
        for course, golfers in (("example", "example"), ("pinehurst", "tour-2024")):
            names = qp.load_golfers(golfers).names[:10]
            call = f"qp.score({course!r}, {golfers!r}, golfer={names!r}, rounds=3_000_000, seed=1, workers=%d)"
            (old_one, one), (old_two, two) = (speeds(call % workers, 18 * 3_000_000 * 10) for workers in (1, 2))
            title = f"Quick Play on {course}"
            yield f"{title}, one worker / 1.0.0's", ratios(one, old_one, 7), ">= 1.8"
            yield f"{title}, one worker / tuned numba loop", ratios(one, tuned_numba.holes_per_second), ">= 0.7"
            yield f"{title}, one worker / yardstick", ratios(one, yardstick), ">= 15"
            yield f"{title}, two workers / 1.0.0's two", ratios(two, old_two, 7), ">= 1.5"
            yield f"{title}, two workers / one", ratios(two, one, 7), ""
    yield "Tuned numba loop / yardstick", ratios(tuned_numba.holes_per_second, yardstick), ""
    yield "Plain numba loop / yardstick", ratios(numba_peer.holes_per_second, yardstick), ""
    drawing = speed(partial(np.random.SFC64(0).random_raw, 2**18), 2**21, 500)  # the engine takes a byte a hole
    yield "Drawing the random bits alone / yardstick", ratios(drawing, yardstick), ""


def _icepool(course: qp.Course, golfers: qp.Golfers) -> None:
    for card in golfers:
        icepool_peer.rolled_round_die(course, card)


def _solve(course: qp.Course, golfers: qp.Golfers) -> None:
    Study(course, golfers).solve(QUICK_PLAY)  # a new study, which has nothing solved


def solver() -> Iterator[Row]:
    for course, golfers in _card_sets():
        ours = speed(partial(_solve, course, golfers), times=50)
        theirs = speed(partial(_icepool, course, golfers))
        yield f"Exact solver / icepool, {course.name} with {len(golfers)} golfers", ratios(ours, theirs, 3), ">= 100"


def memory() -> Iterator[Row]:
    yield "A billion holes, peak MB", [peak_megabytes("qp.score(golfer='Rory McIlroy', rounds=55_555_556)")], "<= 300"
    streamed = "import os; qp.sample(golfer='Rory McIlroy', rounds=55_555_556, out=open(os.devnull, 'wb'))"
    yield "A billion holes streamed as CSV, peak MB", [peak_megabytes(streamed)], "<= 300"
    yield "3.3 billion holes for tour-2024, peak MB", [peak_megabytes("qp.score(rounds=1_000_000)")], "<= 300"


def shots() -> Iterator[Row]:
    course, golfers = qp.load_course(), qp.load_golfers().select("Rory McIlroy")
    run = partial(qp.score, course, golfers, game="shots", rounds=1_000_000, seed=1, workers=1)
    yield "Shot by shot, one worker / yardstick", ratios(speed(run, 18e6), yardstick), ">= 0.5"


def calibrate() -> Iterator[Row]:
    times = ratios(yardstick, speed(partial(qp.calibrate, fresh=True), 1e9), 3)
    yield "Time to calibrate for tour-2024 / yardstick's for a billion holes", times, "<= 1"


def betting() -> Iterator[Row]:
    with _then_and_now() as speeds:
        for players in (2, 6, 12):
            then, now = speeds(f"qp.bet({players}, deals=500_000, seed=1, workers=1)")
            yield f"Betting deals for {players} players, one worker / 1.0.0's", ratios(now, then), ">= 1.5"
    rolls = 500_000 * qp.bet(6).totals["rolls"]  # qualifying rolls are thrown too, but not counted
    simulated, exact = (
        speed(partial(qp.bet, 6, deals=500_000, seed=1, workers=1), rolls),
        speed(partial(qp.bet, 6), 2e7),
    )
    yield "Betting rolls, one worker / yardstick", ratios(simulated, yardstick), ">= 1"
    yield "Time to solve a deal / yardstick's for 20 million holes", ratios(yardstick, exact), "<= 1"


def odds() -> Iterator[Row]:
    run = partial(qp.tournament_odds, qp.load_course(), qp.load_golfers(), seed=1, workers=1)
    golfers = run(events=200_000).golfers
    holes = 200_000 * 36 * (len(golfers) + golfers["made_cut"].sum())  # only the rounds that are played
    yield (
        "Tournament odds, one worker / yardstick",
        ratios(speed(partial(run, events=200_000), holes), yardstick),
        ">= 30",
    )
    few, many = (_peak_bytes(partial(run, events=events)) for events in (100_000, 1_000_000))
    yield "Tournament odds, peak memory at ten times the events", [many / few], "<= 1.05"


def report() -> Iterator[Row]:
    with release_1_0_0() as old, tempfile.TemporaryDirectory() as folder:
        if "1.0.0" not in quickplay(old, "--version"):
            sys.exit("The unpacked release is not the code that runs.")
        then, now = (
            speed(partial(quickplay, tree, "report", "--seed", "1", "--out", f"{folder}/{name}"))
            for tree, name in ((old, "then"), (ROOT, "now"))
        )
        yield "Time for `quickplay report`, whole process / 1.0.0's", ratios(then, now, 9), "<= 0.6"


def design() -> Iterator[Row]:
    """From averages, for the whole of tour-2024, with the layout, the check and the PDF."""
    scorecard = str(ROOT / "tests" / "data" / "cases" / "owner" / "averages.csv")
    with release_1_0_0() as old, tempfile.TemporaryDirectory() as folder:
        out = ("--out", folder, "--force")
        then = speed(partial(quickplay, old, "calibrate", "--fresh", *out))
        for flags in ((), ("--rows", "12")):
            now = speed(partial(quickplay, ROOT, "design", scorecard, *flags, *out))
            yield (
                f"Time for `{' '.join(['design', *flags])}` / 1.0.0's `calibrate --fresh`",
                ratios(then, now, 3),
                "<= 5",
            )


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


def growth() -> Iterator[Row]:
    jobs: dict[str, Callable[[dict[str, Path]], object]] = {
        "score": lambda files: qp.score(files["course"], files["golfers"]),
        "check --against": lambda files: qp.check(**files),
        "check": lambda files: qp.check(files["course"], files["golfers"]),
    }
    sizes = {"usual": (1, 1, 1), "golfers": (10, 1, 1), "holes": (1, 10, 1), "scorecards": (1, 1, 10)}
    with tempfile.TemporaryDirectory() as folder:
        files = {name: _inputs(Path(folder) / name, *size) for name, size in sizes.items()}
        for command, job in jobs.items():
            usual = partial(job, files["usual"])
            for name in list(sizes)[1 : 4 if "against" in command else 3]:
                large, title = partial(job, files[name]), f"`{command}` with ten times the {name}"
                times, pairs = (2, 3) if command == "check" else (10, 9)  # solving the long game takes seconds
                yield f"{title}: time", ratios(speed(usual, times=times), speed(large), pairs), "<= 10"
                yield f"{title}: memory", [_peak_bytes(large) / _peak_bytes(usual)], "<= 10"


def _saved_betting_game(path: Path, deals: int) -> Path:
    company = Players(("Ann", "Bob", "Cy", "Di"), qp.BettingRules(), real_cards=False, seed=1)
    entries = []
    for deal in qp.play_deal(4, deals=deals, seed=1).deals:
        entries += [*(Entry(EntryKind.DICE, turn.throw) for turn in deal.turns), Entry(EntryKind.DEAL)]
    save_betting_game(LiveBetting.start(company, entries[:-1]), Output.at(path, force=False))
    return path


def books() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = (_saved_betting_game(Path(folder) / f"{deals}.json", deals) for deals in (99, 990))
        times = ratios(speed(partial(qp.books, short), times=10), speed(partial(qp.books, long)), 3)
        yield "Opening a betting game with ten times the deals: time", times, "<= 12"


def _best_of_3(timed: Speed) -> Speed:
    """For jobs so short that one pause of the machine would decide the ratio."""
    return lambda: max(timed() for _ in range(3))


def reading() -> Iterator[Row]:
    """The target is about ten times, which is taken as 12 at most."""
    for layout in layout_writers.LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            few, many = (layout_writers.job(layout, Path(folder) / str(times), times) for times in (1, 10))
            few()  # imports
            gc.collect()
            gc.freeze()  # or a sweep of the libraries' objects, which has a fixed cost, lands on one side or the other
            title = f"Reading ten times the rows, {layout.name}"
            yield f"{title}: time", ratios(_best_of_3(speed(few, times=10)), _best_of_3(speed(many))), "<= 12"
            yield f"{title}: memory", [_peak_bytes(many) / _peak_bytes(few)], "<= 12"


def sweep() -> Iterator[Row]:
    courses = ["augusta", "kapalua", "pinehurst", "sawgrass"]
    title = "Time to sweep 4 courses, tour-2024, every condition and 20 ratings / 1.0.0's `score`"
    with _then_and_now() as speeds:
        then, now = speeds("qp.score()", today=f"qp.sweep({courses}, ratings='1-20', by_conditions=True)")
        yield title, ratios(then, now, 9), "<= 5"
    flags = [*(f"--course={course}" for course in courses), "--ratings=1-20", "--by-conditions"]
    with release_1_0_0() as old:
        for form in ("table", "csv", "json"):
            then = speed(partial(quickplay, old, "score", "--format", form))
            now = speed(partial(quickplay, ROOT, "sweep", *flags, "--format", form))
            yield f"The same as whole processes, with `--format {form}`", ratios(then, now), "<= 5"


def seasons() -> Iterator[Row]:
    """The shipped season has 45 events. 1.0.0 can play them only as one call of 45,000, or as 45 calls of 1,000."""
    today = "qp.season_odds(seasons=1000, seed=1, workers=1)"
    one_call = "qp.tournament_odds(events=45_000, seed=1, workers=1)"
    each_event = "for seed in range(45): qp.tournament_odds(events=1000, seed=seed, workers=1)"
    with _then_and_now() as speeds:
        for how, line in (("on one course", one_call), ("event by event", each_event)):
            yield (
                f"Time for 1,000 seasons / 1.0.0's odds for as many events, {how}",
                ratios(*speeds(line, today=today), 3),
                "<= 2",
            )
        then, few = speeds(one_call.replace("45_000", "450_000"), today=today.replace("1000", "10_000"))
        yield "Time for 10,000 seasons / 1.0.0's odds for as many events, on one course", ratios(then, few, 3), "<= 2"
    few_seasons, many = (
        peak_megabytes(f"qp.season_odds(seasons={count}, seed=1, workers=1)") for count in (1000, 10_000)
    )
    yield "Seasons, peak memory at ten times as many", [many / few_seasons], "<= 1.05"


def app() -> Iterator[Row]:
    with release_1_0_0() as old, editing.editor() as editor:
        times = ratios(speed(partial(quickplay, old, "check")), speed(editor.edit, times=20))
        yield "Time for the app to save an edit and give its page / 1.0.0's `quickplay check`", times, "<= 0.1"
        before = editor.megabytes()
        for _ in range(1000):
            editor.edit()
        yield "The app's memory after 1,000 more edits / before them", [editor.megabytes() / before], "<= 1.1"


def start() -> Iterator[Row]:
    compile_package(ROOT)
    importing = speed(partial(subprocess.run, [sys.executable, "-c", "import numpy, pandas"], check=True))
    times = ratios(importing, speed(partial(quickplay, ROOT, "score")), 15)
    yield "Time for `quickplay score`, whole process / importing numpy and pandas", times, "<= 1.6"


OTHER_CALLS = (
    "score()",
    "score(rounds=100, seed=1)",
    "score(rounds=10_000, seed=1)",
    "score(rounds=100_000, seed=1)",
    "score(golfers='example', rounds=10_000, by_conditions=True, seed=1)",
    "score(game='shots')",
    "score(golfers='example', game='shots', rounds=100_000, seed=1)",
    "compare()",
    "check()",
    "bet(6)",
    "evening(6, 12, evenings=30_000, seed=1)",
    "tournament(seed=1)",
    "tournament_odds(events=50_000, seed=1)",
)


def others() -> Iterator[Row]:
    """No slower, to within the tenth by which such a median varies."""
    with _then_and_now() as speeds:
        for call in OTHER_CALLS:
            yield f"Time for `{call}` / 1.0.0's", ratios(*speeds(f"qp.{call}"), 7), "<= 1.1"


def _figure(value: float) -> str:
    return f"{value:.{0 if value > 99 else 1 if value > 3 else 2}f}"


def main(names: list[str]) -> int:
    every_part = (engine, solver, memory, shots, calibrate, betting, odds, report, growth, reading, design)
    parts = {part.__name__: part for part in (*every_part, sweep, seasons, app, books, start, others)}
    if set(names) - set(parts):
        sys.exit(__doc__)
    print(f"Yardstick: {yardstick() / 1e6:.1f} million holes a second\n")
    print("| Measure | Median | Range | Target |\n|---|--:|--:|---|")
    missed = False
    for name in names or parts:
        for measure, values, target in parts[name]():
            median = float(np.median(values))
            short = bool(target) and (median - float(target[3:])) * (1 if target[0] == ">" else -1) < 0
            missed |= short
            spread = f"{_figure(min(values))} to {_figure(max(values))}" if len(values) > 1 else ""
            verdict = f"{target} MISSED" if short else target
            print(f"| {measure} | {_figure(median)} | {spread} | {verdict} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
