"""From a reference to a target: how every golfer should score on every hole under every combination.

The shot-by-shot game says all of that. Recorded scores say a little of it, so they move a prior.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.special import softmax

from quickplay_sim.analysis.references import Reference, Rounds
from quickplay_sim.design.loss import Target
from quickplay_sim.design.standard import AVERAGE_CARD
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.conditions import distinct
from quickplay_sim.domain.course import PLAYING_YARDS, Course
from quickplay_sim.domain.golfers import Golfers, reading_chances
from quickplay_sim.games.quickplay import solver as quickplay
from quickplay_sim.games.shots import solver as shots
from quickplay_sim.games.shots.rules import TYPICAL_YARDS, playable
from quickplay_sim.tables.charts import load_charts

# How far the prior may be out, as standard deviations in strokes a round.
LETTER_SD, GOLFER_SD = 0.5, 0.3
# The course's level, and the trends with readings and ratings, are as likely to be nearly right as to be well out.
LEVEL_SDS, TREND_SDS = (0.3, 2.0), (0.05, 0.5)
PRIOR_ROUNDS = (15, 300)  # what the prior may be worth on a hole, as the scores disagree or agree with it
ENOUGH_ROUNDS = 400  # its worth fades to nothing here
# For cards on another scale: strokes a round from the best readings to the worst, and the best rating to the worst.
READINGS_WORTH, RATINGS_WORTH = 40.0, 1.5
TRACE = 1e-3  # mixed into a prior, so that no score is impossible


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() if values.std() > 1e-9 else 1)


def mean_ranks(golfers: Golfers) -> np.ndarray:
    """Where each card's readings lie among everyone's, from 0 (lowest) to 1."""
    chances = reading_chances(golfers.readings, golfers.readings.max())
    field = chances.mean(axis=0)
    return (chances * (field.cumsum(axis=1) - field / 2)).sum(axis=2).mean(axis=1)


def _generic(course: Course, reference: Reference, best: str) -> np.ndarray:
    """A tour golfer's scoring on such holes, made better or worse by each card's readings and rating."""
    golfers = reference.golfers
    holes = [
        replace(
            hole, yards=int(np.clip(hole.yards or TYPICAL_YARDS.get(hole.par, 200 * hole.par - 450), *PLAYING_YARDS))
        )
        for hole in course.holes
    ]
    average, _ = shots.solve_holes(holes, AVERAGE_CARD[None], reference.combinations, load_charts())
    ranks, ratings = mean_ranks(golfers), golfers.ratings
    gaps = READINGS_WORTH * (ranks - 0.5) * (1 if best == "low" else -1)
    gaps -= RATINGS_WORTH * (ratings - ratings.mean()) / max(np.ptp(ratings), 10)
    return dist.tilted(average, gaps[:, None, None] / 18)


def prior(course: Course, reference: Reference, best: str) -> tuple[np.ndarray, str]:
    """Distributions by golfer, combination and hole before any score is seen, and where they come from."""
    golfers, combinations = reference.golfers, reference.combinations
    if course.has_cards:
        holes, name = quickplay.solve_holes(course, golfers, combinations), "the existing cards"
    elif golfers.marked and playable(course, golfers):
        holes = shots.solve_holes(course.holes, shots.card_weights(golfers), combinations, load_charts())[0]
        name = "our shot-by-shot game"
    else:
        holes, name = _generic(course, reference, best), "tour scoring on holes of these pars"
    holes, _ = dist.aligned(holes, reference.holes)
    scores = dist.strokes(holes)
    trace = 0.2 ** np.abs(scores - dist.mean(holes)[..., None]) * (scores > 0)
    return (1 - TRACE) * holes + TRACE * trace / trace.sum(axis=-1, keepdims=True), name


def _letters(course: Course, reference: Reference) -> np.ndarray:
    """Whether each letter is in effect, by combination."""
    letters = course.conditions.letters
    return np.array([[letter in each.letters for letter in letters] for each in reference.combinations], float)


def identified(course: Course, reference: Reference) -> np.ndarray:
    """For each letter, whether the recorded conditions part its effect from the others' and the course's."""
    letters = _letters(course, reference)
    if reference.rounds is None:
        return np.full(letters.shape[1], reference.exact is not None)
    seen = reference.rounds.settings[np.unique(reference.rounds.setting)] @ letters
    design = np.column_stack([seen, np.ones(len(seen))])
    return np.isclose(np.diag(np.linalg.pinv(design, 1e-9) @ design), 1)[:-1]


def _doubt(sds: tuple[float, float], holes: int, gap: float, luck: float) -> float:
    """The prior's variance, once the scores show a gap from it whose variance from luck alone is `luck`."""
    variances = (np.array(sds) * holes / 18) ** 2
    totals = variances + luck
    weights = softmax(-(gap**2 / totals + np.log(totals)) / 2) / totals
    return float(weights @ variances / weights.sum())


