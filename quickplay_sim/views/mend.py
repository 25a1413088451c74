"""Mended holes: why each was off, in golf's words, and its edits."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.mend import MendedHole, MendResult
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

NOTABLE = 0.015  # a class's share
MOST_REASONS = 2
_NAMES = ("eagles", "birdies", "pars", "bogeys", "double bogeys", "triples or worse")
_TO_PAR = np.arange(-2, 4)
_COLUMNS = ["hole", "par", "before", "after", "classes", "reason", "edits", "rows_before", "rows_after"]


def reason(hole: MendedHole) -> str:
    """The classes that do most to make the mean miss."""
    gaps = hole.ours - hole.theirs
    towards = gaps * _TO_PAR * np.sign(hole.before)
    first, *others = np.argsort(-towards, kind="stable")[:MOST_REASONS]
    causes = [
        f"too {'many' if gaps[each] > 0 else 'few'} {_NAMES[each]} "
        f"({hole.ours[each]:.1%} against {hole.theirs[each]:.1%})"
        for each in [first, *(each for each in others if towards[each] >= NOTABLE)]
        if towards[each] > 0
    ]
    size = f"{abs(hole.before):.2f} strokes too {'hard' if hole.before > 0 else 'easy'}"
    return f"Hole {hole.old.number} plays {size}{': ' if causes else ''}{', and '.join(causes)}."


def edits_in_words(hole: MendedHole) -> str:
    """An edit that is the same in several columns is said once."""
    parts = [
        (place.split("-"), cell, column)
        for edit in hole.edits
        for _, column, rest in [edit.split(":")]
        for place, cell in [rest.split("=")]
    ]
    parts.sort(key=lambda part: (int(part[0][0]), int(part[0][-1]), part[1]))
    said = []
    for (ends, cell), same in itertools.groupby(parts, lambda part: part[:2]):
        columns = [column for *_, column in same]
        under = "" if len(columns) == len(COLUMNS) else f" under {' and '.join(columns)}"
        said.append(f"{cell} on {' to '.join(ends)}{under}")
    return f"Write {'; '.join(said)}. It is then {hole.after:+z.3f} out."


def holes_frame(result: MendResult) -> pd.DataFrame:
    rows = (
        (
            *(hole.old.number, hole.old.par, hole.before, hole.after),
            dict(zip(CLASSES, (hole.ours - hole.theirs).tolist())),
            *(reason(hole), hole.edits),
            *(each.card.row_count for each in (hole.old, hole.new) if each.card),
        )
        for hole in result.mended
    )
    return pd.DataFrame(rows, columns=_COLUMNS)


def about(result: MendResult) -> dict[str, Any]:
    return {key: value for key, value in result.after.about.items() if key != "game"}


def data(result: MendResult) -> dict[str, Any]:
    return {
        "verdict_before": result.before.verdict,
        "verdict": result.verdict,
        "holes": result.holes,
        "files": result.files,
    }


def frame(result: MendResult) -> pd.DataFrame:
    holes = result.holes
    return holes.drop(columns="classes").assign(edits=list(map(" ".join, holes["edits"])))


def shapes_note(result: MendResult) -> str:
    return (
        "Shares are set against those of tour holes with the same par and average."
        if result.shapes_are_the_tours
        else ""
    )


def blocks(result: MendResult, terms: Terms) -> list[Block]:
    if not result.mended:
        return ["No hole is changed.", result.after.summary, wrote(result.files)]
    holes: list[Block] = [Lines((reason(hole), edits_in_words(hole))) for hole in result.mended]
    proposed = f"Nothing is written: {terms.argument('out')} saves the mended course."
    changed = f"With {counted(len(holes), 'hole')} mended: {result.after.summary}"
    return [*holes, shapes_note(result), changed, wrote(result.files) or proposed]
