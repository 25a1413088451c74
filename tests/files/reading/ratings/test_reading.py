"""A course's tees, stroke index, rating and slope, from scorecards as people type them."""

from dataclasses import replace

import pytest

import quickplay_sim as qp
from quickplay_sim.files.saved.json_file import course_content, course_from
from tests.files.reading.helpers import messages, written
from tests.files.reading.ratings.cards import MEN, WOMEN, across, down, indexes, to_build

pytestmark = pytest.mark.usefixtures("scratch")
ONE_TEE = "Hole,{hole} // Yards,{white} // Par,{par}"
PLAIN = "Hole,Par,Yards", "{hole},{par},{white}"
TEES = "Hole,Par,Blue,White", "{hole},{par},{blue},{white}"


def figures(course):
    return course.tees, course.rating, course.slope


@pytest.mark.parametrize(
    "heading", ["Stroke Index", "S.I.", "SI", "Index", "Handicap", "HCP", "HDCP", "Men's Handicap", "stroke_index"]
)
def test_a_stroke_index_has_many_headings(heading):
    for text in across(f"{ONE_TEE} // {heading},{{men}}"), down(f"{PLAIN[0]},{heading}", f"{PLAIN[1]},{{men}}"):
        course, _, notices = to_build(text)
        assert (indexes(course), course.holes[0].extras, notices) == (MEN, (), "")


@pytest.mark.parametrize(
    "lines",
    [
        "Rating,71.2 // Slope,128",
        "Course Rating: 71.2 // Slope 128",
        "CR 71.2 / SR 128",
        "Rating/Slope 71.2/128",
        "Slope/Rating: 128/71.2",
        "Rating / Slope,71.2 / 128",
        "Course rating,71.2,Slope rating,128",
        '"Course Rating: 71,2; Slope: 128"',
        "71.2/128",
        "Rating,7.12E+01 // Slope,1.28E+02",
        "71.2 rating and 128 slope",
        "Rating 71.2 Slope 128 Par 72",
    ],
)
def test_a_rating_may_stand_above_or_below(lines):
    wide = f"{PLAIN[0]},SI", f"{PLAIN[1]},{{men}}"
    cards = across(f"{lines} // {ONE_TEE}"), across(f"{ONE_TEE} // {lines}"), down(*wide, above=lines)
    for text in *cards, down(*wide, below=lines):
        course, _, notices = to_build(text)
        assert (figures(course), course.own_title, notices) == (("", 71.2, 128), "", ""), text


@pytest.mark.parametrize(
    "text",
    [
        down("Hole,Par,Yards,Rating,Slope", PLAIN[1], first=",71.2,128"),
        down("Hole,Par,Yards,CourseRating,slope_rating", PLAIN[1] + ",71.2,128"),
        down("Hole,Par,Yards,CR,Slope", PLAIN[1], below="Total,72,,71.2,128"),
        down("Hole,Par,Yards,CR,Slope", PLAIN[1], below="Out,36,,35.7,130 // In,36,,35.5,126"),
        down("Hole,Par,Yards,Rating/Slope", PLAIN[1], first=",71.2/128"),
        across(ONE_TEE + " // Rating,{none},71.2 // Slope,{none},128"),
        across("Hole,{hole},Rating,Slope // Yards,{white},71.2,128 // Par,{par}"),
        across("Front 35.7/130, Total 71.2/128 // " + ONE_TEE),
    ],
)
def test_a_rating_may_have_a_column(text):
    assert figures(to_build(text)[0]) == ("", 71.2, 128)


@pytest.mark.parametrize(
    ("line", "title", "tees"),
    [
        ("Oak Hill GC - CR 71.2 / Slope 128", "Oak Hill GC", ""),
        ("sep=, // Oak Hill // CR 71.2 SR 128", "Oak Hill", ""),
        ("White Plains (71.2/128)", "White Plains", ""),
        ("Bethpage Black 71.2/128", "Bethpage Black", ""),
        ('"Oak Hill, White tees, 6,512 yards, par 72, rating 71.2, slope 128"', "Oak Hill", "White"),
        ("Oak Hill // Tees: Yellow // Rating 71.2 Slope 128 Bogey rating 95.1", "Oak Hill", "Yellow"),
    ],
)
def test_a_title_may_hold_the_rating(line, title, tees):
    for text in across(f"{line} // {ONE_TEE}"), down(*PLAIN, above=line):
        course, _, _ = to_build(text)
        assert (course.title, *figures(course)) == (title, tees, 71.2, 128)


