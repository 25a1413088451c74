"""How the golfers, taken together, score on each hole."""

from typing import NamedTuple

import numpy as np

from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


class FieldScoring(NamedTuple):
    means: np.ndarray  # by hole
    classes: np.ndarray  # shares, by hole and class

    @classmethod
    def of(cls, holes: np.ndarray, course: Course) -> "FieldScoring":
        """Summarise the chances of each score, which are by hole and strokes."""
        return cls(dist.mean(holes), dist.by_class(holes, course.pars))

    @property
    def round(self) -> float:
        return float(self.means.sum())


def field_scoring(study: Study) -> FieldScoring:
    """Return how the field scores on the hole cards, under the study's conditions."""
    study.require_playable(QUICK_PLAY)
    chances = study.chances()
    holes = study.solve_holes(QUICK_PLAY, list(chances)).strokes.mean(axis=0)
    return FieldScoring.of(np.tensordot(list(chances.values()), holes, 1), study.course)
