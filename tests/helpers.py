"""Generated cards, recorded scores and the one statistical harness."""

import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from scipy import stats

import quickplay_sim as qp
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell, parse_cell
from quickplay_sim.domain.conditions import Condition, ConditionsTable, Kind
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.holes import Hole, HoleCard, Span
from quickplay_sim.games.quickplay.solver import solve_holes

# The suite makes about a thousand comparisons, so at this level sound code fails one for 1 seed in 100.
ALPHA = 1e-5
SIGMAS = float(stats.norm.isf(ALPHA / 2))
EXAMPLE = ("--course", "example", "--golfers", "example")
DATA = Path(__file__).parent / "data"
OWNER = DATA / "cases" / "owner"
AWKWARD = ('<b>Zoë & "Co"</b>', "$5 Nassau $x^2$", "Bartholomew Featherstonehaugh-Cholmondeley of Auchtermuchtys")


LEAST_EXPECTED = 20  # in each class, for the chi-squared distribution to hold this far into its tail


def assert_drawn_from(counts, chances):
    """Fail if the counts are unlikely under the chances, with half of ALPHA for each of two tests.

    Each outcome alone gets an exact binomial test, which holds however rare or common it is. Outcomes that are expected
    often enough also get a chi-squared test, which sees many small misses together.
    """
    counts, chances = dist.aligned(np.asarray(counts, float), np.asarray(chances, float))
    assert counts == pytest.approx(np.rint(counts), abs=1e-6), "counts must be whole"
    counts, chances = np.rint(counts), chances / chances.sum()
    trials, possible = counts.sum(), chances > 0
    assert trials > 0, "no trials say nothing"
    assert not counts[~possible].any(), "an impossible outcome came up"

    tails = np.minimum(stats.binom.cdf(counts, trials, chances), stats.binom.sf(counts - 1, trials, chances))
    assert 2 * tails[possible].min() > ALPHA / 2 / possible.sum(), f"outcome {tails.argmin()} is off"

    expected = trials * chances
    common = expected >= LEAST_EXPECTED
    seen, wanted = list(counts[common]), list(expected[common])
    if expected[~common].sum() >= LEAST_EXPECTED:
        seen.append(counts[~common].sum())
        wanted.append(expected[~common].sum())
    elif seen:  # too rare even together, so they join the rarest of the rest
        rarest = np.argmin(wanted)
        seen[rarest] += counts[~common].sum()
        wanted[rarest] += expected[~common].sum()
    if len(seen) > 1:
        assert stats.chisquare(seen, wanted).pvalue > ALPHA / 2, "the outcomes are off together"


def assert_within_error(estimate, error, truth):
    """Within SIGMAS standard errors, and 1e-9 for the rounding of an exact answer. NaN fails."""
    misses = np.abs(np.asarray(estimate, float) - np.asarray(truth, float))
    assert misses.size > 0, "nothing was compared"
    assert np.all(misses <= SIGMAS * np.asarray(error, float) + 1e-9)


def plain_golfer(name="Ann", qp=10, readings=range(1, 37), marked=False):
    return GolferCard(name, qp, (tuple(readings),) * 3, marked=marked)


def club_golfer(name="Cal Club", best=8, handicap=18.4):
    """A card like those that we build for a golfer who is weaker than any on tour."""
    readings = np.linspace(best, 46, 36).round().astype(int).tolist()
    return replace(plain_golfer(name, 1, readings, marked=True), handicap=handicap)


def golfer_set(*cards):
    return qp.Golfers("test", cards or (plain_golfer(),))


def hole_of(cells, number=1, par=4):
    """From cells by range of readings, the same in every column."""
    return Hole(
        number, par, card=HoleCard.joined([[Span(*span, parse_cell(cell)) for span, cell in cells.items()]] * 3)
    )


def course_of(*cells, conditions=None):
    holes = tuple(hole_of(each if isinstance(each, dict) else {(0, 999): each}, n) for n, each in enumerate(cells, 1))
    return qp.Course("test", holes, conditions or qp.load_course("example").conditions)


def first_holes(course, count):
    return replace(course, holes=course.holes[:count])


def every_nth(golfers, step):
    return golfers.select(golfers.names[::step])


