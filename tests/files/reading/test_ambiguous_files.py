"""A file gives what its clean twin gives, or is refused with the flag that settles it."""

import io
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.domain.names import could_be
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.picks import Picks
from quickplay_sim.files.reading.scores.loading import load_recorded
from tests.helpers import DATA, OWNER, course_of, golfer_set

CASES = DATA / "cases"
HOLES = ",".join(f"h{number}" for number in range(1, 10))


@pytest.fixture(autouse=True)
def among_the_cases(monkeypatch):
    monkeypatch.chdir(CASES)


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def rounds(path, column=None, where=None):
    cards = load_recorded(path, Log(), Picks.of(column, where)).cards
    return sorted((card.event, card.round, card.golfer, card.strokes) for card in cards)


def way_out(refusal):
    """The flags that end the first fault."""
    line = refusal.splitlines()[0]
    return shlex.split(line[line.index(" --") :])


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
        way_out(quickplay.refuses("build", "golfers", f"{case}/input.csv", *given, "--out", tmp_path / "a.csv")) == flag
    )
    assert list(tmp_path.iterdir()) == []
    pairs = list(zip([*given, *flag][::2], [*given, *flag][1::2]))
    picks = ([value for name, value in pairs if name == wanted] for wanted in ("--column", "--where"))
    assert rounds(f"{case}/input.csv", *picks) == rounds(f"{case}/clean.csv")


def test_a_clubs_best_rounds_are_whole(file):
    assert len(rounds("low-round-dropped/input.csv")) == 15
    league = "golfer,round,total,status\n" + "".join(f"G{n},{day},{100 + n},\n" for n in range(5) for day in (1, 2))
    kept = rounds(file(league + "Ace,1,71,\nAce,2,73,WD\nHalf,1,48,\nOff,1,98,\nOff,2,70,WD\n"))
    assert [strokes for *_, name, (strokes,) in kept if name[0] != "G"] == [71, 98, 73]
    two_years = "golfer,date,round,total,status\nAce,2023-05-01,1,72,WD\nAce,2024-05-01,1,70,\nAce,2024-05-01,2,71,\n"
    assert len(rounds(file(two_years))) == 3
    nine = "golfer,round,total\nAce,1,35\n" + "".join(f"G{n},1,{50 + n}\n" for n in range(5))
    assert len(rounds(file(nine))) == 6
    with pytest.raises(qp.InputError, match=r"61 may be a part round.*row!=12"):
        rounds(file(league + "G4,3,61,\n"))


def test_a_small_leagues_errors_are_those_of_its_few_rounds():
    errors = qp.build_golfers("small-league/input.csv").golfers["strength_se"]
    assert errors.min() > 0.5  # least squares alone gives 2.73 x sqrt(3 / 32), or 0.84


@pytest.mark.parametrize("side", ["{} best", "Team {}", "Blues {}"])
def test_a_sides_better_ball_is_no_golfer(file, side):
    text = Path("best-ball-rows/input.csv").read_text()
    for number, pair in enumerate(("Ada/Ben", "Cora/Dev")):
        text = text.replace(f"{pair} best", side.format(pair if side[0] == "{" else number))
    assert rounds(file(text)) == rounds("best-ball-rows/clean.csv")


def test_other_rows_that_are_worked_out_and_sides_that_play_as_one(file):
    totals = "golfer,round,total\nAda Finch,1,80\nBen Holt,1,84\nFinch & Holt,1,74\nAda Finch (net),1,70\n"
    assert [name for _, _, name, _ in rounds(file(totals))] == ["Ada Finch", "Ben Holt"]
    assert len(rounds(file("golfer,round,total\nAda & Ben,1,74\nCora & Dev,1,76\n"))) == 2


def test_points_are_not_strokes(file):
    with pytest.raises(qp.InputError, match="not points or putts"):
        rounds(file(f"golfer,round,{HOLES}\nAda,1,2,1,2,3,2,1,2,2,1\nBen,1,1,1,2,2,2,3,1,2,2\n"))