def _shifts(course: Course, reference: Reference, rounds: Rounds, before: np.ndarray, noise: float) -> np.ndarray:
    """Strokes a round to add to the prior, by golfer and combination: a ridge regression of the rounds on it."""
    golfers, letters = reference.golfers, _letters(course, reference)[:, identified(course, reference)]
    trends = np.column_stack([np.ones(len(golfers)), _standard(mean_ranks(golfers)), _standard(golfers.ratings)])
    own = sparse.eye_array(len(golfers), format="csr")
    design = sparse.hstack(
        [own[rounds.golfer], trends[rounds.golfer], (rounds.settings @ letters)[rounds.setting]]
    ).tocsr()
    residuals, holes = rounds.strokes.sum(axis=1) - rounds.expected(before), len(course.holes)
    doubts = [_doubt(LEVEL_SDS, holes, residuals.mean(), noise / len(residuals))]
    for trend in trends[rounds.golfer, 1:].T:
        centred = trend - trend.mean()
        size = max(centred @ centred, 1e-9)
        doubts.append(_doubt(TREND_SDS, holes, centred @ residuals / size, noise / size))
    golfer, letter = (np.array([GOLFER_SD, LETTER_SD]) * holes / 18) ** 2
    variances = np.concatenate([np.full(len(golfers), golfer), doubts, np.full(letters.shape[1], letter)])
    normal = design.T @ design + sparse.diags_array(noise / variances)
    effects = spsolve(normal.tocsc(), design.T @ residuals, permc_spec="NATURAL")
    by_golfer, by_trend, by_letter = np.split(effects, [len(golfers), len(golfers) + 3])
    return (by_golfer + trends @ by_trend)[:, None] + letters @ by_letter


def _blended(expected: np.ndarray, observed: np.ndarray, played: np.ndarray) -> np.ndarray:
    """Each hole's scores shrunk towards the prior's, the more so the better the two agree over the course."""
    variance = dist.variance(expected)
    excess = np.mean((dist.mean(observed) - dist.mean(expected)) ** 2 - variance / played)
    worth = np.clip(variance.mean() / max(excess, 1e-9), *PRIOR_ROUNDS) * np.maximum(1 - played / ENOUGH_ROUNDS, 0) ** 2
    return (played[:, None] * observed + worth[:, None] * expected) / (played + worth)[:, None]


def _moved(course: Course, reference: Reference, holes: np.ndarray, played: np.ndarray) -> np.ndarray:
    observed, count = dist.widened(reference.holes, holes.shape[-1]), len(course.holes)
    before, noise = dist.mean(holes).sum(axis=2), float(reference.pooled(dist.variance(holes).sum(axis=2)))
    if reference.rounds:
        shifts = _shifts(course, reference, reference.rounds, before, noise)
    else:
        gap, luck = dist.mean(observed).sum() - reference.pooled(before), noise / played.mean()
        shifts = np.full(before.shape, gap / (1 + luck / _doubt(LEVEL_SDS, count, gap, luck)))
    holes = dist.tilted(holes, shifts[..., None] / count)
    # Adding each hole's correction keeps the gaps between golfers and between conditions exactly. A share may
    # then dip below zero, which the loss, being linear in the shares, does not mind.
    expected = reference.pooled(holes)
    return holes + (_blended(expected, observed, played) - expected)


def target_for(course: Course, reference: Reference, prior_holes: np.ndarray | None) -> Target:
    weights, trust = reference.mix.sum(axis=1), 1.0
    if reference.exact:
        holes = reference.exact.holes
    else:
        assert prior_holes is not None and reference.played is not None
        holes = _moved(course, reference, prior_holes, reference.played)
        weights = 0.9 * weights + 0.1 / len(weights)
        each = reference.played.mean() / np.count_nonzero(reference.mix.any(axis=1)) if reference.rounds else 0
        trust = max(each / (each + 2000), 0.001) ** 0.5
    combinations, places = distinct(reference.combinations)
    first = np.unique(places, return_index=True)[1]
    return Target(holes[:, first], combinations, weights, np.bincount(places, reference.mix.sum(axis=0)), trust)
