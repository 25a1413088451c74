"""Raw rounds: their dice, their forms, and the refusals."""

import io
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import quickplay_sim as qp
from tests.helpers import (
    AWKWARD,
    EXAMPLE,
    assert_drawn_from,
    assert_within_error,
    card_sets,
    course_of,
    first_holes,
    golfer_set,
    plain_golfer,
)


def assert_drawn_as_solved(course, golfers, rounds, **asked):
    sample = qp.sample(course, golfers, rounds=rounds, seed=1, **asked)
    exact = qp.score(course, golfers, **asked)
    by_hole = exact.hole_distributions.reindex(columns=range(60), fill_value=0).to_numpy()
    for strokes, chances in zip(sample.strokes.swapaxes(1, 2).reshape(-1, rounds), by_hole, strict=True):
        assert_drawn_from(np.bincount(strokes), chances)
    for name, totals in zip(sample.golfers, sample.strokes.sum(axis=2), strict=True):
        assert_drawn_from(np.bincount(totals), exact.distribution[name].reindex(range(200), fill_value=0))


@given(card_sets())
@settings(max_examples=10)
def test_quick_play_samples_match_the_solver(cards):
    assert_drawn_as_solved(*cards, 70_001, conditions=qp.Conditions(rough="PGA"))


def test_shot_by_shot_samples_match_the_solver(tour):
    course = first_holes(qp.load_course("sawgrass"), 4)
    assert_drawn_as_solved(course, tour.select(["Tom Kim", "Max Homa"]), 40_000, game="shots")


def test_a_lone_hole_out_cell_comes_up_at_its_true_rate():
    golfer = plain_golfer(readings=[1] + [2] * 35)
    rounds = 20_000_000
    chance = 1 / 36 / 216
    course = course_of({(1, 1): "3!", (2, 2): "4"})
    strokes = qp.sample(course, golfer_set(golfer), rounds=rounds, seed=3, conditions=qp.NO_CONDITIONS).strokes
    assert_within_error(np.mean(strokes == 2), (chance / rounds) ** 0.5, chance)  # enough to see a bias of 9%


def test_each_round_is_played_under_the_conditions_that_it_names():
    golfers = golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
    sample = qp.sample(course_of("4b", "4c"), golfers, rounds=70_000, seed=1)
    days = sample.conditions
    wanted = np.column_stack([4 + days["course_condition"].eq("Hard"), 4 + days["wind"].eq("Strong")])
    assert (sample.strokes == wanted).all()
    chances = qp.score(course_of("4"), golfer_set(), by_conditions=True).conditions.query("chance > 0")
    counts = days.value_counts(["course_condition", "wind"])[list(zip(chances["course_condition"], chances["wind"]))]
    assert_drawn_from(counts, chances["chance"])


def test_rounds_and_golfers_have_dice_of_their_own():
    """Twins' rounds agree no more often than luck has it, and nor do rounds that are a block apart."""
    twins = golfer_set(plain_golfer("Ann"), plain_golfer("Bob"))
    ann, bob = qp.sample(course_of({(1, 18): "3", (19, 36): "4"}), twins, rounds=2**16, seed=1).strokes[..., 0]
    for first, second in ((ann, bob), (ann[1:], ann[:-1]), np.split(ann, 2)):
        assert_drawn_from(np.bincount(first == second), [0.5, 0.5])


def test_a_golfers_rounds_do_not_depend_on_the_rest_of_the_field(example):
    whole, alone = (qp.sample(*example, golfer=each, rounds=99, seed=1) for each in (None, "Troy Merritt"))
    assert (whole.strokes[whole.golfers.index("Troy Merritt")] == alone.strokes[0]).all()


def test_the_array_the_frame_and_the_csv_hold_the_same_rounds(tmp_path):
    course = course_of({(1, 18): "1", (19, 36): "28bc"}, *[{(1, 30): "4", (31, 36): "20"}] * 17)
    golfers = golfer_set(*map(plain_golfer, (*AWKWARD[:2], "Love III, Davis")))
    asked = {"course": course, "golfers": golfers, "rounds": 30_000, "seed": 4}  # more than one block
    sample = qp.sample(**asked)
    written = qp.sample(**asked, out=tmp_path / "rounds.csv")
    frame = sample.to_frame()
    assert (frame.filter(regex=r"^h\d").to_numpy().reshape(3, -1, 18) == sample.strokes).all()
    assert (frame["total"] == sample.strokes.sum(axis=2).ravel()).all()
    streamed = pd.read_csv(written.files[0], keep_default_na=False)
    pd.testing.assert_frame_equal(streamed[frame.columns], frame, check_dtype=False)
    assert set(streamed["seed"]) == {written.about["seed"]} == {4}


