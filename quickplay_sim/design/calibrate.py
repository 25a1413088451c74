"""Writing hole cards that score like a reference."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.check import CheckResult, check_against
from quickplay_sim.analysis.references import Reference, reference_for
from quickplay_sim.analysis.setup import Names, Setup, set_up
from quickplay_sim.design.fitting import Fitting, best_end, scale_of
from quickplay_sim.design.locks import read_locks
from quickplay_sim.design.targets import identified, mean_ranks, prior, target_for
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import AS_ROLLED, Conditions
from quickplay_sim.domain.course import Course, Source
from quickplay_sim.domain.errors import InputError, require_one_of
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.games.quickplay.solver import solve_holes
from quickplay_sim.results import Result, View, show, wrote
from quickplay_sim.sampling.dice import settle_seed, stream
from quickplay_sim.sampling.runner import Progress
from quickplay_sim.tables.course import CourseLike, course_grids
from quickplay_sim.tables.golfers import GolfersLike, golfers_grid, load_golfers
from quickplay_sim.tables.reader import raise_any
from quickplay_sim.tables.saving import check_writable, save_tables, table_paths
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS, PathLike

FOLDS = 5
CHANGES_SHOWN = 40
_Fit = Callable[[Reference], tuple[Course, Golfers]]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CalibrateResult(Result):
    course: Course
    golfers: Golfers  # with their new ratings, if those were fitted
    before: CheckResult | None  # None if there were no cards
    after: CheckResult
    fit: pd.DataFrame  # each measure before and after
    cross_validation: pd.DataFrame  # the same on scores held out of the fit; empty against the shot-by-shot game
    changes: pd.DataFrame  # a row for each cell that changed
    rating_changes: pd.DataFrame
    unidentified_letters: tuple[str, ...]
    files: list[Path]

    def to_frame(self) -> pd.DataFrame:
        return self.changes

    def _data(self) -> dict[str, Any]:
        keys = ("fit", "cross_validation", "changes", "rating_changes", "unidentified_letters", "files")
        verdicts = {"verdict_before": self.before and self.before.verdict, "verdict": self.after.verdict}
        return verdicts | {key: getattr(self, key) for key in keys}

    def _view(self) -> View:
        columns = {"measure": ("Measure", ""), "before": ("Before", "z.3f"), "after": ("After", "z.3f")}
        view: View = [show(self.fit, columns, "Fit, exact" if self.about["rounds"] is None else "Fit, in-sample")]
        if len(self.cross_validation):
            title = (
                f"Cross-validated: on scores held out of the fit, ± one standard error over {self.about['folds']} folds"
            )
            columns |= {"before": ("Prior", ".3f"), "noise": ("True cards would show", ".3f")}
            view.append(show(self.cross_validation, columns, title, errors=["before", "after"]))
        view.append(self.after.summary)
        change = {"before": ("Before", ""), "after": ("After", "")}
        if self.before and 0 < len(self.changes) <= CHANGES_SHOWN:
            place = {"hole": ("Hole", "d"), "column": ("Column", ""), "reading": ("Reading", "d")}
            view.append(show(self.changes, place | change, "Changed cells"))
        elif self.before:
            holes = listed((f"{hole} ({count})" for hole, count in self.changes.groupby("hole").size().items()), 18)
            view.append(
                f"{counted(len(self.changes), 'cell')} changed"
                + (f", on holes {holes}. --format csv lists them." if holes else ".")
            )
        if len(self.rating_changes):
            changed = (f"{row.golfer} {row.before} to {row.after}" for row in self.rating_changes.itertuples())
            view.append(f"{counted(len(self.rating_changes), 'rating')} changed: {listed(changed)}.")
        return [*view, wrote(self.files)]


def _measures(checked: CheckResult | None) -> dict[str, float]:
    if checked is None:
        return {}
    holes, conditions, golfers = checked.holes, checked.conditions, checked.golfers["difference"]
    measures = {"Mean round, Quick Play less the reference": checked.difference}
    if "reference_sd" in conditions:
        measures["Mean round, worst conditions"] = conditions["difference"].abs().max()
        measures["SD of a round, worst conditions"] = (
            (conditions["quick_play_sd"] - conditions["reference_sd"]).abs().max()
        )
    if len(golfers):
        measures |= {"Golfers, root mean square": np.sqrt((golfers**2).mean()), "Golfers, worst": golfers.abs().max()}
    measures["Hole means, worst"] = holes["difference"].abs().max()
    return measures | {"Hole shapes (total variation), worst": holes["total_variation"].max()}


def _changes(before: Course, after: Course) -> pd.DataFrame:
    rows = []
    for old, new, card in zip(before.holes, after.holes, after.cards):
        for column, title in enumerate(COLUMNS):
            for reading in sorted(card.covered(column)):
                was, now = old.card and old.card.cell(column, reading), card.cell(column, reading)
                if was != now:
                    rows.append((new.number, title, reading, str(was or ""), str(now)))
    return pd.DataFrame(rows, columns=["hole", "column", "reading", "before", "after"])


def _cross_validate(
    course: Course, folds: list[tuple[Reference, Reference]], prior_holes: np.ndarray, fit: _Fit
) -> pd.DataFrame:
    def misses(holes: np.ndarray, held: Reference) -> list[float]:
        pooled = held.pooled(holes)
        shapes = dist.total_variation(*(dist.by_class(each, course.pars) for each in (pooled, held.holes)))
        return [np.sqrt(np.mean((dist.mean(pooled) - dist.mean(held.holes)) ** 2)), shapes.mean()]

    rows = []
    for kept, held in folds:
        holes = solve_holes(*fit(kept), held.combinations)
        assert held.played is not None
        noise = np.sqrt(np.mean(dist.variance(held.pooled(holes)) / held.played))
        rows.append([misses(prior_holes, held), misses(holes, held), [noise, np.nan]])
    (before, after, noise), errors = np.mean(rows, axis=0), np.std(rows, axis=0, ddof=1) / np.sqrt(len(rows))
    measures = ["Hole means, root mean square", "Hole shapes (total variation), mean"]
    return pd.DataFrame(
        {
            "measure": measures,
            "before": before,
            "before_se": errors[0],
            "after": after,
            "after_se": errors[1],
            "noise": noise,
        }
    )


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

    reference = reference_for(setup, against, whole_set, field_strength)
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
    held_out = _cross_validate(start, folds, prior_holes, fit) if folds and prior_holes is not None else pd.DataFrame()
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
    fit_table = pd.DataFrame({"after": _measures(after)}).rename_axis("measure")
    if before:
        fit_table.insert(0, "before", pd.Series(_measures(before)))
    return CalibrateResult(
        about=after.about | {"best": scale.best, "prior": prior_name, "folds": len(folds)},
        warnings=tuple(warnings),
        course=fitted,
        golfers=new_set,
        before=before,
        after=after,
        fit=fit_table.reset_index(),
        cross_validation=held_out,
        changes=_changes(setup.course, fitted),
        rating_changes=rerated[rerated["before"] != rerated["after"]].reset_index(drop=True),
        unidentified_letters=unknown,
        files=save_tables(Path(out), grids, force=force) if out else [],
    )
