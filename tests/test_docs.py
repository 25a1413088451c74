"""The manual's examples and the notebooks run, and print what the manual says.

A `console` block is commands, each followed by lines that its output must hold. A `csv NAME` block is a file.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

import quickplay_sim as qp
from quickplay_sim.cli import main
from quickplay_sim.domain.distribution import CLASSES
from tests.helpers import first_holes

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return re.findall(r"^```(console|python|csv) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def run(command, in_a_shell):
    """In this process where that will do, since each new one spends a second on imports."""
    program, *arguments = shlex.split(command)
    if in_a_shell or program != "quickplay":
        return subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", check=False)
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    return subprocess.CompletedProcess(command, done.exit_code, done.stdout, done.stderr)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {"__name__": "__main__"}
    for kind, name, text in blocks(page):
        if kind == "csv":
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, names)
        for example in re.split(r"^\$ ", text, flags=re.M)[1:] if kind == "console" else ():
            command, *shown = example.splitlines()
            done = run(command, in_a_shell=page.name == "README.md" or ">" in command or "|" in command)
            assert done.returncode in ((0, 1) if " check" in command else (0,)), done.stderr
            assert "Traceback" not in done.stderr
            assert page.name != "own-cards.md" or done.stderr == ""  # a clean walk-through has no warning
            printed = " ".join((done.stderr + done.stdout).split())
            assert [line for line in shown if line != "..." and " ".join(line.split()) not in printed] == [], (
                done.stdout
            )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), anchor


def results_by_call(example):
    cards, names = (first_holes(example[0], 1), example[1]), ["Tiger Woods", "Troy Merritt"]
    played = qp.tournament(*cards, cut=0, seed=1)
    counts = {"hole": 1, "par": 4, "yards": 400} | dict(zip(CLASSES, (0, 9, 30, 8, 2, 1)))
    gains = dict.fromkeys(("sg_tee", "sg_approach", "sg_around", "sg_putting"), 0)
    schedule = pd.DataFrame({"event": ["Open"], "course": ["example"]})
    results = qp.tournament(*example, cut=0, seed=1).scorecards
    return {
        "score": [qp.score(*cards, game="shots", by_conditions=True)],
        "sweep": [qp.sweep(*cards)],
        "worth": [qp.worth(*cards)],
        "sample": [qp.sample(*cards, rounds=1)],
        "play": [qp.play(*cards, golfer=names[0], game=game) for game in ("quickplay", "shots")],
        "check": [qp.check(*cards, against="shots")],
        "calibrate": [qp.calibrate(*cards, against=played.scorecards)],
        "design": [qp.design(pd.DataFrame([counts]), example[1])],
        "mend": [qp.mend(*cards, against=pd.DataFrame({"hole": [1], "average": [4.4]}))],
        "diff": [qp.diff(*cards, set="1:W:9=5")],
        "rate": [qp.rate(*cards, against="shots")],
        "compare": [qp.compare(*cards, golfer=names, against="shots")],
        "build_golfers": [
            qp.build_golfers(pd.DataFrame([{"golfer": "Ann"} | gains])),
            qp.build_golfers(results[:12], least_rounds=1),
        ],
        "build_course": [qp.build_course(pd.DataFrame([counts]), example[1])],
        "tournament": [played],
        "tournament_odds": [qp.tournament_odds(*cards, events=10)],
        "season": [qp.season(schedule, example[1], seed=1)],
        "season_odds": [qp.season_odds(schedule, example[1], seasons=2)],
        "list_shipped": [qp.list_shipped()],
        "match": [qp.match(*cards, golfer=names, price=2, play=True, scoring=each) for each in ("match", "stableford")],
        "bet": [qp.bet(4), qp.bet(4, deals=10)],
        "hand_value": [qp.hand_value(4, "7")],
        "play_deal": [qp.play_deal(4)],
        "evening": [qp.evening(4, 1, evenings=10)],
        "board": [qp.board(1)],
        "books": [qp.books(ROOT / "tests" / "data" / "sitting-1.json")],
    }


def test_every_column_of_every_result_is_explained(example):
    page = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## `(\w+)`\n(.*?)(?=^## )", page, re.S | re.M))
    missing = []
    for call, results in results_by_call(example).items():
        for result in results:
            frames = re.findall(r"^\s*([\w, ]+) : DataFrame", result.__doc__, re.M)
            for name in ", ".join(frames).split(", "):
                for column in [name, *getattr(result, name)]:
                    if isinstance(column, str) and column not in example[1]:
                        stem = re.sub(
                            r"_(se|decimal|american|fractional)$", "", re.sub(r"^([rh])\d+$", r"\g<1>1", column)
                        )
                        missing += [] if f"`{stem}`" in sections[call] else [(call, column)]
    assert missing == []


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.name)
def test_notebooks(path, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(nbformat.read(path, 4), timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert [output for output in outputs if output.get("name") == "stderr"] == []
