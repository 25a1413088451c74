"""Golfers side by side: scores, the worth of their ratings, and head-to-head chances."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

PAIR_COLUMNS = ["a", "b", "win", "tie", "loss", "gap", "card_gap", "rating_gap"]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CompareResult(Result):
    """Golfers side by side. Every figure is exact.

    Attributes
    ----------
    golfers : DataFrame
        Best first.
    by_qp : DataFrame
        The mean round: a row for each rating, and a column for each golfer.
    pairs : DataFrame
        Head to head, for the golfers named. A gap is a's mean less b's.
    """

    view_name = "compare"
    inputs: Inputs
    against: str | None  # what the ratings were judged by
    golfers: pd.DataFrame
    by_qp: pd.DataFrame
    pairs: pd.DataFrame


def _split(means: np.ndarray, ratings: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """Gaps in two parts, from means by golfer and rating. The rating's is what a swap does, averaged over two cards."""
    gap = means[a, ratings[a]] - means[b, ratings[b]]
    rating = sum(means[card, ratings[a]] - means[card, ratings[b]] for card in (a, b)) / 2
    return {"gap": gap, "card_gap": gap - rating, "rating_gap": rating}


def _pairs(golfers: Golfers, scores: Scores, means: np.ndarray) -> pd.DataFrame:
    places, names = range(len(golfers)), np.array(golfers.names, object)
    a, b = np.array(list(itertools.combinations(places, 2))).T
    against_later_golfers = [
        np.array(dist.win_tie_loss(scores.rounds[first], scores.rounds[first + 1 :])) @ scores.chances[first]
        for first in places[:-1]
    ]
    win, tie, loss = np.concatenate(against_later_golfers, axis=1)
    chances = {"win": win, "tie": tie, "loss": loss}
    return pd.DataFrame({"a": names[a], "b": names[b], **chances, **_split(means, golfers.ratings, a, b)})


def compare(study: Study, game: Game, reference: Reference | None, *, head_to_head: bool = False) -> CompareResult:
    """Ratings are judged by `reference`, if there is one."""
    notices, golfers = study.require_playable(game), study.golfers
    scores, ratings, everyone = study.solve(game), golfers.ratings, np.arange(len(golfers))
    mean = dist.mean(scores.mixed(scores.rounds))
    means = mean[:, None] + scores.mixed(game.rating_effects(study.course, golfers, list(study.chances())))

    frame = pd.DataFrame({"golfer": golfers.names, "qp": ratings, "mean": mean})
    frame = frame.assign(**_split(means, ratings, everyone, np.full(len(golfers), mean.argmin())))
    for name, step in (("step_up", 1), ("step_down", -1)):
        frame[name] = means[everyone, np.clip(ratings + step, 0, means.shape[1] - 1)] - means[everyone, ratings]
    if reference is not None:
        fitted = fit_ratings([Pairing(study, reference)])[
            ["golfer", "best_qp", "misrated", "fits", "difference", "difference_se"]
        ]
        frame = frame.merge(fitted.astype({"best_qp": "Int64", "misrated": "boolean", "fits": "boolean"}), how="left")
        notices += reference.label.notices
        if unfit := fitted["golfer"][~fitted["fits"]].tolist():
            notices += (Notice(Code.NO_RATING_FITS, golfers=unfit),)
    elif game.uses_hole_cards:
        notices += (Notice(Code.RATINGS_NOT_JUDGED),)

    frame = frame.sort_values("mean", kind="stable", ignore_index=True)
    frame.insert(0, "rank", everyone + 1)
    by_qp = pd.DataFrame(means.T, columns=golfers.names).iloc[1:].rename_axis("qp")
    return CompareResult(
        notices=notices,
        inputs=study.inputs(game),
        against=None if reference is None else reference.label.name,
        golfers=frame,
        by_qp=by_qp[frame["golfer"].tolist()],
        pairs=_pairs(golfers, scores, means) if head_to_head else pd.DataFrame(columns=PAIR_COLUMNS),
    )
