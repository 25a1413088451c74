"""Every control that records something is double-clicked and acts once, and every form is left and gone Back to."""

import re
from dataclasses import replace
from typing import NamedTuple

import pytest

import quickplay_sim as qp
from quickplay_sim.app.site import make_site
from tests.app_helpers import Tab, running_app
from tests.helpers import course_of, first_holes

pytestmark = pytest.mark.slow
TWO = ["Tiger Woods", "Troy Merritt"]
CARDS = "course=./short&golfers=example"
OPEN_FOLDS = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


class Press(NamedTuple):
    """A button, the path that it posts to, and what is first put in the fields of these names."""

    button: str
    path: str | None
    fields: dict[str, str | list[str]] = {}  # noqa: RUF012


# A text opens that page.
VISITS = {
    "files": [
        "",
        Press("Read them", "paste", {"cells": "hole,par,yards\n1,4,400", "name": "pasted"}),
        Press("Read it this way", "file/picks"),
        Press("Move it to the bin", "file/remove"),
        "file?file=./conditions only.csv",
        Press("Add it", "file/join", {"course": "./bare"}),
        "file?file=./scores.csv",
        Press("Check", "file/check", {"course": "./bare", "golfers": "example"}),
    ],
    "course": [
        "course?course=./edited&hole=1",
        Press("Use these", "course/settings", {"golfers": "./two.csv", "against": "shots"}),
        Press("Mend every flagged hole", "course/mend-all"),
        Press("Undo", "course/undo"),
        Press("Accept these edits", "course/mend"),
        Press("Set them", "course/edit", {"readings": "1 to 3", "cell": "2"}),
        Press("Undo", "course/undo"),
        Press("Redo", "course/redo"),
        Press("Lock hole", "course/lock"),
        Press("Calibrate…", None),
        Press("Unlock them all", "course/unlock"),
        Press("Close", None),
        Press("Remove hole 1", "paper/hole/remove"),
        Press("Save as…", None),
        Press("Save", "course/copy", {"name": "a copy"}),
    ],
    "golfers": [
        "golfers?golfers=./rated.csv",
        Press("Use these", "golfers/settings", {"course": "./short", "against": "shots"}),
        Press("Compare", "golfers/pair", {"pair": TWO}),
        Press("Give them the ratings that fit", "golfers/best"),
        "golfer?golfers=./rated.csv&golfer=Tiger+Woods",
        Press("Set it", "golfers/rate", {"qp": "2"}),
        Press("Undo", "golfers/undo"),
        Press("Redo", "golfers/redo"),
        Press("Copy it", "golfer/join"),
        "golfer?golfers=./rated.csv&golfer=Tiger+Woods",
        Press("Remove from the set", "paper/golfer/remove"),
        "handicaps",
        Press("Make the cards", "handicaps", {"golfer": "Ann", "handicap": "12"}),
    ],
    "paper": [
        "paper/course?course=./typed",
        Press("Throw away what I typed", "paper/course/discard", {"title": "Wrong"}),
        Press("Save", "paper/course/save", {"title": "Right"}),
        "paper/hole?course=./typed&hole=1",
        Press("Throw away what I typed", "paper/hole/discard", {"yards-1": "39"}),
        Press("Save", "paper/hole/save", {"yards-1": "390"}),
        "paper/golfer?golfers=./typed.csv&golfer=Tiger+Woods",
        Press("Throw away what I typed", "paper/golfer/discard", {"qp": "1"}),
        Press("Save", "paper/golfer/save", {"qp": "2"}),
    ],
    "jobs": [
        "course?course=./worked",
        Press("Report", "write-report"),
        "course?course=./worked",
        Press("Calibrate…", None),
        Press("Calibrate", "calibrate"),
        "design?scorecard=./short",
        Press("Design it", "design", {"golfers": "./two.csv"}),
        "file?file=./handicaps.csv",
        Press("Make the cards", "build-golfers", {"name": "built"}),
        "set",
        Press("Check them", "set/check", {"golfers": "./two.csv", "against": "shots"}),
        "set",
        Press("Write the report", "set/report"),
    ],
    "golf": [
        "new-golf?course=./pars&golfers=example",
        Press("Add a golfer", None),
        Press("Tee off", "new-golf", {"table": TWO, "game": ["quickplay", "score"], "scoring": "stableford"}),
        Press("Enter", "golf/throw", {"dice": "21"}),
        Press("Enter", "golf/throw", {"dice": "536"}),
        Press("Enter", "golf/score", {"strokes": "5"}),
        Press("Roll for me", "golf/roll"),
        Press("Pick up", "golf/pick-up"),
        Press("Undo", "golf/undo"),
        Press("Redo", "golf/redo"),
        Press("Enter the score", "golf/score", {"strokes": "3"}),
        Press("Withdraw Troy Merritt", "golf/withdraw"),
        "golf/hole?game=./golf.json&golfer=Tiger+Woods&round=1&hole=1",
        Press("Correct it", "golf/correct", {"strokes": "9"}),
        "golf?game=./golf.json",
        Press("Roll out the round", "golf/roll_out"),
    ],
    "season": [
        "golf?game=./season.json",
        Press("Play round 1", "golf/next_round"),
        Press("Season odds", "golf/season-odds"),
        "golf?game=./season.json",
        Press("Play the whole season", "golf/play_on"),
    ],
    "betting": [
        "new-betting",
        Press("Deal", "new-betting", {"players": "Ann\nBob"}),
        Press("Enter", "betting/throw", {"dice": "3-4"}),
        Press("Enter the cards", "betting/cards", {"cards": ["2", "2"]}),
        Press("5", "betting/throw"),
        Press("Undo", "betting/undo"),
        Press("Redo", "betting/redo"),
        Press("Undo", "betting/undo"),
        Press("Roll for me", "betting/throw"),
        "betting?game=./won.json",
        Press("Next deal", "betting/deal"),
    ],
    "bets": [
        f"new-bet?{CARDS}",
        Press("Price it", "new-bet/price", {"golfer": TWO}),
        Press("Tee off", "new-bet"),
        Press("Enter the scores", "bet/scores", {"score": ["4", "5"]}),
        Press("Correct it", "bet/correct", {"played": "0", "golfer": "1", "right": "3"}),
        Press("Undo", "bet/undo"),
        Press("Redo", "bet/redo"),
        "bet?game=./dice.json",
        Press("Enter", "bet/throw", {"dice": "536"}),
        Press("Roll for me", "bet/throw"),
        Press("Roll the rest of the hole", "bet/throw"),
    ],
}
# These have no button, or record nothing.
NOT_PRESSED = {"upload", "paper/golfer/keep", "paper/hole/keep", "paper/course/keep", "job/cancel"}
FORMS = (
    "",
    "file?file=./scores.csv",
    "design?scorecard=./short",
    "handicaps",
    "set",
    "course?course=./short",
    "golfers?golfers=./two.csv",
    "golfer?golfers=./two.csv&golfer=Tiger+Woods",
    "paper/golfer",
    "paper/course",
    "paper/course?course=./short",
    "paper/hole?course=./short&hole=1",
    f"new-golf?{CARDS}",
    "golf?game=./golf.json",
    "golf/hole?game=./golf.json&golfer=Tiger+Woods&round=1&hole=1",
    "new-betting",
    "betting?game=./won.json",
    f"new-bet?{CARDS}",
    "bet?game=./dice.json",
    "bet?game=./scored.json",
)


