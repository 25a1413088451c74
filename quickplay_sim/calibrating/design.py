"""A whole course from its scorecard, for golfers on any scale."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.building.rated_holes import index_misses
from quickplay_sim.calibrating.designer import Designer, GolfersFrom, HolesFrom, Request
from quickplay_sim.calibrating.fitting import fit_cards, with_source
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.calibrating.stand_ins import with_stand_ins
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Verdict
from quickplay_sim.domain.conditions import letters_in_effect
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

MEAN_ALLOWED = 0.02  # strokes on a hole
LIKE_ALLOWED = 0.15  # strokes over 18 holes, in golfers' gaps and in each letter's worth
INDEX_ALLOWED = 1.0
LONG_SCALE_ROWS = 24  # a scale longer than the tour's would otherwise give cards too long to print whole

_RESTS_ON = {
    HolesFrom.COUNTS: "Each hole scores as its counts do.",
    HolesFrom.AVERAGES: "Each hole's mean is its average, and its scores are spread as is usual on such a hole.",
    HolesFrom.ROUND_AVERAGE: "The field averages what the scorecard says for the round, and the holes share that by "
    "their pars and yards.",
    HolesFrom.RATING: "The course plays to its rating, and to its slope if it has one. The holes share that by their "
    "pars, yards and stroke index.",
    HolesFrom.YARDS: "Each hole's mean comes from its par and yards {set_up}, which knows nothing of its hazards or "
    "greens. {better} would do better.",
    HolesFrom.CARDS: "Each hole plays as on the hole cards that the course had.",
    HolesFrom.OWN_GAME: "Each hole scores as in the course's own shot-by-shot game.",
    GolfersFrom.LIKE: "Golfers keep the gaps, and letters the worth, that they have on {like}.",
    GolfersFrom.LONG_GAME: "Golfers differ, and letters count, as in our shot-by-shot game.",
    GolfersFrom.OWN_GAME: "Golfers differ, and letters count, as in the course's own game.",
    GolfersFrom.STANDARD: "Golfers differ as real golfers of their standards do, and letters count as in our "
    "shot-by-shot game.",
    GolfersFrom.ORDER: "Golfers differ only by the order of their readings ({best} is best) and ratings, and letters "
    "count as in our shot-by-shot game.",
    GolfersFrom.CARDS: "Golfers keep their gaps, and letters their worth.",
}


class DesignResult(Savable):
    """A new course with its hole cards, and what they rest on.

    Attributes
    ----------
    course : Course
    verdict : str
    check : CheckResult
        Against the figures that it was made from, so it is in-sample.
    holes : DataFrame
        Each hole's target and mean.
    golfers, letters : DataFrame
        Each golfer's mean and gap from the field, and each letter's worth, beside what they are meant to be.
    files : list of Path
    """

    view_name = "design"
    course: Course
    check: CheckResult
    best: BestEnd
    holes_from: HolesFrom
    golfers_from: GolfersFrom
    like: str | None
    golfers: pd.DataFrame
    letters: pd.DataFrame

    @property
    def verdict(self) -> str:
        return self.check.verdict

    @property
    def rests_on(self) -> list[str]:
        words = {"like": self.like, "best": self.best, "set_up": "in our shot-by-shot game", "better": "Hole averages"}
        if self.golfers_from is GolfersFrom.STANDARD:
            words |= {"set_up": "as on a usual club course", "better": "A rating and slope, or hole averages,"}
        return [_RESTS_ON[each].format(**words) for each in (self.holes_from, self.golfers_from)]

    @property
    def gaps_miss(self) -> float:
        """Return how far the golfers' gaps are from their targets, as a root mean square."""
        return float(np.sqrt(np.mean((self.golfers["gap"] - self.golfers["target"]) ** 2)))

    @cached_property
    def holes(self) -> pd.DataFrame:
        return self.check.holes[["hole", "par"]].assign(
            yards=pd.array([hole.yards for hole in self.course.holes], "Int64"),
            target=self.check.holes["reference"],
            mean=self.check.holes["quick_play"],
            rows=[card.row_count for card in self.course.cards],
        )

    def _asked(self) -> dict[str, Any]:
        checked = {key: self.check.about[key] for key in ("course", "golfer_set", "conditions")}
        own = {name: getattr(self, name) for name in ("like", "best", "holes_from", "golfers_from")}
        return checked | {"title": self.course.title} | own

    def _found(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("verdict", "rests_on", "holes", "golfers", "letters", "files")}

    def to_frame(self) -> pd.DataFrame:
        return self.holes


