"""The check and the report of a set."""

import re

import quickplay_sim as qp
from tests.helpers import first_holes


def test_a_set_is_checked_and_every_page_of_its_report_is_served(tab, example):
    sound = qp.calibrate(first_holes(example[0], 1), example[1], against="shots").course
    qp.export("sound", course=sound)
    qp.export("slip", course=sound.with_cells("1:W:1-9=7"))
    form = {"courses": ["./sound", "./slip"], "golfers": "example", "against": "shots"}
    assert "Tick the courses" in tab.open("/set").refusal("/set/check", golfers="example")
    tab.do("/set/check", **form)
    assert qp.check(["sound", "slip"], "example", against="shots").summary in tab.wait().text
    assert "checks[" not in tab.text
    tab.do("/set/report", **form)
    assert "Send the whole folder" in tab.wait().text
    pages = set(re.findall(r'href="([\w-]+\.html)"', tab.open("/report", report="./set report").page))
    assert pages == {"course-sound.html", "course-slip.html"}
    text = tab.open("/report/set report/course-slip.html").text
    assert "“Accept these edits”, on the course's page" in text and "qp." not in text
    assert tab.open("/report/.quickplay/../set report/index.html").status == 400


def test_several_courses_averages_are_a_reference_for_the_set(tab, folder, example):
    for name in ("east", "west"):
        qp.export(name, course=first_holes(example[0], 2))
    rows = "".join(f"{name},{hole},4.2,400\n" for name in ("east", "west") for hole in (1, 2))
    tab.upload(**{"club.csv": f"Course,Hole,Average,Rounds\n{rows}".encode()})
    assert "Check a set takes it as it is" in tab.text
    assert 'value="./club.csv"' in tab.open("/set").page
    tab.do("/set/check", courses=["./east", "./west"], golfers="example", against="./club.csv")
    assert qp.check(["east", "west"], "example", against="club.csv").summary in tab.wait().text
