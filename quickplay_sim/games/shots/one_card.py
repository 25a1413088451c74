"""One card's scores in the shot-by-shot game, several times as quickly as the solver finds them."""

import numpy as np

from quickplay_sim.domain.charts import Charts
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.domain.holes import Hole
from quickplay_sim.games.shots.chain import chain_of

UNSEEN = 1e-12  # the chance of a ball that is not followed


def score_chances(card: np.ndarray, hole: Hole, conditions: Combination, charts: Charts) -> np.ndarray:
    """Return the chance of each score but the very rarest. `card` has chances by column and reading less 1."""
    chain = chain_of(hole, conditions, charts)
    chances = card[chain.columns]  # by spot and reading
    holed_out = chances[:, 0] * chain.hole_outs / len(THREE_DICE)
    chances[:, 0] -= holed_out
    balls: np.ndarray = np.zeros(len(chances))
    balls[chain.tee] = 1
    strokes = [0.0]
    while len(spots := np.flatnonzero(balls > UNSEEN)):
        in_play = balls[spots]
        balls = np.bincount(chain.finishes[spots].ravel(), (in_play[:, None] * chances[spots]).ravel(), len(balls))
        strokes.append(balls[0] + in_play @ holed_out[spots])
        balls[0] = 0
    return np.array(strokes)
