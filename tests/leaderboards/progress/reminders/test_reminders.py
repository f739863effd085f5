import json

import pytest
from icalendar import Calendar

from accounts.services import players
from leaderboards.progress.reminders import push
from leaderboards.progress.reminders.models import Subscription
from leaderboards.progress.reminders.tasks import send_reminders
from tests.callers import NEW_PASSWORD, PASSWORD, Caller, at_once, ban, error_of
from tests.history import challenge_on
from tests.push_service import ANY_LOOPBACK_PORT, Browser, PushService
from tests.racing import Room
from tests.translations import speaking, translate

WISHES = {"hour": 15, "zone": "Europe/Paris"}


@pytest.fixture
def service(settings):
    settings.PUSH_SERVICES = [ANY_LOOPBACK_PORT]
    with PushService() as service:
        yield service


def subscribe(caller, service, **wishes):
    browser = service.new_browser(caller.get("me/reminders/").json()["public_key"])
    reply = caller.post("me/reminders/", WISHES | wishes | browser.subscription)
    assert reply.status_code == 200, reply.text
    return browser


def send_at(clock, moment):
    clock.set(moment)
    challenge_on(clock.now.date())
    send_reminders()


def test_one_comes_at_the_players_own_hour_on_each_of_their_browsers(guest, service, clock):
    phone, laptop = subscribe(guest, service), subscribe(guest, service)
    send_at(clock, "2027-01-01T13:59:59")
    assert phone.messages == []
    for moment in ("2027-01-01T14:00", "2027-01-01T14:01"):
        send_at(clock, moment)
    [message] = phone.messages
    assert (message["title"], message["path"]) == ("Today’s Tens is ready", "/daily/tens/")
    assert laptop.messages == phone.messages


def test_each_browser_is_told_in_its_readers_language(guest, alice, service, clock, monkeypatch):
    for language in ("de", "fr"):
        words = {"Today’s %(game)s is ready": "%(game)s!", "game\x04Tens": language}
        translate(monkeypatch, language, words)
    english, german = subscribe(guest, service), subscribe(speaking(guest, "de"), service)
    elsewhere = subscribe(speaking(Caller("alice"), "de"), service)
    alice.post("me/language/", {"language": "fr"})
    changed = Caller()
    in_french = subscribe(changed, service)
    changed.post("me/language/", {"language": "fr"})
    send_at(clock, "2027-01-01T14:00")
    titles = [each.messages[0]["title"] for each in (english, german, elsewhere, in_french)]
    assert titles == ["Today’s Tens is ready", "de!", "fr!", "fr!"]


def test_there_is_none_once_they_have_played_and_one_again_the_next_day(alice, service, clock):
    browser = subscribe(alice, service)
    alice.start("nines")
    send_at(clock, "2027-01-01T14:00")
    assert browser.messages == []
    send_at(clock, "2027-01-02T14:00")
    assert len(browser.messages) == 1


def test_changing_the_hour_or_switching_off_and_on_gives_no_second_one(alice, service, clock):
    subscribe(alice, service)
    send_at(clock, "2027-01-01T14:00")
    assert alice.delete("me/reminders/").json()["endpoints"] == []
    browser = subscribe(alice, service, hour=18)
    send_at(clock, "2027-01-01T17:00")
    assert browser.messages == []


def test_the_hour_holds_when_the_clocks_change(alice, service, clock):
    clock.set("2027-03-27T15:00")
    browser = subscribe(alice, service, zone="europe/paris")
    send_at(clock, "2027-03-28T13:00")
    assert len(browser.messages) == 1


def test_none_is_sent_hours_late_or_to_the_banned(alice, bob, service, clock):
    late, banned = subscribe(alice, service), subscribe(bob, service, hour=18)
    ban(bob.player)
    send_at(clock, "2027-01-01T17:00")
    assert late.messages == banned.messages == []


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_one(alice, service, clock):
    browser = subscribe(alice, service)
    clock.set("2027-01-01T14:00")
    at_once(send_reminders, send_reminders)
    assert len(browser.messages) == 1


def test_an_answered_challenge_is_told_to_those_who_asked(alice, bob, guest, service, clock):
    wanting = [subscribe(each, service, hour=None, about_challenges=True) for each in (alice, bob)]
    not_wanting = subscribe(guest, service)
    room = Room.open(clock, alice, live=False)
    for racer in (alice, guest, bob):
        room.do(racer, "start")
        room.finish(racer).settle()
    send_reminders()
    send_reminders()
    assert [message["path"] for message in wanting[0].messages] == [f"/races/{room.id}/result/"]
    assert wanting[1].messages == not_wanting.messages == []


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (500, 1), (307, 1)])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(
    alice, bob, service, clock, status, kept
):
    subscribe(alice, service).status = status
    other = subscribe(bob, service)
    send_at(clock, "2027-01-01T14:00")
    assert len(alice.get("me/reminders/").json()["endpoints"]) == kept
    assert len(other.messages) == 1
    assert "/elsewhere" not in service.paths


