"""Bad cards are refused with their file, place and text."""

import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quickplay_sim as qp
from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.cells import parse_cell
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.reading.statistics import load_statistics
from tests.helpers import course_of, edit, golfer_set, plain_golfer

FAULTS = [
    ("golfers", "Tiger Woods,10,12,5,34s,24\n", "", ["Tiger Woods", "missing roll 12"]),
    ("golfers", "10,13,4,17r", "10,12,4,17r", ["row 4", "roll 12 is repeated"]),
    ("golfers", "10,14,22", "10,17,22", ["row 5", '"17" is not a roll']),
    ("golfers", "10,15,3,", "10,15,1000,", ["row 6", "cell D6", '"1000" is out of range']),
    ("golfers", "20m", "20z", ["column I", '"20z" has an unknown letter']),
    ("golfers", "10,16,27", "9,16,27", ["row 7", "rated 9 here and 10 above"]),
    ("golfers", "10,21,32,32,22", "10,21,32,32,2,2", ["row 8", "beyond the last column"]),
    ("golfers", "Scottie Scheffler,10,11", '"Scottie Scheffler,10,11', ["row 38", "quotation mark"]),
    ("golfers", "roll,W,I,P", "roll,W,I,Q", ["no column P"]),
    ("quickplay", "1,9 to 25", "1,9 to 24", ["row 10", "hole 1 has a gap", "reading 25"]),
    ("quickplay", "2,5 to 19", "2,4 to 19", ['"4 to 19" overlaps row']),
    ("quickplay", "1,36,5d,5c,6!\n", "", ["hole 1 has a gap", "reading 36"]),
    ("quickplay", "1,36,5d,5c,6!", "1,36,5d,,6!", ["row 20", "column I", "empty"]),
    ("quickplay", "1,5,3c", "1,5,3e", ["row 5", "cell C5", '"3e" has the unknown letter e']),
    ("quickplay", "1,6,3d", "1,6,3D", ['"3D" has the unknown letter D']),
    ("quickplay", "1,7,4A", "1,7,2A!", ['"2A!" could score below 1']),
    ("quickplay", "1,8,X10", "1,8,4!*", ["more than one re-roll mark"]),
    ("quickplay", "1,26,4", "1,26,0", ['"0" is out of range']),
    ("quickplay", "1,9 to 25", "1,25-Sep", ['"25-Sep"', "date"]),
    ("quickplay", "1,9 to 25", "1,9/25/2026", ["date"]),
    ("quickplay", "1,9 to 25", "1,46290", ["date"]),
    ("quickplay", "1,9 to 25", "1,25-9", ["backwards"]),
    ("holes", "2,4,504", "1,4,504", ["row 3", "hole 1 is repeated"]),
    ("holes", "3,4,387", "3,four,387", ["row 4", '"four"']),
    ("holes", "putt_shift", "put_shift", ['"put_shift" is close to "putt_shift"']),
    ("conditions", "b,3 to 6", "b,4 to 6", ["no condition for a roll of 3"]),
    ("conditions", "b,3 to 6", "b,2 to 6", ["row 4", "overlaps Normal"]),
    ("conditions", "b,3 to 6", "b,06-Mar", ["row 4", "date"]),
    ("conditions", "Wind,Strong", "Rain,Strong", ['"Rain" is an unknown type']),
]


@pytest.mark.parametrize(("table", "old", "new", "words"), FAULTS)
def test_a_fault_is_named(quickplay, example_folder, table, old, new, words):
    edit(example_folder / f"{table}.csv", old, new)
    for command in ("score", "validate"):
        message = quickplay.refuses(command, "--course", example_folder, "--golfers", example_folder)
        for each in (f"{table}.csv", *words):
            assert each in message


def test_validate_finds_every_fault_at_once_and_no_others(quickplay, example_folder):
    cards = ("--course", example_folder, "--golfers", example_folder)
    assert quickplay.json("validate", *cards)["faults"] == []
    for place in (3, 4, 10, 13, 15, 23):
        table, old, new, _ = FAULTS[place]
        edit(example_folder / f"{table}.csv", old, new)
    faults = quickplay.json("validate", *cards, status=2)["faults"]
    assert all(fault["cause"] in quickplay("validate", *cards, status=2).stdout for fault in faults)
    assert [fault["cell"] for fault in faults] == ["D6", "E35", "B4", "C5", "C7", "B25"]


def test_one_fault_does_not_hide_another_on_its_hole_or_its_row(example_folder):
    edit(example_folder / "holes.csv", "1,4,395", "1,four,395")
    edit(example_folder / "quickplay.csv", "1,36,5d,5c,6!\n", "")
    edit(example_folder / "conditions.csv", "Hard,b,3 to 6", "Soft,b,2 to 6")
    result = qp.validate(example_folder, example_folder)
    for words in ('"four"', "hole 1 has a gap", "repeats the condition Soft", "overlaps Normal"):
        assert any(words in fault.cause for fault in result.faults), words
    assert result.about["hole_count"] == 18


