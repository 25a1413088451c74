"""Telling rounds of nine holes from those of 18, and a back nine from a front one, for building golfers."""

import itertools
import statistics
from collections.abc import Collection, Mapping, Sequence

from quickplay_sim.domain import typed
from quickplay_sim.domain.names import name_key
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.records import EIGHTEEN_HOLES
from quickplay_sim.domain.text import grouped, listed, spans
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.scores.ratings import MOST_FOR_NINE, rating_and_slope
from quickplay_sim.files.reading.table import Row, Table

BACK = 10  # the first hole of a back nine
LEAST_NINE = 27  # strokes, on a course of par 3s
TOTALS = {9: (18, 79), 18: (45, 250)}  # what a round of so many holes can take
SHORT_COURSE = 62  # a rating or a par of 18 holes
HALF = (0.4, 0.68)  # of a golfer's usual 18 holes, for one of their nines
MOST_TO_SPLIT = 0.62  # and for their usual low total, if it is to show that they play both
USUAL_HALF = (0.45, 0.57)  # and for the usual one of many. Points come to less, and part rounds to anything.
PLAIN_SHARE = 0.05  # of the rounds. Fewer of another length are likelier to be slips or part rounds.
# A golfer who usually takes this many could be playing either length, among rounds that are mostly of 9 or of 18.
IN_DOUBT = {9: (60, 80), 18: (56, 62)}
LIKELIER_EIGHTEEN = 70  # strokes, which settle that doubt if others have played both lengths
_FRONT = "(front|first|1st)(9|nine) front f9? out h19 (holes)?1to9"
_BACK = "(back|second|2nd)(9|nine) back b9? in h1018 (holes)?10to18"
_WHOLE = "h18 18holes? both full all"
_ADD_A_COLUMN = "add a column holes, with 9 or 18 for each round"


def _holes_in(text: str) -> int | None:
    if matches(text, f"h9 9holes? nine {_FRONT} {_BACK}") and text.upper() != "F":  # F is for finished
        return 9
    return 18 if matches(text, _WHOLE) else None


def choose_holes(table: Table) -> None:
    """Use a column that gives each total's holes, if most are 9 or 18. Leave out the rounds of any other number."""
    texts = [row.text("holes") for row in table.rows if not typed.is_nothing(row.text("holes"))]
    if 2 * sum(_holes_in(text) is not None for text in texts) <= len(texts):
        table.ignore("holes")
        return
    for row in table.take_rows(lambda row: not (typed.is_nothing(row.text("holes")) or _holes_in(row.text("holes")))):
        row.leave_out(f"{table.title('holes')} is not 9 or 18")


def choose_nines(table: Table) -> None:
    """Use a column that says Front or Back, whatever its heading is."""
    for index, title in table.other_columns("holes", "layout", "course").items():
        texts = {text for row in table.rows if not typed.is_nothing(text := row.at(index))}
        sides = {text for text in texts if not matches(text, _WHOLE)}
        has_back = any(matches(text, _BACK) for text in sides)
        has_front = any(matches(text, _FRONT) for text in sides)
        is_plain = (has_back and has_front) or any(matches(text, "(front|back).*") for text in sides)
        if is_plain and all(matches(text, f"{_FRONT} {_BACK} h9") for text in sides):
            table.indexes["nine"] = index
            table.account.used.setdefault(index, "nine")
            return
        if matches(title, "(first|start(ing)?)(hole|tee)") and texts == {"1", str(BACK)} and not table.has("h10"):
            table.use(index, "nine")
            return


def first_hole(row: Row) -> int:
    """Return the hole that a row says that its nine began at."""
    return BACK if row.text("nine") and matches(row.text("nine"), f"{_BACK} h10") else 1


def nine_played(texts: Sequence[str]) -> slice | None:
    """Return the half of 18 holes that has scores, if the other half is simply empty."""
    for played, other in itertools.permutations((slice(0, 9), slice(9, 18))) if len(texts) == 18 else ():
        is_empty = all(typed.is_nothing(text) or not text.strip("0.,") for text in texts[other])
        if is_empty and not any(map(typed.is_no_score, texts[played])):
            return played
    return None


def scratch_score(row: Row) -> float | None:
    return rating_and_slope(row)[0] or row.whole("par")


def _stated(row: Row, total: int) -> int | None:
    """Return a round's holes if its row shows them. An ordinary rating does not, as it is often given for a nine."""
    if holes := row.text("holes") and _holes_in(row.text("holes")):
        if not TOTALS[holes][0] <= total <= TOTALS[holes][1]:
            row.fault(f"{total} is not a likely total for {holes} holes", "total")
        return holes
    scratch = scratch_score(row)
    if scratch and scratch <= MOST_FOR_NINE:
        return 9 if total <= 2 * scratch else 18
    return 18 if scratch and scratch < SHORT_COURSE and total > 0.9 * scratch else None


