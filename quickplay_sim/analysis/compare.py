"""Golfers side by side: scores, the worth of their ratings, and head-to-head chances."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.ratings import fit_ratings
from quickplay_sim.analysis.references import reference_for
from quickplay_sim.analysis.setup import QUICK_PLAY, SHOTS, Names, Setup, set_up
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.distribution import Scores
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.games.shots.rules import playable
from quickplay_sim.results import Result, View, show
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike, load_golfers
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike

PAIR_COLUMNS = ["a", "b", "win", "tie", "loss", "gap", "card_gap", "rating_gap"]
SIDE_BY_SIDE = 6  # golfers


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CompareResult(Result):
    golfers: pd.DataFrame  # best first
    by_qp: pd.DataFrame  # the mean round: a row for each rating, a column for each golfer
    pairs: pd.DataFrame  # for the golfers named; a gap is a's mean less b's

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        rows = self.golfers.to_dict("records")
        return {"golfers": [row | {"by_qp": self.by_qp[row["golfer"]].to_dict()} for row in rows], "pairs": self.pairs}

    def _view(self) -> View:
        split = {"card_gap": ("From card", "+z.2f"), "rating_gap": ("From rating", "+z.2f")}
        columns = {"rank": ("", "d"), "golfer": ("Golfer", ""), "qp": ("QP", "d"), "mean": ("Mean", ".2f")}
        columns |= {"gap": ("Behind", "+z.2f"), **split, "step_up": ("QP +1", "+z.3f"), "step_down": ("QP -1", "+z.3f")}
        columns |= {"best_qp": ("Best QP", ".0f"), "misrated": ("", "misrated")}
        view: View = [show(self.golfers, columns, "Ranked by mean round; exact")]
        if len(self.golfers) <= SIDE_BY_SIDE:
            means = {str(place): (name, ".2f") for place, name in enumerate(self.by_qp)}
            frame = self.by_qp.set_axis(list(means), axis=1).reset_index()
            view.append(show(frame, {"qp": ("QP", "d"), **means}, "Mean round at each rating"))
        if len(self.pairs):
            chances = {"win": ("A wins", ".1%"), "tie": ("Tie", ".1%"), "loss": ("B wins", ".1%")}
            columns = {"a": ("A", ""), "b": ("B", ""), **chances, "gap": ("A less B", "+z.2f"), **split}
            return [*view, show(self.pairs, columns, "Head to head over one round, under the same conditions")]
        return [*view, "Name two or more golfers with --golfer for their head-to-head chances."]


def _split(means: np.ndarray, ratings: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """A gap in two parts. The rating's is what swapping ratings does, averaged over the two cards."""
    gap = means[a, ratings[a]] - means[b, ratings[b]]
    rating = sum(means[card, ratings[a]] - means[card, ratings[b]] for card in (a, b)) / 2
    return {"gap": gap, "card_gap": gap - rating, "rating_gap": rating}


def _pairs(setup: Setup, scores: Scores, means: np.ndarray) -> pd.DataFrame:
    places, names = range(len(setup.golfers)), np.array(setup.golfers.names, object)
    a, b = np.array(list(itertools.combinations(places, 2))).T
    chances = np.concatenate(
        [
            np.array(dist.win_tie_loss(scores.rounds[first], scores.rounds[first + 1 :])) @ scores.chances[0]
            for first in places[:-1]
        ],
        axis=1,
    )
    results = dict(zip(("win", "tie", "loss"), chances))
    return pd.DataFrame({"a": names[a], "b": names[b], **results, **_split(means, setup.golfers.ratings, a, b)})


def compare(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: Names = None,
    against: PathLike | None = None,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
) -> CompareResult:
    """Rank golfers, price their QP ratings, and give head-to-head chances for those named.

    Ratings are judged by the scorecards in `against`, or else by the shot-by-shot game.
    """
    whole_set = load_golfers(golfers)
    setup = set_up(course, whole_set, golfer, conditions, game)
    cards, chances, warnings = setup.golfers, setup.chances(), list(setup.warnings)
    scores, ratings, rows = setup.solve(), cards.ratings, np.arange(len(cards))
    mean = dist.mean(scores.mixed(scores.rounds))
    if game == SHOTS:  # ratings play no part in it
        means = np.tile(mean[:, None], max(20, whole_set.ratings.max()) + 1)
    else:
        means = scores.mixed(means_by_rating(setup.course, cards, list(chances)))
    top = means.shape[1] - 1

    frame = pd.DataFrame({"golfer": cards.names, "qp": ratings, "mean": mean})
    frame = frame.assign(**_split(means, ratings, rows, np.full(len(cards), mean.argmin())))
    for name, step in (("step_up", 1), ("step_down", -1)):
        frame[name] = means[rows, np.clip(ratings + step, 0, top)] - means[rows, ratings]
    about = setup.about
    if game == QUICK_PLAY and (against is not None or playable(setup.course, cards)):
        reference = reference_for(setup, against, whole_set)
        fitted = fit_ratings([(setup.course, reference)])[["golfer", "best_qp", "misrated"]]
        frame = frame.merge(fitted.astype({"best_qp": "Int64", "misrated": "boolean"}), how="left")
        warnings, about = [*warnings, *reference.warnings], about | {"against": reference.name}
    elif game == QUICK_PLAY:
        warnings.append(
            "Ratings are not judged, since our shot-by-shot game cannot play these cards. Give scorecards with "
            "--against."
        )

    frame = frame.sort_values("mean", kind="stable", ignore_index=True)
    frame.insert(0, "rank", rows + 1)
    named = cards is not whole_set and len(cards) > 1
    return CompareResult(
        about=about,
        warnings=tuple(warnings),
        golfers=frame,
        by_qp=pd.DataFrame(means.T, columns=cards.names).iloc[1:].rename_axis("qp")[frame["golfer"].tolist()],
        pairs=_pairs(setup, scores, means) if named else pd.DataFrame(columns=PAIR_COLUMNS),
    )
