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
