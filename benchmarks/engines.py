"""Each engine's speed, against the yardstick or a peer."""

from collections.abc import Iterator
from functools import partial

import icepool_peer
import tuned_numba
from measuring import Row, ratios, seconds, speed, wait, yardstick

import quickplay_sim as qp
from quickplay_sim.games.quickplay.game import QUICK_PLAY
from quickplay_sim.scoring.study import Study


def quick_play() -> Iterator[Row]:
    golfers = qp.load_golfers()
    run = partial(qp.score, qp.load_course(), golfers.select(golfers.names[:10]), rounds=3_000_000, seed=1)
    holes = 18 * 3_000_000 * 10
    one = speed(partial(run, workers=1), holes)
    yield Row("Quick Play holes a second / yardstick's", ratios(one, yardstick), at_least=15)
    yield Row("Quick Play holes a second / tuned numba loop's", ratios(one, tuned_numba.holes_per_second), at_least=0.6)


def shots() -> Iterator[Row]:
    run = partial(qp.score, golfer="Rory McIlroy", game="shots", rounds=1_000_000, seed=1, workers=1)
    yield Row("Shot-by-shot holes a second / yardstick's", ratios(speed(run, 18e6), yardstick), at_least=2)


def solver() -> Iterator[Row]:
    course = qp.load_course("example")
    golfers = qp.load_golfers("example")
    ours = seconds(lambda: Study(course, golfers).solve(QUICK_PLAY), times=50)  # a new study has nothing solved
    theirs = seconds(lambda: [icepool_peer.rolled_round_die(course, card) for card in golfers])
    yield Row("Exact solver's speed for 10 golfers / icepool's", ratios(theirs, ours, 3), at_least=100)


def betting() -> Iterator[Row]:
    rolls = 500_000 * qp.bet(6).totals["rolls"]  # qualifying rolls are thrown too, but not counted
    simulated = speed(partial(qp.bet, 6, deals=500_000, seed=1, workers=1), rolls)
    yield Row("Betting rolls a second / yardstick's holes", ratios(simulated, yardstick), at_least=1)


def odds() -> Iterator[Row]:
    run = partial(qp.tournament_odds, qp.load_course(), qp.load_golfers(), events=200_000, seed=1, workers=1)
    golfers = run().golfers
    holes = 200_000 * 36 * (len(golfers) + golfers["made_cut"].sum())  # only the rounds that are played
    yield Row("Tournament odds' holes a second / yardstick's", ratios(speed(run, holes), yardstick, 3), at_least=30)


def seasons() -> Iterator[Row]:
    yield wait("for 10,000 seasons", partial(qp.season_odds, seasons=10_000, seed=1, workers=1), at_most=20)


def calibrate() -> Iterator[Row]:
    yield wait("to calibrate for 184 golfers", partial(qp.calibrate, fresh=True), at_most=50)
