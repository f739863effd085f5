import ssl
from datetime import date
from importlib import import_module
from types import SimpleNamespace

import pytest
import trustme
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from django.apps import apps
from django.db import connection

from accounts.community.models import Destination, Post, Topic
from accounts.community.services import posting
from accounts.community.tasks import deliver_posts
from accounts.models import AuditRecord, Player
from leaderboards.tasks import announce_news
from tests.callers import run_jobs
from tests.chat_server import FORUM, THREAD, TOKEN, ChatServer
from tests.history import challenge_on, played
from tests.organising import Cup, tens
from tests.pages import text_of
from tests.stores import free_port, wait_for
from tests.translations import translate

SERVICES = ["Slack", "Discord", "Teams", "Matrix"]
SLACK = "https://hooks.slack.com/services/T0000/B0000/secretsecret"
DISCORD = "https://discord.com/api/webhooks/1234567890/secretsecret"
TEAMS = "https://acme.logic.azure.com/workflows/abc/triggers/manual/paths/invoke?sig=secretsecret"


@pytest.fixture
def chat(monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    with ChatServer(tls) as server:
        monkeypatch.setattr(NotifySlack, "webhook_url", f"{server.origin}/services")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"{server.origin}/api/webhooks")
        yield server


def add_channel(organiser, address, topics=Topic.values):
    fields = {"name": "General", "new_address": address, "topics": topics}
    return organiser.submit("/admin/community/destination/add/", **fields)


def posted(chat):
    for _ in range(2):
        announce_news()
        deliver_posts()
    messages, chat.messages = chat.messages, []
    return [message.splitlines() for message in messages]


def address_at(chat, service):
    own = {"Matrix": chat.matrix_address, "Teams": chat.teams_address}
    return ({"Slack": f" <{SLACK}> ", "Discord": DISCORD} | own)[service]


def send(text, clock):
    posting.queue(Destination.objects.all(), "news", text, clock.now)


@pytest.mark.parametrize("service", SERVICES)
def test_a_test_arrives_and_nobodys_words_ping_or_become_markup(olga, chat, service):
    tens("site", "--name", "@everyone <!here> *_a.com_*")
    page = add_channel(olga, address_at(chat, service)).url
    olga.do(Destination.objects.get(service=service), "test")
    assert posted(chat) == [["This is a test from ＠everyone ＜!here＞ ＊＿a․com＿＊."]]
    assert "Sent" in olga.page(page)


def test_posts_are_in_the_sites_language_whoever_causes_them(olga, chat, clock, monkeypatch):
    words = {"This is a test from %(site)s.": "Test: %(site)s", "game\x04Tens": "Zehner"}
    translate(monkeypatch, "de", words | {"Today’s %(game)s is open.": "%(game)s ist offen."})
    add_channel(olga, DISCORD, [Topic.DAILY])
    olga.submit("/admin/community/site/1/do/language/", language="de")
    olga.do(Destination.objects.get(), "test")
    assert posted(chat) == [["Test: Tens"]]
    clock.set("2027-01-02T00:01")
    challenge_on(clock.now.date())
    assert posted(chat) == [["Zehner ist offen."]]


@pytest.mark.parametrize("service", SERVICES)
def test_a_post_keeps_its_lines_and_is_not_sent_again_when_the_answer_is_slow(
    olga, chat, clock, service, monkeypatch
):
    monkeypatch.setattr("accounts.community.chat.PATIENCE_SECONDS", 1)
    page = add_channel(olga, address_at(chat, service)).url
    send("Podium\n1st: ann", clock)
    chat.may_answer.clear()
    for _ in range(3):
        deliver_posts()
        clock.advance(minutes=5)
    assert wait_for(lambda: chat.messages, "the post") == ["Podium\n1st: ann"]
    assert "It may have arrived" in olga.page(page)


def test_a_post_that_never_left_is_tried_again(olga, clock):
    page = add_channel(olga, f"matrix://{TOKEN}@127.0.0.1:{free_port()}/#general?discovery=no").url
    send("News", clock)
    deliver_posts()
    assert "will try again The service could not be reached." in text_of(olga.page(page))


@pytest.mark.parametrize("host", ["discord.com", "ptb.discord.com", "canary.discord.com"])
def test_discords_own_addresses_reach_a_thread(olga, chat, clock, host):
    add_channel(olga, f"https://{host}/api/webhooks/{FORUM}/secretsecret?thread_id={THREAD}")
    send("News", clock)
    assert posted(chat) == [["News"]]


