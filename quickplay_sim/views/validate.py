"""Every fault in a card set at once, and how one file is read."""

import re

from quickplay_sim.domain.text import counted, listed
from quickplay_sim.files.reading.any_file import ValidateResult
from quickplay_sim.views.blocks import Block, Lines
from quickplay_sim.views.errors import fault_text
from quickplay_sim.views.terms import Terms


def _columns(used: dict[str, str]) -> str:
    """List the columns that were used. A run of holes is named by its ends."""
    names = {theirs: theirs if theirs == ours else f"{theirs} as {ours}" for theirs, ours in used.items()}
    holes = [theirs for theirs, ours in used.items() if re.fullmatch("h[0-9]+", ours)]
    if len(holes) > 2:
        names = {theirs: name for theirs, name in names.items() if theirs not in holes[1:]}
        names[holes[0]] = f"{holes[0]} ... {holes[-1]} as holes"
    return listed(names.values(), 40)


def _how_read(result: ValidateResult, terms: Terms) -> Lines:
    layout = f", with {result.layout}" if result.layout else ""
    counts = [(result.rows, "row"), (result.golfer_count, "golfer"), (result.hole_count, "hole")]
    kind = "a course" if result.kind == "course" else result.kind
    lines = [f"{result.file} {'holds' if result.used else 'may be meant as'} {kind}{layout}."]
    if result.used:
        lines.append(f"Read: {listed(counted(*each) for each in counts if each[0]) or 'no rows'}.")
        lines.append(f"Columns: {_columns(result.used)}.")
    figures = {"tees": result.tees, "rating": result.rating, "slope": result.slope, "scoring average": result.average}
    if any(figures.values()):
        lines.append(f"Course: {listed(f'{name} {value}' for name, value in figures.items() if value)}.")
    if result.names:
        lines.append(f"Golfers: {listed(result.names)}.")
    if result.is_for_building and result.valid:
        lines.append(f"{terms.call('build golfers')} takes it.")
    return Lines(tuple(lines))


def blocks(result: ValidateResult, terms: Terms) -> list[Block]:
    shown: list[Block] = [_how_read(result, terms)] if result.kind else []
    if not result.valid:
        faults = tuple(fault_text(fault, terms) for fault in result.faults)
        return [*shown, Lines(faults), f"{counted(len(faults), 'fault')}."]
    if shown:
        return [*shown, "No faults."]
    return [f"No faults in {counted(result.golfer_count, 'golfer')} and {counted(result.hole_count, 'hole')}."]
