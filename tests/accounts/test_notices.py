import pytest

from accounts.models import AuditRecord, Notice, Player
from accounts.services import moderation, notices, players
from tests.callers import Caller, at_once, ban

TOLD = "A moderator changed your name"


@pytest.fixture
def boss(daily):
    return Caller("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def renamed(alice, boss):
    boss.do(alice.player, "rename", name="player123")
    return alice


def test_a_renamed_player_is_told_once_at_the_next_visit(renamed):
    page = renamed.page("/")
    assert f"{TOLD}, which was <bdi>alice</bdi>. You are now <b><bdi>player123</bdi>" in page
    assert TOLD not in renamed.page("/")


@pytest.mark.parametrize("name", ["player123", "ALICE"])
def test_a_renamed_player_is_told_on_logging_in_by_either_name(renamed, guest, name):
    assert guest.page(guest.log_in(name).url).count(TOLD) == 1
    assert guest.get("me/export/").json()["player"]["name"] == "player123"


def test_the_old_name_tells_them_again_on_another_device(renamed, guest):
    renamed.page("/")
    assert TOLD in guest.page(guest.log_in("alice").url)


def test_the_old_name_without_the_password_does_not_give_the_new_one_away(renamed, guest):
    assert "player123" not in guest.log_in("alice", "guess").text


@pytest.mark.parametrize("headers", [{"Sec-Purpose": "prefetch"}, {"Sec-Fetch-Mode": "cors"}])
def test_a_page_that_nobody_reads_does_not_use_a_notice_up(renamed, headers):
    renamed.client.get("/", headers=headers)
    assert TOLD in renamed.page("/")


def test_a_notice_is_exported_and_erased_with_its_player(renamed):
    [notice] = renamed.get("me/export/").json()["notices"]
    assert notice["data"] == {"old_name": "alice"}
    players.erase(renamed.player)
    assert not Notice.objects.exists()


@pytest.mark.parametrize("finished", [True, False])
def test_a_set_aside_attempt_is_told_at_log_in_and_linked_if_finished(alice, guest, finished):
    game = guest.start()["id"]
    facts = {"game": game, "day": "2027-01-01", "finished": finished}
    notices.leave(Player.objects.get(username=None), Notice.Code.ATTEMPT_SET_ASIDE, **facts)
    page = guest.page(guest.log_in("alice").url)
    assert "Your account had already begun the daily of 1 January" in page
    assert (f'<a href="/results/{game}/">' in page) == finished


@pytest.mark.django_db(transaction=True)
def test_of_two_pages_at_once_one_shows_the_notice(renamed):
    taken = at_once(*[lambda: notices.take(renamed.player)] * 2)
    assert sorted(map(len, taken)) == [0, 1]


@pytest.mark.django_db(transaction=True)
def test_two_renames_or_bans_at_once_count_as_one(alice, boss):
    def rename():
        moderation.rename(boss.player, Player.objects.get(pk=alice.player.pk), "Rude", "player123")

    at_once(rename, rename)
    at_once(*[lambda: moderation.set_banned(boss.player, alice.player, "Rude", banned=True)] * 2)
    assert [record.label for record in AuditRecord.objects.order_by("pk")] == ["Renamed", "Banned"]


def test_unbanning_an_active_player_leaves_them_logged_in(alice):
    ban(alice.player, banned=False)
    assert alice.get("me/export/").json()["player"]["name"] == "alice"
