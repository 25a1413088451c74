"""The `Reference` base class, and what it gives. Checking and calibrating never ask which kind they have."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.checking.intervals import StandardError
from quickplay_sim.checking.residuals import Residuals
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.scoring.study import Study

# A prior gives distributions by golfer, combination, hole and strokes. An exact reference never calls it.
Prior = Callable[[], np.ndarray]


@dataclass(frozen=True)
class Comparison:
    """A comparison sets Quick Play's means beside the reference's. Every array has a row for each of the names."""

    names: Sequence[Any]
    quick_play: np.ndarray
    reference: np.ndarray
    rounds: Sequence[int | None] | np.ndarray | None = None  # None if the reference is exact
    half_widths: np.ndarray | float = 0.0
    errors: StandardError | None = None  # without them, every difference is beyond chance
    more_columns: dict[str, np.ndarray] = field(default_factory=dict)

    @property
    def differences(self) -> np.ndarray:
        return self.quick_play - self.reference

    def flagged(self, margin: float, courses: int = 1) -> tuple[Any, ...]:
        """Return the names whose difference is both over the margin and beyond chance, among so many courses."""
        thresholds = self.errors.thresholds_among(courses) if self.errors else 0.0
        return tuple(compress(self.names, np.abs(self.differences) > np.maximum(margin, thresholds)))

    def to_frame(self, heading: str) -> pd.DataFrame:
        columns = {
            heading: self.names or np.empty(0, object),
            "rounds": self.rounds,
            "quick_play": self.quick_play,
            "reference": self.reference,
            "difference": self.differences,
            "low": self.differences - self.half_widths,
            "high": self.differences + self.half_widths,
        }
        return pd.DataFrame(columns | self.more_columns)


NO_ROWS = Comparison([], np.empty(0), np.empty(0))


@dataclass(frozen=True)
class Differences:
    """The differences are all that a verdict needs to know of a reference, beyond its holes' means."""

    golfers: Comparison
    conditions: Comparison
    hole_errors: StandardError | None  # None if the reference has only round totals
    half_width: float = 0.0  # of the interval for the mean round
    dice_half_width: float = 0.0  # the same, without what the rounds of a day share
    round_chances: np.ndarray | None = None  # by strokes, if the reference has whole rounds
    residuals: Residuals | None = None  # if those rounds were recorded


@dataclass(frozen=True)
class Label:
    """A label holds what a result says about its reference."""

    name: str
    conditions: str | None  # None if they differ from round to round
    fingerprint: str = ""  # of recorded scores, to tell when a check is in-sample
    unmatched: tuple[str, ...] = ()  # names that have no card
    notices: tuple[Notice, ...] = ()
    independent: bool = False  # rounds of one day share no weather
    taken_as_rolled: bool = False  # some conditions are not recorded
    rounds_assumed: bool = False  # the figures do not say how many rounds are behind them


@dataclass(frozen=True)
class Pool:
    """A pool holds a reference's scores taken together, and says who made them under what conditions."""

    combinations: list[Combination]
    mix: np.ndarray  # the share of the scores, by golfer and combination
    holes: np.ndarray  # the share of each score, by hole and strokes
    played: np.ndarray | None  # the number of scores by hole, or None if the reference is exact
    only_means: bool = False  # only the holes' means are known, and their spread is that of such holes on tour

    @property
    def rounds(self) -> int | None:
        return None if self.played is None else round(self.played.mean())

    @property
    def chances(self) -> dict[Combination, float]:
        return dict(zip(self.combinations, self.mix.sum(axis=0)))

    @property
    def golfer_shares(self) -> np.ndarray:
        return self.mix.sum(axis=1)

    def pooled(self, values: np.ndarray) -> np.ndarray:
        """Average values by golfer and combination, with the weights that those have in the reference."""
        return np.einsum("gc,gc...->...", self.mix, values)

    def hole_variances(self, quick: Scores) -> np.ndarray:
        """Return the larger of the cards' variance and the scores', since either alone may be too small."""
        return np.maximum(dist.variance(self.holes), dist.variance(self.pooled(quick.holes)))


class Totals(NamedTuple):
    """Totals are rounds whose golfers are known, or each golfer's exact mean. Both arrays are by round."""

    golfer: np.ndarray
    strokes: np.ndarray


class Evidence(NamedTuple):
    """Evidence is what a reference says about each golfer's mean round. An exact mean counts as one round."""

    rounds: np.ndarray  # by golfer
    rounds_under: np.ndarray  # by golfer and combination
    strokes: np.ndarray  # the sum of each golfer's rounds
    variance: np.ndarray  # of that sum


class Estimate(NamedTuple):
    """An estimate says how every golfer should score on every hole, under every combination."""

    holes: np.ndarray  # by golfer, combination, hole and strokes
    golfer_weights: np.ndarray  # by golfer, with a sum of 1
    golfer_trust: float  # 1 if the gaps between golfers are known exactly, and near 0 if they are only the prior's


class Fold(NamedTuple):
    kept: "Reference"
    held_out: "Reference"


class Reference(ABC):
    """A reference is made for one study, whose order of golfers it follows. Their cards and ratings may change."""

    label: Label
    pool: Pool

    @abstractmethod
    def differences(self, quick: Scores) -> Differences:
        """Compare the reference with `quick`, which is Quick Play solved under the pool's chances."""

    @abstractmethod
    def estimate(self, study: Study, prior: Prior) -> Estimate:
        """Return the scoring that a calibration should aim at."""

    @abstractmethod
    def evidence(self, study: Study) -> Evidence:
        """Return what ratings are fitted to, or raise `InputError` if the scores name no golfers."""

    def named_golfers(self) -> np.ndarray:
        """Return whether each golfer has any scores, or raise `InputError` if the scores name no golfers."""
        return self.pool.golfer_shares > 0

    def totals(self) -> Totals:
        return Totals(np.empty(0, int), np.empty(0))

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        """Return whether the scores separate each letter's effect from the other letters' and the course's."""
        return np.zeros(len(letters), bool)

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        """Yield splits of the scores for cross-validation. There are none if the scores are exact, or too few."""
        return iter(())


def says_how_it_plays(course: Course) -> bool:
    """Return whether the course's own cards or game give the prior, which is then more than a guess."""
    return course.has_cards or course.has_shots


def every_combination(course: Course, choices: Sequence[Conditions]) -> tuple[list[Combination], np.ndarray]:
    """Return every combination that can be played on the course, and their chances by choice and combination."""
    by_choice = [course.conditions.chances(choice) for choice in choices]
    combinations = course.conditions.chances(AS_ROLLED, every=True)
    for chances in by_choice:
        combinations = combinations | chances
    return list(combinations), np.array([[chances.get(each, 0.0) for each in combinations] for chances in by_choice])


def fingerprint(class_counts: np.ndarray) -> str:
    """Return a hash that is the same for scorecards, for the counts made from them, and for either in any format."""
    return "f" + hashlib.sha256(str(np.rint(class_counts).astype(int).tolist()).encode()).hexdigest()[:16]
