"""Seasons: schedules, prizes, saving and table golfers."""

import numpy as np
import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.contests.seasons.prizes import TOUR_SHARES, Prizes
from tests.helpers import edit


def found(result):
    return {key: result.to_dict()[key] for key in ("events", "standings", "results", "champion")}


def test_a_schedule_is_played_as_written(league):
    season = qp.season(**league, seed=1)
    assert season.events["event"].tolist() == ["Spring", "Summer", "Spring (2)"]
    assert season.events["purse"].tolist() == [1000, 2500, 0]
    assert season.events["week"].notna().tolist() == [True, False, False]
    was_cut = season.results.groupby("event", sort=False)["position"].agg(lambda each: "CUT" in set(each))
    assert season.events["cut_line"].notna().tolist() == was_cut.tolist()
    by_event = season.results.groupby("event", sort=False)
    assert by_event["golfer"].agg(set).tolist() == [
        {"Ann", "Bob", "Cy", "Di", "Ed"},
        {"Ann", "Cy", "Guest"},
        {"Ann", "Bob"},
    ]
    assert (by_event["rounds"].max().tolist(), by_event["points"].max().tolist()) == ([3, 1, 2], [100, 500, 50])
    assert season.standings["wins"].sum() == 3
    assert season.champion == season.results.groupby("golfer")["points"].sum().idxmax()


@pytest.mark.parametrize("seed", range(6))
def test_the_whole_purse_is_paid(league, seed):
    season = qp.season(**league, seed=seed)
    for event in season.events.itertuples():
        results = season.results[season.results["event"] == event.event]
        made = results[results["position"] != "CUT"]
        assert event.paid == pytest.approx(event.purse) == made["money"].sum()
        assert made.groupby("place")["money"].nunique().eq(1).all()
    assert season.standings["money"].sum() == pytest.approx(season.events["paid"].sum())


def test_ties_share_their_places():
    ahead, tied = np.array([0, 1, 84, 90]), np.array([1, 3, 2, 1])
    assert Prizes().money(1000, ahead, tied, 91) == pytest.approx([180, (109 + 69 + 49) / 3, 1.75 / 2, 0])
    assert Prizes().points_of(1000, ahead, tied) == pytest.approx([1000, 2 * (300 + 190 + 135) / 3, 1.5, 0])


def test_prizes_are_what_the_tour_paid(real_data):
    """In the events that had the usual table, and no amateur among the places."""
    paid = pd.read_csv(real_data / "tour" / "paid-by-place-2024.csv")
    paid = paid[paid["event"].isin(["RBC Canadian Open", "THE PLAYERS Championship", "Valero Texas Open"])]
    assert len(paid) > 60
    ours = Prizes().money(paid["purse"].to_numpy(), paid["place"].to_numpy() - 1, paid["tied"].to_numpy(), 70)
    assert ours == pytest.approx(paid["money_each"].to_numpy(), abs=1)  # payments are in whole dollars


def test_an_owners_own_prizes(league):
    prizes = pd.DataFrame({"Place": ["1st", "2nd"], "Share": ["70%", "30%"], "Points": [10, 4]})
    summer = qp.season(**league, prizes=prizes, seed=1).results.query("event == 'Summer'")
    assert (summer["money"].sum(), summer["money"].max(), summer["points"].sum()) == pytest.approx((2500, 1750, 14))
    by_the_tours = qp.season(**league, prizes=prizes.drop(columns="Share"), seed=1).results["money"]
    assert by_the_tours.max() == pytest.approx(2500 * TOUR_SHARES[0] / sum(TOUR_SHARES[:3]))
    with pytest.raises(qp.InputError, match="add up to 120"):
        qp.season(**league, prizes=prizes.assign(Share=[70, 50]))


def test_each_event_has_its_own_dice():
    schedule = pd.DataFrame({"event": ["A", "B"], "course": "example", "rounds": 1})
    totals = qp.season(schedule, "example", seed=1).results.pivot(index="golfer", columns="event", values="total")
    assert (totals["A"] != totals["B"]).sum() > 5


