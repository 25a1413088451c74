"""Golfer cards from the rounds of a tour, a league or one person."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.building.averages import Averages, cards_averaging, with_handicaps
from quickplay_sim.building.both_games import WORTH_A_NOTICE, RatingCourses
from quickplay_sim.building.golfers import BuildGolfersResult, card_columns, divided, statistics_notices
from quickplay_sim.building.placing import KnownCourses, Placed, place
from quickplay_sim.building.steadiness import steadiness
from quickplay_sim.building.strengths import Rounds, Strengths, strengths
from quickplay_sim.building.venues import VenueMaker
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import EIGHTEEN_HOLES, FEWEST_A_HOLE, Origin, Scorecards, Statistics

LEAST_ROUNDS = 8
NINE_HOLES = (38, 52)  # the usual rounds that are plainly of nine holes


class Request(NamedTuple):
    statistics: Statistics | None
    forecast: bool
    least_rounds: int | None
    holes: int | None  # in a round, where the table does not show it
    courses: KnownCourses
    source: str = ""  # the table, as the user gave it
    name: str = ""  # for the set of cards


class ResultsGolfersResult(BuildGolfersResult):
    """New golfer cards, from round scores.

    Attributes
    ----------
    cards : Golfers
    golfers : DataFrame
        Each golfer's strength and average, and what their card does. The strongest comes first.
    left_out : DataFrame
        Golfers with too few rounds for a card.
    files : list of Path
    """

    left_out: pd.DataFrame

    def _found(self) -> dict[str, Any]:
        return {"golfers": self.golfers, "left_out": self.left_out, "files": self.files}


def course_assumed(name: str, holes: int, request: Request) -> Notice:
    return Notice(Code.COURSE_ASSUMED, course=name, holes=holes, has_only_pars=request.courses.named is not None)


def holes_behind(usual: float, request: Request, origin: Origin) -> int:
    """Return the holes behind a usual total. One in the fifties could be of nine or of 18, unless the course says."""
    if request.holes:
        if usual < FEWEST_A_HOLE * request.holes:
            raise InputError(
                origin.fault(f"a usual round here is {usual:g}: too few strokes for {request.holes} holes")
            )
        return request.holes
    if course := request.courses.named:
        # The course is played once, unless the total is plainly of twice or half as many holes.
        holes = len(course.holes)
        if holes == 9 and usual >= 1.85 * course.par:
            return 18
        if holes != 18 or usual >= 0.87 * course.par:
            return holes
    if usual >= EIGHTEEN_HOLES:
        return 18
    if NINE_HOLES[0] <= usual <= NINE_HOLES[1]:
        return 9
    doubt = "does not show how many holes were played"
    if usual < NINE_HOLES[0]:
        doubt = "must be strokes and not points, on fewer than 18 holes"
    raise InputError(origin.fault(f"a usual round here is {usual:g}, which {doubt}"), advice=Advice.SAY_HOW_MANY_HOLES)


def _holes_played(scorecards: Scorecards, request: Request) -> np.ndarray:
    cards = scorecards.rounds
    holes = np.array([len(card.strokes) if scorecards.by_hole else card.holes or 0 for card in cards])
    if unknown := [sum(card.strokes) for card, played in zip(cards, holes) if not played]:
        holes[holes == 0] = holes_behind(float(np.median(unknown)), request, scorecards.origin)
    elif request.holes and request.holes not in holes:
        raise InputError(scorecards.origin.fault(f"the scorecards have {holes.max()} holes, and not {request.holes}"))
    if named := request.courses.named:
        whole = len(named.holes)
        for played in {played for played, course in zip(holes, request.courses.by_round) if course is named}:
            if played != whole and {played, whole} != {9, 18} and not (scorecards.by_hole and played < whole):
                raise InputError(
                    scorecards.origin.fault(f"the scores are for {played} holes, and {named.title} has {whole}")
                )
    return holes


def _latest_handicaps(scorecards: Scorecards, found: Strengths) -> list[float | None]:
    handicaps: list[float | None] = [None] * len(found.names)
    for golfer, card in sorted(zip(found.golfer, scorecards.rounds), key=lambda pair: pair[1].round or 0):
        if card.handicap is not None:
            handicaps[golfer] = card.handicap
    return handicaps


def _is_guessed(placed: Placed, found: Strengths) -> bool:
    """Say whether an assumed course counts. Where most are known, the days' levels place the rest better."""
    return not placed.is_known.all() and not (found.days_are_free and placed.is_known.mean() >= 0.5)


