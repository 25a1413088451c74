"""What the modifiers are worth."""

from typing import Any

import pandas as pd

from quickplay_sim.scoring.worth import ModifierKind, WorthResult
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.results import named
from quickplay_sim.views.terms import Terms

NONE_FOUND = "The hole cards have no letters, marks or rating tests."
MEASURED_FROM = (
    "A letter in effect is set against no letter, a mark against the same cells without it, and a rating test as "
    "rated against always failing."
)
_MEANINGS = {
    "!": "6-6-6 saves one",
    "*": "6-6 saves one",
    "+": "a 3 adds one, 4-4 two",
    "X": "birdie or par",
    "x": "par or bogey",
}
_STROKES = "+z.4f"  # a lone ! is worth under a thousandth
_MODIFIERS = {
    "modifier": ("Modifier", ""),
    "meaning": ("Meaning", ""),
    "strokes": ("Strokes", _STROKES),
    "lowest": ("Lowest", _STROKES),
    "highest": ("Highest", _STROKES),
    "throws": ("Throws", ".2f"),
    "in_effect": ("In effect", ".0%"),
    "as_played": ("As played", _STROKES),
}


def about(result: WorthResult) -> dict[str, Any]:
    return named(result.inputs)


def data(result: WorthResult) -> dict[str, Any]:
    return {"modifiers": result.modifiers, "golfers": result.golfers}


def frame(result: WorthResult) -> pd.DataFrame:
    return result.golfers if result.show_golfers else result.modifiers


def meanings(result: WorthResult) -> list[str]:
    def of_letter(letter: str) -> str:
        return " or ".join(f"{row.name} {row.kind.lower()}" for row in result.conditions if row.letter == letter)

    rows = zip(result.modifiers["modifier"], result.modifiers["kind"])
    return [of_letter(name) if kind == ModifierKind.LETTER else _MEANINGS[name] for name, kind in rows]


def modifiers(result: WorthResult) -> TextTable:
    title = "The change to the field's mean round; exact"
    return show(result.modifiers.assign(meaning=meanings(result)), _MODIFIERS, title)


def strokes_by_golfer(result: WorthResult) -> pd.DataFrame:
    """A row for each golfer, and a column for each modifier."""
    count = len(result.modifiers)
    names = pd.MultiIndex.from_frame(result.golfers[["golfer", "qp"]][::count])
    return pd.DataFrame(result.golfers["strokes"].to_numpy().reshape(-1, count), names, result.modifiers["modifier"])


def _golfers(result: WorthResult) -> TextTable:
    table = strokes_by_golfer(result)
    rows = [
        [golfer, str(qp), *(formatted(strokes, _STROKES) for strokes in row)]
        for (golfer, qp), row in zip(table.index, table.to_numpy())
    ]
    return TextTable(
        "Strokes by golfer", ["Golfer", "QP", *table.columns], rows, [True] + [False] * (table.shape[1] + 1)
    )


def blocks(result: WorthResult, terms: Terms) -> list[Block]:
    if result.modifiers.empty:
        return [NONE_FOUND]
    columns = (
        "Lowest and highest are among the golfers. Throws is how many holes of a round land on it. As played is its "
        "strokes times the share of rounds in which it is in effect."
    )
    shown: list[Block] = [modifiers(result), MEASURED_FROM, columns]
    return [*shown, _golfers(result)] if result.show_golfers else shown
