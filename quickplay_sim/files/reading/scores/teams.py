"""Rows among scores that are worked out from golfers' own: a side's better ball, or a golfer's net score or putts."""

import operator
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from quickplay_sim.domain.errors import Pick
from quickplay_sim.domain.golfers import Golfers
from quickplay_sim.domain.names import is_like_a_name
from quickplay_sim.domain.notices import Code
from quickplay_sim.domain.text import fold, grouped
from quickplay_sim.files.reading.forms import matches
from quickplay_sim.files.reading.table import Row, Table

_BETWEEN_PARTNERS = re.compile(r"[/&+]|\band\b", re.I)
_OF_A_SIDE = re.compile(r"\b(?:team|best|better|ball|bb|pair|side)\b", re.I)
_NOT_STROKES = re.compile(r"(.+?)\W+(?:net|nett|putts|points|pts|stableford|to par)\W*", re.I)
_OF_THE_DAY = ".*(average|avg) mean low(est)?(nett?|gross) blind css sss pcc (course)?(par|rating) slope"
_TEAM = re.compile(r"team \S+|.+ team", re.I)
_PLAINLY_A_SIDE = re.compile(r"\b(?:team|side|pair|(?:best|better|low)[ -]?ball|4bbb)\b", re.I)
_OF_A_BET = (
    "nett? points pts stableford putts skins? match status results? standing nassau press(es)? money winner won "
    "carry(over)?s? received dots shots"
)
_AROUND_THOSE = "scores? holes? strokes running totals? play gross front back overall s h[0-9]+"
LARGEST_SIDE = 4
LARGEST_DAY = 200  # rows: sides with names of their own are looked for in a league, and not in a larger field
TELLING_HOLES = 9  # on fewer, a golfer's card may well be the best of their neighbours' by chance

Scores = list[int]  # by hole, and empty if any cannot be read
Day = dict[str, Scores]  # by name


def _scores(row: Row, holes: Sequence[str]) -> Scores:
    texts = row.texts(holes)
    return list(map(int, texts)) if all(text.isdecimal() and len(text) < 3 for text in texts) else []


def _holes_helped(side: Scores, partners: Sequence[Scores]) -> int | None:
    """If a side's scores are its partners' better ball, return the fewest holes on which it beats any one of them."""
    if len(partners) < 2 or side != list(map(min, *partners)):
        return None
    return min(sum(map(operator.ne, side, partner)) for partner in partners)


def _is_best_of_rows_above(scores: Sequence[Scores], index: int) -> bool:
    """Return whether a row is the better ball of two to four rows, which end just above it or the other side's."""
    for end in range(index, max(index - LARGEST_SIDE, 1), -1):
        for start in range(max(end - LARGEST_SIDE, 0), end - 1):
            helped = _holes_helped(scores[index], list(filter(None, scores[start:end])))
            if helped is not None:
                return helped > 1  # a card that is nearly one golfer's own tells nothing
    return False


def _is_best_of_same_partners(days: Sequence[Day], side: str) -> bool:
    """Return whether a side scores the better ball of the same few golfers on each of its days."""
    partners = days[0].keys() - {side}
    for day in days:
        partners = {name for name in partners if name in day and all(map(operator.ge, day[name], day[side]))}
    if len(partners) > LARGEST_SIDE:
        return False
    return all(_holes_helped(day[side], [day[name] for name in partners]) for day in days)


def _better_balls(table: Table, holes: Sequence[str], labels: Collection[str]) -> set[str]:
    """Return the labels that are sides. One day can show it for a label like a side's, and any other needs several."""
    scores = [_scores(row, holes) for row in table.rows]
    days: dict[tuple[str, ...], Day] = defaultdict(dict)
    for row, own in zip(table.rows, scores):
        if own:
            days[row.texts(("event", "year", "date", "round"))][row.text("golfer")] = own
    played = defaultdict(list)
    for day in (day for day in days.values() if len(day) <= LARGEST_DAY):
        for name in day:
            played[name].append(day)
    sides = {label for label in labels if len(played[label]) > 1 and _is_best_of_same_partners(played[label], label)}
    indexes = grouped(range(len(scores)), lambda index: table.rows[index].text("golfer"))
    for label in labels:  # on a printed card, a side may be called anything
        is_like_a_side = _OF_A_SIDE.search(label) or (table.form.only_in_layouts and not is_like_a_name(label))
        if is_like_a_side and all(_is_best_of_rows_above(scores, index) for index in indexes[label]):
            sides.add(label)
    return sides


