"""The one or two slips of typing that best explain a hole's scores, and how likely it is that there was any.

Each card that may have been meant is weighed by its odds before the scores, and by how well it then fits them. The
card as typed is one of those. Any of them may be meant to fit closely, or be on a hole that is simply too hard or easy.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from quickplay_sim.checking import intervals
from quickplay_sim.checking.card_order import CardOrder
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.references.rounds import RoundsReference
from quickplay_sim.checking.slips import Slip, corrected, possible_slips
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.cells import Cell
from quickplay_sim.domain.golfers import COLUMNS, reading_chances
from quickplay_sim.domain.holes import HoleCard, Span
from quickplay_sim.games.quickplay.arrays import Cells
from quickplay_sim.games.quickplay.solver import outcomes
from quickplay_sim.scoring.study import Study

# A sound card misses its reference by about so much, beyond luck.
MEAN_MISS = 0.007  # strokes, or more if the course's other holes do
GROUP_MISS = 0.012  # strokes, in a golfer's or a combination's gap from the field
SHAPE_ROUNDS = 1500  # its shares are as far out as luck would put those of so many rounds
# Cards that were fitted to an exact reference come closer over a round than on a hole.
ROUND_MISS = 0.005  # strokes, under each combination
ROUND_ODDS = 6.0  # the log of the odds in favour of a card that leaves the round with no miss
ROUND_COUNT = 4  # the combinations' misses go together, and count as so many
# A hole that is simply too hard or easy misses by more.
OFF_CHANCE = 0.1
OFF_MEAN = 0.15  # strokes
OFF_TIMES = 2.0  # the other misses
LUCK = 2.5  # the standard errors by which a sound card may miss
TAILS = 4  # the degrees of freedom of Student's t, for every miss
EXACT_COUNT = 16  # exact golfers' misses go together, and count as no more than so many
MOST_GROUPS = 200  # the golfers who are weighed one by one
MOST_SINGLES = 1500  # the slips that are weighed, of those likeliest before the scores
MOST_FIRSTS = 40  # the likeliest after the scores are each tried with a second slip
MOST_SECONDS = 400
SECOND_SLIP = 7.0  # the log of the further odds against a second slip that is in order, lest it only polish the fit
CLASS_SCORES = np.arange(len(dist.CLASSES))


class Explanation(NamedTuple):
    slips: tuple[Slip, ...]
    card: HoleCard  # with them corrected
    chance: float  # that the card has some slip
    miss: float  # in the hole's mean, once they are corrected
    by_luck: float  # a miss of this size could be the scores' luck


class _Groups(NamedTuple):
    """These are the golfers, or the conditions, for which a reference has a hole's mean."""

    weights: sparse.csr_array  # by group, and by golfer and combination together; each group's sum is 1
    means: np.ndarray
    luck: np.ndarray  # each mean's variance, as a share of one score's


def _exact_groups(reference: ExactReference, place: int) -> Iterator[_Groups]:
    mix = reference.pool.mix
    golfers, combinations = mix.shape
    by_golfer = sparse.csr_array(sparse.kron(sparse.eye(golfers), mix.sum(axis=0)[None]))
    by_combination = sparse.csr_array(sparse.kron(mix.sum(axis=1)[None], sparse.eye(combinations)))
    means = dist.mean(reference.scores.holes[:, :, place]).ravel()
    for weights in (by_golfer[:: math.ceil(golfers / MOST_GROUPS)], by_combination):
        yield _Groups(weights, weights @ means, np.zeros(weights.shape[0]))


def _recorded_groups(reference: RoundsReference, place: int) -> Iterator[_Groups]:
    golfers, _ = reference.pool.mix.shape
    choices = sparse.kron(
        sparse.eye(golfers), reference.choices.chances
    )  # by golfer's choice, and golfer's combination
    golfers_choice = reference.golfer * len(reference.choices.names) + reference.choice
    for labels in (reference.golfer, reference.choice):
        _, group, rounds = np.unique(labels, return_inverse=True, return_counts=True)
        shares = sparse.csr_array((1 / rounds[group], (group, golfers_choice)), (len(rounds), choices.shape[0]))
        means = np.bincount(group, reference.strokes[:, place]) / rounds
        kept = np.argsort(-rounds, kind="stable")[:MOST_GROUPS]
        yield _Groups(shares[kept] @ choices, means[kept], 1 / rounds[kept])


