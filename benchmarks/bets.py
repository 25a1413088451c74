"""Bets on golf: the wait for a price, and the simulator's speed and memory."""

from collections.abc import Iterator
from functools import partial

from measuring import Row, peak_bytes, ratios, seconds, speed, yardstick
from waits import quickplay

import quickplay_sim as qp

SIX = ["Scottie Scheffler", "Tom Kim", "Max Homa", "Camilo Villegas", "Rory McIlroy", "Adam Scott"]
PRICED = {
    "a four-ball Nassau with presses": ["--scoring=nassau", "--four-ball", "--presses"],
    "skins for four": ["--scoring=skins"],
}
SIMULATED = {
    "a two-ball": {"golfer": SIX[:2]},
    "match play with extra holes": {"golfer": SIX[:2], "scoring": "match", "ties": "extra-holes"},
    "a Nassau with presses": {"golfer": SIX[:2], "scoring": "nassau", "presses": True},
    "a four-ball Nassau with presses": {"golfer": SIX[:4], "scoring": "nassau", "presses": True, "four_ball": True},
    "four-ball modified Stableford": {"golfer": SIX[:4], "scoring": "modified-stableford", "four_ball": True},
    "skins for four": {"golfer": SIX[:4], "scoring": "skins"},
    "skins for six": {"golfer": SIX, "scoring": "skins"},
    "Stableford for six": {"golfer": SIX, "scoring": "stableford"},
}
ROUNDS = 2_000_000


def bet_prices() -> Iterator[Row]:
    score = seconds(partial(quickplay, "score"))
    for bet, flags in PRICED.items():
        match = partial(quickplay, "match", *(f"--golfer={name}" for name in SIX[:4]), *flags)
        yield Row(f"Time to price {bet} / `quickplay score`", ratios(seconds(match), score, 9), at_most=1.5)
        yield Row("The same with `--fair`", ratios(seconds(partial(match, "--fair")), score, 9), at_most=3)


def bet_simulations() -> Iterator[Row]:
    """Count each golfer's hole, as the yardstick does. Every one of them is drawn, and every bet is net."""
    match = partial(qp.match, qp.load_course(), qp.load_golfers(), strokes={"Tom Kim": 3}, seed=1, workers=1)
    for bet, terms in SIMULATED.items():
        simulated = speed(partial(match, **terms, rounds=ROUNDS), 18 * ROUNDS * len(terms["golfer"]))
        yield Row(f"Holes a second of {bet} / yardstick's", ratios(simulated, yardstick, 3), at_least=3)
    long, short = (peak_bytes(partial(match, **SIMULATED["skins for six"], rounds=each)) for each in (ROUNDS, 200_000))
    yield Row("Memory for ten times the rounds of skins", [long / short], at_most=1.1)
