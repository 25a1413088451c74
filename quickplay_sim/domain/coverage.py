"""Whether a course's hole cards and shots table were made for a set of golfers."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.domain import limits
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import ROLLS
from quickplay_sim.domain.errors import Fault, Redesign
from quickplay_sim.domain.golfers import COLUMNS, WORST_CLUB_READING, WORST_READING, Golfers
from quickplay_sim.domain.holes import Hole, HoleCard, last_row_unreached, uncovered
from quickplay_sim.domain.shot_paths import golfers_faults
from quickplay_sim.domain.text import listed, spans

FEWEST_FOR_A_SLIP = 3  # golfers, to show that a reading which only one has is the odd one out
_OUR_SCALES = [set(range(1, worst + 1)) for worst in (WORST_READING, WORST_CLUB_READING)]


def _has_our_scale(holes: Sequence[Hole]) -> bool:
    covered = [hole.card.covered(column) for hole in holes if hole.card for column in range(len(COLUMNS))]
    return any(all(each == scale for each in covered) for scale in _OUR_SCALES)


def _has_club_rows(card: HoleCard) -> bool:
    """Say whether a card ends where our club readings do. Its last row may be open, as in `46+`."""
    last_rows = [column[-1] for column in card.columns]
    is_open = all(row.high == limits.READING for row in last_rows)
    if is_open:
        return WORST_READING < max(row.low for row in last_rows) <= WORST_CLUB_READING
    return all(row.high == WORST_CLUB_READING for row in last_rows)


def card_gaps(course: str, holes: Sequence[Hole], golfers: Golfers, file: str | None = None) -> list[Fault]:
    """Return the faults of hole cards that lack some of the golfers' readings, or would misread our club cards.

    A course that is whole, but was made for other golfers, has one fault, which says how to make it for these.
    """
    faults = uncovered(holes, golfers, file or course)
    cards = [hole.card for hole in holes if hole.card]
    if not faults and golfers.marked and golfers.has_club_cards and not all(map(_has_club_rows, cards)):
        cause = f"the hole cards of {course} are for another scale of readings than the club cards of {golfers.name}"
        return [Fault(cause, redesign=Redesign(course, golfers.sources))]
    if not faults:
        return faults
    on_no_card = np.stack(
        [
            ~np.isin(golfers.readings[:, column], [reading for card in cards for reading in card.covered(column)])
            for column in range(len(COLUMNS))
        ],
        axis=1,
    )
    if not on_no_card.any():  # only some holes lack a row
        return faults
    missing = set(golfers.readings[on_no_card].tolist())
    golfer, column, roll = np.argwhere(on_no_card)[0]
    is_alone = len(missing) == 1 and on_no_card.any(axis=2).sum() == 1 and len(golfers) >= FEWEST_FOR_A_SLIP
    if is_alone and not golfers.cards[golfer].marked:
        cause = (
            f"{golfers.names[golfer]}'s card reads {min(missing)} under {COLUMNS[column]} on a roll of {ROLLS[roll]}. "
            f"No other card does, and no hole of {course} has a cell for it, so it may be a slip"
        )
        return [Fault(cause, golfers.name)]
    if not (golfers.has_club_cards or _has_our_scale(holes)):
        return faults
    cause = (
        f"{course} has no cell for reading {listed(spans(missing), 4)}, and {golfers.names[golfer]}'s card in "
        f"{golfers.name} reads {golfers.readings[golfer, column, roll]}"
    )
    return [Fault(cause, redesign=Redesign(course, golfers.sources))]


def row_beyond(holes: Sequence[Hole], golfers: Golfers) -> int | None:
    """Return where the cards' last row begins, if that shows another scale. Our own club courses take all our cards."""
    row = last_row_unreached(holes, golfers)
    if row and golfers.marked:
        ends = {max(column[-1].high for column in hole.card.columns) for hole in holes if hole.card}
        return None if ends == {WORST_CLUB_READING} else row
    return row


def shots_gaps_on(course: str, holes: Sequence[Hole], golfers: Golfers) -> list[Fault]:
    by_hole = {hole.number: hole.shots for hole in holes if hole.shots}
    return golfers_faults(by_hole, golfers, f"{course}, table shots") if by_hole else []


def shots_gaps(course: Course, golfers: Golfers) -> list[Fault]:
    """Return the faults of a shots table that lacks some of the golfers' readings, or never holes a golfer's ball."""
    return shots_gaps_on(course.name, course.holes, golfers)


def gaps(course: str, holes: Sequence[Hole], golfers: Golfers, file: str | None = None) -> list[Fault]:
    """Return all that keeps these golfers from either game. `file` is that of the hole cards."""
    return [*card_gaps(course, holes, golfers, file), *shots_gaps_on(course, holes, golfers)]
