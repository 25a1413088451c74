"""The shot-by-shot game on paper: its rules, a course's layout and the charts."""

import math
from dataclasses import astuple

from quickplay_sim.domain import charts as shots
from quickplay_sim.domain.charts import HOLED, Chart, Charts, Lie, Spot, Touches
from quickplay_sim.domain.course import Course
from quickplay_sim.domain.dice import THREE_DICE
from quickplay_sim.games.shots.rules import layout_faults, tee_spot
from quickplay_sim.views.pdf.fonts import BOLD
from quickplay_sim.views.pdf.paper import WIDTH, Paper

MOST_COLUMNS = 18
_CODES = {Lie.FAIRWAY: "F", Lie.ROUGH: "R", Lie.SAND: "S", Lie.RECOVERY: "T", Lie.GREEN: ""}
_SHOTS = {
    Touches.PUTTS: "putts",
    Touches.APPROACHES: "approaches from the tee or fairway",
    Touches.ROUGH: "approaches and lay-ups from the rough",
}
_SHIFTS = ("Drive", "Approach", "Short game", "Putt")
_HAZARDS = ("Drive hazard", "Approach hazard", "Drop hazard")
_RULES = (
    "This game is the quickplay-sim project's own. It is not ASG's. It is for golfer cards that read 1 (best) to 36.",
    "1. Throw two dice for a roll from 11 to 66, and read the golfer's card: W from the tee of a par 4 or longer, P "
    "on the green, and I for everything else.",
    "2. Name the shot. Where the lie's chart has a column for the distance, it is an approach, or short game from "
    f"{shots.SHORT_GAME} yards or nearer (never from the tee). Further out it is a drive from the tee, and a lay-up "
    "from anywhere else.",
    "3. A hazard of n catches the n worst readings, before any shift: a hazard of 2 catches 35 and 36. Add a "
    f"penalty stroke. After a drive, drop in the rough {shots.DRIVE_DROP} yards from the tee; after an approach, on "
    f"the fairway {shots.GREEN_DROP} yards from the hole. The hole's drop hazard works likewise on the stroke after a "
    "drop: add a penalty stroke, and drop once more in the same place, where it no longer counts.",
    "4. Otherwise add the hole's shift for that shot (a lay-up has none) and any shift for the conditions. Read "
    "that line of the chart, taking 1 for anything lower and 36 for anything higher.",
    "5. A plain number is feet from the hole on the green, and IN is holed. F, R, S and T are fairway, rough, sand "
    "and trouble (recovery), with the yards to the hole. For drives and lay-ups they are the yards gained: the ball "
    f"finishes no nearer than {shots.LAY_BACK} yards. Round what is left to 10 yards, or to 20 beyond 320, with halves "
    "going up.",
    "6. On a reading of 1, before any shift, where the column has a number in its last row: throw three dice, and "
    "read them as one number from 111 to 666. At or under that number, the shot is holed.",
)


def _code(spot: Spot) -> str:
    return "IN" if spot == HOLED else f"{_CODES[spot.lie]}{spot.distance}"


def _hole_out_throw(chart: Chart) -> str:
    return "".join(map(str, THREE_DICE[chart.hole_out - 1])) if chart.hole_out else ""


def _chart(paper: Paper, title: str, columns: dict[str, Chart], width: float) -> None:
    box = paper.strip(360)
    paper.text(title, box._replace(height=18), 10, BOLD)
    rows = [["Line", *columns]]
    for number, spots in enumerate(zip(*(chart.lines for chart in columns.values())), 1):
        rows.append([str(number), *map(_code, spots)])
    if any(chart.hole_out for chart in columns.values()):
        rows.append(["Holed", *map(_hole_out_throw, columns.values())])
    paper.table(rows, box.left, box.top - 18, [30, *[width] * len(columns)], 8.8, 7)


def _condition_shifts(paper: Paper, course: Course, charts: Charts) -> None:
    rows = [["Condition", "Type", "Shots", "Shift"]]
    for condition in course.conditions.rows:
        if condition.letter:
            touched, shift = charts.effect(condition)
            rows.append([condition.name, condition.kind, _SHOTS[touched], f"{shift:+d}"])
    paper.long_table(rows, [170, 110, 210, 50], 20)


def _layout(paper: Paper, course: Course, charts: Charts) -> None:
    if layout_faults(course):
        paper.paragraph("This course has no layout to print: the game needs yards for every hole.")
        return
    rows: list[list[object]] = [["Hole", "Par", "Plays (yd)", *_SHIFTS, *_HAZARDS]]
    for hole in course.holes:
        shifts = [f"{shift:+d}" if shift else "0" for shift in astuple(hole.layout)[:4]]
        hazards = hole.layout.tee_hazard, hole.layout.green_hazard, hole.layout.drop_hazard
        rows.append([hole.number, hole.par, tee_spot(hole, charts).distance, *shifts, *hazards])
    paper.long_table(rows, [32, 28, 58, 38, 58, 65, 33, 72, 90, 66])


def print_charts(paper: Paper, course: Course, charts: Charts) -> None:
    paper.new_page("Shot-by-shot charts")
    paper.heading("The shot-by-shot game")
    for rule in _RULES:
        paper.paragraph(rule)
    _condition_shifts(paper, course, charts)
    _layout(paper, course, charts)

    paper.new_page()
    carries = {"Drive" if lie == Lie.TEE else lie.capitalize(): chart for lie, chart in charts.carries.items()}
    _chart(paper, "Drives, and lay-ups from each lie: yards gained", carries, 60)
    for lie in (Lie.GREEN, Lie.TEE, Lie.FAIRWAY, Lie.ROUGH, Lie.SAND, Lie.RECOVERY):
        name, unit = ("Putts", "feet") if lie == Lie.GREEN else (f"From the {lie}", "yards")
        distances = charts.distances[lie]
        tables = math.ceil(len(distances) / MOST_COLUMNS)
        per_table = math.ceil(len(distances) / tables)
        for start in range(0, len(distances), per_table):
            some = distances[start : start + per_table]
            columns = {str(distance): charts.at_hole[Spot(lie, distance)] for distance in some}
            _chart(paper, f"{name}: {some[0]} to {some[-1]} {unit}", columns, (WIDTH - 30) / MOST_COLUMNS)
