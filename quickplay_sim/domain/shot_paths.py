"""Where a ball can go in a shots table, for every golfer and every set of letters at once.

A case is one golfer under one set of letters. A set of cases is a number with a bit for each, and so is a set of
readings.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from quickplay_sim.domain import limits
from quickplay_sim.domain.conditions import AS_ROLLED, ConditionsTable
from quickplay_sim.domain.errors import Fault
from quickplay_sim.domain.golfers import COLUMNS, IRONS, Golfers
from quickplay_sim.domain.shots import HOLED, TEE, HoleShots, ShotRow, spot_text
from quickplay_sim.domain.text import grouped, listed, spans

Spots = Mapping[str, Sequence[ShotRow]]
_Links = dict[str, list[tuple[str, int]]]  # by spot, the spots next to it and the cases that go between them
_CASES_AT_ONCE = 2**14  # bounds the memory that a hole takes
_MOST_GAPS = 20  # that are named


def _bits(low: int, high: int) -> int:
    return (2 << high) - (1 << low)


def _members(bits: int) -> list[int]:
    return [place for place in range(bits.bit_length()) if bits >> place & 1]


class Cards:
    """These say which golfers can throw which readings. With no golfers, one golfer can throw them all."""

    def __init__(self, golfers: Golfers | None = None) -> None:
        self.count = len(golfers) if golfers else 1
        self.is_anyone = golfers is None
        self.throws: list[dict[tuple[int, str], int]] = [defaultdict(int) for _ in COLUMNS]  # by reading and mark
        for place, card in enumerate(golfers or ()):
            for column, readings in enumerate(card.columns):
                for throw in set(zip(readings, card.letters if column == IRONS else [""] * len(readings))):
                    self.throws[column][throw] |= 1 << place
        self.readings = cache(self._readings)
        self.holders = cache(self._holders)

    def _readings(self, column: int, mark: str, marks: frozenset[str]) -> dict[int, int]:
        """Return the golfers with each reading that ends in `mark`. One that is not among `marks` counts as none."""
        found: dict[int, int] = defaultdict(int)
        for (reading, own), golfers in self.throws[column].items():
            if (own if own in marks else "") == mark:
                found[reading] |= golfers
        return found

    def _holders(self, column: int, mark: str, marks: frozenset[str], readings: int) -> int:
        found = int(self.is_anyone and readings > 0)
        for reading, golfers in self.readings(column, mark, marks).items():
            if readings >> reading & 1:
                found |= golfers
        return found


class Stuck(NamedTuple):
    """From this spot, a golfer's ball is never holed while these letters are in effect."""

    spot: str
    golfer: int
    letters: frozenset[str]

    @property
    def when(self) -> str:
        return f" with letter {' and '.join(sorted(self.letters))} in effect" if self.letters else ""


class _Cases:
    def __init__(self, cards: Cards, combinations: Sequence[frozenset[str]], letters: Sequence[str]) -> None:
        self.cards = cards
        self.combinations = combinations
        self.letters = letters
        self.all = (1 << cards.count * len(combinations)) - 1
        self.by_letters = cache(self._by_letters)

    def _by_letters(self, used: frozenset[str]) -> dict[tuple[str, ...], int]:
        """Return the first golfer's cases, by which of the `used` letters are in effect, with the winner first."""
        found: dict[tuple[str, ...], int] = defaultdict(int)
        for place, combination in enumerate(self.combinations):
            in_effect = tuple(each for each in reversed(self.letters) if each in used and each in combination)
            found[in_effect] |= 1 << place * self.cards.count
        return found

    def moves(self, rows: Sequence[ShotRow]) -> Iterator[tuple[str, int]]:
        """Yield each place that a spot's rows lead to, and the cases in which they can."""
        layers = grouped(rows, lambda row: (row.mark, row.letter))
        marks = frozenset(mark for mark, _ in layers)
        for letters, first_cases in self.by_letters(frozenset(letter for _, letter in layers)).items():
            for mark in marks | {""}:
                taken = 0
                for layer in [(each, letter) for each in dict.fromkeys([mark, ""]) for letter in (*letters, "")]:
                    left = ~taken
                    for row in layers.get(layer, ()):
                        readings = _bits(row.low, row.high)
                        taken |= readings
                        yield row.to, first_cases * self.cards.holders(row.column, mark, marks, readings & left)


def _spread(starts: Iterable[str], cases: int, links: _Links) -> dict[str, int]:
    """Return, by spot, the cases in which links lead to it from the starts."""
    found = defaultdict(int, dict.fromkeys(starts, cases))
    waiting = deque(found)
    queued = set(found)
    while waiting:
        spot = waiting.popleft()
        queued.remove(spot)
        for other, linked in links[spot]:
            if new := found[spot] & linked & ~found[other]:
                found[other] |= new
                if other not in queued:
                    queued.add(other)
                    waiting.append(other)
    return found


