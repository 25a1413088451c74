import pytest
from designing_targets import owners_cards

from quickplay_sim.calibrating import calibrate


@pytest.fixture(scope="session")
def owner():
    return owners_cards()


@pytest.fixture
def with_folds():
    """A test asks for this to have its calibrations cross-validated."""


@pytest.fixture(autouse=True)
def without_folds(request, monkeypatch):
    """Cross-validation fits five more times and never changes the cards, so most tests do without it."""
    if "with_folds" not in request.fixturenames:
        monkeypatch.setattr(calibrate, "FOLDS", 0)
