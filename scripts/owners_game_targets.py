"""Measure how near `calibrate --ratings` brings Quick Play to generated owners' games. Exit with 1 on a miss."""

import argparse
import itertools
import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import special

import quickplay_sim as qp
from quickplay_sim.domain.golfers import IRONS, PUTTS, WOODS, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.shots import ShotRow

FIELD_ALLOWED = 0.05  # strokes a round, under every condition
GOLFERS_ALLOWED = 0.12  # root mean square
PARS = (4, 5, 3, 4, 4, 3, 4, 5, 4) * 2

# Each spot's column, and its outcomes from best to worst with their shares of the scale. `!` is a penalty stroke, and
# outcomes with `|` between them share a throw.
Chart = tuple[int, dict[str, float]]
TEES: dict[int, Chart] = {
    3: (IRONS, {"close|near": 2, "near": 4, "mid": 9, "far": 9, "fringe": 6, "sand": 5, "tee!|fringe": 1}),
    4: (WOODS, {"wedge": 7, "fairway": 15, "rough": 9, "trees": 4, "tee!|rough!": 1}),
    5: (WOODS, {"in reach": 12, "lay-up": 20, "trees|lay-up": 3, "tee!": 1}),
}
OWN: dict[str, Chart] = {
    "in reach": (WOODS, {"mid": 3, "far": 8, "fringe": 9, "sand": 8, "wedge": 7, "wedge!": 1}),
    "lay-up": (WOODS, {"wedge": 22, "fairway": 8, "rough": 6}),
    "wedge": (IRONS, {"holed|close": 1, "close": 4, "near": 10, "mid": 12, "far": 5, "fringe": 4}),
    "fairway": (IRONS, {"close": 2, "near": 6, "mid": 11, "far": 8, "fringe": 5, "sand": 4}),
    "rough": (IRONS, {"near": 3, "mid": 6, "far": 8, "fringe": 10, "sand": 8, "rough!|sand": 1}),
    "trees": (IRONS, {"far": 4, "fringe": 8, "wedge": 20, "trees": 4}),
}
SHARED: dict[str, Chart] = {
    "fringe": (IRONS, {"holed|close": 2, "close": 18, "near": 12, "mid": 4}),
    "sand": (IRONS, {"close": 12, "near": 14, "mid": 8, "sand": 2}),
    "close": (PUTTS, {"holed": 33, "close": 3}),
    "near": (PUTTS, {"holed": 17, "close": 19}),
    "mid": (PUTTS, {"holed": 6, "close": 29, "near": 1}),
    "far": (PUTTS, {"holed|close": 3, "close": 27, "near": 6}),
}


class Case(NamedTuple):
    title: str
    golfers: int = 10
    scale: range = range(1, 37)  # from the best reading to the worst
    marks: int = 0  # the most of each mark on a card
    ratings: str = "one"  # or "arbitrary"
    only_matters: int | None = None  # a column beside which the others' readings count for little
    overlap: bool = False  # the wind's rows replace the hard ground's, so their effects do not add up
    spread: float = 0.2  # of the golfers' skill in a column, in standard deviations of a reading


CASES = (
    Case("1-36"),
    Case("1-36", 50, ratings="arbitrary"),
    Case("1-50, high best, marks", 10, range(50, 0, -1), marks=3, ratings="arbitrary"),
    Case("1-50, marks", 50, range(1, 51), marks=3),
    Case("0-99, high best", 10, range(99, -1, -1)),
    Case("0-99, marks", 50, range(100), marks=3, ratings="arbitrary"),
    Case("1-36, mostly P", 10, only_matters=PUTTS, marks=1),
    Case("1-36, high best, mostly I", 50, range(36, 0, -1), only_matters=IRONS, marks=1),
    Case("1-36, many marks", 50, marks=6),
    Case("1-36, far apart", 50, marks=1, spread=0.45),
    Case("1-36, letters that overlap", overlap=True),
)


