"""What the modifiers are worth."""

from quickplay_sim.scoring.worth import ModifierKind, WorthResult
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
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


def meanings(result: WorthResult) -> list[str]:
    def of_letter(letter: str) -> str:
        return " or ".join(f"{row.name} {row.kind.lower()}" for row in result.conditions if row.letter == letter)

    rows = zip(result.modifiers["modifier"], result.modifiers["kind"])
    return [of_letter(name) if kind == ModifierKind.LETTER else _MEANINGS[name] for name, kind in rows]


def modifiers(result: WorthResult) -> TextTable:
    title = "The change to the field's mean round; exact"
    return show(result.modifiers.assign(meaning=meanings(result)), _MODIFIERS, title)


def _golfers(result: WorthResult) -> TextTable:
    names = result.modifiers["modifier"].tolist()
    golfers = result.golfers[:: len(names)]  # each has a row for every modifier
    by_golfer = result.golfers["strokes"].to_numpy().reshape(-1, len(names))
    rows = []
    for golfer, qp, strokes in zip(golfers["golfer"], golfers["qp"], by_golfer):
        rows.append([golfer, str(qp), *(formatted(each, _STROKES) for each in strokes)])
    return TextTable("Strokes by golfer", ["Golfer", "QP", *names], rows, [True] + [False] * (len(names) + 1))


def blocks(result: WorthResult, terms: Terms) -> list[Block]:
    if result.modifiers.empty:
        return [NONE_FOUND]
    columns = (
        "Lowest and highest are among the golfers. Throws is how many holes of a round land on it. As played is its "
        "strokes times the share of rounds in which it is in effect."
    )
    shown: list[Block] = [modifiers(result), MEASURED_FROM, columns]
    return [*shown, _golfers(result)] if result.show_golfers else shown
