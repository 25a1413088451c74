"""What each letter, re-roll mark and rating test does to a round.

A modifier adds the same to a cell whatever else the cell holds. So its worth is that, times the throws that reach it.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.domain.choices import Choice
from quickplay_sim.domain.conditions import Condition, letters_in_effect
from quickplay_sim.domain.results import Inputs, Result
from quickplay_sim.games.quickplay.arrays import MARKS, REROLLS, Cells
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.games.quickplay.solver import visits
from quickplay_sim.scoring.study import Study

TESTS = ("X", "x")


class ModifierKind(Choice):
    LETTER = "letter"
    MARK = "mark"
    TEST = "test"


class WorthResult(Result):
    """Each modifier's change to the mean round, exactly.

    Attributes
    ----------
    modifiers : DataFrame
        A row for each modifier on the cards, for the field.
    golfers : DataFrame
        A row for each golfer and modifier.
    """

    view_name = "worth"
    inputs: Inputs
    conditions: tuple[Condition, ...]  # the course's table, which says what its letters mean
    modifiers: pd.DataFrame
    golfers: pd.DataFrame
    show_golfers: bool = False

    def _asked(self) -> dict[str, Any]:
        return self.inputs.named()

    def _found(self) -> dict[str, Any]:
        return {"modifiers": self.modifiers, "golfers": self.golfers}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers if self.show_golfers else self.modifiers


class _Modifier(NamedTuple):
    name: str
    kind: ModifierKind
    on_cell: np.ndarray  # by cell
    change: np.ndarray | float  # to a cell that has it; a test's is by golfer and cell
    in_effect: float  # the share of rounds


def _modifiers_on(cards: Cells, study: Study) -> list[_Modifier]:
    chances = study.chances()
    letters = study.course.conditions.letters
    shares = np.array(list(chances.values())) @ letters_in_effect(list(chances), letters)
    passes = study.golfers.ratings[:, None] >= cards.asks
    modifiers = []
    for letter, share in zip(letters, shares):
        on_cell = np.array([letter in cell.letters for cell in cards.cells])
        modifiers.append(_Modifier(letter, ModifierKind.LETTER, on_cell, -1 if letter.isupper() else 1, share))
    for place, mark in enumerate(MARKS[1:], 1):
        modifiers.append(_Modifier(mark, ModifierKind.MARK, cards.marks == place, REROLLS[place].mean(), 1))
    for test in TESTS:
        on_cell = np.array([cell.test == test for cell in cards.cells])
        modifiers.append(_Modifier(test, ModifierKind.TEST, on_cell, -passes.astype(int), 1))
    return [modifier for modifier in modifiers if modifier.on_cell.any()]


def worth(study: Study) -> WorthResult:
    notices = study.require_playable(QUICK_PLAY)
    golfers = study.golfers
    cards, reached = visits(study.course.holes, golfers, list(study.chances()))
    modifiers = _modifiers_on(cards, study)
    throws, strokes = np.zeros((2, len(golfers), len(modifiers)))
    for place, modifier in enumerate(modifiers):
        throws[:, place] = reached @ modifier.on_cell
        strokes[:, place] = (reached * modifier.on_cell * modifier.change).sum(axis=1)

    names = pd.DataFrame([(each.name, str(each.kind)) for each in modifiers], columns=["modifier", "kind"])
    in_effect = np.array([each.in_effect for each in modifiers], float)
    as_played = strokes * in_effect + 0.0  # never a negative zero
    by_golfer = pd.DataFrame({"golfer": golfers.names, "qp": golfers.ratings}).merge(names, how="cross")
    return WorthResult(
        notices=notices,
        inputs=study.inputs(),
        conditions=study.course.conditions.rows,
        modifiers=names.assign(
            strokes=strokes.mean(axis=0),
            lowest=strokes.min(axis=0),
            highest=strokes.max(axis=0),
            throws=throws.mean(axis=0),
            in_effect=in_effect,
            as_played=as_played.mean(axis=0),
        ),
        golfers=by_golfer.assign(strokes=strokes.ravel(), throws=throws.ravel(), as_played=as_played.ravel()),
    )
