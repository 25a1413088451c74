"""The betting game."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from functools import partial

from quickplay_sim.api.arguments import Running, simulated
from quickplay_sim.domain import given, limits
from quickplay_sim.domain.betting import SHEET_RULES, BettingRules, Cards, Situation, hand_of
from quickplay_sim.domain.dice import ThrownDice, ThrowsLike
from quickplay_sim.domain.money import Money
from quickplay_sim.race import pricing
from quickplay_sim.race.board import BoardResult, fairest_board
from quickplay_sim.race.evening import EveningResult, simulate_evenings
from quickplay_sim.race.game import Setup
from quickplay_sim.race.playing import DealResult, play_deals
from quickplay_sim.sampling.dice import settle_seed
from quickplay_sim.sampling.runner import Progress


def _situation(players: int, rules: BettingRules) -> Situation:
    players = given.whole("players", players, 2, limits.PLAYERS)
    return Situation(players, given.instance("rules", rules, BettingRules, "BettingRules(...)"))


def bet(
    players: int,
    *,
    rules: BettingRules = SHEET_RULES,
    deals: int | None = None,
    precision: float | None = None,
    missed_cut: Cards | None = None,
    moves: Mapping[int, int] | None = None,
    next_seat: int | None = None,
    pot: Money | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> pricing.BetResult:
    """Price one deal of the betting game, from the start or from a position.

    Parameters
    ----------
    players : int
        From 2 to 12.
    rules : BettingRules
        The board and house rules.
    deals : int, optional
        Simulate so many. Without this or `precision` the result is exact.
    precision : float, optional
        Simulate until every seat's value and golfer's chance has this standard error or less.
    missed_cut : str or a collection of int, optional
        The four golfers who missed the cut, 1X first.
    moves : dict or Series, optional
        The moves made, by golfer. This, `next_seat` or `pot` gives live odds, and values from that point on.
    next_seat : int, optional
        Who throws next: by default, whoever starts the race.
    pot : number or str, optional
        The pot now: by default, the discards alone.
    seed, workers, executor, progress
        As for `score`.

    Returns
    -------
    BetResult
        With ``totals``, and the frames ``golfers``, ``seats`` and ``distribution``.

    Examples
    --------
    >>> round(qp.bet(6).totals["rolls"], 2)
    53.81
    >>> live = qp.bet(6, missed_cut=[5, 2, 8, 11], moves={7: 16})
    >>> int(live.golfers.set_index("golfer")["win"].idxmax())
    7
    """
    situation = _situation(players, rules).at(missed_cut, moves, next_seat, pot)
    plan = Running.of(seed, workers, executor, progress).plan("deals", deals, precision)
    if plan is None:
        return pricing.solved_bet(situation)
    return simulated(plan, partial(pricing.simulated_bet, situation), pricing.largest_error)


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
) -> pricing.HandResult:
    """The exact value of one hand in one seat.

    Parameters
    ----------
    players : int
        From 2 to 12.
    hand : str or a collection of cards
        Such as ``"2,2,7,J,Q"``. A jack is 11 and a queen is 12.
    seat : int
        Seat 1 is left of the dealer.
    rules, missed_cut, moves, next_seat, pot
        As for `bet`.

    Returns
    -------
    HandResult
        With ``ev``, ``win`` and ``fines``, and the frame ``golfers``.

    Examples
    --------
    >>> qp.hand_value(6, "2 2 2 2 Q Q Q Q").ev > 0 > qp.hand_value(6, "6 6 6 6 7 7 7 7").ev
    True
    """
    situation = _situation(players, rules).at(missed_cut, moves, next_seat, pot)
    return pricing.hand_value(situation, hand_of(hand, rules), seat)


def play_deal(
    players: int,
    *,
    rules: BettingRules = SHEET_RULES,
    deals: int = 1,
    dice: ThrowsLike | None = None,
    hands: Iterable[Cards] = (),
    seed: int | None = None,
) -> DealResult:
    """Play one deal, or several with the deal passing left, and keep the books.

    Parameters
    ----------
    players : int
        From 2 to 12.
    rules : BettingRules
        The board and house rules.
    deals : int
        How many to play.
    dice : collection of throws, optional
        Real throws, such as ``"2-3"`` or ``(2, 3)``. If they stop in a race, the result has its live odds.
    hands : collection of hands
        Real hands, one a seat for each deal in turn.
    seed : int, optional
        Gives whatever dice and hands are not given.

    Returns
    -------
    DealResult
        With ``winners``, ``in_pot`` and ``live``, and the frames ``turns`` and ``books``.

    Examples
    --------
    >>> deal = qp.play_deal(4, dice=["2-3", "1-1", "4-4", "5-6", "3-4"], seed=1)
    >>> deal.turns["outcome"].tolist()[-1], deal.in_pot
    ('7 moves to 1 of 17', 16.0)
    """
    names = tuple(str(seat + 1) for seat in range(_situation(players, rules).players))
    deals = given.whole("deals", deals, 1, limits.EVENING_DEALS)
    setup = Setup(names, rules, real_cards=False, seed=settle_seed(seed))
    real_hands = [hand_of(hand, rules) for hand in given.several(hands)]
    return play_deals(setup, deals, real_hands, None if dice is None else ThrownDice(dice))


def evening(
    players: int,
    deals: int,
    *,
    rules: BettingRules = SHEET_RULES,
    evenings: int = 100_000,
    confidence: float = 0.95,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> EveningResult:
    """Simulate evenings of play: the chance of ending ahead, the worst likely loss and the bankroll.

    Parameters
    ----------
    players : int
        From 2 to 12.
    deals : int
        In one evening.
    rules : BettingRules
        The board and house rules.
    evenings : int
        How many to simulate.
    confidence : float
        The share of evenings on which the worst loss and the bankroll hold.
    seed, workers, executor, progress
        As for `score`.

    Returns
    -------
    EveningResult
        With the frames ``players`` and ``evening_out``.

    Examples
    --------
    >>> night = qp.evening(6, 6, evenings=2000, seed=1)
    >>> night.evening_out["ev_gap"].round(2).tolist()[:6]
    [1.86, 3.35, 3.17, 3.35, 1.86, 0.0]
    """
    situation = _situation(players, rules)
    deals = given.whole("the deals in an evening", deals, 1, limits.EVENING_DEALS)
    simulation = Running.of(seed, workers, executor, progress).simulation("evenings", evenings)
    return simulate_evenings(situation, deals, simulation, given.number("the confidence", confidence, 0, 1))


def board(longest: int) -> BoardResult:
    """Find the board whose golfers' chances are nearest to equal, by least squares.

    Parameters
    ----------
    longest : int
        No track is longer than this.

    Returns
    -------
    BoardResult
        With the ``track``, and the frames ``golfers`` and ``boards``.

    Examples
    --------
    >>> qp.board(10).track
    (3, 5, 6, 8, 9, 10, 9, 8, 6, 5, 3)
    """
    return fairest_board(given.whole("the longest track", longest, 1, limits.TRACK))
