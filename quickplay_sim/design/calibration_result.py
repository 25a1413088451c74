"""What a calibration did: the fit before and after, and the cells that changed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.analysis.check import CheckResult
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.results import Result, View, show, wrote

CHANGES_SHOWN = 40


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


def _measures(checked: CheckResult) -> dict[str, float]:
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


def changed_cells(before: Course, after: Course) -> pd.DataFrame:
    rows = []
    for old, new, card in zip(before.holes, after.holes, after.cards):
        for column, title in enumerate(COLUMNS):
            for reading in sorted(card.covered(column)):
                was, now = old.card and old.card.cell(column, reading), card.cell(column, reading)
                if was != now:
                    rows.append((new.number, title, reading, str(was or ""), str(now)))
    return pd.DataFrame(rows, columns=["hole", "column", "reading", "before", "after"])


def fit_table(before: CheckResult | None, after: CheckResult) -> pd.DataFrame:
    table = pd.DataFrame({"after": _measures(after)}).rename_axis("measure")
    if before:
        table.insert(0, "before", pd.Series(_measures(before)))
    return table.reset_index()
