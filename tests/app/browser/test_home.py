"""The home page and its files, in a browser."""

import pytest
from playwright.sync_api import expect

import quickplay_sim as qp
from tests.helpers import first_holes

pytestmark = pytest.mark.slow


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


def test_cards_from_handicaps_and_the_report_of_a_set(user, folder, example):
    for name in ("east", "west"):
        qp.export(folder / name, course=first_holes(example[0], 1))
    user.open()
    user.click("Cards from handicaps", "link")
    user.keys("ann", "Tab", "4.2", "Enter", "bob", "Enter", "x", "Enter", "Enter")
    user.looks()
    user.keys("Control+a", "18")
    user.page.get_by_label("A name for the set").fill("friends")
    user.click("Make the cards")
    assert qp.load_golfers(folder / "friends.csv").names == ["ann", "bob"]
    user.open("set")
    for box in user.page.locator("[name=courses]").all():
        box.set_checked(box.get_attribute("value") in ("./east", "./west"))
    user.page.get_by_label("Golfers").select_option("example")
    user.looks()
    user.click("Write the report")
    user.page.get_by_role("link", name="Read the report").click()
    user.page.locator("a[href='course-west.html']").first.click()
    user.page.get_by_role("link", name="All courses").first.click()
    user.sees("east", "body")


def test_a_refused_job_leads_back_to_its_form_as_it_was_left(user, folder):
    (folder / "no yards.csv").write_text("hole,par\n1,4\n")
    user.open("design?scorecard=./no yards.csv")
    user.page.get_by_label("A name for the course").fill("Heath")
    user.click("Design it")
    user.sees("It could not be done")
    user.click("Back", "link")
    expect(user.page.get_by_label("A name for the course")).to_have_value("Heath")


def test_a_paste_over_the_limit_is_refused_before_it_is_sent(user):
    user.open()
    user.page.get_by_text("Paste cells instead").click()
    user.page.locator("form:has(#cells)").evaluate("(form) => (form.dataset.most = 10)")
    user.page.locator("#cells").fill("hole,par\n1,4")
    user.click("Read them")
    user.sees("over the limit of 32 MiB", "form:has(#cells)")
    assert user.posts == []
