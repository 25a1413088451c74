"""Golfers side by side over several courses."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from quickplay_sim.checking.check_set import in_brief
from quickplay_sim.checking.compare import JUDGED, CompareResult, gaps, judged, ranked, unjudged
from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.checking.references.base import Evidence, Pool, Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.holes import FULL_ROUND
from quickplay_sim.domain.notices import Code, once_each
from quickplay_sim.domain.results import Inputs
from quickplay_sim.domain.text import counted
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

RANGE = {"qp_low": "Int64", "qp_high": "Int64"}


class _Kept(NamedTuple):
    """This is all that `fit_ratings` asks of a reference, without the solutions behind it."""

    pool: Pool
    found: Evidence

    def evidence(self, study: Study) -> Evidence:
        return self.found


class OnCourse(NamedTuple):
    """This is what one course adds to a comparison over several. It keeps no solutions."""

    study: Study
    compared: CompareResult  # with no ratings judged
    field_mean: float
    reference: _Kept | None


class CompareSetResult(CompareResult):
    """Golfers side by side over several courses. Every mean is exact.

    Attributes
    ----------
    golfers, by_qp, pairs : DataFrame
        As for one course, with every hole of every course counted once. A pair's chances are for one round, on a
        course that is drawn at random.
    holes : int
        The length of the round that those means are for: the courses' own, or 18 if theirs differ.
    by_course : DataFrame
        The mean round on each course as it is: a row for each golfer, and a column for each course.
    suits : DataFrame
        In the same shape, the golfer's gap from the field there less their usual gap. Below 0, the course suits them.
    courses : DataFrame
        Each course's holes and par, the field's mean round, and whether ratings were judged there.
    """

    view_name = "compare_set"
    holes: int
    by_course: pd.DataFrame
    suits: pd.DataFrame
    courses: pd.DataFrame

    def _found(self) -> dict[str, Any]:
        found = super()._found()
        for name, frame in (("by_course", self.by_course), ("suits", self.suits)):
            for row, values in zip(found["golfers"], frame.to_dict("records")):
                row[name] = values
        return found | {"holes": self.holes, "courses": self.courses}

    def to_frame(self) -> pd.DataFrame:
        """Return the golfers, with a column for their mean on each course."""
        return self.golfers.join(self.by_course.add_prefix("mean on "), on="golfer")


def on_course(
    study: Study, game: Game, reference: Reference | None, *, head_to_head: bool = False, field: Golfers | None = None
) -> OnCourse:
    """Compare the golfers on one course of several. Without a `field` to set them against, they are the field."""
    compared = unjudged(study, game, reference, head_to_head=head_to_head)
    field_mean = compared.golfers["mean"].mean()
    if field is not None and field != study.golfers:
        scores = study.with_golfers(field).solve(game)
        field_mean = dist.mean(scores.mixed(scores.rounds)).mean()
    kept = None if reference is None else _Kept(reference.pool, reference.evidence(study))
    return OnCourse(Study(study.course, study.golfers, study.conditions), compared, float(field_mean), kept)


def _by_rating(part: OnCourse, width: int) -> np.ndarray:
    """Return means by golfer and rating. Beyond a course's highest test, ratings change nothing."""
    means = part.compared.means
    return np.pad(means, [(0, 0), (0, width - means.shape[1])], "edge")


def _pairs(parts: list[OnCourse], means: np.ndarray) -> pd.DataFrame:
    pairs = parts[0].compared.pairs
    if pairs.empty:
        return pairs
    golfers = parts[0].study.golfers
    chances = {name: np.mean([part.compared.pairs[name] for part in parts], axis=0) for name in ("win", "tie", "loss")}
    return pairs.assign(**chances, **gaps(means, golfers.ratings, *np.triu_indices(len(golfers), 1)))


def _extremes(suits: pd.DataFrame) -> pd.DataFrame:
    best = {"best_course": suits.idxmin(axis=1), "best_by": suits.min(axis=1)}
    worst = {"worst_course": suits.idxmax(axis=1), "worst_by": suits.max(axis=1)}
    return pd.DataFrame(best | worst)


def compare_set(by_name: Mapping[str, OnCourse]) -> CompareSetResult:
    """Put together each course's `on_course`, by name. Ratings are judged on the courses that have a reference."""
    parts = list(by_name.values())
    golfers = parts[0].study.golfers
    lengths = np.array([len(part.study.course.holes) for part in parts])
    pars = np.array([part.study.course.par for part in parts])
    field = np.array([part.field_mean for part in parts])
    holes = int(lengths[0]) if len(set(lengths)) == 1 else FULL_ROUND
    scale = holes / lengths.sum()

    width = max(part.compared.means.shape[1] for part in parts)
    each = np.array([_by_rating(part, width) for part in parts])  # by course, golfer and rating
    means = each.sum(axis=0) * scale
    index = pd.Index(golfers.names, name="golfer")
    by_course = pd.DataFrame(each[:, np.arange(len(golfers)), golfers.ratings].T, index, list(by_name))
    from_field = by_course - field
    suits = (from_field * holes / lengths).sub(from_field.sum(axis=1) * scale, axis=0)

    frame, by_qp = ranked(golfers, means)
    frame.insert(4, "to_par", frame["mean"] - pars.sum() * scale)
    order = frame["golfer"].tolist()
    first = parts[0].compared.inputs
    conditions = in_brief(part.study.conditions_name for part in parts)
    pairings = cast("list[Pairing]", [(part.study, part.reference) for part in parts if part.reference])
    notices = once_each(notice for part in parts for notice in part.compared.notices)
    courses = pd.DataFrame({"course": list(by_name), "holes": lengths, "par": pars, "field_mean": field})
    result = CompareSetResult(
        notices=tuple(each for each in notices if not (pairings and each.code == Code.RATINGS_NOT_JUDGED)),
        inputs=Inputs(counted(len(parts), "course"), first.golfer_set, conditions, first.game),
        against=in_brief(part.compared.against for part in parts if part.compared.against) or None,
        golfers=frame.join(_extremes(suits), on="golfer"),
        by_qp=by_qp,
        means=means,
        pairs=_pairs(parts, means),
        holes=holes,
        by_course=by_course.loc[order],
        suits=suits.loc[order],
        courses=courses.assign(judged=[part.reference is not None for part in parts]),
    )
    if not pairings:
        return result
    fitted = fit_ratings(pairings).rename(columns={"low": "qp_low", "high": "qp_high"})
    return judged(result, fitted, JUDGED | RANGE)
