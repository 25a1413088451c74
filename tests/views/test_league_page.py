"""The page for a league."""

import re
import shutil
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api.league_page import write_league_page
from quickplay_sim.contests.events.result import TournamentResult
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.files.saved.events import load_event
from quickplay_sim.files.saved.seasons import load_season
from quickplay_sim.views.blocks import to_par
from quickplay_sim.views.report import league, league_records
from tests.contests.cards import STEADY, cards, scripted
from tests.helpers import AWKWARD, golfer_set, plain_golfer

DATA = Path(__file__).parent.parent / "data"
APP = DATA / "cases" / "app-folder-1.6.0"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page_of(saved="game.json", **arguments):
    return write_league_page("page.html", saved, **arguments).files[0].read_text(encoding="utf-8")


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def tables(page, kind):
    """Return the cells of each table of a class, without the tags beside the names."""
    page = re.sub(r'<span class="tag">.*?</span>', "", page)
    return [
        [list(map(words, re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row))) for row in table.split("</tr>")[:-1]]
        for table in re.findall(rf'<table class="{kind}">(.*?)</table>', page, re.S)
    ]


def assert_same_leaderboard(table, result):
    frame = result.leaderboard.assign(to_par=result.leaderboard["to_par"].map(to_par))
    frame = frame.drop(columns=["place", "played"]).astype("string").fillna("")
    frame.loc[frame["total"] == "0", ["to_par", "total"]] = ""  # One who has played no hole has no score.
    expected = frame.to_numpy().tolist()
    rows = [row for row in table[1:] if len(row) > 1]
    assert [[row[0], re.sub(r" \S+ pts.*", "", row[1]), *row[2:]] for row in rows] == expected


def assert_same_standings(table, result):
    heading, *rows = table
    shown = pd.DataFrame(rows, columns=heading)
    assert shown["Golfer"].tolist() == result.standings["golfer"].tolist()
    for column in shown.columns.drop("Golfer"):
        figures = shown[column].str.replace("[T,]", "", regex=True).astype(float)
        expected = result.standings[{"Pos": "place", "Top 10": "top10"}.get(column, column.lower())]
        assert figures.tolist() == pytest.approx(expected.tolist(), abs=0.5 if column == "Money" else 0.051)  # rounding


@pytest.mark.parametrize("saved", ["event-1.json", "event-1-paused.json", "event-2.json", APP / "round.json"])
def test_a_stored_event_has_its_own_leaderboard(saved):
    result = TournamentResult(event=load_event(DATA / saved))
    page = page_of(DATA / saved)
    assert_same_leaderboard(*tables(page, "board"), result)
    assert ("The event is not finished." in page) == (result.status != "finished")


@pytest.mark.parametrize("saved", ["season-1.json", "small-season-1.json", "small-season-2.json", APP / "season.json"])
def test_a_stored_season_has_its_own_standings(saved):
    result = SeasonResult(season=load_season(DATA / saved))
    page = page_of(DATA / saved)
    if result.season.done:
        assert_same_standings(tables(page, "board standings")[-1], result)
    begun = [each.event for each in result.season.fixtures if each.event.has_begun]
    for place, event in enumerate(begun):
        assert_same_leaderboard(tables(page, "board")[place], TournamentResult(event=event))
    assert ("The season is not finished" in page) == (result.status != "finished")


def test_every_scorecard_is_shown_with_its_marks():
    result = qp.tournament("example", "example", cut=5, seed=1, save="game.json")
    page = page_of()
    nines = tables(page, "card")
    rounds = [
        [*first[1:10], *second[1:10], second[11]]
        for out, back in zip(nines[::2], nines[1::2])
        for first, second in zip(out[2:], back[2:])
    ]
    assert rounds == result.scorecards.filter(regex=r"^h\d|total").astype(str).to_numpy().tolist()
    assert_same_leaderboard(*tables(page, "board"), result)
    assert f"The cut fell at {result.cut_line} " in page
    assert all(f"<dd>{conditions}</dd>" in page for conditions in result.conditions["conditions"])

    qp.tournament(**scripted(Ann="2 3 4 5 6 9"), event_rounds=1, save="marks.json")
    marks = re.findall(r'<td class="(\w+)">(\d)', page_of("marks.json"))
    assert marks == [("eagle", "2"), ("birdie", "3"), ("bogey", "5"), ("double", "6"), ("double", "9")]


def test_a_playoff_a_guest_and_a_withdrawal():
    scores = cards("Cy,1,3,3,3", "Cy,2,2,,", "Ann,1,4,4,4", "Ann,2,4,4,4", "Ann,playoff,4,3,")
    qp.tournament(**STEADY, event_rounds=2, table="Cy", scores=scores, withdraw="Cy", save="game.json")
    page = page_of()
    assert tables(page, "card playoff")[0][2:] == [["Ann", "4", "3"], ["Bob", "4", "4"]]
    assert tables(page, "board")[0][-1] == ["WD", "Cy", "-3", "9", "", "9"]
    assert tables(page, "card")[-1][2:] == [["R1", "3", "3", "3", "9"], ["R2*", "2", "", "", ""]]
    assert "1Ann table" in words(page)
    assert "WDCy guest" in words(page)
    assert "Low round Cy 9 (-3) Round 1" in words(page)
    assert "Eagles" not in page


