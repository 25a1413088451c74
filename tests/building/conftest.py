"""Fixtures for building golfers and courses."""

import pytest

from quickplay_sim.files.shipped import TOUR_COURSES


@pytest.fixture
def one_rating_course(monkeypatch):
    """Build golfers on one of the four rating courses, which takes a quarter of the time."""
    monkeypatch.setattr("quickplay_sim.api.building.TOUR_COURSES", TOUR_COURSES[:1])


@pytest.fixture
def assert_refused(quickplay, tmp_path):
    """Return a check that `build` refuses a table with all these words, and writes nothing."""

    def refused(what, content, words):
        (tmp_path / "in.csv").write_text(content)
        message = quickplay.refuses("build", what, tmp_path / "in.csv", "--out", tmp_path / "out")
        assert all(each in message for each in words), message
        assert not (tmp_path / "out").exists()

    return refused
