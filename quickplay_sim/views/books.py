"""A live betting game: the race, the players' money, and who pays whom."""

from fractions import Fraction

from babel.numbers import format_decimal

from quickplay_sim.domain.dice import throw_text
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


def _rounded(setup: Setup, amounts: list[Fraction]) -> list[Fraction]:
    """Return shares of one pot, rounded so that they add up as they are shown."""
    return to_the_cent(amounts) if _is_in_cents(setup) else [round(each, 6) for each in amounts]


def _won_on(result: BooksResult, deal: int) -> list[str]:
    """Return what a deal added to each player's rounded total, so that the deals add up to it."""
    setup = result.game.setup
    before, after = (_rounded(setup, result.totals(number)) for number in (deal - 1, deal))
    return [money(setup, now - then, signed=True) for then, now in zip(before, after)]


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
    turn = turns[-1]
    name = game.name_in(turn.seat)
    thrown = f"The app rolled {turn.golfer} for {name}" if game.were_rolled[-1] else f"{name} threw {turn.golfer}"
    return f"{thrown}. Golfer {turn.describe(game.setup.rules)}."


def last_paid(result: BooksResult) -> list[str]:
    """Return a line for each player who paid or collected on the last throw."""
    paid = result.last_paid
    setup = result.game.setup
    amounts = [money(setup, each) for each in _rounded(setup, list(map(abs, paid.values())))]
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


def deals(result: BooksResult, latest: int | None = None) -> TextTable:
    """Return a row for each finished deal, or the latest few, with the winning golfer and what each player won."""
    setup = result.game.setup
    winners = result.winners
    first = max(result.finished - latest, 0) if latest else 0
    rows = [[str(deal + 1), str(winners[deal]), *_won_on(result, deal)] for deal in range(first, result.finished)]
    if first:
        earlier = _rounded(setup, result.totals(first - 1))
        rows.insert(0, [f"To {first}", "", *(money(setup, each, signed=True) for each in earlier)])
    return TextTable("", ["Deal", "Winner", *setup.players], rows, [False] * (2 + len(setup.players)))


def players(result: BooksResult) -> TextTable:
    game = result.game
    in_all = [money(game.setup, each, signed=True) for each in _rounded(game.setup, result.totals(game.number))]
    rows = zip(game.setup.players, _won_on(result, game.number), in_all)
    return TextTable("", ["Player", "This deal", "In all"], list(map(list, rows)), [True, False, False])


def this_deals_throws(result: BooksResult) -> TextTable:
    """Return the throws of the latest deal, the last one first."""
    game = result.game
    rows = []
    for turn, was_rolled in zip(game.deal.turns, game.were_rolled):
        throw = f"{throw_text(turn.throw)}, rolled" if was_rolled else throw_text(turn.throw)
        rows.append([game.name_in(turn.seat), throw, turn.describe(game.setup.rules)])
    return TextTable("", ["Player", "Throw", "Golfer"], rows[::-1], [True] * 3)


def blocks(result: BooksResult, terms: Terms) -> list[Block]:
    pot = money(result.game.setup, result.in_pot)
    now = Lines((f"Deal {len(result.winners)}. {last_throw(result)} The pot holds {pot}.", question(result)))
    shown: list[Block] = [now, show(result.golfers, _GOLFERS, "Exact"), players(result)]
    if any(result.winners):
        shown.append(deals(result))
    if result.settling:
        shown.append(Lines((f"{settling_title(result)}:", *settling(result))))
    return shown
