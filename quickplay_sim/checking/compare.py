"""Golfers side by side: their scores, the worth of their ratings, and their head-to-head chances."""

from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.checking.ratings import fit_ratings
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

PAIR_COLUMNS = ["a", "b", "win", "tie", "loss", "gap", "card_gap", "rating_gap"]
# These columns are added by a reference. Their types can be missing, since a golfer may have no rounds.
JUDGED = {"best_qp": "Int64", "misrated": "boolean", "fits": "boolean", "difference": float, "difference_se": float}


class CompareResult(Result):
    """Golfers side by side. Every figure is exact.

    Attributes
    ----------
    golfers : DataFrame
        A row for each golfer, with the best first.
    by_qp : DataFrame
        The mean round: a row for each rating, and a column for each golfer.
    pairs : DataFrame
        The head-to-head chances of the golfers named. A gap is a's mean less b's.
    """

    view_name = "compare"
    inputs: Inputs
    against: str | None  # what the ratings were judged by
    golfers: pd.DataFrame
    by_qp: pd.DataFrame
    pairs: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | ({"against": self.against} if self.against else {})

    def _found(self) -> dict[str, Any]:
        rows = [row | {"by_qp": self.by_qp[row["golfer"]].to_dict()} for row in self.golfers.to_dict("records")]
        return {"golfers": rows, "pairs": self.pairs}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def _gaps(means: np.ndarray, ratings: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """Split the gaps from golfers `a` to `b`. The rating's part is what a swap does, averaged over the two cards."""
    gap = means[a, ratings[a]] - means[b, ratings[b]]
    rating_gap = sum(means[card, ratings[a]] - means[card, ratings[b]] for card in (a, b)) / 2
    return {"gap": gap, "card_gap": gap - rating_gap, "rating_gap": rating_gap}


def _pairs(golfers: Golfers, scores: Scores, means: np.ndarray) -> pd.DataFrame:
    against_later_golfers = [
        np.array(dist.win_tie_loss(scores.rounds[first], scores.rounds[first + 1 :])) @ scores.chances[first]
        for first in range(len(golfers) - 1)
    ]
    win, tie, loss = np.concatenate(against_later_golfers, axis=1)
    a, b = np.triu_indices(len(golfers), 1)
    names = np.array(golfers.names, object)
    gaps = _gaps(means, golfers.ratings, a, b)
    return pd.DataFrame({"a": names[a], "b": names[b], "win": win, "tie": tie, "loss": loss, **gaps})


def compare(study: Study, game: Game, reference: Reference | None, *, head_to_head: bool = False) -> CompareResult:
    """Rank the study's golfers, and judge their ratings by the reference if there is one."""
    notices = study.require_playable(game)
    golfers = study.golfers
    scores = study.solve(game)
    mean = dist.mean(scores.mixed(scores.rounds))
    effects = scores.mixed(game.rating_effects(study.course, golfers, list(study.chances())))
    means = mean[:, None] + effects  # by golfer and rating

    everyone = np.arange(len(golfers))
    behind_the_best = _gaps(means, golfers.ratings, everyone, np.full(len(golfers), mean.argmin()))
    frame = pd.DataFrame({"golfer": golfers.names, "qp": golfers.ratings, "mean": mean} | behind_the_best)
    for name, step in (("step_up", 1), ("step_down", -1)):
        stepped = np.clip(golfers.ratings + step, 0, means.shape[1] - 1)
        frame[name] = means[everyone, stepped] - means[everyone, golfers.ratings]
    if reference is not None:
        fitted = fit_ratings([(study, reference)])
        frame = frame.merge(fitted[["golfer", *JUDGED]].astype(JUDGED), how="left")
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
