"""The waits that users feel. Commands are timed as whole processes."""

import tempfile
from collections.abc import Iterator
from functools import partial

import editing
from measuring import ROOT, Row, peak_megabytes, python, ratios, seconds, wait

import quickplay_sim as qp
from quickplay_sim.files.shipped import tour_courses

quickplay = partial(python, "-m", "quickplay_sim")


def start() -> Iterator[Row]:
    times = ratios(seconds(partial(quickplay, "score")), seconds(partial(python, "-c", "import numpy, pandas")), 15)
    yield Row("Time for `quickplay score` / importing numpy and pandas", times, at_most=1.6)


def report() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield wait("for `quickplay report`", partial(quickplay, "report", "--seed=1", "--out", folder), at_most=8)


def app() -> Iterator[Row]:
    with editing.editor() as editor:
        yield wait("for the app to save an edit and redraw", editor.edit, at_most=0.3, times=20)


def design() -> Iterator[Row]:
    """Design from averages for the whole of tour-2024, with the layout, the check and the PDF."""
    scorecard = str(ROOT / "tests" / "data" / "cases" / "owner" / "averages.csv")
    with tempfile.TemporaryDirectory() as folder:
        run = partial(quickplay, "design", scorecard, "--rows=12", "--out", folder, "--force")
        yield wait("for `quickplay design --rows 12`", run, at_most=50, pairs=1)


def sweep() -> Iterator[Row]:
    courses = [f"--course={course}" for course in ("augusta", "kapalua", "pinehurst", "sawgrass")]
    run = partial(quickplay, "sweep", *courses, "--ratings=1-20", "--by-conditions", "--format=csv")
    yield wait("for `quickplay sweep` of 4 courses, 20 ratings and every condition, as CSV", run, at_most=7)


def _check(course: str) -> None:
    quickplay("check", "--course", course)


def whole_set() -> Iterator[Row]:
    """Set one `check` of the tour's courses against a command for each, of which every fourth is timed."""
    courses = tour_courses()
    sample = courses[::4]
    together = seconds(partial(_check, "all"))
    sampled = seconds(lambda: list(map(_check, sample)))
    values = ratios(together, lambda: sampled() * len(courses) / len(sample), 3)
    yield Row(f"Time for `quickplay check --course all` / {len(courses)} commands", values, at_most=0.5)
    yield Row("Peak MB for a check of all the courses", [peak_megabytes("qp.check('all')")], at_most=500)


def deal() -> Iterator[Row]:
    yield wait("to solve a betting deal", partial(qp.bet, 6), at_most=1)
