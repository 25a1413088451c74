"""One season: its events, the standings and the money list."""

from quickplay_sim.contests.events.result import TournamentResult
from quickplay_sim.contests.seasons.result import SeasonResult
from quickplay_sim.contests.seasons.season import Season
from quickplay_sim.domain.text import counted, listed
from quickplay_sim.views import tournament
from quickplay_sim.views.blocks import Block, Lines, TextTable, show, to_par
from quickplay_sim.views.terms import Terms

LEADERS = 20


def held_back_text(season: Season) -> str:
    waiting = season.fixtures[season.done].name
    return f"The results of {counted(season.held_back, 'later event')} are kept, and count once {waiting} is finished."


def _sentences(result: SeasonResult) -> list[str]:
    season = result.season
    sentences = []
    if season.done:
        when = f"After {season.done} of {counted(len(season.fixtures), 'event')},"
        if season.finished:
            when = "The season is over."
        head = "heads" if len(result.leaders) == 1 else "head"
        points = result.standings["points"][0]
        sentences.append(f"{when} {listed(result.leaders, 6)} {head} the points with {points:,.1f}.")
    if not season.finished:
        fixture = season.fixtures[season.done]
        event = f"{fixture.name}, at {fixture.event.field.course.title}"
        if result.current:
            sentences += [f"Event {season.done + 1} is {event}.", result.current.summary]
        elif fixture.event.has_begun:
            sentences.append(f"{event}, is not finished.")
        else:
            sentences.append(f"Next is {event}.")
    if season.held_back:
        sentences.append(held_back_text(season))
    if result.saved:
        sentences.append(f"Saved to {result.saved}.")
    return sentences


def summary(result: SeasonResult) -> str:
    return " ".join(_sentences(result))


def money_format(season: Season) -> str:
    """Return the format of money, which shows cents only if every purse is small."""
    return ",.0f" if max(each.purse for each in season.fixtures) >= 10_000 else ",.2f"


def _events(result: SeasonResult) -> TextTable:
    events = result.events.assign(to_par=result.events["to_par"].map(to_par))
    played = [fixture.event for fixture in result.season.fixtures[: len(events)]]
    events["course"] = [event.field.course.title for event in played]
    if not all(event.rules.is_gross_stroke_play for event in played):
        scores = [tournament.score_text(event, event.total(event.leaders[0]), event.rules.rounds) for event in played]
        events = events.drop(columns="to_par").assign(format=[event.rules.format for event in played], score=scores)
    columns = {
        "event": ("Event", ""),
        "course": ("Course", ""),
        "week": ("Week", ""),
        "format": ("Format", ""),
        "winner": ("Winner", ""),
        "score": ("Score", ">"),
        "to_par": ("To par", ">"),
        "cut_line": ("Cut", "d"),
        "purse": ("Purse", money_format(result.season)),
        "paid": ("Paid", money_format(result.season)),
    }
    unused = [name for name in ("week", "cut_line") if result.events[name].isna().all()]
    if not events["paid"].any():
        unused += ["purse", "paid"]
    return show(events.drop(columns=unused), columns)


def _leaders(result: SeasonResult, place: str, title: str) -> TextTable:
    table = result.standings.sort_values(place, kind="stable", ignore_index=True)
    table = table[(table.index < LEADERS) | table["golfer"].isin(result.season.table_golfers)]
    columns = {
        place: ("Place", "d"),
        "golfer": ("Golfer", ""),
        "starts": ("Starts", "d"),
        "wins": ("Wins", "d"),
        "top10": ("Top 10", "d"),
        "points": ("Points", ",.1f"),
        "money": ("Money", money_format(result.season)),
    }
    return show(table if table["money"].any() else table.drop(columns="money"), columns, title)


def blocks(result: SeasonResult, terms: Terms) -> list[Block]:
    sharing_first = f"give {terms.argument('schedule')} again, with yes in a column share first"
    ways = tournament.ways_on(result.current.event, terms, sharing_first) if result.current else []
    shown: list[Block] = [Lines((*_sentences(result), *ways))]
    if result.just_entered is not None and result.just_entered < result.season.done:
        fixture = result.season.fixtures[result.just_entered]
        shown.append(tournament.leaders(TournamentResult(event=fixture.event), fixture.name))
    if result.current and result.current.event.has_begun:
        shown.append(tournament.leaders(result.current))
    if result.events.empty:
        return shown
    shown += [_events(result), _leaders(result, "place", "Standings")]
    if result.standings["money"].any() and not result.standings["money_place"].is_monotonic_increasing:
        shown.append(_leaders(result, "money_place", "Money list"))
    if len(result.standings) > LEADERS:
        shown.append(f"For all {len(result.standings):,} golfers: {terms.whole_table}.")
    return shown
