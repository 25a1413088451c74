"""The plots and the page."""

import base64
import re
import shutil
from dataclasses import replace
from functools import partial

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import quickplay_sim as qp
from quickplay_sim.views.report.page import PHONE_SIZE, laid_out
from quickplay_sim.views.style import SIZE
from tests.helpers import AWKWARD, OWNER, Recorder, first_holes, golfer_set, write_counts


@pytest.fixture(scope="module")
def awkward(tour):
    return golfer_set(*(replace(card, name=name) for card, name in zip(tour, (*AWKWARD, "_quiet"))))


@pytest.fixture(scope="module")
def page(tmp_path_factory, awkward):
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
    assert all(base64.b64decode(table) == (page.parent / name).read_bytes() for name, table in tables.items())
    assert set(pd.read_csv(page.parent / "report-golfers.csv")["golfer"]) >= set(AWKWARD)
    assert re.findall(r'(?:href|src|srcset)="(?!data:)', text) == []  # it stands alone
    assert ('<p class="title">Pinehurst No. 2</p>' in text, text.count("<caption>Hole ")) == (True, 18)
    pictures = b"".join(map(base64.b64decode, re.findall(r'src="data:image/svg\+xml;base64,([^"]+)', text))).decode()
    assert "$5 Nassau $x^2$" in pictures
    assert r'\<b\>Zoë \& "Co"\</b\>' in (page.parent / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_in_a_browser(page, width):
    browser_path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser_path:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    trouble, requests = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=["--disable-quic"])
        tab = browser.new_page(viewport={"width": width, "height": 800})
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("pageerror", trouble.append)
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(page.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        assert tab.evaluate("[...document.images].filter(each => each.naturalWidth > 0).length") == 8
        assert all(name in tab.inner_text("body") for name in AWKWARD)
        assert tab.locator("b").count() == 0
        browser.close()
    assert trouble == []
    assert [url for url in requests if not url.startswith("data:")] == [page.as_uri()]


@pytest.mark.parametrize(("size", "in_report"), [(SIZE, False), (SIZE, True), (PHONE_SIZE, True)])
def test_every_plot_keeps_its_text_inside_the_figure(awkward, size, in_report):
    cards = {"course": first_holes(qp.load_course("pinehurst"), 9), "golfers": awkward}
    checked, scored, betting = qp.check(**cards), qp.score(**cards, by_conditions=True), qp.bet(12, deals=2000, seed=1)
    long_name = qp.score(**cards, golfer=AWKWARD[2])
    drawn = [
        ("score_distributions", checked),
        ("score_distributions", scored),
        ("golfer_agreement", checked),
        ("hole_differences", checked),
        ("condition_effects", scored),
        ("rating_value", qp.compare(**cards)),
        ("convergence", long_name, [qp.score(**cards, rounds=n, seed=1) for n in (10, 1000)]),
        ("sweep", qp.sweep(**cards)),
        ("sweep", qp.sweep(**cards, ratings="1-20")),
        ("sweep", qp.sweep(**cards, by_conditions=True)),
        ("worth", qp.worth(**cards)),
        ("betting_chances", betting),
        ("seat_values", betting),
        ("tournament_odds", qp.tournament_odds(**cards, events=100, seed=1)),
    ]
    assert {name for name, *_ in drawn} == set(qp.plots.__all__)
    for name, *results in drawn:
        plot = partial(getattr(qp.plots, name), *results)
        if in_report:
            figure = laid_out(plot, size)
            (ax,) = figure.axes
        else:
            figure = Figure(size, layout="constrained")
            ax = figure.subplots()
            assert plot(ax=ax) is ax
        figure.draw_without_rendering()
        assert "(" in ax.get_xlabel() + ax.get_ylabel(), name  # units
        assert ax.bbox.height > 0.45 * figure.bbox.height, name  # the labels leave about half for the plot
        labels = [
            ax.xaxis.label,
            ax.yaxis.label,
            *ax.texts,
            *(ax.get_legend().findobj(Text) if ax.get_legend() else ()),
        ]
        for label in filter(Text.get_text, labels):
            assert all(figure.bbox.padded(1).contains(*corner) for corner in label.get_window_extent().corners()), (
                name,
                label,
            )


def test_a_section_that_does_not_apply_is_left_out(quickplay, tmp_path, example):
    course = first_holes(example[0], 3)
    counts = write_counts(
        tmp_path / "counts.csv", course, Recorder(course, example[1]).write(tmp_path / "cards.csv", 400)
    )
    qp.write_report(
        tmp_path / "out",
        replace(course, holes=tuple(replace(h, yards=None) for h in course.holes)),
        "example",
        against=counts,
        conditions=qp.NO_CONDITIONS,
        golfer="Tiger Woods",
    )
    text = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert re.findall('<section id="(\\w+)"', text) == [
        "holes",
        "mending",
        "cards",
        "rounds",
        "worth",
        "scoring",
        "ratings",
        "convergence",
        "inputs",
    ]
    (tmp_path / "holes.csv").write_text("hole,par,yards\n1,4,400\n")
    quickplay("report", "--course", tmp_path / "holes.csv", "--out", tmp_path / "out")
    assert "No verdict" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert not (tmp_path / "out" / "report-holes.csv").exists()  # the earlier report's is gone


def test_a_report_on_an_owners_cards(tmp_path):
    cards = OWNER / "course", OWNER / "golfers.csv"
    qp.write_report(tmp_path, *cards, against=OWNER / "counts.csv", title="Pebble <Beach>", seed=1)
    text = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "Quick Play report: Pebble &lt;Beach&gt;</title>" in text
    assert "Hole 2 plays 0.40 strokes too hard: too few birdies" in text and "quickplay mend" in text
    assert (
        text.count(" plays 0.")
        == text.count("Write ")
        == qp.check(*cards, against=OWNER / "counts.csv").holes["flagged"].sum()
        > 5
    )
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
def test_a_name_that_a_picture_cannot_draw_is_said_in_our_words(tmp_path, example):
    golfers = qp.Golfers("two", (replace(example[1].cards[0], name="李明"), example[1].cards[1]))
    written = qp.write_report(tmp_path, first_holes(example[0], 1), golfers, markdown=True, seed=1)
    assert [(notice.code, "李明" in notice.message) for notice in written.notices] == [("missing_font", True)]
