"""What an edit, or another version of a course, does to the scoring."""

from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import Combination, condition_key
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.edits import changed_cells
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Inputs, Savable
from quickplay_sim.domain.text import listed, spans
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


class DiffResult(Savable):
    """Two versions of a course. Every difference is the new less the old, and exact.

    Attributes
    ----------
    course : Course
        The new one.
    difference : float
        In the field's mean round.
    cells : int
        How many changed, counting each reading of each column.
    holes, golfers, conditions : DataFrame
        The mean before and after, and the difference.
    changes : DataFrame
        A row for each cell that changed.
    files : list of Path
    """

    view_name = "diff"
    inputs: Inputs
    to: str
    course: Course
    difference: float
    cells: int
    holes: pd.DataFrame
    golfers: pd.DataFrame
    conditions: pd.DataFrame
    changes: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named() | {"to": self.to}

    def _found(self) -> dict[str, Any]:
        totals = {"difference": self.difference, "cells": self.cells}
        frames = {"holes": self.holes, "golfers": self.golfers, "by_conditions": self.conditions}
        return totals | frames | {"changes": self.changes, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        parts = {"hole": self.holes, "golfer": self.golfers, "conditions": self.conditions}
        rows = (part.assign(by=by).rename(columns={by: "name"}) for by, part in parts.items() if len(part))
        return pd.concat(rows, ignore_index=True)[["by", "name", "before", "after", "difference"]]


def changes_frame(old: Course, new: Course) -> pd.DataFrame:
    return pd.DataFrame(changed_cells(old.holes, new.holes), columns=["hole", "column", "reading", "before", "after"])


def _sides(before: np.ndarray, after: np.ndarray) -> dict[str, np.ndarray]:
    # Solving anew can differ in the last bit, where nothing has changed.
    return {"before": before, "after": after, "difference": (after - before).round(12)}


def _round_means(study: Study) -> dict[tuple[str, ...], tuple[Combination, float]]:
    """Return each combination and the field's mean round under it, by the names of its conditions."""
    combinations = list(study.chances(every=True))
    means = dist.mean(study.solve_holes(QUICK_PLAY, combinations).strokes).sum(axis=2).mean(axis=0)
    keys = [tuple(condition_key(name or "") for name in each.names.values()) for each in combinations]
    return dict(zip(keys, zip(combinations, means)))


def _by_conditions(old: Study, new: Study) -> pd.DataFrame:
    """Compare the field's mean round under each combination of conditions that both versions have."""
    before = _round_means(old)
    after = _round_means(new)
    shared = [key for key in before if key in after]
    names = pd.DataFrame([{"conditions": str(before[key][0])} | before[key][0].names for key in shared])
    means = [np.array([side[key][1] for key in shared]) for side in (before, after)]
    return names.assign(**_sides(*means))


def _hole_means(study: Study) -> np.ndarray:
    """Return the mean score, by golfer and hole."""
    study.require_playable(QUICK_PLAY)
    scores = study.solve(QUICK_PLAY)
    return dist.mean(scores.mixed(scores.holes))


def diff(old: Study, course: Course, to: str) -> DiffResult:
    """Compare the study's course with a new `course`, which the result calls `to`."""
    if course.numbers != old.course.numbers:
        first, second = (f"{each.name} has holes {listed(spans(each.numbers))}" for each in (old.course, course))
        raise InputError(f"two versions of a course have the same holes, but {first} and {second}")
    before = _hole_means(old)
    new = old.with_course(course)  # it keeps the holes that were just solved
    after = _hole_means(new)
    changes = changes_frame(old.course, course)
    holes = pd.DataFrame({"hole": course.numbers, "par": course.pars} | _sides(before.mean(axis=0), after.mean(axis=0)))
    holes["cells"] = [int((changes["hole"] == number).sum()) for number in course.numbers]
    other_pars = [hole.number for hole, was in zip(course.holes, old.course.holes) if hole.par != was.par]
    other_conditions = course.conditions != old.course.conditions
    notice = Notice(Code.MORE_THAN_CELLS, pars=other_pars, conditions=other_conditions)
    return DiffResult(
        notices=(notice,) if other_pars or other_conditions else (),
        inputs=old.inputs(),
        to=to,
        course=course,
        difference=float(holes["difference"].sum()),
        cells=len(changes),
        holes=holes,
        golfers=pd.DataFrame({"golfer": old.golfers.names} | _sides(before.sum(axis=1), after.sum(axis=1))),
        conditions=_by_conditions(old, new),
        changes=changes,
    )
