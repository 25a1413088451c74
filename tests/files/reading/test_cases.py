"""Made-up files in the forms that people save, each with its right result. `clean.csv` is a file's plain twin."""

import shlex
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.statistics import load_statistics
from tests.helpers import DATA, first_holes

CASES = DATA / "cases"
NAMES_AND_NOTICES = ("course", "against", "statistics", "warnings", "notices")


@pytest.fixture(autouse=True)
def among_the_cases(monkeypatch):
    monkeypatch.chdir(CASES)


def figures(result):
    return {key: value for key, value in result.to_dict().items() if key not in NAMES_AND_NOTICES}


def said(result, code):
    (message,) = (notice.message for notice in result.notices if notice.code == code)
    return message


@pytest.fixture
def check(tour):
    return lambda against, **more: qp.check("pinehurst", tour, against=against, **more)


@pytest.mark.parametrize("case", ["course-column", "long-form", "date-no-round"])
def test_scores_check_as_their_clean_twin(check, case):
    assert figures(check(f"{case}/input.csv")) == figures(check(f"{case}/clean.csv"))


@pytest.mark.parametrize(
    ("case", "code", "words"),
    [
        ("course-column", "rows_left_out", "row 42 to 81 (course is not Pinehurst)"),
        ("withdrawal", "rows_left_out", "row 15 (a part round)"),
        ("long-form", "not_used", "column score_relative"),
    ],
)
def test_a_notice_names_what_is_left_out(check, case, code, words):
    assert words in said(check(f"{case}/input.csv"), code)


def test_a_golfer_who_withdrew_keeps_their_whole_rounds(check):
    assert figures(check("withdrawal/input.csv")) == figures(check(pd.read_csv("withdrawal/input.csv")[:-1]))


def test_courses_that_do_not_plainly_match(quickplay, check):
    command = ("check", "--course", "example", "--against", "course-column/input.csv")
    flag = shlex.split(quickplay.refuses(*command).partition(". Add ")[2])
    assert flag == ["--where", "Course=Pinehurst"]
    chosen = quickplay.json(*command, *flag, status=1)
    assert chosen["rounds"] == 40
    assert check("course-column/input.csv", where={"course": "kapalua"}).rounds == 40
    untitled = qp.check("example", against=pd.read_csv("course-column/input.csv")[:40])
    assert "from Pinehurst" in said(untitled, "other_course_named")


def test_the_back_nine_is_not_the_front(quickplay):
    refusal = quickplay.refuses("check", "--course", "back-nine/front", "--against", "back-nine/input.csv")
    assert "holes 10 to 18, and back-nine/front has holes 1 to 9" in refusal


def test_a_par_row_of_another_course(quickplay):
    refusal = quickplay.refuses("tournament", "--scores", "par-row-other-course/input.csv")
    assert "hole 2 is a par 3 here, and a par 4 on pinehurst" in refusal
    assert quickplay.json("tournament", "--scores", "par-row-other-course/clean.csv")["status"] == "paused"


@pytest.mark.parametrize("name", ["input", "average-ignored", "worse-zero", "clean"])
def test_a_holes_average_is_kept_however_its_worst_scores_are_counted(name, example):
    built = qp.build_course(f"hole-stats/{name}.csv", example[1], where="row=3")
    assert built.holes["recorded"][0] == pytest.approx(3.428, abs=0.0005)  # as it is rounded


@pytest.mark.parametrize("case", ["driving-ignored", "sg-headers"])
def test_statistics_read_as_their_clean_twin(case):
    assert load_statistics(f"{case}/input.csv").golfers == load_statistics(f"{case}/clean.csv").golfers


def test_rough_type_is_the_rough(check):
    renamed = pd.read_csv("unused-column/input.csv").rename(columns={"Rough type": "rough"})
    read = check("unused-column/input.csv")
    assert figures(read) == figures(check(renamed))
    assert read.conditions["conditions"].str.contains("US Open").all()


