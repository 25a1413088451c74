"""A seed gives one result on any workers or executor, and a run can be watched and stopped."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE

TWO = ["Tiger Woods", "Troy Merritt"]
SIMULATIONS = {
    "quickplay": partial(qp.score, "example", "example", golfer=TWO, rounds=600_000),
    "shots": partial(qp.score, golfer="Rory McIlroy", game="shots", rounds=20_000),
    "bet": partial(qp.bet, 5, deals=140_000),
    "evening": partial(qp.evening, 4, 5, evenings=60_000),
    "odds": partial(qp.tournament_odds, events=10_000),
    "sample": partial(qp.sample, "example", "example", golfer=TWO, rounds=3000),
    "shots sample": partial(qp.sample, golfer="Tom Kim", game="shots", rounds=3000),
    "score to a precision": partial(qp.score, "example", "example", precision=0.01),
    "bet to a precision": partial(qp.bet, 5, precision=0.06),
    "odds to a precision": partial(qp.tournament_odds, precision=0.004),
}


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
    whole = qp.score(*example, rounds=999, seed=1).golfers
    alone = qp.score(*example, golfer="Troy Merritt", rounds=999, seed=1).golfers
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
