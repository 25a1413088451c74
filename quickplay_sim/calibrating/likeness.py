"""For a new course: how golfers differ and what each letter is worth, and which end of the readings is good."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from quickplay_sim.calibrating.scale import best_end
from quickplay_sim.checking import shrinkage
from quickplay_sim.checking.references.base import Estimate, Reference
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.choices import BestEnd
from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import Golfers, mean_ranks
from quickplay_sim.games.quickplay.game import QUICK_PLAY

PLAINLY = 0.05  # the chance of so strong a correlation, if readings and ratings had nothing to do with each other


def means_on(like: Course, golfers: Golfers, combinations: Sequence[Combination]) -> np.ndarray:
    """By golfer and combination: the mean of one of its holes."""
    return dist.mean(QUICK_PLAY.solve_holes(like.holes, golfers, combinations).strokes).mean(axis=2)


def held_to(like: Course, golfers: Golfers, estimate: Estimate, reference: Reference) -> Estimate:
    """The same holes for the field, with the golfers and the letters as they are on the other course."""
    pool, means = reference.pool, means_on(like, golfers, reference.pool.combinations)
    field = pool.pooled(estimate.holes)
    spread = np.maximum(field, 1e-6 * (dist.strokes(field) > 0))
    holes = dist.tilted(spread / spread.sum(axis=1, keepdims=True), (means - pool.pooled(means))[..., None])
    return Estimate(shrinkage.with_field(holes, pool, field), estimate.golfer_weights, golfer_trust=1.0)


def good_end(golfers: Golfers, like: Course | None, asked: BestEnd | None) -> BestEnd:
    """As asked; or as on the other course; or as on our own scale; or the end that better rated golfers lean to."""
    shown = best_end(like) if like else None
    if like and shown and asked and asked is not shown:
        raise InputError(f"{shown} readings are best on {like.name}, and not {asked} ones")
    if known := asked or shown or (BestEnd.LOW if golfers.marked else None):
        return known
    ranks, ratings, correlation = mean_ranks(golfers), golfers.ratings, 0.0
    if min(np.ptp(ranks), np.ptp(ratings)) > 1e-9:
        correlation = float(np.corrcoef(ranks, ratings)[0, 1])
    if len(golfers) > 2 and special.betainc((len(golfers) - 2) / 2, 0.5, max(1 - correlation**2, 0)) < PLAINLY:
        return BestEnd.HIGH if correlation > 0 else BestEnd.LOW
    cause = f"the ratings of {golfers.name} do not plainly show whether low or high readings are good"
    raise InputError(cause, advice=Advice.SAY_BEST_END)
