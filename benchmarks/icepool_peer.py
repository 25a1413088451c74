"""Quick Play in icepool, written from the rules alone: the outside check, and the solver's peer for speed."""

from collections import Counter

from icepool import Die, d6

REROLLS = {
    "": Die([0]),
    "!": (3 @ d6).map(lambda total: -(total == 18)),
    "*": (2 @ d6).map(lambda total: -(total == 12)),
    "+": d6.map(lambda first: d6.map(lambda second: 2 if first == second == 4 else int(3 in (first, second)))),
}


def round_die(course, card, letters):
    """One golfer's round with these letters in effect."""
    total = Die([0])
    for hole in course.holes:
        results = Counter()
        for column, readings in enumerate(card.columns):
            cells = {r: span.cell for span in hole.card.columns[column] for r in range(span.low, span.high + 1)}
            for cell in map(cells.get, readings):
                strokes = cell.number
                if cell.test:
                    strokes = hole.par - (cell.test == "X") + (card.qp < cell.number)
                strokes += sum(1 if letter.islower() else -1 for letter in cell.letters if letter in letters)
                results[strokes, cell.mark] += 1
        total += Die([REROLLS[mark] + strokes for strokes, mark in results], times=list(results.values()))
    return total


def rolled_round_die(course, card):
    """The same with the course condition and wind rolled, once for the round."""
    ground, wind = (
        [row for row in course.conditions.rows if row.kind == kind and row.faces]
        for kind in ("Course Condition", "Wind")
    )
    days = [(g.letter + w.letter, len(g.faces) * len(w.faces)) for g in ground for w in wind]
    return Die([round_die(course, card, letters) for letters, _ in days], times=[ways for _, ways in days])