def _gaps_and_worth(holes: np.ndarray, target: Target, letters: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return each golfer's gap and each letter's worth, from distributions with the axes of the target's."""
    rounds = dist.mean(holes).sum(axis=2)  # (golfer, combination)
    field = rounds.mean(axis=0)
    in_effect = np.column_stack([np.ones(len(field)), letters_in_effect(target.combinations, letters)])
    return rounds @ target.chances - field @ target.chances, np.linalg.lstsq(in_effect, field)[0][1:]


def _golfers_and_letters(study: Study, target: Target) -> tuple[pd.DataFrame, pd.DataFrame]:
    letters = study.course.conditions.letters
    target_gaps, target_worth = _gaps_and_worth(target.holes, target, letters)
    solved = study.solve_holes(QUICK_PLAY, target.combinations).strokes
    gaps, worth = _gaps_and_worth(solved, target, letters)
    golfers = pd.DataFrame({"golfer": study.golfers.names, "target": target_gaps, "gap": gaps})
    golfers["mean"] = dist.mean(solved).sum(axis=2) @ target.chances
    return golfers, pd.DataFrame({"letter": letters, "target": target_worth, "worth": worth})


def _judged_on_gaps(checked: CheckResult, golfers: pd.DataFrame, letters: pd.DataFrame) -> CheckResult:
    """Hold golfers and letters to their own targets, since figures by hole say nothing of them."""
    margin = checked.margins.round
    golfers_out = tuple(golfers["golfer"][(golfers["gap"] - golfers["target"]).abs() > margin])
    letters_out = letters["letter"][(letters["worth"] - letters["target"]).abs() > margin]
    if not golfers_out and letters_out.empty:
        return checked
    out = tuple(f"the letter {letter}" for letter in letters_out)
    return replace(checked, verdict=Verdict.DIFFERENT, golfers_out=golfers_out, conditions_out=out, rounds_needed=None)


def _notices(result: DesignResult, designer: Designer) -> Iterator[Notice]:
    request = designer.request
    if designer.games_end is result.best.opposite:
        yield Notice(Code.OTHER_END_SCORES_BETTER, best=designer.games_end)
    if result.holes_from is HolesFrom.RATING:
        most = np.abs(index_misses(designer.scorecard_holes, result.course)).max()
        if most > INDEX_ALLOWED:
            yield Notice(Code.RATING_MISSED, most=most)
    holes = result.holes
    if missed := holes["hole"][(holes["mean"] - holes["target"]).abs() > MEAN_ALLOWED].tolist():
        yield Notice(Code.TARGET_MISSED, holes=missed, allowed=MEAN_ALLOWED)
    letters_miss = float(np.abs(result.letters["worth"] - result.letters["target"]).to_numpy().max(initial=0))
    if result.like and max(result.gaps_miss, letters_miss) > LIKE_ALLOWED * max(len(holes) / 18, 1):
        yield Notice(Code.UNLIKE, like=result.like, gaps=result.gaps_miss, letters=letters_miss)
    if isinstance(request.figures, HoleAverages) and result.holes_from is HolesFrom.AVERAGES:
        blank = [number for number, average in zip(result.course.numbers, request.figures.averages) if average is None]
        if blank:
            yield Notice(Code.SOME_AVERAGES_MISSING, holes=blank)


def _with_new_cards(designer: Designer, target: Target, report: Callable[[float], None]) -> Course:
    study = designer.study
    request = designer.request
    scale = Scale.of(request.like or study.course, study.golfers, designer.best).shared()
    most_rows = {}
    if request.rows or len(scale.columns[0]) > WORST_READING:
        most_rows = dict.fromkeys(study.course.numbers, request.rows or LONG_SCALE_ROWS)
    problem = Problem(study.course, study.golfers, target, scale, Locks(), most_rows, report)
    course, _ = fit_cards(with_stand_ins(problem, designer.game))
    is_from_figures = request.figures and designer.holes_from is not HolesFrom.CARDS
    return with_source(course, designer.reference.label) if is_from_figures else course


def design(study: Study, request: Request, game: ShotByShot, runner: Runner) -> DesignResult:
    """Write hole cards for the study's course, which has its conditions table. Any that it has are only shortened."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    designer = Designer(study, request, game)
    reference = designer.reference
    report = runner.part(0, 1)
    if designer.lays_out:
        report_layouts = runner.part(0, 2)
        report = runner.part(1, 2)
        designer.lay_out(replace(runner, progress=lambda done, total: report_layouts(done / total)))
    target = designer.target()
    if request.rows or not designer.keeps_cards:
        study = designer.study.with_course(_with_new_cards(designer, target, report))
    golfers, letters = _golfers_and_letters(study, target)
    result = DesignResult(
        course=study.course,
        check=_judged_on_gaps(check(study, reference), golfers, letters),
        best=designer.best,
        holes_from=designer.holes_from,
        golfers_from=designer.golfers_from,
        like=request.like.name if request.like else None,
        golfers=golfers,
        letters=letters,
    )
    return replace(result, notices=tuple(_notices(result, designer)))