@lru_cache(maxsize=64)
def _combinations(conditions: ConditionsTable, letters: frozenset[str]) -> list[frozenset[str]]:
    """Return each set of these letters that can be in effect together, with the smallest first."""
    found = {each.letters & letters for each in conditions.chances(AS_ROLLED, every=True)}
    return sorted(found | {frozenset()}, key=lambda each: (len(each), sorted(each)))


def never_holed(spots: Spots, starts: Iterable[str], conditions: ConditionsTable, cards: Cards) -> Stuck | None:
    """Find a spot that a ball can reach and never be holed from. It is one of those where the ball then stays."""
    combinations = _combinations(conditions, frozenset(row.letter for rows in spots.values() for row in rows))
    step = max(1, _CASES_AT_ONCE // cards.count)
    for first in range(0, len(combinations), step):
        cases = _Cases(cards, combinations[first : first + step], conditions.letters)
        back: _Links = defaultdict(list)
        for spot, rows in spots.items():
            for to, moving in cases.moves(rows):
                back[to].append((spot, moving))
        holed = _spread([HOLED], cases.all, back)
        if all(holed[spot] == cases.all for spot in spots):
            continue
        onward: _Links = defaultdict(list, {spot: list(cases.moves(rows)) for spot, rows in spots.items()})
        reached = _spread(starts, cases.all, onward)
        for spot in spots:
            if stuck := reached[spot] & ~holed[spot]:
                case = (stuck & -stuck).bit_length() - 1
                combination, golfer = divmod(case, cards.count)
                return Stuck(_end_of_the_way(spot, case, onward), golfer, cases.combinations[combination])
    return None


def _end_of_the_way(spot: str, case: int, onward: _Links) -> str:
    """Follow a ball to new spots for as long as there are any."""
    seen = {spot}
    while ahead := [to for to, moving in onward[spot] if moving >> case & 1 and to not in seen]:
        spot = ahead[0]
        seen.add(spot)
    return spot


def _lacking(rows: Sequence[ShotRow], cards: Cards) -> tuple[int, int]:
    """Return the readings on the cards that a spot has no row for when no letter is in effect, and who has them."""
    covered = {"": 0}
    for row in rows:
        if not row.letter:
            covered[row.mark] = covered.get(row.mark, 0) | _bits(row.low, row.high)
    column = rows[0].column
    marks = frozenset(covered)
    readings = 0
    golfers = 0
    for mark in marks:
        left = _bits(0, limits.READING) & ~(covered[mark] | covered[""])
        if holders := cards.holders(column, mark, marks, left):
            golfers |= holders
            readings |= left & sum(1 << reading for reading in cards.readings(column, mark, marks))
    return readings, golfers


def golfers_faults(by_hole: Mapping[int, HoleShots], golfers: Golfers, file: str) -> list[Fault]:
    """Find the readings that the holes' spots lack or, on a hole that lacks none, a ball that is never holed."""
    cards = Cards(golfers)
    gaps: dict[ShotRow, tuple[int, int]] = {}  # by the first row of a spot
    faults = []
    for number, shots in by_hole.items():
        is_whole = True
        for rows in shots.spots.values():
            readings, holders = _lacking(rows, cards)
            if readings:
                gaps[rows[0]] = readings, holders
                is_whole = False
        if is_whole and shots.origin and (stuck := never_holed(shots.spots, [TEE], shots.origin.conditions, cards)):
            cause = (
                f"{golfers.names[stuck.golfer]}'s ball is never holed from {spot_text(number, stuck.spot)}"
                f"{stuck.when}: no reading on that card in {golfers.name} leads on to {HOLED}"
            )
            faults.append(Fault(cause, file, shots.spots[stuck.spot][0].number))
    for row, (readings, holders) in list(gaps.items())[:_MOST_GAPS]:
        card = golfers.cards[_members(holders)[0]]
        missing = _members(readings)
        cause = (
            f"{spot_text(row.hole, row.spot)} has no row for reading {listed(spans(missing))}, and {card.name}'s card "
            f"in {golfers.name} reads {min(set(card.columns[row.column]).intersection(missing))} under "
            f"{COLUMNS[row.column]}"
        )
        faults.append(Fault(cause, file, row.number))
    if len(gaps) > _MOST_GAPS:
        faults.append(Fault(f"{len(gaps) - _MOST_GAPS:,} more spots lack some of these golfers' readings", file))
    return faults
