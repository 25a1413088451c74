"""The columns of readings that gain so many strokes in the shot-by-shot game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from quickplay_sim.building import figures
from quickplay_sim.building.standard import AVERAGE_CARD
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.charts import FAIRWAY, TEE, Charts
from quickplay_sim.domain.conditions import Combination, Condition, Kind
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WOODS, WORST_READING, GolferCard
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.solver import solve_holes

# Every column keeps one 1 and one 36, so that anyone can hole out or find water. The rest are free.
FREE = WORST_READING - 2
FAIRWAYS_SCALE, YARDS_SCALE = 2.0, 6.0  # misses in points and in yards that weigh the same
MOST_LEAN = 2.0  # beyond this, a card keeps few of its readings
_RANKS = np.linspace(1, -1, FREE)
_PLAIN = Combination()
_EACH_CONDITION = (
    Combination((Condition(Kind.GROUND, "Soft", "A"), None, None)),
    Combination((Condition(Kind.GROUND, "Hard", "b"), None, None)),
    Combination((None, Condition(Kind.WIND, "Strong", "c"), None)),
)


def _whole(counts: np.ndarray) -> np.ndarray:
    """From counts of the free readings, the chance of every reading."""
    return np.pad(counts, [(0, 0)] * (counts.ndim - 1) + [(1, 1)], constant_values=1) / WORST_READING


def _tilt(base: np.ndarray, feature: np.ndarray, worth: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """Counts proportional to exp(base + t * feature), with t found by bisection so that they are worth `gain`."""
    low, high = np.full(gain.shape, -60.0), np.full(gain.shape, 60.0)
    for _ in range(28):
        middle = (low + high) / 2
        counts = FREE * softmax(base + middle[..., None] * feature, axis=-1)
        short = counts @ worth < gain
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return counts


class QuickPlayAim(NamedTuple):
    """What cards should also gain in Quick Play, for golfers whom no rating fits.

    Attributes
    ----------
    worth : (golfer, column, reading less 1)
        What one cell gains a round, at the golfer's rating.
    gain : (golfer,)
        For all a card's cells together.
    """

    worth: np.ndarray
    gain: np.ndarray


class CardMaker:
    """`worth` is what one cell of each free reading gains a round, by column and reading."""

    def __init__(self, holes: Sequence[Hole], charts: Charts) -> None:
        self.holes, self.charts = holes, charts
        self.average_round = self._rounds(AVERAGE_CARD[None])[0]
        self.worth = self._worth(_PLAIN)
        self.worth_by_condition = np.array([self._worth(each) for each in _EACH_CONDITION]) - self.worth
        drives = charts.carries[TEE].lines
        self.fairway = np.array([100.0 * (line.lie == FAIRWAY) for line in drives])
        self.yards = np.array([float(line.distance) for line in drives])
        self.yards += figures.MEASURED_DRIVE - self.yards.mean()  # the tour measures only full drives

    def _worth(self, conditions: Combination) -> np.ndarray:
        """What one cell of each free reading gains a round, from a small step towards it."""
        steps = np.eye(len(COLUMNS))[:, None, :, None] * (np.eye(WORST_READING) - AVERAGE_CARD[0])[1:-1, None]
        rounds = self._rounds((AVERAGE_CARD + 1e-4 * steps).reshape(-1, *AVERAGE_CARD.shape), conditions)
        worth = -rounds.reshape(len(COLUMNS), FREE) / 1e-4 / WORST_READING
        return worth - worth.mean(axis=1, keepdims=True)

    def _rounds(self, weights: np.ndarray, conditions: Combination = _PLAIN) -> np.ndarray:
        solved = solve_holes(self.holes, weights, [conditions], self.charts)
        return 18 * dist.mean(solved.under(0)).mean(axis=1)

    def gains(self, weights: np.ndarray) -> np.ndarray:
        """Strokes gained on the average golfer as each column joins those before it, so that they add up."""
        joined = np.tril(np.ones((len(COLUMNS), len(COLUMNS)), bool))[..., None]
        cards = np.where(joined, weights[:, None], AVERAGE_CARD).reshape(-1, *AVERAGE_CARD.shape)
        return -np.diff(self._rounds(cards).reshape(len(weights), -1), prepend=self.average_round)

    def _woods(self, gain: np.ndarray, styles: np.ndarray, lean: np.ndarray) -> np.ndarray:
        """Of the mixes of length and accuracy that gain this much, the nearest to each golfer's own."""
        accuracy = np.linspace(-2, 2, 41)
        worth = self.worth[WOODS]
        base = accuracy[:, None] * self.fairway[1:-1] / 100 + lean[:, None]
        counts = _tilt(base, worth / worth.std(), worth, np.repeat(gain[:, None], len(accuracy), axis=1))
        driving = _whole(counts) @ np.column_stack([self.fairway, self.yards])
        misses = np.nansum(((driving - styles[:, None]) / (FAIRWAYS_SCALE, YARDS_SCALE)) ** 2, axis=-1)
        return counts[np.arange(len(gain)), (misses + 0.01 * accuracy**2).argmin(axis=1)]

    def _ideal(self, gains: np.ndarray, styles: np.ndarray, lean: np.ndarray) -> np.ndarray:
        others = [_tilt(lean[:, column], _RANKS, self.worth[column], gains[:, column]) for column in (1, 2)]
        return np.stack([self._woods(gains[:, WOODS], styles, lean[:, WOODS]), *others], axis=1)

    def _lean(self, gains: np.ndarray, styles: np.ndarray, quick: QuickPlayAim | None) -> np.ndarray:
        """By golfer, column and reading: a tilt that changes a card's gain in Quick Play, and not shot by shot."""
        if quick is None:
            return np.zeros((len(gains), len(COLUMNS), FREE))
        worth = quick.worth[..., 1:-1] - quick.worth[..., 1:-1].mean(axis=-1, keepdims=True)
        apart = worth - self.worth * ((worth * self.worth).sum(axis=-1) / (self.worth**2).sum(axis=-1))[..., None]
        apart /= apart.std(axis=(1, 2), keepdims=True) + 1e-12
        low, high = np.full(len(gains), -MOST_LEAN), np.full(len(gains), MOST_LEAN)
        for _ in range(9):
            middle = (low + high) / 2
            lean = middle[:, None, None] * apart
            cells = WORST_READING * _whole(self._ideal(gains, styles, lean))
            short = (cells * quick.worth).sum(axis=(1, 2)) < quick.gain
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return lean

    def _rounded(self, ideal: np.ndarray, column: int, quick: QuickPlayAim | None) -> np.ndarray:
        """Whole counts: rounded as a running total, then moved a reading at a time until worth the same.

        That must hold under each condition too, or a shift would meet a card's chance gaps and doubles.
        """
        counts = np.diff(np.rint(ideal.cumsum(axis=1)), prepend=0)
        moves = np.vstack([np.zeros(FREE), np.diff(np.eye(FREE), axis=0), -np.diff(np.eye(FREE), axis=0)])
        moves = np.unique((moves[:, None] + moves).reshape(-1, FREE), axis=0)  # one or two at once
        moves = moves[np.argsort(np.abs(moves).sum(axis=1), kind="stable")]
        measures = [
            np.tril(np.ones((FREE, FREE))),
            self.worth[column] / 0.005,
            self.worth_by_condition[:, column] / 0.01,
        ]
        if column == WOODS:
            measures.append(self.fairway[1:-1] / 25)
        if quick:
            measures.append(quick.worth[:, column, 1:-1].mean(axis=0) / 0.02)
        measure = np.vstack(measures).T
        effects = moves @ measure
        for _ in range(FREE):
            losses = 2 * ((counts - ideal) @ measure) @ effects.T + (effects**2).sum(axis=1)
            overdrawn = sum((counts < taken) @ (moves == -taken).T.astype(float) for taken in (1, 2))
            best = np.where(overdrawn > 0, np.inf, losses).argmin(axis=1)
            if not best.any():
                break
            counts += moves[best]
        return counts

    def weights(
        self, wanted: np.ndarray, styles: np.ndarray, quick: QuickPlayAim | None = None, *, only_totals: bool = False
    ) -> np.ndarray:
        """The chance of each reading, by golfer and column. With `only_totals`, columns make up for each other."""
        reach = FREE * self.worth.min(axis=1), FREE * self.worth.max(axis=1)
        aim = wanted.copy()
        for _ in range(12):  # a column's worth is nearly linear, and the solver corrects the rest
            ideal = self._ideal(aim, styles, self._lean(aim, styles, quick))
            miss = wanted - self.gains(_whole(ideal))
            if only_totals:
                is_free = (reach[0] < aim) & (aim < reach[1])
                miss = is_free * (miss.sum(axis=1) / np.maximum(is_free.sum(axis=1), 1))[:, None]
            aim, before = np.clip(aim + miss, *reach), aim
            if np.abs(aim - before).max() < 0.004:
                break
        columns = [self._rounded(ideal[:, column], column, quick) for column in range(len(COLUMNS))]
        return _whole(np.stack(columns, axis=1))

    def driving(self, weights: np.ndarray) -> np.ndarray:
        """By golfer: fairways (percent) and yards."""
        return weights[:, WOODS] @ np.column_stack([self.fairway, self.yards])


def for_quick_play_alone(worth: np.ndarray, gain: float) -> np.ndarray:
    """Three like columns that gain this, or as near as can be. `worth` is a cell's, by column and reading less 1."""
    together = worth.sum(axis=0)
    counts = _tilt(np.zeros(FREE), _RANKS, together[1:-1], np.array(gain - together[0] - together[-1]))
    shifts = (np.arange(len(COLUMNS))[:, None] - 1) / len(COLUMNS)  # so that their roundings cancel
    return _whole(np.diff(np.rint(counts.cumsum() + shifts), prepend=0))


def first_rating(total: float) -> int:
    """A rating from strokes gained alone, for use until it is fitted on hole cards."""
    return int(np.clip(round(10 + 4 * total), 1, TOP_RATING))


def card_of(name: str, rating: int, weights: np.ndarray) -> GolferCard:
    """From the chance of each reading, by column."""
    readings, counts = np.arange(1, WORST_READING + 1), np.rint(weights * WORST_READING).astype(int)
    return GolferCard(name, rating, tuple(tuple(np.repeat(readings, each).tolist()) for each in counts), marked=True)
