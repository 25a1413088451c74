"""A calibration: the fit before and after, and what changed."""

from typing import Any

import pandas as pd

from quickplay_sim.calibrating.prior import Basis
from quickplay_sim.calibrating.result import CalibrateResult, Measure, measures_of
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.check import SAY_ROUNDS
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

CHANGES_SHOWN = 40
_PRIORS = {
    Basis.EXISTING_CARDS: "the existing cards",
    Basis.LONG_GAME: "our shot-by-shot game",
    Basis.TOUR_SCORING: "tour scoring on holes of these pars",
}
_MEASURES = {
    Measure.MEAN_ROUND: "Mean round, Quick Play less the reference",
    Measure.WORST_CONDITIONS_MEAN: "Mean round, worst conditions",
    Measure.WORST_CONDITIONS_SD: "SD of a round, worst conditions",
    Measure.GOLFERS_RMS: "Golfers, root mean square",
    Measure.WORST_GOLFER: "Golfers, worst",
    Measure.WORST_HOLE_MEAN: "Hole means, worst",
    Measure.WORST_HOLE_SHAPE: "Hole shapes (total variation), worst",
    Measure.HOLE_MEANS_RMS: "Hole means, root mean square",
    Measure.HOLE_SHAPES_MEAN: "Hole shapes (total variation), mean",
}
_FIT = {"measure": ("Measure", ""), "before": ("Before", "z.3f"), "after": ("After", "z.3f")}
_CHANGES = {
    "hole": ("Hole", "d"),
    "column": ("Column", ""),
    "reading": ("Reading", "d"),
    "before": ("Before", ""),
    "after": ("After", ""),
}


def fit_frame(result: CalibrateResult) -> pd.DataFrame:
    after = measures_of(result.after)
    table = pd.DataFrame({"measure": [_MEASURES[measure] for measure in after]})
    if result.before:
        table["before"] = list(measures_of(result.before).values())
    table["after"] = list(after.values())
    return table


def cross_validation_frame(result: CalibrateResult) -> pd.DataFrame:
    if result.held_out.empty:
        return result.held_out
    return result.held_out.assign(measure=[_MEASURES[measure] for measure in result.held_out["measure"]])


def about(result: CalibrateResult) -> dict[str, Any]:
    prior = _PRIORS[result.prior] if result.prior else None
    after = {key: value for key, value in result.after.about.items() if key != "game"}
    return after | {"best": result.best, "prior": prior, "folds": result.folds}


def data(result: CalibrateResult) -> dict[str, Any]:
    return {
        "verdict_before": result.before.verdict if result.before else None,
        "verdict": result.after.verdict,
        "fit": result.fit,
        "cross_validation": result.cross_validation,
        "changes": result.changes,
        "rating_changes": result.rating_changes,
        "unidentified_letters": result.unidentified_letters,
        "files": result.files,
    }


def frame(result: CalibrateResult) -> pd.DataFrame:
    return result.changes


def _cross_validation(result: CalibrateResult) -> TextTable:
    title = f"Cross-validated: on scores held out of the fit, ± one standard error over {result.folds} folds"
    columns = _FIT | {"before": ("Prior", ".3f"), "noise": ("True cards would show", ".3f")}
    return show(result.cross_validation, columns, title, errors=["before", "after"])


def _changes(changes: pd.DataFrame, terms: Terms) -> Block:
    if changes.empty:
        return "0 cells changed."
    if len(changes) <= CHANGES_SHOWN:
        return show(changes, _CHANGES, "Changed cells")
    holes = listed((f"{hole} ({count})" for hole, count in changes.groupby("hole").size().items()), 18)
    return f"{counted(len(changes), 'cell')} changed, on holes {holes}. {terms.whole_table} lists them."


def blocks(result: CalibrateResult, terms: Terms) -> list[Block]:
    shown: list[Block] = [show(result.fit, _FIT, "Fit, exact" if result.prior is None else "Fit, in-sample")]
    if result.folds:
        shown.append(_cross_validation(result))
    shown.append(result.after.summary)
    if result.after.reference.rounds_assumed:
        shown.append(SAY_ROUNDS)
    if result.before:
        shown.append(_changes(result.changes, terms))
    if result.before and result.before.rounds and result.changes.empty:
        shown.append("The scores show no miss in the cards that luck would not explain.")
    if result.unidentified_letters:
        letters = listed(result.unidentified_letters)
        shown.append(f"The scores cannot show what the letters {letters} are worth, so those are not fitted.")
    if len(result.rating_changes):
        changed = (f"{row.golfer} {row.before} to {row.after}" for row in result.rating_changes.itertuples())
        shown.append(f"{counted(len(result.rating_changes), 'rating')} changed: {listed(changed)}.")
    return [*shown, wrote(result.files)]
