"""A calibration: the fit before and after, and what changed."""

import pandas as pd

from quickplay_sim.calibrating.calibrate import CalibrateResult
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.check import SAY_ROUNDS
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

CHANGES_SHOWN = 40
MISS_WORTH_TELLING = 0.03  # strokes a round
_FIT = {"measure": ("Measure", ""), "before": ("Before", "z.3f"), "after": ("After", "z.3f")}
_CHANGES = {
    "hole": ("Hole", "d"),
    "column": ("Column", ""),
    "reading": ("Reading", "d"),
    "before": ("Before", ""),
    "after": ("After", ""),
}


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
    if (result.unavoidable_miss or 0) > MISS_WORTH_TELLING:
        shown.append(
            f"Under some conditions, any cards would miss by about {result.unavoidable_miss:.2f} strokes a round. On a "
            "hole card, a capital letter only takes strokes off, a small one only adds them, and their effects add up. "
            "The game's letters do otherwise."
        )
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