def test_a_saved_season_ends_as_one_played_straight_through(league, saved):
    straight = found(qp.season(**league, seed=4))
    begun = qp.season(**league, seed=4, through_round=2, save=saved["save"])
    assert (begun.status, len(begun.events), len(begun.current.conditions)) == ("in progress", 0, 2)
    for name in ("schedule", "golfers"):
        league[name].unlink()
    assert len(qp.season(through=1, **saved).events) == 1
    assert len(qp.season(through=3, through_round=1, **saved).events) == 2
    assert found(qp.season(**saved)) == found(qp.season(**saved)) == straight


def test_a_season_at_the_table(league, saved):
    def rounds(*rows):
        return pd.DataFrame(rows, columns=["event", "golfer", "round", "h1", "h2", "h3"])

    paused = qp.season(**league, table="cy", seed=1, save=saved["save"])
    assert (paused.status, paused.current.waiting_for) == ("paused", ["Cy"])
    spring = [("Spring", "Cy", number, 2, 2, 2) for number in (1, 2, 3)]
    assert qp.season(scores=rounds(*spring), **saved).events["winner"].tolist() == ["Cy"]
    part = qp.season(scores=rounds(("", "Cy", 1, 4, None, None)), **saved)
    assert "Event 2 is Summer" in part.summary
    assert set(part.current.leaderboard["thru"]) == {1}
    ended = qp.season(withdraw="Cy", **saved)
    assert ended.results.query("golfer == 'Cy'")[["position", "points"]].to_numpy().tolist() == [["1", 100], ["WD", 0]]
    mended = qp.season(scores=rounds(("Spring", "Cy", 3, 30, 30, 30)), correct=True, **saved)
    assert mended.events["winner"][0] != "Cy"
    with pytest.raises(qp.InputError, match='no event "Sumer"'):
        qp.season(scores=rounds(("Sumer", "Cy", 1, 4, 4, 4)), **saved)


def test_a_command_run_twice_enters_its_round_once(league, saved):
    scores = pd.DataFrame({"golfer": "Cy", "round": [1, 2, 3], "h1": 2, "h2": 2, "h3": 2})
    first = qp.season(**league, table="Cy", scores=scores, save=saved["save"])
    again = qp.season(scores=scores, **saved)
    assert (again.summary, again.notices[0].code) == (first.summary, "already_entered")
    with pytest.raises(qp.InputError, match='"Di" is not in the field of Summer'):
        qp.season(scores=scores[:1].assign(golfer="Di"), **saved)


def test_what_a_schedule_does_not_use_is_named(league):
    edit(league["schedule"], "1,,2.5k", "1,2,2.5k")
    (league["schedule"].parent / "entrants.csv").write_text("event,golfer\nSummer,Ann\nSumer,Bob\n")
    assert [notice.code for notice in qp.season(**league).notices] == ["rows_left_out", "no_cut_in_short_event"]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("schedule.csv", "Summer,short", "Summer,pinehurts", r"row 3, column course.*Nearest: pinehurst"),
        ("schedule.csv", "Ann; Bob", "Ann; Bobb", r"row 4, column field.*Nearest: Bob"),
        ("schedule.csv", "entrants.csv", "missing.csv", "missing.csv"),
        ("schedule.csv", "2.5k", "lots", "row 3, column purse"),
        ("schedule.csv", "2.5k", "-5", "row 3, column purse"),
        ("schedule.csv", ",yes", ",often", "neither yes nor no"),
        ("schedule.csv", "event,course", "event,place", "no column course"),
        ("entrants.csv", "Guest,Ed", "Guest,", r"entrants.csv, row 4.*no golfer \"Guest\""),
        ("entrants.csv", "Guest,Ed", "Guest,Edd", "has a card"),
        ("entrants.csv", "Ann,", "Ann,Ed", "a golfer keeps one"),
        ("short/quickplay.csv", "X8", "Y8", "quickplay.csv"),
    ],
)
def test_a_bad_schedule_is_refused_before_anything_is_saved(league, saved, file, old, new, cause):
    edit(league["schedule"].parent / file, old, new)
    with pytest.raises(qp.InputError, match=cause):
        qp.season(**league, save=saved["save"])
    assert not saved["save"].exists()


def test_a_damaged_save_is_left_whole(quickplay, league, saved):
    path = saved["save"]
    qp.season(**league, through=1, save=path)
    assert "resume it as a season" in quickplay.refuses("tournament", "--resume", path)
    assert "from 1 to 3" in quickplay.refuses("season", "--resume", path, "--through", 4)
    for damaged in (path.read_text().replace('"purse": 1000', '"purse": 9000'), path.read_text()[:500]):
        path.write_text(damaged)
        assert "damaged" in quickplay.refuses("season", "--resume", path, "--save", path)
        assert path.read_text() == damaged


