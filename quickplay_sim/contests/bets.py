"""The terms of a bet on one round, and which of them go together."""

from dataclasses import dataclass
from fractions import Fraction

from quickplay_sim.contests.engine import Contest
from quickplay_sim.contests.formats.base import Format
from quickplay_sim.contests.formats.match_play import MatchPlay
from quickplay_sim.contests.formats.nassau import Nassau
from quickplay_sim.contests.formats.skins import Skins
from quickplay_sim.contests.formats.totals import Totals
from quickplay_sim.domain import given
from quickplay_sim.domain.choices import Scoring, Ties
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.records import PICKED_UP
from quickplay_sim.domain.text import counted

MOST_GOLFERS = 6
_BALLS = {2: "two-ball", 3: "three-ball"}


@dataclass(frozen=True)
class Bet:
    names: tuple[str, ...]
    scoring: Scoring = Scoring.STROKE
    four_ball: bool = False
    presses: bool = False
    no_carry: bool = False
    chosen_ties: Ties | None = None
    prices: tuple[float, ...] = ()  # decimal, for the golfers in order
    stake: Fraction = Fraction(1)

    def __post_init__(self) -> None:
        self._check_golfers(len(self.names))
        scoring = self.scoring.in_words
        if self.presses and self.scoring is not Scoring.NASSAU:
            raise InputError(f"presses are for a Nassau, and this is {scoring}")
        if self.no_carry and self.scoring is not Scoring.SKINS:
            raise InputError(f"only skins are carried, and this is {scoring}")
        if not self.has_one_winner and (self.prices or self.chosen_ties):
            what = "a price" if self.prices else "a rule for ties"
            raise InputError(f"{what} is for a bet with one winner, and {scoring} is several bets")
        if self.chosen_ties is Ties.EXTRA_HOLES and self.scoring is not Scoring.MATCH:
            raise given.refusal("outside match play, the rule for ties", "push or dead-heat or lose", self.chosen_ties)
        if len(self.prices) > len(self.names):
            raise InputError(f"{len(self.prices)} prices were given for {len(self.names)} golfers")

    def _check_golfers(self, golfers: int) -> None:
        if self.four_ball and golfers != 4:
            raise InputError(f"a four-ball takes four different golfers, two against two, not {golfers}")
        if self.scoring in (Scoring.MATCH, Scoring.NASSAU) and len(self.side_names) != 2:
            what = "match play" if self.scoring is Scoring.MATCH else "a Nassau"
            raise InputError(f"{what} takes two different golfers, or four in a four-ball, not {golfers}")
        if not 2 <= golfers <= MOST_GOLFERS:
            raise InputError(f"{self.scoring.in_words} takes two to six different golfers, not {golfers}")

    def require_fit(self, contest: Contest) -> None:
        """Refuse holes that do not suit the bet, and any on which it cannot do without a score."""
        if self.scoring is Scoring.NASSAU and len(contest.holes) % 2:
            holes = counted(len(contest.holes), "hole")
            cause = f"a Nassau needs two equal halves, and this is on {holes}, an odd number"
            raise InputError(f"{cause}: leave one out, or choose match play")
        if self.scoring is not Scoring.STROKE:
            return
        for side, name in enumerate(self.side_names):
            cards = [scores for scores, own in zip(contest.entered, contest.side_of) if own == side]
            for hole, scores in zip(contest.holes, zip(*cards)):
                if min(scores) == PICKED_UP:
                    raise InputError(f"{name} picked up on hole {hole.number}, and stroke play needs a score on each")

    @property
    def side_names(self) -> list[str]:
        if self.four_ball:
            return [" and ".join(self.names[:2]), " and ".join(self.names[2:])]
        return list(self.names)

    @property
    def has_one_winner(self) -> bool:
        return self.scoring not in (Scoring.NASSAU, Scoring.SKINS)

    @property
    def is_stroke_play_singles(self) -> bool:
        """Whether only the golfers' totals count, so that it does not matter where strokes fall."""
        return self.scoring is Scoring.STROKE and not self.four_ball

    @property
    def ties(self) -> Ties | None:
        if self.chosen_ties or not self.has_one_winner:
            return self.chosen_ties
        return Ties.PUSH if len(self.side_names) == 2 else Ties.DEAD_HEAT

    @property
    def name(self) -> str:
        if self.scoring is Scoring.STROKE and len(self.names) in _BALLS:
            return _BALLS[len(self.names)]
        name = f"four-ball {self.scoring.in_words}" if self.four_ball else self.scoring.in_words
        if self.presses:
            return f"{name} with presses"
        return f"{name} with no carrying" if self.no_carry else name

    @property
    def format(self) -> Format:
        match self.scoring:
            case Scoring.MATCH:
                return MatchPlay(extra_holes=self.ties is Ties.EXTRA_HOLES)
            case Scoring.NASSAU:
                return Nassau(self.presses)
            case Scoring.SKINS:
                return Skins(carries=not self.no_carry)
        return Totals(self.scoring)