def test_open_files_and_the_command_get_the_same_csv(quickplay, tmp_path):
    flags = ("sample", *EXAMPLE, "--rounds", 3, "--seed", 1)
    text, binary = io.StringIO(), io.BytesIO()
    for out in (text, binary):
        qp.sample("example", "example", rounds=3, seed=1, out=out)
    quickplay(*flags, "--out", tmp_path / "rounds.csv")
    saved = (tmp_path / "rounds.csv").read_text(encoding="utf-8-sig")
    assert quickplay(*flags, "--format", "csv").stdout == text.getvalue() == binary.getvalue().decode() == saved
    assert [row["total"] for row in quickplay.json(*flags)["scorecards"]] == list(pd.read_csv(io.StringIO(saved)).total)


def test_a_dash_is_standard_output_and_a_file_must_be_open_for_writing(quickplay):
    assert quickplay("sample", *EXAMPLE, "--rounds", 1, "--out", "-").stdout.startswith("golfer,round,h1,")
    with open(__file__, "rb") as out, pytest.raises(qp.InputError, match="not open for writing"):  # noqa: PTH123
        qp.sample("example", "example", rounds=1, out=out)


def test_a_name_is_never_a_formula():
    out = io.StringIO()
    qp.sample(course_of("4"), golfer_set(plain_golfer("=1+1")), rounds=1, out=out)
    assert not out.getvalue().splitlines()[1].lstrip('"').startswith("=")


@pytest.mark.parametrize("conditions", [(), ("--no-conditions",), ("--rough", "US Open")])
def test_check_reads_a_sample(quickplay, tmp_path, conditions):
    path = tmp_path / "rounds.csv"
    quickplay("sample", *EXAMPLE, *conditions, "--rounds", 600, "--seed", 1, "--out", path)
    checked = quickplay.json("check", *EXAMPLE, "--against", path)
    assert (checked["verdict"], checked["warnings"]) == ("equivalent", [])
    assert [golfer["rounds"] for golfer in checked["golfers"]] == [600] * 10


def test_a_streams_memory_does_not_grow_with_its_rounds(example):
    def peak(rounds):
        tracemalloc.start()
        qp.sample(*example, golfer="Tiger Woods", rounds=rounds, workers=1, out=SimpleNamespace(write=len))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(900_000) < 1.1 * peak(100_000)  # the rounds' numbers grow by a digit


def test_a_reader_that_stops_ends_the_stream_quietly():
    command = [sys.executable, "-m", "quickplay_sim", "sample", *EXAMPLE, "--rounds", str(10**10), "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        assert running.stdout.readline().startswith(b"golfer,round,h1,")
        running.stdout.close()
        running.wait(60)
        assert b"Traceback" not in running.stderr.read()


def test_an_array_too_large_for_memory_is_refused_with_the_way_to_stream(quickplay):
    with pytest.raises(qp.InputError, match=r"of memory.*out="):
        qp.sample(rounds=10**11)
    assert "--out FILE or --format csv" in quickplay.refuses("sample", "--rounds", 10**11)


def test_a_frame_too_large_for_memory_is_refused(example, monkeypatch):
    sample = qp.sample(*example, rounds=30_000)
    monkeypatch.setattr("quickplay_sim.sampling.memory.free_bytes", lambda: 10**6)
    with pytest.raises(qp.InputError, match="as a frame would take"):
        sample.to_frame()
    assert "300,000 rounds" in str(sample)


@pytest.mark.parametrize(
    ("name", "rounds", "cause"),
    [("old.csv", 1, "--force"), ("new.xlsx", 1, "ends in .csv"), ("new.csv", 10**12, "disk"), ("new.csv", 0, "rounds")],
)
def test_a_refused_stream_leaves_the_folder_as_it_was(quickplay, tmp_path, name, rounds, cause):
    (tmp_path / "old.csv").write_text("mine")
    assert cause in quickplay.refuses("sample", *EXAMPLE, "--rounds", rounds, "--out", tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "mine"}


def test_an_interrupted_stream_keeps_the_file_that_it_would_replace(example, tmp_path):
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    (tmp_path / "old.csv").write_text("mine")
    with pytest.raises(KeyboardInterrupt):
        qp.sample(*example, rounds=100, out=tmp_path / "old.csv", force=True, progress=interrupt)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "mine"}
