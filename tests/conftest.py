import gc
import json
import os
from pathlib import Path

# Test workers already fill the cores, and plots need no screen.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("MPLBACKEND", "Agg")

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import quickplay_sim as qp
from quickplay_sim.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the collector sweeps the libraries' objects again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


class Command:
    """The `quickplay` command, run in this process."""

    def __call__(self, *arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--format", "json", status=status).stdout)

    def refuses(self, *arguments):
        """The message for bad input."""
        return self(*arguments, status=2).stderr


@pytest.fixture
def quickplay():
    return Command()


@pytest.fixture(scope="session")
def tour():
    return qp.load_golfers("tour-2024")


@pytest.fixture(scope="session")
def example():
    return qp.load_course("example"), qp.load_golfers("example")


@pytest.fixture(scope="session")
def answers():
    """From an independent solver."""
    return json.loads((Path(__file__).parent / "data" / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("QUICKPLAY_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not (folder / "golfers-2024.csv").exists():
        pytest.skip("the tour's tables are not in the repository: set QUICKPLAY_DATA to their folder")
    return folder


@pytest.fixture
def example_folder(tmp_path):
    """The example course and golfers as files that a test may edit."""
    qp.export(tmp_path / "cards", course="example", golfers="example")
    return tmp_path / "cards"
