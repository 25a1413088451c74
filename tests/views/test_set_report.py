"""The report on a set of courses."""

import html
import re
from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.views.report import page as report_page
from tests.files.helpers import contents
from tests.helpers import AWKWARD, every_nth, first_holes


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """Drawing takes most of a report's time, and the plots have their own tests."""
    monkeypatch.setattr(report_page, "picture", lambda plot, form, narrow=False: b"")


@pytest.fixture(scope="module")
def golfers(tour):
    return every_nth(tour, 40)


@pytest.fixture(scope="module")
def short():
    return first_holes(qp.load_course("pinehurst"), 2)


def named(course, name):
    return replace(course, name=name, own_title="")


def read(path):
    return path.read_text(encoding="utf-8")


def words(path):
    return html.unescape(re.sub("<[^>]+>", "", read(path)))


def test_the_overview_agrees_with_check_and_compare_and_every_page_links_both_ways(tmp_path, short, golfers):
    courses = [named(short, "sound"), named(short.with_cells("2:W:1-36=7"), "bad")]
    written = qp.write_report(tmp_path, courses, golfers, markdown=True, title=AWKWARD[0])
    assert written.about["verdict"] == "different"
    assert "<h1>1 of 2 courses needs work</h1>" in read(tmp_path / "index.html")
    assert AWKWARD[0] in words(tmp_path / "index.html")

    table = pd.read_csv(tmp_path / "report-courses.csv")
    assert table["course"].tolist() == ["bad", "sound"]
    assert table["difference"].tolist() == pytest.approx(qp.check(courses, golfers).courses["difference"].tolist())
    columns = ["golfer", "mean", "qp_low", "qp_high", "best_course"]
    compared = qp.compare(courses, golfers).golfers[columns]
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "report-golfers.csv")[columns], compared, check_dtype=False)

    pages = [*tmp_path.glob("*.html"), *tmp_path.glob("*.md")]
    links = {page.name: set(re.findall(r'(?:href="|\]\()([\w.-]+)[")]', read(page))) for page in pages}
    assert links["index.html"] == {"course-bad.html", "course-sound.html"}
    assert links["course-bad.html"] == {"index.html"}
    assert set().union(*links.values()) == set(contents(tmp_path))
    assert re.findall(r'<section id="(\w+)"', read(tmp_path / "course-bad.html"))[-2:] == ["cards", "inputs"]


def test_a_second_run_removes_its_own_stale_pages_and_nothing_else(tmp_path, short, example):
    def write(*names, **more):
        qp.write_report(tmp_path, [named(short, name) for name in names], example[1], **more)

    write("a", "b", "c", markdown=True)
    (tmp_path / "course-b.html").write_text("my notes")
    (tmp_path / "course-a-copy.html").write_bytes(contents(tmp_path)["course-a.html"])
    before = contents(tmp_path)
    with pytest.raises(qp.InputError, match=r"course-b\.html: has been changed"):
        write("a", "b")
    with pytest.raises(qp.InputError, match=r"course-a-copy\.html: already exists"):
        write("a", "a copy")
    assert contents(tmp_path) == before
    write("a", "d")
    pages = {f"course-{name}.html" for name in ("a", "a-copy", "b", "d")}
    assert set(contents(tmp_path)) == {"index.html", "report-courses.csv", "report-golfers.csv", *pages}
    assert contents(tmp_path)["course-b.html"] == b"my notes"


def test_a_folders_report_names_what_it_skipped_and_none_of_the_users_paths(tmp_path, short, example):
    for name in "ab":
        qp.export(course=short, out=tmp_path / "mine" / name)
    (tmp_path / "mine" / "notes.csv").write_text("to do\nbuy dice\n")
    qp.write_report(tmp_path / "out", tmp_path / "mine", example[1])
    assert "notes" in words(tmp_path / "out" / "index.html")
    assert not any(tmp_path.name in read(page) for page in (tmp_path / "out").iterdir())


def test_names_make_files_that_are_distinct_and_inside_the_folder():
    names = ["../up", "index", "Åre", "are", "ARE", "are-2", "東京", "大阪", "a\\b:c", "x" * 300, "x" * 301, "a --> b"]
    stems = report_page.stems(names)
    assert len(set(stems)) == len(names)
    assert all(re.fullmatch(r"course(-[a-z0-9]{1,40})*", stem) for stem in stems)


def test_courses_of_one_title_are_told_apart_as_text(tmp_path, short, example):
    course = replace(short, own_title=AWKWARD[0])
    qp.write_report(tmp_path, [course, course.with_cells("1:W:1=3")], example[1], markdown=True)
    titles = pd.read_csv(tmp_path / "report-courses.csv")["course"]
    assert titles.nunique() == 2
    assert all(AWKWARD[0] in title and title in words(tmp_path / "index.html") for title in titles)
    assert not any("<b>" in read(page) for page in [*tmp_path.glob("*.html"), *tmp_path.glob("*.md")])