def _split(totals: Sequence[int]) -> tuple[int, float] | None:
    """If one golfer's totals are too far apart to be of one length, return the least and the usual long one."""
    gaps = {high / low: high for low, high in itertools.pairwise(sorted(totals)) if high >= IN_DOUBT[18][1]}
    if not gaps:
        return None
    least = gaps[max(gaps)]
    usual = statistics.median(total for total in totals if total >= least)
    short = statistics.median([total for total in totals if total < least] or [usual])
    return (least, usual) if short <= MOST_TO_SPLIT * usual else None


def _guessed(totals: Mapping[Row, int], mostly: int) -> tuple[dict[Row, int | None], dict[Row, float]]:
    """Return each round's holes as its golfer's totals show them, and short rounds as shares of their long ones."""
    holes: dict[Row, int | None] = {}
    shares: dict[Row, float] = {}
    low, high = IN_DOUBT[mostly]
    for rows in grouped(totals, lambda row: name_key(row.text("golfer"))).values():
        own = [totals[row] for row in rows]
        if split := _split(own):
            least, usual = split
            shares |= {row: totals[row] / usual for row in rows if totals[row] < least}
            if statistics.median_high(own) < least:  # their nines are then the better guide
                usual = 2 * statistics.median(total for total in own if total < least)
            # Any other short round is judged with the long ones, as a part of one.
            holes |= {row: 9 if row in shares and HALF[0] <= totals[row] / usual <= HALF[1] else 18 for row in rows}
        else:
            usual = statistics.median(own)
            holes |= dict.fromkeys(rows, 9 if usual < low else 18 if usual >= high else None)
    return holes, shares


def _refuse_points(table: Table, nines: Mapping[Row, int], shares: Sequence[float]) -> None:
    """Refuse short totals that are not half of their golfers' long ones, or that usually beat half of the rating."""
    over = [total - rating / 2 for row, total in nines.items() if (rating := rating_and_slope(row)[0])]
    are_halves = len(shares) < 3 or USUAL_HALF[0] <= statistics.median(shares) <= USUAL_HALF[1]
    if not are_halves or (over and statistics.median(over) < 0):
        cause = "the low totals could be nine holes, points or part rounds"
        raise table.refusal(f"{cause}: give gross strokes, and {_ADD_A_COLUMN}")


def _remark_on_guesses(table: Table, totals: Mapping[Row, int], guessed: Mapping[Row, int | None]) -> None:
    for row in (row for row, holes in guessed.items() if holes is None):
        row.fault(f"{totals[row]} could be for 9 holes or 18, and the table has both: {_ADD_A_COLUMN}", "total")
    if rows := {row.number for row, holes in guessed.items() if holes == 9}:
        table.add_notice(Code.READ_AS, theirs=f"the low total in row {listed(spans(rows))}", ours="nine holes")


def lengths(table: Table, totals: Mapping[Row, int], withdrawn: Collection[Row]) -> dict[Row, int]:
    """Return each total's holes, or nothing if the table neither shows them nor mixes nines with eighteens."""
    stated = {row: holes for row, total in totals.items() if (holes := _stated(row, total))}
    whole = {row: total for row, total in totals.items() if total >= LEAST_NINE and row not in withdrawn}
    mostly = 18 if statistics.median_high(whole.values() or [0]) >= EIGHTEEN_HOLES else 9
    guessed, shares = _guessed(whole, mostly)
    known = list((guessed | stated).values())
    is_shown = bool(stated or table.values("rating") or table.values("slope"))
    least = 1 if is_shown or len(table.values("golfer")) == 1 else max(2, PLAIN_SHARE * len(known))
    is_mixed = min(max(known.count(9), len(shares)), known.count(18)) >= least
    if not (is_mixed or is_shown):
        return {}
    guessed = {row: holes if is_mixed else mostly for row, holes in guessed.items() if row not in stated}
    guessed |= {row: 18 for row, holes in guessed.items() if holes is None and totals[row] >= LIKELIER_EIGHTEEN}
    if guessed:
        nines = {row: totals[row] for row, holes in guessed.items() if holes == 9}
        _refuse_points(table, nines, [share for row, share in shares.items() if row in guessed])
    _remark_on_guesses(table, totals, guessed)
    others = 18 if is_mixed else mostly  # what a part round is judged as
    return {row: stated.get(row) or guessed.get(row) or others for row in totals}
