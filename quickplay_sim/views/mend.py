"""Mended holes: why each was off, in golf's words, and its edits."""

import re

from quickplay_sim.calibrating.mend import MendedHole, MendResult, reason
from quickplay_sim.domain.golfers import COLUMNS
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.check import SAY_ROUNDS
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote


def edits_in_words(hole: MendedHole) -> str:
    """Word the edits that all three columns share, and then each column's own."""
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
