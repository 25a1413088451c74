"""Writing hole cards that score like a reference."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.calibrating import likeness
from quickplay_sim.calibrating.cross_validation import FOLDS, cross_validate
from quickplay_sim.calibrating.fitting import Cards, Fitting
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import Basis, StartingScores
from quickplay_sim.calibrating.result import CalibrateResult, changed_ratings, changes_frame
from quickplay_sim.calibrating.rows import require_room
from quickplay_sim.calibrating.scale import Scale, best_end
from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking.check import check
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course, Fitted, Source
from quickplay_sim.domain.errors import raise_any
from quickplay_sim.domain.golfers import Golfers, mean_ranks
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.dice import stream
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

FEW_ROUNDS = 100
GOOD_MEAN, GOOD_SHAPE = 0.01, 0.015  # half of what cards fitted to counts are held to
PLAINLY = 3  # standard errors of a correlation


@dataclass(frozen=True)
class Request:
    """What the designer asks for."""

    whole_set: Golfers  # the cards must cover all of these, though only the study's golfers are fitted
    ratings: bool = False
    locks: tuple[str, ...] = ()
    best: BestEnd | None = None
    fresh: bool = False
    rows: int | None = None
    like: Course | None = None  # whose gaps between golfers, and letters' worth, are kept
    seed: int = 0  # splits the scores for cross-validation


def _why_not_to_start_from(study: Study, best: BestEnd | None) -> Notice | None:
    course = study.course
    if course.has_cards and course.uncovered(study.golfers):
        return Notice(Code.CARDS_DO_NOT_COVER)
    if best and best_end(course) is best.opposite:
        return Notice(Code.CARDS_RUN_THE_OTHER_WAY, best=best)
    return None


def _cards_only_on(course: Course, numbers: set[int]) -> Course:
    holes = (hole if hole.number in numbers else replace(hole, card=None) for hole in course.holes)
    return replace(course, holes=tuple(holes))


def _fitting(study: Study, request: Request, from_nothing: bool) -> Fitting:
    course, best = study.course, request.best
    if best is None and QUICK_PLAY.can_play(course, study.golfers):
        best = best_end(course)
    if request.like:
        best, _ = likeness.good_end(study.golfers, request.like, request.best)
    scale = Scale.of(_cards_only_on(course, set()) if from_nothing else course, request.whole_set, best)
    scale = scale.shared() if request.rows else scale
    locks = Locks.of(request.locks, course, scale)
    if request.rows:
        require_room(course, locks, scale.columns[0], request.rows)
    start = _cards_only_on(course, locks.holes) if from_nothing else course
    raise_any(start.uncovered(study.golfers))
    return Fitting(start, study.golfers, scale, locks, request.rows)


def _keeping_good_holes(fitting: Fitting, start: Study, target: Target) -> Fitting:
    """For figures that speak only of holes: one that fits them already is left as it is."""
    course, locks = start.course, fitting.locks
    solved = start.solve_holes(QUICK_PLAY, target.combinations).strokes
    ours, wanted = (np.tensordot(target.chances, target.for_field(each), 1) for each in (solved, target.holes))
    fits = (np.abs(dist.mean(ours) - dist.mean(wanted)) < GOOD_MEAN) & (
        dist.class_gap(ours, wanted, course.pars) < GOOD_SHAPE
    )
    good = {number for number, is_good in zip(course.numbers, fits) if is_good} - {number for number, _ in locks.cells}
    return replace(fitting, locks=replace(locks, holes=locks.holes | good))


def _on_longer_cards(before: Course, after: Course) -> Iterator[Notice]:
    if before.has_cards:
        was, now = (max(card.row_count for card in each.cards) for each in (before, after))
        if now > max(1.5 * was, was + 4):
            yield Notice(Code.LONGER_CARDS, was=was, now=now)


def _with_sources(fitted: Course, fitting: Fitting, reference: Reference) -> Course:
    """What the old cards were fitted to still counts if anything of them is kept."""
    some_kept = fitting.course.has_cards or bool(fitting.locks.holes)
    sources = [source for source in fitted.sources if some_kept or source.part == Fitted.LAYOUT]
    if reference.label.fingerprint:
        sources.append(Source(Fitted.CARDS, reference.label.name, reference.label.fingerprint))
    return replace(fitted, sources=tuple(dict.fromkeys(sources)), cards_file=None)


def _against_the_grain(golfers: Golfers, reference: Reference, best: BestEnd) -> Iterator[Notice]:
    """A notice if golfers with worse readings plainly score better."""
    totals = reference.totals()
    ranks = best.sign * mean_ranks(golfers)[totals.golfer]
    if len(ranks) and min(np.ptp(ranks), np.ptp(totals.strokes)) > 1e-9:
        correlation = np.corrcoef(ranks, totals.strokes)[0, 1]
        if correlation * len(ranks) ** 0.5 < -PLAINLY:
            yield Notice(Code.OTHER_END_SCORES_BETTER, best=best.opposite)


def calibrate(
    study: Study, reference: Reference, request: Request, long_game: ShotByShot, runner: Runner
) -> CalibrateResult:
    """`long_game` is only for the prior that recorded scores move."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    unusable = _why_not_to_start_from(study, request.best)
    fitting = _fitting(study, request, from_nothing=request.fresh or unusable is not None)
    start, best = study.with_course(fitting.course), fitting.scale.best
    prior = StartingScores(start, long_game, reference.pool, best)
    folds = list(reference.folds(FOLDS, stream(request.seed)))
    fits_done = itertools.count()

    def fit(scores: Reference) -> Cards:
        search = replace(fitting, report=runner.part(next(fits_done), len(folds) + 1))
        search.report(0)
        estimate = scores.estimate(start, prior)
        if request.like:
            estimate = likeness.held_to(request.like, start.golfers, estimate, scores)
        target = Target.of(estimate, scores.pool)
        if request.ratings:
            return search.cards_and_ratings(target, known=scores.named_golfers())
        if start.course.has_cards and not (len(scores.totals().golfer) or request.like or request.rows):
            return _keeping_good_holes(search, start, target).hole_cards(target)
        return search.hole_cards(target)

    course, golfers = fit(reference)
    course = _with_sources(course, fitting, reference)
    held_out = cross_validate(folds, prior, fit)

    letters = course.conditions.letters
    unidentified = tuple(letter for letter, known in zip(letters, reference.identifies(letters)) if not known)
    notices = [unusable] if unusable else []
    notices += [*reference.label.notices, *_against_the_grain(study.golfers, reference, best)]
    notices += _on_longer_cards(study.course, course)
    if unidentified:
        notices.append(
            Notice(Code.UNIDENTIFIED_LETTERS, letters=unidentified, prior=Basis.LIKE if request.like else prior.basis)
        )
    if (rounds := reference.pool.rounds) is not None and rounds < FEW_ROUNDS:
        notices.append(Notice(Code.FEW_ROUNDS, rounds=rounds))
    if folds and any(source.fingerprint == reference.label.fingerprint for source in study.course.sources):
        notices.append(Notice(Code.ALREADY_FITTED))
    whole_set = request.whole_set.rated({card.name: card.qp for card in golfers})
    return CalibrateResult(
        notices=tuple(notices),
        course=course,
        golfers=whole_set,
        best=best,
        prior=prior.basis if reference.label.fingerprint else None,
        folds=len(folds),
        before=check(study, reference) if QUICK_PLAY.can_play(study.course, study.golfers) else None,
        after=check(study.with_course(course).with_golfers(golfers), reference),
        held_out=held_out,
        changes=changes_frame(study.course, course),
        rating_changes=changed_ratings(request.whole_set, whole_set),
        unidentified_letters=unidentified,
    )
