"""Long runs go on in other processes, which change no result and never outlive the command."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import quickplay_sim as qp
from quickplay_sim.sampling import processes, runner
from tests.helpers import EXAMPLE, OWNER, every_nth, first_holes
from tests.sampling.test_runner import SIMULATIONS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores, and Linux's signals"
)
PATIENCE = 60  # seconds


@pytest.fixture
def sent(monkeypatch):
    """Make every run a long one, and list the jobs that go to another process."""
    jobs = []
    submit = processes.loky.ProcessPoolExecutor.submit
    monkeypatch.setattr(runner._Pace, "_is_long", lambda _: True)
    monkeypatch.setattr(processes.loky.ProcessPoolExecutor, "submit", lambda *both: jobs.append(1) or submit(*both))
    return jobs


@pytest.mark.parametrize("name", ["quickplay", "shots", "odds"])
def test_processes_change_no_simulation(sent, name):
    alone = SIMULATIONS[name](seed=7, workers=1).to_dict()
    assert not sent
    assert SIMULATIONS[name](seed=7, workers=2).to_dict() == alone
    assert sent


@pytest.mark.slow
def test_processes_change_no_fit(sent, tour):
    course = first_holes(qp.load_course("pinehurst"), 3)
    golfers = every_nth(tour, 12)
    played = qp.tournament(course, golfers, cut=0, seed=1).scorecards
    calibrated = [qp.calibrate(course, golfers, against=played, fresh=True, workers=each) for each in (1, 2)]
    assert calibrated[0].course == calibrated[1].course
    assert calibrated[0].cross_validation["after"].tolist() == pytest.approx(calibrated[1].cross_validation["after"])
    sent.clear()
    designed = [qp.design(OWNER / "averages.csv", golfers, workers=each).course for each in (1, 2)]
    assert designed[0] == designed[1]
    assert sent


def test_large_tables_stay_with_the_threads(sent, monkeypatch):
    monkeypatch.setattr(processes, "MOST_BYTES", 100_000)
    assert SIMULATIONS["odds"](workers=2).events == 10_000
    assert not sent


def test_a_short_run_starts_none(monkeypatch, example):
    monkeypatch.setattr(processes, "shared_out", None)
    assert qp.score(*example, rounds=1000, workers=2).about["rounds"] == 1000


@pytest.fixture
def endless():
    """Start a command that would run for days. Give it, and its worker once that is playing."""
    arguments = [sys.executable, "-m", "quickplay_sim", "score", *EXAMPLE, "--rounds", str(10**12), "--workers", "2"]
    with psutil.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as command:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (busy := [each for each in command.children() if each.cpu_times().user > 0.4]):
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield command, busy[0]
        finally:
            if command.poll() is None:
                os.killpg(command.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("stop", "status", "line"),
    [
        (lambda command, worker: worker.kill(), 2, "Error: a worker was killed"),
        (lambda command, worker: os.killpg(command.pid, signal.SIGINT), 130, "Stopped."),
        (lambda command, worker: command.kill(), -signal.SIGKILL, None),
    ],
    ids=["the worker is killed", "Ctrl-C", "the command is killed"],
)
def test_a_run_that_is_stopped_leaves_no_process(endless, stop, status, line):
    command, worker = endless
    stop(command, worker)
    printed, complaint = command.communicate(timeout=PATIENCE)  # which waits for all who hold its output open
    assert (command.returncode, printed) == (status, "")
    if line:
        assert [each[: len(line)] for each in complaint.splitlines()] == [line]


def test_a_script_needs_no_guard(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        "import quickplay_sim as qp\n"
        "from quickplay_sim.sampling import runner\n"
        "runner._Pace._is_long = lambda _: True\n"
        "print('ran', qp.score('example', 'example', rounds=1000, workers=2).about['rounds'])\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert (done.stdout, done.stderr) == ("ran 1000\n", "")
