"""Calendar files."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from icalendar import Alarm, Calendar, Event


def calendar_download(name: str, events: Iterable[Mapping[str, Any]]) -> HttpResponse:
    """Each event is given by its iCalendar properties, and gets an alarm at its start."""
    calendar = _with(Calendar(), {"prodid": "-//Tens//Calendar//EN", "version": "2.0"})
    for about in events:
        alarm = {"action": "DISPLAY", "description": about["summary"], "trigger": timedelta(0)}
        event = _with(Event(), {**about, "transp": "TRANSPARENT"})
        event.add_component(_with(Alarm(), alarm))
        calendar.add_component(event)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)


def _with(part: Any, properties: Mapping[str, Any]) -> Any:
    for name, value in properties.items():
        part.add(name, value)
    return part