@pytest.mark.parametrize(
    "text",
    [
        across("Hole,{hole} // Blue 72.1/131,{blue} // White 70.5/124,{white} // Par,{par}"),
        across("Hole,{hole} // Blue (M) 72.1/131,{blue} // White tees (CR 70.5 SR 124),{white} // Par,{par}"),
        across("Hole,{hole},Rating,Slope // Blue,{blue},72.1,131 // White,{white},70.5,124 // Par,{par}"),
        across("Hole,{hole} // Blue,{blue},72.1/131 // White,{white},70.5/124 // Par,{par}"),
        across("Tee,Slope,CR,{hole} // Blue,131,72.1,{blue} // White,124,70.5,{white} // Par,,,{par}"),
        across("Hole,{hole} // Blue,{blue} // Rating,72.1/131 // White,{white} // Rating,70.5/124 // Par,{par}"),
        across("Hole,{hole} // Blue,{blue} // White,{white} // Par,{par} // Tees,CR,Slope // Blue,72.1,131")
        + "White,70.5,124\n",
        down("Hole,Par,Blue 72.1/131,White 70.5/124", TEES[1]),
        down(*TEES, below="Rating,,72.1,70.5 // Slope,,131,124"),
        down(*TEES, above="Rating: Blue 72.1 White 70.5 // Slope: Blue 131 White 124"),
        down(TEES[0] + ",White Rating,White Slope,Blue Rating,Blue Slope", TEES[1] + ",70.5,124,72.1,131"),
        down("Hole,Par,Blue,Rating,Slope,White,Rating,Slope", "{hole},{par},{blue},72.1,131,{white},70.5,124"),
    ],
)
def test_each_tee_brings_its_own_figures_and_keeps_them(text):
    for expected in ("Blue", 72.1, 131), ("White", 70.5, 124):
        course, _, _ = to_build(text, f"{expected[0]}=yards")
        again = qp.load_course(course.to_frames())
        assert figures(course) == figures(again) == expected
    with pytest.raises(qp.InputError, match="several tees") as refusal:
        to_build(text)
    assert len(refusal.value.faults) == 1


def test_another_cards_rating_is_never_taken():
    path = written(across(f"North 71.2/128 // {ONE_TEE} // South // {ONE_TEE}"))
    assert [qp.load_course(path, where=f"card={card}").rating for card in (1, 2)] == [71.2, None]


def test_tees_may_be_rows():
    blue = down("hole,tees,par,yards,rating", "{hole},Blue,{par},{blue},72.1")
    path = written(blue + down("", "{hole},White,{par},{white},70.5"))
    assert figures(qp.load_course(path, where="tees=White")) == ("White", 70.5, None)
    with pytest.raises(qp.InputError, match="tees"):
        qp.load_course(path)


def test_another_tees_rating_is_never_taken():
    course, _, notices = to_build(down(*TEES, above="Blue 72.1/131"), "White=yards")
    assert figures(course) == ("White", None, None)
    assert "72.1" in notices
    saved = to_build(down(*TEES, above="Blue 72.1/131"), "Blue=yards")[0].to_frames()
    other = qp.load_course(saved, column="White=yards")
    assert figures(other) == figures(qp.load_course(other.to_frames())) == ("White", None, None)


def flags(text, *columns):
    """Return the cause of a refusal, and the columns with those of its way out."""
    with pytest.raises(qp.InputError) as refusal:
        to_build(text, *columns)
    fault = refusal.value.faults[0]
    return fault.cause, (*columns, *(f"{pick.heading}={pick.value}" for pick in fault.way_out))


@pytest.mark.parametrize(
    "text", [down(*TEES, above="CR 70.5 Slope 124"), down(TEES[0] + ",CR,Slope", TEES[1], first=",70.5,124")]
)
def test_one_rating_beside_several_tees_must_be_confirmed(text):
    cause, columns = flags(text, "White=yards")
    assert "which tees" in cause
    assert figures(to_build(text, *columns)[0]) == ("White", 70.5, 124)


BOTH = 'Hole,{hole} // "Blue (M 72.1/131, W 77.9/140)",{blue} // Red (W 70.2/121),{red} // Par,{par}'
INDEXES = " // Men's Hcp,{men} // Ladies' Hcp,{women}"


