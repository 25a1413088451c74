"""A whole course from its scorecard, for golfers on any scale."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from quickplay_sim.building.course import with_fitted_layouts
from quickplay_sim.calibrating import likeness
from quickplay_sim.calibrating.fitting import Fitting
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import tour_scoring
from quickplay_sim.calibrating.scale import Scale
from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.references.averages import AveragesReference
from quickplay_sim.checking.references.base import Estimate, Pool, Reference
from quickplay_sim.checking.references.counts import CountsReference
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.checking.references.unnamed import Recording
from quickplay_sim.checking.tour_holes import tour_holes
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd, Choice, Verdict
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course, Fitted, Source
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
TOUR_WORTH = 100  # rounds: how far the tour's spread steadies that of a few counts
LONG_SCALE_ROWS = 24  # a scale longer than ours would otherwise give cards too long to print whole
FROM_YARDS = "tour scoring on holes of these pars and yards"


class HolesFrom(Choice):
    COUNTS = "counts"
    AVERAGES = "averages"
    YARDS = "par and yards"


class GolfersFrom(Choice):
    """Where the gaps between golfers, and the letters' worth, come from."""

    LIKE = "another course"
    LONG_GAME = "the shot-by-shot game"
    ORDER = "readings and ratings"


@dataclass(frozen=True)
class Brief:
    """What the designer gives."""

    figures: HoleScores | HoleAverages | None
    like: Course | None = None
    rows: int | None = None
    best: BestEnd | None = None
    field_strength: float = 0.0


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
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

    @cached_property
    def holes(self) -> pd.DataFrame:
        checked, holes = self.check.holes, self.course.holes
        frame = checked[["hole", "par"]].assign(yards=pd.array([hole.yards for hole in holes], "Int64"))
        frame = frame.assign(target=checked["reference"], mean=checked["quick_play"])
        return frame.assign(rows=[card.row_count for card in self.course.cards])


def _golfers_from(study: Study, brief: Brief, game: ShotByShot) -> GolfersFrom:
    if brief.like:
        return GolfersFrom.LIKE
    is_ours = study.golfers.marked and brief.best is not BestEnd.HIGH
    return GolfersFrom.LONG_GAME if is_ours and game.can_play(study.course, study.golfers) else GolfersFrom.ORDER


def _scoring(
    study: Study, brief: Brief, game: ShotByShot, best: BestEnd, combinations: list[Combination]
) -> np.ndarray:
    """By golfer, combination, hole and strokes, before any figures are heeded."""
    course, golfers = study.course, study.golfers
    if brief.like is None:
        if _golfers_from(study, brief, game) is GolfersFrom.LONG_GAME:
            return study.solve_holes(game, combinations).strokes
        return tour_scoring(course, golfers, best, game, combinations)
    means = likeness.means_on(brief.like, golfers, [*combinations, Combination()])
    plain = tour_scoring(course, golfers, best, game, [Combination()]).mean(axis=(0, 1))
    return dist.tilted(plain, (means[:, :-1] - means[:, -1].mean())[..., None])


def _reference(study: Study, brief: Brief, game: ShotByShot, best: BestEnd) -> Reference:
    """Holes with no average get the one that their par and yards suggest."""
    figures = brief.figures
    if isinstance(figures, HoleScores):
        return CountsReference.of(study, figures, Recording(brief.field_strength))
    if figures is None and _golfers_from(study, brief, game) is GolfersFrom.LONG_GAME:
        return ExactReference.of(study, game, ruled_out_too=True)
    figures = figures or HoleAverages(Origin(FROM_YARDS, FROM_YARDS), (None,) * len(study.course.holes))
    if None in figures.averages:
        chances = study.chances()
        means = list(chances.values()) @ dist.mean(_scoring(study, brief, game, best, list(chances))).mean(axis=0)
        figures = replace(figures, averages=tuple(given or mean for given, mean in zip(figures.averages, means)))
    return AveragesReference.of(study, figures, Recording(brief.field_strength)).as_targets()


def _field_holes(pool: Pool, course: Course) -> np.ndarray:
    """A few counts are mostly luck in their spread, so the tour's steadies them. Their means are kept."""
    if pool.played is None:
        return pool.holes
    ours, tour = dist.aligned(pool.holes, tour_holes(course.pars.tolist(), dist.mean(pool.holes).tolist()))
    worth = TOUR_WORTH * np.maximum(1 - pool.played / shrinkage.ENOUGH_ROUNDS, 0)
    return ours + (worth / (worth + pool.played))[:, None] * (tour - ours)


def _target(scoring: np.ndarray, pool: Pool, course: Course, trust: float) -> Target:
    """Each hole's field scores as its figures say. Golfers and conditions keep their gaps from the field."""
    wanted, means = _field_holes(pool, course), dist.mean(scoring)
    gaps = means - pool.pooled(means)
    spread = tour_holes(course.pars.tolist(), dist.mean(wanted).tolist())
    holes = shrinkage.with_field(dist.tilted(spread, gaps), pool, wanted)
    return Target.of(Estimate(holes, pool.golfer_shares, trust), pool)


