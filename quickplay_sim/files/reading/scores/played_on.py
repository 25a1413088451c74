"""Which rounds were played on the course that the user names for them."""

from collections.abc import Sequence

import numpy as np

from quickplay_sim.domain.course import Course
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import Scorecard, Scorecards
from quickplay_sim.domain.text import listed
from quickplay_sim.files.reading.scores.checks import names_for

LEAST_SLOPE = 0.55  # of the holes' means on their pars. On their own course it is 0.7 or more.
SLOPE_ERRORS = 3


def _follow_pars(strokes: np.ndarray, pars: np.ndarray) -> bool:
    """Say whether scores by round and hole could be of these pars, allowing for their luck."""
    gaps = pars - pars.mean()
    if len(strokes) < 2 or len(pars) < 9 or not gaps.any():
        return True
    slope = strokes.mean(axis=0) @ gaps / (gaps @ gaps)
    error = np.sqrt(strokes.var(axis=0, ddof=1).mean() / len(strokes) / (gaps @ gaps))
    return slope + SLOPE_ERRORS * error >= LEAST_SLOPE


def _pars_of(card: Scorecard, holes: int, course: Course) -> np.ndarray:
    """Return the pars of the holes that were played. A nine may be played twice."""
    return np.resize(np.roll(course.pars, 1 - card.first_hole), holes)


def _other_pars(scorecards: Scorecards, cards: Sequence[Scorecard], course: Course) -> str | None:
    """Say what shows that the rounds were played to other pars."""
    for card in cards:
        holes = len(card.strokes) if scorecards.by_hole else card.holes
        pars = {course.par, 2 * course.par, course.pars[:9].sum(), course.pars[9:].sum()}
        if holes == len(course.holes):
            pars = {course.par}
        if card.par and card.par not in pars:
            return f"row {card.row} has a par of {card.par}"
    first = min(cards, key=lambda card: card.first_hole)
    if scorecards.pars and list(scorecards.pars) != _pars_of(first, len(scorecards.pars), course).tolist():
        return f"the pars here are {listed(scorecards.pars, 18)}"
    alike = [
        card.strokes for card in cards if (card.first_hole, len(card.strokes)) == (first.first_hole, len(first.strokes))
    ]
    if not _follow_pars(np.array(alike), _pars_of(first, len(first.strokes), course)):
        return "the scores are not high on its long holes and low on its short ones"
    return None


def played_on(scorecards: Scorecards, course: Course) -> list[bool]:
    """Return whether each round was on the course, or refuse scores that show another. A blank name means it."""
    names = list(dict.fromkeys(card.course_name for card in scorecards.rounds if card.course_name))
    its_names = names_for(names, course)
    if names and not its_names:
        if course.own_title or len(names) > 1:
            cause = (
                f"the scores are from {listed(names, 4)}, and not plainly from {course.title}. If they are all from "
                "that course, leave out the column that names theirs"
            )
            raise InputError(scorecards.origin.fault(cause))
        its_names = names
    were_there = [card.course_name in ("", *its_names) for card in scorecards.rounds]
    cards = [card for card, was_there in zip(scorecards.rounds, were_there) if was_there]
    if sign := _other_pars(scorecards, cards, course):
        raise InputError(
            scorecards.origin.fault(f"these are not scores from {course.title}, of par {course.par}: {sign}")
        )
    return were_there