def test_nothing_more_is_played_or_saved():
    schedule = pd.DataFrame({"event": ["Spring", "Summer", "Autumn"], "course": "example", "purse": 1000})
    result = qp.season(schedule, "example", seed=1, through=2, through_round=1, save="game.json")
    before = Path("game.json").read_bytes()
    page = page_of()
    assert [table[0][3:-1] for table in tables(page, "board")] == [["R1", "R2", "R3", "R4"], ["R1"]]
    assert_same_standings(*tables(page, "board standings"), result)
    won = [f"{row.points:,.1f} pts · {row.money:,.2f}" for row in result.results.itertuples()]
    assert [words(each) for each in re.findall(r"<small>([^<]*pts[^<]*)", page)] == won
    assert "1 of 3 events played" in page
    assert re.findall("In play|To come", page) == ["In play", "To come"]
    assert Path("game.json").read_bytes() == before


def test_a_round_in_play_and_one_not_begun():
    qp.tournament(**STEADY, table="Cy", save="game.json")
    assert "Still to play round 1" in page_of()
    result = qp.tournament(resume="game.json", scores=cards("Cy,1,3,4,"), save="game.json")
    page = page_of()
    assert_same_leaderboard(*tables(page, "board"), result)
    assert "During round 1 of 4, the lead is -1: Cy." in page
    assert "Records" not in page


def test_a_large_page_keeps_the_leaders_the_table_and_the_record_holders(monkeypatch):
    golfers = scripted(Ann="3 3 3", Bob="3 3 4", Dee="3 4 4", Eve="4 4 4", Flo="1 9 9")
    qp.tournament(**golfers, event_rounds=1, table="Cy", scores=cards("Cy,1,9,9,9"), save="game.json")
    assert "To keep the page small" not in page_of()
    monkeypatch.setattr(league, "MOST_SCORES", 12)
    page = page_of()
    assert re.findall(r"<p><b>(\w+)", page) == ["Ann", "Bob", "Flo", "Cy"]
    assert "only for the top 2 and ties" in page
    assert len(tables(page, "board")[0]) == 1 + 6
    assert set(re.findall(r'href="#([^"]+)', page)) <= set(re.findall(r'id="([^"]+)', page))


def test_many_feats_are_counted_by_golfer(monkeypatch):
    monkeypatch.setattr(league_records, "MOST_LISTED", 2)
    qp.tournament(**scripted(Ann="2 2 5", Bob="2 5 5"), event_rounds=3, save="game.json")
    text = words(page_of())
    assert "Eagles 9 in all. By golfer: Ann 6 Bob 3" in text
    assert "Low round 9 (-3). 3 tied. Ann 3 times" in text


def test_the_page_stands_alone_and_gives_nothing_away(tmp_path):
    course = shutil.copytree(APP / "mine", tmp_path / "private" / "links")
    schedule = course.parent / "friday.csv"
    pd.DataFrame({"event": ["<script>Open", "Cup"], "course": str(course)}).to_csv(schedule, index=False)
    qp.season(schedule, golfer_set(*map(plain_golfer, AWKWARD)), seed=987654321, save="game.json")
    assert "<h1>friday</h1>" in page_of()
    page = page_of(title="<img>\x1b")
    assert "<h1>&lt;img&gt;\\x1b</h1>" in page
    assert {row[1] for row in tables(page, "board standings")[0][1:]} == set(AWKWARD)
    assert not re.search(r'<script|<img|src=|url\(|href="(?!#|data:)|private|game\.json|987654321', page)


def test_only_its_own_unchanged_page_is_replaced():
    saved = DATA / "event-2.json"
    write_league_page("site", saved)
    assert write_league_page("site", saved, title="Again").files == list(Path("site").iterdir())
    page = Path("site/index.html")
    for text, cause in [(page.read_bytes().replace(b"Again", b"Mine"), "has been changed"), (b"Mine", "exists")]:
        page.write_bytes(text)
        with pytest.raises(qp.InputError, match=cause):
            write_league_page(page, saved)
        assert page.read_bytes() == text
    write_league_page(page, saved, force=True)
    assert b"Leaderboard" in page.read_bytes()


def test_the_saved_file_is_never_replaced():
    shutil.copy(DATA / "event-2.json", "game.html")
    with pytest.raises(qp.InputError, match="is the saved game that is read here"):
        write_league_page("game.html", "game.html", force=True)
    assert Path("game.html").read_bytes() == (DATA / "event-2.json").read_bytes()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("sitting-1.json", "is a saved betting game"),
        ("counts.csv", "is not a saved event or season"),
        ("answers.json", "is not a saved event or season"),
        ("missing.json", "missing.json"),
    ],
)
def test_other_files_are_refused(saved, cause):
    with pytest.raises(qp.InputError, match=cause):
        write_league_page("site", DATA / saved)
    assert not Path("site").exists()


def test_points_and_net_scores_are_told_from_gross_ones():
    page = page_of(DATA / "event-3-stableford.json")
    (board,) = tables(page, "board")
    assert board[0] == ["Pos", "Golfer", "R1", "Thru", "Today", "Gross", "Gets", "Points"]
    assert ["Cy", "6", "1", "0", "", "2", "6"] in [row[1:] for row in board]
    assert "99" not in words(page.partition("<body>")[2])

    qp.season(resume=DATA / "season-3.json", save="game.json")
    shown = words(page_of())
    assert "Largest winning margin, net modified Stableford Pat 10 points" in shown
    assert "Largest winning margin, net stroke play Bob 1 stroke" in shown
    assert "Low round, gross Bob 9 (-3)" in shown
