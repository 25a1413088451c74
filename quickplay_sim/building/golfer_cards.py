"""The columns of readings that gain so many strokes in the shot-by-shot game.

A card's *weights* are the chance of each reading, by column and reading less 1. Its *counts* are the cells that hold
each free reading. A cell's *worth* is the strokes a round that it gains.
"""

import itertools
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from quickplay_sim.domain.charts import Lie
from quickplay_sim.domain.conditions import Combination, Condition, Kind
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WOODS, WORST_READING, GolferCard
from quickplay_sim.games.shots.means import MeanScores

# Every column of the tour's average golfer runs 1 to 36. This has the chance of each reading, by column.
AVERAGE_CARD = np.full((len(COLUMNS), WORST_READING), 1 / WORST_READING)
MEASURED_DRIVE = 300.75  # yards on the PGA Tour in 2024, through victorianeustel/PGATourDataScraping
# Every column keeps one 1 and one 36, so that anyone can hole out or find water. The rest are free.
FREE = WORST_READING - 2
DRIVING_SCALES = (2.0, 6.0)  # misses in percent of fairways and in yards that weigh the same
MOST_LEAN = 2.0  # beyond this, a card keeps few of its readings
_RANKS = np.linspace(1, -1, FREE)
_PLACES = ndtri((np.arange(FREE) + 1.5) / WORST_READING)  # of the free readings, on the standard
_NO_CONDITIONS = Combination()
_EACH_CONDITION = (
    Combination((Condition(Kind.GROUND, "Soft", "A"), None, None)),
    Combination((Condition(Kind.GROUND, "Hard", "b"), None, None)),
    Combination((None, Condition(Kind.WIND, "Strong", "c"), None)),
)


def _weights(counts: np.ndarray) -> np.ndarray:
    return np.pad(counts, [(0, 0)] * (counts.ndim - 1) + [(1, 1)], constant_values=1) / WORST_READING


def _bisect(function: Callable[[np.ndarray], np.ndarray], wanted: np.ndarray, bound: float, steps: int) -> np.ndarray:
    """Return where an increasing function gives each `wanted` value, within ±bound. All are found at once."""
    middle = np.zeros(wanted.shape)
    for step in range(1, steps + 1):
        middle += np.where(function(middle) < wanted, bound, -bound) / 2**step
    return middle


def _tilted(base: np.ndarray, feature: np.ndarray, worth: np.ndarray, gain: np.ndarray) -> np.ndarray:
    """Return counts proportional to exp(base + t * feature), for the t at which they are worth `gain`."""

    worth_and_one = np.column_stack([FREE * worth, np.ones(FREE)])

    def odds(tilt: np.ndarray) -> np.ndarray:
        return np.exp(base + tilt[..., None] * feature)

    def gain_at(tilt: np.ndarray) -> np.ndarray:
        sums = odds(tilt) @ worth_and_one
        return sums[..., 0] / sums[..., 1]

    found = odds(_bisect(gain_at, gain, bound=60, steps=27))
    return FREE * found / found.sum(axis=-1, keepdims=True)


@cache
def _moves() -> np.ndarray:
    """Return each way to move up to two cells to the next reading, by move and reading. The first moves nothing."""
    one_up = np.diff(np.eye(FREE), axis=0)
    singles = np.vstack([np.zeros(FREE), one_up, -one_up])
    moves = {tuple((first + second).tolist()) for first, second in itertools.combinations_with_replacement(singles, 2)}
    return np.array(sorted(moves, key=lambda move: (sum(map(abs, move)), move)))


def _rounded(ideal: np.ndarray, measures: np.ndarray) -> np.ndarray:
    """Return whole counts by golfer and reading, whose `measures` are near to those of the ideal counts.

    They are rounded as a running total. Then one or two cells at a time move to the next reading, while that helps.
    """
    counts = np.diff(np.rint(ideal.cumsum(axis=1)), prepend=0)
    moves = _moves()
    effects = moves @ measures
    sizes = (effects**2).sum(axis=1)
    takes = np.vstack([moves.T == -1, moves.T == -2]).astype(np.float32)
    moving = np.arange(len(counts))
    for _ in range(FREE):
        theirs = counts[moving]
        losses = 2 * ((theirs - ideal[moving]) @ measures) @ effects.T + sizes
        losses[np.hstack([theirs < 1, theirs < 2]) @ takes > 0] = np.inf  # no count may fall below 0
        best = losses.argmin(axis=1)
        counts[moving] += moves[best]
        moving = moving[best > 0]
        if not len(moving):
            break
    return counts


