"""Golfer cards from statistics, and layouts from counts."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.distribution import CLASSES
from tests.helpers import every_nth

HEADER = "golfer,sg_tee,sg_approach,sg_around,sg_putting,drive_yards,fairways_pct\n"
COUNTS = "hole,par,yards,eagles,birdies,pars,bogeys,doubles,worse\n"
# Made up: among the hardest and easiest holes that tours see, a drivable par 4, and an island green.
EXTREMES = [
    "1,4,482,0,18,190,190,42,6",
    "2,5,520,30,270,110,12,2,0",
    "3,4,300,9,130,200,70,20,6",
    "4,3,140,1,85,250,50,40,14",
    "5,3,285,0,25,235,160,22,2",
]


def test_each_skill_shows_in_its_own_column_and_statistic(tmp_path):
    rows = [
        "Average,0,0,0,0,,",
        "Long,0.9,0,0,0,322,56",
        "Straight,0.9,0,0,0,300,74",
        "Irons,0,1,0,0,,",
        "Putter,0,0,0,1,,",
        "Club,-2,-3,-1,-2,,",
    ]
    (tmp_path / "stats.csv").write_text(HEADER + "\n".join(rows))
    built = qp.build_golfers(tmp_path / "stats.csv", out=tmp_path / "cards.csv")
    cards, drives = qp.load_golfers(tmp_path / "cards.csv"), built.golfers.set_index("golfer")["drive_yards"]
    assert cards.marked
    assert cards["Average"].columns == (tuple(range(1, 37)),) * 3
    for name, changed in (("Long", [0]), ("Irons", [1]), ("Putter", [2])):
        assert [n for n in range(3) if cards[name].columns[n] != cards["Average"].columns[n]] == changed
    # The manual's promise: a card that would miss by over 0.1 is refused.
    assert built.golfers["gained"][:5].tolist() == pytest.approx([0, 0.9, 0.9, 1, 1], abs=0.1)
    # No rating is low enough for the last, so its readings carry more. A miss of over 0.2 gets a notice.
    assert built.golfers["quick_play"].tolist() == pytest.approx([0, 0.9, 0.9, 1, 1, -8], abs=0.25)
    assert "Club" in built.warnings[-1]

    stats = qp.score("sawgrass", cards, game="shots").golfers.set_index("golfer")
    assert (stats["fairways"].idxmax(), stats["greens"].idxmax(), stats["putts"].idxmin()) == (
        "Straight",
        "Irons",
        "Putter",
    )
    assert drives["Long"] > drives["Straight"] + 10  # about half of the 22 yards asked for, as sg_tee comes first


@pytest.mark.parametrize(
    ("what", "content", "words"),
    [
        (
            "golfers",
            HEADER + "Ann,0,0,0,0,,\nBot,0,0,0,25,,",
            ["row 3", "Bot's sg_putting", "beyond what a card can express"],
        ),
        ("golfers", "golfer,sg_tee,sg_approach,sg_around\nAnn,0,0,0", ["no column sg_putting"]),
        ("golfers", HEADER + "Ann,0,0,0,0,,\nANN,0,0,0,0,,", ["row 3", "repeated"]),
        ("course", "hole,par,yards\n1,4,400\n2,4,", ["row 3", "hole 2 has no yards"]),
        ("course", COUNTS + "1,4,400,0,-5,9,1,0,0", ["row 2", "birdies", "negative"]),
        ("course", "hole,par,yards,birdies,pars\n1,4,400,1,2", ["no column eagles"]),
    ],
)
def test_bad_input_writes_nothing(quickplay, tmp_path, what, content, words):
    (tmp_path / "in.csv").write_text(content)
    message = quickplay.refuses("build", what, tmp_path / "in.csv", "--out", tmp_path / "out")
    assert all(each in message for each in words), message
    assert not (tmp_path / "out").exists()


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
    holes = (
        qp.score(tmp_path / "out", field, game="shots", conditions=conditions)
        .holes.groupby("hole")
        .mean(numeric_only=True)
    )
    counts = pd.read_csv(tmp_path / "in.csv", index_col="hole")[list(CLASSES)]
    shares = counts.div(counts.sum(axis=1), axis=0)
    # The targets for a fitted layout, from docs/methods/real-golf.md.
    assert np.abs(holes["mean"] - holes["par"] - shares @ np.arange(-2, 4) - strength / 5).max() < 0.04
    if not strength:
        assert (holes[list(CLASSES)] - shares).abs().sum(axis=1).mean() / 2 <= 0.03


def test_a_weak_field_is_not_read_as_a_hard_course(tmp_path, tour):
    field, (first, second) = every_nth(tour, 60), every_nth(tour, 60).names[:2]
    (tmp_path / "in.csv").write_text(COUNTS + EXTREMES[0])
    (tmp_path / "named.csv").write_text(
        f"golfer,round,h1\n{first},1,4\n{second},1,4\nA Qualifier,1,5\nAn Amateur,1,4\n"
    )
    built = qp.build_course(tmp_path / "in.csv", field.select([first, second]), scorecards=tmp_path / "named.csv")
    assert built.about["field_strength"] == pytest.approx(-0.25)
    assert built.holes["mean"][0] == pytest.approx(4 + 274 / 446 - 0.25, abs=0.04)  # a layout's target
