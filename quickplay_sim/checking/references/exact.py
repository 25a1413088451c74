"""The shot-by-shot game, solved exactly, as a reference."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quickplay_sim.checking.intervals import StandardError
from quickplay_sim.checking.references import base
from quickplay_sim.checking.references.base import Comparison, Differences
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.scoring.study import Study

NAME = "this project's shot-by-shot game"
OWN_NAME = "the course's own shot-by-shot game"


def _compare(names: list[str], ours: np.ndarray, theirs: np.ndarray) -> Comparison:
    sds = {"quick_play_sd": np.sqrt(dist.variance(ours)), "reference_sd": np.sqrt(dist.variance(theirs))}
    return Comparison(names, dist.mean(ours), dist.mean(theirs), more_columns=sds)


@dataclass
class ExactReference(base.Reference):
    label: base.Label
    pool: base.Pool
    names: list[str]
    scores: Scores

    @classmethod
    def of(cls, study: Study, game: Game, *, ruled_out_too: bool = False, name: str = "") -> "ExactReference":
        """Solve the game. `ruled_out_too` adds, at chance 0, the combinations that the study's conditions rule out."""
        study.require_playable(game)
        chances = study.chances(every=True)
        if ruled_out_too:
            combinations, (shares,) = base.every_combination(study.course, [study.conditions])
            chances = dict(zip(combinations, shares))
        scores = study.solve(game, chances)
        mix = scores.chances / len(study.golfers)
        pool = base.Pool(list(chances), mix, np.einsum("gc,gchs->hs", mix, scores.holes), played=None)
        name = name or (OWN_NAME if study.course.has_shots else NAME)
        return cls(base.Label(name, study.conditions_name), pool, study.golfers.names, scores)

    def differences(self, quick: Scores) -> Differences:
        exact = self.scores
        combinations = list(map(str, self.pool.combinations))
        return Differences(
            golfers=_compare(self.names, exact.mixed(quick.rounds), exact.mixed(exact.rounds)),
            conditions=_compare(combinations, quick.rounds.mean(axis=0), exact.rounds.mean(axis=0)),
            hole_errors=StandardError(np.zeros(len(self.pool.holes))),
            round_chances=self.pool.pooled(exact.rounds),
        )

    def estimate(self, study: Study, prior: base.Prior) -> base.Estimate:
        return base.Estimate(self.scores.holes, self.pool.golfer_shares, golfer_trust=1.0)

    def evidence(self, study: Study) -> base.Evidence:
        golfers = len(self.names)
        return base.Evidence(np.ones(golfers), self.scores.chances, self.totals().strokes, np.zeros(golfers))

    def totals(self) -> base.Totals:
        return base.Totals(np.arange(len(self.names)), dist.mean(self.scores.mixed(self.scores.rounds)))

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        return np.ones(len(letters), bool)
