"""`column` and `where`, the account of what was read, and what a file says of itself."""

import re
import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from layout_writers import hole_card, save, whole_card

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.reading.statistics import load_statistics
from tests.helpers import course_of, golfer_set, plain_golfer

CARDS = course_of("4", "4", "4"), golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
TEES = "Hole,1,2,3\nBlue,410,165,520\nWhite,385,150,495\nPar,4,3,5\n"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="mine.csv"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def messages(result):
    return " ".join(notice.message for notice in result.notices)


def rounds(text):
    return [(card.golfer, card.round, card.strokes) for card in load_recorded(written(text)).cards]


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


def test_where_takes_alternatives_blanks_and_numbers():
    name = written("golfer,round,tee,h1,h2,h3\nAnn,1,Blue,4,4,4\nAnn,2,,4,4,4\nAnn,3,red,4,4,4\nBob,1,Red,4,4,4\n")
    for where, count in (("tee=", 1), ({"tee": ["RED", "Blue"]}, 3), ({"tee": "red", "round": 1.0}, 1)):
        assert qp.check(*CARDS, against=name, where=where).rounds == count


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ({"column": "Nobody=golfer"}, 'no column "Nobody"'),
        ({"column": "round=colour"}, 'has no column "colour"'),
        ({"column": "round"}, "THEIRS=OURS"),
        ({"where": "golfer=Cy"}, 'no row has "Cy"'),
        ({"where": "year=2024", "against": None}, "none was given"),
    ],
)
def test_a_pick_that_fits_nothing_is_refused(picks, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.check(*CARDS, **{"against": written("golfer,round,h1,h2,h3\nAnn,1,4,4,4\n")} | picks)


def test_picks_reach_the_holes_beside_scores_when_the_holes_need_them():
    holes, scores = written("Loch,par,yards\n1,4,400\n"), written("Wer,round,h1\nAnn,1,4\n", "scores.csv")
    event = qp.tournament(holes, CARDS[1], game="shots", scores=scores, column={"Loch": "hole", "Wer": "golfer"})
    assert event.waiting_for == ["Ann"]


def test_validate_gives_an_account_of_a_file(quickplay):
    written("League\nPlayer,Rd,Tee,1,2,3,Putts\nAnn,1,Blue,4,4,4,6\nAnn,2,Red,4,4,4,6\nBob,1,Blue,5,WD,,\n")
    read = quickplay.json("validate", "mine.csv", "--where", "tee=blue")
    assert {key: read[key] for key in ("valid", "faults", "kind", "rows", "used", "ignored", "left_out")} == {
        "valid": True,
        "faults": [],
        "kind": "scorecards",
        "rows": 1,
        "used": {"Player": "golfer", "Rd": "round", "Tee": "where", "1": "h1", "2": "h2", "3": "h3"},
        "ignored": ["Putts"],
        "left_out": [
            {"row": 1, "cause": "text outside the table"},
            {"row": 4, "cause": "tee is not blue"},
            {"row": 5, "cause": "a part round"},
        ],
    }
    assert (
        "and example has 18"
        in quickplay.json("validate", "mine.csv", "--course", "example", status=2)["faults"][0]["cause"]
    )


def test_a_mistake_on_every_row_is_one_fault():
    lines = "".join(f"Ann,{number},4,four,4\n" for number in range(1, 201))
    (fault,) = qp.validate(file=written(f"golfer,round,h1,h2,h3\n{lines}")).faults
    assert "and 199 more like it, in row 3 to 201" in fault.cause
    frames = qp.load_course("example").to_frames()
    del frames["conditions"]
    assert len(qp.validate(frames, "example").faults) == 1
    assert len(qp.validate("example", qp.load_golfers().to_frame().assign(qp=None)).faults) == 1


def test_unused_files_sheets_and_columns_are_named_by_every_call(example_folder):
    written("to do", "cards/notes.txt")
    pd.read_csv("cards/holes.csv").assign(name="Tea Olive").to_csv("cards/holes.csv", index=False)
    cards, two = (example_folder, example_folder), ["Tiger Woods", "Troy Merritt"]
    for result in (
        qp.load_course(example_folder),
        qp.score(*cards),
        qp.play(*cards, golfer=two[0]),
        qp.match(*cards, golfer=two),
        qp.tournament(*cards),
        qp.tournament_odds(*cards, events=10),
        qp.validate(*cards),
        qp.print_cards("cards.pdf", *cards, only="conditions"),
        qp.export("again.xlsx", course=example_folder),
    ):
        assert "column name" in messages(result) and "file notes.txt" in messages(result)


def test_a_sheet_that_another_input_reads_is_not_unused():
    qp.export("all.xlsx", course=CARDS[0], golfers=CARDS[1])
    book = openpyxl.load_workbook("all.xlsx")
    scores = book.create_sheet("May")
    for row in (["golfer", "round", "h1", "h2", "h3"], ["Ann", 1, 4, 4, 4]):
        scores.append(row)
    card = book.create_sheet("Blank card")
    for line in TEES.splitlines():
        card.append(line.split(","))
    book.save("all.xlsx")
    assert "sheet May, Blank card" in messages(qp.score("all.xlsx", "all.xlsx"))
    assert "all.xlsx: sheet Blank card." in messages(qp.check("all.xlsx", "all.xlsx", against="all.xlsx"))


def test_a_file_a_golfer_and_a_file_a_hole(example):
    qp.export("course", course=example[0])
    Path("course/quickplay.csv").unlink()
    for hole in example[0].holes:
        save(hole_card(hole), Path(f"course/hole-{hole.number:02}"))
    for card in example[1].cards[:2]:
        save(whole_card(card)[1:], Path("course", card.name.replace(" ", "_")))
    assert qp.load_course("course") == example[0]
    assert qp.load_golfers("course") == example[1].select(["Scottie Scheffler", "Tiger Woods"])
    save([["Hole 1, par 5"], *hole_card(example[0].holes[0])[1:]], Path("course/hole-01"))
    with pytest.raises(qp.InputError, match="hole 1 is a par 5 on its card, and a par 4 in the holes table"):
        qp.load_course("course")


def test_a_lone_gap_is_a_slip_and_a_run_of_them_a_part_round():
    header = "golfer,round,h1,h2,h3,h4\nAnn,1,4,4,4,4\n"
    assert rounds(f"{header}Bob,1,4,4,0,0\nCy,1,4,DQ,,\n") == [("Ann", 1, (4, 4, 4, 4))]
    with pytest.raises(qp.InputError, match="row 3, column h2"):
        rounds(f"{header}Bob,1,4,,4,4\n")


def test_the_dice_never_play_for_a_golfer_whose_only_round_is_unfinished():
    with pytest.raises(qp.InputError, match="row 3: Bob has no whole round"):
        qp.tournament(*CARDS, scores=written("golfer,round,h1,h2,h3\nAnn,1,4,4,4\nBob,1,4,WD,\n"))


def test_dates_are_days_in_their_order():
    text = "Date,Player,1,2,3\n2/1/25,Ann,4,4,5\n13/12/24,Ann,4,4,4\n13/12/24 14:05,Bob,4,4,3\n"
    assert [number for _, number, _ in rounds(text)] == [2, 1, 1]
    assert qp.tournament(*CARDS, scores="mine.csv").scorecards.query("golfer == 'Ann'")["total"].tolist() == [12]
    rounds("Date,Player,1,2,3\n1/5/25,Ann,4,4,5\n2/4/25,Ann,4,4,4\n")
    with pytest.raises(qp.InputError, match="could have the day or the month first"):
        qp.tournament(*CARDS, scores="mine.csv")


def test_several_events_with_no_course_are_named():
    result = qp.check(*CARDS, against=written("event,golfer,round,h1,h2,h3\nMay,Ann,1,4,4,4\nJune,Ann,1,4,4,5\n"))
    assert '2 events (May, June), and all are taken as played on test. For one event, add `where={"event": "May"}`' in (
        messages(result)
    )


@pytest.mark.parametrize(
    "header",
    [
        "PLAYER,SG: Off-the-Tee,SG: Approach the Green,SG: Around-the-Green,SG: Putting,"
        "Driving Distance,Driving Accuracy %",
        "Name,SG:OTT,SG:APP,SG:ARG,SG:PUTT,DDIS,DACC",
        "Player Name,Average SG: OTT,Average SG: APR,Average SG: ARG,Average SG Putts,Avg Distance,Fairway Percentage",
    ],
)
def test_published_headings_for_statistics(header):
    (golfer,) = load_statistics(written(f'{header}\n"KIM, Tom",0.4,0.3,0.2,0.1,301.5,66.5%\n')).golfers
    assert list(vars(golfer).values())[:7] == ["Tom Kim", 0.4, 0.3, 0.2, 0.1, 301.5, 66.5]


def test_driving_relative_to_the_field_is_named_and_not_used():
    name = written("player_name,sg_ott,sg_app,sg_arg,sg_putt,driving_dist,driving_acc\nAnn,0,0,0,0,12.5,0.04\n")
    assert qp.validate(file=name).ignored == ["driving_dist", "driving_acc"]
    assert (load_statistics(name).golfers[0].drive_yards, load_statistics(name).golfers[0].fairways_pct) == (None, None)