def test_mens_and_womens_figures_are_refused_where_nothing_chooses():
    text = across(BOTH + INDEXES)
    cause, columns = flags(text, "Blue=yards")
    assert "a men's and a women's" in cause
    for chosen, expected in (columns, (72.1, 131, MEN)), (("Blue=yards", "women's rating=rating"), (77.9, 140, WOMEN)):
        course, _, _ = to_build(text, *chosen)
        assert (course.rating, course.slope, indexes(course)) == expected


@pytest.mark.parametrize(
    ("rows", "columns", "expected", "said"),
    [
        (BOTH + INDEXES, ["Red=yards"], (70.2, WOMEN), "the women's"),
        (BOTH + INDEXES + " // Ladies' Par,{par}", ["Blue=yards"], (72.1, MEN), "the men's, to go with Par"),
        (BOTH + INDEXES + " // Ladies' Par,{par}", ["Blue=yards", "Ladies' Par=par"], (77.9, WOMEN), "the women's"),
        ("Hole,{hole} // White,{white} // Red,{red} // Par,{par}" + INDEXES, ["White=yards"], (None, MEN), "White"),
        (ONE_TEE + " // Handicap,{men} // Ladies Handicap,{women}", [], (None, MEN), "Ladies Handicap"),
        (
            "Hole,{hole} // Men,{white} // Ladies,{red} // Par,{par} // Men's SSS 71 // Ladies' SSS 73" + INDEXES,
            ["Ladies=yards"],
            (73, WOMEN),
            "the Ladies tees",
        ),
        (
            "Hole,{hole} // Gold,{white} // Handicap,{men} // Par,{par} // Green,{red} // Handicap,{women}",
            ["Green=yards"],
            (None, WOMEN),
            "Not used",
        ),
        (
            "Hole,{hole},CR,Slope,CR,Slope // Yards,{white},70.5,124,76.0,135 // Men's Par,{par}" + INDEXES,
            [],
            (70.5, MEN),
            "the men's",
        ),
    ],
)
def test_the_figures_go_with_the_par_and_tees_in_use(rows, columns, expected, said):
    course, _, notices = to_build(across(rows), *columns)
    assert (course.rating, indexes(course)) == expected
    assert said in notices


def test_a_saved_choice_is_not_made_again():
    text = down("Hole,Par,Red,Men's SI,Ladies SI", "{hole},{par},{red},{men},{women}")
    course, _, _ = to_build(text, "Red=yards", "Men's SI=stroke index")
    assert indexes(qp.load_course(course.to_frames())) == MEN


@pytest.mark.parametrize(("line", "rating", "is_halved"), [("71.3/128", 35.65, True), ("35.6/128", 35.6, False)])
def test_a_nine_has_half_of_an_18_hole_rating(line, rating, is_halved):
    course, _, notices = to_build(across(f"{line} // {ONE_TEE} // SI,{{men}}", holes=9))
    assert (course.rating, course.slope, indexes(course)) == (rating, 128, MEN[:9])
    assert ("halved" in notices) == is_halved
    assert qp.load_course(course.to_frames()) == course


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (across(ONE_TEE + " // Rating,71.2 // Slope,156"), 5, '"156" is out of range: it must be from 55 to 155'),
        (down("Hole,Par,Yards,Rating,Slope", PLAIN[1], first=",71.2,54"), 2, "from 55 to 155"),
        (across("Rating 71.2 Slope 1280 // " + ONE_TEE), 1, "from 55 to 155"),
        (across("Slope 128 // " + ONE_TEE), 1, "without the course rating"),
        (across("Rating 17.2 // " + ONE_TEE), 1, "does not fit 18 holes of par 72"),
        (across("Rating 35.6 // " + ONE_TEE), 1, "does not fit 18 holes of par 72"),
        (across("Rating 71.2 // Rating 70.2 // " + ONE_TEE), 2, "a course has one"),
        (down("Hole,Par,Yards,Rating", PLAIN[1], first=",good"), 2, "not a number"),
        (across(ONE_TEE + " // SI,{men}").replace("SI,7,3", "SI,7,7"), 4, "7 is repeated: holes 1 and 2"),
        (across(ONE_TEE + " // SI,{men}").replace("SI,7,3", "SI,7,"), 4, "hole 2 has no stroke index"),
        (down("Hole,Par,Yards,SI", PLAIN[1] + ",{men}").replace(",18\n", ",19\n"), 17, "from 1 to 18"),
    ],
)
def test_bad_figures_are_not_built_on_and_still_open(text, row, cause):
    with pytest.raises(qp.InputError) as refusal:
        to_build(text)
    (fault,) = refusal.value.faults
    assert fault.row == row
    assert cause in fault.cause
    assert cause in messages(qp.load_course(written(text)))


