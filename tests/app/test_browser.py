"""Each screen's main work in Chromium, with no console error, no outside request and no serious axe finding."""

import contextlib
import shutil
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import quickplay_sim as qp
from tests.app_helpers import Tab
from tests.helpers import AWKWARD, course_of, first_holes

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 380, "height": 800}
# A phone shows nothing that a desktop does not, so only these rules of axe can find something new there.
LAYOUT_RULES = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
PATIENCE = 60_000  # milliseconds, for a busy machine
PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def folder(app):
    return app.folder


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield chromium
        chromium.close()


class User:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.held_path = None

    def open(self, path=""):
        self.page.goto(self.address + path)

    def settle(self):
        if self.held_path is None:
            expect(self.page.locator("[data-busy], [aria-busy]")).to_have_count(0)

    @contextlib.contextmanager
    def ahead_of(self, path):
        """Hold back the app's answers at this path, while the user carries on without waiting."""
        held = []

        def is_there(url):
            return url.partition("?")[0] == self.address + path

        self.held_path = path
        self.page.route(is_there, lambda route: held.append(route) if self.held_path == path else route.continue_())
        with self.page.expect_request(lambda request: is_there(request.url)):
            yield
        self.held_path = None
        for route in held:
            route.continue_()
        self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def keys(self, *keys):
        """Press each key, and type anything that is not a key's name."""
        for key in keys:
            if key[0].isupper() and len(key) > 2 and " " not in key:
                self.page.keyboard.press(key)
            else:
                self.page.keyboard.type(key)
        self.settle()

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def looks(self):
        """Check that the page fits and is accessible, at both widths."""
        self.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for size, options in ((PHONE, {"runOnly": LAYOUT_RULES}), (DESKTOP, {})):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            options["resultTypes"] = ["violations"]
            found = self.page.evaluate("async (options) => (await axe.run(options)).violations", options)
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@pytest.fixture
def user(browser, app):
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(PATIENCE)
    trouble = []
    requests = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield User(page, app.address)
    page.close()
    assert trouble == []
    assert [url for url in requests if not url.startswith((app.address, "blob:", "data:"))] == []


def test_home_reads_a_file_and_designs_from_it(user, folder):
    user.open()
    user.looks()
    card = {"name": "dunes.csv", "mimeType": "text/csv", "buffer": b"Hole,Parr,Blue,White\n1,4,410,380\n2,3,170,150\n"}
    user.page.locator("#files").set_input_files(card)
    user.sees("How it is read")
    user.looks()
    user.page.get_by_label("Read Parr as").select_option("Parr=par")
    user.click("Read it this way")
    user.click("Design a course from it", "link")
    user.page.get_by_label("A name for the course").fill("Dunes")
    user.page.get_by_label("Golfers").select_option("example")
    user.page.get_by_label("Tees").select_option(label="White, in yards")
    user.looks()
    user.click("Design it")
    user.sees("The course is saved in Dunes")
    user.looks()
    assert [(hole.par, hole.yards) for hole in qp.load_course(folder / "Dunes").holes] == [(4, 380), (3, 150)]