def _likeness(study: Study, target: Target) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The golfers' gaps and the letters' worth, as made and as meant."""
    made = dist.mean(study.solve_holes(QUICK_PLAY, target.combinations).strokes).sum(axis=2)
    letters = study.course.conditions.letters
    design = np.array([[1, *(letter in each.letters for letter in letters)] for each in target.combinations], float)
    golfers, worth = pd.DataFrame({"golfer": study.golfers.names}), pd.DataFrame({"letter": letters})
    for name, rounds in (("target", dist.mean(target.holes).sum(axis=2)), ("made", made)):
        golfers[name] = rounds @ target.chances - rounds.mean(axis=0) @ target.chances
        worth[name] = np.linalg.lstsq(design, rounds.mean(axis=0))[0][1:]
    return golfers.rename(columns={"made": "gap"}), worth.rename(columns={"made": "worth"})


def _with_likeness(checked: CheckResult, golfers: pd.DataFrame, letters: pd.DataFrame) -> CheckResult:
    """Figures by hole say nothing of golfers or letters, so those are held to their own targets."""
    margin = checked.margins.round
    golfers_out = tuple(golfers["golfer"][(golfers["gap"] - golfers["target"]).abs() > margin])
    letters_out = letters["letter"][(letters["worth"] - letters["target"]).abs() > margin]
    if not golfers_out and letters_out.empty:
        return checked
    judgement = replace(
        checked.judgement,
        verdict=Verdict.DIFFERENT,
        golfers_out=golfers_out,
        conditions_out=tuple(f"the letter {letter}" for letter in letters_out),
        rounds_needed=None,
    )
    return replace(checked, judgement=judgement)


def _misses(result: DesignResult) -> list[Notice]:
    holes, notices = result.holes, []
    if missed := holes["hole"][(holes["mean"] - holes["target"]).abs() > MEAN_ALLOWED].tolist():
        notices.append(Notice(Code.TARGET_MISSED, holes=missed, allowed=MEAN_ALLOWED))
    gaps = float(np.sqrt(np.mean((result.golfers["gap"] - result.golfers["target"]) ** 2)))
    letters = float(np.abs(result.letters["worth"] - result.letters["target"]).to_numpy().max(initial=0))
    if result.like and max(gaps, letters) > LIKE_ALLOWED * max(len(holes) / 18, 1):
        notices.append(Notice(Code.UNLIKE, like=result.like, gaps=gaps, letters=letters))
    return notices


def design(study: Study, brief: Brief, game: ShotByShot, runner: Runner) -> DesignResult:
    """The study's course has its conditions table, and no cards."""
    if brief.like:
        QUICK_PLAY.require_playable(brief.like, study.golfers)
    best = likeness.good_end(study.golfers, brief.like, brief.best)
    golfers_from, reference = _golfers_from(study, brief, game), _reference(study, brief, game, best)
    pool, label = reference.pool, reference.label
    searching = runner.part(0, 1)
    if brief.figures and golfers_from is GolfersFrom.LONG_GAME:  # so that the course plays alike both ways
        laying_out, searching = runner.part(0, 2), runner.part(1, 2)
        by_hole = Runner(progress=lambda done, total: laying_out(done / total))
        study = with_fitted_layouts(study, game, reference, by_hole)
    if golfers_from is GolfersFrom.LONG_GAME and not brief.figures:
        target = Target.of(reference.estimate(study, lambda: pool.holes), pool)
    else:
        trust = GUESSED_GAPS if golfers_from is GolfersFrom.ORDER else 1.0
        target = _target(_scoring(study, brief, game, best, pool.combinations), pool, study.course, trust)

    scale = Scale.of(brief.like or study.course, study.golfers, best).shared()
    rows = brief.rows or (LONG_SCALE_ROWS if len(scale.columns[0]) > WORST_READING else None)
    most_rows = dict.fromkeys(study.course.numbers, rows) if rows else {}
    course = Fitting(study.course, study.golfers, scale, Locks(), most_rows, searching).hole_cards(target).course
    if brief.figures:
        course = replace(course, sources=(*course.sources, Source(Fitted.CARDS, label.name, label.fingerprint)))
    study = study.with_course(course)
    golfers, letters = _likeness(study, target)
    counted = isinstance(brief.figures, HoleScores)
    result = DesignResult(
        course=course,
        check=_with_likeness(check(study, reference), golfers, letters),
        best=best,
        holes_from=HolesFrom.COUNTS if counted else HolesFrom.AVERAGES if brief.figures else HolesFrom.YARDS,
        golfers_from=golfers_from,
        like=brief.like.name if brief.like else None,
        golfers=golfers,
        letters=letters,
    )
    notices = _misses(result)
    if isinstance(brief.figures, HoleAverages) and (blank := brief.figures.blank(course)):
        notices.append(Notice(Code.SOME_AVERAGES_MISSING, holes=blank))
    return replace(result, notices=tuple(notices))
