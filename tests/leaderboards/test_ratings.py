import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from accounts.services import players
from core.allowance import Allowance
from games.races.models import Racer
from games.races.services import settling
from leaderboards.ratings import formula, services
from leaderboards.ratings.formula import Contender, Past, Skill
from leaderboards.ratings.models import Rating
from leaderboards.roles import MODERATORS
from tests.callers import Caller, ban, error_of, staff
from tests.pages import text_of
from tests.racing import Room, rated_race


def points():
    return dict(Rating.objects.filter(races__gt=0).values_list("player__username", "points"))


def changes(room, caller):
    results = caller.get(f"races/{room.id}/ratings/").json()["results"]
    return {row["player"]: row["after"] - row["before"] for row in results}


def test_a_race_is_rated_as_openskill_rates_it(alice, bob, guest, clock):
    cleo = Caller("cleo")
    room = Room.running(clock, alice, bob, cleo, guest, rated=True).finish(guest, cleo, alice, bob)
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 3])
    gains = [round(40 * (team[0].mu - 25)) for team in rated]
    assert changes(room, alice) == dict(zip(["cleo", "alice", "bob"], gains, strict=True))
    assert Rating.objects.get(player=cleo.player).sigma == pytest.approx(rated[0][0].sigma)
    assert f"+{gains[0]}" in alice.page(f"/races/{room.id}/result/")


def test_a_room_is_rated_only_if_its_host_says_so_before_the_start(alice, bob, clock):
    room = Room.open(clock, alice, bob)
    assert error_of(room.ask(bob, "rated", rated=True)) == (403, "not_the_host")
    room.do(alice, "start")
    assert error_of(room.ask(alice, "rated", rated=True)) == (409, "too_late")
    following = room.begin(alice, bob).finish(alice, bob).rematch(alice, bob)
    assert points() == {}
    assert following.do(alice, "rated", rated=True)["rated"]
    assert changes(following.begin(alice, bob).finish(alice, bob), bob)["alice"] > 0


def test_leaving_is_a_loss_only_after_the_cards_are_seen(alice, bob, clock):
    alone = Room.open(clock, alice, bob, Caller(), rated=True)
    alone.do(alice, "start")
    assert not alone.do(bob, "leave")["rated"]
    assert changes(alone.begin(alice).finish(alice), alice) == {}

    room = Room.running(clock, alice, bob, rated=True)
    room.do(bob, "leave")
    assert changes(room.finish(alice), alice)["bob"] < 0


def test_the_winner_need_not_wait_for_a_rival_who_has_walked_away(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True).finish(alice)
    clock.advance(seconds=2)
    early = changes(room, alice)
    assert early["alice"] > 0
    clock.advance(minutes=10)
    assert changes(room.settle(), alice) == early
    assert alice.player.rating.races == 1


def test_a_race_that_nobody_wins_is_not_rated(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True)
    alice.play(alice.solution()[0], "resign")
    bob.play("resign")
    assert changes(room, alice) == {}


def test_beating_the_same_account_stops_paying(alice, bob, clock):
    gains = [changes(rated_race(clock, alice, bob), alice) for _ in range(4)]
    assert [gain["alice"] > 0 for gain in gains] == [True, True, True, False]
    assert gains[-1] == {"alice": 0, "bob": 0}
    assert changes(rated_race(clock, bob, alice), alice)["alice"] < 0
    assert changes(rated_race(clock, alice, bob), alice)["alice"] > 0

    # In a larger field, only the newcomer counts for her.
    newcomer = Caller("newcomer")
    assert changes(rated_race(clock, alice, bob, newcomer), alice)["bob"] == 0
    clock.advance(days=91)
    assert changes(rated_race(clock, alice, bob), alice)["alice"] > 0


def test_a_win_at_a_machines_speed_is_rated_only_once_approved(alice, bob, clock):
    room, mona = Room.running(clock, alice, bob, rated=True), staff("mona", MODERATORS)
    alice.play(*alice.solution())
    assert changes(room.finish(bob), alice) == {}
    assert room.column("held") == {"alice": True, "bob": False}
    mona.judge(Racer.objects.get(player=alice.player), "approved")
    assert points()["alice"] > 1500
    assert "approved, and counts" in text_of(alice.page("/play/"))


def test_disqualifying_turns_a_race_round_and_cancelling_takes_it_back(alice, bob, clock):
    room = Room.running(clock, alice, bob, rated=True).finish(alice, bob).settle()
    mona, before = staff("mona", MODERATORS), points()
    mona.judge(Racer.objects.get(player=alice.player), "disqualified")
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert points() == {"alice": before["bob"], "bob": before["alice"]}

    mona.do(room.stored, "cancel")
    assert list(Rating.objects.values_list("points", "races")) == [(1500, 0)] * 2
    assert alice.get("players/alice/races/").json()["recent"] == []


def test_the_ladder_ranks_from_the_fifth_race_and_leaves_out_the_banned(alice, bob, clock):
    for winner, loser in [(alice, bob), (bob, alice)] * 2:
        rated_race(clock, winner, loser)
    ladder = alice.get("ladder/").json()
    assert (ladder["results"], len(ladder["provisional"]), ladder["me"]["rank"]) == ([], 2, None)

    rated_race(clock, alice, bob)
    rows = bob.get("ladder/").json()["results"]
    assert [(row["rank"], row["player"]) for row in rows] == [(1, "alice"), (2, "bob")]
    ban(alice.player)
    assert "You are 1st" in text_of(bob.page("/races/ladder/"))
    assert "alice" not in bob.page("/races/ladder/")


