"""Writing hole cards that score like a reference, and measuring their fit, in sample and on scores held out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.calibrating import evidence
from quickplay_sim.calibrating.fitting import Cards, fit_cards, fit_cards_and_ratings, with_source
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import Basis, StartingScores, with_gaps_of
from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.calibrating.reachable import unavoidable_misses, within_reach
from quickplay_sim.calibrating.scale import Scale, best_end, choose_best_end, other_end_scores_better, own_games_end
from quickplay_sim.calibrating.stand_ins import with_stand_ins
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.ratings import fit_ratings
from quickplay_sim.checking.references.base import Fold, Pool, Prior, Reference
from quickplay_sim.checking.references.exact import ExactReference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course, Fitted
from quickplay_sim.domain.errors import Advice, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.quickplay.solver import solve_holes
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.dice import stream
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.diff import changes_frame
from quickplay_sim.scoring.study import Study

FOLDS = 5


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
    unavoidable_miss : float or None
        Against a course's own game, the strokes a round by which Quick Play's letters must miss under some conditions.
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
    cross_validation: pd.DataFrame
    changes: pd.DataFrame
    rating_changes: pd.DataFrame
    unidentified_letters: tuple[str, ...]
    unavoidable_miss: float | None

    @cached_property
    def fit(self) -> pd.DataFrame:
        checks = {"before": self.before, "after": self.after}
        frame = pd.DataFrame({side: pd.Series(_measures(checked)) for side, checked in checks.items() if checked})
        return frame.reset_index(names="measure")

    def _asked(self) -> dict[str, Any]:
        checked = {key: value for key, value in self.after.about.items() if key != "game"}
        return checked | {"best": self.best, "prior": self.prior, "folds": self.folds}

    def _found(self) -> dict[str, Any]:
        verdicts = {"verdict_before": self.before.verdict if self.before else None, "verdict": self.after.verdict}
        names = ["fit", "cross_validation", "changes", "rating_changes", "unidentified_letters", "files"]
        if self.unavoidable_miss is not None:
            names.append("unavoidable_miss")
        return verdicts | {name: getattr(self, name) for name in names}

    def to_frame(self) -> pd.DataFrame:
        return self.changes


def _measures(checked: CheckResult) -> dict[str, float]:
    """Return each measure of the miss that the check's reference can show."""
    measures = {"Mean round, Quick Play less the reference": checked.difference}
    conditions = checked.conditions
    if "reference_sd" in conditions:
        sd_misses = conditions["quick_play_sd"] - conditions["reference_sd"]
        measures["Mean round, worst conditions"] = conditions["difference"].abs().max()
        measures["SD of a round, worst conditions"] = sd_misses.abs().max()
    if len(checked.golfers):
        measures["Golfers, root mean square"] = np.sqrt((checked.golfers["difference"] ** 2).mean())
        measures["Golfers, worst"] = checked.golfers["difference"].abs().max()
    measures["Hole means, worst"] = checked.holes["difference"].abs().max()
    if checked.holes["total_variation"].notna().any():
        measures["Hole shapes (total variation), worst"] = checked.holes["total_variation"].max()
    return measures


def _held_out_misses(holes: np.ndarray, held_out: Pool, pars: np.ndarray) -> tuple[float, float]:
    """Return the misses in the holes' means and shapes. `holes` is (golfer, combination, hole, strokes)."""
    pooled = held_out.pooled(holes)
    means = np.sqrt(np.mean((dist.mean(pooled) - dist.mean(held_out.holes)) ** 2))
    return means, dist.class_gap(pooled, held_out.holes, pars).mean()


def _cross_validation(folds: Sequence[Fold], fitted: Sequence[Cards], prior: Prior) -> pd.DataFrame:
    """Measure the prior, and the cards that were fitted to each fold, on the scores that the fold held out."""
    if not folds:
        return pd.DataFrame()
    misses: dict[str, list[tuple[float, float]]] = {"before": [], "after": []}
    noise = []
    for fold, (course, golfers) in zip(folds, fitted):
        pool = fold.held_out.pool
        holes = solve_holes(course.holes, golfers, pool.combinations).strokes
        misses["before"].append(_held_out_misses(prior(), pool, course.pars))
        misses["after"].append(_held_out_misses(holes, pool, course.pars))
        noise.append(np.sqrt(np.mean(dist.variance(pool.pooled(holes)) / pool.played)))
    frame = pd.DataFrame({"measure": ["Hole means, root mean square", "Hole shapes (total variation), mean"]})
    for side, by_fold in misses.items():
        frame[side] = np.mean(by_fold, axis=0)
        frame[f"{side}_se"] = np.std(by_fold, axis=0, ddof=1) / np.sqrt(len(folds))
    return frame.assign(noise=[np.mean(noise), np.nan])


