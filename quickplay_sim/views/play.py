"""A hole or a round, told throw by throw."""

from quickplay_sim.contests.rounds import PlayResult
from quickplay_sim.views.blocks import Block, show, to_par
from quickplay_sim.views.terms import Terms

_HOLE = {"hole": ("Hole", "d"), "par": ("Par", ".0f")}
_LOOK_UP = {"roll": ("Roll", ".0f"), "column": ("Column", ""), "reading": ("Reading", ".0f")}
_HOLES = {
    **_HOLE,
    "dice": ("Dice", ""),
    **_LOOK_UP,
    "cell": ("Cell", ""),
    "score": ("Score", "d"),
    "steps": ("Then", ""),
}
_STROKES = {
    **_HOLE,
    "stroke": ("Stroke", "d"),
    "start": ("From", ""),
    "shot": ("Shot", ""),
    **_LOOK_UP,
    "mark": ("Mark", ""),
    "line": ("Line", ".0f"),
    "hole_out": ("Hole-out throw", ""),
    "shared_throw": ("Shared throw", ""),
    "finish": ("Result", ""),
}


def blocks(result: PlayResult, terms: Terms) -> list[Block]:
    par = result.holes["par"].sum()
    total = f"{result.golfer} scores {result.total} on a par of {par} ({to_par(result.total - par)})."
    if result.strokes.empty:
        return [show(result.holes, _HOLES), total]
    strokes = show(result.strokes.merge(result.holes[["hole", "par"]]), _STROKES)
    steps = (f"Hole {story.row['hole']}: {step}." for story in result.stories for step in story.steps)
    return [strokes, *steps, total]
