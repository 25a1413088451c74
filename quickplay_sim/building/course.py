"""A course for the shot-by-shot game from par, yards and counts of scores."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from quickplay_sim.building.layouts import fit_layout
from quickplay_sim.building.rated_holes import standard_holes
from quickplay_sim.building.standard import Throwers
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.checking.references.rounds import rounds_reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course, Fitted, Source
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages, HoleScores, Origin, Scorecards
from quickplay_sim.domain.results import Inputs, Savable
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.rules import playing_yards
from quickplay_sim.games.shots.solver import card_weights
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

MEAN_ALLOWED = 0.04  # strokes on a hole
FROM_RATING = "the course's rating"


class FieldStrength(NamedTuple):
    """The recorded field was so many strokes a round better than the study's golfers."""

    strokes: float = 0.0
    error: float = 0.0


class BuildCourseResult(Savable):
    """A new course, with no hole cards yet.

    Attributes
    ----------
    course : Course
    holes : DataFrame
        Each hole's layout and mean, and its fit if there were counts.
    files : list of Path
    """

    view_name = "build_course"
    inputs: Inputs
    strength: FieldStrength
    course: Course
    holes: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | {"field_strength": self.strength.strokes, "field_strength_se": self.strength.error}

    def _found(self) -> dict[str, Any]:
        return {"holes": self.holes, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.holes


def laid_out(study: Study, game: ShotByShot, weights: np.ndarray, wanted: np.ndarray, runner: Runner) -> Course:
    """Return the course on which cards of these weights score as `wanted`, which is by hole and strokes."""
    fit = partial(fit_layout, cards=weights, chances=study.chances(), charts=game.charts)
    with threadpool_limits(1, "blas"):  # on a busy machine, threads for small products wait for each other
        holes = runner.map(fit, study.course.holes, wanted)
    return replace(study.course, holes=tuple(holes))


def with_fitted_layouts(study: Study, game: ShotByShot, reference: Reference, runner: Runner) -> Study:
    course = laid_out(study, game, card_weights(study.golfers), reference.pool.holes, runner)
    source = Source(Fitted.LAYOUT, reference.label.name, reference.label.fingerprint)
    return study.with_course(replace(course, sources=(source,)))


def round_average(figures: HoleScores | HoleAverages | None) -> float | None:
    if isinstance(figures, HoleScores):
        tallies = figures.by_strokes()
        return float((dist.mean(tallies) / tallies.sum(axis=1)).sum())
    if figures is None or None in figures.averages:
        return figures.total if figures else None
    return sum(filter(None, figures.averages))


def every_average(figures: HoleAverages, suggested: np.ndarray) -> HoleAverages:
    """Give each hole with no average the one that is suggested, moved evenly so that all add up to any total."""
    averages = np.array(figures.averages, float)
    is_blank = np.isnan(averages)
    averages[is_blank] = suggested[is_blank]
    if figures.total is not None and is_blank.any():
        averages[is_blank] += (figures.total - averages.sum()) / is_blank.sum()
    return replace(figures, averages=tuple(averages.tolist()), total=None)


def _field_means(study: Study, game: ShotByShot) -> np.ndarray:
    scores = study.solve(game)
    return dist.mean(scores.mixed(scores.holes)).mean(axis=0)


def _strength_on(study: Study, game: ShotByShot, scorecards: Scorecards) -> FieldStrength:
    """Compare the two fields through the golfers who have both cards and scorecards."""
    matched = rounds_reference(study, scorecards, study.golfers).totals()
    scores = study.solve(game)
    means = dist.mean(scores.mixed(scores.rounds))
    everyone = np.array([sum(card.strokes) for card in scorecards.rounds])
    strokes = (means.mean() - means[matched.golfer].mean()) + (matched.strokes.mean() - everyone.mean())
    error = everyone.std() * np.sqrt(1 / len(matched.strokes) - 1 / len(everyone))
    return FieldStrength(float(strokes), float(error))


def field_strength(
    study: Study, game: ShotByShot, counts: HoleScores | HoleAverages, scorecards: Scorecards, runner: Runner
) -> FieldStrength:
    """Estimate the recorded field's strength, and then again on fitted layouts, since a hard course stretches gaps."""
    study.require_playable(game)
    if isinstance(counts, HoleAverages):
        counts = every_average(counts, _field_means(study, game))
    first = _strength_on(study, game, scorecards)
    fitted = with_fitted_layouts(study, game, by_hole(study, counts, Recording(first.strokes)), runner)
    return _strength_on(fitted, game, scorecards)


def build_course(
    study: Study, game: ShotByShot, counts: HoleScores | HoleAverages | None, strength: FieldStrength, runner: Runner
) -> BuildCourseResult:
    """Fit the layouts to the counts or averages. Without those, the holes keep the layouts that they have."""
    notices = study.require_playable(game)
    if counts is None and study.course.rating is not None:
        means = standard_holes(study.course, game).means(Throwers.of(study.golfers), study.chances()).mean(axis=0)
        counts = HoleAverages(Origin(FROM_RATING, FROM_RATING), tuple(means.tolist()))
    elif isinstance(counts, HoleAverages):
        counts = every_average(counts, _field_means(study, game))
    reference = by_hole(study, counts, Recording(strength.strokes)) if counts else None
    if reference:
        study = with_fitted_layouts(study, game, reference, runner)

    course = study.course
    scores = study.solve(game)
    field = scores.mixed(scores.holes).mean(axis=0)
    holes = pd.DataFrame({"hole": course.numbers, "par": course.pars, "yards": [hole.yards for hole in course.holes]})
    holes = holes.join(pd.DataFrame(asdict(hole.layout) for hole in course.holes))
    holes["playing_yards"] = [playing_yards(hole) for hole in course.holes]
    holes["mean"] = dist.mean(field)
    if reference:
        holes["recorded"] = dist.mean(reference.pool.holes)
        if not reference.pool.only_means:
            holes["total_variation"] = dist.class_gap(field, reference.pool.holes, course.pars)
        if missed := holes["hole"][(holes["mean"] - holes["recorded"]).abs() > MEAN_ALLOWED].tolist():
            notices += (Notice(Code.LAYOUT_MISSED, holes=missed, allowed=MEAN_ALLOWED),)
    return BuildCourseResult(notices=notices, inputs=study.inputs(game), strength=strength, course=course, holes=holes)