class Wanted(NamedTuple):
    """Each golfer's card should gain these strokes, and drive like this."""

    names: Sequence[str]
    gains: np.ndarray  # strokes a round, by golfer and column
    driving: np.ndarray  # fairways (percent) and yards by golfer, or NaN where they are not known
    only_totals: bool = True  # one column may make up for another
    spreads: np.ndarray | float = 1.0  # as the standard has them

    def of(self, chosen: np.ndarray) -> "Wanted":
        """Return what is wanted for the golfers who are marked true."""
        spreads = np.broadcast_to(self.spreads, len(chosen))[chosen]
        names = list(itertools.compress(self.names, chosen))
        return Wanted(names, self.gains[chosen], self.driving[chosen], self.only_totals, spreads)


class QuickPlayAim(NamedTuple):
    """An aim says what cards should also gain in Quick Play, for golfers whom no rating fits."""

    worth: np.ndarray  # by golfer, column and reading less 1, at the golfer's rating
    gain: np.ndarray  # by golfer, for the whole card


class CardMaker:
    """A maker finds cards for some holes. `gains` are by golfer and column; `driving` is fairways and yards."""

    def __init__(self, scores: MeanScores) -> None:
        self.scores = scores
        self.average_round = self._mean_rounds(AVERAGE_CARD)
        self.worth = self._worth(_NO_CONDITIONS)  # by column and free reading
        self.worth_by_condition = np.array([self._worth(each) for each in _EACH_CONDITION]) - self.worth
        drives = scores.charts.carries[Lie.TEE].lines
        self.fairway = np.where([line.lie == Lie.FAIRWAY for line in drives], 100.0, 0.0)
        self.yards = np.array([float(line.distance) for line in drives])
        self.yards += MEASURED_DRIVE - self.yards.mean()  # the tour measures only full drives

    def _mean_rounds(self, weights: np.ndarray, conditions: Combination = _NO_CONDITIONS) -> np.ndarray:
        means = self.scores.of(weights.reshape(-1, *AVERAGE_CARD.shape), conditions)
        return 18 * means.mean(axis=1).reshape(weights.shape[:-2])

    def _worth(self, conditions: Combination) -> np.ndarray:
        """Return the worth by column and free reading, from a small step of the average card towards each."""
        steps = np.eye(len(COLUMNS))[:, None, :, None] * (np.eye(WORST_READING) - AVERAGE_CARD[0])[1:-1, None]
        worth = -self._mean_rounds(AVERAGE_CARD + 1e-4 * steps, conditions) / 1e-4 / WORST_READING
        return worth - worth.mean(axis=1, keepdims=True)

    def gains(self, weights: np.ndarray) -> np.ndarray:
        """Return the strokes gained on the average golfer as each column joins those before it, so that they add up."""
        of_woods = WORST_READING * weights[:, WOODS, 1:-1] @ self.worth[WOODS]  # exact, as a hole has one drive
        joined = np.tri(len(COLUMNS), dtype=bool)[1:, :, None]
        of_more = self.average_round - self._mean_rounds(np.where(joined, weights[:, None], AVERAGE_CARD))
        return np.diff(np.column_stack([of_woods, of_more]), prepend=0)

    def driving(self, woods: np.ndarray) -> np.ndarray:
        """Return the fairways (percent) and the yards that come from the weights of the W column."""
        return woods @ np.column_stack([self.fairway, self.yards])

    def _woods(self, gain: np.ndarray, driving: np.ndarray, lean: np.ndarray) -> np.ndarray:
        """Return the counts that gain this much, with the mix of length and accuracy nearest to each golfer's own."""
        accuracy = np.zeros(1) if np.isnan(driving).all() else np.linspace(-2, 2, 41)
        worth = self.worth[WOODS]
        base = accuracy[:, None] * self.fairway[1:-1] / 100 + lean[:, None]
        counts = _tilted(base, worth / worth.std(), worth, np.repeat(gain[:, None], len(accuracy), axis=1))
        misses = np.nansum(((self.driving(_weights(counts)) - driving[:, None]) / DRIVING_SCALES) ** 2, axis=-1)
        return counts[np.arange(len(gain)), (misses + 0.01 * accuracy**2).argmin(axis=1)]

    def _counts(self, gains: np.ndarray, driving: np.ndarray, lean: np.ndarray) -> np.ndarray:
        """Return fractional counts by golfer, column and reading. `lean` is added to their logarithms."""
        others = [_tilted(lean[:, column], _RANKS, self.worth[column], gains[:, column]) for column in (1, 2)]
        return np.stack([self._woods(gains[:, WOODS], driving, lean[:, WOODS]), *others], axis=1)

    def _ideal_counts(self, gains: np.ndarray, wanted: Wanted, quick: QuickPlayAim | None) -> np.ndarray:
        """Meet the aim too, by leaning in the direction that changes the gain in Quick Play and not shot by shot."""
        spreads = np.broadcast_to(wanted.spreads, len(gains))[:, None, None]
        widened = np.repeat((1 - spreads**-2.0) * _PLACES**2 / 2, len(COLUMNS), axis=1)
        if quick is None:
            return self._counts(gains, wanted.driving, widened)
        worth = quick.worth[..., 1:-1] - quick.worth[..., 1:-1].mean(axis=-1, keepdims=True)
        slopes = (worth * self.worth).sum(axis=-1) / (self.worth**2).sum(axis=-1)
        direction = worth - self.worth * slopes[..., None]
        direction /= direction.std(axis=(1, 2), keepdims=True) + 1e-12

        def counts(lean: np.ndarray) -> np.ndarray:
            return self._counts(gains, wanted.driving, widened + lean[:, None, None] * direction)

        def gain(lean: np.ndarray) -> np.ndarray:
            return (WORST_READING * _weights(counts(lean)) * quick.worth).sum(axis=(1, 2))

        return counts(_bisect(gain, quick.gain, MOST_LEAN, steps=8))

    def _measures(self, column: int, quick: QuickPlayAim | None) -> np.ndarray:
        """Return what rounding must preserve, by free reading and measure. Each is scaled by the miss it may have.

        The worth under each condition is among them, or a condition's shift would magnify a card's chance gaps.
        """
        measures = [np.tri(FREE), self.worth[column] / 0.005, self.worth_by_condition[:, column] / 0.01]
        if column == WOODS:
            measures.append(self.fairway[1:-1] / 25)
        if quick:
            measures.append(quick.worth[:, column, 1:-1].mean(axis=0) / 0.02)
        return np.vstack(measures).T

    def weights(self, wanted: Wanted, quick: QuickPlayAim | None = None) -> np.ndarray:
        least = FREE * self.worth.min(axis=1)
        most = FREE * self.worth.max(axis=1)
        aim = wanted.gains
        for _ in range(12):  # a column's worth is nearly linear, and the solver corrects the rest
            ideal = self._ideal_counts(aim, wanted, quick)
            if wanted.only_totals:
                in_all = wanted.gains.sum(axis=1) - self.average_round + self._mean_rounds(_weights(ideal))
                can_move = (least < aim) & (aim < most)
                miss = np.where(can_move, (in_all / np.maximum(can_move.sum(axis=1), 1))[:, None], 0)
            else:
                miss = wanted.gains - self.gains(_weights(ideal))
            corrected = np.clip(aim + miss, least, most)
            if np.abs(corrected - aim).max() < 0.004:
                break
            aim = corrected
        columns = [_rounded(ideal[:, column], self._measures(column, quick)) for column in range(len(COLUMNS))]
        return _weights(np.stack(columns, axis=1))


def for_quick_play_alone(worth: np.ndarray, gain: float) -> np.ndarray:
    """Return the weights of three like columns that come nearest to this gain. `worth` is by column and reading."""
    together = worth.sum(axis=0)
    counts = _tilted(np.zeros(FREE), _RANKS, together[1:-1], np.array(gain - together[0] - together[-1]))
    offsets = (np.arange(len(COLUMNS))[:, None] - 1) / len(COLUMNS)  # so that the columns' roundings cancel
    return _weights(np.diff(np.rint(counts.cumsum() + offsets), prepend=0))


def first_rating(total: float) -> int:
    """Return a rating from strokes gained alone, for use until one is fitted on hole cards."""
    return int(np.clip(round(10 + 4 * total), 1, TOP_RATING))


def card_of(name: str, rating: int, weights: np.ndarray) -> GolferCard:
    readings = np.arange(1, WORST_READING + 1)
    cells = np.rint(weights * WORST_READING).astype(int)
    return GolferCard(name, rating, tuple(tuple(np.repeat(readings, each).tolist()) for each in cells), marked=True)