def test_the_command(quickplay, league):
    flags = ("season", "--schedule", league["schedule"], "--golfers", league["golfers"], "--seed", 1)
    assert quickplay.json(*flags)["standings"] == found(qp.season(**league, seed=1))["standings"]
    assert "Standings" in quickplay(*flags).stdout
    assert "Heads the points" in quickplay(*flags, "--seasons", 50).stdout
    assert "do not go together" in quickplay.refuses(*flags, "--seasons", 5, "--through", 1)
    assert not any(each["week"] for each in quickplay.json(*flags, "--no-week")["events"])


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("Tournament,Venue,Purse,Field\nOpen,augusta,$500,Ann; Bob\n", "a schedule", ["Ann", "Bob"]),
        ("place,share\n1,60%\n2,40%\n", "prizes", []),
        ("Player,plays as\nAnn,Stand-in 3\n", "entrants", ["Ann"]),
        ("Player,plays as,Remarks\nAnn,Stand-in 3,paid\n", "entrants", ["Ann"]),
    ],
)
def test_validate_knows_a_seasons_files(tmp_path, text, kind, names):
    (tmp_path / "file.csv").write_text(text)
    read = qp.validate(file=tmp_path / "file.csv")
    assert (read.valid, read.kind, read.names) == (True, kind, names)


def test_validate_judges_a_schedule_and_does_not_take_faulty_scores_for_one():
    schedule = pd.DataFrame({"event": ["Open"], "course": "example", "field": "Tigger Woods"})
    assert "has no golfer" in qp.validate(golfers="example", file=schedule).faults[0].cause
    assert "not a shipped course" in qp.validate(file=schedule.assign(course="nowhere")).faults[0].cause
    scores = pd.DataFrame({"event": ["Open"], "course": "example", "golfer": "Ann", "round": 1, "Brutto": 70})
    read = qp.validate(file=scores)
    assert (read.valid, read.kind) in {(False, "scorecards"), (False, "round totals")}


def test_a_blank_prize_above_another_is_refused():
    prizes = pd.DataFrame({"place": [1, 2, 3], "share": [None, 30, None]})
    (fault,) = qp.validate(file=prizes).faults
    assert (fault.row, fault.column) == (2, "share")


def one_event(**columns):
    return pd.DataFrame([{"event": "Open", "course": "example", "rounds": 1, "purse": 100} | columns])


def test_four_golfers_take_the_whole_purse(example):
    four = example[1].select(example[1].names[:4])
    assert qp.season(one_event(), four, seed=1).events["paid"].tolist() == pytest.approx([100])
    assert qp.season_odds(one_event(), four, seasons=50, seed=1).golfers["money"].sum() == pytest.approx(100)
    kept_back = pd.DataFrame({"place": range(1, 7), "share": 15})
    assert qp.season(one_event(), four, prizes=kept_back, seed=1).events["paid"].tolist() == pytest.approx([90])


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Scoring": "Bisque"}, "cannot be played"),
        ({"Type": "Texas Scramble"}, "cannot be played"),
        ({"Type": "Stableford"}, "that column is not read"),
        ({"net": "yes"}, "Open: the event is net, and there is no handicap for Tiger Woods"),
        ({"net": "maybe"}, "neither net nor gross"),
        ({"format": "Gross Medal", "net": "x"}, "disagree"),
        ({"allowance": "95%"}, "write yes under net"),
        ({"purse": "n/a"}, "not an amount"),
        ({"points": "N/A"}, "not an amount"),
        ({"rounds": 4, "cut": "n/a"}, "not a cut"),
        ({"rounds": "-"}, "not a whole number"),
    ],
)
def test_a_schedule_that_cannot_be_played_as_written(example, columns, cause):
    with pytest.raises(qp.InputError, match=cause):
        qp.season(one_event(**columns), example[1])


def test_stroke_play_by_name_and_a_dash_for_none(example):
    season = qp.season(one_event(format="Individual stroke play", points="-"), example[1], seed=1)
    assert (season.notices, season.standings["points"].sum()) == ((), 0)
