"""Golfer cards from strokes gained, or from the strengths that results show."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.building.both_games import Wanted, cards_for
from quickplay_sim.building.strengths import strengths
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError, raise_any
from quickplay_sim.domain.golfers import COLUMNS, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import EIGHTEEN_HOLES, FEWEST_A_HOLE, Scorecards, Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.shots.game import ShotByShot

MISS_ALLOWED = 0.1  # strokes a round, in one column
DRIVING_ALLOWED = (10, 25)  # larger misses in fairways (percent) or in yards get a notice
STATISTICS = ("sg_tee", "sg_approach + sg_around", "sg_putting")  # by column
# How a stroke of strength divides among W, I and P: the slopes of the 2024 tour's strokes gained on their total.
USUAL_SHARES = np.array([0.30, 0.54, 0.16])
NINE_HOLES = (38, 52)  # the usual rounds that are plainly of nine holes


class BuildGolfersResult(Savable):
    """New golfer cards.

    Attributes
    ----------
    cards : Golfers
    golfers : DataFrame
        What each card gains, and how it drives.
    files : list of Path
    """

    view_name = "build_golfers"
    asked: dict[str, Any]  # for `about`
    cards: Golfers
    golfers: pd.DataFrame

    def _asked(self) -> dict[str, Any]:
        return self.asked

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "files": self.files}

    def to_frame(self) -> pd.DataFrame:
        return self.golfers


def _require_expressible(statistics: Statistics, misses: np.ndarray) -> None:
    faults = []
    for row, column in np.argwhere(np.abs(misses) > MISS_ALLOWED):
        golfer = statistics.golfers[row]
        wanted = statistics.gains[row, column]
        cause = (
            f"{golfer.name}'s {STATISTICS[column]} of {wanted:+g} is beyond what a card can express: "
            f"the nearest {COLUMNS[column]} column gains {wanted + misses[row, column]:+.2f}"
        )
        faults.append(statistics.origin.fault(cause, golfer.row))
    raise_any(faults)


def golfers_from_statistics(statistics: Statistics, courses: Sequence[Course], game: ShotByShot) -> BuildGolfersResult:
    """Build cards that gain their strokes on these courses, in both games."""
    names = [golfer.name for golfer in statistics.golfers]
    wanted = Wanted(names, statistics.gains, statistics.driving, only_totals=False)
    built = cards_for(statistics.name, wanted, courses, game)
    _require_expressible(statistics, built.column_misses)
    fairways, yards = built.driving.T
    frame = pd.DataFrame({"golfer": names, "qp": built.cards.ratings})
    frame["sg_total"] = [golfer.total for golfer in statistics.golfers]
    frame = frame.assign(**built.columns(), fairways=fairways / 100, drive_yards=yards)

    notices = tuple(built.notices(wanted))
    missed = (np.abs(built.driving - statistics.driving) > DRIVING_ALLOWED).any(axis=1)
    if missed.any():
        notices += (Notice(Code.DRIVING_MISSED, golfers=frame["golfer"][missed].tolist()),)
    return BuildGolfersResult(
        notices=notices, asked={"statistics": statistics.source}, cards=built.cards, golfers=frame
    )


class Request(NamedTuple):
    source: str  # the results, as the user gave them
    name: str  # for the set of cards
    statistics: Statistics | None
    forecast: bool
    least_rounds: int
    holes: int | None  # in a round, where the results are only totals


class ResultsGolfersResult(BuildGolfersResult):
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

    left_out: pd.DataFrame

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "left_out": self.left_out, "files": self.files}


def divided(names: Sequence[str], totals: np.ndarray, statistics: Statistics | None) -> Wanted:
    """Divide each strength among the columns. What a golfer's statistics do not explain gets the usual shares."""
    gains = np.zeros((len(names), len(COLUMNS)))
    driving = np.full((len(names), 2), np.nan)
    if statistics:
        places = {name_key(name): place for place, name in enumerate(names)}
        for golfer, own_gains, own_driving in zip(statistics.golfers, statistics.gains, statistics.driving):
            if (place := places.get(name_key(golfer.name))) is not None:
                gains[place] = own_gains
                driving[place] = own_driving
    return Wanted(names, gains + np.outer(totals - gains.sum(axis=1), USUAL_SHARES), driving)


def _unmatched(names: Sequence[str], statistics: Statistics) -> list[Notice]:
    ours = set(map(name_key, names))
    theirs = {name_key(each.name): each.name for each in statistics.golfers}
    without = [name for name in names if name_key(name) not in theirs]
    unused = [name for key, name in theirs.items() if key not in ours]
    return [Notice(Code.STATISTICS_UNMATCHED, without=without, unused=unused)] if without or unused else []


def _holes_a_round(scorecards: Scorecards, asked: int | None) -> int:
    """Return the holes in a round. Totals do not say, and a usual total in the fifties could be of nine or of 18."""
    fault = scorecards.origin.fault
    if scorecards.by_hole and asked not in (None, scorecards.holes):
        raise InputError(fault(f"the scorecards have {scorecards.holes} holes, and not {asked}"))
    usual = np.median([sum(card.strokes) for card in scorecards.rounds])
    if asked and usual < FEWEST_A_HOLE * asked:
        raise InputError(fault(f"a usual round here is {usual:g}: too few strokes for {asked} holes"))
    if known := scorecards.holes or asked:
        return known
    if usual >= EIGHTEEN_HOLES:
        return 18
    if NINE_HOLES[0] <= usual <= NINE_HOLES[1]:
        return 9
    doubt = "does not show how many holes were played"
    if usual < NINE_HOLES[0]:
        doubt = "must be strokes and not points, on fewer than 18 holes"
    raise InputError(fault(f"a usual round here is {usual:g}, which {doubt}"), advice=Advice.SAY_HOW_MANY_HOLES)


def golfers_from_results(
    scorecards: Scorecards, request: Request, courses: Sequence[Course], game: ShotByShot
) -> ResultsGolfersResult:
    found = strengths(scorecards, forecast=request.forecast)
    columns = {"golfer": found.names, "strength": found.strength, "strength_se": found.error, "rounds": found.rounds}
    everyone = pd.DataFrame(columns).sort_values("strength", ascending=False, kind="stable")
    has_enough = everyone["rounds"] >= request.least_rounds
    golfers = everyone[has_enough].reset_index(drop=True)
    left_out = everyone[~has_enough].reset_index(drop=True)
    if golfers.empty:
        cause = f"no golfer has {request.least_rounds} rounds: the most is {found.rounds.max()}"
        raise InputError(scorecards.origin.fault(cause), advice=Advice.FEWER_ROUNDS)

    names = golfers["golfer"].tolist()
    holes = _holes_a_round(scorecards, request.holes)
    wanted = divided(names, golfers["strength"].to_numpy() * 18 / holes, request.statistics)
    built = cards_for(request.name, wanted, courses, game)
    golfers.insert(1, "qp", built.cards.ratings)

    notices = _unmatched(names, request.statistics) if request.statistics else []
    if len(left_out):
        notices.append(Notice(Code.TOO_FEW_ROUNDS, golfers=left_out["golfer"].tolist(), least=request.least_rounds))
    notices += built.notices(wanted)
    asked = {
        "results": request.source,
        "statistics": request.statistics.source if request.statistics else None,
        "forecast": request.forecast,
        "least_rounds": request.least_rounds,
        "days": found.days,
        "holes": holes,
        "round_sd": found.round_sd,
    }
    golfers = golfers.assign(**built.columns())
    return ResultsGolfersResult(
        notices=tuple(notices), asked=asked, cards=built.cards, golfers=golfers, left_out=left_out
    )
