"""Print how often verdicts, calibrations, ratings and strengths are right, on scores drawn from known cards.

    python scripts/verdict_targets.py [SEEDS]

The tests make the same trials, on fewer golfers or seeds.
"""

import itertools
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

import quickplay_sim as qp
from quickplay_sim.api.reading import Loaded, Reading
from quickplay_sim.api.references import Against
from quickplay_sim.building.strengths import strengths
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.records import Origin, Scorecard, Scorecards
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

DrawScores = Callable[[np.random.Generator], pd.DataFrame]


class Truth:
    """A truth draws scores from known cards, as they would be if no one wrote down the conditions."""

    def __init__(self, course: qp.Course, golfers: qp.Golfers) -> None:
        self.course = course
        self.golfers = golfers
        self.study = Study(course, golfers)
        solved = self.study.solve(QUICK_PLAY)
        self.chances = solved.chances[0]
        self.cumulative = solved.holes.cumsum(axis=-1)  # by golfer, combination, hole and strokes

    def rounds(self, rng: np.random.Generator, count: int, days: int) -> pd.DataFrame:
        """The golfers take turns, and the conditions are thrown once a day."""
        order = rng.permutation(len(self.cumulative))
        golfer = order[np.arange(count) % len(order)]
        day = np.arange(count) * days // count
        cumulative = self.cumulative[golfer, rng.choice(len(self.chances), days, p=self.chances)[day]]
        strokes = (rng.random(cumulative.shape[:2])[..., None] > cumulative[..., :-1]).sum(axis=-1)
        frame = pd.DataFrame(strokes, columns=[f"h{number}" for number in self.course.numbers])
        return frame.assign(golfer=np.array(self.golfers.names)[golfer], round=day + 1)

    def days(self, rng: np.random.Generator, days: int) -> pd.DataFrame:
        return self.rounds(rng, days * len(self.cumulative), days)

    def totals(self, rng: np.random.Generator, days: int) -> pd.DataFrame:
        rounds = self.days(rng, days)
        return rounds[["golfer", "round"]].assign(total=rounds.filter(regex=r"^h\d").sum(axis=1))

    def averages(self, rng: np.random.Generator, count: int, days: int, *, says_rounds: bool = False) -> pd.DataFrame:
        means = self.rounds(rng, count, days).filter(regex=r"^h\d").mean().round(3).to_numpy()
        frame = pd.DataFrame({"hole": self.course.numbers, "average": means})
        return frame.assign(rounds=count) if says_rounds else frame

    def reference(self, scores: pd.DataFrame) -> Reference:
        return Against(scores).reference(Reading(), Loaded(self.study, self.golfers))

    def check(self, scores: pd.DataFrame) -> CheckResult:
        """Do what `qp.check` does, without solving the cards again."""
        return check(self.study, self.reference(scores))


def generators(seeds: int) -> Iterator[np.random.Generator]:
    return map(np.random.default_rng, range(seeds))


def true_scores(truth: Truth) -> dict[str, DrawScores]:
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


def verdicts(truth: Truth, draw: DrawScores, seeds: int) -> Iterator[Verdicts]:
    """Yield the shares of verdicts on the same scores, first without `independent` and then with it."""
    references = [truth.reference(draw(rng)) for rng in generators(seeds)]
    for independent in (False, True):
        for reference in references:
            reference.label = replace(reference.label, independent=independent)
        results = [check(truth.study, reference) for reference in references]
        different = np.mean([each.verdict == "different" for each in results])
        yield Verdicts(different, np.mean([each.interval[0] <= 0 <= each.interval[1] for each in results]))


def hole_flagged(truth: Truth, seeds: int) -> float:
    """Return how often a hole is flagged when it is 0.25 harder or easier in the averages of one event."""
    found = []
    for seed, rng in enumerate(generators(seeds)):
        averages = truth.averages(rng, 450, days=4)
        hole = seed % len(averages)
        averages.loc[hole, "average"] += rng.choice([-0.25, 0.25])
        found.append(truth.check(averages).holes["flagged"][hole])
    return np.mean(found)


def calibration_moves(truth: Truth, seeds: int) -> float:
    """Return how far one day's scores move the field's round, root mean square."""
    results = (qp.calibrate(truth.course, truth.golfers, against=truth.days(rng, 1)) for rng in generators(seeds))
    return np.sqrt(np.mean([(each.after.difference - each.before.difference) ** 2 for each in results]))


def ratings_changed(truth: Truth, seeds: int) -> float:
    rated = (qp.rate(truth.course, truth.golfers, against=truth.totals(rng, 12)).cards for rng in generators(seeds))
    return np.mean([cards.ratings != truth.golfers.ratings for cards in rated])


def rating_mended(truth: Truth, seeds: int) -> float:
    """Return how often a golfer who is rated a stroke out ends nearer right than wrong."""
    by_qp = qp.compare(truth.course, truth.golfers).by_qp
    mended = []
    for card, rng in zip(itertools.cycle(truth.golfers), generators(seeds)):
        misses = (by_qp[card.name] - by_qp[card.name][card.qp]).abs()
        wrong = truth.golfers.rated({card.name: (misses - 1).abs().idxmin()})
        rated = qp.rate(truth.course, wrong, against=truth.totals(rng, 200))
        mended.append(misses[rated.cards[card.name].qp] < 0.5)
    return np.mean(mended)


def strengths_covered(golfers: int, spread: float, seeds: int) -> float:
    """Return how often 95% ranges cover, in a league of eight days whose strengths have this standard deviation."""
    covered = []
    for rng in generators(seeds):
        truth = rng.normal(0, spread, golfers)
        strokes = np.rint(rng.normal(78 + rng.normal(0, 1, (8, 1)) - truth, 3)).astype(int)
        cards = (Scorecard(str(golfer), day, (each,)) for (day, golfer), each in np.ndenumerate(strokes))
        found = strengths(Scorecards(Origin("league", "league"), 0, tuple(cards)))
        covered.append(np.abs(found.strength - (truth - truth.mean())) < 1.96 * found.error)
    return np.mean(covered)


def main(seeds: int) -> None:
    tour = qp.load_golfers()
    everyone = Truth(qp.load_course(), tour)
    thirty = Truth(qp.load_course(), tour.select(tour.names[::6][:30]))
    print("| True cards against | Different | Covered | With `--independent`: Different | Covered |")
    for name, scores in true_scores(everyone).items():
        shares = itertools.chain(*verdicts(everyone, scores, seeds))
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
