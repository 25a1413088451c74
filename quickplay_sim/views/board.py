"""The fairest board, beside the default."""

from quickplay_sim.race.board import BoardResult
from quickplay_sim.views.blocks import Block, show
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "track": ("Track", "d"),
    "win": ("Wins", ".2%"),
    "default_track": ("Default track", "d"),
    "default_win": ("Wins", ".2%"),
}
_BOARDS = {"board": ("Board", ""), "sum_of_squares": ("Sum of squares", ".6f"), "rolls": ("Rolls in a race", ".1f")}


def blocks(result: BoardResult, terms: Terms) -> list[Block]:
    return [
        show(result.golfers, _GOLFERS, f"The fairest board found with no track over {result.longest}; exact"),
        show(result.boards, _BOARDS),
        f"Play it with {terms.track(result.track)}",
    ]