@pytest.mark.parametrize(("scores", "twin"), [("last-first", "clean"), ("holes-across", "clean-scores")])
def test_a_tournament_takes_scores_as_their_clean_twin(scores, twin, tour):
    ours, theirs = (qp.tournament(golfers=tour, scores=f"{scores}/{name}.csv", seed=1) for name in (twin, "input"))
    assert figures(theirs) == figures(ours)
    assert len(theirs.leaderboard) == len(tour)


@pytest.mark.parametrize(("name", "cause"), [("error-name", '"#N/A"'), ("uncached", "a formula with no saved value")])
def test_a_broken_cell_is_never_the_name_above(check, name, cause):
    with pytest.raises(qp.InputError) as caught:
        check(f"workbooks/{name}.xlsx")
    assert caught.value.faults[0].cell == "A3"
    assert cause in caught.value.cause


def test_merged_conditions_reach_every_row(check):
    (conditions,) = check("workbooks/merged.xlsx").conditions.to_dict("records")
    assert conditions["rounds"] == 3
    assert "rolled" not in conditions["conditions"]


def test_a_hidden_sheet_is_named_and_left_out():
    golfers = qp.load_golfers("workbooks/hidden.xlsx")
    assert len(golfers) == 2
    assert "sheet retired (hidden)" in said(golfers, "not_used") == said(qp.score(golfers=golfers), "not_used")


@pytest.mark.parametrize(("name", "golfer"), [("mac-roman", "Nicolai Højgaard"), ("twice-encoded", "Ludvig Åberg")])
def test_encodings(name, golfer):
    assert qp.load_golfers(f"encodings/{name}.csv").names == [golfer]


@pytest.mark.parametrize("name", ["golfers-in-blocks.txt", "golfers-in-sheets.xlsx"])
def test_golfer_cards_as_they_are_printed(name):
    assert qp.load_golfers(f"owner/{name}") == qp.load_golfers("owner/golfers.csv")


@pytest.mark.parametrize(
    ("scorecard", "twin"),
    [("holes-across/input.csv", "holes-across/clean-holes.csv"), ("owner/scorecard.csv", "owner/averages.csv")],
)
def test_a_course_builds_from_its_scorecard(scorecard, twin, example):
    index = next(line for line in Path(scorecard).read_text("utf-8").splitlines() if line.startswith("Handicap"))
    twin = pd.read_csv(twin)[["hole", "par", "yards"]].assign(stroke_index=list(filter(None, index.split(",")[1:])))
    assert qp.build_course(scorecard, example[1]).course == qp.build_course(twin, example[1]).course


def test_metres(example):
    assert qp.build_course("metres/input.csv", example[1]).holes["yards"].tolist() == [431, 188, 561]


def test_round_totals_check_as_their_scorecards_do(check, tour):
    assert check("round-totals/input.csv").rounds == 14
    scorecards = pd.read_csv("course-column/clean.csv")
    totals = scorecards[["golfer", "round"]].assign(total=scorecards.filter(regex=r"h\d").sum(axis=1))
    whole = check(totals)
    by_hole = check(scorecards)
    assert whole.interval == pytest.approx(by_hole.interval, abs=1e-9)  # rounding
    pd.testing.assert_frame_equal(whole.golfers, by_hole.golfers)
    assert whole.holes.empty and "By hole" not in str(whole)
    ratings = [qp.rate(golfers=tour, against=each).golfers for each in (totals, scorecards)]
    pd.testing.assert_frame_equal(*ratings)
    for call in (qp.calibrate, lambda golfers, against: qp.tournament(golfers=golfers, scores=against)):
        with pytest.raises(qp.InputError, match="only round totals"):
            call(golfers=tour, against=totals)


def test_a_report_on_round_totals(tmp_path, example):
    course, golfers = example
    totals = pd.DataFrame({"golfer": "Tiger Woods", "round": range(1, 7), "total": [7, 8, 9, 8, 8, 7]})
    qp.write_report(tmp_path, first_holes(course, 2), golfers, golfer="Tiger Woods", against=totals, seed=1)
    assert "holes cannot be checked" in (tmp_path / "index.html").read_text(encoding="utf-8")
    assert not (tmp_path / "report-holes.csv").exists()
