"""Mended holes: why each was off, in golf's words, and its edits."""

import re
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.calibrating.mend import MendedHole, MendResult
from quickplay_sim.domain.distribution import CLASSES
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.check import SAY_ROUNDS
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
    """Those for all three columns first, and then each column's own."""
    by_column: dict[str, list[str]] = {column: [] for column in COLUMNS}
    for edit in hole.edits:
        _, column, readings, cell = re.split("[:=]", edit)
        by_column[column].append(f"{cell} on {readings.replace('-', ' to ')}")
    shared = [each for each in by_column[COLUMNS[0]] if all(each in edits for edits in by_column.values())]
    sentences = [f"Write {'; '.join(shared)}."] if shared else []
    for column, edits in by_column.items():
        if own := [each for each in edits if each not in shared]:
            sentences.append(f"Under {column}, write {'; '.join(own)}.")
    return " ".join([*sentences, f"It is then {hole.after:+z.3f} out."])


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
    note = "Averages do not count birdies or bogeys, so each share is set against that of the mended card."
    return note if result.from_averages else ""


def blocks(result: MendResult, terms: Terms) -> list[Block]:
    if not result.mended:
        return ["No hole is changed.", result.after.summary, wrote(result.files)]
    holes: list[Block] = [Lines((reason(hole), edits_in_words(hole))) for hole in result.mended]
    proposed = f"Nothing is written: {terms.argument('out')} saves the mended course."
    changed = f"With {counted(len(holes), 'hole')} mended: {result.after.summary}"
    say_rounds = SAY_ROUNDS if result.after.reference.rounds_assumed else ""
    return [*holes, shapes_note(result), changed, say_rounds, wrote(result.files) or proposed]
