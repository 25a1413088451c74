"""A hole or a round, told throw by throw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from quickplay_sim.analysis.setup import QUICK_PLAY, SHOTS, set_up
from quickplay_sim.domain.cells import reroll_change
from quickplay_sim.domain.conditions import AS_ROLLED, Combination, Conditions
from quickplay_sim.domain.course import Hole
from quickplay_sim.domain.dice import Dice, ThrownDice, throw_text
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import GolferCard
from quickplay_sim.domain.text import to_par
from quickplay_sim.games.quickplay import player as quickplay
from quickplay_sim.games.shots import player as shots
from quickplay_sim.results import Result, View, show
from quickplay_sim.sampling.dice import RandomDice, settle_seed
from quickplay_sim.tables.charts import load_charts
from quickplay_sim.tables.course import CourseLike
from quickplay_sim.tables.golfers import GolfersLike
from quickplay_sim.tables.shipped import DEFAULT_COURSE, DEFAULT_GOLFERS

_LOOK_UP = {"roll": ("Roll", ".0f"), "column": ("Column", ""), "reading": ("Reading", ".0f")}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class PlayResult(Result):
    golfer: str
    total: int
    holes: pd.DataFrame
    strokes: pd.DataFrame  # empty in Quick Play

    def to_frame(self) -> pd.DataFrame:
        return self.holes if self.strokes.empty else self.strokes

    def _data(self) -> dict[str, Any]:
        holes = self.holes.to_dict("records")
        for hole in holes if len(self.strokes) else ():
            hole["strokes"] = self.strokes[self.strokes["hole"] == hole["hole"]].drop(columns="hole")
        return {"golfer": self.golfer, "total": self.total, "holes": holes}

    def _view(self) -> View:
        par = self.holes["par"].sum()
        total = f"{self.golfer} scores {self.total} on a par of {par} ({to_par(self.total - par)})."
        hole = {"hole": ("Hole", "d"), "par": ("Par", ".0f")}
        if self.strokes.empty:
            rest = {"cell": ("Cell", ""), "score": ("Score", "d"), "steps": ("Then", "")}
            return [show(self.holes, hole | {"dice": ("Dice", "")} | _LOOK_UP | rest), total]
        shot = {"stroke": ("Stroke", "d"), "start": ("From", ""), "shot": ("Shot", "")}
        rest = {"line": ("Line", ".0f"), "hole_out": ("Hole-out throw", ""), "finish": ("Result", "")}
        return [show(self.strokes.merge(self.holes[["hole", "par"]]), hole | shot | _LOOK_UP | rest), total]


def _steps(played: quickplay.PlayedHole, golfer: GolferCard, conditions: Combination) -> str:
    cell, steps = played.cell, []
    if cell.test:
        verdict = "passes" if golfer.qp >= cell.number else "fails"
        steps.append(f"QP {golfer.qp} {verdict} {cell.number}: {cell.listed(played.hole.par, golfer.qp)}")
    for letter in cell.letters:
        change = cell.letter_change({letter} & conditions.letters)
        steps.append(f"{letter} is in effect: {change:+d}" if change else f"{letter} is not in effect")
    if played.reroll:
        change = reroll_change(cell.mark, played.reroll)
        steps.append(f"re-roll {throw_text(played.reroll)}: {f'{change:+d}' if change else 'no change'}")
    return "; ".join(steps)


def _quick_play(golfer: GolferCard, holes: Sequence[Hole], conditions: Combination, dice: Dice) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "hole": played.hole.number,
            "par": played.hole.par,
            "dice": throw_text(played.throw),
            "roll": played.roll,
            "column": played.column,
            "reading": played.reading,
            "cell": str(played.cell),
            "reroll": played.reroll and throw_text(played.reroll),
            "steps": _steps(played, golfer, conditions),
            "score": played.score,
        }
        for played in (quickplay.play_hole(golfer, hole, conditions, dice) for hole in holes)
    )


def _shot_by_shot(golfer: GolferCard, holes: Sequence[Hole], conditions: Combination, dice: Dice) -> pd.DataFrame:
    strokes = pd.DataFrame(
        {
            "hole": hole.number,
            "stroke": number,
            "shot": stroke.shot,
            "start": str(stroke.start),
            "roll": stroke.roll,
            "column": stroke.column,
            "reading": stroke.reading,
            "line": stroke.line,
            "hole_out": stroke.hole_out and throw_text(stroke.hole_out),
            "finish": str(stroke.finish),
        }
        for hole in holes
        for number, stroke in enumerate(shots.play_hole(golfer, hole, conditions, dice, load_charts()), 1)
    )
    return strokes.astype(dict.fromkeys(("roll", "reading", "line"), "Int64"))


def play(
    course: CourseLike = DEFAULT_COURSE,
    golfers: GolfersLike = DEFAULT_GOLFERS,
    *,
    golfer: str,
    hole: int | None = None,
    dice: Iterable[str | Sequence[int]] | None = None,
    conditions: Conditions = AS_ROLLED,
    game: str = QUICK_PLAY,
    seed: int | None = None,
) -> PlayResult:
    """Play one hole or a round, from a seed or from `dice` such as `["5-3-6"]`.

    With `dice`, only the conditions chosen are in effect.
    """
    setup = set_up(course, golfers, golfer, conditions, game)
    if len(setup.golfers) > 1:
        raise InputError("play takes one golfer: name one with --golfer")
    (card,) = setup.golfers
    holes = setup.course.holes if hole is None else [setup.course.hole(hole)]
    thrown, seed = (None, settle_seed(seed)) if dice is None else (ThrownDice(dice), None)
    source: Dice = thrown or RandomDice(seed or 0, card.name)
    settled = setup.course.conditions.roll(conditions, None if seed is None else RandomDice(seed))

    if game == SHOTS:
        strokes = _shot_by_shot(card, holes, settled, source)
        played = strokes[strokes["stroke"] == 1][["hole", *_LOOK_UP, "finish"]].rename(columns={"finish": "cell"})
        played = played.assign(par=[each.par for each in holes], score=strokes.groupby("hole").size().to_numpy())
    else:
        played, strokes = _quick_play(card, holes, settled, source), pd.DataFrame()
    if thrown:
        thrown.finish()
    return PlayResult(
        about=setup.about | {"conditions": str(settled), **settled.names, "seed": seed},
        warnings=setup.warnings,
        golfer=card.name,
        total=int(played["score"].sum()),
        holes=played.reset_index(drop=True),
        strokes=strokes,
    )
