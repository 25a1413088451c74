"""Dice, seeds, workers and executors."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from types import SimpleNamespace

import numpy as np
import pytest

import quickplay_sim as qp
from quickplay_sim.sampling.alias import AliasTables
from quickplay_sim.sampling.dice import RandomDice, draw, stream
from tests.helpers import EXAMPLE, assert_drawn_from

SIMULATIONS = {
    "quickplay": partial(qp.score, "example", "example", rounds=300_000),
    "shots": partial(qp.score, golfer="Rory McIlroy", game="shots", rounds=20_000),
    "bet": partial(qp.bet, 5, deals=140_000),
    "evening": partial(qp.evening, 4, 5, evenings=60_000),
    "odds": partial(qp.tournament_odds, events=10_000),
    "sample": partial(qp.sample, "example", "example", golfer=["Tiger Woods", "Troy Merritt"], rounds=3000),
    "shots sample": partial(qp.sample, golfer="Tom Kim", game="shots", rounds=3000),
    "score to a precision": partial(qp.score, "example", "example", precision=0.01),
    "bet to a precision": partial(qp.bet, 5, precision=0.06),
    "odds to a precision": partial(qp.tournament_odds, precision=0.004),
}


def test_words_left_over_are_drawn_again_not_folded_in():
    last = 2**32 // 216 * 216 - 1
    words = iter([np.array([last, last + 1], np.uint32), np.array([0, 0], np.uint32)])
    bits = SimpleNamespace(random_raw=lambda _: next(words).view(np.uint64))
    assert draw(bits, 216, 2).tolist() == [215, 0]


def test_dice_thrown_one_at_a_time_are_the_ones_drawn_in_bulk():
    def bits():
        words = stream(1).random_raw(400)
        words[::7] = 2**64 - 1  # both halves are left over
        each = iter(words.tolist())
        return SimpleNamespace(random_raw=lambda count: np.fromiter(each, np.uint64, count))

    dice, same, counts = RandomDice(1), bits(), [1, 2, 3] * 30
    dice.bits = bits()
    assert [dice.throw(count, "") for count in counts] == [tuple(draw(same, 6, count) + 1) for count in counts]


def test_draws_are_uniform():
    assert_drawn_from(np.bincount(draw(stream(1), 108**2, 3_000_001)), np.ones(108**2))


def test_alias_tables_draw_each_rows_distribution():
    chances = np.array([[0, 0, 1, 0, 0, 0], [0.001, 0.5, 0, 0.2, 0.099, 0.2], [0, 0, 0, 0, 0.25, 0.75]])
    drawn = AliasTables(chances).draw(stream(1), np.tile(np.arange(3, dtype=np.uint32), (300_001, 1)))
    for values, row in zip(drawn.T, chances):
        assert_drawn_from(np.bincount(values), row)


def test_alias_tables_give_each_value_its_share_of_the_words():
    chances = np.vstack([np.random.default_rng(1).dirichlet(np.full(16, 0.3), 200), np.full(16, 1 / 16), np.eye(16)])
    tables, shares = AliasTables(chances), np.zeros((len(chances), 32))
    kept, rows = tables.thresholds / 2**32, np.arange(len(chances)).repeat(16)
    np.add.at(shares, (rows, tables.values[1::2]), kept)
    np.add.at(shares, (rows, tables.values[::2]), 1 / 16 - kept)
    assert shares[:, :16] == pytest.approx(chances, abs=8 / 2**32)  # half a word for each of 16 values


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        yield executor


@pytest.mark.parametrize("name", SIMULATIONS)
def test_one_seed_gives_one_result_however_it_is_run(name, processes):
    run = SIMULATIONS[name]
    alone = run(seed=7, workers=1).to_dict()
    assert run(seed=7, workers=3).to_dict() == alone
    assert run(seed=7, executor=processes).to_dict() == alone
    assert run(seed=8, workers=1).to_dict() | {"seed": 7} != alone


def test_a_sample_of_many_blocks_is_the_same_on_threads(example):
    run = partial(qp.sample, *example, golfer="Tiger Woods", rounds=100_000, seed=7)
    with ThreadPoolExecutor(3) as threads:
        assert (run(executor=threads).strokes == run(workers=1).strokes).all()


def test_a_run_reports_the_seed_that_repeats_it(quickplay):
    first = quickplay.json("score", *EXAMPLE, "--rounds", 50)
    assert quickplay.json("score", *EXAMPLE, "--rounds", 50, "--seed", first["seed"]) == first


def test_a_golfers_dice_do_not_depend_on_the_rest_of_the_field(example):
    whole, alone = (qp.score(*example, golfer=each, rounds=999, seed=1).golfers for each in (None, "Troy Merritt"))
    assert whole.set_index("golfer")["mean"]["Troy Merritt"] == pytest.approx(alone["mean"][0], abs=1e-12)


def test_an_interrupt_drops_the_blocks_not_yet_begun(example):
    calls = []

    def interrupt(done, total):
        calls.append((done, total))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):  # finishing would take days
        qp.score(*example, rounds=10**12, workers=2, progress=interrupt)
    assert len(calls) == 1
    assert calls[0][1] == 10**13


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "quickplay_sim", "score", *EXAMPLE, "--rounds", str(10**11)]
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background shell ignores it
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}, preexec_fn=restore
    ) as running:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += os.read(screen, 4096)
        running.send_signal(signal.SIGINT)
        while b"Stopped" not in shown:
            shown += os.read(screen, 4096)
        assert (running.wait(60), running.stdout.read()) == (130, b"")
    os.close(screen)
    assert b"Playing rounds" in shown
    assert b"Traceback" not in shown
