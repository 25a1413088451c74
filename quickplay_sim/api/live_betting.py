"""The live betting game. Only `books` is public: the rest serves the app."""

import re
from collections.abc import Iterable

from quickplay_sim.domain.betting import NUMBERS, START, BettingRules
from quickplay_sim.domain.dice import parse_throw
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.text import quoted
from quickplay_sim.files.saved.betting_games import load_betting_game
from quickplay_sim.files.sources import PathLike, path_of
from quickplay_sim.race.books import BooksResult
from quickplay_sim.race.game import Setup
from quickplay_sim.race.live import Entry, EntryKind, LiveBetting
from quickplay_sim.race.solver import win_chances
from quickplay_sim.sampling.dice import settle_seed


def books(saved: PathLike) -> BooksResult:
    """Open a betting game that the app saved: the race, each player's money, and who pays whom.

    Parameters
    ----------
    saved : path

    Returns
    -------
    BooksResult
        With ``winners`` and ``in_pot``, and the frames ``players``, ``golfers``, ``turns`` and ``payments``.

    Examples
    --------
    >>> qp.books("friday.json").players["player"].tolist()
    ['Ann', 'Bob', 'Cy']
    """
    return books_of(load_betting_game(path_of("the saved game", saved)))


def books_of(game: LiveBetting) -> BooksResult:
    return BooksResult(game=game)


def chances_on(rules: BettingRules) -> list[tuple[int, float]]:
    """Return each golfer's track, and their chance before the deal."""
    return list(zip(rules.track, win_chances(tuple(rules.track), START)))


def start_game(players: Iterable[str], rules: BettingRules, *, real_cards: bool, currency: str) -> LiveBetting:
    """Start a game with a fresh seed. A game that is played for chips has no currency."""
    sign = "" if rules.stake is None else currency
    return LiveBetting.start(Setup(tuple(players), rules, real_cards, settle_seed(None), sign))


def after_throw(game: LiveBetting, typed: str) -> LiveBetting:
    """Enter a throw as it was typed. A number from 2 to 12 is a total, so 11 and 12 are never two dice."""
    text = typed.strip()
    if not text:
        raise InputError("give the throw, or press Roll for me")
    if re.fullmatch("1[3-6]", text):
        raise InputError(f"no total is over 12: if the dice are 1 and {text[1]}, type 1-{text[1]} or {text[::-1]}")
    if text in map(str, NUMBERS):
        return game.after(Entry(EntryKind.TOTAL, (int(text),)))
    if not re.fullmatch(r"[1-6]\W*[1-6]", text):
        raise InputError(f"{quoted(text)} is not a throw: give a total from 2 to 12, or two dice such as 3-4")
    return game.after(Entry(EntryKind.DICE, parse_throw(text[0] + text[-1])))


def after_cards(game: LiveBetting, by_player: Iterable[int]) -> LiveBetting:
    return game.after(Entry(EntryKind.CARDS, tuple(by_player)))


def next_deal(game: LiveBetting) -> LiveBetting:
    return game.after(Entry(EntryKind.DEAL))