def _groups(reference: Reference, place: int) -> list[_Groups]:
    if isinstance(reference, ExactReference):
        return list(_exact_groups(reference, place))
    return list(_recorded_groups(reference, place)) if isinstance(reference, RoundsReference) else []


def _log_t(squares: np.ndarray, count: float) -> np.ndarray:
    """Return the log of Student's density but for a constant, from the sum of squares of `count` standard misses."""
    return -(TAILS + count) / 2 * np.log1p(squares / TAILS)


class _Fit:
    """This says how well cards fit a hole's scores. Their terms are the mean, the classes, and the groups' means."""

    def __init__(self, study: Study, reference: Reference, checked: CheckResult, place: int) -> None:
        self._pool = pool = reference.pool
        self._par = study.course.holes[place].par
        self._ratings = study.golfers.ratings
        card = study.course.cards[place]
        reach = reading_chances(study.golfers.readings, max(column[-1].high for column in card.columns))
        self._reach_below = np.pad(reach.cumsum(axis=-1), [(0, 0), (0, 0), (1, 0)]) / len(COLUMNS)
        self._groups = _groups(reference, place)
        self._by_cell: dict[
            Cell, tuple[np.ndarray, np.ndarray]
        ] = {}  # means by golfer and combination; classes by golfer

        self.mean = dist.mean(pool.holes[place])
        self._classes = self._by_class(pool.holes[place])
        self._variance = max(float(dist.variance(pool.holes[place])), 0.2)
        self._luck = 0.0 if pool.played is None else 1 / pool.played[place]
        misses = checked.holes["difference"].to_numpy()
        error = (checked.holes["high"].to_numpy() - misses)[place] / intervals.Z
        self.by_luck = LUCK * error
        others = np.abs(np.delete(misses, place))
        usual = np.median(others) / special.ndtri(0.75) if len(others) > 2 else 0.0
        self._mean_variance = max(MEAN_MISS**2 + error**2, usual**2)
        self.as_typed = np.sum(
            [self.terms(column, span) for column, each in enumerate(card.columns) for span in each], axis=0
        )
        self._round_misses = (
            checked.conditions["difference"].to_numpy() if isinstance(reference, ExactReference) else None
        )

    def _by_class(self, chances: np.ndarray) -> np.ndarray:
        return dist.by_class(chances[..., None, :], np.array([self._par]))[..., 0, :]

    def terms(self, column: int, span: Span) -> np.ndarray:
        """Return what a span adds to each term."""
        mix = self._pool.mix
        if span.cell not in self._by_cell:
            passed, failed = outcomes(Cells([(span.cell, self._par)], self._pool.combinations))[:, 0]
            fails = (self._ratings < (span.cell.number if span.cell.test else 0))[:, None]
            classes = self._by_class(np.where(fails, mix @ failed, mix @ passed))
            self._by_cell[span.cell] = np.where(fails, dist.mean(failed), dist.mean(passed)), classes
        means, classes = self._by_cell[span.cell]
        reach = self._reach_below[:, column, span.high + 1] - self._reach_below[:, column, span.low]
        added = (reach[:, None] * means).ravel()
        return np.concatenate(
            [[mix.ravel() @ added], reach @ classes, *(each.weights @ added for each in self._groups)]
        )

    def change(self, slip: Slip) -> np.ndarray:
        typed = Span(slip.meant.low, slip.meant.high, slip.typed)
        return self.terms(slip.column, slip.meant) - self.terms(slip.column, typed)

    def _shape_squares(self, classes: np.ndarray) -> np.ndarray:
        """Return Hellinger's squared misses of the classes for one round, less what a change of mean would explain."""
        misses = 2 * (np.sqrt(classes.clip(0)) - np.sqrt(self._classes))
        harder = np.sqrt(self._classes) * (CLASS_SCORES - self._classes @ CLASS_SCORES)
        return ((misses**2).sum(axis=-1) - (misses @ harder) ** 2 / max(harder @ harder, 1e-12)).clip(0)

    def _log_likelihood(self, terms: np.ndarray, more_variance: float, times: float) -> np.ndarray:
        ends = np.cumsum([1, len(dist.CLASSES), *(len(each.means) for each in self._groups)])
        means, classes, *by_group = np.split(terms, ends[:-1], axis=-1)
        miss = means - self.mean
        variance = self._mean_variance + more_variance
        total = _log_t(miss[:, 0] ** 2 / variance, 1) - np.log(variance) / 2
        if not self._pool.only_means:
            count = len(dist.CLASSES) - 2
            variance = self._luck + times**2 / SHAPE_ROUNDS
            total += _log_t(self._shape_squares(classes) / variance, count) - count / 2 * np.log(variance)
        for groups, ours in zip(self._groups, by_group):
            variances = self._variance * groups.luck + (times * GROUP_MISS) ** 2
            count = len(groups.means) - 1 if self._luck else min(len(groups.means) - 1, EXACT_COUNT)
            squares = ((ours - groups.means - miss) ** 2 / variances).mean(axis=-1)
            total += _log_t(count * squares, count) - count / 2 * np.log(variances).mean()
        return total

    def of(self, terms: np.ndarray) -> np.ndarray:
        """Return the log of the likelihood of each card, from terms by card and term."""
        close = self._log_likelihood(terms, 0, 1) + np.log(1 - OFF_CHANCE)
        if self._round_misses is not None:  # an exact reference's last terms are the means by combination
            misses = self._round_misses + (terms - self.as_typed)[:, -len(self._round_misses) :]
            close += np.logaddexp(0, ROUND_ODDS - ROUND_COUNT / 2 * (misses**2).mean(axis=1) / ROUND_MISS**2)
        return np.logaddexp(close, self._log_likelihood(terms, OFF_MEAN**2, OFF_TIMES) + np.log(OFF_CHANCE))


