"""A hole or a round, told throw by throw."""

from typing import Any

import pandas as pd

from quickplay_sim.contests.rounds import PlayResult
from quickplay_sim.domain.cells import reroll_change
from quickplay_sim.domain.dice import throw_text
from quickplay_sim.games.quickplay.player import LookUp, QuickHole
from quickplay_sim.games.shots.player import ShotsHole, Stroke
from quickplay_sim.views.blocks import Block, show, to_par
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

_HOLE = {"hole": ("Hole", "d"), "par": ("Par", ".0f")}
_LOOK_UP = {"roll": ("Roll", ".0f"), "column": ("Column", ""), "reading": ("Reading", ".0f")}
_QUICK_PLAY = {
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
    "line": ("Line", ".0f"),
    "hole_out": ("Hole-out throw", ""),
    "finish": ("Result", ""),
}


def steps_of(played: QuickHole, look_up: LookUp) -> str:
    cell, qp, steps = look_up.cell, played.golfer.qp, []
    if cell.test:
        verdict = "passes" if qp >= cell.number else "fails"
        steps.append(f"QP {qp} {verdict} {cell.number}: {cell.listed(played.hole.par, qp)}")
    for letter in cell.letters:
        change = cell.letter_change({letter} & played.conditions.letters)
        steps.append(f"{letter} is in effect: {change:+d}" if change else f"{letter} is not in effect")
    if played.reroll:
        change = reroll_change(cell.mark, played.reroll)
        effect = f"{change:+d}" if change else "no change"
        steps.append(f"re-roll {throw_text(played.reroll)}: {effect}")
    return "; ".join(steps)


def _quick_row(played: QuickHole, look_up: LookUp) -> dict[str, Any]:
    return {
        "hole": played.hole.number,
        "par": played.hole.par,
        "dice": throw_text(look_up.throw),
        "roll": look_up.roll,
        "column": look_up.column,
        "reading": look_up.reading,
        "cell": str(look_up.cell),
        "reroll": played.reroll and throw_text(played.reroll),
        "steps": steps_of(played, look_up),
        "score": played.score,
    }


def _tee_shot_row(played: ShotsHole) -> dict[str, Any]:
    first = played.strokes[0]
    return {
        "hole": played.hole.number,
        "roll": first.roll,
        "column": first.column,
        "reading": first.reading,
        "cell": str(first.finish),
        "par": played.hole.par,
        "score": played.score,
    }


def _stroke_row(hole: int, number: int, stroke: Stroke) -> dict[str, Any]:
    return {
        "hole": hole,
        "stroke": number,
        "shot": str(stroke.shot),
        "start": str(stroke.start),
        "roll": stroke.roll,
        "column": stroke.column,
        "reading": stroke.reading,
        "line": stroke.line,
        "hole_out": stroke.hole_out and throw_text(stroke.hole_out),
        "finish": str(stroke.finish),
    }


def holes_frame(result: PlayResult) -> pd.DataFrame:
    rows = []
    for played in result.round.done:
        match played:
            case QuickHole(look_up=LookUp() as look_up):
                rows.append(_quick_row(played, look_up))
            case ShotsHole():
                rows.append(_tee_shot_row(played))
    if len(result.strokes):  # as there, where a penalty stroke has neither
        return pd.DataFrame(rows).astype({"roll": "Int64", "reading": "Int64"})
    return pd.DataFrame(rows)


def strokes_frame(result: PlayResult) -> pd.DataFrame:
    rows = [
        _stroke_row(played.hole.number, number, stroke)
        for played in result.round.done
        if isinstance(played, ShotsHole)
        for number, stroke in enumerate(played.strokes, 1)
    ]
    if not rows:
        return pd.DataFrame()
    return pd.DataFrame(rows).astype(dict.fromkeys(("roll", "reading", "line"), "Int64"))


def about(result: PlayResult) -> dict[str, Any]:
    conditions = result.played_under
    return named(result.inputs) | {"conditions": str(conditions), **conditions.names, "seed": result.seed}


def data(result: PlayResult) -> dict[str, Any]:
    holes, strokes = result.holes.to_dict("records"), result.strokes
    if len(strokes):
        for hole in holes:
            hole["strokes"] = strokes[strokes["hole"] == hole["hole"]].drop(columns="hole")
    return {"golfer": result.golfer, "total": result.total, "holes": holes}


def frame(result: PlayResult) -> pd.DataFrame:
    return result.holes if result.strokes.empty else result.strokes


def blocks(result: PlayResult, terms: Terms) -> list[Block]:
    par = result.holes["par"].sum()
    total = f"{result.golfer} scores {result.total} on a par of {par} ({to_par(result.total - par)})."
    if result.strokes.empty:
        return [show(result.holes, _QUICK_PLAY), total]
    return [show(result.strokes.merge(result.holes[["hole", "par"]]), _STROKES), total]
