"""What a user should know, as a code and its data. `views/notices.py` has the words for each door."""

from collections.abc import Iterable
from enum import auto
from typing import Any

from quickplay_sim.domain.choices import Choice


class Code(Choice):
    """A result's notices. Codes are released, and docs/results.md lists them."""

    # Reading and saving files
    NOT_USED = auto()
    ROWS_LEFT_OUT = auto()
    READ_AS = auto()
    CAPTION_GUESSED = auto()
    HIDDEN_SHEET_USED = auto()
    ENCODING_GUESSED = auto()
    DAMAGED_TEXT = auto()
    SUMS_DISAGREE = auto()
    COPY_KEPT = auto()
    HOLE_CARDS_KEPT = auto()
    # Arguments
    GIVEN_TWICE = auto()
    ARGUMENT_NOT_USED = auto()
    SHIPPED_NAME_WINS = auto()
    # Cards
    FOREIGN_CARDS = auto()
    READINGS_UNREACHED = auto()
    MIXED_SCALES = auto()
    OUT_OF_ORDER = auto()
    FAR_READING = auto()
    READING_OUT_OF_ORDER = auto()
    NO_HOLE_CARDS = auto()
    NO_CARDS_TO_PRINT = auto()
    MISSING_FONT = auto()
    # Recorded scores
    CONDITIONS_MAY_BE_LOST = auto()
    OWN_CONDITIONS_COUNT = auto()
    UNMATCHED_GOLFERS = auto()
    PLAYOFF_LEFT_OUT = auto()
    REPEATED_SCORECARDS = auto()
    OTHER_COURSE_NAMED = auto()
    SEVERAL_COURSES = auto()
    EVENTS_POOLED = auto()
    HOLES_TAKEN_IN_ORDER = auto()
    ODD_COUNTS = auto()
    # Checking
    RATINGS_NOT_JUDGED = auto()
    # Calibrating and rating
    CARDS_DO_NOT_COVER = auto()
    CARDS_RUN_THE_OTHER_WAY = auto()
    OTHER_END_SCORES_BETTER = auto()
    NO_RATING_FITS = auto()
    NO_ROUNDS_RECORDED = auto()
    LONGER_CARDS = auto()
    # Designing and mending
    CONDITIONS_FROM_LIKE = auto()
    SOME_AVERAGES_MISSING = auto()
    TARGET_MISSED = auto()
    UNLIKE = auto()
    RATING_MISSED = auto()
    NOTHING_TO_MEND = auto()
    NOT_MENDED = auto()
    MORE_THAN_HOLES = auto()
    MORE_THAN_CELLS = auto()
    # Building
    LAYOUT_MISSED = auto()
    DRIVING_MISSED = auto()
    BEYOND_CARDS = auto()
    TOO_FEW_ROUNDS = auto()
    STATISTICS_UNMATCHED = auto()
    COURSE_ASSUMED = auto()
    FIGURES_NOT_SHOWN = auto()
    FIGURES_DISAGREE = auto()
    AVERAGES_NOT_USED = auto()
    OTHER_FIELD = auto()
    # Events
    GUESTS_ENTERED = auto()
    GUESTS_PLAY_AS_AVERAGE = auto()
    STARTS_AFRESH = auto()
    SAVED_CARDS_USED = auto()
    EVENT_NOT_SAVED = auto()
    CORRECTED = auto()
    WITHDRAWN_BY_SCORECARD = auto()
    ALREADY_ENTERED = auto()
    NO_CUT_IN_SHORT_EVENT = auto()
    ALLOWANCE_NOT_USED = auto()
    SAVED_SEASON_USED = auto()
    NO_NEW_EVENT = auto()
    ENTRANTS_UPDATED = auto()
    SAVED_EVENTS_KEPT = auto()
    SAVED_GOLFERS_KEPT = auto()
    SEASON_NOT_SAVED = auto()
    # Handicaps and bets on golf
    HANDICAPS_NOT_USED = auto()
    NO_COURSE_RATING = auto()
    NO_STROKE_INDEX = auto()
    DISTRIBUTION_SIMULATED = auto()
    NOT_PRICED = auto()
    EXTRA_HOLES_NOT_USED = auto()
    # The betting game
    SHORT_HAND = auto()
    HANDS_FROM_SEED = auto()
    FEW_EVENINGS = auto()


class Notice:
    """Something to know about a result.

    Attributes
    ----------
    code : str
        What it is about, such as ``"not_used"``. Test this in a program: the words may change.
    message : str
        The same in a sentence, which names arguments as Python has them.
    """

    def __init__(self, code: Code, **data: Any) -> None:
        self.code = code
        self.data = data

    @property
    def message(self) -> str:
        from quickplay_sim.views.notices import message

        return message(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notice) and (self.code, self.data) == (other.code, other.data)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Notice({self.code!r}, {self.message!r})"


def once_each(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    return tuple(dict.fromkeys(notices))
