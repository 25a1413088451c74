"""Handicaps on golfer cards."""

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.helpers import club_golfer, golfer_set

BLOCK = "Roll,W,I,P\n11-36,2,5,1\n41-66,9,11,8\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "golfers.csv").write_text(text, encoding="utf-8")
        return qp.load_golfers(tmp_path / "golfers.csv")

    return read


def table(first, second="", heading="handicap"):
    return f"golfer,qp,roll,W,I,P,{heading}\nAnn,3,11-36,1,2,3,{first}\n,,41-66,1,2,3,{second}\nBob,3,11-66,1,2,3,\n"


@pytest.mark.parametrize(("text", "index"), [("12.4", 12.4), ("+2", -2), ("-2", -2), ("scr", 0), ("n/a", None)])
def test_a_handicap_is_read_as_golfers_write_it(read, text, index):
    golfers = read(table(text, heading="HCP"))
    assert ([card.handicap for card in golfers], golfers.notices) == ([index, None], ())


@pytest.mark.parametrize(("cells", "why"), [(["low"], '"low" in row 2'), (["55"], "+10 to 54"), ("49", "a second one")])
def test_a_column_that_is_no_index_is_left_out_with_a_notice(read, cells, why):
    golfers = read(table(*cells))
    assert [card.handicap for card in golfers] == [None, None]
    assert [(each.code, why in each.message) for each in golfers.notices] == [("not_used", True)]


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_handicaps_are_written_and_read_back(tmp_path, name):
    golfers = golfer_set(*(club_golfer(f"Cal {index}", handicap=index) for index in (-2.0, 0.0, 18.4, None)))
    qp.export(tmp_path / name, golfers=golfers)
    assert qp.load_golfers(tmp_path / name) == golfers == qp.load_golfers(golfers.to_frame())


@pytest.mark.parametrize(
    "card",
    [
        "{name},QP 3,Handicap {index}\n" + BLOCK,
        "{name},Hcp:,{index},QP 3\n" + BLOCK,
        '"{name}, QP 3, handicap {index}"\n' + BLOCK,
        "{name} (HCP {index}),QP 3\n" + BLOCK,
        "{name}\nHandicap index,{index}\nQP,3\n" + BLOCK,
        "{name},QP 3\n" + BLOCK + "Handicap {index}\n\n",
        "{name}\n" + BLOCK + "QP 3,Handicap {index}\n",
    ],
)
def test_a_printed_card_has_its_handicap_beside_its_name_or_rating(read, card):
    golfers = read(card.format(name="Ann Archer", index="+1.5") + card.format(name="Bob Baker", index="20"))
    assert [(each.name, each.qp, each.handicap) for each in golfers] == [("Ann Archer", 3, -1.5), ("Bob Baker", 3, 20)]
    assert golfers.notices == ()


def test_names_that_differ_only_in_their_handicaps_are_kept(read):
    golfers = read(f"Ann Archer (handicap 12),QP 3\n{BLOCK}Ann Archer (handicap 9),QP 4\n{BLOCK}")
    assert golfers.names == ["Ann Archer (handicap 12)", "Ann Archer (handicap 9)"]


def test_a_fields_handicaps_are_not_dropped_in_silence(example):
    field = pd.DataFrame({"golfer": example[1].names[:2], "handicap": [3, 4]})
    (notice,) = qp.tournament(*example, field=field, event_rounds=1).notices
    assert (notice.code, "handicap" in notice.message) == ("handicaps_not_used", True)
