import pytest

from leaderboards.models import League
from leaderboards.services import leagues
from tests.callers import TODAYS_TENS, Caller, ban, error_of, run_jobs


@pytest.fixture
def league(alice, bob):
    league = alice.post("leagues/", {"name": " Kitchen <b> "}).json()
    assert bob.post("leagues/join/", {"invitation": league["invitation"]}).status_code == 200
    return league | {"route": f"leagues/{league['id']}/"}


def test_members_are_ranked_among_themselves(league, alice, bob, clock):
    for caller, seconds in [(Caller("stranger"), 10), (bob, 20), (alice, 30)]:
        caller.win(clock, seconds)
    assert alice.standings(f"{league['route']}{TODAYS_TENS}") == [(1, "bob"), (2, "alice")]
    clock.set("2027-01-02T01:00")
    run_jobs()
    assert alice.season(prefix=league["route"]) == [(1, "bob", 66), (2, "alice", 33)]


def test_a_leagues_name_stays_text(league, alice, guest):
    for page in (alice.page(f"/{league['route']}"), guest.page(league["invitation_url"])):
        assert ("Kitchen &lt;b&gt;" in page, "Kitchen <b>" in page) == (True, False)


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "two\nlines", "x" * 41])
def test_a_league_needs_a_visible_name(alice, name):
    assert error_of(alice.post("leagues/", {"name": name})) == (400, "invalid")


@pytest.mark.parametrize("name", ["outsider", None])
def test_outsiders_get_a_404(league, name):
    outsider, route = Caller(name), league["route"]
    replies = [
        outsider.get(route),
        outsider.get(f"{route}{TODAYS_TENS}leaderboard/"),
        outsider.get(f"{route}seasons/all/2027-01-01/tens/"),
        outsider.post(f"{route}invitation/"),
        outsider.post(f"{route}owner/", {"player": "bob"}),
        outsider.delete(f"{route}members/bob/"),
        outsider.submit(f"/{route}manage/", action="revoke"),
    ]
    assert {reply.status_code for reply in replies} == {404}
    assert outsider.get("leagues/").json() == {"results": []}
    assert outsider.client.get(f"/{route}").status_code == (404 if name else 302)


def test_a_renewed_or_revoked_link_stops_working(league, alice):
    carol = Caller("carol")
    renewed = alice.post(f"{league['route']}invitation/").json()["invitation"]
    assert alice.delete(f"{league['route']}invitation/").json()["invitation_url"] is None
    for old in (league["invitation"], renewed):
        assert error_of(carol.post("leagues/join/", {"invitation": old})) == (404, "not_found")


def test_only_the_owner_manages_until_they_hand_over(league, alice, bob):
    route = league["route"]
    assert error_of(bob.delete(f"{route}members/alice/")) == (403, "not_the_owner")
    assert error_of(bob.delete(f"{route}invitation/")) == (403, "not_the_owner")
    assert error_of(alice.post(f"{route}owner/", {"player": "nobody"})) == (404, "not_found")

    assert alice.post(f"{route}owner/", {"player": "bob"}).json()["owner"] == "bob"
    assert bob.delete(f"{route}members/alice/").status_code == 204
    assert (alice.get(route).status_code, bob.get(route).json()["members"]) == (404, ["bob"])


def test_an_owner_who_leaves_is_succeeded_and_an_empty_league_ends(league, alice, bob):
    alice.delete(f"{league['route']}members/alice/")
    assert bob.get(league["route"]).json()["owner"] == "bob"
    bob.submit(f"/{league['route']}manage/", action="leave")
    assert not League.objects.exists()


def test_a_guest_is_asked_to_sign_up(league, guest):
    guest.start()
    for route, body in [("leagues/", {"name": "Mine"}), ("leagues/join/", league)]:
        assert error_of(guest.post(route, body)) == (403, "account_needed")


def test_merely_opening_a_link_does_not_join(league):
    carol = Caller("carol")
    assert "Join the league" in carol.page(league["invitation_url"])
    assert carol.get("leagues/").json() == {"results": []}


@pytest.mark.parametrize(
    ("limit", "cause"), [("MOST_MEMBERS", "is full"), ("MOST_LEAGUES", "Leave one")]
)
def test_limits_are_refused_with_their_cause(league, monkeypatch, limit, cause):
    carol = Caller("carol")
    carol.post("leagues/", {"name": "Her own"})
    monkeypatch.setattr(leagues, limit, 1)
    reply = carol.post("leagues/join/", league)
    assert (reply.status_code, cause in reply.json()["detail"]) == (409, True)


def test_a_banned_owner_gives_up_the_league_and_their_seat(league, alice, bob, monkeypatch):
    monkeypatch.setattr(leagues, "MOST_MEMBERS", 2)
    alone = alice.post("leagues/", {"name": "Just me"}).json()
    ban(alice.player)
    assert bob.get(league["route"]).json()["owner"] == "bob"
    assert Caller("carol").post("leagues/join/", league).status_code == 200
    assert error_of(bob.post("leagues/join/", alone)) == (404, "not_found")


def test_the_first_member_to_be_unbanned_takes_over_a_league_of_the_banned(league, alice, bob):
    ban(bob.player), ban(alice.player), ban(bob.player, banned=False)
    assert Caller("bob").get(league["route"]).json()["owner"] == "bob"