def _words(name: str) -> set[str]:
    return set(map(fold, re.findall(r"\w+", name)))


def _made_of_names(labels: Sequence[str], names: Sequence[str]) -> set[str]:
    """Return the labels such as `Finch & Holt` and `Ada Finch (net)`, which are made of other rows' names."""
    words = {word for name in names if not _BETWEEN_PARTNERS.search(name) for word in _words(name)}
    spellings = set(map(fold, names))
    found = set()
    for label in labels:
        partners = _BETWEEN_PARTNERS.split(label)
        is_a_side = len(partners) > 1 and all(_words(partner) & words for partner in partners)
        if is_a_side or ((match := _NOT_STROKES.fullmatch(label)) and fold(match[1]) in spellings):
            found.add(label)
    return found


def leave_out_other_rows(table: Table, holes: Sequence[str], golfers: Golfers | None) -> None:
    """Leave out rows that are not golfers' own. `holes` are any columns of scores. Anyone with a card is a golfer."""
    names = table.values("golfer")
    labels = [name for name in names if name not in (golfers or ())]
    others = _made_of_names(labels, names)
    if len(holes) >= TELLING_HOLES:
        others |= _better_balls(table, holes, labels)
    elif not holes:
        others |= {label for label in labels if matches(label, _OF_THE_DAY)}
        if not all(map(_TEAM.fullmatch, names)):  # totals cannot show whose better ball they are
            others |= set(filter(_TEAM.fullmatch, labels))
    for row in table.take_rows(lambda row: row.text("golfer") in others):
        row.leave_out(f"{row.text('golfer')} is not a golfer's scores")


def _keeps_the_bet(label: str, names: Sequence[str]) -> bool:
    """Return whether a label is such as `Skins won` or `Net (Ann)`, and has no name of its own."""
    words = {word for word in _words(label) if not matches(word, _AROUND_THOSE)}
    of_a_bet = {word for word in words if matches(word, _OF_A_BET)}
    return bool(of_a_bet) and words - of_a_bet <= {word for name in names if name != label for word in _words(name)}


def _counts_strokes_received(row: Row, holes: Sequence[str]) -> bool:
    """Return whether a row has only ones and twos, and more ones than any golfer could score."""
    numbers = [number for number in map(row.whole, holes) if number]
    return numbers.count(1) > 1 and max(numbers) <= 2


def keep_the_bets_golfers(table: Table, holes: Sequence[str], golfers: Golfers | None) -> None:
    """Leave out the rows that are not golfers'. A side goes by its label, since scores may match by chance."""
    table.keep(lambda row: not _counts_strokes_received(row, holes), "ones and twos, which are not scores")
    names = table.values("golfer")
    labels = [name for name in names if name not in (golfers or ())]
    others = _made_of_names(labels, names) | {label for label in labels if _keeps_the_bet(label, names)}
    if not all(map(_PLAINLY_A_SIDE.search, set(names) - others)):
        others |= set(filter(_PLAINLY_A_SIDE.search, labels))
    for row in table.take_rows(lambda row: row.text("golfer") in others):
        row.leave_out(f"{row.text('golfer')} is not a golfer's scores")
    if len(holes) >= TELLING_HOLES:
        for label in sorted(_better_balls(table, holes, set(labels) - others)):
            ours = "a golfer, though it has the better ball of other rows"
            without = Pick("where", f"{table.title('golfer')}!", label)
            table.add_notice(Code.READ_AS, theirs=label, ours=ours, otherwise=without, instead="a side")
