"""A Dask cluster as an executor."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor

from quickplay_sim.domain.errors import InputError

CONNECT_SECONDS = 10
WORKER_SECONDS = 30


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """Blocks carry their own seeds, so Dask may run one again after losing a worker and nothing changes."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('a cluster needs the dask extra: run pip install ".[dask]" in the project') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"the scheduler at {address} has no workers: start one with `dask worker {address}`"
            ) from None
        yield client.get_executor(pure=False)
