"""Arguments and settings are neither misread nor passed over in silence."""

import io
import os
import subprocess
import sys

import pandas as pd
import pypdf
import pytest
import xlwt
from reportlab.pdfgen.canvas import Canvas

import quickplay_sim as qp
from tests.helpers import EXAMPLE, first_holes, golfer_set, plain_golfer

TWO = ["Tiger Woods", "Troy Merritt"]


def codes(result):
    return [notice.code for notice in result.notices]


@pytest.mark.parametrize(
    ("prices", "decimal", "notices"),
    [
        ([-150, 150], [5 / 3, 2.5], []),
        (["-150", "150"], [5 / 3, 2.5], []),
        (["−200", "1,70"], [1.5, 1.7], []),
        ([1.01, "150.0"], [1.01, 150], []),
    ],
)
def test_prices(example, prices, decimal, notices):
    result = qp.match(*example, golfer=TWO, price=prices)
    assert (result.golfers["price"].tolist(), codes(result)) == (pytest.approx(decimal), notices)


def test_a_price_that_could_be_two_things_is_refused(example):
    with pytest.raises(qp.InputError, match=r"write \+150 or 150\.0"):
        qp.match(*example, golfer=TWO, price=[1.01, 150])
    for price in ("1,500", "150"):
        with pytest.raises(qp.InputError, match=price):
            qp.match(*example, golfer=TWO, price=price)


def test_table_golfers_outside_the_field_of_a_shot_by_shot_event(example, tmp_path):
    def rounds(number):
        return pd.DataFrame({"golfer": TWO, "round": number, "h1": 4})

    path, course = tmp_path / "e.json", first_holes(example[0], 1)
    qp.tournament(course, example[1], golfer=[TWO[0], "J.T. Poston"], game="shots", scores=rounds(1), save=path)
    assert qp.tournament(resume=path, scores=rounds(2)).about["through"] == 2


def test_conditions_given_to_a_finished_event_are_not_its_heading(example, tmp_path):
    played = qp.tournament(*example, save=tmp_path / "e.json")
    again = qp.tournament(resume=tmp_path / "e.json", conditions=qp.Conditions(wind="Strong"))
    assert (again.about["conditions"], codes(again)) == (played.about["conditions"], ["argument_not_used"])


def test_scores_that_cannot_count_are_still_read_and_named(quickplay, example):
    assert "missing.csv" in quickplay.refuses("compare", *EXAMPLE, "--game", "shots", "--against", "missing.csv")
    scores = pd.DataFrame({"golfer": TWO, "round": 1, "h1": 4})
    assert "argument_not_used" in codes(
        qp.compare(first_holes(example[0], 1), example[1], game="shots", against=scores)
    )


def test_a_flag_given_twice_keeps_the_last_and_says_so(quickplay):
    result = quickplay.json("score", "--course=augusta", *EXAMPLE, "--golfer", TWO[0], "--golfer", TWO[1])
    assert result["course"] == "example"
    assert result["warnings"] == ["--course is given more than once, so example counts and not augusta."]


def test_an_old_workbook_with_one_far_cell_is_refused(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("holes")
    for place, text in enumerate(["hole", "par", 1, 4]):
        sheet.write(place // 2, place % 2, text)
    book.save(tmp_path / "near.xls")
    assert qp.load_course(tmp_path / "near.xls").par == 4
    sheet.write(65_535, 255, "stray")
    book.save(tmp_path / "far.xls")
    with pytest.raises(qp.InputError, match="limit of 5,000,000 cells"):
        qp.load_course(tmp_path / "far.xls")


def test_hebrew_and_arabic_names_print_from_the_right(tmp_path, monkeypatch):
    drawn, draw = [], Canvas.drawString
    monkeypatch.setattr(Canvas, "drawString", lambda self, x, y, text: (drawn.append(text), draw(self, x, y, text)))
    golfers = golfer_set(plain_golfer("דוד לוי"), plain_golfer("عمر"))
    assert qp.print_cards(tmp_path / "cards.pdf", "example", golfers, only="golfers").notices == ()
    assert "דוד לוי"[::-1] in drawn
    assert "\ufeae\ufee4\ufecb" in drawn  # final reh, medial meem, initial ain


def test_a_missing_plot_backend_does_not_stop_printing(tmp_path):
    code = "import quickplay_sim as qp; qp.print_cards('cards.pdf', 'example', 'example', only='conditions')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=os.environ | {"MPLBACKEND": "missing"}, check=True)
    assert len(pypdf.PdfReader(io.BytesIO((tmp_path / "cards.pdf").read_bytes())).pages) == 1


def test_a_dumb_terminal_cuts_no_digits(example, monkeypatch):
    result = qp.score(*example, rounds=1000, seed=1)
    whole = str(result)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    assert str(result) == whole
    assert max(map(len, whole.splitlines())) > 80


def test_a_folder_that_a_shipped_name_hides_is_named(quickplay, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert quickplay("export", "--course", "example", "--out", "example").stderr == ""
    assert "For the folder, write ./example" in quickplay("score", *EXAMPLE).stderr
    assert quickplay("score", "--course", "./example", "--golfers", "example").stderr == ""
