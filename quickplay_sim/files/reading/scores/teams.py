"""Rows among scores that are worked out from golfers' own: a side's better ball, or a golfer's net score or putts."""

import operator
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.text import fold
from quickplay_sim.files.reading.forms import is_headed
from quickplay_sim.files.reading.layouts.captions import is_like_a_name
from quickplay_sim.files.reading.table import Row, Table

_BETWEEN_PARTNERS = re.compile(r"[/&+]|\band\b", re.I)
_OF_A_SIDE = re.compile(r"\b(?:team|best|better|ball|bb|pair|side)\b", re.I)
_NOT_STROKES = re.compile(r"(.+?)\W+(?:net|nett|putts|points|pts|stableford|to par)\W*", re.I)
_OF_THE_DAY = ".*(average|avg) mean low(est)?(nett?|gross) blind css sss pcc (course)?(par|rating) slope"
_TEAM = re.compile(r"team \S+|.+ team", re.I)
LARGEST_SIDE = 4
LARGEST_DAY = 200  # rows. Sides with names of their own are looked for in a league, and not in a larger field.
TELLING_HOLES = 9  # on fewer, a golfer's card may well be the best of their neighbours' by chance

Day = dict[str, list[int]]  # scores by name


def _words(name: str) -> set[str]:
    return set(map(fold, re.findall(r"\w+", name)))


def _names_partners(label: str, golfers_words: Collection[str]) -> bool:
    parts = _BETWEEN_PARTNERS.split(label)
    return len(parts) > 1 and all(not _words(part).isdisjoint(golfers_words) for part in parts)


def _is_best_of_those_above(scores: Sequence[Sequence[int] | None], place: int) -> bool:
    """Of two to four rows in a run, which ends with the one above or with the other side's."""
    for end in range(place, max(place - LARGEST_SIDE, 1), -1):
        for start in range(max(end - LARGEST_SIDE, 0), end - 1):
            side = list(filter(None, scores[start:end]))
            if len(side) > 1 and scores[place] == (best := list(map(min, *side))):
                return all(sum(map(operator.ne, best, partner)) > 1 for partner in side)  # or it tells nothing
    return False


def _scores(row: Row, holes: Sequence[str]) -> list[int] | None:
    texts = [row.text(hole) for hole in holes]
    return list(map(int, texts)) if all(text.isdecimal() and len(text) < 3 for text in texts) else None


def _better_balls(rows: Sequence[Row], holes: Sequence[str], labels: Collection[str]) -> set[str]:
    """Those of the labels whose every row is a side's best score on each hole."""
    scores = [_scores(row, holes) for row in rows]
    places = defaultdict(list)
    for place, row in enumerate(rows):
        places[row.text("golfer")].append(place)
    return {label for label in labels if all(_is_best_of_those_above(scores, place) for place in places[label])}


def _could_be_partners(days: Sequence[Day], side: str) -> set[str]:
    """Those who played on all these days, and never beat the side on a hole."""
    partners = days[0].keys() - {side}
    for day in days:
        partners = {name for name in partners if name in day and all(map(operator.ge, day[name], day[side]))}
    return partners


def _standing_sides(rows: Sequence[Row], holes: Sequence[str], labels: Collection[str]) -> set[str]:
    """Those of the labels that score the best of the same few golfers on every hole, day after day."""
    days: dict[tuple[str, ...], Day] = defaultdict(dict)
    for row in rows:
        if scores := _scores(row, holes):
            days[tuple(map(row.text, ("event", "year", "date", "round")))][row.text("golfer")] = scores
    played = defaultdict(list)
    for day in (day for day in days.values() if len(day) <= LARGEST_DAY):
        for name in day:
            played[name].append(day)
    sides = set()
    for label in (label for label in labels if len(played[label]) > 1):
        partners = _could_be_partners(played[label], label)
        if 1 < len(partners) <= LARGEST_SIDE and all(_is_best_of(day, label, partners) for day in played[label]):
            sides.add(label)
    return sides


def _is_best_of(day: Day, side: str, partners: Collection[str]) -> bool:
    cards = [day[name] for name in partners]
    return day[side] not in cards and day[side] == list(map(min, *cards))


def leave_out_other_rows(table: Table, holes: Sequence[str], golfers: Golfers | None) -> None:
    """`holes` are the columns of scores, if the table has them. Anyone with a card is a golfer."""
    names = table.values("golfer")
    labels = [name for name in names if name not in (golfers or ())]
    words = set().union(*(_words(name) for name in names if not _BETWEEN_PARTNERS.search(name)))
    spelled = set(map(fold, names))
    others = {label for label in labels if _names_partners(label, words)}
    others |= {label for label in labels if (match := _NOT_STROKES.fullmatch(label)) and fold(match[1]) in spelled}
    others |= {label for label in labels if not holes and is_headed(label, _OF_THE_DAY)}
    if not holes and not all(map(_TEAM.fullmatch, names)):  # totals cannot show whose better ball they are
        others |= set(filter(_TEAM.fullmatch, labels))
    is_a_card = table.form.only_in_layouts  # on which a side may be called anything
    doubtful = [label for label in labels if _OF_A_SIDE.search(label) or (is_a_card and not is_like_a_name(label))]
    if doubtful and len(holes) >= TELLING_HOLES:
        others |= _better_balls(table.rows, holes, doubtful)
    if len(holes) >= TELLING_HOLES:
        others |= _standing_sides(table.rows, holes, labels)
    for row in table.rows:
        if row.text("golfer") in others:
            row.leave_out(f"{row.text('golfer')} is not a golfer's scores")
    table.rows = [row for row in table.rows if row.text("golfer") not in others]
