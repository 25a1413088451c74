"""The shot-by-shot game, solved exactly, as a reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from quickplay_sim.checking.differences import Differences, compared
from quickplay_sim.checking.intervals import Error
from quickplay_sim.checking.references.base import (
    Estimate,
    Evidence,
    Fold,
    Label,
    Pool,
    Prior,
    Totals,
    every_combination,
)
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.scores import Scores
from quickplay_sim.games.golf import Game
from quickplay_sim.sampling.dice import Bits
from quickplay_sim.scoring.study import Study

NAME = "this project's shot-by-shot game"


def _means_and_spreads(ours: np.ndarray, theirs: np.ndarray) -> dict[str, object]:
    spreads = {"quick_play_sd": np.sqrt(dist.variance(ours)), "reference_sd": np.sqrt(dist.variance(theirs))}
    return compared(None, dist.mean(ours), dist.mean(theirs), 0.0) | spreads


@dataclass(frozen=True)
class ExactReference:
    label: Label
    pool: Pool
    names: list[str]
    scores: Scores

    @classmethod
    def of(cls, study: Study, game: Game, *, ruled_out_too: bool = False) -> "ExactReference":
        """`ruled_out_too` adds, at chance 0, the combinations that the choice of conditions rules out."""
        study.require_playable(game)
        label = Label(NAME, study.conditions_name)
        chances = study.chances(every=True)
        if ruled_out_too:
            combinations, (shares,) = every_combination(study.course, [study.conditions])
            chances = dict(zip(combinations, shares))
        scores = study.solve(game, chances)
        mix = scores.chances / len(study.golfers)
        pool = Pool(list(chances), mix, np.einsum("gc,gchs->hs", mix, scores.holes), played=None)
        return cls(label, pool, study.golfers.names, scores)

    def differences(self, quick: Scores) -> Differences:
        exact = self.scores
        golfers = _means_and_spreads(exact.mixed(quick.rounds), exact.mixed(exact.rounds))
        conditions = _means_and_spreads(quick.rounds.mean(axis=0), exact.rounds.mean(axis=0))
        return Differences(
            half_width=0.0,
            golfers=pd.DataFrame({"golfer": self.names} | golfers),
            conditions=pd.DataFrame({"conditions": list(map(str, self.pool.combinations))} | conditions),
            holes=Error(np.zeros(len(self.pool.holes))),
            totals=self.pool.pooled(exact.rounds),
        )

    def totals(self) -> Totals:
        return Totals(np.arange(len(self.names)), dist.mean(self.scores.mixed(self.scores.rounds)))

    def named_golfers(self) -> np.ndarray:
        return np.ones(len(self.names), bool)

    def evidence(self, study: Study) -> Evidence:
        count = len(self.names)
        return Evidence(np.ones(count), self.scores.chances, self.totals().strokes, np.zeros(count))

    def identifies(self, letters: Sequence[str]) -> np.ndarray:
        return np.ones(len(letters), bool)

    def estimate(self, study: Study, prior: Prior) -> Estimate:
        return Estimate(self.scores.holes, self.pool.golfer_shares, golfer_trust=1.0)

    def folds(self, most: int, bits: Bits) -> Iterator[Fold]:
        return iter(())
