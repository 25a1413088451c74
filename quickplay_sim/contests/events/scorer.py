"""What a golfer's strokes count for in an event: themselves, net strokes or points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quickplay_sim.domain import stableford
from quickplay_sim.domain.choices import Scoring
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.strokes import by_hole


@dataclass(frozen=True)
class Scorer:
    """A *score* is in the event's own units. Once it is multiplied by `sign`, the lowest is best."""

    scoring: Scoring
    course: Course
    received: Mapping[str, int]  # strokes a round, for each golfer who has a handicap in a net event

    @property
    def sign(self) -> int:
        return -1 if self.scoring.is_by_points else 1

    def received_by_hole(self, name: str) -> np.ndarray:
        return by_hole(self.received.get(name, 0), self.course.holes)

    def _of_net(self, net: np.ndarray, pars: np.ndarray) -> np.ndarray:
        return stableford.points(net - pars, self.scoring) if self.scoring.is_by_points else net

    def scores(self, name: str, strokes: Sequence[int], first: int = 0) -> Sequence[int]:
        """Return the score on each hole, after the `first` so many. A playoff may go round the course again."""
        if not (self.received or self.scoring.is_by_points):
            return strokes
        places = (first + np.arange(len(strokes))) % len(self.course.holes)
        net = np.array(strokes, int) - self.received_by_hole(name)[places]
        return self._of_net(net, self.course.pars[places]).tolist()

    def table(self, names: Sequence[str], width: int) -> np.ndarray:
        """Return the score by golfer, hole and strokes, for so many numbers of strokes from 0."""
        received = [self.received.get(name, 0) for name in names]
        on_holes = {strokes: by_hole(strokes, self.course.holes) for strokes in set(received)}
        net = np.arange(width) - np.array([on_holes[strokes] for strokes in received])[..., None]
        return self._of_net(net, self.course.pars[:, None])

    @cached_property
    def _par_through(self) -> list[int]:
        """The score for net pars on the first so many holes, from none to all."""
        pars = self.course.pars
        return [0, *self._of_net(pars, pars).cumsum().tolist()]

    def to_par(self, score: int, rounds: int, holes: int = 0) -> int:
        """Return how much worse than net pars a score is, over so many rounds and further holes."""
        return self.sign * (score - rounds * self._par_through[-1] - self._par_through[holes])
