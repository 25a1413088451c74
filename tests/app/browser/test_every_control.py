"""Every button of every screen but the bin's is double-clicked, and every form is left and gone Back to."""

import pytest

import quickplay_sim as qp
from tests.app_helpers import Tab, running_app
from tests.helpers import first_holes

pytestmark = pytest.mark.slow
CARDS = "course=./short&golfers=example"
SCREENS = (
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
    "new-betting",
    "betting?game=./betting.json",
    f"new-bet?{CARDS}",
    "bet?game=./bet.json",
)
BUTTONS = "main button:not([data-close], [data-open], [aria-disabled=true], th *, [action$=remove] *):visible"
OPEN_ALL = """() => {
    document.querySelectorAll("details").forEach((each) => (each.open = true));
    document.querySelectorAll("dialog").forEach((each) => Object.assign(each, {open: true}).style.position = "static");
}"""


@pytest.fixture(scope="module")
def app(tmp_path_factory, example):
    folder = tmp_path_factory.mktemp("every")
    two = ["Tiger Woods", "Troy Merritt"]
    qp.export(folder / "short", course=first_holes(example[0], 3))
    qp.export(folder / "two.csv", golfers=example[1].select(two))
    (folder / "scores.csv").write_text("golfer,round,hole,score\nAnn,1,1,4\n")
    cards = {"course": "./short", "golfers": "example"}
    tab = Tab(folder)
    tab.open("/new-golf").do("/new-golf", table=two, name="golf", **cards)
    tab.open("/new-betting").do("/new-betting", players="Ann\nBob", cards="dealt", board="standard", name="betting")
    tab.open("/new-bet").do("/new-bet", golfer=two, bet="Skins", play="quickplay", name="bet", **cards)
    with running_app(folder) as running:
        yield running


@pytest.mark.parametrize("screen", SCREENS)
def test_every_form_is_kept_and_every_button_acts_once(user, screen):
    def show():
        user.open(screen)
        user.settle()
        user.page.evaluate(OPEN_ALL)

    user.open(screen)
    user.leaves_and_comes_back()
    show()
    buttons = user.page.locator(BUTTONS)
    for place in range(buttons.count()):
        if place < buttons.count():  # A press may take others away.
            user.press(buttons.nth(place))
        if user.page.url.partition("?")[0] != (user.address + screen).partition("?")[0]:
            show()
        user.page.evaluate(OPEN_ALL)
