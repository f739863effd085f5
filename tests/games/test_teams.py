"""The teams' scoring rule, in simulated halls. docs/developing/methods.md quotes these figures."""

from datetime import timedelta
from random import Random
from statistics import mean

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games import teams
from games.points import points_for

pytestmark = pytest.mark.storeless
HALLS, HEATS = 400, 3
# Of games that take 100 s on average, these limits let about 85% and 25% be won.
ROOMY_S, TIGHT_S = 180, 80


def heat(chance, players):
    """A player is a team and a usual time. Their games vary, and 1 in 10 goes badly wrong."""
    times = [(team, usual * chance.lognormvariate(0, 0.2)) for team, usual in players]
    return [(team, s if chance.random() > 0.1 else chance.uniform(2, 6) * s) for team, s in times]


def games_of(times, limit_s=ROOMY_S):
    """A time is what the whole deal would take."""
    limit = timedelta(seconds=limit_s)
    return [
        teams.Game.of(team, s <= limit_s, int(52 * min(1, limit_s / s)), int(1000 * s), limit)
        for team, s in times
    ]


def ours(games):
    return teams.scores_on(games, 2)


def points_by_place(games):
    ranked, field = sorted(games, key=lambda game: game.time_ms), len(games)
    points = [(game.team, points_for(field - rank, field)) for rank, game in enumerate(ranked, 1)]
    return [[each for team, each in points if team == own] for own in (0, 1)]


def average(games):
    return [mean(own) for own in points_by_place(games)]


def best_three(games):
    return [sum(own[:3]) for own in points_by_place(games)]


def share_won(rule, sizes, *, speed=1, newcomers=(), limit_s=ROOMY_S):
    """By the first team. `newcomers` are the times of slow players who join it."""
    chance, won = Random(1), 0
    for _ in range(HALLS):
        players = [
            (team, 100 * chance.lognormvariate(0, 0.3) / (speed if team == 0 else 1))
            for team, size in enumerate(sizes)
            for _ in range(size)
        ]
        extra = [(0, seconds) for seconds in newcomers]
        scores = [rule(games_of(heat(chance, players) + extra, limit_s)) for _ in range(HEATS)]
        first, second = map(sum, zip(*scores, strict=True))
        won += (first > second) + (first == second) / 2
    return won / HALLS


@pytest.mark.parametrize("limit_s", [ROOMY_S, TIGHT_S])
def test_a_big_team_has_no_advantage(limit_s):
    assert share_won(ours, (40, 5), limit_s=limit_s) == pytest.approx(0.5, abs=0.06)
    assert share_won(best_three, (40, 5)) > 0.95


@pytest.mark.parametrize("seconds", [ROOMY_S - 1, 10 * ROOMY_S])
def test_slow_newcomers_do_not_lower_their_teams_chances(seconds):
    slow = [seconds] * 3
    before = share_won(ours, (10, 10))
    assert share_won(ours, (10, 10), newcomers=slow) == pytest.approx(before, abs=0.04)
    assert share_won(average, (10, 10), newcomers=slow) < 0.3


@given(
    games=st.lists(st.builds(teams.Game, st.integers(0, 2), st.none() | st.integers(1, 10**6))),
    first=st.builds(teams.Game, st.integers(0, 2), st.integers(1, 10**6)),
    beyond_ms=st.lists(st.none() | st.integers(1, 10**6), min_size=1),
)
def test_slow_newcomers_never_lower_their_teams_score_or_change_another(games, first, beyond_ms):
    games = [first, *games]
    line_ms = int(2.5 * min(game.time_ms for game in games if game.time_ms))
    slow = [teams.Game(0, ms and line_ms + ms) for ms in beyond_ms]
    (own, *rivals), (own_after, *rivals_after) = (teams.scores_on(games + n, 3) for n in ([], slow))
    assert own_after >= own
    assert rivals_after == rivals


def test_the_better_team_wins_though_it_is_the_smaller():
    assert share_won(ours, (8, 30), speed=1.3) > 0.85


def test_a_team_of_only_slow_players_has_its_best_time():
    games = games_of([(0, 40), (0, 60), (0, 101), (1, 160), (1, 999)])
    assert teams.scores_on(games, 3) == [80, 25, 0]


def test_giving_up_early_is_no_way_to_be_fast():
    limit = timedelta(minutes=3)
    assert teams.Game.of(0, False, 26, 5_000, limit).time_ms == 360_000
    assert teams.scores_on([teams.Game.of(0, False, 0, 1, limit)], 2) == [0, 0]


def test_names_are_taken_as_people_type_them():
    typed = [" Sales,  R&D \r\n\n営業、開発；مبيعات، Ops"]
    assert teams.tidy_names(typed) == ["Sales", "R&D", "営業", "開発", "مبيعات", "Ops"]
    assert teams.named(" r&d", ["Sales", "R&D"]) == 1
    assert teams.tidy_names([" , "]) == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Alone", "2 to 12"),
        (",".join("abcdefghijklm"), "2 to 12"),
        ("Sales, SАLES", "alike"),
        (f"Red, {'x' * 25}", "24 characters"),
        ("Red, Bl\0ue", "visible"),
    ],
)
def test_bad_names_are_refused_with_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        teams.tidy_names([typed])
