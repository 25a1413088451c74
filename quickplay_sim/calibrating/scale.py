"""The readings that new cards must cover, and which end of them is best."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import COLUMNS, WORST_CLUB_READING, WORST_READING, Golfers, mean_ranks

RATINGS_LEVEL = 0.05  # the chance that unrelated readings and ratings are taken to show the best end
SCORES_ERRORS = 3  # the standard errors of correlation at which scores plainly show it


@dataclass(frozen=True)
class Scale:
    columns: list[range]  # W, I and P
    best: BestEnd

    @classmethod
    def of(cls, course: Course, golfers: Golfers, best: BestEnd) -> "Scale":
        """Cover every reading that is on the golfers' cards or the course's."""
        columns = []
        for column in range(len(COLUMNS)):
            ends = [int(golfers.readings[:, column].min()), int(golfers.readings[:, column].max())]
            if golfers.marked:
                ends += [1, WORST_CLUB_READING if golfers.has_club_cards else WORST_READING]
            for card in (hole.card for hole in course.holes if hole.card):
                ends += [card.columns[column][0].low, card.columns[column][-1].high]
            columns.append(range(min(ends), max(ends) + 1))
        return cls(columns, best)

    @property
    def highest(self) -> int:
        return max(column[-1] for column in self.columns)

    def shared(self) -> "Scale":
        """Give every column the same readings, so that no row is for only some of the columns."""
        return Scale([range(min(each[0] for each in self.columns), self.highest + 1)] * len(COLUMNS), self.best)

    def best_first(self, column: int) -> range:
        return self.columns[column][:: self.best.sign]


def best_end(course: Course) -> BestEnd | None:
    """Return the end of the readings that the hole cards favour, if they favour one."""
    slope = 0
    for hole in course.holes:
        for spans in hole.card.columns if hole.card else ():
            slope += spans[-1].cell.listed(hole.par, 0) - spans[0].cell.listed(hole.par, 0)
    if slope == 0:
        return None
    return BestEnd.LOW if slope > 0 else BestEnd.HIGH


def _correlation(first: np.ndarray, second: np.ndarray) -> float:
    if not len(first) or min(np.ptp(first), np.ptp(second)) <= 1e-9:
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])


def choose_best_end(golfers: Golfers, like: Course | None, asked: BestEnd | None) -> BestEnd:
    """Take the end asked for, or the other course's, or our own scale's, or the one that better ratings lean to."""
    shown = best_end(like) if like else None
    if like and shown and asked and asked is not shown:
        raise InputError(f"{shown} readings are best on {like.name}, and not {asked} ones")
    if asked or shown or golfers.marked:
        return asked or shown or BestEnd.LOW
    correlation = _correlation(mean_ranks(golfers), golfers.ratings)
    if len(golfers) > 2 and special.betainc((len(golfers) - 2) / 2, 0.5, max(1 - correlation**2, 0)) < RATINGS_LEVEL:
        return BestEnd.HIGH if correlation > 0 else BestEnd.LOW
    cause = f"the ratings of {golfers.name} do not plainly show whether low or high readings are good"
    raise InputError(cause, advice=Advice.SAY_BEST_END)


def other_end_scores_better(golfers: Golfers, reference: Reference, best: BestEnd) -> bool:
    """Say whether golfers with worse readings plainly score better in the reference."""
    totals = reference.totals()
    ranks = best.sign * mean_ranks(golfers)[totals.golfer]
    return _correlation(ranks, totals.strokes) * len(ranks) ** 0.5 < -SCORES_ERRORS
