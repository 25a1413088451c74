"""What a release offered is still offered: names, arguments, flags and JSON keys."""

import inspect
import json
import shutil
from pathlib import Path

import click
import pandas as pd
import pytest
from click.testing import CliRunner

import quickplay_sim as qp
from quickplay_sim.cli import main
from quickplay_sim.domain.notices import Code

DATA = Path(__file__).parent / "data"
KEYS = json.loads((DATA / "released-keys.json").read_text(encoding="utf-8"))
SHORT = {
    "ONE": ["--course", "example", "--golfers", "example", "--golfer", "Tiger Woods"],
    "TWO": ["--golfer", "Rory McIlroy", "--golfer", "Tom Kim"],
}


def offered():
    for name in qp.__all__:
        yield name
        if inspect.isfunction(thing := getattr(qp, name)) or name in ("Conditions", "BettingRules"):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                yield f"{name} {each.name}" + f" at {place}" * (each.kind != each.KEYWORD_ONLY)
    yield "build_golfers statistics at 0"  # the first argument takes them, and so does the keyword: see below
    yield from (f"plots.{name}" for name in qp.plots.__all__)
    for kind in (qp.Course, qp.Golfers):
        yield from (f"{kind.__name__}.{name}" for name in dir(kind))
    yield from (f"notice {code}" for code in Code)
    for group in (main, main.commands["build"]):
        for name, command in group.commands.items():
            yield from (f"quickplay {name} {each.opts[0]}" for each in command.params if isinstance(each, click.Option))


def paths(value, above=""):
    """Dotted keys. Those of a distribution are its scores, so they are left out."""
    if isinstance(value, list):
        for each in value:
            yield from paths(each, above)
    elif isinstance(value, dict):
        for key in (key for key in value if key[0].isalpha()):
            yield above + key
            yield from paths(value[key], f"{above}{key}.")


def keys_of(command):
    Path("statistics.csv").write_text("golfer,sg_tee,sg_approach,sg_around,sg_putting\nAnn,0.2,0.1,0,0.3\n")
    Path("schedule.csv").write_text("event,course\nOpen,example\n")
    Path("rounds.csv").write_text("event,golfer,round,strokes\nA,Ann,1,70\nA,Bob,1,72\nA,Ann,2,71\nA,Bob,2,72\n")
    shutil.copy(DATA / "sitting-1.json", "friday.json")
    Path("holes.csv").write_text("hole,par,yards\n1,4,410\n")
    Path("averages.csv").write_text("hole,average\n" + "".join(f"{hole},4\n" for hole in range(1, 19)))
    words = [part for word in command.split() for part in SHORT.get(word, [word])]
    result = CliRunner().invoke(main, [*words, "--format", "json"], catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    return set(paths(json.loads(result.stdout)))


def test_names_arguments_and_flags():
    assert set((DATA / "released.txt").read_text(encoding="utf-8").splitlines()) - set(offered()) == set()


def test_statistics_may_be_the_first_argument_or_a_keyword():
    bad = pd.DataFrame([{"golfer": "Ann", "sg_tee": "far", "sg_approach": 0, "sg_around": 0, "sg_putting": 0}])
    for call in (lambda: qp.build_golfers(bad), lambda: qp.build_golfers(statistics=bad)):
        with pytest.raises(qp.InputError, match='column sg_tee: "far" is not a number'):
            call()


@pytest.mark.parametrize("command", KEYS)
def test_json_keys(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert {"notices", *KEYS[command].split(", ")} - keys_of(command) == set()
