"""The wording of golfers side by side."""

from quickplay_sim.checking.compare import CompareResult
from quickplay_sim.views.blocks import Block, TextTable, show
from quickplay_sim.views.terms import Terms

SIDE_BY_SIDE = 6  # golfers
_GAP_PARTS = {"card_gap": ("From card", "+z.2f"), "rating_gap": ("From rating", "+z.2f")}
_GOLFERS = {
    "rank": ("", "d"),
    "golfer": ("Golfer", ""),
    "qp": ("QP", "d"),
    "mean": ("Mean", ".2f"),
    "gap": ("Behind", "+z.2f"),
    **_GAP_PARTS,
    "step_up": ("QP +1", "+z.3f"),
    "step_down": ("QP -1", "+z.3f"),
    "best_qp": ("Best QP", ".0f"),
    "misrated": ("", "misrated"),
}
_PAIRS = {
    "a": ("A", ""),
    "b": ("B", ""),
    "win": ("A wins", ".1%"),
    "tie": ("Tie", ".1%"),
    "loss": ("B wins", ".1%"),
    "gap": ("A less B", "+z.2f"),
    **_GAP_PARTS,
}


def golfers(result: CompareResult) -> TextTable:
    return show(result.golfers, _GOLFERS, "Ranked by mean round; exact")


def _by_rating(result: CompareResult) -> TextTable:
    means = {str(place): (name, ".2f") for place, name in enumerate(result.by_qp)}  # a golfer may be named "qp"
    table = result.by_qp.set_axis(list(means), axis=1).reset_index()
    return show(table, {"qp": ("QP", "d"), **means}, "Mean round at each rating")


def pairs(result: CompareResult, terms: Terms, title: str) -> Block:
    if result.pairs.empty:
        return f"Name two or more golfers with {terms.argument('golfer')} for their head-to-head chances."
    return show(result.pairs, _PAIRS, f"{title}, under the same conditions")


def blocks(result: CompareResult, terms: Terms) -> list[Block]:
    by_rating = _by_rating(result) if len(result.golfers) <= SIDE_BY_SIDE else ""
    return [golfers(result), by_rating, pairs(result, terms, "Head to head over one round")]
