"""A refusal names the flag that settles it."""

import re
import shlex

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.files.reading.helpers import (
    CARDS,
    CASES,
    TEES,
    league,
    rounds,
    way_out,
    written,
)

pytestmark = pytest.mark.usefixtures("scratch")


@pytest.mark.parametrize(
    ("text", "command", "flags"),
    [
        (TEES, "build course mine.csv --out built", "--column Blue=yards"),
        ("Spieler,round,h1,h2,h3\nAnn,1,4,4,4\n", "validate mine.csv", "--column Spieler=golfer"),
        (
            "course,hole,par,yards\nOld Links,1,4,400\nOld Links,2,3,150\nNew,1,5,500\nNew,2,4,390\n",
            "score --course mine.csv --game shots --golfers example",
            '--where "course=Old Links"',
        ),
        (
            "season,name,sg_ott,sg_app,sg_arg,sg_putt\n2023,Ann,0,0,0,0\n2024,Ann,1,0,0,0\n",
            "validate mine.csv",
            "--where season=2023",
        ),
        (
            "event,golfer,round,h1,h2,h3\nMay Cup,Ann,1,4,4,4\nJune Cup,Ann,1,4,4,5\n",
            "tournament --course three --golfers example --scores mine.csv",
            '--where "event=May Cup"',
        ),
    ],
)
def test_a_refusal_prints_the_flag_that_gets_past_it(quickplay, text, command, flags):
    written(text)
    qp.export("three", course=CARDS[0])
    assert quickplay.refuses(*command.split()).splitlines()[0].endswith(f". Add {flags}")
    quickplay(*command.split(), *shlex.split(flags))


def test_python_is_told_in_its_own_terms():
    with pytest.raises(qp.InputError, match=re.escape('Add `column={"Blue": "yards"}`')):
        qp.build_course(written(TEES))
    assert [hole.yards for hole in qp.load_course("mine.csv", column={"white": "yards"}).holes] == [385, 150, 495]


@pytest.mark.parametrize(
    ("case", "given", "flag"),
    [
        ("round-is-total", ["--column", "player_id=golfer"], ["--column", "Round=total"]),
        ("unnamed-event-column", ["--column", "Sc=strokes"], ["--column", "Trip=event"]),
        ("one-bad-total", [], ["--where", "row!=7"]),
    ],
)
def test_the_printed_flag_gives_the_clean_twin(quickplay, tmp_path, case, given, flag):
    assert (
        way_out(quickplay.refuses("build", "golfers", CASES / f"{case}/input.csv", *given, "--out", tmp_path / "a.csv"))
        == flag
    )
    assert list(tmp_path.iterdir()) == []
    picks = {"column": [], "where": []}
    for name, value in filter(None, (given, flag)):
        picks[name.removeprefix("--")].append(value)
    assert rounds(CASES / f"{case}/input.csv", **picks) == rounds(CASES / f"{case}/clean.csv")


def test_one_flag_leaves_out_many_faulty_rows(quickplay, tmp_path):
    pd.concat([league(), league()[:12]]).to_csv(tmp_path / "league.csv", index=False)
    refusal = quickplay.refuses("build", "golfers", tmp_path / "league.csv", "--out", tmp_path / "cards.csv")
    assert refusal.strip().endswith("To leave them all out, add --where row!=50-61")
