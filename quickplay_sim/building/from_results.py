"""Golfer cards that play to the strengths that results show, in both games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.building.both_games import Wanted, cards_for
from quickplay_sim.building.strengths import Strengths, strengths
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import EIGHTEEN_HOLES, FEWEST_A_HOLE, Scorecards, Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.shots.game import ShotByShot

# How a stroke of strength divides among W, I and P: the slopes of the 2024 tour's strokes gained on their total.
USUAL_SHARES = np.array([0.30, 0.54, 0.16])
NINE_HOLES = (38, 52)  # the usual rounds that are plainly of nine holes


class Request(NamedTuple):
    source: str  # the results, as the user gave them
    name: str  # for the set of cards
    statistics: Statistics | None = None
    forecast: bool = False
    least_rounds: int = 8
    holes: int | None = None  # in a round, where the results are only totals


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ResultsGolfersResult(Savable):
    """New golfer cards, from round scores.

    Attributes
    ----------
    cards : Golfers
    golfers : DataFrame
        Each golfer's strength, and what their card gains. The strongest comes first.
    left_out : DataFrame
        Golfers with too few rounds for a card.
    files : list of Path
    """

    view_name = "build_from_results"
    request: Request
    days: int
    holes: int  # in a round
    round_sd: float
    cards: Golfers
    golfers: pd.DataFrame
    left_out: pd.DataFrame


def divided(names: Sequence[str], totals: np.ndarray, statistics: Statistics | None) -> Wanted:
    """Each strength shared among the columns. What a golfer's statistics do not explain divides as is usual."""
    gains, styles = np.zeros((len(names), len(COLUMNS))), np.full((len(names), 2), np.nan)
    if statistics:
        places = {name_key(name): place for place, name in enumerate(names)}
        for golfer, own, driving in zip(statistics.golfers, statistics.gains, statistics.driving):
            if (place := places.get(name_key(golfer.name))) is not None:
                gains[place], styles[place] = own, driving
    return Wanted(names, gains + np.outer(totals - gains.sum(axis=1), USUAL_SHARES), styles)


def _on_statistics(names: Sequence[str], statistics: Statistics | None) -> list[Notice]:
    if statistics is None:
        return []
    ours, theirs = set(map(name_key, names)), {name_key(each.name): each.name for each in statistics.golfers}
    without = [name for name in names if name_key(name) not in theirs]
    unused = [name for key, name in theirs.items() if key not in ours]
    return [Notice(Code.STATISTICS_UNMATCHED, without=without, unused=unused)] if without or unused else []


def _holes_a_round(scorecards: Scorecards, asked: int | None) -> int:
    """A total does not say, and in the fifties it could be either."""
    if scorecards.holes and asked not in (None, scorecards.holes):
        raise InputError(scorecards.origin.fault(f"the scorecards have {scorecards.holes} holes, and not {asked}"))
    usual = np.median([sum(card.strokes) for card in scorecards.rounds])
    if not (scorecards.holes or asked) and not (NINE_HOLES[0] <= usual <= NINE_HOLES[1] or usual >= EIGHTEEN_HOLES):
        cause = f"a usual round here is {usual:g}, which does not show how many holes were played"
        if usual < NINE_HOLES[0]:
            cause = f"a usual round here is {usual:g}, which must be strokes and not points, on fewer than 18 holes"
        raise InputError(scorecards.origin.fault(cause), advice=Advice.SAY_HOW_MANY_HOLES)
    if asked and usual < FEWEST_A_HOLE * asked:
        raise InputError(scorecards.origin.fault(f"a usual round here is {usual:g}: too few strokes for {asked} holes"))
    return scorecards.holes or asked or (18 if usual >= EIGHTEEN_HOLES else 9)


def _frame(found: Strengths) -> pd.DataFrame:
    columns = {"golfer": found.names, "strength": found.strength, "strength_se": found.error, "rounds": found.rounds}
    return pd.DataFrame(columns).sort_values("strength", ascending=False, kind="stable", ignore_index=True)


def golfers_from_results(
    scorecards: Scorecards, request: Request, courses: Sequence[Course], game: ShotByShot
) -> ResultsGolfersResult:
    found = strengths(scorecards, forecast=request.forecast)
    everyone = _frame(found)
    enough = everyone["rounds"] >= request.least_rounds
    golfers, left_out = (everyone[rows].reset_index(drop=True) for rows in (enough, ~enough))
    if golfers.empty:
        cause = f"no golfer has {request.least_rounds} rounds: the most is {found.rounds.max()}"
        raise InputError(scorecards.origin.fault(cause), advice=Advice.FEWER_ROUNDS)

    names, holes = golfers["golfer"].tolist(), _holes_a_round(scorecards, request.holes)
    wanted = divided(names, golfers["strength"].to_numpy() * 18 / holes, request.statistics)
    made = cards_for(request.name, wanted, courses, game)
    golfers.insert(1, "qp", made.cards.ratings)
    golfers["quick_play"], golfers["gained"] = made.quick_play, made.gains.sum(axis=1)
    golfers[["gained_w", "gained_i", "gained_p"]] = made.gains

    notices = _on_statistics(names, request.statistics)
    if len(left_out):
        notices.append(Notice(Code.TOO_FEW_ROUNDS, golfers=left_out["golfer"].tolist(), least=request.least_rounds))
    notices += made.notices(wanted)
    return ResultsGolfersResult(
        notices=tuple(notices),
        request=request,
        days=found.days,
        holes=holes,
        round_sd=found.round_sd,
        cards=made.cards,
        golfers=golfers,
        left_out=left_out,
    )
