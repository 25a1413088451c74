"""An evening of the betting game."""

from quickplay_sim.domain.text import counted
from quickplay_sim.race.evening import EveningResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_GAPS = {
    "deals": ("After deals", "d"),
    "cards_gap": ("Gap in cards dealt", "d"),
    "ev_gap": ("Gap in expected value", "z.2f"),
}


def blocks(result: EveningResult, terms: Terms) -> list[Block]:
    sure = f"{100 * result.confidence:g}%"
    players = len(result.players)
    gaps = result.evening_out
    estimates = {
        "ev": ("Expected value", "+z.2f"),
        "ahead": ("Ends ahead", ".1%"),
        "worst_loss": (f"Worst loss ({sure})", ".1f"),
        "bankroll": (f"Bankroll ({sure})", ".1f"),
    }
    title = f"{counted(result.evenings, 'evening')} of {counted(result.deals, 'deal')}, ± one standard error"
    return [
        show(result.players, {"player": ("First seat", "d"), **estimates}, title, errors=list(estimates)),
        f"On {sure} of evenings a player loses no more than the worst loss, and never runs out of the bankroll.",
        show(gaps.head(2 * players), _GAPS, "Do uneven hands even out? The best placed player less the worst; exact"),
        f"The gap is {gaps['ev_gap'][0]:.2f} after one deal and {gaps['ev_gap'][1]:.2f} after two. It closes every "
        f"{players} deals, when everyone has had every seat.",
    ]
