"""The betting game's board, deck and house rules, and a position in its race."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from quickplay_sim.domain import given, limits
from quickplay_sim.domain.choices import CardFee
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.money import Money, exact_amount, stake_of
from quickplay_sim.domain.text import counted, listed, quoted

NUMBERS = tuple(range(2, 13))  # the golfers
WAYS = tuple(6 - abs(number - 7) for number in NUMBERS)  # of the 36 throws of two dice
CUTS = 4
DEFAULT_TRACK = (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3)
FAIR_TRACK = (3, 5, 6, 8, 9, 10, 9, 8, 6, 5, 3)  # what `board` finds, with no track longer than the default's
Cards = str | Iterable[int | str]
Moves = Mapping[int, int]  # by golfer
Hand = tuple[int, ...]  # how many cards of each golfer


@dataclass(frozen=True)
class BettingRules:
    """The betting game's board and house rules. The defaults are the rule sheet's game, in chips.

    Parameters
    ----------
    track : collection of int
        The moves that golfers 2 to 12 need to hole out, or those of 2 to 7, which are mirrored.
    card_fee : {"flat", "rising"}
        Discards cost 1X on each qualifying roll, or 1X to 4X.
    fine_repeats : bool
        A repeated qualifying roll is fined, and the dice pass.
    even_deal : bool
        Odd cards are set aside, and their share of the pot is carried over.
    decks : {1, 2}
    stake : number or str, optional
        The worth of a chip. Results are then in money.

    Examples
    --------
    >>> rules = qp.BettingRules((3, 5, 6, 8, 9, 10), stake=0.25)
    >>> rules.track
    (3, 5, 6, 8, 9, 10, 9, 8, 6, 5, 3)
    """

    track: Sequence[int] = DEFAULT_TRACK
    card_fee: str = CardFee.FLAT
    fine_repeats: bool = False
    even_deal: bool = False
    decks: int = 1
    stake: Money | None = None

    def __post_init__(self) -> None:
        lengths = given.several(self.track)
        if len(lengths) not in (6, len(NUMBERS)):
            raise InputError(f"a track takes 11 lengths, or 6 to mirror, not {len(lengths)}")
        track = [given.whole("each length of the track", length, 1, limits.TRACK) for length in lengths]
        if len(track) == 6:
            track += reversed(track[:-1])
        checked = {
            "track": tuple(track),
            "card_fee": given.choice("the card fee", self.card_fee, CardFee),
            "fine_repeats": given.truth("fine_repeats", self.fine_repeats),
            "even_deal": given.truth("even_deal", self.even_deal),
            "decks": given.whole("decks", self.decks, 1, 2),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        stake_of(self.stake)  # refuses a bad one

    def __str__(self) -> str:
        words = [f"track {','.join(map(str, self.track))}", f"{self.card_fee} card fee"]
        options = {"repeats fined": self.fine_repeats, "even deal": self.even_deal, "two decks": self.decks == 2}
        words += [option for option, chosen in options.items() if chosen]
        words.append("in chips" if self.stake is None else f"stake {float(self.chip):g}")
        return "; ".join(words)

    @property
    def chip(self) -> Fraction:
        return stake_of(self.stake)

    @property
    def copies(self) -> int:
        """Return the number of cards of each golfer. The winner's cards share the pot equally."""
        return 4 * self.decks

    @property
    def deck(self) -> int:
        return self.copies * len(NUMBERS)

    @property
    def fees(self) -> tuple[int, ...]:
        """Return the cost of a discard on each qualifying roll."""
        return tuple(range(1, CUTS + 1)) if self.card_fee == CardFee.RISING else (1,) * CUTS

    def hand_sizes(self, players: int) -> list[int]:
        """Return the number of cards that each seat is dealt."""
        size, odd = divmod(self.deck, players)
        if self.even_deal:
            return [size] * players
        return [size + 1] * odd + [size] * (players - odd)


SHEET_RULES = BettingRules()


def _golfer_number(card: object) -> int:
    text = str(given.as_whole(card) or card).strip()
    text = {"J": "11", "Q": "12"}.get(text.upper(), text)
    if text not in map(str, NUMBERS):
        shown = quoted(str(card))
        raise InputError(f"there is no golfer or card {shown}: they are 2 to 12, with J for 11 and Q for 12")
    return int(text)


def items(values: Cards) -> list[int | str]:
    if isinstance(values, str):
        return list(values.replace(",", " ").split())
    return given.several(values)


