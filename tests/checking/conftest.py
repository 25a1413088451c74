"""Known cards to draw scores from."""

import pytest
import verdict_targets as trials

import quickplay_sim as qp
from tests.helpers import every_nth


@pytest.fixture(scope="session")
def truth(tour):
    return trials.Truth(qp.load_course(), every_nth(tour, 6))
