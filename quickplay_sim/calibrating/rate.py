"""QP ratings for golfers on finished courses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.game import QUICK_PLAY


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class RateResult(Savable):
    """The ratings that fit best.

    Attributes
    ----------
    golfers : DataFrame
        A row for each golfer with any evidence.
    cards : Golfers
        The whole set, with those ratings.
    files : list of Path
    """

    view_name = "rate"
    inputs: list[dict[str, str]]  # the names of each course's cards, conditions and reference
    golfers: pd.DataFrame
    cards: Golfers

    def _asked(self) -> dict[str, Any]:
        return {key: ", ".join(dict.fromkeys(each[key] for each in self.inputs)) for key in self.inputs[0]}

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def rate(pairings: Sequence[Pairing], whole_set: Golfers) -> RateResult:
    frame = fit_ratings(pairings)
    best = dict(zip(frame["golfer"], frame["best_qp"]))
    notices = [notice for each in pairings for notice in each.reference.label.notices]
    if unfit := frame["golfer"][~frame["fits"]].tolist():
        notices.append(Notice(Code.NO_RATING_FITS, golfers=unfit))
    if unseen := [name for name in pairings[0].study.golfers.names if name not in best]:
        notices.append(Notice(Code.NO_ROUNDS_RECORDED, golfers=unseen))
    return RateResult(
        notices=once_each(notices),
        inputs=[study.inputs(QUICK_PLAY).named() | {"against": reference.label.name} for study, reference in pairings],
        golfers=frame,
        cards=whole_set.rated(best),
    )
