"""One deal of the betting game, priced."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from quickplay_sim.domain.betting import NUMBERS, BettingRules, Hand
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.race.pricing import BetResult, Situation
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.results import about_errors
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "track": ("Track", "d"),
    "win": ("Wins", ".2%"),
    "card_value": ("A card is worth", "+z.3f"),
}
_SEATS = {
    "seat": ("Seat", "d"),
    "cards": ("Cards", "d"),
    "ev": ("Expected value", "+z.3f"),
    "ahead": ("Ends ahead", ".1%"),
    "low": ("5% point", "+z.2f"),
    "high": ("95% point", "+z.2f"),
}


def cards_text(hand: Hand) -> str:
    return " ".join(str(number) for number, count in zip(NUMBERS, hand) for _ in range(count))


def rules_text(rules: BettingRules) -> str:
    words = [f"track {','.join(map(str, rules.track))}", f"{rules.card_fee} card fee"]
    if rules.fine_repeats:
        words.append("repeats fined")
    if rules.even_deal:
        words.append("even deal")
    if rules.decks == 2:
        words.append("two decks")
    words.append("in chips" if rules.stake is None else f"stake {float(rules.chip):g}")
    return "; ".join(words)


def about_game(players: int, rules: BettingRules) -> dict[str, Any]:
    stake = None if rules.stake is None else float(rules.chip)
    return {"rules": f"{players} players; {rules_text(rules)}", "players": players} | asdict(rules) | {"stake": stake}


def about_situation(situation: Situation) -> dict[str, Any]:
    asked, position = about_game(situation.players, situation.rules), situation.position
    if position.missed_cut:
        asked["rules"] += f"; missed the cut {listed(position.missed_cut)}"
    if position.moves:
        moves = listed(f"{number}={made}" for number, made in zip(NUMBERS, position.moves) if made) or "none"
        asked["rules"] += f"; from here on, with moves {moves} and seat {position.next_seat} to roll"
    return asked | {"missed_cut": position.missed_cut}


def about(result: BetResult) -> dict[str, Any]:
    asked = {"deals": result.deals, "seed": result.seed}
    return about_situation(result.situation) | asked | about_errors(result, result.deals)


def data(result: BetResult) -> dict[str, Any]:
    seats = result.seats.to_dict("records")
    for seat, (_, chances) in zip(seats, result.distribution.items()):
        seat["distribution"] = {f"{won:.12g}": chance for won, chance in chances.items() if chance}
    by_golfer = result.golfers.set_index("golfer").drop(columns="track").to_dict()
    return by_golfer | result.totals | {"seats": seats}


def frame(result: BetResult) -> pd.DataFrame:
    return result.seats


def golfers(result: BetResult) -> TextTable:
    title = f"{counted(result.deals, 'deal')}, ± one standard error" if result.deals else "Exact"
    return show(result.golfers, _GOLFERS, title, errors=["win"])


def totals(result: BetResult) -> str:
    def mean(name: str) -> str:
        return formatted(result.totals[name], ".2f", result.totals[f"{name}_se"])

    text = f"The race takes {mean('rolls')} rolls, and the pot averages {mean('pot')}."
    if result.situation.rules.even_deal:
        text += f" {mean('carried')} is carried over, and each seat's value has an equal share of it."
    return text


def blocks(result: BetResult, terms: Terms) -> list[Block]:
    seats = show(result.seats, _SEATS, "Seat 1 is left of the dealer", errors=["ev", "ahead", "low", "high"])
    return [golfers(result), totals(result), seats]
