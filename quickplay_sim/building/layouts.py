"""Fitting a hole's layout to the distribution of its scores, by penalised least squares and a local search."""

import itertools
from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import cache

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, PLAYING_YARDS, Hole, Layout
from quickplay_sim.games.shots.one_card import score_chances
from quickplay_sim.games.shots.rules import playing_yards
from quickplay_sim.games.shots.solver import solve_holes

# The search is over points, which hold the first seven numbers of a Layout in order.
STEP = np.array([1, 1, 1, 1, 1, 1, 10])
LOWEST, HIGHEST = np.array(list(LAYOUT_BOUNDS.values())[: len(STEP)]).T
PRIOR_SDS = np.array([2, 3, 2, 1.5, 1.5, 1.5, 30])  # how far each may stray from its default for one unit of loss
FEATURE_SDS = np.array([0.012] * len(dist.CLASSES) + [0.007])  # the same, for each class's share and for the mean
# A move takes each number up to two steps either way. It is one of the first of these, and then one of the second.
HALF_MOVES = [np.array(list(itertools.product(range(-2, 3), repeat=count))) for count in (4, len(STEP) - 4)]
MOVES_SOLVED = 6  # of those that look best in a linear model
PASSES = 3
# The drop's hazard is chosen last. It makes the worst scores, which are too rare to sway the other numbers.
DROP_HAZARDS = (1, 2, 3, 4)
DROP_WEIGHTS = np.array([1, 1, 1, 1, 1, 6, 1])  # by feature


class _Search:
    """The search plays the field's mean card under the likeliest conditions, as a cheap proxy for the whole field."""

    def __init__(self, hole: Hole, cards: np.ndarray, chances: Mapping[Combination, float], charts: Charts) -> None:
        self.hole = hole
        self.cards = cards
        self.mean_card = cards.mean(axis=0)
        self.chances = chances
        self.charts = charts
        yards = int(np.clip(playing_yards(hole), *PLAYING_YARDS))
        self.default = np.array(astuple(Layout(playing_yards=yards))[: len(STEP)])
        self._proxies = cache(self._of_proxy)
        self._fields = cache(self._of_field)

    def features(self, chances: np.ndarray) -> np.ndarray:
        """Return each class's share and the mean of a distribution of strokes, in units of FEATURE_SDS."""
        return np.append(dist.by_class(chances[None], np.array([self.hole.par])), dist.mean(chances)) / FEATURE_SDS

    def laid_out(self, numbers: tuple[int, ...]) -> Hole:
        return replace(self.hole, layout=Layout(*numbers))

    def _of_proxy(self, numbers: tuple[int, ...]) -> np.ndarray:
        likeliest = max(self.chances, key=self.chances.__getitem__)
        return self.features(score_chances(self.mean_card, self.laid_out(numbers), likeliest, self.charts))

    def _of_field(self, numbers: tuple[int, ...]) -> np.ndarray:
        solved = solve_holes([self.laid_out(numbers)], self.cards, list(self.chances), self.charts)
        return self.features(np.array(list(self.chances.values())) @ solved.strokes[:, :, 0].mean(axis=0))

    def proxy(self, point: np.ndarray, drop_hazard: int = 1) -> np.ndarray:
        return self._proxies((*point.tolist(), drop_hazard))

    def field(self, point: np.ndarray) -> np.ndarray:
        return self._fields((*point.tolist(), 1))

    def proxy_target(self, point: np.ndarray, target: np.ndarray) -> np.ndarray:
        """Return the field's target, corrected by how the proxy differs from the field at this point."""
        return target - self.field(point) + self.proxy(point)

    def loss(self, points: np.ndarray, features: np.ndarray, target: np.ndarray) -> np.ndarray:
        return ((features - target) ** 2).sum(axis=-1) + (((points - self.default) / PRIOR_SDS) ** 2).sum(axis=-1)

    def _likely_moves(self, point: np.ndarray, misses: np.ndarray, up: np.ndarray, down: np.ndarray) -> np.ndarray:
        """Return the points with the least loss, if a step `up` or `down` in each number always adds the same.

        With a and b for the misses that the two halves of a move leave, one product gives every |a + b|².
        """
        halves = []
        for moves, own in zip(HALF_MOVES, np.split(np.arange(len(STEP)), [HALF_MOVES[0].shape[1]])):
            moved = point[own] + moves * STEP[own]
            added = np.maximum(moves, 0) @ up[own] + np.maximum(-moves, 0) @ down[own] + misses / 2
            losses = (added**2).sum(axis=1) + (((moved - self.default[own]) / PRIOR_SDS[own]) ** 2).sum(axis=1)
            losses[((moved < LOWEST[own]) | (moved > HIGHEST[own])).any(axis=1)] = np.inf
            halves.append((moved, added, losses))
        (firsts, first_added, first_losses), (seconds, second_added, second_losses) = halves
        predicted = (2 * first_added @ second_added.T + first_losses[:, None] + second_losses).round(9).ravel()
        best = np.flatnonzero(predicted <= np.partition(predicted, MOVES_SOLVED)[MOVES_SOLVED])
        first, second = np.divmod(best[predicted[best].argsort(kind="stable")[:MOVES_SOLVED]], len(seconds))
        return np.hstack([firsts[first], seconds[second]])

    def step(self, point: np.ndarray, target: np.ndarray) -> np.ndarray:
        """Return the best of the point itself, its neighbours, and the moves that a linear model of those favours."""
        neighbours = np.clip(point + np.vstack([np.diag(STEP), -np.diag(STEP)]), LOWEST, HIGHEST)
        here = self.proxy(point)
        up, down = np.split(np.array([self.proxy(each) for each in neighbours]) - here, 2)
        candidates = [point, *self._likely_moves(point, here - target, up, down), *neighbours]
        return min(candidates, key=lambda each: float(self.loss(each, self.proxy(each), target)))


def fit_layout(
    hole: Hole, wanted: np.ndarray, cards: np.ndarray, chances: Mapping[Combination, float], charts: Charts
) -> Hole:
    """Return the hole with the layout on which a field scores most like `wanted`. `cards` are its `card_weights`."""
    search = _Search(hole, cards, chances, charts)
    target = search.features(wanted)
    point = search.default
    visited = [point]
    for _ in range(PASSES):
        proxy_target = search.proxy_target(point, target)
        while (better := search.step(point, proxy_target)) is not point:
            point = better
        visited.append(point)
    best = min(visited, key=lambda each: float(search.loss(each, search.field(each), target)))

    misses = np.array([search.proxy(best, hazard) for hazard in DROP_HAZARDS]) - search.proxy_target(best, target)
    losses = ((misses * DROP_WEIGHTS) ** 2).sum(axis=1) + np.subtract(DROP_HAZARDS, 1) ** 2
    return search.laid_out((*best, DROP_HAZARDS[losses.argmin()]))
