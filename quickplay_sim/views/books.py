"""A live betting game: the race, the players' money, and who pays whom."""

from fractions import Fraction

from babel.numbers import format_decimal

from quickplay_sim.domain.money import CENT, to_the_cent
from quickplay_sim.domain.text import listed
from quickplay_sim.race.books import BooksResult
from quickplay_sim.race.deal import Outcome
from quickplay_sim.race.game import BettingGame, Setup
from quickplay_sim.views.blocks import Block, Lines, TextTable, show
from quickplay_sim.views.terms import Terms

_GOLFERS = {
    "golfer": ("Golfer", "d"),
    "missed_cut": ("Fine", "d"),
    "moves": ("Moves", "d"),
    "track": ("Track", "d"),
    "win": ("Wins", ".1%"),
}
_TURNS = {"player": ("Player", ""), "dice": ("Throw", ""), "outcome": ("Golfer", "")}


def _is_in_cents(setup: Setup) -> bool:
    return setup.rules.chip % CENT == 0


def money(setup: Setup, amount: Fraction | float, *, signed: bool = False) -> str:
    """Return an amount to the cent, or to six places if the stake itself is finer than a cent."""
    amount = round(Fraction(amount), 2 if _is_in_cents(setup) else 6)
    pattern = "#,##0.##" if setup.rules.stake is None else "#,##0.00####"
    text = setup.currency + format_decimal(float(abs(amount)), pattern, locale="en")
    if amount < 0:
        return f"-{text}"
    return f"+{text}" if signed and amount else text


def _shares(setup: Setup, amounts: list[Fraction], *, signed: bool = True) -> list[str]:
    """Return shares of one pot, rounded so that they add up as they are shown."""
    if _is_in_cents(setup):
        amounts = to_the_cent(amounts)
    return [money(setup, each, signed=signed) for each in amounts]


def fine(setup: Setup, times: int) -> str:
    return "" if setup.rules.stake is None else money(setup, times * setup.rules.chip)


def house_rules(setup: Setup) -> str:
    if setup.rules.stake is None:
        return str(setup.rules)
    without_stake, _, _ = str(setup.rules).rpartition("; ")
    return f"{without_stake}; 1X is {fine(setup, 1)}"


def how_far(game: BettingGame) -> str:
    """Return the game's line in a list of games."""
    return f"Betting, with {listed(game.setup.players, 4)}: deal {len(game.deals)}"


def last_throw(result: BooksResult) -> str:
    game = result.game
    turns = game.board.turns
    if not turns:
        return f"{game.name_in(len(game.setup.players))} deals."
    return f"{game.name_in(turns[-1].seat)} threw {turns[-1].golfer}. Golfer {turns[-1].describe(game.setup.rules)}."


def last_paid(result: BooksResult) -> list[str]:
    """Return a line for each player who paid or collected on the last throw."""
    paid = result.last_paid
    amounts = _shares(result.game.setup, list(map(abs, paid.values())), signed=False)
    return [f"{name} {'collects' if paid[name] > 0 else 'pays'} {amount}" for name, amount in zip(paid, amounts)]


def question(result: BooksResult) -> str:
    """Return what the game is waiting for."""
    game = result.game
    if turn := game.asking:
        cards = {11: "jacks", 12: "queens"}.get(turn.golfer, f"{turn.golfer}s")
        return f"Who discards the {cards}?" if turn.outcome is Outcome.CUT else f"Who holds the {cards}?"
    return f"Golfer {game.deal.winner} wins" if game.deal.winner else f"{game.name_in(game.deal.seat)} to throw"


def settling(result: BooksResult) -> list[str]:
    return [f"{payer} pays {payee} {money(result.game.setup, amount)}" for payer, payee, amount in result.settling]


def settling_title(result: BooksResult) -> str:
    title = "To settle the finished deals"
    if result.carried:
        title += f", sharing the {money(result.game.setup, result.carried)} carried over"
    return title


def deals(result: BooksResult) -> TextTable:
    """Return a row for each finished deal, with the winning golfer and what each player won."""
    setup = result.game.setup
    rows = []
    for number, (winner, won) in enumerate(zip(result.winners, result.game.winnings), 1):
        if winner:
            rows.append([str(number), str(winner), *_shares(setup, won)])
    return TextTable("", ["Deal", "Winner", *setup.players], rows, [False] * (2 + len(setup.players)))


def players(result: BooksResult) -> TextTable:
    setup = result.game.setup
    in_all = [sum(by_deal, Fraction(0)) for by_deal in zip(*result.game.winnings)]
    rows = zip(setup.players, _shares(setup, result.game.winnings[-1]), _shares(setup, in_all))
    return TextTable("", ["Player", "This deal", "In all"], list(map(list, rows)), [True, False, False])


def this_deals_throws(result: BooksResult) -> TextTable:
    """Return the throws of the latest deal, the last one first."""
    return show(result.turns[result.turns["deal"] == len(result.winners)][::-1], _TURNS)


def blocks(result: BooksResult, terms: Terms) -> list[Block]:
    pot = money(result.game.setup, result.in_pot)
    now = Lines((f"Deal {len(result.winners)}. {last_throw(result)} The pot holds {pot}.", question(result)))
    shown: list[Block] = [now, show(result.golfers, _GOLFERS, "Exact"), players(result)]
    if any(result.winners):
        shown.append(deals(result))
    if result.settling:
        shown.append(Lines((f"{settling_title(result)}:", *settling(result))))
    return shown