@dataclass(frozen=True)
class Request:
    whole_set: Golfers  # the cards must cover all of these, though only the study's golfers are fitted
    ratings: bool
    locks: tuple[str, ...]
    best: BestEnd | None
    fresh: bool
    rows: int | None
    like: Course | None  # whose gaps between golfers, and letters' worth, are kept
    seed: int  # splits the scores for cross-validation


def _is_own_game(reference: Reference, study: Study) -> bool:
    return study.course.has_shots and isinstance(reference, ExactReference)


def _unavoidable_miss(reference: Reference, study: Study, prior: Prior) -> float | None:
    if not _is_own_game(reference, study):
        return None
    return float(np.abs(unavoidable_misses(Target.of(reference.estimate(study, prior), reference.pool))).max())


def _why_cards_are_unusable(study: Study, best: BestEnd | None) -> Iterator[Notice]:
    if study.course.has_cards and not QUICK_PLAY.can_play(study.course, study.golfers):
        yield Notice(Code.CARDS_DO_NOT_COVER)
    elif best and best_end(study.course) is best.opposite:
        yield Notice(Code.CARDS_RUN_THE_OTHER_WAY, best=best)


def _with_cards_only_on(course: Course, numbers: set[int]) -> Course:
    holes = (hole if hole.number in numbers else replace(hole, card=None) for hole in course.holes)
    return replace(course, holes=tuple(holes))


def _starting_point(study: Study, request: Request, fresh: bool) -> tuple[Course, Scale, Locks]:
    """Return the course with only the cards that the search starts from, its scale and its locks."""
    course = study.course
    kept = _with_cards_only_on(course, set()) if fresh else course
    if request.like:
        best = choose_best_end(study.golfers, request.like, request.best)
    else:  # even fresh cards run the way of old ones that these golfers could play
        best = request.best or best_end(course if QUICK_PLAY.can_play(course, study.golfers) else kept) or BestEnd.LOW
    scale = Scale.of(kept, request.whole_set, best)
    if request.rows:
        scale = scale.shared()
    locks = Locks.of(request.locks, course, scale)
    if request.rows:
        locks.require_room(course, scale.columns[0], request.rows)
    if fresh:
        course = _with_cards_only_on(course, locks.holes)
    raise_any(course.uncovered(study.golfers))
    if not course.has_cards and not locks.holes:  # nothing is left of what the old cards were fitted to
        course = replace(course, sources=tuple(each for each in course.sources if each.part == Fitted.LAYOUT))
    return course, scale, locks


def _golfers_where(query: str, study: Study, scores: Reference) -> np.ndarray:
    """Say, by golfer, whether their row of `fit_ratings` meets the query."""
    return np.isin(study.golfers.names, fit_ratings([(study, scores)]).query(query)["golfer"])


def _rerated(study: Study, scores: Reference, checked: CheckResult) -> tuple[Study, CheckResult] | None:
    """Find ratings that leave no more than a few holes at fault, and return the study with them, and its check."""
    if evidence.misses_differ(checked.golfers):
        best = fit_ratings([(study, scores)]).set_index("golfer")["best_qp"]
        if (rated := study.with_golfers(study.golfers.rated(best.to_dict()))) is not study:
            study = rated
            checked = check(rated, scores)
    return None if evidence.holes_at_fault(checked) is None else (study, checked)


def _fit_with_ratings(problem: Problem, study: Study, scores: Reference) -> Cards | None:
    """Fit the cards and the ratings that may change. Return None if existing cards show no rating to be wrong."""
    if scores.pool.rounds is None or (not study.course.has_cards and np.ptp(study.golfers.ratings) == 0):
        return fit_cards_and_ratings(problem, scores.named_golfers())
    if study.course.has_cards:
        misrated = _golfers_where("misrated", study, scores)
        return fit_cards_and_ratings(problem, misrated) if misrated.any() else None
    # Golfers who have been rated keep their ratings, if new cards can fit them so.
    course, golfers = fit_cards(problem)
    is_out = _golfers_where("misrated or not fits", study.with_course(course), scores)
    return fit_cards_and_ratings(problem, is_out) if is_out.any() else (course, golfers)