def test_with_no_reference_the_hardest_is_first_after_any_with_no_cards(tmp_path, short, example):
    bare = replace(short, holes=tuple(replace(hole, card=None) for hole in short.holes))
    courses = [named(short, "easy"), named(short.with_cells("2:W:1-36=7"), "hard"), named(bare, "bare")]
    qp.write_report(tmp_path, courses, example[1])
    table = pd.read_csv(tmp_path / "report-courses.csv")
    assert table["course"].tolist() == ["bare", "hard", "easy"]
    assert table["verdict"].tolist() == ["no hole cards", "not checked", "not checked"]
    assert "misrated" not in words(tmp_path / "index.html")


def test_recorded_rounds_judge_the_ratings_alone_where_another_course_has_only_averages(tmp_path, short, golfers):
    played = qp.sample(short, golfers, rounds=4, seed=1).to_frame()
    averages = pd.DataFrame({"hole": [1, 2], "average": [4.1, 4.3]})
    qp.write_report(tmp_path, [named(short, "a"), named(short, "b")], golfers, against=[played, averages])
    assert "Ratings are judged on 1 of the courses" in words(tmp_path / "index.html")
    alone = qp.compare(short, golfers, against=played).golfers["difference"].tolist()
    assert pd.read_csv(tmp_path / "report-golfers.csv")["difference"].tolist() == pytest.approx(alone)


def test_a_flag_that_may_be_luck_among_several_courses_is_on_no_page(tmp_path, short, golfers):
    courses = [named(short, name) for name in "abcd"]
    means = qp.check(short, golfers).holes["quick_play"]

    def averages(miss):
        return pd.DataFrame({"hole": [1, 2], "average": means.add([miss, 0]), "rounds": 400})

    misses = (each / 100 for each in range(5, 30))
    miss = next(each for each in misses if qp.check(short, golfers, against=averages(each)).flagged_holes)
    against = [averages(miss), *(averages(0) for _ in courses[1:])]
    written = qp.write_report(tmp_path, courses, golfers, against=against)
    assert written.about["verdict"] == qp.check(courses, golfers, against=against).verdict != "different"
    assert "may be luck: hole 1 flagged" in words(tmp_path / "index.html")
    assert "None is flagged" in words(tmp_path / "course-a.html")


def test_a_courses_own_game_is_never_called_ours(tmp_path, example):
    rows = pd.DataFrame({"hole": 1, "spot": "tee", "column": "W", "reading": ["1-36"], "to": "holed", "penalty": 3})
    course = qp.load_course(first_holes(example[0], 1).to_frames() | {"shots": rows})
    qp.write_report(tmp_path / "set", [named(course, "a"), named(course, "b")], example[1])
    qp.write_report(tmp_path / "one", course, example[1], golfer="Tiger Woods", seed=1)
    pages = list(map(words, tmp_path.glob("*/*.html")))
    assert len(pages) == 4
    assert all("the course's own shot-by-shot game" in text for text in pages)
    assert not any(re.search("Fairways|project's (own )?shot|game and the shipped", text) for text in pages)


def test_resume_writes_the_leagues_page_and_takes_no_cards(quickplay, tmp_path, example):
    saved = tmp_path / "event.json"
    qp.tournament(first_holes(example[0], 1), example[1], save=saved, seed=1)
    command = "report", "--resume", saved, "--out", tmp_path / "league.html"
    for more in (["--course", "pinehurst"], ["--golfer", "Ann"], ["--markdown"], ["--wind", "Calm"], ["--independent"]):
        assert "takes no" in quickplay.refuses(*command, *more)
    assert set(contents(tmp_path)) == {"event.json"}
    assert "--seed is not used" in quickplay(*command, "--seed", "1", "--title", "Tuesday club").stderr
    assert "Tuesday club" in words(tmp_path / "league.html")


def test_a_slip_is_named_with_its_one_edit_on_the_overview_and_on_its_page(tmp_path, golfers):
    sound = first_holes(qp.load_course("augusta"), 3)
    qp.write_report(tmp_path, [sound, named(sound.with_cells("3:W:14-20=7"), "typed")], golfers)
    for page in ("index.html", "course-typed.html"):
        assert "probably a slip" in words(tmp_path / page)
        assert "Under W, write 4 on 14 to 20." in words(tmp_path / page)
    assert "Make the edit below" in words(tmp_path / "course-typed.html")
    assert "7 is out of order" in words(tmp_path / "course-typed.html")
