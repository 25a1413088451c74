"""Courses and golfers, in a browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import quickplay_sim as qp
from tests.app.browser.user import PASTE
from tests.helpers import AWKWARD, first_holes

pytestmark = pytest.mark.slow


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
    user.keys("?!zz", "Enter")
    expect(user.page.locator("#pair")).to_be_empty()
    user.page.locator("#ranking").get_by_role("link", name=AWKWARD[0]).click()
    user.page.get_by_label("QP rating").fill("3")
    user.keys("Enter")
    user.sees(f"{AWKWARD[0]} QP 3", "h1")
    user.looks()
    assert user.page.locator("h1 b").count() == 0