def test_only_the_browsers_own_services_are_accepted():
    known = [
        "https://fcm.googleapis.com/fcm/send/a-b:C_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=Aw%2bd",
    ]
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.com/a",
        "https://fcm.googleapis.com@example.com/a",
        "https://example.com/.push.apple.com/a",
        "https://example.com\\.notify.windows.com/a",
        "https://fcm.googleapis.com/a\nb",
    ]
    assert list(filter(push.is_push_service, known + others)) == known


def test_an_address_that_a_caller_names_is_refused_and_never_posted_to(
    alice, service, settings, clock
):
    stored = subscribe(alice, service)
    settings.PUSH_SERVICES = [r"https://push\.example"]
    refused = alice.post("me/reminders/", WISHES | stored.subscription)
    assert error_of(refused) == (400, "invalid")
    send_at(clock, "2027-01-01T14:00")
    assert service.paths == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"hour": 24},
        {"zone": "Mars/Olympus"},
        {"keys": {"p256dh": "AAAA", "auth": "AAAA"}},
        {"keys": {"p256dh": "é", "auth": "é"}},
    ],
)
def test_bad_wishes_name_their_cause(alice, service, wrong):
    sound = WISHES | Browser(f"{service.origin}/push/0", "").subscription
    refused = alice.post("me/reminders/", sound | wrong)
    assert refused.status_code == 400
    assert refused.json()["detail"].startswith(next(iter(wrong)))


def test_reminders_follow_a_guest_to_their_account_and_go_with_it(alice, guest, service, clock):
    browser = subscribe(guest, service)
    guest.log_in("alice")
    send_at(clock, "2027-01-01T14:00")
    assert len(browser.messages) == 1
    export = json.loads(alice.get("me/export/").getvalue())["reminders"]
    assert export["browsers"] == [browser.subscription["endpoint"]]
    players.erase(alice.player)
    assert not Subscription.objects.exists()


def test_the_calendar_file_repeats_daily_at_that_hour_in_any_zone(daily):
    response = Caller().client.get("/reminders/tens.ics?hour=07")
    [event] = Calendar.from_ical(response.content).events
    assert event.start.isoformat() == "2027-01-01T07:00:00"
    assert event["rrule"]["freq"] == ["DAILY"]
    assert len(event.walk("VALARM")) == 1
    assert "0 to 23" in Caller().client.get("/reminders/tens.ics?hour=25").text


def test_logging_out_everywhere_ends_them(alice, service, clock):
    browser = subscribe(alice, service)
    alice.submit("/accounts/logout/everywhere/")
    send_at(clock, "2027-01-01T14:00")
    assert browser.messages == []


@pytest.mark.parametrize("host", ["localhost", "nas", "nas.local", "192.168.1.9", "example.org"])
def test_a_site_at_any_name_can_send(alice, service, clock, settings, host):
    settings.DEFAULT_FROM_EMAIL = f"Tens <tens@{host}>"
    browser = subscribe(alice, service)
    send_at(clock, "2027-01-01T14:00")
    assert len(browser.messages) == 1


def test_logging_out_ends_them_in_that_browser_alone(alice, guest, service, clock):
    at_home, at_the_library = subscribe(alice, service), subscribe(guest, service)
    guest.log_in("alice")
    guest.submit("/accounts/logout/")
    send_at(clock, "2027-01-01T14:00")
    assert (len(at_home.messages), at_the_library.messages) == (1, [])


def test_a_new_password_ends_them_in_the_browsers_that_it_logs_out(alice, service, clock):
    own, lost = subscribe(alice, service), subscribe(Caller("alice"), service)
    alice.submit("/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    send_at(clock, "2027-01-01T14:00")
    assert (len(own.messages), lost.messages) == (1, [])


def test_an_ended_subscription_is_left_alone_and_only_its_browser_may_renew_it(
    alice, service, clock
):
    subscribe(alice, service).status = 410
    for day in ("01", "02"):
        send_at(clock, f"2027-01-{day}T14:00")
    assert len(service.paths) == 1
    replies = [caller.get("me/reminders/").json() for caller in (alice, Caller("alice"))]
    assert [reply["asked_here"] for reply in replies] == [True, False]
