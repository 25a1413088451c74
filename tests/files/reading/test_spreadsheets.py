"""A table reads the same however it was saved or typed, and what we write reads back."""

import csv
import datetime
import io
import itertools
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.reading.statistics import load_statistics
from quickplay_sim.files.writing.formats import xlsx_bytes
from tests.helpers import card_sets, golfer_set, plain_golfer

OTHERS = {
    "scores": "golfer,round,h1,h2,wind\nZoë,1,4,5,Strong\nZoë,2,3,4,Calm\nSam,1,6,4,Strong\n",
    "counts": "hole,par,yards,eagles,birdies,pars,bogeys,doubles,worse,average\n1,4,400,0,9,30,8,2,1,4.12\n",
    "statistics": "golfer,sg_tee,sg_approach,sg_around,sg_putting\nZoë,0.816,-1.25,0.3,0\n",
}


def text(rows, separator=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


def number(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


def workbook(rows, engine):
    data = io.BytesIO()
    pd.DataFrame([list(map(number, row)) for row in rows]).to_excel(data, header=False, index=False, engine=engine)
    return data.getvalue()


def cells(rows, change):
    return [rows[0], *(list(map(change, row)) for row in rows[1:])]


def first_row_only(rows):
    kept = 2 if rows[0][1] == "qp" else 1
    return [
        rows[0],
        *(
            ["" if row[0] == above[0] and place < kept else cell for place, cell in enumerate(row)]
            for above, row in itertools.pairwise(rows)
        ),
    ]


FORMS = {
    "semicolons": lambda rows: text(rows, ";"),
    "tabs.tsv": lambda rows: text(rows, "\t"),
    "decimal commas": lambda rows: text(
        cells(rows, lambda c: c if number(c) is c else str(number(c)).replace(".", ",")), ";"
    ),
    "quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "old line ends": lambda rows: text(rows, lineterminator="\r"),
    **{
        name: lambda rows, name=name: text(rows).encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")
    },
    "workbook.xlsx": lambda rows: workbook(
        [["My cards", *[""] * (len(rows[0]) - 1)], [""] * len(rows[0]), *rows], "openpyxl"
    ),
    "workbook.ods": lambda rows: workbook(rows, "odf"),
    "headers": lambda rows: text([[f" {title.swapcase().replace('_', ' ')} " for title in rows[0]], *rows[1:]]),
    "column order": lambda rows: text([row[::-1] for row in rows]),
    "title": lambda rows: "sep=;\nMy cards, typed in; 2026\n\n" + text(rows, ";"),
    "empty rows": lambda rows: text([each for row in rows for each in (["", *row, ""], [""] * 3)]),
    "first row only": lambda rows: text(first_row_only(rows)),
    "total row": lambda rows: text([*rows, ["Total", "99"]]),
    "spaces": lambda rows: text(cells(rows, lambda cell: f"\u00a0{cell} ")),
    **{
        f"dash {ord(dash[-1]):x}": lambda rows, dash=dash: text(cells(rows, lambda c: c.replace(" to ", dash)))
        for dash in ("-", "–", "—", "−", "‑", " - ")
    },
}


def everything(folder):
    (scores,), (counts,), (statistics,) = (list((folder / "other").glob(f"{name}.*")) for name in OTHERS)
    return (
        qp.load_course(folder),
        qp.load_golfers(folder),
        load_recorded(scores).cards,
        load_recorded(counts).by_strokes().tolist(),
        load_statistics(statistics).golfers,
    )


@pytest.mark.parametrize("form", FORMS)
def test_every_table_reads_the_same_in_this_form(example_folder, form):
    (example_folder / "other").mkdir()
    for name, content in OTHERS.items():
        (example_folder / "other" / f"{name}.csv").write_text(content, encoding="utf-8")
    clean = everything(example_folder)
    for path in list(example_folder.rglob("*.csv")):
        data = FORMS[form](list(csv.reader(io.StringIO(path.read_text(encoding="utf-8")))))
        path.unlink()
        path.with_suffix(Path(form).suffix or ".csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert everything(example_folder) == clean


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_the_conditions_table_as_pasted_from_a_rule_sheet(example_folder, example, gap):
    table = (example_folder / "conditions.csv").read_text().replace(" to ", "-").replace(",", gap)
    (example_folder / "conditions.csv").unlink()
    (example_folder / "Conditions.TXT").write_text(f"Our Course Modifiers{gap * 3}\n{table}")
    assert qp.load_course(example_folder) == example[0]


def test_out_in_and_total_are_checked_and_never_holes(tmp_path):
    header = ["Player", "Round", *range(1, 10), "Out", *range(10, 19), "In", "Total"]
    par, row = ["Par", "", *[4] * 9, 36, *[4] * 9, 36, 72], ["Ann", "R1", *[4] * 9, 36, *[5] * 9, 45, 81]
    (tmp_path / "cards.csv").write_text(text([header, par, row]))
    assert [card.strokes for card in load_recorded(tmp_path / "cards.csv").cards] == [(4,) * 9 + (5,) * 9]
    (tmp_path / "cards.csv").write_text(text([header, [*row[:-1], 80]]))
    with pytest.raises(qp.InputError, match="not the sum of its holes, which is 81"):
        load_recorded(tmp_path / "cards.csv")


def test_a_forgotten_name_is_not_taken_for_the_one_above(tmp_path):
    (tmp_path / "cards.csv").write_text("golfer,round,h1\nAnn,1,4\n,1,5\n")
    with pytest.raises(qp.InputError, match=r"row 3.*name is missing"):
        load_recorded(tmp_path / "cards.csv")


@pytest.mark.parametrize("typed", ["ludvig aberg", "LUDVIG ÅBERG", "Thorbjorn Olesen", "JT Poston"])
def test_names_match_across_case_and_accents(example, typed):
    assert example[1][typed].name in ("Ludvig Åberg", "Thorbjørn Olesen", "J.T. Poston")


def test_a_range_that_became_a_date_in_a_workbook(tmp_path):
    qp.export(tmp_path / "course.xlsx", course="example")
    book = openpyxl.load_workbook(tmp_path / "course.xlsx")
    book["quickplay"]["B9"], book["quickplay"]["B9"].number_format = datetime.date(2026, 9, 25), "d-mmm"
    book.save(tmp_path / "course.xlsx")
    with pytest.raises(qp.InputError, match=r"sheet quickplay, row 9.*turned into a date"):
        qp.load_course(tmp_path / "course.xlsx")


@pytest.mark.parametrize("name", ["folder", "book.xlsx"])
def test_shipped_cards_read_back_unchanged(quickplay, tmp_path, name):
    for course, golfers in (("pinehurst", "tour-2006"), ("example", "example")):
        quickplay("export", "--course", course, "--golfers", golfers, "--out", tmp_path / name, "--force")
        assert qp.load_course(tmp_path / name) == qp.load_course(course)
        assert qp.load_golfers(tmp_path / name) == qp.load_golfers(golfers)


@given(card_sets())
@settings(max_examples=25)
def test_generated_cards_read_back_unchanged(tmp_path, cards):
    qp.export(tmp_path, course=cards[0], golfers=cards[1], force=True)
    assert (qp.load_course(tmp_path), qp.load_golfers(tmp_path)) == cards


def test_text_stays_text_in_a_spreadsheet_and_reads_back(quickplay, tmp_path):
    names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "'=quoted", "a;=2", '="x"', "'12", "_x0041_", "Esc\x1b", "007", "None"]
    golfers = golfer_set(*map(plain_golfer, names))
    for name in ("cards.csv", "cards.xlsx"):
        qp.export(tmp_path / name, golfers=golfers)
        assert qp.load_golfers(tmp_path / name) == golfers
    scored = quickplay("score", "--golfers", tmp_path / "cards.csv", "--format", "csv").stdout
    for written in (scored, (tmp_path / "cards.csv").read_text()):
        assert not [row for row in csv.reader(io.StringIO(written)) if row[0][0] in "=+-@"]
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "cards.xlsx").active["A"]} == {"s"}


