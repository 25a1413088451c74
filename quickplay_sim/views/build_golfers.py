"""The wording of new golfer cards, whether they come from statistics or from results."""

from quickplay_sim.building.golfers import BuildGolfersResult, ResultsGolfersResult
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFERS = {
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "rounds": ("Rounds", "d"),
    "strength": ("Strength", "+z.2f"),
    "sg_total": ("Asked", "+z.2f"),
    "quick_play": ("Quick Play", "+z.2f"),
    "gained": ("Shot by shot", "+z.2f"),
    "gained_w": ("W", "+z.2f"),
    "gained_i": ("I", "+z.2f"),
    "gained_p": ("P", "+z.2f"),
    "fairways": ("Fairways", ".0%"),
    "drive_yards": ("Drive", ".0f"),
}


def blocks(result: BuildGolfersResult, terms: Terms) -> list[Block]:
    if not isinstance(result, ResultsGolfersResult):
        title = "Strokes gained a round on the four rating courses; exact"
        return [show(result.golfers, _GOLFERS, title), wrote(result.files)]
    holes, days, round_sd = (result.about[key] for key in ("holes", "days", "round_sd"))
    title = f"Strokes gained a round of {counted(holes, 'hole')}"
    if result.about["forecast"]:
        title += ", forecast for next season"
    table = show(result.golfers, _GOLFERS, f"{title}, ± one standard error", errors=["strength"])
    note = (
        f"Strength allows for the course and field of {counted(days, 'day')}, on which a round's luck had an SD "
        f"of {round_sd:.2f}. The columns after it are what the card gains over 18 holes on our courses, exactly."
    )
    return [table, note, wrote(result.files)]
