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
    table = LiveGolf.of_event(qp.tournament(first_holes(example[0], holes), example[1], **asked).event)
    for name in table.event.table_golfers:
        table = table.playing_by(name, game)
    return table


def position(table):
    return play_content(replace(table.event, undone=()))


def scoring(table, *scores):
    for strokes in scores:
        table = table.after(lambda live: live.scored(strokes))  # noqa: B023
    return table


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


def there_and_back(states):
    table = states[-1]
    for state in reversed(states[:-1]):
        table = table.undone()
        assert position(table) == position(state)
    assert not table.last_step
    for state in states[1:]:
        table = table.redone()
        assert position(table) == position(state)
    assert not table.next_step


def test_every_kind_of_step_is_undone_and_redone_and_saved(example, tmp_path):
    steps = [
        lambda live: live.after((1, 6)),
        lambda live: live.scored(4),
        lambda live: live.corrected(OURS[0], 1, 0, 9),
        lambda live: live.scored(5),
        lambda live: live.rolled(),
        lambda live: live.corrected(OURS[1], 1, 0, 2),
        lambda live: live.rolled(),
        lambda live: live.without(OURS[1]),
    ]
    states = [LiveGolf.of_event(start(example, holes=1).event, throws_conditions=True)]
    for step in steps:
        states.append(states[-1].after(step))
    there_and_back(states)
    undone = states[-1].undone().undone().undone()
    undone.save(Output.at(tmp_path / "e.json", force=False))
    assert position(LiveGolf.open(tmp_path / "e.json").redone().redone().redone()) == position(states[-1])
    assert not scoring(undone, 4).next_step


def test_the_conditions_are_the_tables_dice_or_else_the_seeds(example):
    plain = start(example)
    table = LiveGolf.of_event(plain.event, throws_conditions=True)
    assert STEPS["roll"](table).event.conditions_of(1) == plain.event.conditions_of(1)
    played = scoring(table.after_typing("16"), *[4] * 6)
    assert str(played.event.rounds[0].conditions) == "course condition Soft, wind Strong"
    assert played.live.wanted.dice == 2
    windy = LiveGolf.of_event(plain.event.under(Conditions(wind="Strong")), throws_conditions=True)
    assert str(windy.after_typing("2").event.conditions_of(1)) == "course condition Normal, wind Strong"


def test_a_correction_may_move_the_cut_but_loses_no_hole(example):
    asked = {"holes": 1, "table": OURS[0], "event_rounds": 3, "cut": 3}
    missed = scoring(start(example, **asked), 1, 20)
    assert missed.event.finished
    made = missed.after(lambda live: live.corrected(OURS[0], 2, 0, 1))
    assert made.event.rounds == scoring(start(example, **asked), 1, 1).event.rounds
    assert position(made.undone()) == position(missed)
    with pytest.raises(qp.InputError, match="undo those holes first"):
        scoring(made, 3).live.corrected(OURS[0], 1, 0, 20)


def test_a_correction_may_make_a_playoff_but_not_unmake_one_that_is_begun(example):
    won = scoring(start(example, holes=1, golfer=OURS, event_rounds=1), 4, 5)
    tied = won.after(lambda live: live.corrected(OURS[1], 1, 0, 4))
    assert tied.live.turn.thrown.where == (OURS[0], None, 0)
    with pytest.raises(qp.InputError, match="undo those holes first"):
        scoring(tied, 3).live.corrected(OURS[1], 1, 0, 5)
    assert scoring(tied, 3, 4).live.corrected(OURS[1], None, 0, 2).event.leaders == [OURS[1]]


def test_undo_goes_back_through_every_state_and_a_playoff(example):
    runs = (played_out(start(example, "shots", 1, golfer=OURS, seed=seed)) for seed in range(50))
    states = next(states for states in runs if len(states[-1].event.playoff) > 1)
    there_and_back(states)


def test_a_hard_week_asks_for_two_more_dice_after_a_par(example):
    course = example[0].with_cells(f"1:{column}:1-36=4" for column in "WIP")
    tables = (start((course, example[1]), week=True, seed=seed) for seed in range(50))
    table = next(each for each in tables if each.event.week is Week.HARD).live.after((1, 1, 1))
    assert table.turn.play.wanted == (2, "the week")
    assert [table.after(throw).event.entered[0].strokes for throw in ((5, 5), (5, 6))] == [(4,), (5,)]
    game = LiveGolf(table.event)
    typed = {dice: game.after_typing(dice).event.entered[0].strokes[0] for dice in ("11", "12", "7", "1-1", "5-6")}
    assert typed == {"11": 5, "12": 5, "7": 4, "1-1": 4, "5-6": 5}
    assert game.after_typing("7").live.played_hole(OURS[0], 1, 0).ends_with_a_total
    with pytest.raises(qp.InputError, match="cannot total"):
        game.after_typing("13")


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
    assert not table.last_step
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
    first = played_out(LiveGolf.of_season(season))[-1]
    assert (first.place, first.previous.place, first.live.turn) == (1, 0, None)
    third = STEPS["play_on"](first)
    assert third.place == 2
    assert third.undone().season.fixtures[1].event.rounds == ()
    assert third.undone().undone().place == 0
    assert third.undone().undone().redone().redone().place == 2
    played_out(third)[-1].save(Output.at(tmp_path / "s.json", force=False))
    assert qp.season(resume=tmp_path / "s.json").status == "finished"


def test_cards_that_cannot_play_the_long_game_are_refused_at_the_start(example):
    no_yards = replace(example[0], holes=tuple(replace(hole, yards=None) for hole in example[0].holes))
    with pytest.raises(qp.InputError, match="yards"):
        start((no_yards, example[1]), "shots")
