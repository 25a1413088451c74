"""Writing hole cards that score like a reference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.calibrating import evidence
from quickplay_sim.calibrating.fitting import Cards, fit_cards, fit_cards_and_ratings, with_source
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import StartingScores, with_gaps_of
from quickplay_sim.calibrating.problem import Problem, Target
from quickplay_sim.calibrating.result import CalibrateResult, cross_validation_frame
from quickplay_sim.calibrating.scale import Scale, best_end, choose_best_end, other_end_scores_better
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course, Fitted
from quickplay_sim.domain.errors import Advice, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.dice import stream
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

FOLDS = 5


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


def _why_cards_are_unusable(study: Study, best: BestEnd | None) -> Iterator[Notice]:
    if study.course.has_cards and study.course.uncovered(study.golfers):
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
    return np.isin(study.golfers.names, fit_ratings([Pairing(study, scores)]).query(query)["golfer"])


def _rerated(study: Study, scores: Reference, checked: CheckResult) -> tuple[Study, CheckResult] | None:
    """Find ratings that leave no more than a few holes at fault, and return the study with them, and its check."""
    if evidence.misses_differ(checked.golfers):
        best = fit_ratings([Pairing(study, scores)]).set_index("golfer")["best_qp"]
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
        most_rows = dict.fromkeys(study.course.numbers, self.request.rows) if self.request.rows else {}
        return Problem(study.course, study.golfers, target, self.scale, self.locks, most_rows, report)

    def fit(self, scores: Reference, report: Callable[[float], None], checked: CheckResult | None = None) -> Cards:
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


def _direction_notices(golfers: Golfers, reference: Reference, best: BestEnd, was_asked: bool) -> Iterator[Notice]:
    """Warn if the scores favour the other end of the readings, or refuse if the user did not choose this one."""
    if other_end_scores_better(golfers, reference, best):
        if not was_asked:
            cause = f"golfers with {best.opposite} readings score better, and the cards would favour {best} ones"
            raise InputError(cause, advice=Advice.SAY_BEST_END)
        yield Notice(Code.OTHER_END_SCORES_BETTER, best=best.opposite)


def _length_notices(old: Course, new: Course) -> Iterator[Notice]:
    if old.has_cards:
        was = max(card.row_count for card in old.cards)
        now = max(card.row_count for card in new.cards)
        if now > max(1.5 * was, was + 4):
            yield Notice(Code.LONGER_CARDS, was=was, now=now)


def calibrate(
    study: Study, reference: Reference, request: Request, shots_game: ShotByShot, runner: Runner
) -> CalibrateResult:
    """Fit new cards, and cross-validate them. `shots_game` is only for the prior that recorded scores move."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    if request.ratings:
        reference.named_golfers()  # refuses figures by hole, which name none
    label = reference.label
    notices = list(_why_cards_are_unusable(study, request.best))
    start, scale, locks = _starting_point(study, request, fresh=request.fresh or bool(notices))
    notices += _direction_notices(study.golfers, reference, scale.best, was_asked=request.best is not None)
    before = check(study, reference) if QUICK_PLAY.can_play(study.course, study.golfers) else None
    prior = StartingScores(study.with_course(start), shots_game, reference.pool, scale.best)
    calibration = _Calibration(request, scale, locks, prior)

    # Cards that were fitted to these scores have seen them all, so none can be held out.
    has_seen_scores = any(source.fingerprint == label.fingerprint for source in start.sources)
    folds = [] if has_seen_scores else list(reference.folds(FOLDS, stream(request.seed)))
    fits = 1 + len(folds)
    course, golfers = calibration.fit(reference, runner.part(0, fits), before)
    fold_cards = [calibration.fit(fold.kept, runner.part(done, fits)) for done, fold in enumerate(folds, 1)]
    # Scores that changed no card are still a fair test of the cards.
    course = replace(course, cards_file=None) if course.holes == start.holes else with_source(course, label)

    letters = course.conditions.letters
    return CalibrateResult(
        notices=(*notices, *label.notices, *_length_notices(study.course, course)),
        course=course,
        golfers=request.whole_set.rated({card.name: card.qp for card in golfers}),
        old_course=study.course,
        old_golfers=request.whole_set,
        best=scale.best,
        prior=prior.basis if label.fingerprint else None,
        folds=len(folds),
        before=before,
        after=check(study.with_course(course).with_golfers(golfers), reference),
        cross_validation=cross_validation_frame(folds, fold_cards, prior),
        unidentified_letters=tuple(each for each, known in zip(letters, reference.identifies(letters)) if not known),
    )
