from itertools import cycle

from games.engine import solver
from games.models import GameSession


def next_move(session_id):
    return str(solver.best_move(GameSession.objects.get(pk=session_id).game.position))


def clear(caller, clock, cards):
    """Plays on, as unevenly as a person, until so many cards have gone."""
    gaps = cycle([400, 900, 650])
    while caller.session["cleared"] < cards:
        clock.advance(milliseconds=next(gaps))
        caller.play(next_move(caller.session["id"]))
    return caller.session


def sprint(caller, clock, cards, variant="elevens"):
    """Stops at exactly that count, which is even and small. Returns the session's id."""
    while True:
        clock.advance(seconds=1)
        caller.start(variant, sprint=True)
        if clear(caller, clock, cards)["cleared"] == cards:
            return caller.play("resign")["id"]
        caller.play(*["undo"] * len(caller.session["line"]))


def board(caller, period="day", variant="elevens", prefix=""):
    response = caller.get(f"{prefix}sprints/{variant}/leaderboard/?period={period}")
    assert response.status_code == 200, response.text
    return response.json()


def rows(caller, period="day", **where):
    found = board(caller, period, **where)
    assert found["count"] == len(found["results"])
    return [(row["rank"], row["player"], row["cleared"]) for row in found["results"]]
