import shutil

import pytest

import quickplay_sim as qp
from tests.app_helpers import Tab, running_app
from tests.helpers import OWNER, first_holes


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """The app as a whole process, on a folder that its tests share."""
    with running_app(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def tab(folder):
    return Tab(folder)


@pytest.fixture
def owner(tab, folder):
    """A tab on a folder with an owner's own cards, whose scale is not ours."""
    shutil.copytree(OWNER, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("golfers-in-*"))
    return tab


@pytest.fixture
def mine(tab, example):
    """A tab on the course `mine`, which is held to the shot-by-shot game."""
    qp.export("mine", course=first_holes(example[0], 3))
    tab.address = "/course?course=./mine"  # Drawing it first would solve it for the whole tour.
    tab.do("/course/settings", golfers="example", against="shots")
    return tab
