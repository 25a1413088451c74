"""The command line as a whole."""

import csv
import io
import subprocess
import sys

import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE, golfer_set, plain_golfer

TIGER = (*EXAMPLE, "--golfer", "Tiger Woods")


def test_help_imports_nothing_heavy():
    code = (
        "import sys; from quickplay_sim.cli import main; main(['--help'], standalone_mode=False);"
        "print([name for name in ('numpy', 'pandas', 'scipy', 'matplotlib') if name in sys.modules])"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "calibrate" in printed
    assert printed.endswith("[]\n")


def test_the_default_table_says_what_it_used_and_what_it_found(quickplay):
    text = quickplay("score", "--golfer", "rory mcilroy", "--rounds", 1000, "--seed", 4).stdout
    for words in ("pinehurst", "tour-2024", "wind rolled", "Seed: 4", "Rory McIlroy", "To par", "Best", "Birdies", "±"):
        assert words in text


def test_csv_is_a_table_that_names_its_inputs(quickplay):
    rows = list(csv.DictReader(io.StringIO(quickplay("score", *TIGER, "--by-hole", "--format", "csv").stdout)))
    assert [row["hole"] for row in rows] == list(map(str, range(1, 19)))
    assert sum(float(row["mean"]) for row in rows) == pytest.approx(68.6813700274)
    assert (rows[0]["course"], rows[0]["golfer_set"]) == ("example", "example")


def test_every_combination_of_conditions(quickplay):
    result = quickplay.json("score", *TIGER, "--by-conditions")
    (golfer,) = result["golfers"]
    means = {(each["course_condition"], each["wind"], each["rough"]): each["mean"] for each in golfer["conditions"]}
    assert len(means) == 18
    assert means["Hard", "Strong", "US Open"] == pytest.approx(71.261616941)
    assert sum(each["chance"] * each["mean"] for each in golfer["conditions"]) == pytest.approx(golfer["mean"])
    added = sum(each["effect"] for each in result["condition_effects"] if each["condition"] != "Soft")
    assert added == pytest.approx(71.261616941 - 68.1042095336)
    assert "Hard, Strong" in quickplay("score", *TIGER, "--by-conditions", "--rounds", 10).stdout


def test_one_round_has_no_standard_error(quickplay):
    assert quickplay.json("score", *TIGER, "--rounds", 1)["golfers"][0]["mean_se"] is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("score", "--golfer", "Rory Macilroy"), "Nearest: Rory McIlroy"),
        (("score", "--golfer", "scheffler"), "Scottie Scheffler"),
        (("score", "--course", "pinehrst"), "Nearest: pinehurst"),
        (("score", "--golfers", "tour2025"), "tour-2024"),
        (("score", "--wind", "Gale"), 'unknown wind "Gale": choose from Calm/Light, Strong'),
        (("score", "--wind", "Strong", "--no-conditions"), "one or the other"),
        (("score", "--exact", "--rounds", 5), "do not go together"),
        (("score", "--rounds", 0), "rounds must be"),
        (("score", "--rounds", 5, "--seed", -1), "seed must be"),
        (("score", "--rounds", 5, "--workers", 0), "workers must be"),
        (("play",), "one golfer"),
        (("play", *TIGER, "--hole", 19), "no hole 19"),
        (("play", *TIGER, "--dice", "5-3-6"), "too few dice: hole 2"),
        (("play", *TIGER, "--hole", 1, "--dice", "5-3-6", "--dice", "1-1-1"), "unused dice: 1-1-1"),
        (("play", *TIGER, "--hole", 1, "--dice", "5-3"), "needs 3 dice"),
        (("play", *TIGER, "--hole", 1, "--dice", "5-3-7"), "not a throw"),
    ],
)
def test_bad_usage_names_its_cause(quickplay, arguments, words):
    assert words in quickplay.refuses(*arguments)


@pytest.mark.parametrize("name", ["[bold]Ann[/bold] :smile:", "Ann\x1b[2J", "{0} %s"])
def test_names_print_literally(quickplay, tmp_path, name):
    qp.export(tmp_path / "cards.csv", golfers=golfer_set(plain_golfer(name)))
    for form in ("table", "csv"):
        assert (
            name.replace("\x1b", r"\x1b")
            in quickplay("score", "--golfers", tmp_path / "cards.csv", "--format", form).stdout
        )


def test_cards_and_results_stay_text_in_a_notebook(example):
    course, golfers = example[0], golfer_set(plain_golfer("<b>$1 & $2</b>"))
    for shown in (golfers, golfers.cards[0], qp.score(course, golfers)):
        assert "&lt;b&gt;<span>$</span>1 &amp; <span>$</span>2&lt;/b&gt;" in shown._repr_html_()
    assert "<td>9 to 25</td>" in course.hole(1)._repr_html_()
