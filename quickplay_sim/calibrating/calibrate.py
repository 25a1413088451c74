"""Writing hole cards that score like a reference."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from quickplay_sim.calibrating import evidence, likeness
from quickplay_sim.calibrating.cross_validation import FOLDS, cross_validate
from quickplay_sim.calibrating.fitting import Cards, Fitting
from quickplay_sim.calibrating.locks import Locks
from quickplay_sim.calibrating.prior import StartingScores
from quickplay_sim.calibrating.result import CalibrateResult, changed_ratings, changes_frame
from quickplay_sim.calibrating.rows import require_room
from quickplay_sim.calibrating.scale import Scale, best_end
from quickplay_sim.calibrating.target import Target
from quickplay_sim.checking.check import CheckResult, check
from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.checking.references.base import Reference
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.course import Course, Fitted, Source
from quickplay_sim.domain.errors import Advice, InputError, raise_any
from quickplay_sim.domain.golfers import Golfers, mean_ranks
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.sampling.dice import stream
from quickplay_sim.sampling.runner import Runner
from quickplay_sim.scoring.study import Study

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
        best = likeness.good_end(study.golfers, request.like, request.best)
    scale = Scale.of(_cards_only_on(course, set()) if from_nothing else course, request.whole_set, best)
    scale = scale.shared() if request.rows else scale
    locks = Locks.of(request.locks, course, scale)
    if request.rows:
        require_room(course, locks, scale.columns[0], request.rows)
    start = _cards_only_on(course, locks.holes) if from_nothing else course
    raise_any(start.uncovered(study.golfers))
    return Fitting(
        start, study.golfers, scale, locks, dict.fromkeys(course.numbers, request.rows) if request.rows else {}
    )


def _as_far_as_shown(fitting: Fitting, start: Study, target: Target, checked: CheckResult) -> Fitting:
    """Holes that the scores say nothing against stay as they are. Thin scores make no card longer."""
    locks = fitting.locks
    has_locks = {number for number, _ in locks.cells}
    kept = evidence.holes_to_keep(start, target, checked) - has_locks
    fitting = replace(fitting, locks=replace(locks, holes=locks.holes | kept))
    if not evidence.is_thin(checked):
        return fitting
    rows = {hole.number: hole.card.row_count for hole in start.course.holes if hole.card}
    return replace(fitting, rows={number: rows[number] for number in rows.keys() - has_locks})


def _ratings_to_fit(start: Study, scores: Reference) -> np.ndarray:
    """By golfer. Against scorecards, a rating is open only if the golfer's own rounds show it to be wrong."""
    named = scores.named_golfers()
    if scores.pool.rounds is None:
        return named
    misrated = fit_ratings([Pairing(start, scores)]).query("misrated")["golfer"]
    return np.isin(start.golfers.names, misrated)


def _rated_first(start: Study, scores: Reference) -> Study | None:
    """The study with ratings that leave no more than a few holes at fault, if there are such ratings."""
    checked, rated = check(start, scores), start
    if evidence.golfers_are_apart(checked):
        best = fit_ratings([Pairing(start, scores)]).set_index("golfer")["best_qp"]
        rated = start.with_golfers(start.golfers.rated(best.to_dict()))
        checked = check(rated, scores)
    return None if evidence.holes_at_fault(checked) is None else rated


def _new_cards_and_ratings(fitting: Fitting, start: Study, target: Target, scores: Reference) -> Cards:
    """Against scorecards, golfers who have been rated keep their ratings if new cards can fit them so."""
    if scores.pool.rounds is None or np.ptp(start.golfers.ratings) == 0:
        return fitting.cards_and_ratings(target, known=scores.named_golfers())
    cards = fitting.hole_cards(target)
    out = fit_ratings([Pairing(start.with_course(cards.course), scores)]).query("misrated or not fits")["golfer"]
    return fitting.cards_and_ratings(target, known=np.isin(start.golfers.names, out)) if len(out) else cards


def _on_longer_cards(before: Course, after: Course) -> Iterator[Notice]:
    if before.has_cards:
        was, now = (max(card.row_count for card in each.cards) for each in (before, after))
        if now > max(1.5 * was, was + 4):
            yield Notice(Code.LONGER_CARDS, was=was, now=now)


