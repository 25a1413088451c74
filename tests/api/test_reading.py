"""What a call refuses as it reads its cards and scores."""

import io

import pandas as pd
import pytest

import quickplay_sim as qp
from tests.helpers import OWNER, course_of, golfer_set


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
