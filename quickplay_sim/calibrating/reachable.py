"""The nearest that Quick Play's letters can come to what conditions do in an owner's game.

On a hole card, a capital letter only takes strokes off, a small one only adds them, and their effects add up. In an
owner's game, a letter may do anything, and one letter's rows may replace another's.
"""

from dataclasses import replace

import numpy as np

from quickplay_sim.calibrating.problem import Target
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import letters_in_effect

ROUND_ALLOWED = 0.015  # strokes, in the round as the conditions come up, which is given up for no one combination
OTHER_MISSES = 0.1  # the weight of the mean miss beside the worst one
FIRMNESS = 16.0  # an owner's golfers were not built to suit Quick Play, and those misses leave less room for others


def unavoidable_misses(target: Target) -> np.ndarray:
    """Return the misses in the field's round, by combination, of the letters' worths whose worst miss is least."""
    from scipy.optimize import linprog  # slow to import

    letters = sorted({letter for each in target.combinations for letter in each.letters})
    rounds = target.for_field(dist.mean(target.holes).sum(axis=2))
    count = len(rounds)
    design = np.column_stack([np.ones(count), letters_in_effect(target.combinations, letters)])
    # The unknowns are the round with no letter, each letter's worth, the size of each miss, and that of the worst.
    misses = np.vstack([design, design, target.chances @ design])
    sizes = np.zeros((len(misses), count + 1))
    sizes[:count, :count] = np.eye(count)
    sizes[count:-1, count] = 1
    wanted = np.concatenate([rounds, rounds, [target.chances @ rounds]])
    allowed = np.append(np.zeros(2 * count), ROUND_ALLOWED)
    signs = [(None, 0) if letter.isupper() else (0, None) for letter in letters]
    best = linprog(
        np.concatenate([np.zeros(design.shape[1]), np.full(count, OTHER_MISSES / count), [1]]),
        A_ub=np.block([[misses, -sizes], [-misses, -sizes]]),
        b_ub=np.concatenate([allowed + wanted, allowed - wanted]),
        bounds=[(None, None), *signs, *[(0, None)] * (count + 1)],
    )
    return (design @ best.x[: design.shape[1]] - rounds).round(9)  # so that every machine aims alike


def within_reach(target: Target) -> Target:
    """Move a target by those misses, evenly over its holes."""
    by_hole = unavoidable_misses(target) / target.holes.shape[2]
    return replace(target, holes=dist.tilted(target.holes, by_hole[:, None]), firmness=FIRMNESS)
