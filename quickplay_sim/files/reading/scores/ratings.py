"""What a round's row says beside its score, for building golfers: tees, rating, slope and handicap."""

import re
import statistics
from typing import Any

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.handicaps import SLOPES
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.indexes import check_signs, choose_handicaps, has_no_index, index_in
from quickplay_sim.files.reading.table import Row, Table

FIGURES = ("rating", "slope", "handicap")  # each is of a whole round
RATINGS = (20, 90)  # of nine holes or 18
MOST_FOR_NINE = 45  # a rating or a par. Even 18 par 3s have more.
_START = re.compile(r"1?[0-9](?:st|nd|rd|th|[AB])?|[0-9]{1,2}[:.][0-9]{2}.*")  # a hole or a time


def _rating(text: str) -> float:
    return typed.decimal(text, *RATINGS)


def _slope(text: str) -> int:
    slope = typed.whole(text, 0, 9999)
    if not SLOPES[0] <= slope <= SLOPES[1]:
        raise InputError(f"a slope of {slope} is out of range: it must be from {SLOPES[0]} to {SLOPES[1]}")
    return slope


def _pair(text: str) -> tuple[float, int]:
    """Read `71.2/128`, or the same the other way round."""
    parts = [part.strip() for part in text.split("/")]
    if len(parts) != 2:
        raise InputError(f"{quoted(text)} is not a rating and a slope, such as 71.2/128")
    rating, slope = sorted(parts, key=lambda part: (part.isdecimal(), typed.decimal(part, 0, 9999)))
    return _rating(rating), _slope(slope)


def rating_and_slope(row: Row) -> tuple[float | None, int | None]:
    rating = slope = None
    for column in ("rating", "slope"):
        text = row.text(column)
        if typed.is_nothing(text) or not text.strip("0.,/-– "):
            continue
        if "/" in text:
            rating, slope = row.read(column, _pair) or (None, None)
        elif column == "rating":
            rating = row.read(column, _rating)
        else:
            slope = row.read(column, _slope)
    return rating, slope


def ignore_other_ratings(table: Table) -> None:
    """Ignore a plain Rating that is not a course's, such as a golfer's or a number of stars."""
    if not table.has("rating") or table.has("slope") or header_key(table.title("rating")) != "rating":
        return
    texts = [text for text in table.values("rating") if not typed.is_nothing(text)]
    fits = [bool(typed.parsed_or_none(_pair if "/" in text else _rating, text)) for text in texts]
    if fits and statistics.fmean(fits) < 0.5 and "rating" not in table.picked("column"):
        table.ignore("rating", "not a course rating")


def _is_for_the_course(table: Table) -> bool:
    """Return whether a plain Handicap is the strokes that were received: whole numbers, beside a net score."""
    has_net = any(matches(title, "nett?(score|total)? strokesreceived") for title in table.header)
    return has_net and not any(mark in text for text in table.values("handicap") for mark in ".,")


def _choose_indexes(table: Table) -> None:
    """Keep a column of handicap indexes. Golfers are built without it, so whatever is wrong with it only loses it."""
    kind = choose_handicaps(table)
    is_doubtful = kind == "handicap" and "handicap" not in table.picked("column")
    if kind == "course handicap" or (is_doubtful and _is_for_the_course(table)):
        table.ignore("handicap", "a handicap for the course, and not an index")
    elif kind:
        try:
            for text in table.values("handicap"):
                if not has_no_index(text):
                    index_in(text)
            check_signs(table)
        except InputError as error:
            table.ignore("handicap", error.cause)


def choose_figures(table: Table) -> None:
    ignore_other_ratings(table)
    _choose_indexes(table)
    if table.has("tees") and all(map(_START.fullmatch, table.values("tees"))):
        table.ignore("tees", "where or when a round began")
    if table.has("total") and header_key(table.title("total")).startswith(("adj", "ags")):
        ours = "gross strokes, though it leaves out the worst of a bad hole"
        table.add_notice(Code.READ_AS, theirs=table.title("total"), ours=ours)


def figures_of(row: Row, holes: int | None, par: int | None) -> dict[str, Any]:
    """Return a row's figures, by a scorecard's names for them. The rating is made that of the holes played."""
    rating, slope = rating_and_slope(row)
    par = par or row.whole("par")
    if holes == 9:
        rating = rating / 2 if rating and rating > MOST_FOR_NINE else rating
        par = None if par and par > MOST_FOR_NINE else par  # the two nines may differ
    elif holes == 18:  # a course of nine holes is played twice
        rating = rating * 2 if rating and rating <= MOST_FOR_NINE else rating
        par = par * 2 if par and par <= MOST_FOR_NINE else par
    handicap = None if has_no_index(row.text("handicap")) else index_in(row.text("handicap"))
    return {"rating": rating, "slope": slope, "par": par, "handicap": handicap}
