"""Golf at the table, in a browser."""

import pytest

import quickplay_sim as qp
from tests.app_helpers import Tab
from tests.helpers import course_of, first_holes

pytestmark = pytest.mark.slow


def test_a_tournament_at_the_table(user, folder, example):
    qp.export(folder / "marked", course=first_holes(example[0], 3).with_cells("2:P:1-36=4+"))
    user.open("new-golf?kind=tournament&course=./marked&golfers=example")
    user.page.get_by_label("Rounds").fill("1")
    user.looks()
    user.page.get_by_label("One of your golfers").focus()
    user.keys("tiger woods", "Enter", "Enter")
    user.sees("Throw two dice for the conditions")
    user.keys("Enter")
    user.sees("Type the dice that you threw", ".throwing")
    user.keys("21", "Enter")
    user.sees("Throw three dice")
    user.page.get_by_text("Give the hole's score instead").click()
    user.page.get_by_label("The hole's score").fill("5")
    user.keys("Enter", "23", "Enter")
    user.sees("needs 3 dice", ".throwing")
    user.click("Undo")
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
    user.page.get_by_label("How they play").select_option("shots")
    user.click("Add a golfer")
    user.keys("troy merritt")
    for kind in ("A season", "A round"):
        user.click(kind, "radio")
    user.click("Tee off")
    user.sees("for the conditions")
    user.keys("r")
    user.sees("Throw two dice for stroke 1")
    user.click("Roll for me")
    user.sees("1. Drive", "#look-up")
    user.looks()


def test_a_double_press_records_once(user, folder):
    qp.export(folder / "pars", course=course_of(*[{(1, 36): "4"}] * 3))
    table = ["Tiger Woods", "Troy Merritt", "Rory McIlroy"]
    Tab(folder).do("/new-golf", course="./pars", golfers="example", table=table, scoring="stableford", name="twice")
    user.open("golf?game=./twice.json")

    def holes_after(button):
        user.page.get_by_role("button", name=button, exact=True).dblclick()
        user.settle()
        return len(qp.tournament(resume=folder / "twice.json").event.thrown)

    user.keys("536")
    assert list(map(holes_after, ("Enter", "Roll for me", "Pick up", "Undo", "Redo"))) == [1, 2, 3, 2, 3]
    user.page.get_by_text("Withdraw a golfer").click()
    assert holes_after("Withdraw Tiger Woods") == 3
    user.page.locator(".score").first.click()
    user.page.get_by_label("The right score").fill("6")
    holes_after("Correct it")
    asides = qp.tournament(resume=folder / "twice.json").event.asides
    assert [step.kind for step in asides] == ["withdrawal", "correction"]
