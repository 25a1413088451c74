"""Cards that average so many strokes at a venue, whatever their golfers' standard."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from quickplay_sim.building.both_games import WORTH_A_NOTICE, RatingCourses, TourCards
from quickplay_sim.building.club_cards import club_cards
from quickplay_sim.building.golfer_cards import Wanted
from quickplay_sim.building.rated_holes import indexes
from quickplay_sim.building.standard import Throwers
from quickplay_sim.building.venues import Venue
from quickplay_sim.domain.errors import Fault, raise_any
from quickplay_sim.domain.golfers import GolferCard, Golfers
from quickplay_sim.domain.handicaps import BEST_INDEX, WORST_INDEX
from quickplay_sim.domain.notices import Code, Notice

# These are in strokes over 18 holes.
# A tour card that gains less than the first must lean so far on its readings that it plays less truly on other courses.
# The stragglers of a tour get one all the same, down to the second, so that their set can play both games.
WEAKEST_ON_TOUR = -3.0
WEAKEST_STRAGGLER = -5.0
BEST_GAIN = 7.8  # beyond this no card is within MOST_MISS in both games
MOST_MISS = 1.0
CORRECTIONS = 2
SHOT_COLUMNS = ["gained", "gained_w", "gained_i", "gained_p", "fairways", "drive_yards"]


def shot_columns(built: TourCards) -> pd.DataFrame:
    """Return what the cards do shot by shot."""
    fairways, yards = built.driving.T
    values = np.column_stack([built.gains.sum(axis=1), built.gains, fairways / 100, yards])
    return pd.DataFrame(values, columns=SHOT_COLUMNS)


def with_handicaps(golfers: Golfers, given: Sequence[float | None] = ()) -> Golfers:
    """Give each card its golfer's own index, or else the one that it earns."""
    earned = np.clip(indexes(Throwers.of(golfers)), BEST_INDEX, WORST_INDEX).round(1) + 0.0
    cards = []
    for card, own, estimate in itertools.zip_longest(golfers, given, earned.tolist()):
        cards.append(replace(card, handicap=estimate if own is None else own))
    return replace(golfers, cards=tuple(cards))


@dataclass(frozen=True)
class Averages:
    """These golfers should have these averages, which are over 18 holes."""

    names: Sequence[str]
    averages: np.ndarray
    venue: Venue
    spreads: np.ndarray
    divide: Callable[[np.ndarray], Wanted]  # shares their strokes gained among W, I and P
    fault: Callable[[str, int], Fault]  # names the place of the golfer with this number
    near_enough: float = 0.08  # a tour card that misses by more is built again


@dataclass(frozen=True)
class Built:
    cards: Golfers
    venue: Venue
    frame: pd.DataFrame  # what each card does
    notices: list[Notice]


def _tour_cards(
    asked: Averages, gains: np.ndarray, chosen: np.ndarray, rating_courses: RatingCourses
) -> tuple[dict[int, GolferCard], pd.DataFrame]:
    """Build the chosen golfers' cards. Those that then miss at the venue are built again, to make up for it.

    The frame has a row for every golfer: what their card does shot by shot, and the gain that was its `aim`.
    """
    cards: dict[int, GolferCard] = {}
    frame = pd.DataFrame(np.nan, range(len(gains)), [*SHOT_COLUMNS, "aim"])
    gains = gains.copy()
    best_misses = np.where(chosen, np.inf, 0)
    for _ in range(1 + CORRECTIONS):
        again = best_misses > asked.near_enough
        if not again.any():
            break
        built = rating_courses.tour_cards(asked.divide(gains)._replace(spreads=asked.spreads).of(again))
        misses = asked.venue.means(Golfers("drafts", tuple(built.cards))) - asked.averages[again]
        columns = shot_columns(built).assign(aim=gains[again])
        for row, golfer in enumerate(np.flatnonzero(again).tolist()):
            if abs(misses[row]) < best_misses[golfer]:
                best_misses[golfer] = abs(misses[row])
                cards[golfer] = built.cards[row]
                frame.iloc[golfer] = columns.iloc[row]
        gains[again] = np.minimum(gains[again] + np.clip(misses, -MOST_MISS, MOST_MISS), BEST_GAIN)
    return cards, frame


def _refuse(asked: Averages, is_beyond: np.ndarray) -> None:
    faults = []
    for golfer in np.flatnonzero(is_beyond).tolist():
        which = "better" if asked.averages[golfer] < asked.venue.ladder.mean() else "worse"
        cause = (
            f"no card can give {asked.names[golfer]} an average of {asked.averages[golfer]:.1f} over 18 holes on "
            f"{asked.venue.name}: that is {which} than any golfer that a card can show"
        )
        faults.append(asked.fault(cause, golfer))
    raise_any(faults)


def _need_club_cards(gains: np.ndarray) -> np.ndarray:
    is_a_tour = np.median(gains) >= WEAKEST_ON_TOUR and gains.min() >= WEAKEST_STRAGGLER
    return gains < (WEAKEST_STRAGGLER if is_a_tour else WEAKEST_ON_TOUR)


def cards_averaging(name: str, asked: Averages, rating_courses: RatingCourses) -> Built:
    """Make a tour card for each golfer whom one fits, and a club card for each of the others."""

    def gains_from(venue: Venue) -> np.ndarray:
        return rating_courses.average_round - venue.moved(asked.averages, rating_courses.venue)

    on_tour = asked.venue.on_tour
    if on_tour and not _need_club_cards(gains_from(on_tour)).any():
        asked = replace(asked, venue=on_tour)
    gains = gains_from(asked.venue)
    _refuse(asked, (gains > BEST_GAIN) | (asked.averages > asked.venue.ladder[-1]))
    is_club = _need_club_cards(gains)
    cards, frame = _tour_cards(asked, gains, ~is_club, rating_courses)
    if is_club.any():
        names = list(itertools.compress(asked.names, is_club))
        made = club_cards(names, asked.averages[is_club], asked.spreads[is_club], asked.venue.rounds[1])
        cards.update(zip(np.flatnonzero(is_club).tolist(), made))

    golfers = Golfers(name, tuple(cards[golfer] for golfer in range(len(gains))))
    means = asked.venue.means(golfers)
    shot_misses = (frame["gained"] - frame.pop("aim")).to_numpy()  # NaN for club cards
    misses = np.fmax(np.abs(means - asked.averages), np.abs(shot_misses))
    _refuse(asked, misses > MOST_MISS)
    missed = list(itertools.compress(asked.names, misses > WORTH_A_NOTICE))
    notices = [Notice(Code.BEYOND_CARDS, golfers=missed, most=misses.max())] if missed else []
    frame.insert(0, "mean", means)
    frame.insert(1, "quick_play", rating_courses.average_round - rating_courses.venue.means(golfers))
    return Built(golfers, asked.venue, frame, notices)