def test_a_profile_has_history_recent_races_and_the_record_with_the_viewer(alice, bob, clock):
    rooms = [rated_race(clock, *pair) for pair in [(alice, bob), (alice, bob), (bob, alice)]]
    record = bob.get("players/Alice/races/").json()
    assert record["head_to_head"] == {"ahead": 2, "behind": 1}
    assert [race["place"] for race in record["recent"]] == [2, 1, 1]
    assert record["history"][0]["before"] == 1500
    assert record["history"][-1]["after"] == record["rating"]["rating"]

    assert "You against them 1–2" in text_of(bob.page("/players/alice/"))
    assert rooms[0].id in bob.page("/players/alice/")
    assert rooms[0].id not in Caller().page("/players/alice/")


@pytest.mark.parametrize("remove", [ban, players.erase])
def test_a_rival_who_is_banned_or_erased_takes_nobodys_points_along(alice, bob, clock, remove):
    room = Room.running(clock, alice, bob, rated=True).finish(alice)
    clock.advance(seconds=2)
    gain = changes(room, alice)["alice"]
    remove(bob.player)
    room.settle()
    staff("mona", MODERATORS).judge(Racer.objects.get(player=alice.player), "approved")
    assert points()["alice"] == 1500 + gain > 1500


def test_a_busy_web_process_leaves_the_rating_to_the_job(alice, bob, clock, monkeypatch):
    monkeypatch.setattr(settling, "_PAGES_ALLOWANCE", Allowance(1e-9, burst_seconds=1e-6))
    assert changes(rated_race(clock, alice, bob), alice)
    room = rated_race(clock, bob, alice)
    assert room.column("place") == {"alice": 2, "bob": 1}
    assert alice.get(f"races/{room.id}/ratings/").json() == {"results": [], "pending": True}
    assert changes(room.settle(), alice)["bob"] > 0


def test_the_leader_of_a_series_tops_the_ladder_and_five_races_rank(alice, bob, clock):
    for number, winner in enumerate("aaaaababab", 1):
        rated_race(clock, *((alice, bob) if winner == "a" else (bob, alice)))
        if number >= 5:
            assert [row["player"] for row in bob.get("ladder/").json()["results"]] == [
                "alice",
                "bob",
            ]


@pytest.mark.storeless
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from([0, 1]), st.integers(1, 8)), max_size=10))
def test_between_equals_the_leader_is_always_above_and_no_loss_gains(runs):
    skills, meetings, wins = [Skill(25, 25 / 3)] * 2, [], [0, 0]
    for winner in (winner for winner, length in runs for _ in range(length)):
        field = {who: Contender(skills[who], 1 + (who != winner), True) for who in (0, 1)}
        found = formula.gains(field, meetings)
        gains = [found.get(who, Skill(0, 0)) for who in (0, 1)]
        skills = [
            Skill(old.mu + gain.mu, old.sigma + gain.sigma)
            for old, gain in zip(skills, gains, strict=True)
        ]
        meetings.append({who: Past(field[who].rank, gains[who].mu) for who in (0, 1)})
        wins[winner] += 1
        assert gains[1 - winner].mu <= 0 <= gains[winner].mu
        assert wins[0] == wins[1] or (wins[0] > wins[1]) == (skills[0].mu > skills[1].mu)


@pytest.mark.storeless
def test_giving_up_beside_stronger_players_never_gains():
    def at(rating, rank):
        return Contender(Skill(25 + (rating - 1500) / 40, 25 / 3), rank, rank == 1)

    field = dict(enumerate([at(1300, 2), at(1500, 1), at(1900, 2), at(1900, 2)]))
    assert [gain.mu > 0 for gain in formula.gains(field, []).values()] == [
        False,
        True,
        False,
        False,
    ]


def test_ratings_follow_the_order_of_play(alice, bob, clock, monkeypatch):
    for _ in range(2):
        rated_race(clock, Caller("cleo"), Caller("dev"))
    with monkeypatch.context() as patch:
        patch.setattr(services, "rate", lambda race: None)
        first = rated_race(clock, alice, bob)
    rated_race(clock, alice, bob)
    services.rate(first.stored)
    late, timely = (
        [
            (row["before"], row["after"])
            for row in bob.get(f"players/{name}/races/").json()["history"]
        ]
        for name in ("alice", "cleo")
    )
    assert late == timely
    assert points()["alice"] == points()["cleo"] == late[1][1] > late[1][0] == late[0][1]


@pytest.mark.parametrize("remove", [ban, players.erase])
def test_a_reversed_verdict_gives_the_rating_back_whatever_came_between(alice, bob, clock, remove):
    mona, cleo = staff("mona", MODERATORS), Caller("cleo")
    rated_race(clock, alice, bob).settle()
    game = alice.session["id"]
    rated_race(clock, cleo, alice).settle()
    before = points()["alice"]
    mona.judge(game, "disqualified")
    assert points()["alice"] < before
    remove(bob.player)
    mona.judge(game, "approved")
    assert points()["alice"] == before