def _pairs(slips: Sequence[Slip], scores: np.ndarray) -> np.ndarray:
    """Return the places of the pairs that are worth weighing. Slips that touch in one column make no pair."""
    likeliest = np.argsort(-scores.round(6), kind="stable")[:MOST_SECONDS]
    first, second = likeliest[np.array(np.triu_indices(min(MOST_FIRSTS, len(likeliest)), 1, len(likeliest)))]
    columns, lows, highs = np.array([(slip.column, slip.meant.low, slip.meant.high) for slip in slips]).T
    touch = (
        (columns[first] == columns[second]) & (lows[first] <= highs[second] + 1) & (lows[second] <= highs[first] + 1)
    )
    return np.column_stack([first, second])[~touch]


def explain(
    study: Study, reference: Reference, checked: CheckResult, place: int, order: CardOrder
) -> Explanation | None:
    """Return the likeliest slips on the hole at a place, of those whose correction brings its mean nearer.

    A slip that is in order must explain the whole miss, since nothing else speaks for it.
    """
    hole = study.course.holes[place]
    card = study.course.cards[place]
    slips = sorted(possible_slips(study.course.holes, hole, order), key=lambda slip: -slip.log_odds)[:MOST_SINGLES]
    if not slips:
        return None
    fit = _Fit(study, reference, checked, place)
    changes = np.array([fit.change(slip) for slip in slips])
    odds = np.array([slip.log_odds for slip in slips])
    no_slip = fit.of(fit.as_typed[None])[0]
    singles = fit.of(fit.as_typed + changes) + odds
    pairs = _pairs(slips, singles)
    paired = fit.as_typed + changes[pairs[:, 0]] + changes[pairs[:, 1]]

    choices = [*([single] for single in range(len(slips))), *pairs.tolist()]
    is_out_of_order = np.array([slip.is_out_of_order for slip in slips])
    as_second = odds - SECOND_SLIP * ~is_out_of_order
    scores = np.concatenate([singles, fit.of(paired) + odds[pairs[:, 0]] + as_second[pairs[:, 1]]])
    misses = np.concatenate([fit.as_typed[0] + changes[:, 0], paired[:, 0]]) - fit.mean
    are_plain = np.concatenate([is_out_of_order, is_out_of_order[pairs].all(axis=1)])
    explains = np.abs(misses) <= max(checked.margins.hole, fit.by_luck)
    is_nearer = np.abs(misses) < abs(fit.as_typed[0] - fit.mean) - MEAN_MISS
    helps = np.flatnonzero(is_nearer & (explains | are_plain))
    # Scores are rounded, so that every machine chooses alike among equal slips.
    ranked = helps[np.argsort(-scores[helps].round(6), kind="stable")]
    for skipped, best in enumerate(ranked[:MOST_FIRSTS]):
        chosen = tuple(slips[each] for each in choices[best])
        meant = corrected(card, chosen)
        if order.is_kept(hole, meant.columns):
            chance = special.expit(special.logsumexp(scores[ranked[skipped:]]) - no_slip)
            return Explanation(chosen, meant, float(chance), float(misses[best]), fit.by_luck)
    return None
