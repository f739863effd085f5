"""Random histories of play and moderation, against a plain model of the rules.

What was final does not move, a reversal restores, every reply that shows a place agrees, and no
seed or undealt card can be read while anyone could still play that deal.
"""

import json
import re
from datetime import date, timedelta
from itertools import count

import pytest
from django.core.cache import cache
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from accounts.services import players
from games.engine.seeds import deck_from_seed
from games.engine.variants import HEADLINE
from games.models import Action, Challenge, GameSession
from games.races import models as race_models
from games.races.selectors import races
from games.races.tasks import tend_races
from games.services.publishing import winnable_seed
from leaderboards.roles import MODERATORS
from tests.callers import Caller, ban, run_jobs, staff
from tests.leaderboards.histories.model import Contest, Game, Model, ranks
from tests.organising import Cup
from tests.racing import Room

NAMES = ("ann", "bob", "cat", "dan", "eve")
# Every history begins on a Saturday, so that weeks soon end.
FIRST_DAY = date(2027, 1, 9)
anyone = st.sampled_from(NAMES)
several = st.lists(anyone, min_size=2, max_size=4, unique=True)
any_game = st.integers(0, 99)
SEEDED = settings(
    max_examples=6,
    stateful_step_count=20,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


class Site(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.undoing = transaction.atomic()
        self.undoing.__enter__()
        cache.clear()
        clock.set(f"{FIRST_DAY}T08:00")
        self.clock, self.model, self.seconds = clock, Model(NAMES), count(3)
        self.callers = {name: Caller(name) for name in NAMES}
        self.mona = staff("mona", MODERATORS)
        league = self.callers["ann"].post("leagues/", {"name": "Ours"}).json()
        self.league = f"leagues/{league['id']}/"
        for caller in self.callers.values():
            caller.post("leagues/join/", league)
        self.week, self.open_cup, self.challenge = [], None, None
        self._open_day()
        self.play_the_daily(NAMES[:4])

    def teardown(self):
        try:
            self.check_everything()
        finally:
            transaction.set_rollback(True)
            self.undoing.__exit__(None, None, None)

    # Playing.

    def _open_day(self):
        today = self.clock.now.date()
        self.daily = Challenge.objects.create(
            date=today, variant="tens", seed=winnable_seed(HEADLINE), difficulty=1
        )
        self.model.days.append(Contest(f"challenges/{today}/tens/", self.daily.seed))
        self.week.append(self.model.days[-1])

    def _present(self, names):
        return [name for name in names if self.model.is_here(name)]

    def _finish(self, contest, name, *, wins=False):
        caller = self.callers[name]
        self.clock.advance(seconds=20 + next(self.seconds) % 7)
        stored = GameSession.objects.get(pk=caller.session["id"])
        assert set(caller.session["dealt"]) == set(stored.deck[:13])
        game = self._win(stored) if wins else caller.send(caller.solution()[0], "resign").json()
        key = game["status"] != "won", -game["cleared"], game["score_ms"]
        contest.games.append(Game(game["id"], name, key, game["cleared"]))

    def _win(self, stored):
        """All but its last move are written straight in, which is many times quicker."""
        caller = self.callers[stored.player.username]
        *line, last = caller.solution()
        GameSession.objects.filter(pk=stored.pk).update(line=",".join(line), version=len(line))
        Action.objects.bulk_create(
            Action(session=stored, number=number, batch=0, move=move, at=self.clock.now)
            for number, move in enumerate(line, 1)
        )
        return caller.send(last, version=len(line)).json()

    @rule(names=several)
    def play_the_daily(self, names):
        today = self.model.days[-1]
        for name in self._present(names):
            if name not in [game.player for game in today.games]:
                self.callers[name].start()
                self._finish(today, name, wins=name != "cat")

    @rule(names=several)
    def race(self, names):
        if len(names := self._present(names)) > 1:
            room = Room.running(self.clock, *map(self.callers.get, names), rated=True)
            race = Contest(f"races/{room.id}/", room.stored.seed)
            self.model.races.append(race)
            for name in names:
                self.check_secrets()
                self._finish(race, name, wins=name != "cat")
            room.settle()
            race.is_closed = True

    @precondition(lambda self: self.challenge is None)
    @rule(names=several)
    def fill_a_challenge(self, names):
        """It is full after two games, and is left unsettled."""
        if len(names := self._present(names)[:2]) == 2:
            room = Room.open(self.clock, self.callers[names[0]], live=False)
            self.challenge = room, Contest(f"races/{room.id}/", room.stored.seed)
            for name in names:
                room.do(self.callers[name], "start")
                self._finish(self.challenge[1], name)
            self.clock.advance(seconds=3)
            self.check_secrets()

    @precondition(lambda self: self.open_cup is None)
    @rule(names=several)
    def play_a_round(self, names):
        cup = Cup(
            self.clock, self.mona, name=f"Cup {len(self.model.cups)}", rounds=1, rounds_counted=1
        )
        self.open_cup = cup, Contest(f"tournaments/{cup.id}/", cup.round(1).seed)
        self.model.cups.append(self.open_cup[1])
        for name in self._present(names):
            cup.start(self.callers[name], 1)
            self._finish(self.open_cup[1], name, wins=name != "cat")
        self.check_secrets()

    @precondition(lambda self: self.open_cup)
    @rule()
    def confirm(self):
        (cup, contest), self.open_cup = self.open_cup, None
        cup.decide("close", cup.round(1).id)
        cup.decide("confirm")
        assert cup.stored.confirmed_at
        contest.is_closed = True
        contest.has_podium = len(self.model.counted(contest)) > 1
        self.model.make_final(contest)

    @rule(days=st.sampled_from([1, 1, 7]))
    def let_days_pass(self, days):
        if self.open_cup:
            self.confirm()
        before = self.clock.now.date()
        self.clock.set(f"{before + timedelta(days)}T08:00")
        self.model.days[-1].is_closed = True
        # A challenge's week may be over.
        tend_races()
        if days > 1 or before.weekday() == 6:
            self.model.end_week(self.week)
            self.week = []
        run_jobs()
        self._open_day()

    # Moderating, and leaving.

    def _games(self):
        contests = [*self.model.days, *self.model.races, *self.model.cups]
        return [
            game for each in contests for game in each.games if game.player not in self.model.erased
        ]

    @rule(name=anyone)
    def ban_or_unban(self, name):
        if name not in self.model.erased:
            self.model.banned ^= {name}
            ban(self.callers[name].player, banned=name in self.model.banned)
            # A ban ends their login.
            self.callers[name] = Caller(name)
            self.check_places()

    @rule(which=any_game)
    def judge(self, which):
        if games := self._games():
            self._turn(games[which % len(games)])
            self.check_places()

    def _turn(self, game):
        game.is_out = not game.is_out
        assert (
            self.mona.judge(game.id, "disqualified" if game.is_out else "approved").status_code
            == 302
        )

    @rule(which=any_game, other=anyone)
    def a_reversal_restores(self, which, other):
        """Even though someone else is banned and let back in between."""
        if games := self._games():
            game, before = games[which % len(games)], self._honours()
            self._turn(game)
            self.ban_or_unban(other)
            self._turn(game)
            self.ban_or_unban(other)
            assert self._honours() == before

    @rule(name=anyone)
    def leave_the_league(self, name):
        if self.model.is_here(name):
            self.callers[name].delete(f"{self.league}members/{name}/")
            self.model.members.discard(name)

    @precondition(lambda self: len(self.model.erased) < 2)
    @rule(name=anyone)
    def erase(self, name):
        if name not in self.model.erased:
            kept = self._final_places(without=name)
            players.erase(self.callers[name].player)
            self.model.erased.add(name)
            assert self._final_places(without=name) == kept
            self.check_everything()

    # What the site shows.

    def _read(self, route):
        return self.mona.get(route).json()

    def _honours(self):
        run_jobs()
        here = self._present(NAMES)
        ladder = self._read("ladder/")
        ratings = {
            row["player"]: row["rating"] for row in ladder["results"] + ladder["provisional"]
        }
        badges = {name: self.callers[name].get("me/progress/").json()["badges"] for name in here}
        return ratings, badges, self._final_places(), self.mona.season(f"all/{FIRST_DAY}")

    def _final_places(self, without=None):
        rows = [self._read(race.address)["racers"] for race in self.model.races]
        rows += [self._read(cup.address)["results"] for cup in self.model.cups if cup.is_final]
        return [
            {row["player"]: row["place"] for row in each if row["player"] != without}
            for each in rows
        ]

    def check_places(self):
        run_jobs()
        model = self.model
        for day in model.days[-3:]:
            assert {name: rank for rank, name in self.mona.standings(day.address)} == model.board(
                day
            )
        totals = model.season(model.days)
        by_points = ranks({name: -points for name, points in totals.items()})
        assert sorted(self.mona.season(f"all/{FIRST_DAY}")) == sorted(
            (by_points[name], name, points) for name, points in totals.items()
        )
        for race in model.races:
            places = {row["player"]: row["place"] for row in self._read(race.address)["racers"]}
            assert ranks(places) == model.order_in_race(race)
        for cup in model.cups:
            placed = [row for row in self._read(cup.address)["results"] if row["place"]]
            assert {row["player"]: row["points"] for row in placed} == model.cup_points(cup)

    def check_everything(self):
        self.check_places()
        self.check_secrets()
        champions, today = self.model.champions(), self.model.days[-1]
        for name in self._present(NAMES):
            caller = self.callers[name]
            badges = {row["badge"] for row in caller.get("me/progress/").json()["badges"]}
            assert ("champion" in badges) == (name in champions)
            self._check_own_places(name, caller, badges)
            if rank := self.model.board(today).get(name):
                [game] = [game for game in today.games if game.player == name]
                assert self._read(f"results/{game.id}/")["rank"] == rank
                assert self._read(f"players/{name}/")["recent"][0]["rank"] == rank
                assert f'data-rank="{rank}"' in caller.page("/leaderboard/")

    def _check_own_places(self, name, caller, badges):
        """Their profile, their badges and each contest's page tell the same as its own reply."""
        raced = [race for race in self.model.races if name in [game.player for game in race.games]]
        places = [
            {r["player"]: r["place"] for r in self._read(race.address)["racers"]}[name]
            for race in raced
        ]
        profile = [row["place"] for row in self._read(f"players/{name}/races/")["recent"]]
        assert not set(places[-5:]) - set(profile)
        for race, place in list(zip(raced, places, strict=True))[-1:]:
            own_row = caller.page(f"/{race.address}result/").partition('<tr class="me">')[2]
            assert re.search(r'data-rank="(\d+)"', own_row)[1] == str(place)
        on_podium = [
            row["player"]
            for cup in self.model.cups
            if cup.is_final and cup.has_podium
            for row in self._read(cup.address)["results"]
            if row["place"] and row["place"] <= 3 and row["points"]
        ]
        assert ("podium" in badges) == (name in on_podium)

    def check_secrets(self):
        playable = [
            each
            for each in [*self.model.days, *self.model.races, *self.model.cups]
            if not each.is_closed
        ]
        if self.challenge:
            room, contest = self.challenge
            # As its stream would show it, which settles nothing.
            contest.is_closed |= races.find(room.stored.id, self.clock.now).public_seed is not None
            if contest.is_closed:
                assert room.ask(self.mona, "start").status_code == 409
        reader = self.callers[next(iter(self._present(NAMES)), "ann")]
        export = reader.get("me/export/").getvalue().decode()
        for contest in playable:
            routes = [contest.address + "?peek=true"]
            routes += [f"results/{game.id}/replay/" for game in contest.games[-2:]]
            read = export + "".join(reader.get(route).text for route in routes)
            assert contest.seed not in read
            assert (
                json.dumps(deck_from_seed(contest.seed)[-3:], separators=(",", ":"))[1:-1]
                not in export
            )
            others = [game for game in contest.games if game.player != str(reader.player)]
            assert all(
                reader.get(f"results/{game.id}/replay/").status_code == 404 for game in others[-2:]
            )


@pytest.mark.slow
def test_any_history_keeps_the_rules(db, clock, settings, monkeypatch):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(race_models, "MOST_IN_A_CHALLENGE", 2)
    run_state_machine_as_test(lambda: Site(clock), settings=SEEDED)
