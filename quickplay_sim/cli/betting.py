"""The `bet`, `board` and `books` commands."""

import re
from typing import Any

import click

import quickplay_sim as qp
from quickplay_sim.cli import options as o
from quickplay_sim.domain.betting import DEFAULT_TRACK, items, typed_track
from quickplay_sim.domain.choices import CardFee
from quickplay_sim.domain.errors import InputError

_POSITION = ("missed_cut", "moves", "next_seat", "pot")
_SIMULATION = ("seed", "workers", "scheduler")


def _moves(text: str | None) -> dict[int, int] | None:
    if text is None:
        return None
    pairs = [re.fullmatch(r"([0-9]{1,9})[=:]([0-9]{1,9})", str(item)) for item in items(text)]
    moves = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(moves) < len(pairs):
        raise InputError(f"--moves takes each golfer once, with the moves made, as in 7=5,6=3; not {text!r}")
    return moves


@o.command(
    "bet",
    o.whole("--players", "From 2 to 12.", required=True),
    o.exact,
    o.whole("--deals", "Simulate this many deals; with --play, play this many."),
    o.precision("Simulate until every seat's value has this standard error or less."),
    o.flag("--play", "Play throw by throw, from the seed or from --dice and --hand."),
    o.whole("--evening", "Simulate evenings of this many deals."),
    click.option(
        "--track", default=",".join(map(str, DEFAULT_TRACK[:6])), metavar="3,6,...", help="11 lengths, or 6 to mirror."
    ),
    click.option(
        "--card-fee", type=click.Choice(CardFee.names()), default="flat", help="Discards cost 1X, or 1X to 4X."
    ),
    o.flag("--fine-repeats", "A repeated qualifying roll is fined and the dice pass."),
    o.flag("--even-deal", "Odd cards are set aside, and their share of the pot is carried over."),
    o.whole("--decks", "1 or 2.", 1),
    click.option("--stake", metavar="MONEY", help="The worth of a chip. Default: results are in chips."),
    click.option("--missed-cut", metavar="5,2,8,11", help="Price the deal after qualifying; 1X first."),
    click.option("--moves", metavar="7=5,6=3", help="Live odds: the moves that golfers have made."),
    o.whole("--next-seat", "Live odds: who rolls next. Default: whoever starts the race."),
    click.option("--pot", metavar="MONEY", help="Live odds: the pot now. Default: the discards alone."),
    click.option(
        "--hand", multiple=True, metavar="2,2,7,J,Q", help="Value this hand; with --play, repeat it for each seat."
    ),
    o.whole("--seat", "The seat that holds --hand. Default: 1."),
    click.option(
        "--dice",
        multiple=True,
        metavar="2-3",
        help="With --play, the next throws; repeat it, or separate them with spaces.",
    ),
    o.whole("--evenings", "With --evening, how many. Default: 100,000."),
    click.option("--confidence", type=float, help="With --evening, for the loss and the bankroll. Default: 0.95."),
    o.simulation,
)
def bet(players: int, exact: bool, play: bool, evening: int | None, hand: tuple[str, ...], **given: Any) -> Any:
    """Price or play the golf betting game."""
    house = {key: given.pop(key) for key in ("card_fee", "fine_repeats", "even_deal", "decks", "stake")}
    rules = qp.BettingRules(typed_track(given.pop("track")), **house)
    given["moves"] = _moves(given["moves"])
    given["dice"] = [throw for each in given["dice"] for throw in each.split()] or None
    o.only_one(exact=exact, play=play, evening=evening)
    o.only_one(exact=exact, deals=given["deals"], precision=given["precision"])

    def only(job: str, *names: str) -> dict[str, Any]:
        used = {name: value for name, value in given.items() if value is not None}
        if stray := [name for name in used if name not in (*names, *_SIMULATION)]:
            raise InputError(f"--{stray[0].replace('_', '-')} has no use when {job}")
        return {"players": players, "rules": rules} | {name: used[name] for name in names if name in used}

    if play:
        return qp.play_deal(hands=hand, **only("playing", "deals", "dice", "seed"))
    o.only_one(evening=evening, hand=hand)
    if evening is not None:
        return o.call(
            qp.evening,
            {"deals": evening} | only("simulating evenings", "evenings", "confidence", *_SIMULATION),
            "Playing evenings",
        )
    if len(hand) > 1:
        raise InputError("give one --hand to value, or add --play")
    if hand:
        return qp.hand_value(hand=hand[0], **only("valuing a hand", "seat", *_POSITION))
    return o.call(qp.bet, only("pricing a deal", "deals", "precision", *_POSITION, *_SIMULATION), "Playing deals")


@o.command("board", o.whole("--longest", "No track is longer than this.", required=True))
def board(longest: int) -> Any:
    """Design the betting board with the most even chances."""
    return qp.board(longest)


@o.command("books", click.argument("saved", metavar="FILE"))
def books(saved: str) -> Any:
    """The books of a betting game that the app saved."""
    return qp.books(saved)


COMMANDS = (bet, board, books)
