"""Seasons: schedules, prizes, saving, table golfers and many at once."""

import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest
import season_against_reality

import quickplay_sim as qp
from quickplay_sim.contests.prizes import TOUR_SHARES, Prizes
from quickplay_sim.contests.season import Season
from quickplay_sim.contests.season_result import play_season
from quickplay_sim.files.reading.log import Log
from quickplay_sim.files.reading.schedules import read_schedule
from tests.helpers import DATA, assert_within_error, course_of, edit, golfer_set, plain_golfer

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
SCHEDULE = """event,course,date,rounds,cut,purse,points,field,week rule
Spring,short,2025-04-01,3,low 3 and ties,"$1,000",100,,yes
Summer,short,2025-07-01,1,,2.5k,,entrants.csv,no
Spring,short,,2,none,,50,Ann; Bob,
"""


@pytest.fixture
def league(tmp_path):
    """An owner's own cards and schedule, away from the working folder."""
    cells = {(1, 9): "3", (10, 14): "X8", (15, 30): "4", (31, 36): "5b"}
    qp.export(tmp_path / "short", course=course_of(cells, cells, cells))
    qp.export(
        tmp_path / "golfers.csv", golfers=golfer_set(*(plain_golfer(name, 3 * n) for n, name in enumerate(NAMES)))
    )
    (tmp_path / "schedule.csv").write_text(SCHEDULE)
    (tmp_path / "entrants.csv").write_text("golfer,plays as\nAnn,\nCy,\nGuest,Ed\n")
    return {"schedule": tmp_path / "schedule.csv", "golfers": tmp_path / "golfers.csv"}


@pytest.fixture
def saved(tmp_path):
    return {"save": tmp_path / "season.json", "resume": tmp_path / "season.json"}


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
    assert by_event["golfer"].agg(set).tolist() == [set(NAMES), {"Ann", "Cy", "Guest"}, {"Ann", "Bob"}]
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


def test_a_season_of_format_1_ends_as_it_did():
    ended = qp.season(resume=DATA / "season-1.json")
    wanted = json.loads((DATA / "season-1-standings.json").read_text(encoding="utf-8"))
    assert ended.standings.set_index("golfer")["points"].to_dict() == pytest.approx(wanted)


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


def test_a_guest_plays_every_event(league):
    odds = qp.season_odds(**league, table="Zed", seasons=600, seed=1)
    assert [notice.code for notice in odds.notices] == ["guests_play_as_average"]
    assert odds.golfers.set_index("golfer").loc["Zed", "wins"] > 0.5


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


def test_many_seasons_come_to_what_played_ones_do(league):
    schedule, count = read_schedule(league["schedule"], qp.load_golfers(league["golfers"]), Log()), 250
    seasons = (play_season(Season.start("", *schedule, Prizes(), seed), None, None, max) for seed in range(count))
    played = pd.concat(each.standings.eval("champion = (place == 1) / (place == 1).sum()") for each in seasons)
    odds = qp.season_odds(**league, seasons=40_000, seed=1).golfers.set_index("golfer").sort_index()
    for measure in ("wins", "money", "points", "champion"):
        errors = odds[f"{measure}_se"] * (40_000 / count + 1) ** 0.5
        assert_within_error(played.groupby("golfer")[measure].mean(), errors, odds[measure])
    assert odds[["wins", "champion"]].sum().tolist() == pytest.approx([3, 1])


def test_many_seasons_go_on_from_a_saved_one(league, saved):
    so_far = qp.season(**league, seed=1, through=2, save=saved["save"]).standings.set_index("golfer")
    odds = qp.season_odds(resume=saved["resume"], seasons=500, seed=1).golfers.set_index("golfer")
    gained = odds["points"] - so_far["points"]
    assert (gained[["Ann", "Bob"]].sum(), gained.drop(["Ann", "Bob"]).abs().max()) == pytest.approx((80, 0))
    assert odds["points_se"].drop(["Ann", "Bob"]).eq(0).all()
    champion = qp.season(**saved).champion
    over = qp.season_odds(resume=saved["resume"], seasons=5).golfers.iloc[0]
    assert over[["golfer", "champion", "champion_se"]].tolist() == [champion, 1, 0]


def test_one_seed_gives_one_result_however_it_is_run(league):
    def run(**how):
        return qp.season_odds(**league, seasons=3000, seed=2, **how).to_dict()

    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert run(workers=1) == run(workers=3) == run(executor=processes)


def test_the_command(quickplay, league):
    flags = ("season", "--schedule", league["schedule"], "--golfers", league["golfers"], "--seed", 1)
    assert quickplay.json(*flags)["standings"] == found(qp.season(**league, seed=1))["standings"]
    assert "Standings" in quickplay(*flags).stdout
    assert "Heads the points" in quickplay(*flags, "--seasons", 50).stdout
    assert "do not go together" in quickplay.refuses(*flags, "--seasons", 5, "--through", 1)
    assert not any(each["week"] for each in quickplay.json(*flags, "--no-week")["events"])


def test_the_shipped_season(real_data):
    """Its fields are the real ones, and its winning scores are like the real ones. Both are in-sample."""
    events = season_against_reality.beside_the_real_events(real_data, seasons=200)
    assert len(events) == 45
    assert events["field"].equals(events["real_field"])
    assert events["real_winning_score"].between(events["low"], events["high"]).mean() >= 0.8  # the target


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
    assert (read.valid, read.kind, read.read.names) == (True, kind, names)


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


@pytest.mark.parametrize(("version", "paid"), [(1, 40.7), (2, 100)])
def test_a_saved_season_keeps_its_rule_for_a_small_field(tmp_path, version, paid):
    """Each file holds the first of two events for four golfers, as its release saved it."""
    season = qp.season(resume=DATA / f"small-season-{version}.json", save=tmp_path / "again.json")
    assert season.events["paid"].tolist() == pytest.approx([paid, paid])
    assert qp.season(resume=tmp_path / "again.json").events["paid"].tolist() == pytest.approx([paid, paid])


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"format": "Stableford"}, "only gross stroke play"),
        ({"Scoring": "Bisque"}, "only gross stroke play"),
        ({"Type": "Texas Scramble"}, "only gross stroke play"),
        ({"net": "yes"}, "only gross stroke play"),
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
