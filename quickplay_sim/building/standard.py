"""One standard for every golfer, from the best ever to a beginner. It is an ordered probit.

How well a hole is played is a *place* on a line, where higher is worse. The tour's average golfer has a standard normal
place, and a weaker golfer's is higher and wider. A reading stands for a stretch of that line, and a hole has *cuts* on
it, at which its score goes up by one. docs/methods/standard.md has the fit, which scripts/fit_standard.py makes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from quickplay_sim.domain.conditions import Combination
from quickplay_sim.domain.golfers import TOP_RATING, WORST_CLUB_READING, WORST_READING, Golfers, reading_chances

# These are the distances between cuts, by par: a birdie's, a par's, a bogey's, a double's, and each worse score's.
WIDTHS = {3: (2.48, 2.13, 1.61, 1.14, 0.93), 4: (2.12, 1.93, 1.47, 1.09, 0.82), 5: (1.82, 1.75, 1.29, 1.02, 0.8)}
WIDENING = 0.135  # what a golfer's spread gains for each unit of their place
TO_PAR = np.arange(-2, 13)  # the scores that a hole can give
STROKES_A_PLACE = 0.63  # on a hole, for a tour golfer

# Readings 1 to 36 are equally likely for the tour's average golfer. The club's readings begin where they have
# almost no throws left, and grow wider.
CLUB_EDGES = 2.55 + np.append(0, 0.3 * 1.11 ** np.arange(WORST_CLUB_READING - WORST_READING)).cumsum()
# A QP rating moves readings 1 to 36 only, as the shipped cards have no test beyond those.
AVERAGE_RATING = 10
RATING_STEP = 0.0105
RATINGS_A_PLACE = 46  # so that a rating carries half of a tour golfer's strength


def is_on_standard(golfers: Golfers) -> bool:
    return golfers.marked and golfers.readings.min() >= 1 and golfers.readings.max() <= WORST_CLUB_READING


def _cuts_from(widths: Sequence[float]) -> np.ndarray:
    cuts = np.cumsum([0, *widths, *[widths[-1]] * (len(TO_PAR) - len(widths) - 2)])
    return cuts - cuts[1:3].mean()


_CUTS = np.array(list(map(_cuts_from, WIDTHS.values())))


def _rating_shift(ratings: np.ndarray) -> np.ndarray:
    return RATING_STEP * (np.clip(ratings, 1, TOP_RATING) - AVERAGE_RATING)


def chance_below(cuts: np.ndarray, rating: int) -> np.ndarray:
    """Return the chance of a place below each cut, on a new last axis of readings less 1."""
    tour = WORST_READING * ndtr(cuts + _rating_shift(np.array(rating)))[..., None] - np.arange(WORST_READING)
    club = (cuts[..., None] - CLUB_EDGES[:-1]) / np.diff(CLUB_EDGES)
    return np.clip(np.concatenate([tour, club], axis=-1), 0, 1)


@dataclass(frozen=True)
class Throwers:
    """Throwers are golfers as the standard sees them. It does not tell W, I and P apart."""

    weights: np.ndarray  # the chance of each reading, by golfer and reading less 1
    ratings: np.ndarray

    @classmethod
    def of(cls, golfers: Golfers) -> "Throwers":
        return cls(reading_chances(golfers.readings, WORST_CLUB_READING).mean(axis=1)[:, 1:], golfers.ratings)

    @classmethod
    def at(cls, places: Sequence[float] | np.ndarray, spreads: np.ndarray | float = 1.0) -> "Throwers":
        """Make the golfers of these mean places. A spread is 1 for one who is as steady as their standard suggests."""
        means = np.asarray(places, float)[:, None]
        ratings = np.clip(np.rint(AVERAGE_RATING - RATINGS_A_PLACE * means), 1, TOP_RATING).astype(int)
        tour = ndtri(np.arange(1, WORST_READING) / WORST_READING) - _rating_shift(ratings)
        edges = np.column_stack([tour, np.tile(CLUB_EDGES[:-1], (len(means), 1))])
        sds = (1 + WIDENING * np.maximum(means, 0)) * np.reshape(spreads, (-1, 1))
        return cls(np.diff(ndtr((edges - means) / sds), prepend=0, append=1), ratings[:, 0])

    def by_rating(self, shares: np.ndarray) -> tuple["Throwers", np.ndarray]:
        """Return the mean golfer of each rating, and their shares. They score as the whole field does, and faster."""
        ratings, row = np.unique(self.ratings, return_inverse=True)
        members = np.eye(len(ratings))[row].T * (shares + 1e-12)
        totals = members.sum(axis=1)
        return Throwers(members @ self.weights / totals[:, None], ratings), totals


TOUR_AVERAGE = Throwers(
    (np.arange(WORST_CLUB_READING) < WORST_READING)[None] / WORST_READING, np.array([AVERAGE_RATING])
)
# The ladder has a golfer of usual steadiness at each of these places. They span all that a card can be.
PLACES = np.concatenate([np.linspace(-0.7, 0.3, 21), np.linspace(0.4, 6.4, 31)])
LADDER = Throwers.at(PLACES)


@dataclass(frozen=True)
class StandardHoles:
    """These are a course's holes, as any golfer on our scale plays them."""

    pars: np.ndarray
    hardness: np.ndarray  # by hole: what it adds to a place
    letters: Mapping[str, float]  # what each adds to a place while it is in effect
    stretch: float = 1.0  # how much more than usual a place counts, which a course's slope decides

    def _cuts(self, combinations: Sequence[Combination]) -> np.ndarray:
        """Return the cuts by combination, hole and score."""
        usual = _CUTS[np.clip(self.pars, min(WIDTHS), max(WIDTHS)) - min(WIDTHS)]
        cuts = (usual - self.hardness[:, None]) / self.stretch
        added = [sum(self.letters.get(letter, 0) for letter in each.letters) for each in combinations]
        return cuts - np.array(added)[:, None, None]

    def _scores(self) -> np.ndarray:
        """Return the strokes by hole and score."""
        return np.maximum(self.pars[:, None] + TO_PAR, 1)

    def _below(self, throwers: Throwers, combinations: Sequence[Combination]) -> np.ndarray:
        """Return the chance of a place below each cut, by golfer, combination, hole and cut."""
        cuts = self._cuts(combinations)
        below = np.empty((len(throwers.ratings), *cuts.shape))
        for rating in np.unique(throwers.ratings):
            theirs = throwers.ratings == rating
            below[theirs] = np.tensordot(throwers.weights[theirs], chance_below(cuts, rating), (1, -1))
        return below

    def solve(self, throwers: Throwers, combinations: Sequence[Combination]) -> np.ndarray:
        """Return the chance of each score, by golfer, combination, hole and strokes."""
        chances = np.maximum(np.diff(self._below(throwers, combinations), prepend=0, append=1), 0)
        is_strokes = self._scores()[..., None] == np.arange(self._scores().max() + 1)
        return np.einsum("gchk,hks->gchs", chances, is_strokes.astype(float), optimize=True)

    def by_reading(self, combinations: Sequence[Combination], rating: int) -> np.ndarray:
        """Return the mean score, by combination, hole and reading less 1."""
        above = 1 - chance_below(self._cuts(combinations), rating)
        return self._scores()[:, :1] + np.einsum("chkr,hk->chr", above, np.diff(self._scores()))

    def means(self, throwers: Throwers, chances: Mapping[Combination, float]) -> np.ndarray:
        """Return the mean score, by golfer and hole."""
        above = 1 - np.tensordot(self._below(throwers, list(chances)), list(chances.values()), (1, 0))
        return self._scores()[:, 0] + (above * np.diff(self._scores())).sum(axis=-1)

    def harder(self, by: np.ndarray | float) -> "StandardHoles":
        return replace(self, hardness=self.hardness + by)

    def averaging(
        self,
        wanted: np.ndarray | float,
        field: Throwers,
        chances: Mapping[Combination, float],
        shares: np.ndarray | None = None,
    ) -> "StandardHoles":
        """Return the holes on which a field has these means by hole, or this one mean for the round."""
        pooled, shares = field.by_rating(np.ones(len(field.ratings)) if shares is None else shares)

        def means(holes: StandardHoles) -> np.ndarray:
            by_hole = np.average(holes.means(pooled, chances), axis=0, weights=shares)
            return by_hole if np.ndim(wanted) else by_hole.sum()

        holes = self
        for _ in range(30):  # Newton's method
            now = means(holes)
            if np.abs(wanted - now).max() < 1e-6:
                break
            slopes = np.maximum(means(holes.harder(0.01)) - now, 1e-6) / 0.01
            holes = holes.harder(np.clip((wanted - now) / slopes, -1, 1))
        return holes
