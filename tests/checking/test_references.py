"""Each kind of reference is matched to the study, or refused."""

import numpy as np
import pytest

import quickplay_sim as qp
from tests.helpers import EXAMPLE, Recorder, edit, first_holes, write_counts


def test_rounds_count_for_the_golfers_and_conditions_that_made_them(tmp_path, example):
    course, golfers = example
    hard = qp.Conditions("Hard", "Strong", "US Open")
    path = Recorder(course, golfers.select("Camilo Villegas"), hard).write(tmp_path / "cards.csv", 2000)
    edit(path, "Camilo Villegas", "A Stranger")
    result = qp.check(course, golfers, against=path)
    assert (result.verdict, result.unmatched, result.about["rounds"]) == ("equivalent", ("A Stranger",), 1999)
    assert result.golfers["quick_play"].tolist() == pytest.approx([76.6732253086])
    assert "A Stranger" in result.warnings[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("golfer,round,h1\nTiger Woods,1,4", "the scores are for 1 hole, and example has 2"),
        ("golfer,round,h1,h2\nNobody,1,4,4", "no golfer in common"),
        ("golfer,round,h1,h2\nTiger Woods,1,4,0", 'row 2, column h2 .* "0" is an impossible score'),
        ("golfer,round,h1,h2,wind\nTiger Woods,1,4,4,Gale", 'row 2: unknown wind "Gale"'),
    ],
)
def test_bad_scorecards(tmp_path, example, content, words):
    (tmp_path / "cards.csv").write_text(content)
    for command in (qp.check, qp.calibrate, qp.rate):
        with pytest.raises(qp.InputError, match=words):
            command(first_holes(example[0], 2), example[1], against=tmp_path / "cards.csv")


def test_counts_take_the_flags_and_the_field_strength(quickplay, tmp_path, example):
    counts = write_counts(tmp_path / "counts.csv", example[0], Recorder(*example).write(tmp_path / "cards.csv", 5000))
    against = ("check", *EXAMPLE, "--against", counts)
    right = quickplay.json(*against, "--no-conditions")
    assert right["warnings"] == []
    stronger = quickplay.json(*against, "--no-conditions", "--field-strength", 1, status=1)
    # The tilt adds a trace of each class.
    assert stronger["difference"] == pytest.approx(right["difference"] - 1, abs=1e-3)
    assert "The scores do not give their conditions" in quickplay(*against, status=1).stdout


def test_averages_carry_the_luck_of_their_rounds(truth):
    averages = truth.averages(np.random.default_rng(0), 450, days=4)
    few = truth.check(averages.assign(rounds=92))
    usual = truth.check(averages)
    many = truth.check(averages.assign(rounds=9000))
    assert (few.rounds, usual.rounds, many.rounds) == (92, 450, 9000)
    assert np.ptp(few.interval) > np.ptp(usual.interval) > 4 * np.ptp(many.interval)
    assert "one event's 450 rounds" in usual.summary
    on_first_row = averages.assign(rounds=[92, *[None] * 17])
    assert truth.check(on_first_row).interval == few.interval


def test_averages_fit_no_ratings_even_where_they_show_no_miss(example):
    means = qp.score(*example).holes.groupby("hole")["mean"].mean()
    averages = means.round(3).rename("average").reset_index().assign(rounds=50)
    with pytest.raises(qp.InputError, match="QP ratings need scorecards"):
        qp.calibrate(*example, against=averages, ratings=True)


def test_independent_has_one_meaning(quickplay, tmp_path, example):
    path = tmp_path / "rounds.csv"
    qp.sample(*example, rounds=2, seed=1, out=path)
    for call in (qp.rate, qp.compare):
        real, dice = (call(*example, against=path, independent=each).golfers["difference_se"] for each in (False, True))
        assert (dice < real).all()
    calibrated = qp.calibrate(*example, against=path, independent=True)
    assert calibrated.before.interval == qp.check(*example, against=path, independent=True).interval
    for command in ("check", "calibrate", "mend", "rate", "compare", "report"):
        assert "--independent" in quickplay(command, "--help").stdout


@pytest.mark.parametrize("command", ["check", "calibrate", "mend", "rate"])
def test_cards_that_we_did_not_build_need_a_reference(quickplay, tmp_path, command):
    out = () if command == "check" else ("--out", tmp_path / "out.xlsx")
    assert "--against shots" in quickplay.refuses(command, *EXAMPLE, *out)
    assert list(tmp_path.iterdir()) == []


def test_compare_and_report_leave_such_cards_unjudged_unless_asked(tmp_path, example):
    assert "misrated" not in qp.compare(*example).golfers
    asked = qp.compare(*example, against="shots")
    assert asked.golfers["misrated"].any()
    written = qp.write_report(tmp_path, first_holes(example[0], 1), example[1], golfer="Tiger Woods", seed=1)
    assert (written.about["verdict"], written.notices) == (None, ())
    assert not (tmp_path / "report-shots.csv").exists()
