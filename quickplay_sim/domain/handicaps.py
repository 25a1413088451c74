"""The World Handicap System's scales. An index better than scratch is negative, and is written with a plus."""

BEST_INDEX = -10.0
WORST_INDEX = 54.0
SLOPES = (55, 155)
STANDARD_SLOPE = 113
RATING_FROM_PAR = (-1.0, 0.75)  # how far a course's rating may be from its par, in strokes a hole


def index_text(index: float) -> str:
    return f"+{-index:.1f}" if round(index, 1) < 0 else f"{abs(index):.1f}"


def rating_bounds(par: int, holes: int) -> tuple[float, float]:
    return par + holes * RATING_FROM_PAR[0], par + holes * RATING_FROM_PAR[1]
