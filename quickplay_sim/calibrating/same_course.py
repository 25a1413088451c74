"""What a design takes from a course that has hole cards already, so that it stays the same course."""

from dataclasses import replace

import numpy as np

from quickplay_sim.building.club_rows import runs_to, with_club_rows
from quickplay_sim.building.golfer_cards import AVERAGE_CARD, card_of
from quickplay_sim.building.standard import AVERAGE_RATING, is_on_standard
from quickplay_sim.calibrating.designer import FROM_CARDS, Request
from quickplay_sim.calibrating.scale import best_end
from quickplay_sim.checking.references.by_hole import Recording, by_hole
from quickplay_sim.domain import distribution as dist
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.coverage import row_beyond, shots_gaps
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import WORST_CLUB_READING, WORST_READING, Golfers
from quickplay_sim.domain.records import HoleScores
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study

MANY_ROUNDS = 100_000  # as counts, which then have no luck to speak of


def _counts_of(study: Study) -> HoleScores:
    """Return how the golfers score on the hole cards."""
    scores = study.solve(QUICK_PLAY)
    holes = scores.mixed(scores.holes).mean(axis=0)
    counts = np.rint(MANY_ROUNDS * dist.by_class(holes, study.course.pars)).astype(int)
    averages = tuple(dist.mean(holes).tolist())
    return HoleScores(FROM_CARDS, study.course.holes, tuple(map(tuple, counts.tolist())), averages)


def _has_new_figures(study: Study, request: Request) -> bool:
    """Say whether the holes have figures that the cards were not made from, or that are now said to mean more."""
    if request.figures is None:
        return False
    if request.field_strength or study.conditions.chosen or not study.course.sources:
        return True
    if None in request.figures.averages and not isinstance(request.figures, HoleScores):
        return False  # a design fills the blanks, so its fingerprint is not theirs
    fingerprint = by_hole(study, request.figures, Recording()).label.fingerprint
    return all(source.fingerprint != fingerprint for source in study.course.sources)


def starting_point(study: Study, request: Request, *, is_shipped: bool) -> tuple[Course, Request]:
    """Return the course to design, which has hole cards only if they are to stay, and what to design it from.

    Golfers for whom the cards were made keep them, and our club golfers get their rows. For any others, the cards
    say only how the holes score. The course's own game, and new figures beside the holes, win over the cards.
    """
    course = study.course
    golfers = study.golfers
    bare = replace(course, holes=tuple(replace(hole, card=None) for hole in course.holes), sources=())
    if course.has_shots and not shots_gaps(course, golfers):
        return bare, request
    is_tour_scale = runs_to(course, WORST_READING)
    is_our_scale = is_tour_scale or runs_to(course, WORST_CLUB_READING)
    needs_rows = golfers.has_club_cards and is_tour_scale
    if _has_new_figures(study, request) and not (needs_rows and course.sources):
        return bare, request

    if is_on_standard(golfers):
        course = with_club_rows(course) if needs_rows else course
        is_theirs = is_our_scale
    else:
        is_theirs = QUICK_PLAY.can_play(course, golfers) and not row_beyond(course.holes, golfers)
        is_theirs &= not is_shipped or golfers.readings.max() == WORST_READING
    is_theirs &= request.best in (None, best_end(course))
    if is_theirs and request.like is None:
        return replace(course, cards_file=None), replace(request, figures=None)
    if is_theirs:
        return bare, replace(request, figures=_counts_of(study.with_course(course)))
    if course.has_shots:  # its faults will say what these golfers lack
        return bare, request
    if is_our_scale and request.figures is None:
        average = Golfers("average", (card_of("average", AVERAGE_RATING, AVERAGE_CARD),))
        return bare, replace(request, figures=_counts_of(study.with_golfers(average)))
    if request.figures is None and course.rating is None and not all(hole.yards for hole in course.holes):
        cause = f"the hole cards of {course.name} are not for {golfers.name}, and its holes have no yards or averages"
        raise InputError(cause)
    return bare, request