def write_cards(folder, example):
    short = first_holes(example[0], 3)
    two = example[1].select(TWO)
    for name in ("short", "typed", "worked", "bare"):
        qp.export(folder / name, course=short)
    (folder / "bare/conditions.csv").rename(folder / "conditions only.csv")
    qp.export(folder / "edited", course=short.with_cells("1:W:1-36=7", "2:W:1-36=7"))
    qp.export(folder / "pars", course=course_of(*[{(1, 36): "4"}] * 4))
    qp.export(folder / "two.csv", golfers=two)
    qp.export(folder / "typed.csv", golfers=two)
    tiger = example[1][TWO[0]]
    qp.export(folder / "rated.csv", golfers=example[1].with_card(replace(tiger, qp=1), tiger))
    (folder / "scores.csv").write_text("golfer,round,h1,h2,h3\nTiger Woods,1,4,4,4\n")
    (folder / "handicaps.csv").write_text("golfer,handicap\nAnn,12\n")
    (folder / "league.csv").write_text("event,course,rounds\nSpring,short,2\nAutumn,short,1\n")


def begin_games(tab):
    cards = {"course": "./short", "golfers": "example"}
    tab.open("/new-golf").do("/new-golf", table=TWO, name="golf", **cards)
    tab.do("/golf/score", strokes="4")
    tab.open("/new-golf").do("/new-golf", kind="season", schedule="./league.csv", golfers="./two.csv", name="season")
    tab.open("/new-betting").do("/new-betting", players="Ann\nBob", cards="dealt", board="standard", name="won")
    for total in (5, 6, 7, 8, 2, 2, 2):
        tab.do("/betting/throw", total=total)
    tab.open("/new-bet").do("/new-bet", golfer=TWO, bet="Skins", play="quickplay", name="dice", **cards)
    tab.open("/new-bet").do("/new-bet", golfer=TWO, bet="Skins", play="scores", name="scored", **cards)
    tab.do("/bet/scores", score=["4", "5"])
    tab.site.extensions["state"].folder.note("set", "", courses=["./short", "./worked"])
    tab.site.extensions["state"].folder.note("course", "./worked", golfers="./two.csv", against="shots")


