"""What a calibration did: the fit before and after, and the cells that changed."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.prior import Basis
from quickplay_sim.checking.check import CheckResult
from quickplay_sim.domain import late
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import changed_cells
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.results import Savable
from quickplay_sim.scoring.diff import CHANGE_COLUMNS


class Measure(Enum):
    MEAN_ROUND = auto()
    WORST_CONDITIONS_MEAN = auto()
    WORST_CONDITIONS_SD = auto()
    GOLFERS_RMS = auto()
    WORST_GOLFER = auto()
    WORST_HOLE_MEAN = auto()
    WORST_HOLE_SHAPE = auto()
    HOLE_MEANS_RMS = auto()
    HOLE_SHAPES_MEAN = auto()


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CalibrateResult(Savable):
    """New hole cards, and how well they fit.

    Attributes
    ----------
    course : Course
    golfers : Golfers
        With their new ratings, if those were fitted.
    before, after : CheckResult
        `before` is None if there were no cards that these golfers could play.
    fit : DataFrame
        Each measure before and after.
    cross_validation : DataFrame
        The fit on scores held out. Empty against the shot-by-shot game.
    changes, rating_changes : DataFrame
        A row for each cell, and each rating, that changed.
    unidentified_letters : tuple of str
        Those whose effect the scores could not show.
    files : list of Path
    """

    view_name = "calibrate"
    course: Course
    golfers: Golfers
    best: BestEnd
    prior: Basis | None  # None if the reference is exact
    folds: int
    before: CheckResult | None
    after: CheckResult
    held_out: pd.DataFrame  # `cross_validation`, with each Measure for its words
    changes: pd.DataFrame
    rating_changes: pd.DataFrame
    unidentified_letters: tuple[str, ...]

    @cached_property
    def fit(self) -> pd.DataFrame:
        return late.view("calibrate").fit_frame(self)

    @cached_property
    def cross_validation(self) -> pd.DataFrame:
        return late.view("calibrate").cross_validation_frame(self)


def measures_of(checked: CheckResult) -> dict[Measure, float]:
    holes, conditions, golfers = checked.holes, checked.conditions, checked.golfers["difference"]
    measures = {Measure.MEAN_ROUND: checked.difference}
    if "reference_sd" in conditions:
        measures[Measure.WORST_CONDITIONS_MEAN] = conditions["difference"].abs().max()
        measures[Measure.WORST_CONDITIONS_SD] = (conditions["quick_play_sd"] - conditions["reference_sd"]).abs().max()
    if len(golfers):
        measures[Measure.GOLFERS_RMS] = np.sqrt((golfers**2).mean())
        measures[Measure.WORST_GOLFER] = golfers.abs().max()
    measures[Measure.WORST_HOLE_MEAN] = holes["difference"].abs().max()
    if holes["total_variation"].notna().any():
        measures[Measure.WORST_HOLE_SHAPE] = holes["total_variation"].max()
    return measures


def changes_frame(before: Course, after: Course) -> pd.DataFrame:
    return pd.DataFrame(changed_cells(before.holes, after.holes), columns=CHANGE_COLUMNS)


def changed_ratings(before: Golfers, after: Golfers) -> pd.DataFrame:
    ratings = pd.DataFrame({"golfer": before.names, "before": before.ratings, "after": after.ratings})
    return ratings[ratings["before"] != ratings["after"]].reset_index(drop=True)
