"""How golfers score on a course, solved or simulated."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import KEYS
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.results import Inputs, Simulated
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.runner import Simulation
from quickplay_sim.scoring.estimates import mean_error, round_columns, share_columns, shot_columns
from quickplay_sim.scoring.study import Study


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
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


def _hole_frame(study: Study, scores: Scores) -> pd.DataFrame:
    course, count, holes, played = study.course, len(study.golfers), scores.mixed(scores.holes), scores.played
    columns = {
        "golfer": np.repeat(study.golfers.names, len(course.holes)),
        "hole": np.tile(course.numbers, count),
        "par": np.tile(course.pars, count),
        "mean": dist.mean(holes).ravel(),
        "mean_se": mean_error(holes, played, scores.can_vary).ravel(),
    }
    for name, shares in zip(CLASSES, dist.by_class(holes, course.pars).reshape(-1, len(CLASSES)).T):
        columns[name] = shares
        columns[f"{name}_se"] = dist.share_error(shares, played)
    return pd.DataFrame(columns)


def _scores_by_combination(study: Study, game: Game, simulation: Simulation | None) -> Iterator[Scores]:
    """Under every combination alone. A simulation gives each all its trials, after a run as the dice roll them."""
    chances = study.chances(every=True)
    if simulation is None:
        solved, certain = study.solve(game, chances), np.ones((len(study.golfers), 1))
        for place in range(len(chances)):
            yield Scores(solved.holes[:, place : place + 1], solved.rounds[:, place : place + 1], certain)
        return
    for runs_before, combination in enumerate(chances, 1):
        part = simulation.among(runs_before * simulation.trials, (len(chances) - runs_before) * simulation.trials)
        yield study.simulate(game, part, {combination: 1.0})


def _conditions_frame(study: Study, game: Game, simulation: Simulation | None) -> pd.DataFrame:
    frames, each_scores = [], _scores_by_combination(study, game, simulation)
    for (combination, chance), scores in zip(study.chances(every=True).items(), each_scores):
        columns = round_columns(scores, study.course.par)
        frames.append(pd.DataFrame({"golfer": study.golfers.names, **combination.names, "chance": chance, **columns}))
    return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)


def _effects(study: Study, conditions: pd.DataFrame) -> pd.DataFrame:
    """Each condition less the one of its kind with no letter (or else the first), averaged over the other kinds."""
    combinations, rows = list(study.chances(every=True)), []
    means = conditions["mean"].to_numpy().reshape(len(study.golfers), len(combinations))
    errors = conditions["mean_se"].to_numpy().reshape(means.shape)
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
    notices, course, names = study.require_playable(game), study.course, study.golfers.names
    conditions = effects = pd.DataFrame()
    runs_after = len(study.chances(every=True)) if by_conditions else 0
    if simulation:
        scores = study.simulate(game, simulation.among(0, runs_after * simulation.trials))
    else:
        scores = study.solve(game)
    if by_conditions:
        conditions = _conditions_frame(study, game, simulation)
        effects = _effects(study, conditions)

    rounds, holes = scores.mixed(scores.rounds), scores.mixed(scores.holes)
    golfers = {
        "golfer": names,
        "qp": study.golfers.ratings,
        **round_columns(scores, course.par),
        **share_columns(scores, course.pars),
        **shot_columns(scores, course.pars),
    }
    distribution = pd.DataFrame(rounds.T, columns=names).rename_axis("strokes")
    hole_index = pd.MultiIndex.from_product([names, course.numbers], names=["golfer", "hole"])
    return ScoreResult(
        notices=notices,
        inputs=study.inputs(game),
        par=course.par,
        rounds=scores.played,
        seed=simulation.seed if simulation else None,
        golfers=pd.DataFrame(golfers),
        holes=_hole_frame(study, scores),
        distribution=distribution[rounds.any(axis=0)],
        hole_distributions=pd.DataFrame(holes.reshape(len(hole_index), -1), hole_index).rename_axis(columns="strokes"),
        conditions=conditions,
        condition_effects=effects,
    )


def largest_error(result: ScoreResult) -> float:
    """Of any mean."""
    return max(frame["mean_se"].max() for frame in (result.golfers, result.holes, result.conditions) if len(frame))
