"""The words for the notices about designing, mending and comparing courses."""

from collections.abc import Callable, Sequence

from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import listed
from quickplay_sim.views.terms import Terms


def _more_than_cells(terms: Terms, pars: Sequence[int], conditions: bool) -> str:
    differences = [f"the par of hole {listed(pars)}"] if pars else []
    if conditions:
        differences.append("their conditions tables, of which only the shared conditions are listed")
    return f"The two versions also differ in {' and in '.join(differences)}."


WORDINGS: dict[Code, Callable[..., str]] = {
    Code.LONGER_CARDS: lambda terms, was, now: (
        f"The longest card goes from {was} rows to {now}. {terms.argument('rows')} limits that, and "
        f"{terms.call('mend')} keeps a card's own style."
    ),
    Code.CONDITIONS_FROM_LIKE: lambda terms, like: (
        f"The conditions table is that of {like}, and not the scorecard's own."
    ),
    Code.SOME_AVERAGES_MISSING: lambda terms, holes: (
        f"Hole {listed(holes)} has no average, and rests on par and yards."
    ),
    Code.TARGET_MISSED: lambda terms, holes, allowed: (
        f"No card came within {allowed} strokes of the target on hole {listed(holes)}. More rows, or golfers with more "
        "different readings, give finer steps."
    ),
    Code.UNLIKE: lambda terms, like, gaps, letters: (
        f"The cards could not follow {like} closely: golfers' gaps are out by {gaps:.2f} strokes a round (root mean "
        f"square), and a letter's worth by up to {letters:.2f}."
    ),
    Code.NOTHING_TO_MEND: lambda terms, holes, allowed: (
        f"Hole {listed(holes)} is within {allowed} strokes already, or within luck."
    ),
    Code.NOT_MENDED: lambda terms, holes, allowed: (
        f"A few edits cannot bring hole {listed(holes)} within {allowed} strokes. {terms.call('calibrate')} can "
        "rewrite it, with the other holes locked."
    ),
    Code.MORE_THAN_HOLES: lambda terms: (
        f"No hole is flagged, and yet the round or some golfers are out. {terms.call('calibrate')} fits those."
    ),
    Code.MORE_THAN_CELLS: _more_than_cells,
}
