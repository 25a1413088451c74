"""Columns of estimates from solved or simulated scores. Each `x` has its standard error in `x_se`."""

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.distribution import CLASSES, LIKELY
from quickplay_sim.domain.scores import Scores

SHOT_STATS = ("fairways", "greens", "scrambling", "putts")
Columns = dict[str, np.ndarray]


def _never_varied(chances: np.ndarray, can_vary: np.ndarray | None) -> np.ndarray:
    one_score = np.count_nonzero(chances, axis=-1) == 1
    return one_score if can_vary is None else one_score & can_vary


def mean_error(chances: np.ndarray, played: int | None, can_vary: np.ndarray | None) -> np.ndarray:
    """Return a mean's error. A score that could vary, and never did, may be a stroke off at the unseen rate."""
    variance = dist.variance(chances)
    if played is None:
        return np.zeros_like(variance)
    if played == 1:
        return np.full_like(variance, np.nan)
    unseen = dist.unseen_below(played) / dist.BOUND_ERRORS
    return np.where(_never_varied(chances, can_vary), unseen, np.sqrt(variance / (played - 1)))


def _sd_error(rounds: np.ndarray, played: int | None, can_vary: np.ndarray | None) -> np.ndarray:
    """Return an SD's error by the delta method: Var(s) = (fourth moment - variance²) / (4 variance n)."""
    if played is None or played == 1:
        return mean_error(rounds, played, can_vary)
    variance = dist.variance(rounds)
    fourth = (rounds * (dist.strokes(rounds) - dist.mean(rounds)[:, None]) ** 4).sum(axis=1)
    errors = np.sqrt(np.abs(fourth - variance**2) / np.maximum(4 * variance * played, 1e-300))
    return np.where(_never_varied(rounds, can_vary), dist.unseen_below(played) ** 0.5 / dist.BOUND_ERRORS, errors)


def _quantile_error(rounds: np.ndarray, share: float, played: int | None) -> np.ndarray:
    if played is None:
        return np.zeros(len(rounds))
    return np.array([dist.quantile_error(dist.strokes(rounds), each, share, played) for each in rounds])


def round_columns(scores: Scores, par: int) -> Columns:
    rounds = scores.mixed(scores.rounds)
    can_vary = None if scores.can_vary is None else scores.can_vary.max(axis=1)
    columns = {
        "mean": dist.mean(rounds),
        "mean_se": mean_error(rounds, scores.played, can_vary),
        "to_par": dist.mean(rounds) - par,
        "sd": np.sqrt(dist.variance(rounds)),
        "sd_se": _sd_error(rounds, scores.played, can_vary),
    }
    for name, share in (("best", LIKELY), ("worst", 1 - LIKELY)):
        columns[name] = dist.quantile(rounds, share)
        columns[f"{name}_se"] = _quantile_error(rounds, share, scores.played)
    return columns


def share_columns(scores: Scores, pars: np.ndarray) -> Columns:
    """Return the share of holes in each class."""
    holes_played = scores.played and scores.played * len(pars)
    columns = {}
    for name, shares in zip(CLASSES, np.moveaxis(dist.by_class(scores.holes, pars), -1, 0)):
        columns[name] = scores.mixed(shares).mean(axis=1)
        columns[f"{name}_se"] = dist.bounded(scores.error(shares, shares) / len(pars), columns[name], holes_played)
    return columns


def shot_columns(scores: Scores, pars: np.ndarray) -> Columns:
    """Return the SHOT_STATS, in a game that has shots."""
    if scores.stats is None:
        return {}
    fairways, greens, saves, putts, putts_squared = np.moveaxis(scores.stats, -1, 0)

    def total(values: np.ndarray) -> np.ndarray:
        return scores.mixed(values).sum(axis=1)

    drives = (pars > 3).sum() or np.nan
    missed = total(1 - greens)
    missed = np.where(missed > 0, missed, np.nan)
    # A ratio's error is that of its numerator less the ratio times its denominator.
    ratio = np.nan_to_num(total(saves) / missed)[:, None, None]
    residual = saves - ratio * (1 - greens)
    squared = saves * (1 - 2 * ratio) + ratio**2 * (1 - greens)
    shares = {
        "fairways": (total(fairways), scores.error(fairways, fairways), drives),
        "greens": (total(greens), scores.error(greens, greens), len(pars)),
        "scrambling": (total(saves), scores.error(residual, squared), missed),
    }
    columns = {}
    for name, (count, error, tries) in shares.items():
        columns[name] = count / tries
        columns[f"{name}_se"] = dist.bounded(error / tries, columns[name], scores.played)
    return columns | {"putts": total(putts), "putts_se": scores.error(putts, putts_squared)}
