"""The ratings that fit best."""

from quickplay_sim.checking.ratings import TOLERANCE, RateResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms
from quickplay_sim.views.written import wrote

_GOLFERS = {
    "golfer": ("Golfer", ""),
    "rounds": ("Rounds", ",d"),
    "qp": ("QP", "d"),
    "best_qp": ("Best QP", "d"),
    "nearest_qp": ("Nearest", "d"),
    "low": ("Fits from", "d"),
    "high": ("to", "d"),
    "difference": ("Out by now", "+z.2f"),
    "best_difference": ("At best", "+z.2f"),
    "misrated": ("", "misrated"),
}


def blocks(result: RateResult, terms: Terms) -> list[Block]:
    golfers = result.golfers
    if golfers["rounds"].isna().all():
        golfers = golfers.drop(columns=["rounds", "nearest_qp"])
        rule = f"A rating fits if Quick Play then scores within {TOLERANCE} strokes a round of the reference."
    else:
        rule = (
            "Nearest is the rating that comes closest to the golfer's rounds, and the range holds those within their "
            "90% interval. A rating changes only where luck cannot explain its miss."
        )
    note = f"{rule} Differences are Quick Play less the reference."
    return [show(golfers, _GOLFERS, errors=["difference"]), note, wrote(result.files)]