def _rows(hole: int | None, spot: str, chart: Chart, case: Case, rng: np.random.Generator) -> Iterator[ShotRow]:
    column, shares = chart
    size = len(case.scale)

    def rows(outcome: str, first: int, beyond: int, letter: str = "", mark: str = "") -> Iterator[ShotRow]:
        ends = case.scale[first], case.scale[beyond - 1]
        parts = outcome.split("|")
        chances = [Fraction(1)] if len(parts) == 1 else [Fraction(1, 6), Fraction(5, 6)]
        for part, chance in zip(parts, chances):
            to = part.rstrip("!")
            yield ShotRow(hole, spot, column, min(ends), max(ends), to, part.count("!"), chance, letter, mark)

    widths = np.array(list(shares.values())) * rng.lognormal(0, 0.3 if hole else 0.1, len(shares))
    edges = np.rint(np.append(0, widths.cumsum()) * size / widths.sum()).astype(int).tolist()
    by_place = [outcome for outcome, width in zip(shares, np.diff(edges)) for _ in range(width)]
    if case.only_matters not in (None, column):
        by_place = rng.permutation(by_place).tolist()
    for outcome, places in itertools.groupby(range(size), by_place.__getitem__):
        run = list(places)
        yield from rows(outcome, run[0], run[-1] + 1)

    step = max(size // 18, 1)
    if hole and column == IRONS:
        yield from rows("near", size // 2, size // 2 + step, letter="A")
        yield from rows("fringe", size // 3, size // 3 + step, letter="b")
        windy = size // 3 if case.overlap else size // 3 - 2 * step
        yield from rows("far", windy, windy + 2 * step, letter="c")
    if spot == "rough":
        yield from rows("wedge", size - 5 * step, size, letter="d")
    if case.marks and hole and column == IRONS:
        yield from rows("close", 0, size, mark="p")
        yield from rows("sand", 0, size, mark="s")


def generated_course(case: Case, rng: np.random.Generator) -> qp.Course:
    charts: list[tuple[int | None, str, Chart]] = [(None, spot, chart) for spot, chart in SHARED.items()]
    for number, par in enumerate(PARS, 1):
        reached = {3: [], 4: ["wedge", "fairway", "rough", "trees"], 5: list(OWN)}[par]
        charts += [(number, "tee", TEES[par]), *((number, spot, OWN[spot]) for spot in reached)]
    conditions = qp.load_course("example").conditions
    rows = [row for hole, spot, chart in charts for row in _rows(hole, spot, chart, case, rng)]
    holes = tuple(Hole(number, par) for number, par in enumerate(PARS, 1))
    return qp.Course("generated", holes, conditions).with_shots(rows)


def generated_golfers(case: Case, rng: np.random.Generator) -> qp.Golfers:
    cards = []
    for number in range(case.golfers):
        skills = case.spread * (0.6 * rng.normal() + 0.8 * rng.normal(size=(3, 1)))
        quantiles = special.ndtr(special.ndtri((np.arange(36) + rng.random((3, 36))) / 36) + skills)
        readings = np.array(case.scale)[(quantiles * len(case.scale)).astype(int)]
        marks = [mark for mark in "ps" for _ in range(rng.integers(case.marks + 1))]
        letters = rng.permutation(marks + [""] * (36 - len(marks))).tolist()
        rating = 10 if case.ratings == "one" else int(rng.integers(1, 21))
        cards.append(GolferCard(f"Golfer {number + 1}", rating, tuple(map(tuple, readings.tolist())), tuple(letters)))
    return qp.Golfers("generated", tuple(cards))


def measure(cases: Sequence[Case], seed: int) -> bool:
    """Print a row for each case, and return whether all of them met the targets."""
    print("| Game | Golfers | Ratings | Their SD | Field, at worst | Unavoidable | Golfers, RMS | Worst golfer |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    are_met = True
    for case in cases:
        rng = np.random.default_rng([seed, CASES.index(case)])
        result = qp.calibrate(generated_course(case, rng), generated_golfers(case, rng), ratings=True)
        field = result.after.conditions["difference"].abs().max()
        misses = result.after.golfers["difference"]
        golfers = np.sqrt((misses**2).mean())
        are_met &= (field <= FIELD_ALLOWED or case.overlap) and golfers <= GOLFERS_ALLOWED
        figures = " | ".join(f"{each:.3f}" for each in (field, result.unavoidable_miss, golfers, misses.abs().max()))
        spread = result.after.golfers["reference"].std()
        print(f"| {case.title} | {case.golfers} | {case.ratings} | {spread:.1f} | {figures} |", flush=True)
    return are_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=int, help=f"rows of the table, 1 to {len(CASES)}; by default, all")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    return int(not measure([CASES[number - 1] for number in arguments.cases] or CASES, arguments.seed))


if __name__ == "__main__":
    sys.exit(main())
