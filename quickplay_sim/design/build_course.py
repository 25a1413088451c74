"""A course for the shot-by-shot game from par, yards and counts of scores."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from quickplay_sim.analysis.references import counts_reference, scorecards_reference
from quickplay_sim.analysis.setup import SHOTS, Setup, set_up
from quickplay_sim.design.layouts import fit_layout
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions, ConditionsTable
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import HoleScores, Scorecards
from quickplay_sim.domain.text import listed
from quickplay_sim.games.shots.rules import playing_yards
from quickplay_sim.games.shots.solver import card_weights
from quickplay_sim.results import Result, View, show, wrote
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.conditions import default_conditions
from quickplay_sim.tables.course import course_grids, course_parts, load_course
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.holes import HOLES, hole_rows
from quickplay_sim.tables.reader import raise_any, read_table
from quickplay_sim.tables.records import hole_scores_in, load_scorecards
from quickplay_sim.tables.saving import check_writable, save_tables, table_paths
from quickplay_sim.tables.shipped import DEFAULT_GOLFERS, PathLike, locate
from quickplay_sim.tables.values import is_nothing

MEAN_ALLOWED = 0.04  # strokes on a hole


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BuildCourseResult(Result):
    course: Course
    holes: pd.DataFrame  # each hole's layout and scoring, and its fit if there were counts
    files: list[Path]

    def to_frame(self) -> pd.DataFrame:
        return self.holes

    def _data(self) -> dict[str, Any]:
        return {"holes": self.holes, "files": self.files}

    def _view(self) -> View:
        whole = {"hole": "Hole", "par": "Par", "yards": "Yards", "playing_yards": "Plays", "tee_shift": "Tee"}
        whole |= {"approach_shift": "Approach", "short_shift": "Short", "putt_shift": "Putt"}
        whole |= {"tee_hazard": "Tee hazard", "green_hazard": "Green hazard"}
        columns = {key: (title, "d") for key, title in whole.items()}
        columns |= {"mean": ("Mean", ".3f"), "recorded": ("Recorded", ".3f"), "total_variation": ("Shape gap", ".3f")}
        view: View = [
            show(self.holes, columns),
            f"The field averages {self.holes['mean'].sum():.2f} on a par of {self.course.par}.",
        ]
        if error := self.about["field_strength_se"]:
            view.append(
                f"The recorded field was {self.about['field_strength']:+.2f} ± {error:.2f} strokes a round better "
                "than these golfers."
            )
        return [*view, wrote(self.files)]


def _field_strength(setup: Setup, scorecards: Scorecards) -> tuple[float, float]:
    """How much better the whole recorded field was than `setup.golfers`, judged by the golfers in both."""
    rounds = scorecards_reference(setup, scorecards, setup.golfers).rounds
    assert rounds is not None
    scores = setup.solve()
    means, matched = dist.mean(scores.mixed(scores.rounds)), rounds.strokes.sum(axis=1)
    everyone = np.array([sum(card.strokes) for card in scorecards.cards if card.round is not None])
    strength = (means.mean() - means[rounds.golfer].mean()) + (matched.mean() - everyone.mean())
    return float(strength), float(everyone.std() * np.sqrt(1 / len(matched) - 1 / len(everyone)))


def _fitted(setup: Setup, counts: HoleScores, strength: float, progress: Progress | None) -> tuple[Setup, np.ndarray]:
    reference, weights, holes = counts_reference(setup, counts, strength), card_weights(setup.golfers), []
    with threadpool_limits(1, "blas"):  # on a busy machine, threads for small products wait for each other
        for hole, wanted in zip(setup.course.holes, reference.holes):
            holes.append(fit_layout(hole, wanted, weights, setup.chances(), load_charts()))
            if progress:
                progress(len(holes), len(reference.holes))
    course = replace(
        setup.course, holes=tuple(holes), sources=(Source("layout", reference.name, reference.fingerprint),)
    )
    return replace(
        setup, course=course, warnings=tuple(dict.fromkeys(setup.warnings + reference.warnings))
    ), reference.holes


def _read(source: PathLike, conditions: Conditions) -> tuple[Course, HoleScores | None]:
    name, path = locate("courses", source)
    table = read_table(course_parts(path)["holes"], HOLES, title="holes")
    rows = hole_rows(table)
    for hole, row in rows:
        if is_nothing(row.text("yards")):
            row.fault(f"hole {hole.number} has no yards", "yards")
    counts = hole_scores_in(table, rows)
    raise_any(table.faults)
    course = load_course(path, cards=False)
    table_used = (
        ConditionsTable() if conditions.off else course.conditions if course.conditions.rows else default_conditions()
    )
    return replace(course, name=name, conditions=table_used), counts


def build_course(
    holes: PathLike,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    out: PathLike | None = None,
    conditions: Conditions = AS_ROLLED,
    field_strength: float = 0.0,
    scorecards: PathLike | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> BuildCourseResult:
    """A course for the shot-by-shot game from par and yards, fitted to counts of scores if the table has them.

    `conditions` are those that the scores were made under. The tournament's named `scorecards` give the
    field strength, in place of a number.
    """
    course, counts = _read(holes, conditions)
    written = ("holes", "conditions", "fitted-to")
    check_writable(table_paths(Path(out), written) if out else [], force=force)
    if scorecards and field_strength:
        raise InputError("give a field strength or scorecards to estimate it from, not both")
    if counts is None and (scorecards or field_strength):
        raise InputError(f"{holes} has no counts of scores, so there is no recorded field to have a strength")
    setup, error, recorded = set_up(course, golfers, None, conditions, SHOTS), 0.0, None
    if counts and scorecards:  # a hard course stretches the gaps between golfers, so estimate on a first fit
        named = load_scorecards(scorecards)
        first, _ = _fitted(setup, counts, _field_strength(setup, named)[0], progress)
        field_strength, error = _field_strength(first, named)
    if counts:
        setup, recorded = _fitted(setup, counts, field_strength, progress)

    course, warnings = setup.course, setup.warnings
    scores = setup.solve()
    field = scores.mixed(scores.holes).mean(axis=0)
    frame = pd.DataFrame(
        {
            "hole": hole.number,
            "par": hole.par,
            "yards": hole.yards,
            **asdict(hole.layout),
            "playing_yards": playing_yards(hole),
        }
        for hole in course.holes
    ).assign(mean=dist.mean(field))
    if recorded is not None:
        frame["recorded"] = dist.mean(recorded)
        frame["total_variation"] = dist.total_variation(
            *(dist.by_class(each, course.pars) for each in (field, recorded))
        )
        if missed := frame["hole"][(frame["mean"] - frame["recorded"]).abs() > MEAN_ALLOWED].tolist():
            warnings += (
                f"No layout came within {MEAN_ALLOWED} strokes of the recorded mean on hole {listed(missed)}.",
            )
    grids = {name: grid for name, grid in course_grids(course).items() if name in written}
    return BuildCourseResult(
        about=setup.about | {"field_strength": field_strength, "field_strength_se": error},
        warnings=warnings,
        course=course,
        holes=frame,
        files=save_tables(Path(out), grids, force=force) if out else [],
    )