def _everyone(placed: Placed, rounds: Rounds, found: Strengths) -> pd.DataFrame:
    """Return each golfer's strength and average, strongest first. The index is their place in `found`."""
    levels = rounds.strokes + found.fitted[found.golfer]
    mean_round = np.average(levels, weights=rounds.weights * (placed.is_known | _is_guessed(placed, found)))
    columns = {
        "golfer": found.names,
        "strength": found.strength,
        "strength_se": found.error,
        "rounds": found.rounds,
        "average": mean_round - found.strength,
        "average_se": np.hypot(found.error, found.mean_error),
    }
    return pd.DataFrame(columns).sort_values("strength", ascending=False, kind="stable")


def _placing_notices(placed: Placed, found: Strengths, holes: int, request: Request) -> Iterator[Notice]:
    if _is_guessed(placed, found):
        yield course_assumed(placed.assumed, holes, request)
    if request.courses.named and not placed.uses_named:
        yield Notice(Code.ARGUMENT_NOT_USED, name="course", why="the rounds have other ratings of their own")


def golfers_from_results(
    scorecards: Scorecards, request: Request, maker: VenueMaker, rating_courses: RatingCourses
) -> ResultsGolfersResult:
    played = _holes_played(scorecards, request)
    holes = int(played.max())  # results are shown for the table's own length of round
    placed = place(scorecards.rounds, played, scorecards.pars, request.courses, maker)
    rounds = Rounds(placed.strokes * holes / 18, played / holes, are_placed=bool(placed.is_known.all()))
    found = strengths(scorecards, rounds, forecast=request.forecast)
    everyone = _everyone(placed, rounds, found)
    least = request.least_rounds or LEAST_ROUNDS
    golfers = everyone[everyone["rounds"] >= least]
    left_out = everyone[everyone["rounds"] < least].reset_index(drop=True)
    if golfers.empty:
        cause = f"no golfer has {least} rounds: the most is {found.rounds.max()}"
        raise InputError(scorecards.origin.fault(cause), advice=Advice.FEWER_ROUNDS)

    chosen = golfers.index.to_numpy()
    names = golfers["golfer"].tolist()
    averages = everyone["average"].sort_index().to_numpy() * 18 / holes
    usual_variances = np.interp(averages, placed.venue.ladder, placed.venue.variances)
    steady = steadiness(scorecards.rounds, placed.courses, found.golfer, usual_variances)
    asked = Averages(
        names,
        averages[chosen],
        placed.venue,
        steady.spread[chosen],
        divide=lambda gains: divided(names, gains, request.statistics),
        fault=lambda cause, _: scorecards.origin.fault(cause),
        near_enough=WORTH_A_NOTICE,  # which is less than the luck in any golfer's rounds
    )
    built = cards_averaging(request.name, asked, rating_courses)
    handicaps = _latest_handicaps(scorecards, found)
    cards = with_handicaps(built.cards, [handicaps[each] for each in chosen])

    frame = card_columns(cards).join(golfers.drop(columns="golfer").reset_index(drop=True))
    frame["spread"] = np.where(np.isnan(steady.error), np.nan, steady.spread)[chosen]
    frame["spread_se"] = steady.error[chosen]
    frame = frame.join(built.frame.drop(columns=["fairways", "drive_yards"]))
    frame["mean"] *= holes / 18
    notices = statistics_notices(cards, request.statistics)
    if len(left_out):
        notices.append(Notice(Code.TOO_FEW_ROUNDS, golfers=left_out["golfer"].tolist(), least=least))
    notices += [*_placing_notices(placed, found, holes, request), *built.notices]
    about = {
        "results": request.source,
        "statistics": request.statistics.source if request.statistics else None,
        "course": built.venue.name,
        "forecast": request.forecast,
        "least_rounds": least,
        "days": found.days,
        "holes": holes,
        "round_sd": found.round_sd,
    }
    return ResultsGolfersResult(notices=tuple(notices), asked=about, cards=cards, golfers=frame, left_out=left_out)