def _sources_kept(fitting: Fitting) -> list[Source]:
    """What the old cards were fitted to still counts if anything of them is kept."""
    some_kept = fitting.course.has_cards or bool(fitting.locks.holes)
    return [source for source in fitting.course.sources if some_kept or source.part == Fitted.LAYOUT]


def _with_sources(fitted: Course, fitting: Fitting, reference: Reference) -> Course:
    """Scores that changed no card are still a fair test of them."""
    sources = _sources_kept(fitting)
    if reference.label.fingerprint and fitted.holes != fitting.course.holes:
        sources.append(Source(Fitted.CARDS, reference.label.name, reference.label.fingerprint))
    return replace(fitted, sources=tuple(dict.fromkeys(sources)), cards_file=None)


def _against_the_grain(golfers: Golfers, reference: Reference, best: BestEnd) -> bool:
    """Whether golfers with worse readings plainly score better."""
    totals = reference.totals()
    ranks = best.sign * mean_ranks(golfers)[totals.golfer]
    if not len(ranks) or min(np.ptp(ranks), np.ptp(totals.strokes)) <= 1e-9:
        return False
    return np.corrcoef(ranks, totals.strokes)[0, 1] * len(ranks) ** 0.5 < -PLAINLY


def calibrate(
    study: Study, reference: Reference, request: Request, long_game: ShotByShot, runner: Runner
) -> CalibrateResult:
    """`long_game` is only for the prior that recorded scores move."""
    if request.like:
        QUICK_PLAY.require_playable(request.like, study.golfers)
    if request.ratings:
        reference.named_golfers()  # refuses figures by hole, which name none
    unusable = _why_not_to_start_from(study, request.best)
    fitting = _fitting(study, request, from_nothing=request.fresh or unusable is not None)
    start, best = study.with_course(fitting.course), fitting.scale.best
    prior = StartingScores(start, long_game, reference.pool, best)
    notices = [unusable] if unusable else []
    if _against_the_grain(study.golfers, reference, best):
        if request.best is None:
            cause = f"golfers with {best.opposite} readings score better, and the cards would favour {best} ones"
            raise InputError(cause, advice=Advice.SAY_BEST_END)
        notices.append(Notice(Code.OTHER_END_SCORES_BETTER, best=best.opposite))
    # Cards that were fitted to these scores have seen them all, so none can be held out.
    has_seen_them = any(source.fingerprint == reference.label.fingerprint for source in _sources_kept(fitting))
    folds = [] if has_seen_them else list(reference.folds(FOLDS, stream(request.seed)))
    fits_done = itertools.count()

    def target_for(scores: Reference, own: Study) -> Target:
        estimate = scores.estimate(own, prior if own is start else replace(prior, study=own))
        if request.like:
            estimate = likeness.held_to(request.like, own.golfers, estimate, scores)
        return Target.of(estimate, scores.pool)

    def fit(scores: Reference) -> Cards:
        search = replace(fitting, report=runner.part(next(fits_done), len(folds) + 1))
        search.report(0)
        has_cards = start.course.has_cards
        goes_by_evidence = has_cards and scores.pool.rounds is not None and not (request.like or request.rows)
        rated = _rated_first(start, scores) if request.ratings and goes_by_evidence else None
        own = rated or start
        search, target = replace(search, golfers=own.golfers), target_for(scores, own)
        if request.ratings and not has_cards:
            return _new_cards_and_ratings(search, start, target, scores)
        if request.ratings and not rated and (known := _ratings_to_fit(start, scores)).any():
            return search.cards_and_ratings(target, known)
        if goes_by_evidence:
            search = _as_far_as_shown(search, own, target, check(own, scores))
        return search.hole_cards(target)

    course, golfers = fit(reference)
    course = _with_sources(course, fitting, reference)
    held_out = cross_validate(folds, prior, fit)

    letters = course.conditions.letters
    unidentified = tuple(letter for letter, known in zip(letters, reference.identifies(letters)) if not known)
    notices += [*reference.label.notices, *_on_longer_cards(study.course, course)]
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