@st.composite
def card_sets(draw):
    """A course and golfers on any scale, with any letters and roll chances."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    low, size = draw(st.integers(0, 900)), draw(st.integers(1, 99))
    soft, windy = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    conditions = ConditionsTable(
        (
            Condition(Kind.GROUND, "Soft", "E", tuple(range(1, soft + 1))),
            Condition(Kind.GROUND, "Hard", "e", tuple(range(soft + 1, 7))),
            Condition(Kind.WIND, "Calm/Light", "", tuple(range(1, windy + 1))),
            Condition(Kind.WIND, "Strong", "w", tuple(range(windy + 1, 7))),
            Condition(Kind.ROUGH, "PGA", "r"),
        )
    )

    def cell():
        test = str(rng.choice(["", "", "X", "x"]))
        letters = "".join(letter for letter in "Eewr" if rng.random() < 0.25)
        return Cell(
            int(rng.integers(0, 21) if test else rng.integers(3, 9)), test, letters, str(rng.choice(["", "", *"!*+"]))
        )

    def column():
        edges = sorted({low, low + size, *rng.integers(low, low + size, 6).tolist()})
        return [Span(first, beyond - 1, cell()) for first, beyond in itertools.pairwise(edges)]

    holes = tuple(
        Hole(n + 1, int(rng.integers(4, 7)), card=HoleCard.joined([column() for _ in range(3)]))
        for n in range(draw(st.integers(1, 5)))
    )
    cards = (
        GolferCard(name, int(rng.integers(0, 21)), tuple(map(tuple, rng.integers(low, low + size, (3, 36)).tolist())))
        for name in "AB"
    )
    return qp.Course("generated", holes, conditions), golfer_set(*cards)


class Recorder:
    """Rounds drawn from known cards, as if someone had played and written them down."""

    def __init__(self, course, golfers, conditions=qp.NO_CONDITIONS):
        self.golfers, self.chances = golfers, course.conditions.chances(conditions)
        self.holes = solve_holes(course.holes, golfers, list(self.chances)).strokes

    def rounds(self, rng, count, days=None, day_sd=0.0, pin_sd=0.0, harder=0.0):
        """`day_sd` moves all of a day's holes together (strokes a round), and `pin_sd` each apart."""
        golfer, day = np.arange(count) % len(self.golfers), np.arange(count) * (days or count) // count
        combination = rng.choice(len(self.chances), count, p=list(self.chances.values()))
        cumulative = self.holes.cumsum(axis=-1)[golfer, combination]
        strokes = (rng.random(cumulative.shape[:2])[..., None] > cumulative[..., :-1]).sum(axis=-1)
        holes = strokes.shape[1]
        shift = (rng.normal(0, day_sd / holes, (day[-1] + 1, 1)) + rng.normal(0, pin_sd, (day[-1] + 1, holes)))[
            day
        ] + harder
        strokes = np.maximum(strokes + np.sign(shift).astype(int) * (rng.random(shift.shape) < np.abs(shift)), 1)
        return golfer, day, combination, strokes

    def write(self, path, count, seed=0, **effects):
        golfer, day, combination, strokes = self.rounds(np.random.default_rng(seed), count, **effects)
        frame = pd.DataFrame(strokes, columns=[f"h{n + 1}" for n in range(strokes.shape[1])])
        frame.insert(0, "golfer", np.array(self.golfers.names)[golfer])
        frame.insert(1, "round", day + 1)
        names = pd.DataFrame(each.names for each in self.chances).fillna("None").iloc[combination]
        frame.join(names.reset_index(drop=True)).to_csv(path, index=False)
        return path


def write_counts(path, course, scorecards):
    strokes = pd.read_csv(scorecards).filter(regex=r"^h\d").to_numpy()
    counts = [
        np.bincount(np.clip(each - hole.par + 2, 0, 5), minlength=6) for each, hole in zip(strokes.T, course.holes)
    ]
    frame = pd.DataFrame({"hole": course.numbers, "par": course.pars, "yards": [hole.yards for hole in course.holes]})
    frame.join(pd.DataFrame(counts, columns=dist.CLASSES)).to_csv(path, index=False)
    return path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
