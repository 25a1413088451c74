"""Release 1.0.0's answers on the `example` cards: exact results, seeded play, and a saved event played to its end.

The stored answers came from the released commit. Never make them again from today's code: add new cases instead.
A figure that was wrong is taken out, and its right value is tested elsewhere.
"""

import json
import shlex
from pathlib import Path

import pytest

from tests.helpers import EXAMPLE

DATA = Path(__file__).parent / "data"
ANSWERS = json.loads((DATA / "released-answers.json").read_text(encoding="utf-8"))
# Exact results are sums of a few thousand doubles, which another BLAS may add in another order.
ROUNDING = {"rel": 1e-9, "abs": 1e-12}


def words_of(command):
    words = []
    for word in shlex.split(command):
        if word == "EXAMPLE":
            words += EXAMPLE
        else:
            words.append(word.replace("DATA/", f"{DATA}/"))
    return words


def assert_holds(found, released, place="result"):
    """Later releases may add keys, and nothing else."""
    if isinstance(released, dict):
        assert set(released) <= set(found), place
        for key, value in released.items():
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(released, list):
        assert len(found) == len(released), place
        for number, value in enumerate(released):
            assert_holds(found[number], value, f"{place}[{number}]")
    elif isinstance(released, float):
        assert found == pytest.approx(released, **ROUNDING), place
    else:
        assert found == released, place


@pytest.mark.parametrize("command", ANSWERS)
def test_a_released_answer_is_unchanged(quickplay, command):
    status, answer = ANSWERS[command]
    assert_holds(quickplay.json(*words_of(command), status=status), answer)