def test_a_course_is_edited_from_the_keyboard_mended_and_calibrated(user, folder, example):
    calibrated = qp.calibrate(first_holes(example[0], 2), example[1], against="shots", rows=6)
    qp.export(folder / "short", course=calibrated.course)
    before = qp.load_course(folder / "short")
    user.open("course?course=./short")
    user.page.locator("#settings summary").press("Enter")
    user.page.get_by_label("Golfers").select_option("example")
    user.page.get_by_label("Reference").select_option("shots")
    user.click("Use these")
    user.page.locator("#card input").first.focus()
    user.keys("9", "Enter", "9", "ArrowRight", "8", "Enter")
    user.sees("Flagged", "#this-hole")
    edited = qp.load_course(folder / "short")
    assert [line[1:3] for line in edited.hole(1).card.lines()][1] == ["9", "8"]

    user.keys("4z", "Enter")
    user.sees("unknown letter z", "#card")
    user.looks()
    user.keys("Escape", "Control+z", "Control+z", "Control+z")
    assert qp.load_course(folder / "short") == before
    user.keys("Control+y", "Control+y", "Control+y", "Alt+l", "PageDown")
    user.sees("Hole 2", "#card-title")
    user.keys("PageUp")
    assert qp.load_course(folder / "short") == edited
    expect(user.page.locator("#card .locked")).to_have_count(1)

    user.page.locator("#card input").first.evaluate(PASTE, "8\t7\r\n9\t9\r\n")
    user.sees("Saved 4 pasted cells", "#status")
    assert [line[1:3] for line in qp.load_course(folder / "short").hole(1).card.lines()][:2] == [["8", "7"], ["9", "9"]]

    user.sees("too hard", "#why")
    user.click("Accept these edits")
    user.sees("Saved the edits that mend hole 1", "#status")
    with user.page.expect_download() as download:
        user.click("Export", "link")
    assert download.value.suggested_filename == "short.xlsx"
    user.click("Calibrate…")
    user.click("Unlock them all")
    user.sees("Nothing is locked", "#locks")
    user.click("Calibrate")
    user.sees("Done")
    user.click("See the cards", "link")
    user.sees("Equivalent", "#the-round")


def test_golfers_are_sorted_and_compared_and_their_names_stay_text(user, folder, example):
    cards = [replace(card, name=name) for card, name in zip(example[1], AWKWARD)]
    qp.export(folder / "odd.csv", golfers=qp.Golfers("odd", tuple(cards)))
    user.open("golfers?golfers=./odd.csv")
    user.click("Golfer")
    user.click("Golfer")
    user.sees("Bartholomew", "#ranking tbody tr:first-child")
    user.page.get_by_label("Golfer", exact=True).focus()
    user.keys(AWKWARD[0], "Tab", AWKWARD[1], "Enter")
    user.sees(f"{AWKWARD[0]} wins", "#pair")
    user.looks()
    user.page.locator("#ranking").get_by_role("link", name=AWKWARD[0]).click()
    user.page.get_by_label("QP rating").fill("3")
    user.keys("Enter")
    user.sees(f"{AWKWARD[0]} QP 3", "h1")
    user.looks()
    assert user.page.locator("h1 b").count() == 0


def test_a_tournament_at_the_table(user, folder, example):
    qp.export(folder / "marked", course=first_holes(example[0], 3).with_cells("2:P:1-36=4+"))
    user.open("new-golf?kind=tournament&course=./marked&golfers=example")
    user.page.get_by_label("Rounds").fill("1")
    user.looks()
    user.page.get_by_label("One of your golfers").focus()
    user.keys("tiger woods", "Enter")
    user.sees("Throw three dice")
    user.keys("537", "Enter")
    user.sees("is not a throw", ".throwing")
    user.keys("536", "Enter", "116", "Enter")
    user.sees("Re-roll two dice for 4+", "#prompt")
    user.keys("44", "Enter")
    user.sees("Tiger Woods makes 6 on hole 2", "#look-up")
    user.sees("Tiger Woods", "#odds")
    user.looks()
    user.keys("Control+z")
    user.page.reload()
    user.sees("Re-roll two dice", "#prompt")
    user.click("Undo")
    user.keys("116", "Enter")  # after a click, this goes to the dice, and does not press Undo again
    user.sees("Re-roll two dice", "#prompt")
    user.click("Roll out the round")
    assert len(qp.tournament(resume=folder / "marked tournament.json").event.rounds) == 1


def test_a_round_shot_by_shot(user, folder):
    user.open("new-golf?course=example&golfers=example")
    user.page.get_by_label("One of your golfers").fill("Tiger Woods")
    user.click("Add a golfer")
    user.keys("troy merritt")
    user.page.get_by_label("Your golfers play").select_option("shots")
    user.click("Tee off")
    user.sees("Throw two dice for stroke 1")
    user.click("Roll for me")
    user.sees("1. Drive", "#look-up")
    user.looks()


