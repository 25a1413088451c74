import pytest


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Run a test in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
