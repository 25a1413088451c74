"""The betting game's results: a deal, a hand, deals as they were played, an evening and the fairest board."""

from functools import singledispatch

from quickplay_sim.domain.text import counted
from quickplay_sim.race.board import BoardResult
from quickplay_sim.race.evening import EveningResult
from quickplay_sim.race.playing import DealResult
from quickplay_sim.race.pricing import BetResult, HandResult
from quickplay_sim.views.blocks import Block, TextTable, formatted, show
from quickplay_sim.views.terms import Terms

# A result's table of golfers has only some of these columns.
_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "track": ("Track", "d"),
    "cards": ("Cards", "d"),
    "win": ("Wins", ".2%"),
    "card_value": ("A card is worth", "+z.3f"),
    "share": ("Takes from the pot", ".3f"),
    "fees": ("Discards cost", ".3f"),
    "default_track": ("Default track", "d"),
    "default_win": ("Wins", ".2%"),
}
_SEATS = {
    "seat": ("Seat", "d"),
    "cards": ("Cards", "d"),
    "ev": ("Expected value", "+z.3f"),
    "ahead": ("Ends ahead", ".1%"),
    "low": ("5% point", "+z.2f"),
    "high": ("95% point", "+z.2f"),
}
_TURNS = {"seat": ("Seat", "d"), "dice": ("Dice", ""), "outcome": ("Golfer", ""), "pot": ("Pot", ".12g")}
_BOOKS = {
    "player": ("Player", "d"),
    "seat": ("Seat", "d"),
    "hand": ("Hand", ""),
    "won": ("This deal", "+z.12g"),
    "total": ("In all", "+z.12g"),
}
_GAPS = {
    "deals": ("After deals", "d"),
    "cards_gap": ("Gap in cards dealt", "d"),
    "ev_gap": ("Gap in expected value", "z.2f"),
}
_BOARDS = {"board": ("Board", ""), "sum_of_squares": ("Sum of squares", ".6f"), "rolls": ("Rolls in a race", ".1f")}


def _golfers(result: BetResult) -> TextTable:
    title = f"{counted(result.deals, 'deal')}, ± one standard error" if result.deals else "Exact"
    return show(result.golfers, _GOLFERS, title, errors=["win"])


def _totals(result: BetResult) -> str:
    def mean(name: str) -> str:
        return formatted(result.totals[name], ".2f", result.totals[f"{name}_se"])

    text = f"The race takes {mean('rolls')} rolls, and the pot averages {mean('pot')}."
    if result.situation.rules.even_deal:
        text += f" {mean('carried')} is carried over, and each seat's value has an equal share of it."
    return text


@singledispatch
def blocks(result: object, terms: Terms) -> list[Block]:
    raise NotImplementedError  # each kind of result is registered below


@blocks.register
def _bet(result: BetResult, terms: Terms) -> list[Block]:
    seats = show(result.seats, _SEATS, "Seat 1 is left of the dealer", errors=["ev", "ahead", "low", "high"])
    return [_golfers(result), _totals(result), seats]


@blocks.register
def _hand(result: HandResult, terms: Terms) -> list[Block]:
    return [
        show(result.golfers, _GOLFERS, "Exact"),
        f"In seat {result.seat}, which pays {result.fines:.3f} in fines, the hand is worth {result.ev:+.3f}. "
        f"It holds the winner {result.win:.1%} of the time.",
    ]


@blocks.register
def _deals(result: DealResult, terms: Terms) -> list[Block]:
    shown: list[Block] = []
    for number in range(1, len(result.deals) + 1):
        shown.append(show(result.turns[result.turns["deal"] == number], _TURNS, f"Deal {number}"))
        shown.append(show(result.books[result.books["deal"] == number], _BOOKS))
    if result.winners[-1] is None:
        shown.append(f"The deal is not over. The pot holds {result.in_pot:.12g}.")
    elif result.in_pot:
        shown.append(f"{result.in_pot:.12g} is carried over.")
    if result.live:
        shown += [_golfers(result.live), _totals(result.live)]
    return shown


@blocks.register
def _evening(result: EveningResult, terms: Terms) -> list[Block]:
    sure = f"{100 * result.confidence:g}%"
    players = len(result.players)
    gaps = result.evening_out
    estimates = {
        "ev": ("Expected value", "+z.2f"),
        "ahead": ("Ends ahead", ".1%"),
        "worst_loss": (f"Worst loss ({sure})", ".1f"),
        "bankroll": (f"Bankroll ({sure})", ".1f"),
    }
    title = f"{counted(result.evenings, 'evening')} of {counted(result.deals, 'deal')}, ± one standard error"
    return [
        show(result.players, {"player": ("First seat", "d"), **estimates}, title, errors=list(estimates)),
        f"On {sure} of evenings a player loses no more than the worst loss, and never runs out of the bankroll.",
        show(gaps.head(2 * players), _GAPS, "Do uneven hands even out? The best placed player less the worst; exact"),
        f"The gap is {gaps['ev_gap'][0]:.2f} after one deal and {gaps['ev_gap'][1]:.2f} after two. It closes every "
        f"{players} deals, when everyone has had every seat.",
    ]


@blocks.register
def _board(result: BoardResult, terms: Terms) -> list[Block]:
    return [
        show(result.golfers, _GOLFERS, f"The fairest board found with no track over {result.longest}; exact"),
        show(result.boards, _BOARDS),
        f"Play it with {terms.track(result.track)}",
    ]