def test_the_betting_game_with_real_cards(user, folder):
    user.open("new-betting")
    user.page.get_by_label("Players").fill("\n".join(AWKWARD))
    user.page.get_by_text("House rules").click()
    user.page.get_by_label("Tracks").fill("1 2 3 4 5 6")
    user.page.get_by_label("A name for the game").fill("Friday")
    user.looks()
    user.click("Deal")
    for total in ("5", "3-3", "7", "8"):
        user.keys(total, "Enter")
        user.sees("Who discards", "#prompt")
        user.keys("2", "Tab", "1", "Tab", "1", "Enter")
    user.click("6")
    user.sees(f"{AWKWARD[1]} pays $0.50", "#prompt")
    user.click("12")
    user.page.get_by_label(AWKWARD[0], exact=True).fill("3")
    user.keys("Enter")
    user.sees("That makes 3", "#asking")
    user.looks()
    user.click(f"One more for {AWKWARD[0]}")
    user.click("Enter the cards")
    user.sees(f"{AWKWARD[0]} collects $4.50", "#prompt")
    user.click("Next deal")
    user.sees(f"{AWKWARD[1]} pays {AWKWARD[0]} $1.50", "#money")
    assert qp.books(folder / "Friday.json").players["total"].tolist() == [2.5, -1.5, -1]


def test_a_betting_game_is_typed_ahead_of_the_deal(user, folder):
    user.open("new-betting")
    user.page.get_by_label("Players").fill("Ann\nBob\nCy")
    earlier = set(folder.glob("*.json"))
    with user.ahead_of("new-betting"):
        user.click("Deal")
        user.click("Deal")  # An impatient second press begins no second game.
        user.keys("5", "Enter", "2", "Tab", "1", "Tab", "1", "Enter", "9", "Backspace", "6", "Enter")
    user.sees("Who discards", "#prompt")
    (game,) = set(folder.glob("*.json")) - earlier
    assert qp.books(game).players["total"].tolist() == [-0.5, -0.25, -0.25]
    user.page.go_back()
    user.sees("The betting game", "h1")


def test_throws_are_made_ahead_of_the_page_and_stop_at_a_refusal(user, folder):
    qp.export(folder / "fours", course=course_of(*[{(1, 36): "4"}] * 6))
    form = {"course": "./fours", "golfers": "example", "table": "Tiger Woods", "name": "ahead"}
    Tab(folder).open("/new-golf").do("/new-golf", **form)

    def throws():
        return len(qp.tournament(resume=folder / "ahead.json").event.thrown)

    with user.ahead_of("static/app.js"):
        user.page.goto(f"{user.address}golf?game=./ahead.json", wait_until="commit")
        user.sees("Throw three dice")
        user.keys("536", "Enter")
    assert throws() == 1
    with user.ahead_of("golf/roll"):
        user.click("Roll for me")
        user.click("Roll for me")
        user.keys("537", "Enter", "116", "Enter")
    user.sees("“116 Enter” was not entered", "#status")
    assert throws() == 3
    user.click("Play golf", "link")
    with user.ahead_of("golf"):
        user.page.get_by_role("link", name="ahead").click()
        user.keys("116", "Enter")
    assert throws() == 4


def test_cells_are_typed_ahead_of_their_hole_and_of_the_copy_that_they_go_to(user, folder):
    qp.export(folder / "book.xlsx", course=course_of(*[{(1, 36): "4"}] * 2))
    user.open("course?course=./book.xlsx&every=yes")
    user.page.locator("#cell-W-1").focus()
    with user.page.expect_download() as download, user.ahead_of("course/edit"):
        user.keys("5", "PageDown", "6", "Tab", "7", "Enter", "Control+z")
        user.page.locator("#cell-P-3").click()
        user.keys("8")
        user.click("Export", "link")
    download.value.save_as(folder / "exported.xlsx")
    wanted = qp.load_course(folder / "book.xlsx").with_cells(["1:W:1=5", "2:W:1=6", "2:P:3=8"])
    assert qp.load_course(folder / "exported.xlsx").holes == wanted.holes