@dataclass(frozen=True)
class _Calibration:
    """This holds what is the same for the fit to all the scores and for the fit to each fold."""

    request: Request
    scale: Scale
    locks: Locks
    prior: StartingScores  # whose study is the one to start from

    def _problem(self, study: Study, scores: Reference, report: Callable[[float], None]) -> Problem:
        prior = self.prior if study is self.prior.study else replace(self.prior, study=study)
        estimate = scores.estimate(study, prior)
        if self.request.like:
            estimate = with_gaps_of(self.request.like, study.golfers, estimate, scores.pool)
        target = Target.of(estimate, scores.pool)
        if _is_own_game(scores, study):
            target = within_reach(target)
        most_rows = dict.fromkeys(study.course.numbers, self.request.rows) if self.request.rows else {}
        problem = Problem(study.course, study.golfers, target, self.scale, self.locks, most_rows, report)
        return with_stand_ins(problem, prior.shots_game)

    def fit(
        self, scores: Reference, report: Callable[[float], None] = lambda _: None, checked: CheckResult | None = None
    ) -> Cards:
        """Fit cards to the scores. `checked` is the check of the existing cards against them, if that is at hand."""
        report(0)
        study = self.prior.study
        fits_ratings = self.request.ratings
        if study.course.has_cards and scores.pool.rounds is not None and not (self.request.like or self.request.rows):
            checked = checked or check(study, scores)
        else:  # the fit is not limited to what a check shows to be wrong
            checked = None
        if fits_ratings and checked and (rerated := _rerated(study, scores, checked)):
            study, checked = rerated
            fits_ratings = False
        problem = self._problem(study, scores, report)
        if fits_ratings and (cards := _fit_with_ratings(problem, study, scores)):
            return cards
        return fit_cards(evidence.limited_by_evidence(problem, study, checked) if checked else problem)


def _length_notices(old: Course, new: Course) -> Iterator[Notice]:
    if old.has_cards:
        was = max(card.row_count for card in old.cards)
        now = max(card.row_count for card in new.cards)
        if now > max(1.5 * was, was + 4):
            yield Notice(Code.LONGER_CARDS, was=was, now=now)


def calibrate(
    study: Study, reference: Reference, request: Request, shots_game: ShotByShot, runner: Runner
) -> CalibrateResult:
    """Fit new cards, and cross-validate them. `shots_game` is for the best end, and for the prior that scores move."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    if request.ratings:
        reference.named_golfers()  # refuses figures by hole, which name none
    label = reference.label
    if study.course.has_shots:
        study.require_playable(shots_game)
    games_end = own_games_end(study, shots_game)
    request = replace(request, best=request.best or games_end)
    notices = list(_why_cards_are_unusable(study, request.best))
    start, scale, locks = _starting_point(study, request, fresh=request.fresh or bool(notices))
    best = scale.best
    if _is_own_game(reference, study):  # marks may outweigh the golfers' readings
        is_wrong_end = games_end is best.opposite
    else:
        is_wrong_end = other_end_scores_better(study.golfers, reference, best)
    if is_wrong_end:
        if request.best is None:  # only an end that the user chose may stand against the scores
            cause = f"golfers with {best.opposite} readings score better, and the cards would favour {best} ones"
            raise InputError(cause, advice=Advice.SAY_BEST_END)
        notices.append(Notice(Code.OTHER_END_SCORES_BETTER, best=best.opposite))
    before = check(study, reference) if QUICK_PLAY.can_play(study.course, study.golfers) else None
    prior = StartingScores(study.with_course(start), shots_game, reference.pool, best)
    calibration = _Calibration(request, scale, locks, prior)

    # Cards that were fitted to these scores have seen them all, so none can be held out.
    has_seen_scores = any(source.fingerprint == label.fingerprint for source in start.sources)
    folds = [] if has_seen_scores else list(reference.folds(FOLDS, stream(request.seed)))
    fits = 1 + len(folds)
    course, golfers = calibration.fit(reference, runner.part(0, fits), before)
    of_folds = replace(runner, progress=lambda done, _: runner.part(done, fits)(1))
    fold_cards = of_folds.map(calibration.fit, [fold.kept for fold in folds])
    # Scores that changed no card are still a fair test of the cards.
    course = replace(course, cards_file=None) if course.holes == start.holes else with_source(course, label)

    rated = request.whole_set.rated({card.name: card.qp for card in golfers})
    ratings = pd.DataFrame({"golfer": rated.names, "before": request.whole_set.ratings, "after": rated.ratings})
    letters = course.conditions.letters
    return CalibrateResult(
        notices=(*notices, *label.notices, *_length_notices(study.course, course)),
        course=course,
        golfers=rated,
        best=best,
        prior=prior.basis if label.fingerprint else None,
        folds=len(folds),
        before=before,
        after=check(study.with_course(course).with_golfers(golfers), reference),
        unavoidable_miss=_unavoidable_miss(reference, study, prior),
        cross_validation=_cross_validation(folds, fold_cards, prior),
        changes=changes_frame(study.course, course),
        rating_changes=ratings.query("before != after").reset_index(drop=True),
        unidentified_letters=tuple(each for each, known in zip(letters, reference.identifies(letters)) if not known),
    )
