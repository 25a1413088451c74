"""Fitting a hole's layout to counts of its scores."""

import itertools
from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import cache

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.holes import LAYOUT_BOUNDS, PLAYING_YARDS, Hole, Layout
from quickplay_sim.games.shots.rules import playing_yards
from quickplay_sim.games.shots.solver import solve_holes

# Each is for the first seven numbers of a Layout, in order.
_STEP = np.array([1, 1, 1, 1, 1, 1, 10])
_LOWEST, _HIGHEST = np.array(list(LAYOUT_BOUNDS.values())[: len(_STEP)]).T
_USUAL = np.array([2, 3, 2, 1.5, 1.5, 1.5, 30])  # how far each may stray from its default for one unit of loss

_MISS = np.array([0.012] * len(dist.CLASSES) + [0.007])  # the same, for each class's share and for the mean
_STEPS = np.array(list(itertools.product(range(-2, 3), repeat=len(_STEP))))
# The drop's hazard is chosen last. It is for the worst scores, which are too rare to sway the other numbers.
DROP_HAZARDS, _FOR_THE_DROP = np.arange(1, 5), np.array([1, 1, 1, 1, 1, 6, 1])
TRIED = 6  # steps that look best in a straight-line model, and are then solved


def _features(chances: np.ndarray, par: int) -> np.ndarray:
    return np.append(dist.by_class(chances[None], np.array([par]))[0], dist.mean(chances)) / _MISS


def fit_layout(
    hole: Hole, wanted: np.ndarray, weights: np.ndarray, chances: Mapping[Combination, float], charts: Charts
) -> Hole:
    """The hole with the layout on which a field scores most like `wanted`.

    The search plays one golfer, the field's mean card, under the likeliest conditions. It corrects for the
    difference from the whole field under all of them, and searches again.
    """
    default = np.array(astuple(Layout(playing_yards=int(np.clip(playing_yards(hole), *PLAYING_YARDS))))[: len(_STEP)])
    mean_card, likeliest = weights.mean(axis=0, keepdims=True), max(chances, key=chances.__getitem__)

    def laid_out(numbers: tuple[int, ...]) -> Hole:
        return replace(hole, layout=replace(Layout(*map(int, numbers)), drop_hazard=1))

    @cache
    def quick(numbers: tuple[int, ...]) -> np.ndarray:
        solved = solve_holes([laid_out(numbers)], mean_card, [likeliest], charts)
        return _features(solved.distribution(golfer=0, combination=0, hole=0), hole.par)

    @cache
    def whole_field(numbers: tuple[int, ...]) -> np.ndarray:
        solved = solve_holes([laid_out(numbers)], weights, list(chances), charts)
        return np.array(list(chances.values())) @ solved.on_hole(0).mean(axis=0)

    def loss(numbers: np.ndarray, features: np.ndarray, aim: np.ndarray) -> np.ndarray:
        return ((features - aim) ** 2).sum(axis=-1) + (((numbers - default) / _USUAL) ** 2).sum(axis=-1)

    def improved(numbers: np.ndarray, aim: np.ndarray) -> np.ndarray:
        here, units = quick(tuple(numbers)), np.diag(_STEP)
        up, down = (
            np.array([quick(tuple(np.clip(numbers + sign * unit, _LOWEST, _HIGHEST))) for unit in units]) - here
            for sign in (1, -1)
        )
        trials = numbers + _STEPS * _STEP
        guesses = loss(trials, here + np.maximum(_STEPS, 0) @ up + np.maximum(-_STEPS, 0) @ down, aim)
        guesses[((trials < _LOWEST) | (trials > _HIGHEST)).any(axis=1)] = np.inf
        singles = np.clip(numbers + np.vstack([units, -units]), _LOWEST, _HIGHEST)
        tried = [numbers, *trials[np.argsort(guesses, kind="stable")[:TRIED]], *singles]
        return min(tried, key=lambda each: float(loss(each, quick(tuple(each)), aim)))

    target, numbers, visited = _features(wanted, hole.par), default, [default]
    for _ in range(3):
        aim = target - _features(whole_field(tuple(numbers)), hole.par) + quick(tuple(numbers))
        while (better := improved(numbers, aim)) is not numbers:
            numbers = better
        visited.append(numbers)
    best = min(visited, key=lambda each: float(loss(each, _features(whole_field(tuple(each)), hole.par), target)))
    hole, aim = laid_out(tuple(best)), target - _features(whole_field(tuple(best)), hole.par) + quick(tuple(best))
    trials = [replace(hole, layout=replace(hole.layout, drop_hazard=each)) for each in DROP_HAZARDS.tolist()]
    solved = solve_holes(trials, mean_card, [likeliest], charts).under(0)[0]
    misses = (np.array([_features(each, hole.par) for each in solved]) - aim) * _FOR_THE_DROP
    return trials[((misses**2).sum(axis=1) + (DROP_HAZARDS - 1) ** 2).argmin()]
