"""A scorecard's one scoring average for the whole round, as records of older events give it."""

from collections.abc import Sequence
from typing import NamedTuple

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import InputError, Pick
from quickplay_sim.domain.holes import Hole
from quickplay_sim.domain.text import counted, quoted
from quickplay_sim.files.reading.holes import HoleRow, own_text, summed_by
from quickplay_sim.files.reading.ratings.wording import average_in
from quickplay_sim.files.reading.table import Row, Table

FROM_PAR = (-1.0, 3.5)  # strokes a hole: better than any field has played, and worse than the highest handicap


class Stated(NamedTuple):
    text: str
    places: range  # of the holes that it adds up
    number: int  # of its row in the file
    row: Row | None = None  # None if it stands in text outside the table


def rounding_of(texts: Sequence[str]) -> float:
    """Return half a unit in the last place that any of the figures shows."""
    return 0.5 * 10.0 ** -max([1, *(len(text.replace(",", ".").partition(".")[2]) for text in texts)])


def _fault(table: Table, stated: Stated, cause: str) -> None:
    if stated.row is None:
        table.fault(cause, row=stated.number)
    elif stated.row in table.sums:
        stated.row.fault(cause, "average", [Pick("where", f"{table.title('hole')}!", stated.row.text("hole"))])
    else:
        stated.row.fault(cause, "average")


def _strokes(text: str, holes: Sequence[Hole], *, to_par: bool) -> float:
    """Read an average over some holes. One with a sign is to par, and so is a small one if `to_par`."""
    par = sum(hole.par for hole in holes)
    average = 0.0 if text == "E" else typed.decimal(text, -9999, 9999)
    lowest, highest = (par + len(holes) * bound for bound in FROM_PAR)
    if text == "E" or typed.in_ascii(text)[0] in "+-" or (to_par and average < lowest):
        average += par
    if not lowest <= average <= highest:
        cause = f"no field could average {quoted(text)} on {counted(len(holes), 'hole')} of par {par}"
        raise InputError(f"{cause}: it must be from {lowest:g} to {highest:g}, or to par with its sign")
    return average


def _is_for_the_round(first: HoleRow, others: Sequence[HoleRow]) -> bool:
    """Return whether the first hole's average is the only one, and is too far from its par to be the hole's own."""
    text = typed.in_ascii(first.row.text("average"))
    number = typed.parsed_or_none(typed.decimal, text, -9999, 9999)
    if number is None or not others or not all(typed.is_nothing(each.row.text("average")) for each in others):
        return False
    return abs(number) >= 1 if text[0] in "+-" else number > sum(each.hole.par for each in others if each.hole) / 2 + 8


def _is_beyond_a_nine(stated: Stated, rows: Sequence[HoleRow]) -> bool:
    number = typed.parsed_or_none(typed.decimal, stated.text, 0, 9999) or 0
    return stated.places.stop == len(rows) and number > 0.9 * sum(each.hole.par for each in rows if each.hole)


def take_round_averages(table: Table, rows: Sequence[HoleRow]) -> list[Stated]:
    """Return the averages of the round and its nines. They no longer count as any hole's, or as unused text."""
    everything = range(len(rows))
    found = []
    for row in table.sums:
        if not typed.is_nothing(text := row.text("average")) and (places := summed_by(row, everything)):
            found.append(Stated(text, range(places[0], places[-1] + 1), row.number, row))
    if len(found) == 1 and _is_beyond_a_nine(found[0], rows):  # the last nine's Total may be the round's
        found = [found[0]._replace(places=everything)]
    if _is_for_the_round(rows[0], rows[1:]):
        found.append(Stated(rows[0].row.text("average"), everything, rows[0].row.number, rows[0].row))
        rows[0].row.fill("average", "")
    for number, line in own_text(table):
        if written := average_in(line):
            found.append(Stated(written, everything, number))
            table.account.loose.remove((number, line))
            table.account.rows.add(number)
    return found


def round_average(
    table: Table, found: Sequence[Stated], rows: Sequence[HoleRow], averages: Sequence[float | None], *, to_par: bool
) -> float | None:
    """Check what was found against the holes' own averages, and return the round's if some holes have none."""
    holes = [each.hole for each in rows if each.hole]
    known = {range(place, place + 1): average for place, average in enumerate(averages) if average is not None}
    rounding = dict.fromkeys(known, rounding_of([each.row.text("average") for each in rows]))
    for stated in sorted(found, key=lambda each: len(each.places)):
        parts = _parts(known, stated.places)
        added = sum(known[part] for part in parts)
        rest = [holes[place] for place in stated.places if not any(place in part for part in parts)]
        allowed = sum(rounding[part] for part in parts) + rounding_of([stated.text]) + 1e-9
        if not rest and _is_their_mean(stated, added, holes, to_par):
            continue
        try:
            average = _strokes(stated.text, [holes[place] for place in stated.places], to_par=to_par)
        except InputError as error:
            _fault(table, stated, error.cause)
            return None
        lowest, highest = (sum(hole.par + bound for hole in rest) for bound in FROM_PAR)
        if not lowest - allowed <= average - added <= highest + allowed:
            others = "the other averages add up to" if not rest else f"{counted(len(rest), 'hole')} cannot add that to"
            _fault(table, stated, f"the average is given as {stated.text}, and {others} {added:.2f}")
            return None
        known[stated.places] = average
        rounding[stated.places] = rounding_of([stated.text])
    if None not in averages or not found:
        return None
    parts = _parts(known, range(len(holes)))
    if sum(map(len, parts)) < len(holes):
        _fault(table, found[0], "only one nine has an average: give the other's too, or the round's under Total")
        return None
    return round(sum(known[part] for part in parts), 6)


def _parts(known: dict[range, float], places: range) -> list[range]:
    """Return the longest runs of holes within `places` whose averages are known. None overlaps another."""
    within = [part for part in known if set(part) <= set(places)]
    return [part for part in within if not any(set(part) < set(other) for other in within)]


def _is_their_mean(stated: Stated, added: float, holes: Sequence[Hole], to_par: bool) -> bool:
    """Return whether a row of sums has the mean of its holes' averages, as a spreadsheet's AVERAGE gives it."""
    mean = (added - to_par * sum(holes[place].par for place in stated.places)) / len(stated.places)
    number = typed.parsed_or_none(typed.decimal, stated.text, -9999, 9999)
    return number is not None and abs(number - mean) <= 2 * rounding_of([stated.text])
