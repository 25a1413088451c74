"""The wording of new golfer cards, whatever they come from."""

from quickplay_sim.building.golfers import BuildGolfersResult
from quickplay_sim.domain.handicaps import index_text
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFER = {"golfer": ("Golfer", ""), "qp": ("QP", "d"), "handicap": ("Handicap", ">")}
_SCORES = {
    "rounds": ("Rounds", "d"),
    "strength": ("Strength", "+z.2f"),
    "average": ("Average", ".2f"),
    "mean": ("Card", ".2f"),
    "spread": ("Spread", ".2f"),
}
_GAINS = {
    "sg_total": ("Asked", "+z.2f"),
    "quick_play": ("Quick Play", "+z.2f"),
    "gained": ("Shot by shot", "+z.2f"),
    "gained_w": ("W", "+z.2f"),
    "gained_i": ("I", "+z.2f"),
    "gained_p": ("P", "+z.2f"),
    "fairways": ("Fairways", ".0%"),
    "drive_yards": ("Drive", ".0f"),
}


def _scores_notes(result: BuildGolfersResult) -> list[str]:
    about = result.about
    notes = [f"Card is the card's own mean round of {counted(about['holes'], 'hole')} on {about['course']}."]
    if "days" in about:
        days = counted(about["days"], "day")
        notes.append(
            f"Strength is the strokes gained on the table's average round, after allowing for {days}, "
            f"on which a round's luck had an SD of {about['round_sd']:.2f}."
        )
    if "spread" in result.golfers and result.golfers["spread"].notna().any():
        notes.append("A spread under 1 is steadier than is usual at that standard.")
    elif "spread" in result.golfers:
        notes.append("Only scores by hole, on the same holes, show steadiness, so these cards have the usual.")
    notes.append("A handicap that was not given is the one that the card earns.")
    return notes


def blocks(result: BuildGolfersResult, terms: Terms) -> list[Block]:
    golfers = result.golfers.assign(handicap=result.golfers["handicap"].map(index_text)).dropna(axis=1, how="all")
    shown: list[Block] = []
    if "mean" in golfers:
        errors = [name for name in ("strength", "average", "spread") if f"{name}_se" in golfers]
        title = "Golfers" + (", forecast for next season" if result.about.get("forecast") else "")
        title += ", ± one standard error" if errors else ""
        shown += [show(golfers, _GOLFER | _SCORES, title, errors=errors), " ".join(_scores_notes(result))]
    if "gained" in golfers:
        title = "Strokes gained on the tour's average golfer, on the four rating courses; exact"
        shown.append(show(golfers.dropna(subset="gained"), _GOLFER | _GAINS, title))
    if result.cards.has_club_cards:
        shown.append("A card with readings over 36 is a club card. It plays Quick Play, and not our shot-by-shot game.")
    return [*shown, wrote(result.files)]
