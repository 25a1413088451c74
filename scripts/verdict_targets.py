"""Print how often verdicts, calibrations, ratings and strengths are right, on scores drawn from known cards.

    python scripts/verdict_targets.py [SEEDS]

The tests make the same trials, on fewer golfers or seeds.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.api.reading import Loaded, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.building.strengths import strengths
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

Scores = Callable[[np.random.Generator], pd.DataFrame]


class Truth:
    """Cards, and the scores that they give when no one writes down the conditions."""

    def __init__(self, course: qp.Course, golfers: qp.Golfers) -> None:
        self.study = Study(course, golfers)
        solved = self.study.solve(QUICK_PLAY)
        self.chances, self.cumulative = solved.chances[0], solved.holes.cumsum(axis=-1)

    def rounds(self, rng: np.random.Generator, count: int, days: int) -> pd.DataFrame:
        """The golfers take turns, and the conditions are thrown once a day."""
        order = rng.permutation(len(self.cumulative))
        golfer, day = order[np.arange(count) % len(order)], np.arange(count) * days // count
        cumulative = self.cumulative[golfer, rng.choice(len(self.chances), days, p=self.chances)[day]]
        strokes = (rng.random(cumulative.shape[:2])[..., None] > cumulative[..., :-1]).sum(axis=-1)
        frame = pd.DataFrame(strokes, columns=[f"h{number}" for number in self.study.course.numbers])
        return frame.assign(golfer=np.array(self.study.golfers.names)[golfer], round=day + 1)

    def days(self, rng: np.random.Generator, days: int) -> pd.DataFrame:
        return self.rounds(rng, days * len(self.cumulative), days)

    def averages(self, rng: np.random.Generator, count: int, days: int, *, says_rounds: bool = False) -> pd.DataFrame:
        means = self.rounds(rng, count, days).filter(regex=r"^h\d").mean().round(3).to_numpy()
        frame = pd.DataFrame({"hole": self.study.course.numbers, "average": means})
        return frame.assign(rounds=count) if says_rounds else frame

    def check(self, scores: pd.DataFrame, *, independent: bool = False) -> CheckResult:
        """As `qp.check`, without solving the cards again."""
        loaded = Loaded(self.study, self.study.golfers)
        return check(self.study, Against.of(scores, independent=independent).reference(Reading(), loaded))


def generators(seeds: int) -> Iterator[np.random.Generator]:
    return map(np.random.default_rng, range(seeds))


def true_scores(truth: Truth) -> dict[str, Scores]:
    return {
        "One day": partial(truth.days, days=1),
        "Four days": partial(truth.days, days=4),
        "Averages of 450 rounds on four days": partial(truth.averages, count=450, days=4),
        "Averages of 450 rounds on as many days": partial(truth.averages, count=450, days=450),
        "Averages of 92 rounds on one day, with `rounds`": partial(truth.averages, count=92, days=1, says_rounds=True),
    }


class Verdicts(NamedTuple):
    different: float
    covered: float


def verdicts(truth: Truth, scores: Scores, seeds: int, *, independent: bool) -> Verdicts:
    results = [truth.check(scores(rng), independent=independent) for rng in generators(seeds)]
    return Verdicts(
        np.mean([each.verdict == "different" for each in results]),
        np.mean([each.interval[0] <= 0 <= each.interval[1] for each in results]),
    )


def hole_flagged(truth: Truth, seeds: int) -> float:
    """Each hole in turn is 0.25 harder or easier in the averages of one event."""
    found = []
    for seed, rng in enumerate(generators(seeds)):
        averages = truth.averages(rng, 450, days=4)
        hole = seed % len(averages)
        averages.loc[hole, "average"] += rng.choice([-0.25, 0.25])
        found.append(truth.check(averages).holes["flagged"][hole])
    return np.mean(found)


def calibration_moves(truth: Truth, seeds: int) -> float:
    """In the field's round, root mean square, from one day's scores."""
    course, golfers = truth.study.course, truth.study.golfers
    results = (qp.calibrate(course, golfers, against=truth.days(rng, 1)) for rng in generators(seeds))
    return np.sqrt(np.mean([(each.after.difference - each.before.difference) ** 2 for each in results]))


def ratings_changed(truth: Truth, seeds: int) -> float:
    course, golfers = truth.study.course, truth.study.golfers
    rated = (qp.rate(course, golfers, against=truth.days(rng, 12)).cards for rng in generators(seeds))
    return np.mean([cards.ratings != golfers.ratings for cards in rated])


def rating_mended(truth: Truth, seeds: int) -> float:
    """Each golfer in turn is rated a stroke out. They are mended if they end nearer right than wrong."""
    course, golfers = truth.study.course, truth.study.golfers
    by_qp, mended = qp.compare(course, golfers).by_qp, []
    for seed, rng in enumerate(generators(seeds)):
        card = golfers.cards[seed % len(golfers)]
        misses = (by_qp[card.name] - by_qp[card.name][card.qp]).abs()
        wrong = golfers.rated({card.name: (misses - 1).abs().idxmin()})
        mended.append(misses[qp.rate(course, wrong, against=truth.days(rng, 200)).cards[card.name].qp] < 0.5)
    return np.mean(mended)


def strengths_covered(golfers: int, spread: float, seeds: int) -> float:
    """For a league of eight days, whose strengths have this standard deviation."""
    covered = []
    for rng in generators(seeds):
        truth = rng.normal(0, spread, golfers)
        strokes = np.rint(rng.normal(78 + rng.normal(0, 1, (8, 1)) - truth, 3)).astype(int)
        cards = (Scorecard(str(golfer), day, (each,)) for (day, golfer), each in np.ndenumerate(strokes))
        found = strengths(Scorecards(Origin("league", "league"), 0, tuple(cards)))
        covered.append(np.abs(found.strength - (truth - truth.mean())) < 1.96 * found.error)
    return np.mean(covered)


def main(seeds: int) -> None:
    course, tour = qp.load_course(), qp.load_golfers()
    everyone, thirty = Truth(course, tour), Truth(course, tour.select(tour.names[::6][:30]))
    print("| True cards against | Different | Covered | With `--independent`: Different | Covered |")
    for name, scores in true_scores(everyone).items():
        shares = (each for flag in (False, True) for each in verdicts(everyone, scores, seeds, independent=flag))
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)
    print(f"A hole that is 0.25 out is flagged: {hole_flagged(everyone, seeds):.1%}")
    print(f"Ratings changed on 12 rounds each: {ratings_changed(thirty, seeds):.2%}")
    print(f"A rating a stroke out is mended on 200 rounds: {rating_mended(thirty, seeds):.1%}")
    for golfers in (4, 8):
        shares = {spread: strengths_covered(golfers, spread, seeds) for spread in (0, 0.5, 1, 2, 5)}
        print(f"95% ranges of {golfers} strengths, by their SD:", {sd: f"{each:.1%}" for sd, each in shares.items()})
    print(f"`calibrate` on one day moves the round by {calibration_moves(everyone, seeds):.3f}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
