"""A betting game at a table: the race, the players' money, and who pays whom."""

from fractions import Fraction
from typing import Any

import pandas as pd

from quickplay_sim.domain.betting import NUMBERS
from quickplay_sim.domain.dice import throw_text
from quickplay_sim.domain.text import listed
from quickplay_sim.race.books import CENT, BooksResult, to_the_cent
from quickplay_sim.race.player import Outcome
from quickplay_sim.race.table import LiveBetting, Players
from quickplay_sim.views import bet
from quickplay_sim.views.blocks import Block, Lines, TextTable, show
from quickplay_sim.views.deals import told
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "missed_cut": ("Fine", "d"),
    "moves": ("Moves", "d"),
    "track": ("Track", "d"),
    "win": ("Wins", ".1%"),
}
_TURNS = {"player": ("Player", ""), "dice": ("Throw", ""), "outcome": ("Golfer", "")}


def _is_in_cents(company: Players) -> bool:
    return company.rules.chip % CENT == 0


def money(company: Players, amount: Fraction | float, *, signed: bool = False) -> str:
    """To the cent, unless the stake itself is finer."""
    places = 2 if _is_in_cents(company) else 6
    amount = round(Fraction(amount), places)
    whole, _, part = f"{abs(float(amount)):,.{places}f}".rstrip("0").partition(".")
    if company.rules.stake is not None:
        part = part.ljust(2, "0")
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{company.currency}{whole}{'.' if part else ''}{part}"


def _moneys(company: Players, amounts: list[Fraction], *, signed: bool = True) -> list[str]:
    """Shares of one pot, which must add up as they are shown."""
    return [
        money(company, each, signed=signed) for each in (to_the_cent(amounts) if _is_in_cents(company) else amounts)
    ]


def fine(company: Players, times: int) -> str:
    return "" if company.rules.stake is None else money(company, times * company.rules.chip)


def players_frame(result: BooksResult) -> pd.DataFrame:
    company = result.table.company
    return pd.DataFrame(
        {
            "player": company.players,
            "seat": [company.seat_of(player, result.table.number) for player in range(len(company.players))],
            "won": map(float, result.this_deal),
            "total": map(float, result.in_all),
        }
    )


def golfers_frame(result: BooksResult) -> pd.DataFrame:
    """A throw that waits for its cards has moved its golfer already."""
    deal, asking = result.table.deal, result.table.asking
    fines, moves = {number: fine for fine, number in enumerate(deal.missed_cut, 1)}, dict(zip(NUMBERS, deal.moves))
    if asking:
        (fines if asking.outcome is Outcome.CUT else moves)[asking.golfer] = asking.count
    return pd.DataFrame(
        {
            "golfer": NUMBERS,
            "missed_cut": pd.array([fines.get(number) for number in NUMBERS], "Int64"),
            "moves": moves.values(),
            "track": deal.rules.track,
            "win": result.table.chances.values(),
        }
    )


def turns_frame(result: BooksResult) -> pd.DataFrame:
    company = result.table.company
    rows = [
        (
            *(number + 1, company.players[company.player_in(turn.seat, number)]),
            *(throw_text(turn.throw), told(turn, company.rules), float(turn.pot * company.rules.chip)),
        )
        for number, deal in enumerate(result.table.deals)
        for turn in deal.turns
    ]
    return pd.DataFrame(rows, columns=["deal", *_TURNS, "pot"])


def payments_frame(result: BooksResult) -> pd.DataFrame:
    rows = [(each.payer, each.payee, float(each.amount)) for each in result.settling]
    return pd.DataFrame(rows, columns=["payer", "payee", "amount"])


def last_throw(result: BooksResult) -> str:
    table = result.table
    turn = table.asking or (table.deal.turns[-1] if table.deal.turns else None)
    if turn is None:
        return f"{table.name_in(len(table.company.players))} deals."
    return f"{table.name_in(turn.seat)} threw {turn.golfer}. Golfer {told(turn, table.company.rules)}."


def last_moved(result: BooksResult) -> list[str]:
    moved = result.last_moved
    amounts = _moneys(result.table.company, list(map(abs, moved.values())), signed=False)
    return [f"{name} {'collects' if moved[name] > 0 else 'pays'} {amount}" for name, amount in zip(moved, amounts)]


def question(result: BooksResult) -> str:
    """What the table waits for."""
    table = result.table
    if turn := table.asking:
        card = {11: "jacks", 12: "queens"}.get(turn.golfer, f"{turn.golfer}s")
        return f"Who discards the {card}?" if turn.outcome is Outcome.CUT else f"Who holds the {card}?"
    return f"Golfer {table.deal.winner} wins" if table.deal.winner else f"{table.name_in(table.deal.seat)} to throw"


def settling(result: BooksResult) -> list[str]:
    company = result.table.company
    return [f"{each.payer} pays {each.payee} {money(company, each.amount)}" for each in result.settling]


def settling_title(result: BooksResult) -> str:
    title = "To settle the finished deals"
    return (
        f"{title}, sharing the {money(result.table.company, result.carried)} carried over" if result.carried else title
    )


def deals(result: BooksResult) -> TextTable:
    """Those that are finished: the winning golfer, and what each player won."""
    company = result.table.company
    rows = [
        [str(number + 1), str(deal.winner), *_moneys(company, result.won_on(number))]
        for number, deal in enumerate(result.table.deals)
        if deal.winner
    ]
    return TextTable("", ["Deal", "Winner", *company.players], rows, [False] * (2 + len(company.players)))


def house_rules(company: Players) -> str:
    words = bet.rules_text(company.rules)
    return words if company.rules.stake is None else f"{words.rpartition('; ')[0]}; 1X is {fine(company, 1)}"


def how_far(table: LiveBetting) -> str:
    """For a list of games."""
    return f"Betting, with {listed(table.company.players, 4)}: deal {len(table.deals)}"


def players(result: BooksResult) -> TextTable:
    company = result.table.company
    rows = list(map(list, zip(company.players, _moneys(company, result.this_deal), _moneys(company, result.in_all))))
    return TextTable("", ["Player", "This deal", "In all"], rows, [True, False, False])


def this_deals_throws(result: BooksResult) -> TextTable:
    """The latest first."""
    return show(result.turns[result.turns["deal"] == len(result.winners)][::-1], _TURNS)


def about(result: BooksResult) -> dict[str, Any]:
    company = result.table.company
    asked = {"real_cards": company.real_cards, "currency": company.currency, "seed": company.seed}
    return bet.about_game(len(company.players), company.rules) | asked


def data(result: BooksResult) -> dict[str, Any]:
    frames = {"books": result.players, "golfers": result.golfers, "turns": result.turns, "payments": result.payments}
    return {"winners": result.winners, "in_pot": result.in_pot, **frames}


def frame(result: BooksResult) -> pd.DataFrame:
    return result.players


def blocks(result: BooksResult, terms: Terms) -> list[Block]:
    pot = money(result.table.company, result.in_pot)
    now = Lines((f"Deal {len(result.winners)}. {last_throw(result)} The pot holds {pot}.", question(result)))
    shown: list[Block] = [now, show(result.golfers, _GOLFERS, "Exact"), players(result)]
    if any(result.winners):
        shown.append(deals(result))
    return [*shown, Lines((f"{settling_title(result)}:", *settling(result)))] if result.settling else shown
