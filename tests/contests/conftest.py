import pytest


@pytest.fixture
def saved(tmp_path):
    """The arguments that go on from a saved game, and save it again."""
    return {"save": tmp_path / "game.json", "resume": tmp_path / "game.json"}
