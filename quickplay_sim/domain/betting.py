"""The betting game's board, deck and house rules, and a position in its race."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from quickplay_sim.domain import limits
from quickplay_sim.domain.errors import InputError, require_one_of, require_whole
from quickplay_sim.domain.text import counted, listed, quoted

NUMBERS = tuple(range(2, 13))  # the golfers
WAYS = tuple(6 - abs(number - 7) for number in NUMBERS)  # of the 36 throws of two dice
CUTS = 4
DEFAULT_TRACK = (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3)
Money = Fraction | float | str
Hand = tuple[int, ...]  # how many cards of each golfer


def amount(what: str, value: Money) -> Fraction:
    """A sum of money, exactly as written."""
    try:
        if not abs(float(value)) < 1e12 or 0 < abs(float(value)) < 1e-9:
            raise ValueError
        return Fraction(str(value))
    except ValueError:
        raise InputError(f"{what} must be an amount such as 0.25, not {quoted(str(value))}") from None


@dataclass(frozen=True)
class BettingRules:
    """The board and the house rules. The defaults are the rule sheet's game, in chips."""

    track: Sequence[int] = DEFAULT_TRACK  # moves to hole out for golfers 2 to 12, or for 2 to 7 to be mirrored
    card_fee: str = "flat"  # or "rising": discards cost 1X to 4X
    fine_repeats: bool = False  # a repeated qualifying roll is fined and the dice pass
    even_deal: bool = False  # odd cards are set aside, and their share of the pot is carried over
    decks: int = 1
    stake: Money | None = None  # the worth of a chip

    def __post_init__(self) -> None:
        track = tuple(self.track)
        if len(track) not in (6, len(NUMBERS)):
            raise InputError(f"a track takes 11 lengths, or 6 to mirror, not {len(track)}")
        for length in track:
            require_whole("each length of the track", length, 1, limits.TRACK)
        object.__setattr__(self, "track", tuple(map(int, track + track[-2::-1] if len(track) == 6 else track)))
        require_one_of("the card fee", self.card_fee, ("flat", "rising"))
        require_whole("decks", self.decks, 1, 2)
        if self.chip <= 0:
            raise InputError(f"the stake must be above 0, not {self.stake}")

    def __str__(self) -> str:
        words = [f"track {','.join(map(str, self.track))}", f"{self.card_fee} card fee"]
        words += (
            ["repeats fined"] * self.fine_repeats + ["even deal"] * self.even_deal + ["two decks"] * (self.decks == 2)
        )
        return "; ".join([*words, "in chips" if self.stake is None else f"stake {float(self.chip):g}"])

    @property
    def chip(self) -> Fraction:
        return Fraction(1) if self.stake is None else amount("the stake", self.stake)

    @property
    def copies(self) -> int:
        """Cards of each golfer. Each takes this share of the pot."""
        return 4 * self.decks

    @property
    def deck(self) -> int:
        return self.copies * len(NUMBERS)

    @property
    def fees(self) -> tuple[int, ...]:
        """What a discard costs on each qualifying roll."""
        return tuple(range(1, CUTS + 1)) if self.card_fee == "rising" else (1,) * CUTS

    def hand_sizes(self, players: int) -> list[int]:
        require_whole("players", players, 2, limits.PLAYERS)
        each, odd = divmod(self.deck, players)
        return [each + (seat < odd and not self.even_deal) for seat in range(players)]


SHEET_RULES = BettingRules()


def golfer_number(card: int | str) -> int:
    text = {"J": "11", "Q": "12"}.get(str(card).strip().upper(), str(card).strip())
    if text not in map(str, NUMBERS):
        raise InputError(
            f"there is no golfer or card {quoted(str(card))}: they are 2 to 12, with J for 11 and Q for 12"
        )
    return int(text)


def items(values: str | Iterable[int | str]) -> list[int | str]:
    return list(values.replace(",", " ").split() if isinstance(values, str) else values)


def hand_of(cards: str | Iterable[int | str], rules: BettingRules) -> Hand:
    held = Counter(map(golfer_number, items(cards)))
    for number, count in held.items():
        if count > rules.copies:
            raise InputError(f"the deck has only {rules.copies} cards of golfer {number}, not {count}")
    return tuple(held[number] for number in NUMBERS)


def cards_text(hand: Hand) -> str:
    return " ".join(str(number) for number, count in zip(NUMBERS, hand) for _ in range(count))


@dataclass(frozen=True)
class Position:
    """What is known of a deal. Once `moves` is given the race is on, and what was paid before is past."""

    missed_cut: tuple[int, ...] = ()  # 1X first
    moves: tuple[int, ...] | None = None  # made by each golfer
    next_seat: int = 1
    pot: float | None = None  # in chips; None for the discards alone

    def left(self, rules: BettingRules) -> list[int]:
        return [length - made for length, made in zip(rules.track, self.moves or [0] * len(NUMBERS))]


def position_of(
    players: int,
    rules: BettingRules,
    missed_cut: str | Iterable[int | str] | None,
    moves: Mapping[int, int] | None,
    next_seat: int | None,
    pot: Money | None,
) -> Position:
    rules.hand_sizes(players)
    cut = () if missed_cut is None else tuple(map(golfer_number, items(missed_cut)))
    if repeated := [number for number, count in Counter(cut).items() if count > 1]:
        raise InputError(f"golfer {listed(repeated)} is repeated: a golfer misses the cut only once")
    if missed_cut is not None and len(cut) != CUTS:
        raise InputError(f"{CUTS} golfers miss the cut, not {len(cut)}")
    if moves is None and next_seat is None and pot is None:
        return Position(cut)
    if not cut:
        raise InputError("a position in the race needs the four golfers who missed the cut")
    made = {golfer_number(number): count for number, count in (moves or {}).items()}
    for number, count in made.items():
        require_whole(f"golfer {number}'s moves", count, 0)
        if count and number in cut:
            raise InputError(f"golfer {number} missed the cut, and cannot have moved")
        if count >= (length := rules.track[number - 2]):
            raise InputError(f"golfer {number} holes out in {counted(length, 'move')}, so the race is over")
    next_seat = CUTS % players + 1 if next_seat is None else next_seat
    require_whole("the next seat", next_seat, 1, players)
    chips = None if pot is None else float(amount("the pot", pot) / rules.chip)
    if chips is not None and chips < 0:
        raise InputError(f"the pot cannot be negative, as {pot} is")
    return Position(cut, tuple(made.get(number, 0) for number in NUMBERS), next_seat, chips)
