"""The wording of a new course's layout."""

from quickplay_sim.building.course import BuildCourseResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_HOLES = {
    "hole": ("Hole", "d"),
    "par": ("Par", "d"),
    "yards": ("Yards", "d"),
    "playing_yards": ("Plays", "d"),
    "tee_shift": ("Tee", "d"),
    "approach_shift": ("Approach", "d"),
    "short_shift": ("Short", "d"),
    "putt_shift": ("Putt", "d"),
    "tee_hazard": ("Tee hazard", "d"),
    "green_hazard": ("Green hazard", "d"),
    "drop_hazard": ("Drop hazard", "d"),
    "mean": ("Mean", ".3f"),
    "recorded": ("Recorded", ".3f"),
    "total_variation": ("Shape gap", ".3f"),
}


def blocks(result: BuildCourseResult, terms: Terms) -> list[Block]:
    average = f"The field averages {result.holes['mean'].sum():.2f} on a par of {result.course.par}."
    shown: list[Block] = [show(result.holes, _HOLES), average]
    strokes, error = result.strength
    if error:
        shown.append(f"The recorded field was {strokes:+.2f} ± {error:.2f} strokes a round better than these golfers.")
    return [*shown, wrote(result.files)]
