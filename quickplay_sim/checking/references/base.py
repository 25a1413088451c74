"""The `Reference` protocol. Checking and calibrating are written against it, and never ask which kind they have."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from quickplay_sim.checking.differences import Differences
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Conditions
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.notices import Notice
from quickplay_sim.domain.scores import Scores
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.scoring.study import Study

# Gives distributions by golfer, combination, hole and strokes. An exact reference never calls it.
Prior = Callable[[], np.ndarray]


@dataclass(frozen=True)
class Label:
    """What a result says of its reference."""

    name: str
    conditions: str | None  # None if they differ from round to round
    fingerprint: str = ""  # of recorded scores, to tell when a check is in-sample
    unmatched: tuple[str, ...] = ()  # names that have no card
    notices: tuple[Notice, ...] = ()
    independent: bool = False  # rounds of one day share no weather
    taken_as_rolled: bool = False  # some conditions are not recorded
    rounds_assumed: bool = False  # the figures do not say how many are behind them


@dataclass(frozen=True)
class Pool:
    """A reference's scores taken together, and whose they are.

    Attributes
    ----------
    mix : (golfer, combination)
        The share of the scores made by each golfer under each combination.
    holes : (hole, strokes)
    played : (hole,), or None if exact
        How many scores were recorded.
    only_means : bool
        Nothing but the holes' means is known. Their spread is that of such holes on tour.
    """

    combinations: list[Combination]
    mix: np.ndarray
    holes: np.ndarray
    played: np.ndarray | None
    only_means: bool = False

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
        """Values by golfer and combination, averaged like for like with the reference."""
        return np.einsum("gc,gc...->...", self.mix, values)

    def hole_variances(self, quick: Scores) -> np.ndarray:
        """The larger of the cards' and the record's, so that neither a quiet sample nor a wrong card understates it."""
        return np.maximum(dist.variance(self.holes), dist.variance(self.pooled(quick.holes)))


class Totals(NamedTuple):
    """Rounds that are known to be one golfer's, or each golfer's exact mean."""

    golfer: np.ndarray
    strokes: np.ndarray


class Evidence(NamedTuple):
    """What a reference says of each golfer's mean round.

    Attributes
    ----------
    weight : (golfer,)
        Rounds recorded, or 1 if exact.
    mix : (golfer, combination)
        That weight, shared among the conditions.
    strokes, variance : (golfer,)
        The sum of those rounds, and the variance of that sum.
    """

    weight: np.ndarray
    mix: np.ndarray
    strokes: np.ndarray
    variance: np.ndarray


class Estimate(NamedTuple):
    """How every golfer should score on every hole under every combination, as well as can be told.

    Attributes
    ----------
    holes : (golfer, combination, hole, strokes)
    golfer_weights : (golfer,)
        They sum to 1.
    golfer_trust : float
        1 if the gaps between golfers are known exactly, and near 0 if they are only the prior's.
    """

    holes: np.ndarray
    golfer_weights: np.ndarray
    golfer_trust: float


class Fold(NamedTuple):
    kept: "Reference"
    held_out: "Reference"


class Reference(Protocol):
    """Arrays by golfer follow the study that it was made for. Cards and ratings may change; the golfers may not."""

    @property
    def label(self) -> Label: ...

    @property
    def pool(self) -> Pool: ...

    def differences(self, quick: Scores) -> Differences:
        """`quick` is Quick Play, solved under the pool's chances."""

    def totals(self) -> Totals:
        """Empty if the scores name no golfers."""

    def named_golfers(self) -> np.ndarray:
        """By golfer, whether the scores say anything of them. Refused if the scores name no golfers."""

    def evidence(self, study: Study) -> Evidence:
        """Refused likewise."""

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        """For each letter, whether the scores part its effect from the others' and the course's."""

    def estimate(self, study: Study, prior: Prior) -> Estimate: ...

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        """The scores split several ways, for cross-validation. None if they are exact, or too few."""


def every_combination(course: Course, choices: Sequence[Conditions]) -> tuple[list[Combination], np.ndarray]:
    """All that can be played on the course, and their chances by choice and combination."""
    chances = [course.conditions.chances(choice) for choice in choices]
    every = course.conditions.chances(AS_ROLLED, every=True)
    combinations = list(dict.fromkeys([*every, *(each for some in chances for each in some)]))
    return combinations, np.array([[some.get(each, 0.0) for each in combinations] for some in chances])


def fingerprint(class_counts: np.ndarray) -> str:
    """The same for scorecards, for the counts made from them, and for either saved another way."""
    return "f" + hashlib.sha256(str(np.rint(class_counts).astype(int).tolist()).encode()).hexdigest()[:16]