def test_a_form_is_filled_in_ahead_of_its_parts_being_drawn_again(user):
    user.open("new-golf?course=example&golfers=example")
    user.page.get_by_label("One of your golfers").focus()
    with user.ahead_of("new-golf"):
        user.page.get_by_label("Course", exact=True).select_option("pinehurst")
        user.page.get_by_label("Golfer cards").select_option("tour-2024")
        user.keys("ludvig åberg")
        user.click("Tee off")
    user.sees("Ludvig", "#prompt")
    user.sees("Pinehurst", "#head")


def test_back_and_forward_return_to_a_page_as_it_was_left(user):
    user.open()
    user.page.get_by_label("Find a course").fill("e")
    link = user.page.locator("#shipped a[href$='=example']")
    link.scroll_into_view_if_needed()
    top = user.page.evaluate("scrollY")
    assert top > 0
    user.page.get_by_role("link", name="Betting", exact=True).dispatch_event("click")
    user.page.get_by_label("Players").fill("Ann\nBob")
    user.page.get_by_label("Deal for us").check()
    user.page.go_back()
    expect(user.page.get_by_label("Find a course")).to_have_value("e")
    expect(user.page.locator("#shipped a[href$='=augusta']")).to_be_hidden()
    assert user.page.evaluate("scrollY") == top
    user.page.go_forward()
    expect(user.page.get_by_label("Players")).to_have_value("Ann\nBob")
    expect(user.page.get_by_label("Deal for us")).to_be_checked()


def test_cells_that_are_typed_before_going_back_are_saved(user, folder):
    qp.export(folder / "left", course=course_of({(1, 36): "4"}))
    wanted = qp.load_course(folder / "left").with_cells(["1:W:1-36=5", "1:I:1-36=6"])
    user.open("file?file=./left")
    user.click("Open the course", "link")
    user.page.locator("#cell-W-1").focus()
    with user.ahead_of("course/edit"):
        user.keys("5", "Tab", "6", "Enter")
        user.page.go_back()
    user.sees("How it is read")
    assert qp.load_course(folder / "left").holes == wanted.holes
    user.page.go_forward()
    user.page.locator("#cell-P-1").focus()
    user.keys("7")
    user.page.go_back()
    user.sees("How it is read")
    assert qp.load_course(folder / "left").holes == wanted.with_cells("1:P:1-36=7").holes
    user.page.go_forward()
    user.page.locator("#cell-P-1").fill("4z")
    user.page.go_back()
    user.sees("How it is read")
    user.sees("unknown letter z", "#status")


def test_typing_survives_a_change_of_mind_about_a_link(user):
    user.open("design")
    with user.ahead_of("new-golf"):
        user.click("Play golf", "link")
        user.click("Betting", "link")
        user.keys("Tab", "ob", "Home", "B")
    expect(user.page.get_by_label("Players")).to_have_value("Bob")


def test_an_impatient_second_press_does_nothing(user):
    user.open("new-golf?course=example&golfers=example")
    user.page.get_by_label("One of your golfers").fill("Tiger Woods")
    with user.ahead_of("new-golf"):
        user.keys("Enter", "Enter")
    expect(user.page.locator("#undo")).to_be_disabled()
    user.open("course?course=example")
    with user.ahead_of("course"):
        user.page.locator("#every").dblclick()
    user.sees("Join like rows")


def test_a_reload_asks_before_it_loses_what_is_held(user):
    user.open("design")
    with user.ahead_of("new-betting"):
        user.click("Betting", "link")
        user.keys("Tab", "ann")
        with user.page.expect_event("dialog") as asked:
            user.page.evaluate("setTimeout(() => location.reload())")
        asked.value.dismiss()
    expect(user.page.get_by_label("Players")).to_have_value("ann")


def test_a_refused_lock_and_a_download_from_an_old_address_say_so(user):
    user.open("course?course=example")
    user.page.route("**/course/lock?*", lambda route: route.fulfill(json={"refused": ["The disk is full."]}))
    user.page.locator("#card input").first.press("Alt+l")
    user.sees("The lock is as it was. The disk is full.", "#status")
    user.page.evaluate("() => { window.fetch = async () => new Response('Refused.', {status: 403}); }")
    user.click("Export", "link")
    user.sees("open the new address", "#status")