@pytest.mark.parametrize("table", ["golfers", "holes", "quickplay", "conditions"])
def test_an_empty_file(quickplay, example_folder, table):
    (example_folder / f"{table}.csv").write_text("\n")
    assert f"{table}.csv: the file is empty" in quickplay.refuses(
        "score", "--course", example_folder, "--golfers", example_folder
    )


def test_a_scale_may_skip_numbers_that_no_golfer_reads(tmp_path):
    qp.export(tmp_path, course=course_of(*[{(10, 10): "3", (20, 20): "5"}] * 2))
    assert qp.score(tmp_path, golfer_set(plain_golfer(readings=[10, 20] * 18))).golfers["mean"][0] == 8
    with pytest.raises(qp.InputError, match="no cell for reading 15"):
        qp.score(tmp_path, golfer_set(plain_golfer(readings=[10, 15] * 18)))


def test_two_files_for_one_table_are_ambiguous(example_folder):
    (example_folder / "holes.tsv").write_text("hole\tpar\n1\t4\n")
    with pytest.raises(qp.InputError, match="both the holes table"):
        qp.load_course(example_folder)


def test_limits(tmp_path):
    def refusal(load, name):
        with pytest.raises(qp.InputError, match="limit") as caught:
            load(tmp_path / name)
        return str(caught.value)

    (tmp_path / "big.csv").write_bytes(b"a" * (limits.FILE_BYTES + 1))
    assert "32 MB" in refusal(qp.load_golfers, "big.csv")
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.UNPACKED_BYTES + 1))
    assert "unpacks" in refusal(qp.load_golfers, "packed.xlsx")
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "golfer", "stray"
    book.save(tmp_path / "stray.xlsx")
    assert "cells" in refusal(qp.load_golfers, "stray.xlsx")
    (tmp_path / "many.csv").write_text("golfer,qp,roll,W,I,P\n" + "".join(f"g{n},1,11,1,1,1\n" for n in range(5001)))
    assert "5,000 golfers" in refusal(qp.load_golfers, "many.csv")
    (tmp_path / "holes.csv").write_text("hole,par\n" + "".join(f"{n + 1},4\n" for n in range(501)))
    assert "501 holes" in refusal(qp.load_course, "holes.csv")


TYPED = st.text() | st.text("0123456789-–.,eE/ toXxAb!*+%()")


def value_or_our_error(parse, *arguments):
    try:
        return parse(*arguments)
    except qp.InputError as error:
        assert str(error)
        return None


@given(TYPED)
@settings(max_examples=800)
def test_any_text_is_a_value_or_our_error(text):
    if cell := value_or_our_error(parse_cell, text):
        assert parse_cell(str(cell)) == cell
    if span := value_or_our_error(typed.span, text, 0, 999):
        assert 0 <= span[0] <= span[1] <= 999
    assert value_or_our_error(typed.whole, text, 1, 9) in (None, *range(1, 10))
    assert abs(value_or_our_error(typed.decimal, text, -5, 5) or 0) <= 5


HEADERS = {
    "golfer,qp,roll,W,I,P": qp.load_golfers,
    "hole,par,yards,tee_shift": qp.load_course,
    "golfer,round,h1,h2,Total,wind": load_recorded,
    "hole,par,eagles,birdies,pars,bogeys,doubles,worse": load_recorded,
    "golfer,sg_tee,sg_approach,sg_around,sg_putting": load_statistics,
}
ROWS = st.lists(
    st.lists(TYPED | st.sampled_from(["1", "2", "4", "11", "", "4A", "1-3", "Wind"]), max_size=8).map(",".join),
    max_size=5,
)


@given(st.sampled_from(list(HEADERS)), ROWS, st.binary(max_size=4) | st.just(b"PK\x03\x04") | st.just(b""))
@settings(max_examples=400)
def test_any_table_is_a_value_or_our_error(tmp_path, header, rows, start):
    (tmp_path / "table.csv").write_bytes(start + "\n".join([header, *rows]).encode())
    value_or_our_error(HEADERS[header], tmp_path / "table.csv")


@given(ROWS, ROWS)
@settings(max_examples=150)
def test_any_hole_cards_are_a_course_or_our_error(tmp_path, cards, conditions):
    (tmp_path / "holes.csv").write_text("hole,par\n1,4\n")
    (tmp_path / "quickplay.csv").write_bytes("\n".join(["hole,reading,W,I,P", *cards]).encode())
    (tmp_path / "conditions.csv").write_bytes(
        "\n".join(["Modifier Type,Condition,Modifier,Roll Chances", *conditions]).encode()
    )
    assert qp.validate(tmp_path, "example").valid == (value_or_our_error(qp.score, tmp_path, "example") is not None)
