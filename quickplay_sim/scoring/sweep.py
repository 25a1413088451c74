"""The mean and spread of a round, over courses, golfers, ratings and conditions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import KEYS, Combination
from quickplay_sim.domain.notices import once_each
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study


class SweepResult(Result):
    """Exact scoring, as one tidy frame.

    Attributes
    ----------
    rows : DataFrame
        A row for each course, golfer, rating and combination of conditions, in that order.
    """

    view_name = "sweep"
    inputs: Inputs
    courses: tuple[str, ...]
    ratings: tuple[int, ...] | None  # None for each golfer's own
    by_conditions: bool
    rows: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        asked = {"courses": self.courses, "ratings": self.ratings, "by_conditions": self.by_conditions}
        return self.inputs.named() | asked

    def _found(self) -> dict[str, Any]:
        return {"rows": self.rows}

    def to_frame(self) -> pd.DataFrame:
        return self.rows


def _moments(
    study: Study, game: Game, combinations: Sequence[Combination], ratings: Sequence[int] | None
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean and the variance of a round, by golfer, rating and combination."""
    if ratings is None:
        holes = study.solve_holes(game, combinations).strokes
        return dist.mean(holes).sum(axis=-1)[:, None], dist.variance(holes).sum(axis=-1)[:, None]
    means, variances = game.moments_by_rating(study.course, study.golfers, combinations, ratings)
    return means.swapaxes(1, 2), variances.swapaxes(1, 2)


def _repeated(names: Sequence[str | None], places: np.ndarray) -> pd.Series:
    """Return the name at each place. This is many times faster than having pandas look at each cell for its type."""
    return pd.Series(pd.Series([*names, ""]).array.take(places), copy=False)


def _rows(name: str, study: Study, game: Game, ratings: Sequence[int] | None, by_conditions: bool) -> pd.DataFrame:
    by_combination = study.chances(every=by_conditions)
    chances = np.array(list(by_combination.values()))
    means, variances = _moments(study, game, list(by_combination), ratings)
    conditions = {key: [each.names[key] for each in by_combination] for key in KEYS}
    if not by_conditions:  # one row mixes the combinations, and a kind that is rolled has no one name
        mixed = (means @ chances)[..., None]
        variances = ((variances + (means - mixed) ** 2) @ chances)[..., None]
        means = mixed
        chances = np.ones(1)
        conditions = {key: names if len(set(names)) == 1 else [None] for key, names in conditions.items()}

    golfer, rating, combination = np.indices(means.shape).reshape(3, -1)
    columns = {
        "course": _repeated([name], np.zeros_like(golfer)),
        "golfer": _repeated(study.golfers.names, golfer),
        "qp": study.golfers.ratings[golfer] if ratings is None else np.array(ratings)[rating],
        **{key: _repeated(names, combination) for key, names in conditions.items()},
        "chance": chances[combination],
        "mean": means.ravel(),
        "to_par": means.ravel() - study.course.par,
        "sd": np.sqrt(variances).ravel(),
    }
    return pd.DataFrame(columns, copy=False)


def row_count(studies: Mapping[str, Study], ratings: Sequence[int] | None, *, by_conditions: bool) -> int:
    rows = 0
    for study in studies.values():
        rows += len(study.golfers) * (len(study.chances(every=True)) if by_conditions else 1)
    return rows * len(ratings) if ratings else rows


def sweep(
    studies: Mapping[str, Study], game: Game, ratings: Sequence[int] | None = None, *, by_conditions: bool = False
) -> SweepResult:
    """Sweep studies of one set of golfers. Their keys are the names that the rows give their courses."""
    notices = once_each([notice for study in studies.values() for notice in study.require_playable(game)])
    frames = [_rows(name, study, game, ratings, by_conditions) for name, study in studies.items()]
    conditions = "; ".join(dict.fromkeys(study.conditions_name for study in studies.values()))
    return SweepResult(
        notices=notices,
        inputs=Inputs(", ".join(studies), next(iter(studies.values())).golfers.name, conditions, game.name),
        courses=tuple(studies),
        ratings=None if ratings is None else tuple(ratings),
        by_conditions=by_conditions,
        rows=pd.concat(frames, ignore_index=True),
    )
