"""What the betting game's golfers, seats, cards and hands are worth in one deal."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from quickplay_sim.domain import limits
from quickplay_sim.domain.betting import (
    NUMBERS,
    SHEET_RULES,
    BettingRules,
    Money,
    Position,
    cards_text,
    hand_of,
    position_of,
)
from quickplay_sim.domain.errors import InputError, require_whole
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.games.betting.simulator import play_deals
from quickplay_sim.games.betting.solver import solve
from quickplay_sim.results import Result, View, formatted, show
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.histogram import Histogram, estimate
from quickplay_sim.sampling.runner import Progress, Runner, simulate

BLOCK_DEALS = 2**16
LIKELY = 0.05
Cards = str | Iterable[int | str]


def about_game(players: int, rules: BettingRules, position: Position | None = None) -> dict[str, Any]:
    words = f"{players} players; {rules}"
    if position and position.missed_cut:
        words += f"; missed the cut {listed(position.missed_cut)}"
    if position and position.moves:
        moves = listed(f"{number}={made}" for number, made in zip(NUMBERS, position.moves) if made) or "none"
        words += f"; from here on, with moves {moves} and seat {position.next_seat} to roll"
    house = asdict(rules) | {"stake": None if rules.stake is None else float(rules.chip)}
    return {"rules": words, "players": players, **house} | ({"missed_cut": position.missed_cut} if position else {})


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class BetResult(Result):
    golfers: pd.DataFrame  # each golfer's chance and, if exact, the value of one card
    seats: pd.DataFrame
    totals: dict[str, float]  # rolls after qualifying, the pot, and what is carried over, with their errors
    distribution: pd.DataFrame  # of a seat's winnings: a row for each sum, a column for each seat; empty if exact

    def to_frame(self) -> pd.DataFrame:
        return self.seats

    def _data(self) -> dict[str, Any]:
        seats = self.seats.to_dict("records")
        for seat, (_, chances) in zip(seats, self.distribution.items()):
            seat["distribution"] = {f"{won:.12g}": chance for won, chance in chances.items() if chance}
        by_golfer = self.golfers.set_index("golfer").drop(columns="track").to_dict()
        return by_golfer | self.totals | {"seats": seats}

    def _view(self) -> View:
        deals, totals = self.about["deals"], self.totals
        golfers = {
            "golfer": ("Golfer", "d"),
            "track": ("Track", "d"),
            "win": ("Wins", ".2%"),
            "card_value": ("A card is worth", "+z.3f"),
        }
        seats = {"seat": ("Seat", "d"), "cards": ("Cards", "d"), "ev": ("Expected value", "+z.3f")}
        seats |= {"ahead": ("Ends ahead", ".1%"), "low": ("5% point", "+z.2f"), "high": ("95% point", "+z.2f")}
        rolls, pot, carried = (
            formatted(totals[key], ".2f", totals[f"{key}_se"]) for key in ("rolls", "pot", "carried")
        )
        return [
            show(
                self.golfers,
                golfers,
                f"{counted(deals, 'deal')}, ± one standard error" if deals else "Exact",
                errors=["win"],
            ),
            f"The race takes {rolls} rolls, and the pot averages {pot}."
            + f" {carried} is carried over." * self.about["even_deal"],
            show(self.seats, seats, "Seat 1 is left of the dealer", errors=["ev", "ahead", "low", "high"]),
        ]


def _play(
    players: int, rules: BettingRules, position: Position, rng: np.random.Generator, count: int
) -> list[Histogram]:
    deals = play_deals(rng, count, players, rules, position)
    won = deals.pot[:, None] * deals.shares
    return [
        Histogram.of(each)
        for each in (deals.winner, deals.rolls, deals.pot, deals.pot - won.sum(axis=1), *(won - deals.paid).T)
    ]


def bet(
    players: int,
    *,
    rules: BettingRules = SHEET_RULES,
    deals: int | None = None,
    missed_cut: Cards | None = None,
    moves: Mapping[int, int] | None = None,
    next_seat: int | None = None,
    pot: Money | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> BetResult:
    """Price one deal: exactly, or by simulating so many `deals`.

    `missed_cut` (1X first) prices it after qualifying. Adding `moves` (golfer to moves made), `next_seat` or `pot`
    gives live odds, and values from that point on.
    """
    position, chip = position_of(players, rules, missed_cut, moves, next_seat, pot), float(rules.chip)
    golfers = pd.DataFrame({"golfer": NUMBERS, "track": rules.track})
    seats = pd.DataFrame({"seat": range(1, players + 1), "cards": rules.hand_sizes(players)})
    about = about_game(players, rules, position) | {"deals": deals, "seed": None}
    if deals is None:
        solved = solve(players, rules, position)
        paid_out = solved.sizes.sum() * solved.card_shares.mean()
        means = {
            "rolls": solved.rolls,
            "pot": chip * solved.pot,
            "carried": chip * (solved.pot - paid_out) * (solved.sizes.sum() < rules.deck),
        }
        return BetResult(
            about=about,
            golfers=golfers.assign(win=solved.win, win_se=0.0, card_value=chip * solved.card_values),
            seats=seats.assign(ev=chip * solved.ev, ev_se=0.0),
            totals={key: each for name, mean in means.items() for key, each in estimate(name, (mean, 0.0)).items()},
            distribution=pd.DataFrame(),
        )

    require_whole("deals", deals, 1, limits.TRIALS)
    seed, sums = settle_seed(seed), [Histogram()] * (4 + players)
    for block in simulate(
        partial(_play, players, rules, position), deals, BLOCK_DEALS, seed, Runner(workers, executor, progress)
    ):
        sums = [total + part for total, part in zip(sums, block)]
    winners, rolls = sums[:2]
    pots, carried, *won = (each.scaled(chip) for each in sums[2:])
    wins = pd.DataFrame(estimate("win", winners.share(winners.values == place)) for place in range(len(NUMBERS)))
    values = pd.DataFrame(
        estimate("ev", each.mean())
        | estimate("ahead", each.share(each.values > 0))
        | estimate("low", each.quantile(LIKELY))
        | estimate("high", each.quantile(1 - LIKELY))
        for each in won
    )
    distribution = pd.DataFrame({seat: pd.Series(each.chances, each.values) for seat, each in enumerate(won, 1)})
    return BetResult(
        about=about | {"seed": seed},
        golfers=golfers.join(wins),
        seats=seats.join(values),
        totals=estimate("rolls", rolls.mean()) | estimate("pot", pots.mean()) | estimate("carried", carried.mean()),
        distribution=distribution.fillna(0).sort_index().rename_axis(index="winnings", columns="seat"),
    )


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class HandResult(Result):
    ev: float
    win: float  # the chance of holding a card of the winner
    fines: float
    golfers: pd.DataFrame  # for each golfer held: the cards, the expected share of the pot, and the expected fees

    def to_frame(self) -> pd.DataFrame:
        return self.golfers

    def _data(self) -> dict[str, Any]:
        return {"ev": self.ev, "ev_se": 0.0, "holds_winner": self.win, "fines": self.fines, "golfers": self.golfers}

    def _view(self) -> View:
        columns = {"golfer": ("Golfer", "d"), "cards": ("Cards", "d"), "win": ("Wins", ".2%")}
        columns |= {"share": ("Takes from the pot", ".3f"), "fees": ("Discards cost", ".3f")}
        return [
            show(self.golfers, columns, "Exact"),
            f"In seat {self.about['seat']}, which pays {self.fines:.3f} in fines, the hand is worth {self.ev:+.3f}. "
            f"It holds the winner {self.win:.1%} of the time.",
        ]


def hand_value(
    players: int,
    hand: Cards,
    *,
    seat: int = 1,
    rules: BettingRules = SHEET_RULES,
    missed_cut: Cards | None = None,
    moves: Mapping[int, int] | None = None,
    next_seat: int | None = None,
    pot: Money | None = None,
) -> HandResult:
    """The exact value of a hand such as `"2,2,7,J,Q"` in one seat. The other arguments are those of `bet`."""
    position, held = position_of(players, rules, missed_cut, moves, next_seat, pot), hand_of(hand, rules)
    require_whole("the seat", seat, 1, players)
    size = rules.hand_sizes(players)[seat - 1]
    if not 0 < sum(held) <= size:
        raise InputError(f"seat {seat} of {players} is dealt {size} cards, and the hand has {sum(held)}")
    solved, chip = solve(players, rules, position), float(rules.chip)
    shares, fees = solved.hand(held)
    frame = pd.DataFrame(
        {"golfer": NUMBERS, "cards": held, "win": solved.win, "share": chip * shares, "fees": chip * fees}
    )
    frame, fines = frame[frame["cards"] > 0].reset_index(drop=True), chip * solved.fines[seat - 1]
    short = f"Seat {seat} is dealt {size} cards, and only the {sum(held)} given are valued."
    return HandResult(
        about=about_game(players, rules, position) | {"seat": seat, "hand": cards_text(held)},
        warnings=(short,) * (sum(held) < size and position.moves is None),
        ev=float(frame["share"].sum() - frame["fees"].sum() - fines),
        win=float(frame["win"].sum()),
        fines=float(fines),
        golfers=frame,
    )
