"""Signs in a table that its scores are not each golfer's own strokes. Each is refused, with the way out."""

import re
import statistics
from collections import defaultdict

from quickplay_sim.domain.errors import Advice, InputError, Pick
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.files.reading.forms import header_key, is_headed
from quickplay_sim.files.reading.scores.sums import stated_sum
from quickplay_sim.files.reading.table import Row, Table

_SHARED_SCORE = re.compile(r"\b(?:scramble|shamble|ambrose|foursomes|greensomes|(?:best|better)[ -]?ball|4bbb)\b", re.I)
_NET = re.compile(r"\bnett?\b", re.I)
_POINTS = re.compile(r"\b(?:stableford|stbfd|s.?ford|points|pts)\b", re.I)
_NOT_ABOUT_THE_SCORE = "notes? remarks? comments? prizes? awards? won div(ision)? flight class category team"
LABEL_WORDS = 4  # more make a remark, which may speak of anything
MOST_POINTS = 54  # a net birdie on every hole


def _is_said_gross(table: Table) -> bool:
    return any("gross" in header_key(table.title(column)) for column in ("total", "strokes") if table.has(column))


def _could_be_points(table: Table, rows: list[Row]) -> bool:
    """Hole by hole, points are too few to pass for strokes. A leaderboard's total is of several rounds."""
    totals = (stated_sum(row, column) for row in rows for column in ("total", "r1") if table.has(column))
    return any(total and total <= MOST_POINTS for total in totals)


def _names_another_game(table: Table, label: str, rows: list[Row]) -> bool:
    if len(label.split()) > LABEL_WORDS:
        return False
    if _SHARED_SCORE.search(label):
        return True
    has_net_apart = any(is_headed(title, "nett?(score|total)?") for title in table.header)
    is_other = (_NET.search(label) and not has_net_apart) or (_POINTS.search(label) and _could_be_points(table, rows))
    return bool(is_other) and "gross" not in label.lower() and not _is_said_gross(table)


def require_own_strokes(table: Table) -> None:
    """An event's name or a column of the user's own may call a round net, Stableford or a scramble."""
    chosen = {header_key(pick.value) for pick in table.account.picks if pick.argument == "where"}
    for place in [*table.other_places, *(table.places[each] for each in ("event",) if table.has(each))]:
        if is_headed(table.header[place], _NOT_ABOUT_THE_SCORE):
            continue
        by_label = defaultdict(list)
        for row in table.rows:
            by_label[row.at(place)].append(row)
        others = [label for label, rows in by_label.items() if _names_another_game(table, label, rows)]
        others += ["N"] if by_label.keys() == {"G", "N"} else []
        if not (others := [label for label in others if header_key(label) not in chosen]):
            continue
        title, rows = table.header[place], counted(sum(len(by_label[label]) for label in others), "row")
        cause = f"{title} is {listed(others)} in {rows}, and scores must be each golfer's own gross strokes"
        if len(others) == len(by_label):
            raise table.refusal(f"{cause}. If they are, only that column is at fault", [Pick("column", title, "")])
        refusal = table.refusal(cause, [Pick("where", f"{title}!", label) for label in others])
        raise InputError(*refusal.faults, advice=Advice.LEAVE_OUT_THE_COLUMN)


def require_one_total(table: Table) -> None:
    """Of two columns that could be the round's strokes, the one that we would read may be net, or points."""
    if any(pick.argument == "column" and header_key(pick.value) == "total" for pick in table.account.picks):
        return
    for place in table.other_places:
        title, meaning = table.header[place], table.form.meaning(table.header[place])
        if meaning is None or meaning.column != "total" or _is_said_gross(table):
            continue
        pairs = [(stated_sum(row, "total"), row.at(place)) for row in table.rows]
        more = [int(text) - total for total, text in pairs if total and text.isdecimal() and len(text) < 4]
        gap = statistics.median(more or [0])
        if gap > 0 or (gap < 0 and "gross" in header_key(title)):
            cause = f"{table.title('total')} and {title} differ, and either could be a round's gross strokes"
            raise table.refusal(cause, [Pick("column", title, "total")], table.number)
