"""A sweep. Its rows are too many to read, so a person is shown the field's averages."""

import pandas as pd

from quickplay_sim.domain.conditions import KEYS, KINDS
from quickplay_sim.domain.text import counted
from quickplay_sim.scoring.sweep import SweepResult
from quickplay_sim.views.blocks import Block, TextTable, formatted
from quickplay_sim.views.terms import Terms


def averages(result: SweepResult, by: str) -> pd.DataFrame:
    """Return the mean round, with a column for each course. `by` is "golfer", "qp" or "conditions".

    Golfers and ratings count alike, and conditions by their chances.
    """
    rows = result.rows
    keys = KEYS if by == "conditions" else [by]
    weights = pd.Series(1.0, rows.index) if by == "conditions" else rows["chance"]
    sums = pd.DataFrame({"strokes": rows["mean"] * weights, "weight": weights})
    sums = sums.groupby([rows[key].fillna("none") for key in ("course", *keys)], sort=False).sum()
    means = sums["strokes"] / sums["weight"]
    order = means.index.droplevel("course").unique()
    return pd.DataFrame({course: means[course].reindex(order) for course in result.courses})


def labels(index: pd.Index) -> list[str]:
    """Return a label for each row of `averages`."""
    return [", ".join(map(str, row)) for row in index.to_frame().to_numpy().tolist()]


def _table(result: SweepResult, by: str, title: str, headings: list[str]) -> TextTable:
    means = averages(result, by)
    if by == "golfer":
        means = means.loc[means.mean(axis=1).sort_values(kind="stable").index]
    names = means.index.to_frame().astype(str).to_numpy().tolist()
    rows = [[*name, *(formatted(mean, ".2f") for mean in row)] for name, row in zip(names, means.to_numpy())]
    left = [by != "qp"] * len(headings) + [False] * len(result.courses)
    return TextTable(title, [*headings, *result.courses], rows, left)


def blocks(result: SweepResult, terms: Terms) -> list[Block]:
    if result.ratings is None:
        shown = [_table(result, "golfer", "Mean round; exact", ["Golfer"])]
    else:
        shown = [_table(result, "qp", "The field's mean round, with every golfer at one rating; exact", ["QP"])]
    if result.by_conditions:
        title = "The field's mean round by conditions"
        if result.ratings and len(result.ratings) > 1:
            title += ", averaged over those ratings"
        shown.append(_table(result, "conditions", title, [kind.capitalize() for kind in KINDS]))
    return [*shown, f"The sweep has {counted(len(result.rows), 'row')}, each with its SD: {terms.whole_table}."]
