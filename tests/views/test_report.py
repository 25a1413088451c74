"""The report."""

import base64
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import quickplay_sim as qp
from quickplay_sim.api import report
from quickplay_sim.views.report import page as report_page
from tests.helpers import AWKWARD, OWNER, Recorder, first_holes, golfer_set, write_counts


@pytest.fixture
def no_phone_plots(monkeypatch):
    """Draw each plot once, and not again for a phone."""
    svg = report_page._svg
    monkeypatch.setattr(report_page, "_svg", lambda plot, narrow=False: "" if narrow else svg(plot))


@pytest.fixture(scope="module")
def page(tmp_path_factory, tour):
    awkward = golfer_set(*(replace(card, name=name) for card, name in zip(tour, (*AWKWARD, "_quiet"))))
    folder = tmp_path_factory.mktemp("report")
    qp.write_report(folder, "pinehurst", awkward, seed=1, markdown=True)
    return folder / "index.html"


def test_the_page_opens_with_the_verdict_and_records_its_inputs(page):
    text = page.read_text(encoding="utf-8")
    assert text.index("<h1>Quick Play scores like") < text.index("What to do") < text.index("<img")
    assert f"<dt>Seed</dt><dd>1</dd><dt>Version</dt><dd>quickplay-sim {qp.__version__}" in text
    assert "could not be made" not in text
    tables = dict(re.findall(r'download="([^"]+)" href="data:text/csv[^,]+,([^"]+)"', text))
    assert len(tables) == 10
    assert {path.name for path in page.parent.glob("*.csv")} == set(tables)
    assert all(base64.b64decode(table) == (page.parent / name).read_bytes() for name, table in tables.items())
    assert set(pd.read_csv(page.parent / "report-golfers.csv")["golfer"]) >= set(AWKWARD)
    assert re.findall(r'(?:href|src|srcset)="(?!data:|#)', text) == []  # it stands alone
    assert '<p class="title">Pinehurst No. 2</p>' in text
    assert text.count("<caption>Hole ") == 18
    pictures = b"".join(map(base64.b64decode, re.findall(r'src="data:image/svg\+xml;base64,([^"]+)', text))).decode()
    assert "$5 Nassau $x^2$" in pictures
    assert r'\<b\>Zoë \& "Co"\</b\>' in (page.parent / "README.md").read_text(encoding="utf-8")


def test_the_page_in_a_browser(page):
    browser_path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser_path:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    trouble = []
    requests = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=["--disable-quic"])
        tab = browser.new_page()
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("pageerror", trouble.append)
        tab.on("request", lambda request: requests.append(request.url))
        for width in (1280, 360):
            tab.set_viewport_size({"width": width, "height": 800})
            tab.goto(page.as_uri())
            tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
            assert tab.evaluate("[...document.images].filter(each => each.naturalWidth > 0).length") == 9
            assert all(name in tab.inner_text("body") for name in AWKWARD)
            assert tab.locator("b").count() == 0
        browser.close()
    assert trouble == []
    assert {url for url in requests if not url.startswith("data:")} == {page.as_uri()}


def test_a_section_that_does_not_apply_is_left_out(quickplay, tmp_path, example, no_phone_plots):
    course = first_holes(example[0], 3)
    scorecards = Recorder(course, example[1]).write(tmp_path / "cards.csv", 400)
    counts = write_counts(tmp_path / "counts.csv", course, scorecards)
    qp.write_report(
        tmp_path / "out",
        replace(course, holes=tuple(replace(h, yards=None) for h in course.holes)),
        "example",
        against=counts,
        conditions=qp.NO_CONDITIONS,
        golfer="Tiger Woods",
    )
    text = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    shown = re.findall(r'<section id="(\w+)"', text)
    assert shown == ["mending", "holes", "rounds", "ratings", "worth", "scoring", "convergence", "cards", "inputs"]
    (tmp_path / "holes.csv").write_text("hole,par,yards\n1,4,400\n")
    quickplay("report", "--course", tmp_path / "holes.csv", "--out", tmp_path / "out")
    assert "No verdict" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert not (tmp_path / "out" / "report-holes.csv").exists()  # the earlier report's is gone


def test_a_report_on_an_owners_cards(tmp_path, no_phone_plots):
    cards = OWNER / "course", OWNER / "golfers.csv"
    qp.write_report(tmp_path, *cards, against=OWNER / "counts.csv", title="Pebble <Beach>", seed=1)
    text = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "Quick Play report: Pebble &lt;Beach&gt;</title>" in text
    assert "Hole 2 plays 0.40 strokes too hard: too few birdies" in text and "quickplay mend" in text
    flagged = qp.check(*cards, against=OWNER / "counts.csv").holes["flagged"].sum()
    assert text.count(" plays 0.") == text.count("Write ") == flagged > 5
    assert str(OWNER) not in re.sub("<code>.*</code>", "", text)
    qp.write_report(tmp_path, *cards, seed=1)
    text = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "<h1>The field averages 72.5" in text and "from 1 to 9 saves" in text
    assert text.count("takes only readings") == 1


def test_a_bad_output_path_is_refused_before_the_cards_are_read(quickplay, tmp_path):
    (tmp_path / "index.html").write_text("my own page")
    (tmp_path / "mine.pdf").write_text("my own file")
    for command, out, words in (
        ("report", "index.html/inner", "is not a folder"),
        ("report", ".", "--force"),
        ("print", "index.html/cards.pdf", "is not a folder"),
        ("print", "mine.pdf", "--force"),
    ):
        assert words in quickplay.refuses(command, "--course", "nowhere", "--out", tmp_path / out)


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_name_that_a_picture_cannot_draw_is_said_in_our_words(tmp_path, example, monkeypatch):
    # Draw only the odds, whose plot names every golfer.
    def odds_only(page, markdown):
        return report_page.documents(page._replace(sections={"odds": page.sections["odds"]}), markdown)

    monkeypatch.setattr(report, "documents", odds_only)
    golfers = qp.Golfers("two", (replace(example[1].cards[0], name="李明"), example[1].cards[1]))
    written = qp.write_report(tmp_path, first_holes(example[0], 1), golfers, markdown=True, seed=1)
    assert [(notice.code, "李明" in notice.message) for notice in written.notices] == [("missing_font", True)]
