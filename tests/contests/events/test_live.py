"""Golf played a throw at a time is the same event that scorecards give, and every step can be undone."""

from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api.live_golf import STEPS, LiveGolf
from quickplay_sim.contests.week import Week
from quickplay_sim.domain.conditions import Conditions
from quickplay_sim.files.saved.events import play_content
from quickplay_sim.files.writing.output import Output
from tests.helpers import first_holes

OURS = ["Tiger Woods", "Troy Merritt"]


def start(example, game="quickplay", holes=3, **settings):
    asked = {"table": OURS, "cut": 0, "event_rounds": 2, "seed": 1} | settings
    return LiveGolf.of_event(qp.tournament(first_holes(example[0], holes), example[1], **asked).event, game)


def played_out(table):
    """Every state on the way."""
    states = [table]
    while states[-1].live.turn:
        states.append(STEPS["roll"](states[-1]))
    return states


def scorecards(event):
    rows = [
        {"golfer": each.golfer, "round": each.round or "playoff"} | dict(enumerate(each.strokes, 1))
        for each in event.entered
    ]
    return pd.DataFrame(rows)


@pytest.mark.parametrize("game", ["quickplay", "shots"])
def test_each_hole_is_what_play_gives_for_its_dice(example, game):
    end = played_out(start(example, game))[-1]
    assert end.event.finished and len(end.event.thrown) >= 12
    for visit in map(end.live.visit, end.event.thrown):
        asked = {"hole": visit.hole.number, "conditions": Conditions(**visit.conditions.names), "game": game}
        assert qp.play(*example, golfer=visit.thrown.golfer, dice=visit.thrown.throws, **asked).total == visit.score


def test_the_event_is_the_one_that_its_scorecards_give(example):
    asked = {"event_rounds": 3, "cut": 5, "week": True, "seed": 3}
    end = played_out(start(example, **asked))[-1]
    from_cards = qp.tournament(first_holes(example[0], 3), example[1], scores=scorecards(end.event), **asked)
    assert from_cards.status == "finished"
    assert from_cards.leaderboard.equals(end.result.leaderboard)


def test_golfers_take_each_hole_in_turn_and_the_field_keeps_pace(example):
    table = start(example).after(lambda live: live.scored(4))
    assert (table.live.turn.thrown.golfer, table.live.turn.hole.number) == (OURS[1], 1)
    table = table.after(lambda live: live.scored(5))
    assert (table.live.turn.thrown.golfer, table.live.turn.hole.number) == (OURS[0], 2)
    assert set(table.result.leaderboard["thru"]) == {1}


def test_undo_goes_back_through_every_state_and_a_playoff(example):
    runs = (played_out(start(example, "shots", 1, golfer=OURS, seed=seed)) for seed in range(50))
    states = next(states for states in runs if len(states[-1].event.playoff) > 1)
    table = states.pop()
    while states:
        table = table.undone()
        assert play_content(table.event) == play_content(states.pop().event)
    assert not table.can_undo


def test_a_hard_week_asks_for_two_more_dice_after_a_par(example):
    course = example[0].with_cells(f"1:{column}:1-36=4" for column in "WIP")
    tables = (start((course, example[1]), week=True, seed=seed) for seed in range(50))
    table = next(each for each in tables if each.event.week is Week.HARD).live.after((1, 1, 1))
    assert table.turn.play.wanted == (2, "the week")
    assert [table.after(throw).event.entered[0].strokes for throw in ((5, 5), (5, 6))] == [(4,), (5,)]


def test_a_half_thrown_hole_is_saved_and_a_command_keeps_it(example, tmp_path):
    course = example[0].with_cells("1:W:1-36=4+")
    start((course, example[1])).after(lambda live: live.after((1, 1, 1))).save(
        Output.at(tmp_path / "e.json", force=False)
    )
    qp.tournament(resume=tmp_path / "e.json", save=tmp_path / "e.json")
    table = LiveGolf.open(tmp_path / "e.json").live
    assert table.turn.play.wanted.dice == 2
    assert table.after((4, 4)).event.entered[0].strokes == (6,)


def test_scores_from_a_file_go_on_from_the_throws_and_are_never_undone(example, tmp_path):
    path = tmp_path / "e.json"
    start(example, table=OURS[0]).after(lambda live: live.scored(4)).save(Output.at(path, force=False))
    qp.tournament(resume=path, save=path, scores=pd.DataFrame([{"golfer": OURS[0], "round": 1, 1: 4, 2: 5, 3: 6}]))
    table = LiveGolf.open(path)
    assert not table.can_undo
    with pytest.raises(qp.InputError, match="came from a file"):
        table.undone()
    assert STEPS["roll"](table).undone().event.entered == table.event.entered


def test_a_guest_gives_scores(example):
    table = start(example, table="Pat")
    with pytest.raises(qp.InputError, match="Pat has no card"):
        STEPS["roll"](table)
    assert table.after(lambda live: live.scored(7)).event.entered[0].strokes == (7,)


def test_a_season_goes_on_to_the_next_event_and_back(example, tmp_path):
    qp.export(tmp_path / "short", course=first_holes(example[0], 2))
    fields = ["", "Rory McIlroy; J.T. Poston", ""]
    schedule = pd.DataFrame({"event": list("ABC"), "course": str(tmp_path / "short"), "rounds": 1, "field": fields})
    season = qp.season(schedule, example[1], table=OURS[0], seed=2, through=1).season
    first = played_out(LiveGolf.of_season(season, "quickplay"))[-1]
    assert (first.place, first.previous.place, first.live.turn) == (1, 0, None)
    third = STEPS["play_on"](first)
    assert third.place == 2
    assert third.undone().season.fixtures[1].event.rounds == ()
    assert third.undone().undone().place == 0
    played_out(third)[-1].save(Output.at(tmp_path / "s.json", force=False))
    assert qp.season(resume=tmp_path / "s.json").status == "finished"


def test_cards_that_cannot_play_the_long_game_are_refused_at_the_start(example):
    no_yards = replace(example[0], holes=tuple(replace(hole, yards=None) for hole in example[0].holes))
    with pytest.raises(qp.InputError, match="yards"):
        start((no_yards, example[1]), "shots")
