"""Which event of a season a scorecard's date or week names."""

from collections.abc import Mapping

from quickplay_sim.domain.text import fold, quoted
from quickplay_sim.files.reading.scores.days import readings
from quickplay_sim.files.reading.table import Table


def events_by_day(table: Table, event_dates: Mapping[str, str]) -> dict[str, str]:
    """Return the event of each date or week in the rows that name no event, or nothing if the schedule has none."""
    given = dict.fromkeys(row.text("date") for row in table.rows if row.text("date") and not row.text("event"))
    if not given:
        return {}
    scheduled = {event: readings(date) for event, date in event_dates.items() if date}
    events = {}
    for day in given:
        names = (fold(day), fold(f"{table.title('date')} {day}"))  # a 2 under Week names the event Week 2
        meant = [event for event, date in event_dates.items() if fold(event) in names or date == day]
        if not meant:
            own = readings(day)
            meant = [event for event, dates in scheduled.items() if dates & own]
        if len(meant) == 1:
            events[day] = meant[0]
    named = set(events.values())
    if len(named) == 1:  # the other days are its other rounds
        return dict.fromkeys(given, named.pop())
    if named and (others := [day for day in given if day not in events]):
        raise table.refusal(f"{quoted(others[0])} names no one event of the season: give the scorecards a column event")
    return events