def test_filled_in_templates_play(quickplay, tmp_path):
    books = {}
    for kind in ("golfers", "course", "scorecards"):
        quickplay("template", kind, "--holes", 1, "--out", tmp_path / f"{kind}.xlsx")
        books[kind] = openpyxl.load_workbook(tmp_path / f"{kind}.xlsx")
        assert {cell.number_format for row in books[kind].active for cell in row} == {"@"}
    assert "no golfer has been filled in" in quickplay.refuses("score", "--golfers", tmp_path / "golfers.xlsx")

    def fill(kind, sheet, row, column, typed):
        for place, value in enumerate(typed, column):
            books[kind][sheet].cell(row, place, value)
        books[kind].save(tmp_path / f"{kind}.xlsx")

    for row in range(2, 38):
        fill("golfers", "golfers", row, 4, [str(row)] * 3)
    fill("golfers", "golfers", 2, 1, ["Ann", "7"])
    fill("course", "holes", 2, 2, ["4"])
    fill("course", "quickplay", 2, 2, ["1-40", "X7", "4", "5"])
    fill("scorecards", "scorecards", 2, 1, ["ann", "1", "5"])
    cards = ("--course", tmp_path / "course.xlsx", "--golfers", tmp_path / "golfers.xlsx")
    assert quickplay.json("check", *cards, "--against", tmp_path / "scorecards.xlsx", status=1)[
        "difference"
    ] == pytest.approx(-1)


def test_no_file_is_replaced_unless_asked(quickplay, example_folder):
    before = {path: path.read_bytes() for path in example_folder.iterdir()}
    assert "--force" in quickplay.refuses("export", "--course", "augusta", "--out", example_folder)
    assert {path: path.read_bytes() for path in example_folder.iterdir()} == before


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_save_that_stops_half_way_leaves_every_file_as_it_was(example_folder, monkeypatch, trouble):
    before, replaced, real = {path: path.read_bytes() for path in example_folder.iterdir()}, [], Path.replace

    def fail_once(self, target):
        replaced.append(target)
        if len(replaced) == 2:
            raise trouble
        return real(self, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    with pytest.raises((KeyboardInterrupt, qp.InputError)):
        qp.export(example_folder, course="augusta", force=True)
    assert {path: path.read_bytes() for path in example_folder.iterdir()} == before


def test_a_second_sheet_of_the_same_table_is_never_passed_over(tmp_path, example_folder, example):
    day = [["golfer", "round", "h1"], ["Ann", 1, 4]]
    (tmp_path / "scores.xlsx").write_bytes(xlsx_bytes({"Thursday": day, "notes": [["windy"]], "Friday": day}))
    with pytest.raises(qp.InputError, match="sheet Thursday: sheet Friday also holds scorecards"):
        load_recorded(tmp_path / "scores.xlsx")

    holes = list(csv.reader((example_folder / "holes.csv").read_text().splitlines()))
    (example_folder / "holes.csv").unlink()
    (example_folder / "holes.xlsx").write_bytes(xlsx_bytes({"old": holes[:3], "Holes": holes}))
    assert qp.load_course(example_folder) == example[0]
