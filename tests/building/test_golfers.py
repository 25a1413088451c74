"""Golfer cards are built from strokes gained."""

import pytest

import quickplay_sim as qp

HEADER = "golfer,sg_tee,sg_approach,sg_around,sg_putting,drive_yards,fairways_pct\n"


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
    cards = qp.load_golfers(tmp_path / "cards.csv")
    drives = built.golfers.set_index("golfer")["drive_yards"]
    assert cards.marked
    assert cards["Average"].columns == (tuple(range(1, 37)),) * 3
    for name, changed in (("Long", [0]), ("Irons", [1]), ("Putter", [2])):
        assert [n for n in range(3) if cards[name].columns[n] != cards["Average"].columns[n]] == changed
    # The manual's promise: a card that would miss by over 0.1 is refused.
    assert built.golfers["gained"][:5].tolist() == pytest.approx([0, 0.9, 0.9, 1, 1], abs=0.1)
    # No rating is low enough for the last, so its readings carry more. A miss of over 0.2 gets a notice.
    assert built.golfers["quick_play"].tolist() == pytest.approx([0, 0.9, 0.9, 1, 1, -8], abs=0.25)
    assert "Club" in built.warnings[-1]

    played = qp.score("sawgrass", cards, game="shots").golfers.set_index("golfer")
    assert played["fairways"].idxmax() == "Straight"
    assert played["greens"].idxmax() == "Irons"
    assert played["putts"].idxmin() == "Putter"
    assert drives["Long"] > drives["Straight"] + 10  # about half of the 22 yards asked for, as sg_tee comes first


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEADER + "Ann,0,0,0,0,,\nBot,0,0,0,25,,", ["row 3", "Bot's sg_putting", "beyond what a card can express"]),
        ("golfer,sg_tee,sg_approach,sg_around\nAnn,0,0,0", ["no column sg_putting"]),
        (HEADER + "Ann,0,0,0,0,,\nANN,0,0,0,0,,", ["row 3", "repeated"]),
    ],
)
def test_bad_statistics_write_nothing(assert_refused, one_rating_course, content, words):
    assert_refused("golfers", content, words)
