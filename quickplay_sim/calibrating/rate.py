"""QP ratings for golfers on finished courses."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from quickplay_sim.checking.ratings import Pairing, fit_ratings
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.notices import Code, Notice, once_each
from quickplay_sim.domain.results import Inputs, Savable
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
    inputs: tuple[Inputs, ...]  # by course
    against: tuple[str, ...]
    golfers: pd.DataFrame
    cards: Golfers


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
        inputs=tuple(each.study.inputs(QUICK_PLAY) for each in pairings),
        against=tuple(each.reference.label.name for each in pairings),
        golfers=frame,
        cards=whole_set.rated(best),
    )
