"""Dask clusters that these tests start on the loopback address, and what they may lose."""

import contextlib
import os
import signal
import time
from functools import partial
from unittest import mock

import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE

distributed = pytest.importorskip("distributed")
LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1, "silence_logs": 50}
ENDLESS = partial(qp.score, "example", "example", rounds=10**11, seed=1)


@contextlib.contextmanager
def started(workers, *, processes=False):
    with (
        mock.patch.dict(os.environ),  # Dask leaves a malloc setting there, which slows every later subprocess
        distributed.LocalCluster(n_workers=workers, processes=processes, protocol="tcp", **LOCAL) as cluster,
        distributed.Client(cluster.scheduler_address, set_as_default=False) as client,
    ):
        yield cluster, client


@pytest.fixture(scope="module")
def processes():
    with started(2, processes=True) as both:
        yield both


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("quickplay_sim.sampling.cluster.FIRST_WORKER_SECONDS", 0.5)
    monkeypatch.setattr("quickplay_sim.sampling.cluster.RESTART_SECONDS", 0.5)


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    """Cut short runs into many tasks, and leave little work behind when a run fails."""
    monkeypatch.setattr("quickplay_sim.sampling.cluster.POLL_SECONDS", 0.1)
    monkeypatch.setattr("quickplay_sim.sampling.rounds.SHORT_CALLS_PER_TASK", 5)
    monkeypatch.setattr("quickplay_sim.sampling.runner.TASKS_AHEAD", 8)


def once(action):
    """Return a `progress` function that does the action once, so that it happens in mid-run."""
    actions = [action]
    return lambda done, total: actions and actions.pop()()


@pytest.mark.parametrize(
    "command",
    [
        ("score", *EXAMPLE, "--rounds", 200_000),
        ("score", *EXAMPLE, "--precision", 0.01),
        ("bet", "--players", 4, "--precision", 0.1),
        ("tournament", *EXAMPLE, "--precision", 0.005),
        ("sample", *EXAMPLE, "--golfer", "Tiger Woods", "--rounds", 70_000),
        ("sample", "--golfer", "Tom Kim", "--game", "shots", "--rounds", 100),
    ],
    ids=lambda command: f"{command[0]} {command[-2]} {command[-1]}",
)
def test_a_cluster_gives_what_one_thread_does(quickplay, processes, command):
    asked = (*command, "--seed", 5, "--format", "csv")
    on_cluster = quickplay(*asked, "--scheduler", processes[0].scheduler_address)
    is_same = on_cluster.stdout == quickplay(*asked, "--workers", 1).stdout
    assert is_same  # pytest would take minutes to show how two long texts differ


def test_threads_are_not_for_a_cluster(quickplay, processes):
    asked = ("score", *EXAMPLE, "--rounds", 9, "--workers", 2, "--scheduler", processes[0].scheduler_address)
    assert "--workers is not used" in quickplay(*asked).stderr


def test_a_worker_on_another_release_is_named(quickplay, processes):
    cluster, client = processes
    worker = next(iter(client.nthreads()))

    def become(release):
        code = f"import quickplay_sim as qp; qp.__version__ = qp.version.VERSION = {release!r}"
        client.run(exec, f"import quickplay_sim.version; {code}", {}, workers=[worker])

    try:
        with pytest.raises(qp.InputError, match=r"has quickplay-sim 0\.9, and this is"):
            ENDLESS(executor=client, progress=once(partial(become, "0.9")))
        refusal = quickplay.refuses("score", *EXAMPLE, "--rounds", 10**11, "--scheduler", cluster.scheduler_address)
        (line,) = refusal.splitlines()
        assert f"{worker} has quickplay-sim 0.9" in line
    finally:
        become(qp.__version__)


def test_a_lost_worker_changes_nothing(processes):
    client = processes[1]
    run = partial(qp.score, "example", "example", rounds=200_000, seed=5)
    worker, process = client.run(os.getpid).popitem()
    kill = partial(os.kill, process, getattr(signal, "SIGKILL", signal.SIGTERM))
    result = run(executor=client.get_executor(pure=False), progress=once(kill))
    deadline = time.monotonic() + 30
    while worker in client.nthreads() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert worker not in client.nthreads()
    assert result.to_dict() == run(workers=1).to_dict()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a process to be paused")
def test_workers_that_fall_silent_end_the_run(processes, monkeypatch):
    def tell_all(what):
        for process in workers:
            os.kill(process, what)

    client = processes[1]
    client.wait_for_workers(2, timeout=60)  # a worker that was killed may still be starting again
    workers = client.run(os.getpid).values()
    monkeypatch.setattr("quickplay_sim.sampling.cluster.RESTART_SECONDS", 1)
    try:
        with pytest.raises(qp.InputError, match="lost all its workers"):
            ENDLESS(executor=client, progress=once(partial(tell_all, signal.SIGSTOP)))
    finally:
        tell_all(signal.SIGCONT)


def test_losing_every_worker_ends_the_run(impatient):
    with started(1) as (cluster, client), pytest.raises(qp.InputError, match="lost all its workers"):
        ENDLESS(executor=client, progress=once(partial(cluster.scale, 0)))


def test_losing_the_scheduler_ends_the_run():
    with (
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "2s"}),  # for the worker to close
        started(1) as (cluster, client),
        pytest.raises(qp.InputError, match=r"scheduler at .* stopped answering"),
    ):
        ENDLESS(executor=client, progress=once(partial(cluster.sync, cluster.scheduler.close)))


def test_a_scheduler_with_no_workers_is_one_line(quickplay, impatient):
    with started(0) as (cluster, _):
        refusal = quickplay.refuses("bet", "--players", 4, "--deals", 9, "--scheduler", cluster.scheduler_address)
    (line,) = refusal.splitlines()
    assert "has no workers" in line
