from django.apps import apps

from accounts.models import AuditRecord, Player
from accounts.tasks import prune_guests
from tests.callers import Caller, run_jobs


def test_deleting_an_account_removes_it_from_every_board_season_and_league(guest, bob, clock):
    guest.sign_up("rude-name", email="alice@example.com")
    alice, boss = guest, Caller("boss", is_staff=True, is_superuser=True)
    player = Player.objects.get(username="rude-name")
    boss.do(player, "rename", name="alice")
    roles = boss.submit(f"/admin/accounts/player/{player.pk}/change/", is_superuser="on")
    assert roles.status_code == 302
    league = alice.post("leagues/", {"name": "Ours"}).json()
    bob.post("leagues/join/", league)
    alice.win(clock, 20)
    alice.post(f"results/{bob.win(clock, 30)['id']}/report/", {"reason": "Hmm"})
    clock.set("2027-01-02T12:00")
    run_jobs()
    export = alice.get("me/export/").json()
    assert all(export[part] for part in ("games", "results", "leagues", "reports"))
    assert export["player"]["email_addresses"] == [
        {"email": "alice@example.com", "verified": False}
    ]

    assert "reauthenticate" in alice.submit("/accounts/delete/").url
    alice.submit("/accounts/reauthenticate/", password="correct horse battery")
    alice.submit("/accounts/delete/")
    assert bob.standings() == [(1, "bob")]
    assert bob.get(f"leagues/{league['id']}/").json()["owner"] == "bob"
    run_jobs()
    assert bob.season() == [(1, "bob", 100)]
    everything = str([list(model.objects.values_list()) for model in apps.get_models()])
    assert ("alice" in everything, "rude-name" in everything) == (False, False)
    assert {record.label for record in AuditRecord.objects.all()} == {"Renamed", "Set roles"}


def test_guests_idle_for_ninety_days_are_pruned(alice, guest, clock):
    regular = Caller()
    for caller in (alice, guest, regular):
        caller.win(clock)
    clock.advance(days=89)
    regular.start(daily=False)
    prune_guests()
    assert Player.objects.count() == 3

    clock.advance(days=2)
    prune_guests()
    assert guest.get("me/export/").json() == {"player": None}
    assert len(regular.get("me/export/").json()["games"]) == 2
    assert alice.standings() == [(1, "alice")]
