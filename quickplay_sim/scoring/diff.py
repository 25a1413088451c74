"""What an edit, or another version of a course, does to the scoring."""

from dataclasses import dataclass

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

CHANGE_COLUMNS = ["hole", "column", "reading", "before", "after"]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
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
    holes: pd.DataFrame
    golfers: pd.DataFrame
    conditions: pd.DataFrame
    changes: pd.DataFrame

    @property
    def difference(self) -> float:
        return float(self.holes["difference"].sum())

    @property
    def cells(self) -> int:
        return len(self.changes)


def _sides(before: np.ndarray, after: np.ndarray) -> dict[str, np.ndarray]:
    # Solving anew can differ in the last bit, where nothing has changed.
    return {"before": before, "after": after, "difference": (after - before).round(12)}


def _by_conditions(study: Study) -> dict[tuple[str, ...], tuple[Combination, float]]:
    """The field's mean round, by the names of the conditions."""
    combinations = list(study.chances(every=True))
    means = dist.mean(study.solve_holes(QUICK_PLAY, combinations).strokes).sum(axis=2).mean(axis=0)
    return {
        tuple(condition_key(name or "") for name in each.names.values()): (each, mean)
        for each, mean in zip(combinations, means)
    }


def _conditions(old: Study, new: Study) -> pd.DataFrame:
    """Those that both versions have."""
    before, after = _by_conditions(old), _by_conditions(new)
    shared = [key for key in before if key in after]
    names = pd.DataFrame([{"conditions": str(before[key][0])} | before[key][0].names for key in shared])
    return names.assign(**_sides(*(np.array([side[key][1] for key in shared]) for side in (before, after))))


def diff(old: Study, course: Course, to: str) -> DiffResult:
    """`to` names the new `course` in the result."""
    if course.numbers != old.course.numbers:
        first, second = (f"{each.name} has holes {listed(spans(each.numbers))}" for each in (old.course, course))
        raise InputError(f"two versions of a course have the same holes, but {first} and {second}")
    old.require_playable(QUICK_PLAY)
    solved = [old.solve(QUICK_PLAY)]
    new = old.with_course(course)
    new.require_playable(QUICK_PLAY)
    solved.append(new.solve(QUICK_PLAY))
    before, after = (dist.mean(scores.mixed(scores.holes)) for scores in solved)  # by golfer and hole
    changes = pd.DataFrame(changed_cells(old.course.holes, course.holes), columns=CHANGE_COLUMNS)
    holes = pd.DataFrame({"hole": course.numbers, "par": course.pars} | _sides(before.mean(axis=0), after.mean(axis=0)))
    holes["cells"] = [int((changes["hole"] == number).sum()) for number in course.numbers]
    other_pars = [hole.number for hole, was in zip(course.holes, old.course.holes) if hole.par != was.par]
    other_table = course.conditions != old.course.conditions
    return DiffResult(
        notices=(Notice(Code.MORE_THAN_CELLS, pars=other_pars, conditions=other_table),)
        if other_pars or other_table
        else (),
        inputs=old.inputs(),
        to=to,
        course=course,
        holes=holes,
        golfers=pd.DataFrame({"golfer": old.golfers.names} | _sides(before.sum(axis=1), after.sum(axis=1))),
        conditions=_conditions(old, new),
        changes=changes,
    )
