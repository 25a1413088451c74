"""Fixed choices. Each member is also the string that users type and that JSON holds."""

from enum import StrEnum


class Choice(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def names(cls) -> list[str]:
        return [member.value for member in cls]


class GameName(Choice):
    QUICK_PLAY = "quickplay"
    SHOTS = "shots"


class Verdict(Choice):
    EQUIVALENT = "equivalent"
    DIFFERENT = "different"
    UNDECIDED = "undecided"


class BestEnd(Choice):
    """The end of the readings that scores best."""

    LOW = "low"
    HIGH = "high"

    @property
    def sign(self) -> int:
        """1 if scores rise with the readings, and -1 if they fall."""
        return 1 if self is BestEnd.LOW else -1

    @property
    def opposite(self) -> "BestEnd":
        return BestEnd.HIGH if self is BestEnd.LOW else BestEnd.LOW


class Scoring(Choice):
    """What decides a bet or an event."""

    STROKE = "stroke"
    MATCH = "match"
    NASSAU = "nassau"
    SKINS = "skins"
    STABLEFORD = "stableford"
    MODIFIED_STABLEFORD = "modified-stableford"

    @property
    def is_by_holes(self) -> bool:
        """Whether holes are won and lost, and not added up."""
        return self in (Scoring.MATCH, Scoring.NASSAU, Scoring.SKINS)

    @property
    def is_by_points(self) -> bool:
        return self in (Scoring.STABLEFORD, Scoring.MODIFIED_STABLEFORD)

    @property
    def in_words(self) -> str:
        if self in (Scoring.STROKE, Scoring.MATCH):
            return f"{self} play"
        return self.replace("-", " ").replace("nassau", "Nassau").replace("stableford", "Stableford")


class Ties(Choice):
    """What a tie does to a match bet."""

    PUSH = "push"
    DEAD_HEAT = "dead-heat"
    LOSE = "lose"
    EXTRA_HOLES = "extra-holes"


class CardFee(Choice):
    FLAT = "flat"  # every discard costs 1X
    RISING = "rising"  # discards cost 1X to 4X


class PaperSize(Choice):
    LETTER = "letter"
    A4 = "a4"


class PrintedPart(Choice):
    GOLFERS = "golfers"
    HOLES = "holes"
    CONDITIONS = "conditions"
    CHARTS = "charts"
    SCORESHEET = "scoresheet"
    BOARD = "board"  # the betting game's, which is printed only when it is named


class TemplateKind(Choice):
    GOLFERS = "golfers"
    COURSE = "course"
    SHOTS = "shots"
    SCORECARDS = "scorecards"
