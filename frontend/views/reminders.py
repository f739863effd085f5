from datetime import datetime, time, timedelta
from uuid import NAMESPACE_URL, uuid5

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.identity import ensure_cookies
from core.errors import Refusal
from frontend.calendars import calendar_download
from games import days

USUAL_HOUR = 8


class NoSuchHour(Refusal):
    code, status = "invalid", 400


class HourForm(forms.Form):
    hour = forms.IntegerField(min_value=0, max_value=23)


@require_safe
@never_cache
def reminders(request: HttpRequest) -> HttpResponse:
    ensure_cookies(request)
    return render(request, "reminders.html", {"usual_hour": USUAL_HOUR})


@require_safe
def calendar_file(request: HttpRequest) -> HttpResponse:
    """A daily event with no zone, which a calendar keeps at that hour wherever its owner is."""
    form = HourForm(request.GET or {"hour": USUAL_HOUR})
    if not form.is_valid():
        raise NoSuchHour(_("A reminder’s hour is a whole number from 0 to 23."))
    now, link = timezone.now(), request.build_absolute_uri(reverse("today"))
    about = {
        "uid": str(uuid5(NAMESPACE_URL, link)),
        "dtstamp": now,
        "dtstart": datetime.combine(days.day_at(now), time(form.cleaned_data["hour"])),
        "duration": timedelta(minutes=5),
        "rrule": {"freq": "daily"},
        "summary": str(_("Today’s Tens")),
        "description": link,
        "url": link,
    }
    return calendar_download("tens.ics", [about])
