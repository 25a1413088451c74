"""Courses are built from par and yards, and their layouts are fitted to counts."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.distribution import CLASSES
from tests.helpers import (
    every_nth,
)

COUNTS = "hole,par,yards,eagles,birdies,pars,bogeys,doubles,worse\n"
# These are made up: among the hardest and easiest holes that tours see, a drivable par 4, and an island green.
EXTREMES = [
    "1,4,482,0,18,190,190,42,6",
    "2,5,520,30,270,110,12,2,0",
    "3,4,300,9,130,200,70,20,6",
    "4,3,140,1,85,250,50,40,14",
    "5,3,285,0,25,235,160,22,2",
]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("hole,par,yards\n1,4,400\n2,4,", ["row 3", "hole 2 has no yards"]),
        (COUNTS + "1,4,400,0,-5,9,1,0,0", ["row 2", "birdies", "negative"]),
        ("hole,par,yards,birdies,pars\n1,4,400,1,2", ["no column eagles"]),
    ],
)
def test_bad_holes_write_nothing(assert_refused, content, words):
    assert_refused("course", content, words)


def test_par_and_yards_make_a_playable_course(quickplay, tmp_path):
    (tmp_path / "in.csv").write_text("hole,par,yards,name\n1,4,400,Burn\n2,3,170,Dyke\n")
    for flags, files in (((), ["conditions.csv", "holes.csv"]), (("--no-conditions",), ["holes.csv"])):
        out = tmp_path / str(len(files))
        quickplay("build", "course", tmp_path / "in.csv", "--out", out, *flags)
        assert sorted(path.name for path in out.iterdir()) == files
        assert "Dyke" in (out / "holes.csv").read_text()
        # A par of 7, on holes a little shorter than the tour's, for a golfer in the middle of the field.
        assert 6.7 < quickplay.json("score", "--game", "shots", "--course", out)["golfers"][90]["mean"] < 7.1
        assert "--force" in quickplay.refuses("build", "course", tmp_path / "in.csv", "--out", out)
        assert "no quickplay table" in quickplay.refuses("score", "--course", out)


@pytest.mark.parametrize(
    ("conditions", "strength"), [(qp.Conditions(), 0), (qp.Conditions("Hard", "Strong", "US Open"), 0.5)]
)
def test_layouts_fit_extreme_counts(tmp_path, tour, conditions, strength):
    (tmp_path / "in.csv").write_text(COUNTS + "\n".join(EXTREMES))
    field = every_nth(tour, 8)
    qp.build_course(tmp_path / "in.csv", field, out=tmp_path / "out", conditions=conditions, field_strength=strength)
    scored = qp.score(tmp_path / "out", field, game="shots", conditions=conditions)
    holes = scored.holes.groupby("hole").mean(numeric_only=True)
    counts = pd.read_csv(tmp_path / "in.csv", index_col="hole")[list(CLASSES)]
    shares = counts.div(counts.sum(axis=1), axis=0)
    # The targets for a fitted layout, from docs/methods/real-golf.md.
    assert np.abs(holes["mean"] - holes["par"] - shares @ np.arange(-2, 4) - strength / 5).max() < 0.04
    if not strength:
        assert (holes[list(CLASSES)] - shares).abs().sum(axis=1).mean() / 2 <= 0.03


def test_a_weak_field_is_not_read_as_a_hard_course(tmp_path, tour):
    first, second = every_nth(tour, 60).names[:2]
    (tmp_path / "in.csv").write_text(COUNTS + EXTREMES[0])
    (tmp_path / "named.csv").write_text(
        f"golfer,round,h1\n{first},1,4\n{second},1,4\nA Qualifier,1,5\nAn Amateur,1,4\n"
    )
    built = qp.build_course(tmp_path / "in.csv", tour.select([first, second]), scorecards=tmp_path / "named.csv")
    assert built.about["field_strength"] == pytest.approx(-0.25)
    assert built.holes["mean"][0] == pytest.approx(4 + 274 / 446 - 0.25, abs=0.04)  # a layout's target
