"""Editing a cell and throwing, in Firefox and in Safari's engine."""

import pytest

import quickplay_sim as qp
from tests.app.browser.engines import ENTER, firefox, webkit
from tests.app_helpers import Tab
from tests.helpers import course_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as started:
        yield started


@pytest.fixture
def course(folder, tmp_path):
    qp.export(folder / tmp_path.name, course=course_of(*[{(1, 36): "4"}] * 6))
    return folder / tmp_path.name


def test_what_is_typed_in_a_clicked_cell_replaces_it(engine, app, course):
    wanted = qp.load_course(course).with_cells(["1:W:1-36=2", "1:P:1-36=5"])
    engine.open(f"{app.address}course?course=./{course.name}")
    engine.click("#cell-W-1")
    engine.type("2")
    engine.click("#cell-P-1")
    engine.type(f"5{ENTER}")
    assert qp.load_course(course).holes == wanted.holes


def test_throws_are_typed_quickly_and_a_double_click_rolls_once(engine, app, folder, course):
    form = {"course": f"./{course.name}", "golfers": "example", "table": "Tiger Woods", "name": course.name}
    Tab(folder).open("/new-golf").do("/new-golf", **form)
    engine.open(f"{app.address}golf?game=./{course.name}.json")
    engine.click("#dice")
    engine.type(f"536{ENTER}116{ENTER}")
    engine.click("#roll", times=2)
    assert len(qp.tournament(resume=course.with_suffix(".json")).event.thrown) == 3
