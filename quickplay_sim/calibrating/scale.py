"""The readings that new cards must cover, and which end of them is best."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import (
    COLUMNS,
    IRONS,
    WORST_CLUB_READING,
    WORST_READING,
    GolferCard,
    Golfers,
    mean_ranks,
)
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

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


def _card_among(golfers: Golfers, name: str, shares: tuple[float, float]) -> GolferCard:
    """Return a card whose readings, with their marks, are spread between two quantiles of the golfers'."""
    by_column = golfers.readings.swapaxes(0, 1).reshape(len(COLUMNS), -1)
    places = np.linspace(*shares, len(ROLLS)) * (by_column.shape[1] - 1)
    chosen = by_column.argsort(axis=1, kind="stable")[:, places.round().astype(int)]
    marks = [mark for card in golfers for mark in card.letters]
    columns = tuple(map(tuple, np.take_along_axis(by_column, chosen, axis=1).tolist()))
    return GolferCard(name, 0, columns, tuple(marks[place] for place in chosen[IRONS]))


def own_games_end(study: Study, game: Game) -> BestEnd | None:
    """Return the end of the readings that scores better in the course's own game, if it has one that favours one."""
    if not study.course.has_shots:
        return None
    cards = _card_among(study.golfers, "low", (0, 0.75)), _card_among(study.golfers, "high", (0.25, 1))
    # Hole cards cannot see marks, so those are kept only if the game cannot do without them.
    ends = Golfers("ends", tuple(GolferCard(card.name, card.qp, card.columns) for card in cards))
    if not game.can_play(study.course, ends):
        ends = Golfers("ends", cards)
    scores = study.with_golfers(ends).solve(game)
    low, high = dist.mean(scores.mixed(scores.rounds))
    if np.isclose(low, high):
        return None
    return BestEnd.LOW if low < high else BestEnd.HIGH


def other_end_scores_better(golfers: Golfers, reference: Reference, best: BestEnd) -> bool:
    """Say whether golfers with worse readings plainly score better in the reference."""
    totals = reference.totals()
    ranks = best.sign * mean_ranks(golfers)[totals.golfer]
    return _correlation(ranks, totals.strokes) * len(ranks) ** 0.5 < -SCORES_ERRORS
