"""A whole course from its scorecard, for golfers on any scale."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.building.course import with_fitted_layouts
from quickplay_sim.calibrating.fitting import fit_cards, with_source
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import hole_means_on, tour_scoring
from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.calibrating.scale import Scale, choose_best_end
from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.base import Estimate, Pool, Reference
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Choice, Verdict
from quickplay_sim.domain.conditions import Combination, letters_in_effect
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import WORST_READING
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import HoleAverages, HoleScores, Origin
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

MEAN_ALLOWED = 0.02  # strokes on a hole
LIKE_ALLOWED = 0.15  # strokes over 18 holes, in golfers' gaps and in each letter's worth
GUESSED_GAPS = 0.05  # the trust in gaps that come only from the order of readings and ratings
TOUR_WORTH = 100  # the rounds that the tour's spread counts for, beside a few counts
LONG_SCALE_ROWS = 24  # a scale longer than ours would otherwise give cards too long to print whole
FROM_YARDS = "tour scoring on holes of these pars and yards"


class HolesFrom(Choice):
    COUNTS = "counts"
    AVERAGES = "averages"
    YARDS = "par and yards"


class GolfersFrom(Choice):
    """This says where the gaps between golfers, and the letters' worth, come from."""

    LIKE = "another course"
    LONG_GAME = "the shot-by-shot game"
    ORDER = "readings and ratings"


