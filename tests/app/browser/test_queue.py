"""Typing ahead, going back and pressing twice, in a browser."""

import time

import pytest
from playwright.sync_api import expect

import quickplay_sim as qp
from tests.app.browser.user import PHONE, User
from tests.app_helpers import Tab
from tests.helpers import course_of

pytestmark = pytest.mark.slow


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
        user.keys("Tab", "Tab", "ob", "Home", "B")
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
        user.keys("Tab", "Tab", "ann")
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


def test_a_double_tap_records_once_and_quick_taps_on_two_totals_record_both(browser, app):
    page = browser.new_page(viewport=PHONE, has_touch=True)
    user = User(page, app.address)
    user.open("new-betting")
    page.get_by_label("Players").fill("Ann\nBob")
    page.get_by_label("Deal for us").check()
    user.click("Deal")
    user.posts.clear()
    screen = page.context.new_cdp_session(page)
    start = time.time()
    for total, seconds in (("5", 0), (None, 0.35), ("6", 0.5), ("6", 1.1)):
        if total:
            box = page.get_by_role("button", name=total, exact=True).bounding_box()
        finger = {"x": box["x"] + 15, "y": box["y"] + 15}
        for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + seconds})
        user.settle()
    assert len(user.posts) == 3
    page.close()


def test_back_shows_every_form_as_it_was_left(user, folder):
    qp.export(folder / "back", course=course_of({(1, 36): "4"}))
    (folder / "back.csv").write_text("golfer,round,hole,score\nAnn,1,1,4\n")
    for path in (
        "",
        "design",
        "handicaps",
        "set",
        "new-bet?course=example&golfers=example",
        "file?file=./back.csv",
        "course?course=./back",
        "golfers?golfers=example",
        "new-golf?kind=tournament&course=example&golfers=example",
        "new-betting",
    ):
        user.open(path)
        user.leaves_and_comes_back()
    fields = user.page.evaluate("filledIn()")
    user.open("handicaps")  # This unloads the document, as a report does.
    user.page.go_back()
    user.settle()
    assert user.page.evaluate("filledIn()") == fields
