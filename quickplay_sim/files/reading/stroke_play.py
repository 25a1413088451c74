"""Refusing scores that are not each golfer's own gross strokes."""

import re
import statistics
from collections.abc import Iterable

from quickplay_sim.domain import typed
from quickplay_sim.domain.errors import Advice, Pick
from quickplay_sim.domain.records import EIGHTEEN_HOLES, Scorecard
from quickplay_sim.domain.text import counted, grouped, listed
from quickplay_sim.files.reading.forms import header_key, matches
from quickplay_sim.files.reading.table import Row, Table

TEAM_FORMATS = "scramble|shamble|foursomes|greensomes|(?:best|better)[ -]?ball"
# Scores are refused only where a side shares one. Golfers in a four-ball or at skins do record their own strokes.
_SHARED_SCORE = re.compile(rf"\b(?:{TEAM_FORMATS}|ambrose|4bbb)\b", re.I)
_NET = re.compile(r"\bnett?\b", re.I)
_POINTS = re.compile(r"\b(?:stableford|stbfd|s.?ford|points|pts)\b", re.I)
_NOT_ABOUT_THE_SCORE = "notes? remarks? comments? prizes? awards? won div(ision)? flight class category team"
LABEL_WORDS = 4  # more make a remark, which may speak of anything
MOST_POINTS = 54  # a net birdie on every hole
USUAL_RATING = 71
MOST_UNDER_HANDICAP = 6  # strokes in 18 holes. A usual round is about three over.
FEWEST_TO_JUDGE = 3  # rounds


def _is_headed_gross(table: Table) -> bool:
    return any("gross" in header_key(table.title(column)) for column in ("total", "strokes") if table.has(column))


def _could_be_points(table: Table, rows: list[Row]) -> bool:
    """Return whether any total is low enough for points. A leaderboard is judged by its first round."""
    totals = (row.whole(column) for row in rows for column in ("total", "r1") if table.has(column))
    return any(total and total <= MOST_POINTS for total in totals)


def _names_another_format(table: Table, label: str, rows: list[Row]) -> bool:
    if len(label.split()) > LABEL_WORDS:
        return False
    if _SHARED_SCORE.search(label):
        return True
    is_net = _NET.search(label) and not any(matches(title, "nett?(score|total)?") for title in table.header)
    is_points = _POINTS.search(label) and _could_be_points(table, rows)
    return bool(is_net or is_points) and "gross" not in label.lower() and not _is_headed_gross(table)


def require_own_strokes(table: Table, net: bool = False) -> None:
    """Refuse rounds that an event's name, or a column of the user's own, calls net, Stableford or a scramble.

    An event that is played `net` may say so in its name.
    """
    for index, title in table.other_columns("event").items():
        if matches(title, _NOT_ABOUT_THE_SCORE):
            continue
        by_label = grouped(table.rows, lambda row: row.at(index))  # noqa: B023
        others = [label for label, rows in by_label.items() if _names_another_format(table, label, rows)]
        if net and index == table.indexes.get("event"):
            others = [label for label in others if _names_another_format(table, _NET.sub("", label), by_label[label])]
        if by_label.keys() == {"G", "N"}:
            others.append("N")
        if not (others := [label for label in others if header_key(label) not in table.picked("where")]):
            continue
        count = counted(sum(len(by_label[label]) for label in others), "row")
        cause = f"{title} is {listed(others)} in {count}, and scores must be each golfer's own gross strokes"
        if len(others) == len(by_label):
            raise table.refusal(f"{cause}. If they are, only that column is at fault", [Pick("column", title, "")])
        way_out = [Pick("where", f"{title}!", label) for label in others]
        raise table.refusal(cause, way_out, advice=Advice.LEAVE_OUT_THE_COLUMN)


def require_one_total(table: Table) -> None:
    """Refuse two columns that could be the round's strokes, if the one that we would read may be net or points."""
    if "total" in table.picked("column") or _is_headed_gross(table):
        return
    for index, title in table.other_columns().items():
        if table.form.column_for(title) == "total":
            pairs = [(row.whole("total"), row.at(index)) for row in table.rows]
            gap = statistics.median(
                [int(text) - total for total, text in pairs if total and typed.is_number(text, 3)] or [0]
            )
            if gap > 0 or (gap < 0 and "gross" in header_key(title) and not matches(title, "adj.*")):
                cause = f"{table.title('total')} and {title} differ, and either could be a round's gross strokes"
                raise table.refusal(cause, [Pick("column", title, "total")], table.header_row)


def require_gross_for_handicaps(table: Table, cards: Iterable[Scorecard]) -> None:
    """Refuse totals that are far too low for the handicaps beside them, as net scores and points are."""
    if "total" in table.picked("column") or _is_headed_gross(table) or table.original:
        return
    rated = [card for card in cards if card.handicap is not None]
    mostly = 18 if statistics.median_high([sum(card.strokes) for card in rated] or [0]) >= EIGHTEEN_HOLES else 9
    under = []
    for card in rated:
        share = (card.holes or mostly) / 18
        scratch = card.rating or card.par or USUAL_RATING * share
        under.append((card.handicap or 0) + (scratch - sum(card.strokes)) / share)
    if len(under) >= FEWEST_TO_JUDGE and statistics.median(under) > MOST_UNDER_HANDICAP:
        title = table.title("total")
        cause = f"{title} is too low for these handicaps, and may be net scores or points. If it is gross, say so"
        raise table.refusal(cause, [Pick("column", title, "total")], table.header_row)