def test_rows_and_columns_are_left_out(quickplay):
    read = quickplay.json("validate", "where-not/input.csv", "--where", "Date!=2025-05-11", "--column", "Gross_Score=")
    assert (read["rows"], read["ignored"], [each["row"] for each in read["left_out"]]) == (
        8,
        ["Gross_Score"],
        [6, 7, 8, 9],
    )
    assert [each["code"] for each in read["notices"]] == ["rows_left_out"]
    assert rounds("where-not/input.csv", where="row!=6-9") == rounds(
        "where-not/input.csv", where={"Date!": "2025-05-11"}
    )
    assert len(rounds("where-not/input.csv", where=["Player=Ada Finch", "row!=2", "Date!=2025-06-11"])) == 1
    for where, cause in (("row!=99", "not a row"), ("Date!=never", "no row has"), ("row!=2-13", "leave none")):
        assert cause in quickplay("validate", "where-not/input.csv", "--where", where, status=2).stdout


def test_a_sheet_is_left_out(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for title in ("Old", "New"):
            pd.DataFrame({"golfer": [title], "round": 1, "total": 80}).to_excel(book, sheet_name=title, index=False)
    assert [name for _, _, name, _ in rounds(tmp_path / "book.xlsx", where="sheet!=Old")] == ["New"]


def test_a_round_given_twice_is_refused_and_a_long_day_is_not(quickplay, file):
    assert way_out(quickplay.refuses("check", "--against", "round-twice/input.csv")) == ["--where", "row!=14"]
    assert len(rounds(file("golfer,date,total\nAda,2025-05-01,80\nAda,2025-05-01,84\n"))) == 2
    with pytest.raises(qp.InputError, match="entered twice"):
        rounds(file("golfer,date,total\nAda,2025-05-01,80\nAda,2025-05-01,80\n"))


def test_a_mistyped_count_is_refused(quickplay, file):
    assert way_out(quickplay.refuses("check", "--against", "count-typo/input.csv")) == ["--column", "average="]
    assert "1,261 scores, where 460 is usual" in quickplay.refuses(
        "check", "--against", "count-typo/input.csv", "--column", "average="
    )


def test_a_total_of_strokes_gained_that_does_not_add_up(quickplay, file):
    path = file("golfer,sg_tee,sg_approach,sg_around,sg_putting,sg_total\nAda,0.1,0.2,0,3,0.6\n")
    assert way_out(quickplay("validate", path, status=2).stderr) == ["--column", "sg_total="]
    assert qp.validate(file=path, column="sg_total=").valid


def holes(built):
    return [(hole.number, hole.par, hole.yards) for hole in built.course.holes]


def test_holes_with_labels_and_mens_tees(quickplay, tmp_path, tour):
    one = tour.select("Tom Kim")
    assert holes(qp.build_course("hole-labels/input.csv", one)) == holes(qp.build_course("hole-labels/clean.csv", one))
    _, pick = way_out(quickplay.refuses("build", "course", "mens-tee-as-metres/input.csv", "--out", tmp_path / "a"))
    ours = qp.build_course("mens-tee-as-metres/input.csv", one, column=pick)
    assert holes(ours) == holes(qp.build_course("mens-tee-as-metres/clean.csv", one))


@pytest.mark.parametrize("heading", ["Length", "Blue", "Gold (M)"])
def test_lengths_with_no_unit_are_not_built_on(file, tour, heading):
    one, text = tour.select("Tom Kim"), f"hole,par,{heading}\n1,4,400\n"
    with pytest.raises(qp.InputError, match="yards or metres"):
        qp.build_course(file(text), one)
    assert holes(qp.build_course(file(text), one, column={heading: "metres"})) == [(1, 4, 437)]
    assert holes(qp.build_course(file(f"All in yards\n{text}"), one)) == [(1, 4, 400)]
    assert holes(qp.build_course(file(f"All in metres\n{text}"), one)) == [(1, 4, 437)]
    assert [each.code for each in qp.load_course(file(text)).notices] == ["read_as"]  # a stored course still opens


def test_a_scorecard_that_does_not_add_up_is_not_built_on(quickplay, file, tmp_path):
    path = file("Hole,1,2,Total\nPar,4,3,7\nYards,140,165,575\n")
    command = ("build", "course", path, "--out", tmp_path / "out")
    flag = way_out(quickplay.refuses(*command))
    assert flag == ["--where", "hole!=Total"]
    assert [hole["yards"] for hole in quickplay.json(*command, *flag)["holes"]] == [140, 165]


@pytest.mark.parametrize(("course", "case"), [("torrey-pines", "torrey-north"), ("pinehurst", "pinehurst-no4")])
def test_a_sister_course_is_another(quickplay, course, case):
    command = ("check", "--course", course, "--against", f"sister-course/{case}.csv")
    refusal, scores = quickplay.refuses(*command), pd.read_csv(f"sister-course/{case}.csv")
    assert f"from {scores['course'][0]}, which is not" in refusal
    assert quickplay(*command, *way_out(refusal), status=1).stderr == ""


@pytest.mark.parametrize(
    ("course", "name"),
    [
        ("torrey-pines", "Torrey Pines (South)"),
        ("pinehurst", "Pinehurst Resort & Country Club (Course No. 2)"),
        ("pinehurst", "Pinehurst #2"),
        ("sawgrass", "TPC Sawgrass (THE PLAYERS Stadium Course)"),
    ],
)
def test_a_course_by_its_other_names(course, name):
    scores = pd.read_csv("sister-course/torrey-north.csv").assign(course=name)
    assert qp.validate(course, file=scores).valid


@pytest.mark.parametrize("conditions_first", [False, True])
def test_a_course_in_one_file_is_a_course(file, conditions_first):
    cards = '"Hole 1, par 4"\nReading,W,I,P\n1-9,3,3b,3\n10-36,4,4,4\n'
    conditions = "Modifier Type,Condition,Modifier,Roll Chances (1-6)\nWind,Calm,None,1-4\nWind,Strong,b,5-6\n"
    read = qp.validate(file=file(f"{conditions}\n{cards}" if conditions_first else f"{cards}\n{conditions}"))
    assert (read.kind, read.valid) == ("course", True)


@pytest.mark.parametrize(
    "text", ["golfer,average\nAda,72.1\n", "golfer,win,top5\nAda,0.1,0.4\n", "Player,Odds\nAda,5/1\n"]
)
def test_a_table_that_we_do_not_read_gets_no_far_fetched_advice(file, text):
    (fault,) = qp.validate(file=file(text)).faults
    assert ("does not head any table" in fault.cause, fault.way_out) == (True, ())


def test_totals_that_could_be_of_nine_holes_or_eighteen(quickplay, tmp_path):
    league = pd.read_csv("small-league/input.csv").eval("strokes = strokes - 20")
    with pytest.raises(qp.InputError, match=r"how many holes.*holes="):
        qp.build_golfers(league)
    assert qp.build_golfers(league, holes=9).about["holes"] == 9


def test_names_get_no_far_fetched_suggestion(quickplay):
    assert quickplay.refuses("score", "--golfer", "Jon Rahm").endswith(
        "No name is close to it. --golfers field-2024 has a card of that name.\n"
    )
    assert "Nearest" not in quickplay.refuses("score", "--course", "portrush")
    assert "Nearest: augusta." in quickplay.refuses("score", "--course", "agusta")
    names = ["Cam Davis", "Tom Kim", "Davis Love III"]
    assert [could_be(name, names) for name in ("Cameron Davis", "DAVIS, C.", "Ann Davis", "Love")] == [
        ["Cam Davis"],
        ["Cam Davis"],
        [],
        ["Davis Love III"],
    ]


def test_a_cell_that_could_score_over_the_limit_is_refused_at_the_start(example):
    frames = example[0].to_frames()
    frames["quickplay"].loc[0, "W"] = "30+"
    assert "could score over 30" in qp.validate(frames, "example").faults[0].cause
    for cell in ("29+", "30b"):
        with pytest.raises(qp.InputError, match="could score over 30"):
            example[0].with_cells(f"1:W:36={cell}")
    rounds = io.StringIO()
    qp.sample(course_of("4").with_cells("1:W:1-36=28+"), golfer_set(), rounds=500, seed=1, out=rounds)
    assert pd.read_csv(io.StringIO(rounds.getvalue()))["h1"].max() == 30
    with pytest.raises(qp.InputError, match="the precision must be a number"):
        qp.score(*example, precision=True)


@pytest.mark.parametrize("command", ["score", "sweep", "tournament", "check"])
def test_the_default_golfers_do_not_play_cards_of_another_scale_unless_named(quickplay, command):
    assert "with --golfers" in quickplay.refuses(command, "--course", OWNER / "course")


def test_two_files_of_scores_are_never_one_too_many(quickplay):
    assert "put them in one" in quickplay.refuses("check", "--against", "a.csv", "--against", "b.csv")


def test_a_round_is_one_round_however_its_rows_spell_the_name(file):
    text = "golfer,round,hole,strokes\nAda Finch,1,1,4\nada finch,１,2,5\n"
    assert rounds(file(text)) == [("", 1, "Ada Finch", (4, 5))]


def league(**columns):
    """Six golfers' totals on eight Saturdays."""
    rng, names = np.random.default_rng(1), ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr", "Ed Poe", "Flo May"]
    days = pd.date_range("2025-05-03", periods=8, freq="7D").strftime("%Y-%m-%d")
    rows = [(day, name, round(rng.normal(78 + 3 * place, 3))) for day in days for place, name in enumerate(names)]
    return pd.DataFrame(rows, columns=["Date", "Player", "Total"]).assign(**columns)


def changed(frame, rows, **cells):
    frame = frame.copy()
    frame.loc[rows, list(cells)] = list(cells.values())
    return frame


def totals(frame, **picks):
    return sorted((golfer, strokes) for *_, golfer, strokes in rounds(frame, **picks))


FIRST_DAY = list(range(6))


@pytest.mark.parametrize(
    ("frame", "flag", "lost"),
    [
        (changed(league(Type="Gross"), FIRST_DAY, Type="Net", Total=70), "Type!=Net", FIRST_DAY),
        (changed(league(Game="Medal"), FIRST_DAY, Game="Stableford", Total=34), "Game!=Stableford", FIRST_DAY),
        (changed(league(Event="Medal"), FIRST_DAY, Event="May Scramble", Total=66), "Event!=May Scramble", FIRST_DAY),
        (changed(league(Type="G"), FIRST_DAY, Type="N", Total=70), "Type!=N", FIRST_DAY),
        (changed(league(Holes=18), FIRST_DAY, Holes=9, Total=44), "Holes=18", FIRST_DAY),
        (changed(league(), [3], Total=63), "row!=5", [3]),
        (changed(league(), [0], Total=117), "row!=2", [0]),
    ],
)
def test_totals_that_are_not_a_golfers_strokes_are_refused_with_their_rows(frame, flag, lost):
    with pytest.raises(qp.InputError) as refusal:
        totals(frame)
    assert [f"{pick.heading}={pick.value}" for pick in refusal.value.faults[0].way_out] == [flag]
    assert totals(frame, where=flag) == totals(league().drop(lost))


@pytest.mark.parametrize(
    ("frame", "flag"),
    [
        (league(Gross=league()["Total"], Total=71), "Gross=total"),
        (league(Strokes=league()["Total"], Total=35), "Strokes=total"),
        (league(Scoring="Net"), "Scoring="),
        (league().rename(columns={"Total": "Round"}), "Round=total"),
        (league(Comp="Cup " + league()["Date"]).drop(columns="Date"), "Comp=date"),
    ],
)
def test_a_doubtful_column_is_refused_with_the_flag_that_settles_it(quickplay, tmp_path, frame, flag):
    frame.to_csv(tmp_path / "league.csv", index=False)
    refusal = quickplay.refuses("build", "golfers", tmp_path / "league.csv", "--out", tmp_path / "cards.csv")
    assert way_out(refusal) == ["--column", flag]
    assert totals(frame, column=flag) == totals(league())


@pytest.mark.parametrize(
    ("frame", "lost"),
    [
        (changed(league(Status=""), [5], Status="WD"), [5]),
        (changed(league(Notes=""), [47], Notes="DNF: bad back"), [47]),
        (changed(league(Holes=18), [5], Holes=16), [5]),
        (changed(league(), [5, 11], Player="Team A"), [5, 11]),
        (changed(league(), [5, 11], Player="Field average"), [5, 11]),
        (changed(league(Thru="F"), [5], Thru="16"), [5]),
        (league(Holes=np.arange(48) % 7), []),
        (changed(league(Notes=""), [5], Notes="No return"), [5]),
        (changed(league(Status=""), [5], Status="14 holes"), [5]),
        (changed(league(Total=league()["Total"].astype(str)), [5], Total="ABS"), [5]),
        (changed(league(Notes=""), [5], Notes="WD after 15"), [5]),
        (changed(league(Notes=""), [5], Notes="WD last week"), []),
        (changed(league(Prize=""), [5], Prize="Low net"), []),
        (league(Format="Net", Net=72), []),
        (league(Format="Stableford"), []),  # too many to be points
        (league(Score=lambda frame: frame["Total"] - 12), []),
        (league(Notes="hit the net by the range"), []),
    ],
)
def test_only_whole_rounds_of_golfers_count(frame, lost):
    assert totals(frame) == totals(league().drop(lost))


def test_weeks_may_be_columns_with_summaries_below():
    weeks = league().pivot(index="Player", columns="Date", values="Total")
    weeks.columns = [f"Wk {number}" for number in range(1, 9)]
    weeks.loc["Weekly Avg"], weeks.loc["Low Net"] = 85, 68
    assert totals(weeks.reset_index()) == totals(league())


def test_a_hard_day_for_everyone_is_no_slip():
    frame = league()
    frame.loc[FIRST_DAY, "Total"] += 28
    assert len(totals(frame)) == len(frame)


@pytest.mark.parametrize(("less", "holes", "cause"), [(52, None, "points"), (70, 18, "par"), (52, 18, "too few")])
def test_points_and_scores_to_par_make_no_cards(less, holes, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.build_golfers(league(Total=league()["Total"] - less), holes=holes)


def test_a_side_with_a_name_of_its_own_is_known_by_its_scores():
    scores = np.random.default_rng(1).integers(3, 7, (3, 6, 9))
    scores[:, 4] = 3  # a golfer whom no one beats on any hole
    scores[:, 5] = scores[:, :2].min(axis=1)
    names = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr", "Ed Poe", "The Eagles"]
    frame = pd.DataFrame(scores.reshape(-1, 9), columns=HOLES.split(","))
    frame = frame.assign(golfer=names * 3, round=np.repeat([1, 2, 3], 6))
    assert {golfer for golfer, _ in totals(frame)} == set(names[:5])


def test_one_flag_leaves_out_many_faulty_rows(quickplay, tmp_path):
    pd.concat([league(), league()[:12]]).to_csv(tmp_path / "league.csv", index=False)
    refusal = quickplay.refuses("build", "golfers", tmp_path / "league.csv", "--out", tmp_path / "cards.csv")
    assert refusal.strip().endswith("To leave them all out, add --where row!=50-61")
