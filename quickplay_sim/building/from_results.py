"""Golfer cards that play to the strengths that results show, in both games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from quickplay_sim.building.golfer_cards import CardMaker, QuickPlayAim, card_of, first_rating, for_quick_play_alone
from quickplay_sim.building.strengths import Strengths, strengths
from quickplay_sim.checking.ratings import closest
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import Advice, InputError
from quickplay_sim.domain.golfers import COLUMNS, TOP_RATING, WORST_READING, GolferCard, Golfers
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.records import Scorecards, Statistics
from quickplay_sim.domain.results import Savable
from quickplay_sim.games.quickplay.solver import means_by_rating
from quickplay_sim.games.shots.game import ShotByShot
from quickplay_sim.games.shots.solver import card_weights, solve_holes
from quickplay_sim.scoring.study import Study

# How a stroke of strength divides among W, I and P: the slopes of the 2024 tour's strokes gained on their total.
USUAL_SHARES = np.array([0.30, 0.54, 0.16])
FITS, MISSED = 0.07, 0.2  # strokes a round: about half a step of rating, and a miss that is worth a notice
GIVES_WAY = 0.4  # a miss in Quick Play beyond which the long game is given up
NINE_HOLES = 54  # a usual round of this or less is taken as nine holes


class Request(NamedTuple):
    source: str  # the results, as the user gave them
    name: str  # for the set of cards
    statistics: Statistics | None = None
    forecast: bool = False
    least_rounds: int = 8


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
    round_sd: float
    cards: Golfers
    golfers: pd.DataFrame
    left_out: pd.DataFrame


class _QuickPlay:
    """Quick Play on some courses, as strokes gained on the average golfer's long game there.

    Attributes
    ----------
    worth : (rating, column, reading less 1)
        What one cell gains a round. A card gains the sum of its cells.
    """

    def __init__(self, courses: Sequence[Course], game: ShotByShot) -> None:
        # Cards of nothing but 1s, and one other reading all down one column, show each cell's part.
        readings = range(1, WORST_READING + 1)
        probes = [
            tuple((reading if each == column else 1,) * WORST_READING for each in range(len(COLUMNS)))
            for column in range(len(COLUMNS))
            for reading in readings
        ]
        golfers = Golfers("probes", tuple(GolferCard(f"probe {n}", 1, card) for n, card in enumerate(probes)))
        average, gains = np.full((1, len(COLUMNS), WORST_READING), 1 / WORST_READING), []
        for course in courses:
            chances = Study(course, golfers).chances()
            weights, combinations = np.array(list(chances.values())), list(chances)
            usual = weights @ dist.mean(solve_holes(course.holes, average, combinations, game.charts).strokes[0]).sum(
                axis=1
            )
            gains.append(usual - weights @ means_by_rating(course.holes, golfers, combinations)[..., : TOP_RATING + 1])
        by_probe = np.mean(gains, axis=0).T.reshape(-1, len(COLUMNS), WORST_READING)
        all_ones = by_probe[:, :1, :1]
        self.worth = (by_probe - all_ones * (1 - 1 / len(COLUMNS))) / WORST_READING

    def gains(self, weights: np.ndarray) -> np.ndarray:
        """By golfer and rating."""
        return WORST_READING * np.einsum("gcr,qcr->gq", weights, self.worth)


class Made(NamedTuple):
    """Every array is by golfer."""

    cards: Golfers
    gains: np.ndarray  # in the long game, and by column
    quick_play: np.ndarray  # the gain


def cards_of_strength(
    name: str, wanted: dict[str, np.ndarray], styles: np.ndarray, courses: Sequence[Course], game: ShotByShot
) -> Made:
    """`wanted` has each golfer's gain by column, and `styles` how they drive.

    A rating carries about half of a strength. Beyond the ends of the ratings, the readings must carry more of it.
    Where no card suits both games, the long game gives way.
    """
    gains, maker = np.array(list(wanted.values())), CardMaker([h for each in courses for h in each.holes], game.charts)
    totals, quick = gains.sum(axis=1), _QuickPlay(courses, game)
    weights = maker.weights(gains, styles, only_totals=True)
    misses = quick.gains(weights) - totals[:, None]
    ratings = closest(misses, np.array(list(map(first_rating, totals))))
    everyone = np.arange(len(totals))
    if len(beyond := np.flatnonzero(np.abs(misses[everyone, ratings]) > FITS)):
        aim = QuickPlayAim(quick.worth[ratings[beyond]], totals[beyond])
        weights[beyond] = maker.weights(gains[beyond], styles[beyond], aim, only_totals=True)
    for golfer in np.flatnonzero(np.abs(quick.gains(weights)[everyone, ratings] - totals) > GIVES_WAY):
        weights[golfer] = for_quick_play_alone(quick.worth[ratings[golfer]], totals[golfer])
    cards = Golfers(name, tuple(map(card_of, wanted, ratings.tolist(), weights)))
    return Made(cards, maker.gains(weights), quick.gains(card_weights(cards))[everyone, ratings])


def _divided(names: Sequence[str], totals: np.ndarray, statistics: Statistics | None) -> tuple[np.ndarray, np.ndarray]:
    """Gains by column, and styles of driving. What a golfer's statistics do not explain divides as is usual."""
    gains, styles = np.zeros((len(names), len(COLUMNS))), np.full((len(names), 2), np.nan)
    if statistics:
        places = {name_key(name): place for place, name in enumerate(names)}
        for golfer, own, driving in zip(statistics.golfers, statistics.gains, statistics.driving):
            if (place := places.get(name_key(golfer.name))) is not None:
                gains[place], styles[place] = own, driving
    return gains + np.outer(totals - gains.sum(axis=1), USUAL_SHARES), styles


