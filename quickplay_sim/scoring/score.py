"""How golfers score on a course, solved or simulated. Each estimate `x` has its standard error in `x_se`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.distribution import CLASSES, LIKELY
from quickplay_sim.domain.results import Inputs, Simulated
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.runner import Simulation
from quickplay_sim.scoring.study import Study

SHOT_STATS = ("fairways", "greens", "scrambling", "putts")
Columns = dict[str, np.ndarray]


class ScoreResult(Simulated):
    """Each golfer's scoring.

    Attributes
    ----------
    golfers : DataFrame
        A row for each golfer.
    holes : DataFrame
        A row for each golfer and hole.
    distribution : DataFrame
        The chance of each round: a row for each score, and a column for each golfer.
    hole_distributions : DataFrame
        A row for each golfer and hole, and a column for each score.
    conditions : DataFrame
        A row for each golfer and combination of conditions. Empty without ``by_conditions``.
    condition_effects : DataFrame
        What each lettered condition adds to the field's round. Empty without ``by_conditions``.
    """

    view_name = "score"
    inputs: Inputs
    par: int
    rounds: int | None  # None if exact
    seed: int | None
    golfers: pd.DataFrame
    holes: pd.DataFrame
    distribution: pd.DataFrame
    hole_distributions: pd.DataFrame
    conditions: pd.DataFrame
    condition_effects: pd.DataFrame
    show_holes: bool = False

    def _asked(self) -> dict[str, Any]:
        asked = {"par": self.par, "rounds": self.rounds, "seed": self.seed}
        return self.inputs.named() | asked | self._about_errors(self.rounds)

    def _found(self) -> dict[str, Any]:
        golfers = {row["golfer"]: row for row in self.golfers.to_dict("records")}
        for name, chances in self.distribution.items():
            golfers[name] |= {"distribution": chances[chances > 0].to_dict(), "holes": []}
        for hole, chances in zip(self.holes.to_dict("records"), self.hole_distributions.to_numpy().tolist()):
            hole["distribution"] = {strokes: chance for strokes, chance in enumerate(chances) if chance > 0}
            golfers[hole.pop("golfer")]["holes"].append(hole)
        for row in self.conditions.to_dict("records"):
            golfers[row["golfer"]].setdefault("conditions", []).append(row)
        if "putts" in self.golfers:
            for golfer in golfers.values():
                golfer["stats"] = {name: golfer.pop(name) for name in SHOT_STATS}
                golfer["stats_se"] = {name: golfer.pop(f"{name}_se") for name in SHOT_STATS}
        effects = {"condition_effects": self.condition_effects} if len(self.conditions) else {}
        return {"golfers": list(golfers.values()), **effects}

    def to_frame(self) -> pd.DataFrame:
        if len(self.conditions):
            return self.conditions
        return self.holes if self.show_holes else self.golfers


def _never_varied(chances: np.ndarray, can_vary: np.ndarray | None) -> np.ndarray:
    one_score = np.count_nonzero(chances, axis=-1) == 1
    return one_score if can_vary is None else one_score & can_vary


def _mean_error(chances: np.ndarray, played: int | None, can_vary: np.ndarray | None) -> np.ndarray:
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
        return _mean_error(rounds, played, can_vary)
    variance = dist.variance(rounds)
    fourth = (rounds * (dist.strokes(rounds) - dist.mean(rounds)[:, None]) ** 4).sum(axis=1)
    errors = np.sqrt(np.abs(fourth - variance**2) / np.maximum(4 * variance * played, 1e-300))
    return np.where(_never_varied(rounds, can_vary), dist.unseen_below(played) ** 0.5 / dist.BOUND_ERRORS, errors)


def _quantile_error(rounds: np.ndarray, share: float, played: int | None) -> np.ndarray:
    if played is None:
        return np.zeros(len(rounds))
    return np.array([dist.quantile_error(dist.strokes(rounds), each, share, played) for each in rounds])


def _round_columns(scores: Scores, par: int) -> Columns:
    rounds = scores.mixed(scores.rounds)
    can_vary = None if scores.can_vary is None else scores.can_vary.max(axis=1)
    columns = {
        "mean": dist.mean(rounds),
        "mean_se": _mean_error(rounds, scores.played, can_vary),
        "to_par": dist.mean(rounds) - par,
        "sd": np.sqrt(dist.variance(rounds)),
        "sd_se": _sd_error(rounds, scores.played, can_vary),
    }
    for name, share in (("best", LIKELY), ("worst", 1 - LIKELY)):
        columns[name] = dist.quantile(rounds, share)
        columns[f"{name}_se"] = _quantile_error(rounds, share, scores.played)
    return columns


def _share_columns(scores: Scores, pars: np.ndarray) -> Columns:
    """Return the share of holes in each class."""
    holes_played = scores.played and scores.played * len(pars)
    columns = {}
    for name, shares in zip(CLASSES, np.moveaxis(dist.by_class(scores.holes, pars), -1, 0)):
        columns[name] = scores.mixed(shares).mean(axis=1)
        columns[f"{name}_se"] = dist.bounded(scores.error(shares, shares) / len(pars), columns[name], holes_played)
    return columns


def _shot_columns(scores: Scores, pars: np.ndarray) -> Columns:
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


def _hole_frame(study: Study, scores: Scores) -> pd.DataFrame:
    course = study.course
    holes = scores.mixed(scores.holes)
    columns = {
        "golfer": np.repeat(study.golfers.names, len(course.holes)),
        "hole": np.tile(course.numbers, len(study.golfers)),
        "par": np.tile(course.pars, len(study.golfers)),
        "mean": dist.mean(holes).ravel(),
        "mean_se": _mean_error(holes, scores.played, scores.can_vary).ravel(),
    }
    for name, shares in zip(CLASSES, dist.by_class(holes, course.pars).reshape(-1, len(CLASSES)).T):
        columns[name] = shares
        columns[f"{name}_se"] = dist.share_error(shares, scores.played)
    return pd.DataFrame(columns)


def _scores_by_combination(study: Study, game: Game, simulation: Simulation | None) -> Iterator[Scores]:
    """Score every combination alone. A simulation gives each all its trials, after a run as the dice roll them."""
    chances = study.chances(every=True)
    if simulation is None:
        solved = study.solve(game, chances)
        for place in range(len(chances)):
            alone = slice(place, place + 1)
            yield Scores(solved.holes[:, alone], solved.rounds[:, alone], np.ones((len(study.golfers), 1)))
        return
    for runs_before, combination in enumerate(chances, 1):
        part = simulation.among(runs_before * simulation.trials, (len(chances) - runs_before) * simulation.trials)
        yield study.simulate(game, part, {combination: 1.0})


def _conditions_frame(study: Study, game: Game, simulation: Simulation | None) -> pd.DataFrame:
    chances = study.chances(every=True)
    frames = []
    for (combination, chance), scores in zip(chances.items(), _scores_by_combination(study, game, simulation)):
        columns = _round_columns(scores, study.course.par)
        frames.append(pd.DataFrame({"golfer": study.golfers.names, **combination.names, "chance": chance, **columns}))
    return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)


def _effects(study: Study, conditions: pd.DataFrame) -> pd.DataFrame:
    """Set each condition against the one of its kind with no letter (or else the first), averaging over other kinds."""
    combinations = list(study.chances(every=True))
    means = conditions["mean"].to_numpy().reshape(len(study.golfers), len(combinations))
    errors = conditions["mean_se"].to_numpy().reshape(means.shape)
    rows = []
    for place, kind in enumerate(KEYS):
        parts = [each.parts[place] for each in combinations]
        base = next((part for part in parts if not (part and part.letter)), parts[0])
        for part in dict.fromkeys(parts):
            if part and part.letter and part != base:
                signs = np.array([(each == part) - (each == base) for each in parts])
                weights = signs / parts.count(part) / len(means)
                rows.append((kind, part.name, (means @ weights).sum(), np.sqrt((errors**2 @ weights**2).sum())))
    return pd.DataFrame(rows, columns=["kind", "condition", "effect", "effect_se"])


def score(
    study: Study, game: Game, simulation: Simulation | None = None, *, by_conditions: bool = False
) -> ScoreResult:
    notices = study.require_playable(game)
    if simulation:
        runs_after = len(study.chances(every=True)) if by_conditions else 0
        scores = study.simulate(game, simulation.among(0, runs_after * simulation.trials))
    else:
        scores = study.solve(game)
    conditions = _conditions_frame(study, game, simulation) if by_conditions else pd.DataFrame()

    course = study.course
    names = study.golfers.names
    golfers = {"golfer": names, "qp": study.golfers.ratings} | _round_columns(scores, course.par)
    golfers |= _share_columns(scores, course.pars) | _shot_columns(scores, course.pars)
    rounds = scores.mixed(scores.rounds)
    distribution = pd.DataFrame(rounds.T, columns=names).rename_axis("strokes")
    hole_index = pd.MultiIndex.from_product([names, course.numbers], names=["golfer", "hole"])
    holes = scores.mixed(scores.holes).reshape(len(hole_index), -1)
    return ScoreResult(
        notices=notices,
        inputs=study.inputs(game),
        par=course.par,
        rounds=scores.played,
        seed=simulation.seed if simulation else None,
        golfers=pd.DataFrame(golfers),
        holes=_hole_frame(study, scores),
        distribution=distribution[rounds.any(axis=0)],
        hole_distributions=pd.DataFrame(holes, hole_index).rename_axis(columns="strokes"),
        conditions=conditions,
        condition_effects=_effects(study, conditions) if by_conditions else pd.DataFrame(),
    )


def largest_error(result: ScoreResult) -> float:
    """Return the largest standard error of any mean."""
    return max(frame["mean_se"].max() for frame in (result.golfers, result.holes, result.conditions) if len(frame))