@pytest.fixture(scope="module")
def app(tmp_path_factory, example):
    folder = tmp_path_factory.mktemp("every")
    write_cards(folder, example)
    begin_games(Tab(folder))
    with running_app(folder) as running:
        yield running


def fill(user, fields):
    for name, texts in fields.items():
        boxes = user.page.locator(f"main [name='{name}']:visible")
        for place, text in enumerate([texts] if isinstance(texts, str) else texts):
            box = boxes.nth(place)
            (box.select_option if box.evaluate("(it) => it.matches('select')") else box.fill)(text)
            user.settle()


@pytest.mark.parametrize("visit", VISITS)
def test_every_button_acts_once(user, visit):
    for step in VISITS[visit]:
        if isinstance(step, str):
            user.open(step)
            continue
        user.settle()
        user.page.evaluate(OPEN_FOLDS)
        fill(user, step.fields)
        earlier = len(user.posts)
        user.press(user.page.get_by_role("button", name=step.button, exact=True).first)
        paths = [url.removeprefix(user.address).partition("?")[0] for url in user.posts[earlier:]]
        assert [path for path in paths if path not in NOT_PRESSED] == [step.path] * bool(step.path), step
        assert user.page.locator(".refusal.shown, #status .refused").all_inner_texts() == [], step
        user.settle_job()


def test_no_route_is_left_out(tmp_path):
    paths = set()
    for rule in make_site(tmp_path).url_map.iter_rules():
        if "POST" in rule.methods:
            choice = re.search(r"<any\((.*)\):\w+>", rule.rule)
            paths |= {rule.rule.replace(choice[0], each) for each in choice[1].split(", ")} if choice else {rule.rule}
    pressed = {step.path for steps in VISITS.values() for step in steps if isinstance(step, Press) and step.path}
    assert {path[1:] for path in paths} == pressed | NOT_PRESSED


@pytest.mark.parametrize("screen", FORMS)
def test_back_shows_every_form_as_it_was_left(user, screen):
    user.open(screen)
    user.leaves_and_comes_back()
