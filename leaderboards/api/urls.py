from django.urls import path

from core.routes import Lane, route
from games import converters  # noqa: F401
from leaderboards import periods  # noqa: F401
from leaderboards.api import boards, leagues, players, recordings, results, sprints

DAY = "<day:day>/<variant:variant>/"

urlpatterns = [
    path(f"challenges/{DAY}leaderboard/", boards.leaderboard),
    path(f"challenges/{DAY}ghosts/", boards.rivals),
    path(f"seasons/<season:period>/{DAY}", boards.season),
    route("players/<str:name>/", players.player, costly=True),
    path("races/<uuid:id>/recording/", recordings.recording),
    path("results/<uuid:id>/", results.result),
    route("results/<uuid:id>/replay/", results.replay, lane=Lane.SLOW, costly=True),
    route("results/<uuid:id>/review/", results.review, lane=Lane.SLOW, costly=True),
    path("results/<uuid:id>/report/", results.report),
    path("leagues/", leagues.leagues),
    path("leagues/join/", leagues.join),
    path("leagues/<uuid:id>/", leagues.league),
    path("leagues/<uuid:id>/invitation/", leagues.invitation),
    path("leagues/<uuid:id>/members/<str:name>/", leagues.member),
    path("leagues/<uuid:id>/owner/", leagues.owner),
    path(f"leagues/<uuid:id>/challenges/{DAY}leaderboard/", leagues.day_board),
    path(f"leagues/<uuid:id>/seasons/<season:period>/{DAY}", leagues.season),
    path("leagues/<uuid:id>/sprints/<variant:variant>/leaderboard/", sprints.league_board),
]
