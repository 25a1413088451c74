"""An owner's shot-by-shot game in the PDF, read back."""

import io
import itertools
import re

import pandas as pd
import pytest
from pypdf import PdfReader

import quickplay_sim as qp
from quickplay_sim.views.pdf import fonts
from tests.helpers import OWNER
from tests.views.test_pdf import assert_in_order, words

COLUMNS = "hole,spot,column,reading,to,penalty,chance,letter,mark\n"
CONDITIONS = """Modifier Type,Condition,Modifier,Roll Chances (1-6)
Wind,Calm,None,1-5
Wind,Strong,c,6
Course Condition,Soft,A,1
Course Condition,Normal,None,2-6
"""


def frame(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


def game(rows, holes=1):
    pars = pd.DataFrame({"hole": range(1, holes + 1), "par": 4})
    return qp.load_course({"holes": pars, "shots": frame(COLUMNS + rows), "conditions": frame(CONDITIONS)})


def charts(course, folder):
    qp.print_cards(folder / "charts.pdf", course, "example", only="charts")
    return words(folder / "charts.pdf")


def test_spots_come_in_playing_order_and_shared_ones_once(tmp_path):
    course = game(
        ",green,P,1-99,holed,,,,\n,tee,W,1-99,green,,,,\n1,sand,I,1-99,green,,,,\n1,lawn,I,1-99,sand,,,,\n"
        "1,tee,W,91-99,tee,2,,,\n1,tee,W,1-90,lawn,,,,\n",
        holes=2,
    )
    text = charts(course, tmp_path)
    first = "Hole 1, par 4 tee W 1 to 90 lawn 91 to 99 tee +2 lawn I 1 to 99 sand sand I 1 to 99 green"
    assert_in_order(text, [first, "Hole 2, par 4: shared spots only", "Shared spots tee W 1 to 99 green green P"])
    assert text.count("green P") == 1


def test_each_part_of_a_chart_is_below_those_that_it_wins_over(tmp_path):
    course = game(
        "1,tee,I,1,holed,4,,c,s\n1,tee,I,1,holed,3,,,s\n1,tee,I,1,holed,2,,A,\n1,tee,I,1,holed,1,,c,\n1,tee,I,1-99,holed,,,,\n"
    )
    assert charts(course, tmp_path).endswith(
        "tee I 1 to 99 holed Strong wind (c) 1 holed +1 Soft course (A) 1 holed +2 I reading ends in s 1 holed +3 "
        "Strong wind (c), and I reading ends in s 1 holed +4"
    )


@pytest.mark.parametrize(
    ("chances", "dice"), [("1/2 1/3 1/6", "one die"), ("1/4 1/9 23/36", "two dice"), ("7/8 1/216 13/108", "three dice")]
)
def test_the_printed_throws_give_what_the_player_gives(tmp_path, chances, dice):
    course = game("".join(f"1,tee,W,1-99,holed,{extra},{each},,\n" for extra, each in enumerate(chances.split(), 1)))
    printed = charts(course, tmp_path).split(f"1 to 99 Throw {dice}:")[1]
    lines = re.findall(r"(\d+)(?: to (\d+))? holed \+(\d)", printed)
    assert len(lines) == 3
    golfers = qp.load_golfers("example")
    for first, last, penalty in lines:
        for throw in (first, last or first):
            played = qp.play(
                course,
                golfers,
                golfer="Tiger Woods",
                game="shots",
                conditions=qp.Conditions(off=True),
                dice=["11", throw],
            )
            assert played.holes["score"].tolist() == [1 + int(penalty)]


def test_it_prints_for_any_golfers_with_no_hole_cards_and_never_with_our_charts(tmp_path):
    printed = qp.print_cards(tmp_path / "all.pdf", game("1,tee,W,0-999,holed,,,,\n"), OWNER / "golfers.csv")
    text = words(tmp_path / "all.pdf")
    assert [notice.code for notice in printed.notices] == ["no_cards_to_print"]
    assert_in_order(text, ["Roll W I P", "Shot by shot:", "tee W any holed", "Score sheet:"])
    assert "project's own" not in text
    assert "Reading a hole card" not in text


def test_golfers_are_not_printed_beside_charts_that_lack_their_readings(tmp_path):
    with pytest.raises(qp.InputError, match="tee"):
        qp.print_cards(tmp_path / "all.pdf", game("1,tee,W,1-20,holed,,,,\n"), "example")
    assert not (tmp_path / "all.pdf").exists()


def test_long_names_and_long_charts_are_whole(tmp_path):
    names = ["Песчаная ловушка <b>(1)", "W" * 200, " ".join(["far beyond the old oak"] * 8)]
    rows = [f"1,tee,W,{number},{name},,,,\n" for number, name in zip(range(1, 100), itertools.cycle(names))]
    text = charts(game("".join(rows + [f"1,{name},P,1-99,holed,,,,\n" for name in names])), tmp_path)
    assert [text.replace(" ", "").count(name.replace(" ", "")) for name in names] == [34, 34, 34]
    assert_in_order(text, ["tee, continued", "Hole 1, par 4, continued"])
    heights = []
    for page in PdfReader(tmp_path / "charts.pdf").pages:
        heights += [place[5] for place, name in page.get_contents().operations if name == b"Tm" and place[5]]
    assert min(heights) > 18  # a quarter of an inch from the foot of the page


def test_a_spot_that_no_font_can_print_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", list)
    course = game("1,tee,W,1-99,砂,,,,\n1,砂,I,1-99,holed,,,,\n")
    assert "every letter of 砂" in qp.print_cards(tmp_path / "charts.pdf", course, only="charts").warnings[0]


def test_a_notebook_says_that_a_course_has_its_own_game():
    assert "its own shot-by-shot game" in game("1,tee,W,1-99,holed,,,,\n")._repr_html_()
    assert "shot-by-shot" not in qp.load_course("example")._repr_html_()
