"""A table reads the same however it was saved or typed."""

import csv
import datetime
import io
import itertools
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.files.reading.scores.loading import load_recorded
from quickplay_sim.files.reading.statistics import load_statistics
from quickplay_sim.files.writing.formats import xlsx_bytes
from tests.helpers import first_holes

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
    repeated = 2 if rows[0][1] == "qp" else 1
    shortened = [rows[0]]
    for above, row in itertools.pairwise(rows):
        shortened.append([""] * repeated + row[repeated:] if row[0] == above[0] else row)
    return shortened


FORMS = {
    "semicolons": lambda rows: text(rows, ";"),
    "tabs.tsv": lambda rows: text(rows, "\t"),
    "decimal commas": lambda rows: text(
        cells(rows, lambda c: c if number(c) is c else str(number(c)).replace(".", ",")), ";"
    ),
    "quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "old line ends": lambda rows: text(rows, lineterminator="\r"),
    **{name: lambda rows, name=name: text(rows).encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "old Mac": lambda rows: text(rows, lineterminator="\r").encode("mac-roman"),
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
    scores, counts, statistics = (next((folder / "other").glob(f"{name}.*")) for name in OTHERS)
    return (
        qp.load_course(folder),
        qp.load_golfers(folder),
        load_recorded(scores).cards,
        load_recorded(counts).by_strokes().tolist(),
        load_statistics(statistics).golfers,
    )


@pytest.fixture(scope="module")
def clean(tmp_path_factory, example):
    """Return the rows of every kind of table by their files' names, and what they read as."""
    folder = tmp_path_factory.mktemp("clean")
    golfers = example[1].select(["Tiger Woods", "Ludvig Åberg", "Thorbjørn Olesen"])
    qp.export(folder, course=first_holes(example[0], 3), golfers=golfers)
    (folder / "other").mkdir()
    for name, content in OTHERS.items():
        (folder / "other" / f"{name}.csv").write_text(content, encoding="utf-8")
    tables = {}
    for path in folder.rglob("*.csv"):
        tables[path.relative_to(folder)] = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
    return tables, everything(folder)


@pytest.mark.parametrize("form", FORMS)
def test_every_table_reads_the_same_in_this_form(clean, tmp_path, form):
    tables, expected = clean
    (tmp_path / "other").mkdir()
    for name, rows in tables.items():
        data = FORMS[form](rows)
        path = tmp_path / name.with_suffix(Path(form).suffix or ".csv")
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    assert everything(tmp_path) == expected


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_the_conditions_table_as_pasted_from_a_rule_sheet(example_folder, example, gap):
    table = (example_folder / "conditions.csv").read_text().replace(" to ", "-").replace(",", gap)
    (example_folder / "conditions.csv").unlink()
    (example_folder / "Conditions.TXT").write_text(f"Our Course Modifiers{gap * 3}\n{table}")
    assert qp.load_course(example_folder) == example[0]


def test_out_in_and_total_are_checked_and_never_holes(tmp_path):
    header = ["Player", "Round", *range(1, 10), "Out", *range(10, 19), "In", "Total"]
    par = ["Par", "", *[4] * 9, 36, *[4] * 9, 36, 72]
    row = ["Ann", "R1", *[4] * 9, 36, *[5] * 9, 45, 81]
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
    book["quickplay"]["B9"] = datetime.date(2026, 9, 25)
    book["quickplay"]["B9"].number_format = "d-mmm"
    book.save(tmp_path / "course.xlsx")
    with pytest.raises(qp.InputError, match=r"sheet quickplay, row 9.*turned into a date"):
        qp.load_course(tmp_path / "course.xlsx")


def test_a_second_sheet_of_the_same_table_is_never_passed_over(tmp_path, example_folder, example):
    day = [["golfer", "round", "h1"], ["Ann", 1, 4]]
    (tmp_path / "scores.xlsx").write_bytes(xlsx_bytes({"Thursday": day, "notes": [["windy"]], "Friday": day}))
    with pytest.raises(qp.InputError, match="sheet Thursday: sheet Friday also holds scorecards"):
        load_recorded(tmp_path / "scores.xlsx")

    holes = list(csv.reader((example_folder / "holes.csv").read_text().splitlines()))
    (example_folder / "holes.csv").unlink()
    (example_folder / "holes.xlsx").write_bytes(xlsx_bytes({"old": holes[:3], "Holes": holes}))
    assert qp.load_course(example_folder) == example[0]
