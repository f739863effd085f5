import pytest
from django.apps import apps

from accounts import handlers
from accounts.api import throttling
from accounts.models import Player
from games.tasks import settle_challenges
from tests.callers import Caller, error_of, run_jobs


def test_signing_up_logs_the_player_in(guest):
    assert guest.sign_up("Zoë").url == "/"
    assert guest.get("me/export/").json()["player"]["name"] == "Zoë"


def test_a_guest_who_signs_up_keeps_everything_and_joins_todays_board(guest, clock):
    for day in ("2026-12-30", "2026-12-31", "2027-01-01"):
        clock.set(f"{day}T12:00")
        won = guest.win(clock)
        run_jobs()
    guest.start("nines")
    open_game = guest.play("hint")
    guest.sign_up("newcomer")

    assert guest.standings() == [(1, "newcomer")]
    assert (guest.start()["id"], guest.start("nines")) == (won["id"], open_game)
    record = guest.get("me/statistics/?variant=tens&mode=daily").json()["results"][0]
    assert (record["won"], record["current_streak"], Player.objects.count()) == (3, 3, 1)


def test_signing_up_does_not_change_a_settled_board(guest, clock):
    guest.win(clock)
    clock.set("2027-01-02T01:00")
    settle_challenges()
    guest.sign_up("latecomer")
    assert guest.standings() == []
    assert [game["status"] for game in guest.get("me/export/").json()["games"]] == ["won"]


@pytest.mark.parametrize("guest_finished", [True, False])
def test_where_both_played_the_accounts_own_attempt_stands(alice, guest, clock, guest_finished):
    own = alice.win(clock, 90)
    guest.win(clock, 30) if guest_finished else guest.start()
    guest.log_in("alice")
    if not guest_finished:
        guest.play(*guest.solution())

    assert guest.start()["id"] == own["id"]
    assert [row["score_ms"] for row in guest.board()["results"]] == [90_000]
    assert [g["superseded"] for g in guest.get("me/export/").json()["games"]] == [False, True]


def test_after_logging_out_the_browser_is_a_new_guest(guest, clock):
    won = guest.win(clock)
    guest.sign_up("leaver")
    guest.submit("/accounts/logout/")
    assert guest.get(f"sessions/{won['id']}/").status_code == 404
    assert guest.start()["version"] == 0


def test_every_relation_to_the_player_has_a_handler():
    relations = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if field.concrete and field.related_model is Player
    }
    # Django's and allauth's go with the player, and `accounts` sees to its own.
    others = {"account.EmailAddress.user", "admin.LogEntry.user", "mfa.Authenticator.user"}
    others |= {"accounts.AuditRecord.actor", "accounts.AuditRecord.player", "accounts.Login.player"}
    assert relations - others == {r for part in handlers.registered() for r in part.relations}


def test_requests_are_limited_for_each_player(alice, bob, clock, settings, monkeypatch):
    monkeypatch.setattr(throttling, "PER_PLAYER", 3)
    clock.advance(seconds=20)
    *allowed, refused = (alice.get("me/export/") for _ in range(4))
    assert [reply.status_code for reply in allowed] == [200] * 3
    assert (error_of(refused), refused["Retry-After"]) == ((429, "throttled"), "40")
    assert bob.get("me/export/").status_code == 200

    settings.RATE_LIMITS = False
    assert Caller("alice").get("me/export/").status_code == 200
