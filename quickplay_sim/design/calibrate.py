"""Writing hole cards that score like a reference."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from quickplay_sim.analysis.check import check_against
from quickplay_sim.analysis.references import Reference, reference_for
from quickplay_sim.analysis.setup import Names, Setup, set_up
from quickplay_sim.design.calibration_result import CalibrateResult, changed_cells, fit_table
from quickplay_sim.design.cross_validation import FOLDS, cross_validate
from quickplay_sim.design.fitting import Fitting, best_end, scale_of
from quickplay_sim.design.locks import read_locks
from quickplay_sim.design.targets import identified, mean_ranks, prior, target_for
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.errors import InputError, require_one_of
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import listed
from quickplay_sim.sampling.dice import settle_seed, stream
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.tables.course import CourseLike, course_grids
from quickplay_sim.tables.golfers import GolfersLike, golfers_grid, load_golfers
from quickplay_sim.tables.reader import raise_any
from quickplay_sim.tables.saving import check_writable, save_tables, table_paths
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike


def _start(setup: Setup, best: str | None, fresh: bool) -> tuple[Course, list[str]]:
    """The course, with its cards only if they are a place to start."""
    course, reason = setup.course, None
    if course.has_cards and course.uncovered(setup.golfers):
        reason = "do not cover these golfers' readings"
    elif best and best_end(course) not in (best, None):
        reason = f"are best at the other end from --best {best}"
    if reason or fresh:
        course = replace(course, holes=tuple(replace(hole, card=None) for hole in course.holes))
    return course, [f"The existing hole cards {reason}, so the new ones start from nothing."] * bool(reason)


def _against_the_grain(reference: Reference, best: str) -> list[str]:
    """A warning if golfers with worse readings plainly score better."""
    ranks = mean_ranks(reference.golfers) * (1 if best == "low" else -1)
    if reference.rounds:
        ranks, totals = ranks[reference.rounds.golfer], reference.rounds.strokes.sum(axis=1)
    elif reference.exact:
        totals = dist.mean(reference.exact.mixed(reference.exact.rounds))
    else:
        return []
    if min(np.ptp(ranks), np.ptp(totals)) > 1e-9 and np.corrcoef(ranks, totals)[0, 1] * len(totals) ** 0.5 < -3:
        other = "high" if best == "low" else "low"
        return [f"Golfers with {other} readings score better in the reference: should this be --best {other}?"]
    return []


def calibrate(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    against: PathLike | None = None,
    out: PathLike | None = None,
    golfer: Names = None,
    conditions: Conditions = AS_ROLLED,
    ratings: bool = False,
    lock: Iterable[str | int] = (),
    best: str | None = None,
    fresh: bool = False,
    field_strength: float = 0.0,
    seed: int = 0,
    force: bool = False,
    progress: Progress | None = None,
) -> CalibrateResult:
    """Write hole cards that score like the shot-by-shot game, or like the scores in `against`.

    It starts from the course's cards unless `fresh`. `lock` takes holes and cells to keep: `5`, `"1-9"`, `"5:W"`,
    `"5:W:9-25"` or `"5:W:7=4A"`. `best` is the good end of the readings, `"low"` or `"high"`. `seed` only splits
    the scores for cross-validation: the cards never depend on it.
    """
    if best is not None:
        require_one_of("the best end of the readings", best, ("low", "high"))
    whole_set = load_golfers(golfers)
    setup = set_up(course, whole_set, golfer, conditions, None)
    tables = [*course_grids(setup.course), *["golfers"] * ratings]
    check_writable(table_paths(Path(out), tables) if out else [], force=force)
    usable = setup.course.has_cards and not setup.course.uncovered(setup.golfers)
    start, warnings = _start(setup, best, fresh)
    scale = scale_of(start, whole_set, best or (best_end(setup.course) if usable else None))
    locks = read_locks(lock, setup.course, scale.columns, scale.best)
    kept = tuple(old if old.number in locks.holes else new for old, new in zip(setup.course.holes, start.holes))
    start = replace(start, holes=kept)
    raise_any(start.uncovered(setup.golfers))

    # The cards will be played under every condition, whichever ones were chosen to count most.
    reference = reference_for(setup, against, whole_set, field_strength, ruled_out_too=True)
    if ratings and reference.counts:
        raise InputError(f"{reference.name} holds counts, which name no golfers: QP ratings need scorecards")
    prior_holes, prior_name = (None, None) if reference.exact else prior(start, reference, scale.best)
    folds = list(reference.folds(FOLDS, stream(settle_seed(seed))))
    fitting, done = Fitting(start, setup.golfers, scale, locks), itertools.count()

    def fit(part: Reference) -> tuple[Course, Golfers]:
        if progress:
            progress(next(done), len(folds) + 1)
        target = target_for(start, part, prior_holes)
        if ratings:
            return fitting.cards_and_ratings(target, part.mix.sum(axis=1) > 0)
        return fitting.cards(target), setup.golfers

    fitted, rated = fit(reference)
    held_out = cross_validate(start, folds, prior_holes, fit) if folds and prior_holes is not None else pd.DataFrame()
    sources = [source for source in fitted.sources if source.part == "layout" or start.has_cards or locks.holes]
    sources += [Source("cards", reference.name, reference.fingerprint)] * bool(reference.fingerprint)
    fitted = replace(fitted, sources=tuple(dict.fromkeys(sources)), cards_file=None)

    before = check_against(setup, reference) if usable else None
    after = check_against(replace(setup, course=fitted), replace(reference, golfers=rated))
    unknown = tuple(np.array(fitted.conditions.letters)[~identified(fitted, reference)].tolist())
    warnings += [*reference.warnings, *_against_the_grain(reference, scale.best)]
    if unknown:
        warnings.append(
            f"The scores cannot identify the letters {listed(unknown)}, which keep their effects from {prior_name}."
        )
    if folds and any(source.fingerprint == reference.fingerprint for source in setup.course.sources):
        warnings.append("The course was already fitted to these scores, so the cross-validated figures flatter it.")
    new_set = whole_set.rated([rated[card.name].qp if card.name in rated else card.qp for card in whole_set])
    rerated = pd.DataFrame({"golfer": whole_set.names, "before": whole_set.ratings, "after": new_set.ratings})
    grids = course_grids(fitted) | ({"golfers": golfers_grid(new_set)} if ratings else {})
    return CalibrateResult(
        about=after.about | {"best": scale.best, "prior": prior_name, "folds": len(folds)},
        warnings=tuple(warnings),
        course=fitted,
        golfers=new_set,
        before=before,
        after=after,
        fit=fit_table(before, after),
        cross_validation=held_out,
        changes=changed_cells(setup.course, fitted),
        rating_changes=rerated[rerated["before"] != rerated["after"]].reset_index(drop=True),
        unidentified_letters=unknown,
        files=save_tables(Path(out), grids, force=force) if out else [],
    )