def _on_statistics(names: Sequence[str], statistics: Statistics | None) -> list[Notice]:
    if statistics is None:
        return []
    ours, theirs = set(map(name_key, names)), {name_key(each.name): each.name for each in statistics.golfers}
    without = [name for name in names if name_key(name) not in theirs]
    unused = [name for key, name in theirs.items() if key not in ours]
    return [Notice(Code.STATISTICS_UNMATCHED, without=without, unused=unused)] if without or unused else []


def _holes_a_round(scorecards: Scorecards) -> int:
    usual = np.median([sum(card.strokes) for card in scorecards.rounds])
    return scorecards.holes or (9 if usual <= NINE_HOLES else 18)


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

    names, holes = golfers["golfer"].tolist(), _holes_a_round(scorecards)
    totals = golfers["strength"].to_numpy() * 18 / holes
    gains, styles = _divided(names, totals, request.statistics)
    made = cards_of_strength(request.name, dict(zip(names, gains)), styles, courses, game)
    golfers.insert(1, "qp", made.cards.ratings)
    golfers["quick_play"], golfers["gained"] = made.quick_play, made.gains.sum(axis=1)
    golfers[["gained_w", "gained_i", "gained_p"]] = made.gains

    notices = _on_statistics(names, request.statistics)
    if holes != 18:
        notices.append(Notice(Code.ROUNDS_SCALED, holes=holes))
    if len(left_out):
        notices.append(Notice(Code.TOO_FEW_ROUNDS, golfers=left_out["golfer"].tolist(), least=request.least_rounds))
    misses = golfers[["quick_play", "gained"]].sub(totals, axis=0).abs().max(axis=1)
    if (misses > MISSED).any():
        notices.append(
            Notice(Code.BEYOND_CARDS, golfers=golfers["golfer"][misses > MISSED].tolist(), most=misses.max())
        )
    return ResultsGolfersResult(
        notices=tuple(notices),
        request=request,
        days=found.days,
        round_sd=found.round_sd,
        cards=made.cards,
        golfers=golfers,
        left_out=left_out,
    )