_HOLES_FROM = {HoleScores: HolesFrom.COUNTS, HoleAverages: HolesFrom.AVERAGES, type(None): HolesFrom.YARDS}
_RESTS_ON = {
    HolesFrom.COUNTS: "Each hole scores as its counts do.",
    HolesFrom.AVERAGES: "Each hole's mean is its average, and its scores are spread as on such holes on tour.",
    HolesFrom.YARDS: "Each hole's mean comes from its par and yards in our shot-by-shot game, which knows nothing of "
    "its hazards or greens. Hole averages would do better.",
    GolfersFrom.LIKE: "Golfers keep the gaps, and letters the worth, that they have on {like}.",
    GolfersFrom.LONG_GAME: "Golfers differ, and letters count, as in our shot-by-shot game.",
    GolfersFrom.ORDER: "Golfers differ only by the order of their readings ({best} is best) and ratings, and letters "
    "count as in our shot-by-shot game.",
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
        Each golfer's gap from the field and each letter's worth, beside what they are meant to be.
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
        return [_RESTS_ON[each].format(like=self.like, best=self.best) for each in (self.holes_from, self.golfers_from)]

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


@dataclass(frozen=True)
class Request:
    figures: HoleScores | HoleAverages | None
    like: Course | None
    rows: int | None
    best: BestEnd | None
    field_strength: float


class _Designer:
    """This works out a new course's reference and target, from its figures and from how its golfers differ."""

    def __init__(self, study: Study, request: Request, game: ShotByShot) -> None:
        self.request = request
        self.game = game
        self.best = choose_best_end(study.golfers, request.like, request.best)
        self.golfers_from = GolfersFrom.ORDER
        if request.like:
            self.golfers_from = GolfersFrom.LIKE
        elif study.golfers.marked and self.best is BestEnd.LOW and game.can_play(study.course, study.golfers):
            self.golfers_from = GolfersFrom.LONG_GAME
        self.is_exact = self.golfers_from is GolfersFrom.LONG_GAME and request.figures is None

    def _scoring(self, study: Study, combinations: list[Combination]) -> np.ndarray:
        """Return distributions by golfer, combination, hole and strokes, which take no account of the figures."""
        if self.golfers_from is GolfersFrom.LONG_GAME:
            return study.solve_holes(self.game, combinations).strokes
        if self.request.like is None:
            return tour_scoring(study, self.best, self.game, combinations)
        means = hole_means_on(self.request.like, study.golfers, [*combinations, Combination()])
        no_conditions = tour_scoring(study, self.best, self.game, [Combination()]).mean(axis=(0, 1))
        return dist.tilted(no_conditions, (means[:, :-1] - means[:, -1].mean())[..., None])

    def reference(self, study: Study) -> Reference:
        """Make the reference. A hole with no average gets the one that its par and yards suggest."""
        if self.is_exact:
            return ExactReference.of(study, self.game, ruled_out_too=True)
        recording = Recording(self.request.field_strength)
        no_averages = HoleAverages(Origin(FROM_YARDS, FROM_YARDS), (None,) * len(study.course.holes))
        figures = self.request.figures or no_averages
        if isinstance(figures, HoleScores):
            return by_hole(study, figures, recording)
        if None in figures.averages:
            chances = study.chances()
            means = list(chances.values()) @ dist.mean(self._scoring(study, list(chances))).mean(axis=0)
            figures = replace(figures, averages=tuple(given or mean for given, mean in zip(figures.averages, means)))
        averages = by_hole(study, figures, recording)  # they are targets here, and so have no sampling error
        label = replace(averages.label, rounds_assumed=False)
        return replace(averages, label=label, pool=replace(averages.pool, played=None))

    def target(self, study: Study, reference: Reference) -> Target:
        """Make each hole's field score as its figures say, while golfers and conditions keep their gaps from it."""
        pool = reference.pool
        if self.is_exact:
            return Target.of(reference.estimate(study, lambda: pool.holes), pool)
        field = _field_holes(pool, study.course)
        means = dist.mean(self._scoring(study, pool.combinations))
        spread = tour_holes(study.course.pars, dist.mean(field))
        holes = shrinkage.with_field(dist.tilted(spread, means - pool.pooled(means)), pool, field)
        trust = GUESSED_GAPS if self.golfers_from is GolfersFrom.ORDER else 1.0
        return Target.of(Estimate(holes, pool.golfer_shares, trust), pool)


def _field_holes(pool: Pool, course: Course) -> np.ndarray:
    """Blend the spread of a few counts, which is mostly luck, with the tour's. Their means are kept."""
    if pool.played is None:
        return pool.holes
    ours, tour = dist.aligned(pool.holes, tour_holes(course.pars, dist.mean(pool.holes)))
    worth = TOUR_WORTH * np.maximum(1 - pool.played / shrinkage.ENOUGH_ROUNDS, 0)
    return ours + (worth / (worth + pool.played))[:, None] * (tour - ours)


def _gaps_and_worth(holes: np.ndarray, target: Target, letters: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return each golfer's gap and each letter's worth, from distributions with the axes of the target's."""
    rounds = dist.mean(holes).sum(axis=2)  # (golfer, combination)
    field = rounds.mean(axis=0)
    in_effect = np.column_stack([np.ones(len(field)), letters_in_effect(target.combinations, letters)])
    return rounds @ target.chances - field @ target.chances, np.linalg.lstsq(in_effect, field)[0][1:]


def _golfers_and_letters(study: Study, target: Target) -> tuple[pd.DataFrame, pd.DataFrame]:
    letters = study.course.conditions.letters
    target_gaps, target_worth = _gaps_and_worth(target.holes, target, letters)
    gaps, worth = _gaps_and_worth(study.solve_holes(QUICK_PLAY, target.combinations).strokes, target, letters)
    golfers = pd.DataFrame({"golfer": study.golfers.names, "target": target_gaps, "gap": gaps})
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


def _notices(result: DesignResult, request: Request) -> Iterator[Notice]:
    holes = result.holes
    if missed := holes["hole"][(holes["mean"] - holes["target"]).abs() > MEAN_ALLOWED].tolist():
        yield Notice(Code.TARGET_MISSED, holes=missed, allowed=MEAN_ALLOWED)
    letters_miss = float(np.abs(result.letters["worth"] - result.letters["target"]).to_numpy().max(initial=0))
    if result.like and max(result.gaps_miss, letters_miss) > LIKE_ALLOWED * max(len(holes) / 18, 1):
        yield Notice(Code.UNLIKE, like=result.like, gaps=result.gaps_miss, letters=letters_miss)
    if isinstance(request.figures, HoleAverages) and None in request.figures.averages:
        blank = [number for number, average in zip(result.course.numbers, request.figures.averages) if average is None]
        yield Notice(Code.SOME_AVERAGES_MISSING, holes=blank)


def design(study: Study, request: Request, game: ShotByShot, runner: Runner) -> DesignResult:
    """Write hole cards for the study's course, which has its conditions table and no cards."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    designer = _Designer(study, request, game)
    reference = designer.reference(study)
    report = runner.part(0, 1)
    if request.figures and designer.golfers_from is GolfersFrom.LONG_GAME:  # the course must play alike in both games
        report_layouts = runner.part(0, 2)
        report = runner.part(1, 2)
        layouts_runner = Runner(progress=lambda done, total: report_layouts(done / total))
        study = with_fitted_layouts(study, game, reference, layouts_runner)
    target = designer.target(study, reference)

    scale = Scale.of(request.like or study.course, study.golfers, designer.best).shared()
    most_rows = {}
    if request.rows or len(scale.columns[0]) > WORST_READING:
        most_rows = dict.fromkeys(study.course.numbers, request.rows or LONG_SCALE_ROWS)
    course, _ = fit_cards(Problem(study.course, study.golfers, target, scale, Locks(), most_rows, report))
    study = study.with_course(with_source(course, reference.label) if request.figures else course)
    golfers, letters = _golfers_and_letters(study, target)
    result = DesignResult(
        course=study.course,
        check=_judged_on_gaps(check(study, reference), golfers, letters),
        best=designer.best,
        holes_from=_HOLES_FROM[type(request.figures)],
        golfers_from=designer.golfers_from,
        like=request.like.name if request.like else None,
        golfers=golfers,
        letters=letters,
    )
    return replace(result, notices=tuple(_notices(result, request)))
