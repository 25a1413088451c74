"""Everything public has a whole docstring, and its example runs."""

import doctest
import inspect
import re
import shutil
import typing

import pandas as pd
import pytest
from matplotlib import pyplot

import quickplay_sim as qp
from tests.helpers import DATA

METHODS = (qp.Course.hole, qp.Course.to_frames, qp.Course.with_cells, qp.Golfers.select, qp.Golfers.rated)
PUBLIC = [
    *(each for name in qp.__all__ if callable(each := getattr(qp, name))),
    *(getattr(qp.plots, name) for name in qp.plots.__all__),
    *METHODS,
    qp.Golfers.to_frame,
]
LOADED = (qp.Course, qp.Golfers, qp.InputError)  # users are given these, and do not make them


def name_of(thing):
    return f"{thing.__module__.split('.')[-1]}.{thing.__qualname__}"


@pytest.mark.parametrize("thing", [each for each in PUBLIC if each not in LOADED], ids=name_of)
def test_every_parameter_is_documented(thing):
    text = inspect.getdoc(thing)
    section = re.search(r"Parameters\n-+\n(.*?)\n\n", text, re.S)
    heads = [line.split(" : ")[0] for line in section[1].splitlines() if line[0] != " "] if section else []
    documented = [name.strip("* ") for head in heads for name in head.split(",")]
    assert sorted(documented) == sorted(set(inspect.signature(thing).parameters) - {"self"})
    assert inspect.isclass(thing) or "Returns\n---" in text


@pytest.mark.parametrize("thing", PUBLIC, ids=name_of)
def test_the_example_runs(thing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "sitting-1.json", "friday.json")  # only the app makes these
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(thing), {"qp": qp, "pd": pd}, name_of(thing), None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(example)
    pyplot.close("all")
    assert (failed, tried > 0) == (0, True)


def test_every_calls_annotations_can_be_read_by_other_tools():
    calls = [each for name in qp.__all__ if inspect.isfunction(each := getattr(qp, name))]
    assert all("return" in typing.get_type_hints(call) for call in calls)