def typed_track(text: str) -> list[Any]:
    """Return a track's lengths from text. What is not a number is left for `BettingRules` to refuse."""
    return [int(length) if re.fullmatch(r"-?[0-9]{1,9}", str(length)) else length for length in items(text)]


def hand_of(cards: Cards, rules: BettingRules) -> Hand:
    held = Counter(map(_golfer_number, items(cards)))
    for number, count in held.items():
        if count > rules.copies:
            raise InputError(f"the deck has only {rules.copies} cards of golfer {number}, not {count}")
    return tuple(held[number] for number in NUMBERS)


def cards_in(hand: Hand) -> list[int]:
    return [number for number, count in zip(NUMBERS, hand) for _ in range(count)]


def hand_text(hand: Hand) -> str:
    return " ".join(map(str, cards_in(hand)))


class Position(NamedTuple):
    """A position is what is known of a deal. With `moves` the race is on, and earlier payments no longer count."""

    missed_cut: tuple[int, ...] = ()  # 1X first
    moves: tuple[int, ...] | None = None  # made by each golfer
    next_seat: int = 1
    pot: float | None = None  # in chips; None for the discards alone

    @property
    def in_race(self) -> bool:
        return self.moves is not None

    def moves_needed(self, track: Sequence[int]) -> list[int]:
        return [length - made for length, made in zip(track, self.moves or [0] * len(track))]


START = Position()


class Situation(NamedTuple):
    """A situation is a deal that is to be solved or simulated."""

    players: int
    rules: BettingRules
    position: Position = START

    @property
    def hand_sizes(self) -> list[int]:
        return self.rules.hand_sizes(self.players)

    def about(self) -> dict[str, Any]:
        """Return the players and the rules, as a result's `about` has them."""
        words = f"{self.players} players; {self.rules}"
        if self.position.missed_cut:
            words += f"; missed the cut {listed(self.position.missed_cut)}"
        if self.position.moves:
            moves = listed(f"{number}={made}" for number, made in zip(NUMBERS, self.position.moves) if made)
            words += f"; from here on, with moves {moves or 'none'} and seat {self.position.next_seat} to roll"
        stake = None if self.rules.stake is None else float(self.rules.chip)
        return {"rules": words, "players": self.players} | asdict(self.rules) | {"stake": stake}

    def at(
        self, missed_cut: Cards | None, moves: Moves | None, next_seat: int | None, pot: Money | None
    ) -> "Situation":
        """Return this deal at the position that a user gives, which is checked against the rules."""
        cut = () if missed_cut is None else _checked_cut(missed_cut)
        if moves is None and next_seat is None and pot is None:
            return self._replace(position=Position(cut))
        if not cut:
            raise InputError("a position in the race needs the four golfers who missed the cut")
        made = _checked_moves({} if moves is None else moves, cut, self.rules)
        if next_seat is None:
            next_seat = CUTS % self.players + 1
        next_seat = given.whole("the next seat", next_seat, 1, self.players)
        chips = None if pot is None else float(exact_amount("the pot", pot) / self.rules.chip)
        if chips is not None and chips < 0:
            raise InputError(f"the pot cannot be negative, as {pot} is")
        return self._replace(position=Position(cut, made, next_seat, chips))


def _checked_cut(missed_cut: Cards) -> tuple[int, ...]:
    cut = tuple(map(_golfer_number, items(missed_cut)))
    if repeated := [number for number, count in Counter(cut).items() if count > 1]:
        raise InputError(f"golfer {listed(repeated)} is repeated: a golfer misses the cut only once")
    if len(cut) != CUTS:
        raise InputError(f"{CUTS} golfers miss the cut, not {len(cut)}")
    return cut


def _checked_moves(moves: Moves, cut: tuple[int, ...], rules: BettingRules) -> tuple[int, ...]:
    made: dict[int, int] = {}
    for golfer, count in given.pairs("moves", moves):
        number = _golfer_number(golfer)
        if number in made:
            raise InputError(f"golfer {number}'s moves are given twice")
        made[number] = given.whole(f"golfer {number}'s moves", count, 0)
        length = rules.track[NUMBERS.index(number)]
        if made[number] and number in cut:
            raise InputError(f"golfer {number} missed the cut, and cannot have moved")
        if made[number] >= length:
            raise InputError(f"golfer {number} holes out in {counted(length, 'move')}, so the race is over")
    return tuple(made.get(number, 0) for number in NUMBERS)
