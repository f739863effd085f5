from allauth.account import app_settings
from allauth.core.internal.ratelimit import parse_rates

from tests.pages import link_in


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


def test_the_download_is_a_file_for_a_player_and_an_explanation_for_anyone_else(alice, guest):
    link = link_in(guest.page("/privacy/"), "Download all my data")
    file = alice.client.get(link)
    assert file["Content-Disposition"].startswith("attachment")
    assert file.json() == alice.get("me/export/").json()
    assert "Nothing is stored for this browser" in guest.client.get(link, follow=True).text
    assert guest.get("me/export/").json() == {"player": None}
