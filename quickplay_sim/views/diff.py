"""Two versions of a course, side by side."""

import pandas as pd

from quickplay_sim.domain.text import counted
from quickplay_sim.scoring.diff import DiffResult
from quickplay_sim.views.blocks import Block, Columns, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

GOLFERS_SHOWN = 12
_SIDES: Columns = {"before": ("Before", ".3f"), "after": ("After", ".3f"), "difference": ("Difference", "+z.3f")}


def _golfers(result: DiffResult, terms: Terms) -> Block:
    golfers = result.golfers.sort_values("difference", kind="stable")
    title = "By golfer"
    if len(golfers) > GOLFERS_SHOWN:
        title += f": the {GOLFERS_SHOWN // 2} at each end, of {len(golfers):,} ({terms.whole_table} has all)"
        golfers = pd.concat([golfers.head(GOLFERS_SHOWN // 2), golfers.tail(GOLFERS_SHOWN // 2)])
    return show(golfers, {"golfer": ("Golfer", ""), **_SIDES}, title)


def blocks(result: DiffResult, terms: Terms) -> list[Block]:
    holes = result.holes
    changed = holes[(holes["cells"] > 0) | (holes["difference"] != 0)]
    if changed.empty and not result.conditions["difference"].any():
        return ["No cell differs, and the scoring is the same.", wrote(result.files)]
    summary = (
        f"With {counted(result.cells, 'cell')} changed, the field's round goes from {holes['before'].sum():.2f} to "
        f"{holes['after'].sum():.2f} ({result.difference:+z.3f}, exact)."
    )
    tables = [
        show(changed, {"hole": ("Hole", "d"), "par": ("Par", "d"), "cells": ("Cells", "d"), **_SIDES}, "By hole"),
        show(result.conditions, {"conditions": ("Conditions", ""), **_SIDES}, "By conditions"),
    ]
    return [summary, *(table for table in tables if table.rows), _golfers(result, terms), wrote(result.files)]
