"""Golfers side by side: their scores, the worth of their ratings, and their head-to-head chances."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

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

R = TypeVar("R", bound="CompareResult")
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
    means: np.ndarray  # by golfer in the set's order, and rating from 0

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | ({"against": self.against} if self.against else {})

    def _found(self) -> dict[str, Any]:
        rows = [row | {"by_qp": self.by_qp[row["golfer"]].to_dict()} for row in self.golfers.to_dict("records")]
        return {"golfers": rows, "pairs": self.pairs}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def gaps(means: np.ndarray, ratings: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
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
    split = gaps(means, golfers.ratings, a, b)
    return pd.DataFrame({"a": names[a], "b": names[b], "win": win, "tie": tie, "loss": loss, **split})


def ranked(golfers: Golfers, means: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the frames `golfers` and `by_qp`, from means by golfer and rating."""
    everyone = np.arange(len(golfers))
    mean = means[everyone, golfers.ratings]
    behind_the_best = gaps(means, golfers.ratings, everyone, np.full(len(golfers), mean.argmin()))
    frame = pd.DataFrame({"golfer": golfers.names, "qp": golfers.ratings, "mean": mean} | behind_the_best)
    for name, step in (("step_up", 1), ("step_down", -1)):
        stepped = np.clip(golfers.ratings + step, 0, means.shape[1] - 1)
        frame[name] = means[everyone, stepped] - mean
    frame = frame.sort_values("mean", kind="stable", ignore_index=True)
    frame.insert(0, "rank", everyone + 1)
    by_qp = pd.DataFrame(means.T, columns=golfers.names).iloc[1:].rename_axis("qp")
    return frame, by_qp[frame["golfer"].tolist()]


def unjudged(study: Study, game: Game, reference: Reference | None, *, head_to_head: bool) -> CompareResult:
    """Rank the study's golfers. The reference gives only its name and notices."""
    notices = study.require_playable(game)
    if reference is not None:
        notices += reference.label.notices
    elif game.uses_hole_cards:
        notices += (Notice(Code.RATINGS_NOT_JUDGED),)
    golfers = study.golfers
    scores = study.solve(game)
    effects = scores.mixed(game.rating_effects(study.course, golfers, list(study.chances())))
    means = dist.mean(scores.mixed(scores.rounds))[:, None] + effects
    frame, by_qp = ranked(golfers, means)
    return CompareResult(
        notices=notices,
        inputs=study.inputs(game),
        against=None if reference is None else reference.label.name,
        golfers=frame,
        by_qp=by_qp,
        pairs=_pairs(golfers, scores, means) if head_to_head else pd.DataFrame(columns=PAIR_COLUMNS),
        means=means,
    )


def judged(result: R, fitted: pd.DataFrame, columns: Mapping[str, Any] = JUDGED) -> R:
    """Return the result with these columns, by name and type, of the ratings that were fitted."""
    frame = result.golfers.merge(fitted[["golfer", *columns]].astype(columns), how="left")
    notices = result.notices
    if unfit := fitted["golfer"][~fitted["fits"]].tolist():
        notices += (Notice(Code.NO_RATING_FITS, golfers=unfit),)
    return replace(result, golfers=frame, notices=notices)


def compare(study: Study, game: Game, reference: Reference | None, *, head_to_head: bool = False) -> CompareResult:
    """Rank the study's golfers, and judge their ratings by the reference if there is one."""
    result = unjudged(study, game, reference, head_to_head=head_to_head)
    return result if reference is None else judged(result, fit_ratings([(study, reference)]))
