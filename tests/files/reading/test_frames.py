"""A frame gives what its file gives, and our own tables go out and come back."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from quickplay_sim.files.shipped import CARDS
from tests.files.reading.test_faults import FAULTS
from tests.helpers import DATA, Recorder, card_sets, edit, first_holes, golfer_set, plain_golfer

# These name the inputs, which a frame cannot know.
NAMES = {"course", "golfer_set", "against", "statistics", "warnings"}
READINGS = {
    "default": pd.read_csv,
    "as text": lambda path: pd.read_csv(path, dtype=str, keep_default_na=False),
    "nullable": lambda path: pd.read_csv(path, dtype_backend="numpy_nullable"),
    "categories": lambda path: pd.read_csv(path, dtype="category"),
    "indexed": lambda path: pd.read_csv(path, index_col=[0, 1]),
    "index kept": lambda path: pd.read_csv(path).pipe(lambda frame: frame.set_index(frame.columns[0], drop=False)),
    "saved with its index": lambda path: pd.read_csv(io.StringIO(pd.read_csv(path).to_csv())),
    "no header": lambda path: pd.read_csv(path, header=None),
}


def found(result):
    figures = {key: value for key, value in result.to_dict().items() if key not in NAMES}
    return figures | {"notices": [notice.code for notice in result.notices]}


def course_frames(folder, read=pd.read_csv):
    return {path.stem: read(path) for path in folder.glob("*.csv") if path.stem != "golfers"}


@pytest.fixture(scope="module")
def checked(example):
    names = ("scorecards.csv", "counts.csv", "event-1-paused-rounds.csv")
    return {name: qp.check(*example, against=DATA / name) for name in names}


@pytest.mark.parametrize("reading", READINGS)
def test_every_table_gives_what_its_file_gives(reading, example, checked):
    read = READINGS[reading]
    for name in ("example", "pinehurst"):
        assert qp.load_course(course_frames(CARDS / "courses" / name, read)) == qp.load_course(name)
    assert qp.load_golfers(read(CARDS / "golfers" / "example.csv")) == example[1]
    for name, ours in checked.items():
        theirs = qp.check(*example, against=read(DATA / name))
        assert (theirs.summary, theirs.holes.to_dict()) == (ours.summary, ours.holes.to_dict())


def test_every_call_that_takes_a_table_takes_its_frame(tmp_path, example):
    statistics, holes, named, cards = (tmp_path / f"{name}.csv" for name in ("statistics", "holes", "named", "cards"))
    statistics.write_text(
        "golfer,sg_tee,sg_approach,sg_around,sg_putting,drive_yards,fairways_pct\nAnn,0.2,0.00001,0,0.3,,\n"
        "Bob,-0.1,0,0,0,305,58.5\n"
    )
    holes.write_text("hole,par,yards,eagles,birdies,pars,bogeys,doubles,worse,average\n1,4,430,0,60,270,90,9,1,4.120\n")
    named.write_text("golfer,round,h1\nTiger Woods,1,4\n,2,3\nA Qualifier,1,5\n")
    one_hole = first_holes(example[0], 1)
    golfers = example[1].select(["Tiger Woods", "Ludvig Åberg"])
    cards.write_text("golfer,round,h1\nTiger Woods,1,4\nTiger Woods,2,3\nLudvig Åberg,1,5\nLudvig Åberg,2,4\n", "utf-8")
    calls = [
        lambda table: qp.build_golfers(table(statistics)),
        lambda table: qp.build_course(table(holes), golfers, scorecards=table(named)),
        lambda table: qp.score(table(holes), golfers, game="shots"),
        lambda table: qp.calibrate(one_hole, golfers, against=table(named), ratings=True),
        lambda table: qp.calibrate(one_hole, golfers, against=table(holes)),
        lambda table: qp.rate([one_hole] * 2, golfers, against=[table(cards), table(cards)]),
        lambda table: qp.rate(one_hole, golfers, against=table(cards)),
        lambda table: qp.compare(one_hole, golfers, against=table(cards)),
        lambda table: qp.tournament(one_hole, example[1], scores=table(cards), cut=0, seed=1),
        lambda table: qp.tournament_odds(one_hole, example[1], scores=table(cards), cut=0, events=100, seed=1),
        lambda table: qp.validate(table(holes), table(CARDS / "golfers" / "example.csv")),
    ]
    for call in calls:
        assert found(call(pd.read_csv)) == found(call(Path))


def test_a_report_on_frames_offers_no_command_that_could_not_run(tmp_path, example):
    course = first_holes(example[0], 1)
    played = qp.tournament(course, example[1], cut=0, seed=1).scorecards
    qp.write_report(tmp_path, course.with_cells("1:W:1-36=9").to_frames(), example[1].to_frame(), against=played)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "<dd>the scores frame</dd>" in page
    assert "<code>qp.mend(" in page


@pytest.mark.parametrize("conditions", [qp.Conditions(), qp.NO_CONDITIONS], ids=["rolled", "none"])
def test_our_own_scorecards_come_back_whole_even_through_read_csv(tmp_path, example, conditions):
    played = qp.tournament(*example, conditions=conditions, seed=1).scorecards
    played.to_csv(tmp_path / "played.csv", index=False)
    from_file = found(qp.check(*example, against=tmp_path / "played.csv"))
    assert found(qp.check(*example, against=played)) == from_file
    assert found(qp.check(*example, against=pd.read_csv(tmp_path / "played.csv"))) == from_file


def test_conditions_that_pandas_may_have_lost_get_a_notice(tmp_path, example):
    path = Recorder(*example, qp.NO_CONDITIONS).write(tmp_path / "cards.csv", 20)
    lost = pd.read_csv(path)
    kept = pd.read_csv(path, keep_default_na=False)
    for result in (qp.check(*example, against=lost), qp.tournament(*example, scores=lost[:1], seed=1)):
        assert "conditions_may_be_lost" in [notice.code for notice in result.notices]
    from_file = found(qp.check(*example, against=path))
    assert found(qp.check(*example, against=kept)) == from_file
    assert found(qp.check(*example, against=lost, conditions=qp.NO_CONDITIONS)) == from_file


@given(card_sets())
@settings(max_examples=25)
def test_generated_cards_come_back_from_their_frames(cards):
    course, golfers = cards
    assert (qp.load_course(course.to_frames()), qp.load_golfers(golfers.to_frame())) == cards


def test_frames_are_the_written_tables(tmp_path, tour):
    course = qp.load_course("pinehurst")
    qp.export(tmp_path, course=course, golfers=tour)
    for name, frame in (course.to_frames() | {"golfers": tour.to_frame()}).items():
        assert frame.to_csv(index=False, lineterminator="\n") == (tmp_path / f"{name}.csv").read_text(encoding="utf-8")
    assert tour.to_frame()[["qp", "roll", "W", "I", "P"]].dtypes.tolist() == [np.int64] * 5


def test_a_frame_is_the_users_to_edit_and_is_never_changed(example):
    frames = example[0].to_frames()
    frames["quickplay"].loc[7, ["W", "I"]] = [5, "4A"]
    before = frames["quickplay"].copy()
    assert qp.load_course(frames) == example[0].with_cells("1:W:9-25=5", "1:I:9-25=4A") != example[0]
    assert frames["quickplay"].equals(before)


def test_guarded_text_in_our_csv_is_text_again_through_pandas(tmp_path):
    golfers = golfer_set(plain_golfer("=1+1"), plain_golfer("Ann"))
    qp.export(tmp_path / "cards.csv", golfers=golfers)
    assert qp.load_golfers(pd.read_csv(tmp_path / "cards.csv")) == golfers


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [fault[:3] for fault in FAULTS if not {"beyond the last column", "quotation mark"} & set(fault[3])],
)
def test_a_frames_faults_are_its_files(example_folder, table, old, new):
    edit(example_folder / f"{table}.csv", old, new)
    in_files = qp.validate(example_folder, example_folder).faults
    in_frames = qp.validate(course_frames(example_folder), pd.read_csv(example_folder / "golfers.csv")).faults
    assert in_files
    assert [(each.row, each.column, each.cause.split(" in ")[0]) for each in in_frames] == [
        (each.row, each.column, each.cause.split(" in ")[0]) for each in in_files
    ]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda cards: cards.drop(columns="round"), "row 1: no column round"),
        (lambda cards: cards.drop(columns="h7"), "no column for hole 7"),
        (
            lambda cards: cards.assign(h2=cards["h2"].mask(cards.index == 12)),
            r"row 4 \(index 12\), column h2: .* empty",
        ),
        (lambda cards: cards.assign(h2=4.5), r'row 2 \(index 10\), column h2: "4.5" is an impossible score'),
        (lambda cards: cards.assign(h2=True), '"True" is an impossible score'),
        (lambda cards: cards.assign(h2=np.inf), '"inf" is an impossible score'),
        (lambda cards: cards.assign(h2=[[4, 4]] * len(cards)), "impossible score"),
        (lambda cards: cards.assign(wind="Gale"), r'row 2 \(index 10\): unknown wind "Gale"'),
        (lambda cards: cards.rename(columns={"h2": "h1"}), 'two columns are headed "h1"'),
        (lambda cards: cards.rename(columns={"h18": "h1.1"}), 'two columns are headed "h1"'),
        (lambda cards: cards[:0], "a header and no rows"),
        (lambda cards: pd.DataFrame(), "it has no columns"),
    ],
)
def test_a_bad_frame_is_refused_with_its_row_column_and_cause(example, spoil, words):
    cards = pd.read_csv(DATA / "scorecards.csv")[10:]
    with pytest.raises(qp.InputError, match=f"(?s)the scores frame.*{words}"):
        qp.check(*example, against=spoil(cards))


def test_a_missing_name_among_repeated_ones_is_refused(example):
    cards = pd.read_csv(DATA / "scorecards.csv")
    once_each = cards.assign(golfer=cards["golfer"].where(cards["round"] == 1))
    assert found(qp.check(*example, against=once_each)) == found(qp.check(*example, against=cards))
    with pytest.raises(qp.InputError, match=r'row 7 .* the name is missing.*where="row!=7"'):
        qp.check(*example, against=cards.assign(golfer=cards["golfer"].mask(cards.index == 5)))


def test_our_workbook_comes_back_through_read_excel(tmp_path, example):
    qp.export(tmp_path / "cards.xlsx", course=example[0], golfers=example[1])
    sheets = pd.read_excel(tmp_path / "cards.xlsx", sheet_name=None, engine="openpyxl")
    assert (qp.load_course(sheets), qp.load_golfers(sheets)) == example


def test_a_table_that_a_course_does_not_have_is_not_passed_over(example):
    frames = example[0].to_frames()
    with pytest.raises(qp.InputError, match='no table "conditons"'):
        qp.load_course({"holes": frames["holes"], "conditons": frames["conditions"]})
    with pytest.raises(qp.InputError, match="no holes table"):
        qp.load_course({"quickplay": frames["quickplay"]})


def test_real_scorecards_are_checked_and_a_cell_edited_with_no_file_written(real_data, tour, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = real_data / "pinehurst-2024-scorecards.csv"
    course = qp.load_course("pinehurst")
    options = {"against": pd.read_csv(path), "conditions": qp.Conditions("Hard", "Calm", "US Open")}
    before = qp.check(course, tour, **options)
    after = qp.check(course.with_cells("5:W:1-36=9"), tour, **options)
    assert found(before) == found(qp.check(course, tour, **options | {"against": path}))
    moved = after.holes["hole"][(after.holes["difference"] - before.holes["difference"]).abs() > 1e-12]  # rounding
    assert moved.tolist() == after.holes["hole"][after.holes["flagged"]].tolist() == [5]
    assert list(tmp_path.iterdir()) == []
