"""Cards typed in from paper, in a browser."""

import pytest

import quickplay_sim as qp
from tests.app.browser.user import PASTE
from tests.app_helpers import running_app

pytestmark = pytest.mark.slow


@pytest.fixture
def app(tmp_path):
    with running_app(tmp_path) as running:
        yield running


def enter(user, *boxes, key="Enter"):
    for text in boxes:
        user.page.keyboard.type(text)
        user.page.keyboard.press(key)
    user.settle()


def readings(first, rows):
    return "".join(f"{each}\t{each}\t{each}\n" for each in range(first, first + rows))


def test_two_golfers_and_three_holes_are_typed_in_checked_played_and_printed(user, folder):
    user.open()
    user.click("New golfer", "link")
    enter(user, "Ann", "9", "", "club")
    enter(user, "41", "41p", "4x", key="Tab")
    user.sees('"4x" is not a whole number', "#paper")
    user.page.reload()
    user.page.get_by_label("W, roll 12").evaluate(PASTE, readings(42, 35))
    user.click("Save")
    user.keys("41")
    user.click("Save")
    user.click("New golfer", "link")
    enter(user, "Bo", "4")
    user.page.get_by_label("W, roll 11").evaluate(PASTE, readings(45, 36))
    user.click("Save")
    assert qp.load_golfers(folder / "club.csv")["Ann"].lines()[0] == (11, 41, "41p", 41)

    user.click("Home", "link")
    user.click("New course", "link")
    enter(user, "Dunes", "4", "400", "2", "41-60", "61-80", "", "4", "5", "4A", "5", "X9", "5c")
    user.looks()
    user.click("Save")
    for par, index in (("3", "3"), ("5", "1")):
        user.click("New hole", "link")
        enter(user, par, "", index, "41-80", "", par, par, par)
        user.click("Save")
    user.sees("club.csv", "#in-use")
    user.sees("Quick Play", "#the-round")
    user.page.locator("#card input").first.click()
    user.keys("6", "Enter")
    assert qp.validate(folder / "Dunes", folder / "club.csv").valid
    course = qp.load_course(folder / "Dunes")
    assert [list(hole.card.lines()) for hole in course.holes] == [
        [["41 to 60", "4", "4A", "X9"], ["61 to 80", "5", "5", "5c"]],
        [["41 to 80", "3", "3", "3"]],
        [["41 to 80", "6", "5", "5"]],
    ]

    user.click("Print…")
    user.page.get_by_label("Golfer cards").check()
    with user.page.expect_download() as download:
        user.page.get_by_role("button", name="Make the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")

    user.click("Play golf", "link")
    user.page.get_by_label("One of your golfers").fill("Ann")
    user.click("Add a golfer")
    user.keys("Bo")
    user.click("Tee off")
    user.click("Roll out the round")
    (game,) = folder.glob("*.json")
    assert len(qp.tournament(resume=game).event.rounds) == 1


def test_text_that_comes_with_no_keys_stays_in_its_box(user):
    user.open("paper/golfer")
    boxes = {"W, roll 11": "1", "I, roll 12": "2", "P, roll 13": "3"}
    with user.ahead_of("paper/golfer/keep"):
        for label, text in boxes.items():
            user.page.get_by_label(label).focus()
            user.page.keyboard.insert_text(text)
    assert {label: user.page.get_by_label(label).input_value() for label in boxes} == boxes