def test_matrix_gets_no_new_keys_and_no_room_for_a_mistyped_name(olga, chat):
    page = add_channel(olga, chat.matrix_address.replace("general", "genral")).url
    olga.do(Destination.objects.get(), "test")
    assert posted(chat) == []
    assert "There is no room of that name" in olga.page(page)
    assert [path.partition("/v3/")[2] for path in chat.paths] == [
        "account/whoami",
        "join/#genral:local",
    ]


def test_only_a_chat_services_address_is_taken(olga):
    for address in ("hello", "mailto://a:b@example.com", "json://localhost/", "syslog://"):
        assert "not the address of a channel" in add_channel(olga, address).text
    assert "template" in add_channel(olga, f"{TEAMS}&template=/etc/hostname").text
    add_channel(olga, TEAMS)
    assert Destination.objects.get().service == "Teams"


def test_a_failure_shows_and_is_tried_again_and_the_secret_never_shows(olga, chat, clock):
    page = add_channel(olga, chat.matrix_address).url
    olga.submit(page, name="Renamed", topics=Topic.values)
    olga.do(Destination.objects.get(), "test")
    chat.is_down = True
    assert posted(chat) == []
    assert "A post to Renamed has failed" in text_of(olga.page("/admin/"))
    shown = olga.page(page) + olga.page("/admin/") + olga.page("/admin/community/destination/")
    assert "503" in shown
    assert TOKEN not in shown + str(AuditRecord.objects.values())

    chat.is_down = False
    clock.advance(seconds=10)
    assert len(posted(chat)) == 1
    assert "has failed" not in olga.page("/admin/")
    assert Post.objects.get().text == ""


def test_each_days_and_weeks_news_is_posted_once(olga, chat, clock, settings):
    add_channel(olga, DISCORD)
    sunday = date(2027, 1, 3)
    for place, name in enumerate(["_ann_", "ben", "cat", "dev"]):
        played(Player.objects.create(username=name), sunday, seconds=40 + place)
    assert posted(chat) == []

    clock.set("2027-01-04T00:01")
    challenge_on(clock.now.date())
    settings.PUBLIC_URL = "https://tens.example"
    assert posted(chat) == [["Today’s Tens is open.", "https://tens.example/daily/tens/"]]
    settings.PUBLIC_URL = ""
    clock.set("2027-01-04T00:16")
    run_jobs()
    podium = [
        "1st: ＿ann＿. Won in 0:40.00",
        "2nd: ben. Won in 0:41.00",
        "3rd: cat. Won in 0:42.00",
    ]
    assert posted(chat) == [
        ["Yesterday’s podium at Tens", *podium],
        ["＿ann＿ has won the week at Tens, with 100 points."],
    ]
    clock.advance(hours=3)
    assert posted(chat) == []


def test_a_sites_tournament_is_news_and_a_leagues_is_not(olga, alice, bob, chat, clock):
    add_channel(olga, DISCORD, [Topic.TOURNAMENT])
    Cup(clock, alice, name="Ours", league=alice.post("leagues/", {"name": "Ours"}).json()["id"])
    cup = Cup(clock, olga, prize="A mug").among(alice, bob)
    assert posted(chat) == [
        ["A tournament is open for entries: Cup", "The prize: A mug"],
        ["Round 1 of Cup is open.", "Round 2 of Cup is open."],
    ]
    cup.play(1, alice=30, bob=40).end_rounds().decide("confirm")
    assert posted(chat) == [["The results of Cup are confirmed.", "1st: alice", "2nd: bob"]]


def test_the_upgrade_keeps_the_causes_of_earlier_failures(olga, clock):
    add_channel(olga, DISCORD)
    causes = ["", "The service did not take it.", "Failed to send to Discord: error=404."]
    for cause in causes:
        Destination.objects.get().posts.create(key=cause, error=cause, queued_at=clock.now)
    migration = import_module("accounts.community.migrations.0004_post_error_codes")
    migration.store_codes(apps, SimpleNamespace(connection=connection))
    shown = [post.cause for post in Post.objects.order_by("pk")]
    assert shown == ["", causes[1], f"{causes[1]} {causes[2]}"]
