from allauth.account import app_settings
from allauth.core.internal.ratelimit import parse_rates


def test_the_privacy_page_gives_the_time_that_counts_are_kept(guest):
    page = guest.page("/privacy/")
    seconds = {
        action: max((rate.duration for rate in parse_rates(rates)), default=0)
        for action, rates in app_settings.RATE_LIMITS.items()
    }
    assert "of sign-ups for an hour" in page
    assert seconds.pop("signup") == 60 * 60
    assert "counted for up to ten minutes" in page
    assert max(seconds.values()) == 10 * 60
