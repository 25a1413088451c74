"""Subjects hold values, and each door words them in its own terms."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import quickplay_sim as qp
from quickplay_sim.domain.notices import Code
from quickplay_sim.views.notices import WORDINGS
from tests.helpers import EXAMPLE

PACKAGE = Path(qp.__file__).parent
INNER = ("domain", "sampling", "games", "scoring", "checking", "building", "calibrating", "contests", "race")


def modules(*parts):
    for part in parts:
        for path in (PACKAGE / part).rglob("*.py"):
            yield path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_text(encoding="utf-8"))


def test_only_views_and_the_command_name_a_flag():
    named = [
        (name, node.value)
        for name, tree in modules(*INNER, "files", "api")
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--[a-z]", str(node.value))
    ]
    assert named == []


def test_the_core_and_the_subjects_open_and_print_nothing():
    """The import contracts cannot see what needs no import."""
    calls = [
        name
        for name, tree in modules(*INNER)
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("open", "print")
    ]
    assert calls == []


def test_every_code_has_its_words_and_its_line_in_the_manual():
    assert set(WORDINGS) == set(Code)
    page = (Path(__file__).parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
    assert [code for code in Code if f"`{code}`" not in page] == []


def test_a_notice_is_worded_for_its_door(quickplay):
    result = qp.score("example", "example", game="shots", conditions=qp.NO_CONDITIONS)
    (notice,) = result.notices
    assert (notice.code, notice.message[-16:]) == ("foreign_cards", "with `against=`.")
    assert notice.message in str(result)
    printed = quickplay.json("score", *EXAMPLE, "--game", "shots", "--no-conditions")
    assert printed == result.to_dict()
    assert printed["notices"] == [{"code": "foreign_cards", "message": printed["warnings"][0]}]
    assert printed["warnings"][0].endswith("with --against.")


def test_advice_is_worded_for_its_door(quickplay, example_folder):
    assert "replace it with --force." in quickplay.refuses("export", "--course", "example", "--out", example_folder)
    with pytest.raises(qp.InputError, match="replace it with `force=True`") as caught:
        qp.export(example_folder, course="example")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_results_can_be_sent_between_processes(example):
    for result in (qp.check(*example, against="shots"), qp.tournament(*example, shots="Tiger Woods"), qp.play_deal(4)):
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