def test_a_slope_needs_the_rating_of_its_own_tees():
    with pytest.raises(qp.InputError, match="without the course rating"):
        to_build(down(*TEES, below="Rating,,,70.5 // Slope,,131,124"), "Blue=yards")


def test_other_numbers_on_a_card_are_no_ratings():
    above = "Oak Hill // Played 12/10/2024 at 10.30 // Members 25.50 // Driving average 251"
    course, averages, _ = to_build(down(*PLAIN, above=above))
    assert (course.title, *figures(course), averages) == ("Oak Hill", "", None, None, None)


def test_a_figure_that_is_asked_for_must_be_there():
    with pytest.raises(qp.InputError, match="no column or figure"):
        to_build(down(*PLAIN, above="Men 71.2/128"), "women's rating=rating")


def test_a_frames_row_numbers_are_no_stroke_index():
    frame = qp.load_course("example").to_frames()["holes"].reset_index()
    assert indexes(to_build(frame.to_csv(index=False))[0]) == [None] * 18


@pytest.mark.parametrize(
    "own",
    [
        {"stroke index": "1", "rating": "***", "slope": "uphill", "tees": ["a", "b"] * 9},
        {"Rating": range(18), "Slope": "128", "Handicap": "3"},
    ],
)
def test_a_stored_course_keeps_own_columns_of_the_same_headings(own):
    frames = qp.load_course("example").to_frames()
    frames["holes"] = frames["holes"].assign(**own)
    course = qp.load_course(frames)
    saved = course.to_frames()["holes"]
    assert course == qp.load_course("example")
    assert saved[list(own)].equals(frames["holes"][list(own)].astype(str))
    assert saved.columns.is_unique
    assert all(heading in messages(course) for heading in own)
    assert course_from(course_content(course), "saved").holes[0].extras == course.holes[0].extras


def test_sound_own_columns_become_the_courses_and_are_saved_once():
    frames = qp.load_course("example").to_frames()
    plain = set(frames["holes"])
    frames["holes"] = frames["holes"].assign(Handicap=MEN, Rating=71.2, Slope=128, Tees="Blue")
    course = course_from(course_content(qp.load_course(frames)), "saved")
    assert (indexes(course), *figures(course)) == (MEN, "Blue", 71.2, 128)
    assert sorted(course.to_frames()["holes"]) == sorted([*plain, "stroke index", "tees", "rating", "slope"])


def test_a_design_needs_no_lengths_beside_a_rating():
    text = across("SSS 71 // Hole,{hole} // Par,{par}")
    assert to_build(text)[0].rating == 71
    with pytest.raises(qp.InputError, match="no column yards"):
        to_build(text, to_design=False)


def test_validate_gives_a_cards_figures():
    path = written(across("Hole,{hole} // White,{white} // Par,{par} // Rating,70.5 // Slope,124"))
    read = qp.validate(file=path)
    assert (read.kind, *figures(read)) == ("holes", "White", 70.5, 124)
    assert "Course: tees White, rating 70.5, slope 124." in str(read)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"slope": 128}, "without the course rating"),
        ({"rating": 70, "slope": 156}, "from 55 to 155"),
        ({"rating": 35.5}, "does not fit"),
        ({"rating": float("nan")}, "must be a number"),
    ],
)
def test_a_course_refuses_unsound_ratings(changes, cause):
    with pytest.raises(qp.InputError, match=cause):
        replace(qp.load_course("example"), **changes)


@pytest.mark.parametrize(("numbers", "cause"), [([1, 1], "repeated"), ([1, None], "no stroke"), ([1, 19], "1 to 18")])
def test_a_course_refuses_an_unsound_stroke_index(numbers, cause):
    holes = [replace(hole, stroke_index=index) for hole, index in zip(qp.load_course("example").holes, numbers)]
    with pytest.raises(qp.InputError, match=cause):
        qp.Course("two", holes)
