"""The records on a league's page, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from quickplay_sim.contests.records import Feat, HoleAverage, Kind, Record
from quickplay_sim.domain.text import counted
from quickplay_sim.views.blocks import to_par

MOST_LISTED = 60  # Past this, feats are counted by golfer.
_TITLES = {
    Kind.BEST_ROUND: "Best round",
    Kind.LOW_ROUND: "Low round",
    Kind.FEWEST_STROKES: "Fewest strokes in a round",
    Kind.LOW_TOTAL: "Low total",
    Kind.FEWEST_IN_TOTAL: "Fewest strokes in an event",
    Kind.LOW_NINE: "Low nine",
    Kind.MOST_BIRDIES: "Most birdies in a round",
    Kind.LARGEST_MARGIN: "Largest winning margin",
    Kind.BEST_COMEBACK: "Best comeback",
    Kind.MOST_WINS: "Most wins",
    Kind.BEST_AVERAGE: "Best scoring average",
    Kind.HOLES_IN_ONE: "Holes in one",
    Kind.ALBATROSSES: "Albatrosses",
    Kind.EAGLES: "Eagles",
    Kind.BOGEY_FREE: "Bogey-free rounds",
}
_UNITS = {
    Kind.MOST_BIRDIES: "birdie",
    Kind.LARGEST_MARGIN: "stroke",
    Kind.BEST_COMEBACK: "stroke",
    Kind.MOST_WINS: "win",
}
_LISTS = (Kind.HOLES_IN_ONE, Kind.ALBATROSSES, Kind.EAGLES, Kind.BOGEY_FREE)


class Line(NamedTuple):
    holder: str
    figure: str
    where: str = ""
    event: int | None = None  # its place among the events


class Worded(NamedTuple):
    title: str
    note: str
    lines: list[Line]


def _average(strokes: float, over_par: float) -> str:
    return f"{strokes:.2f} ({over_par:+.2f})" if over_par else f"{strokes:.2f} (E)"


def _figure(record: Record, feat: Feat) -> str:
    kind = record.kind
    if record.rules and record.rules.scoring.is_by_points:
        return counted(int(feat.figure if feat.strokes is None else feat.strokes), "point")
    if feat.strokes is None:
        return counted(int(feat.figure), _UNITS[kind])
    if kind is Kind.BEST_AVERAGE:
        return _average(feat.strokes, feat.figure)
    if len(feat.holes) == 1:
        return f"{feat.strokes} on a par {feat.holes[0].par}"
    return f"{feat.strokes} ({to_par(int(feat.figure))})"


def _where(feat: Feat) -> str:
    parts = []
    if feat.round:
        parts.append(f"round {feat.round}")
    if len(feat.holes) == 1:
        parts.append(f"hole {feat.holes[0].number}")
    elif feat.holes:
        parts.append(f"holes {feat.holes[0].number} to {feat.holes[-1].number}")
    if feat.rounds:
        parts.append(counted(feat.rounds, "round"))
    return ", ".join(parts)


def _note(record: Record) -> str:
    count = len(record.feats)
    parts = []
    if record.kind in (Kind.LOW_TOTAL, Kind.FEWEST_IN_TOTAL):
        parts.append(f"Over {record.rounds} rounds.")
    elif record.kind is Kind.BEST_AVERAGE and record.rounds != 1:
        parts.append(f"Of golfers with {record.rounds} rounds or more.")
    elif record.kind is Kind.BEST_COMEBACK:
        parts.append("How far a winner trailed before the last round.")
    if count > 1:
        parts.append(f"{count:,} in all." if record.kind in _LISTS else f"{count:,} tied.")
    return " ".join(parts)


def worded(record: Record, *, name_format: bool) -> Worded:
    title = _TITLES[record.kind]
    if name_format and record.kind is not Kind.MOST_WINS:
        title += f", {record.rules.format if record.rules else 'gross'}"
    if record.holes:
        title += f", {counted(record.holes, 'hole')}"
    if len(record.feats) <= MOST_LISTED:
        lines = [Line(feat.golfer, _figure(record, feat), _where(feat), feat.event) for feat in record.feats]
        return Worded(title, _note(record), lines)
    counts = Counter(feat.golfer for feat in record.feats).most_common()
    if record.kind in _LISTS:
        return Worded(title, f"{_note(record)} By golfer:", [Line(golfer, f"{count:,}") for golfer, count in counts])
    figure = _figure(record, record.feats[0])
    return Worded(title, f"{figure}. {_note(record)}", [Line(name, counted(count, "time")) for name, count in counts])


def worded_holes(title: str, holes: Sequence[HoleAverage], *, name_course: bool) -> Worded:
    lines = []
    for course, hole, over_par, rounds in holes:
        name = f"{course.title}, hole {hole.number}" if name_course else f"Hole {hole.number}"
        where = f"par {hole.par}, average of {counted(rounds, 'round')}"
        lines.append(Line(name, _average(hole.par + over_par, over_par), where))
    return Worded(title, f"{len(holes):,} tied." if len(holes) > 1 else "", lines)
