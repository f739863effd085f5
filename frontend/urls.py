from django.urls import path

from frontend.views import account, boards, history, leagues, offline, play, results
from games import converters  # noqa: F401
from leaderboards import periods  # noqa: F401

urlpatterns = [
    path("", play.daily, name="today"),
    path("daily/<variant:variant>/", play.daily, name="daily"),
    path("play/", play.games, name="games"),
    path("play/<variant:variant>/", play.practice, name="practice"),
    path("rules/<variant:variant>/", play.rules, name="rules"),
    path("learn/", play.lesson, name="lesson"),
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/<day:day>/<variant:variant>/", boards.leaderboard, name="leaderboard"),
    path("seasons/<season:period>/<day:day>/<variant:variant>/", boards.season, name="season"),
    path("players/<str:name>/", boards.player, name="player"),
    path("players/<str:name>/<variant:variant>/", boards.player, name="player"),
    path("leagues/", leagues.leagues, name="leagues"),
    path("leagues/join/<str:secret>/", leagues.invitation, name="invitation"),
    path("leagues/<uuid:id>/", leagues.league, name="league"),
    path(
        "leagues/<uuid:id>/<period:period>/<day:day>/<variant:variant>/",
        leagues.league,
        name="league",
    ),
    path("leagues/<uuid:id>/manage/", leagues.manage, name="manage-league"),
    path("results/<uuid:id>/", results.result, name="result"),
    path("results/<uuid:id>/preview.png", results.picture, name="result-picture"),
    path("results/<uuid:id>/review/", results.review, name="review"),
    path("results/<uuid:id>/replay/", results.replay, name="replay"),
    path("results/<uuid:id>/report/", results.report, name="report"),
    path("accounts/", account.account, name="account"),
    path("accounts/logout/everywhere/", account.log_out_everywhere, name="log-out-everywhere"),
    path("accounts/delete/", account.delete, name="delete-account"),
    path("privacy/", account.privacy, name="privacy"),
    path("fairness/", results.fairness, name="fairness"),
    path("fairness/<day:day>/<variant:variant>/", results.fairness, name="fairness"),
    path("statistics/", history.statistics, name="statistics"),
    path("statistics/<variant:variant>/", history.statistics, name="statistics"),
    path("archive/", history.archive, name="archive"),
    path("archive/<variant:variant>/", history.archive, name="archive"),
    path("offline/", offline.offline, name="offline"),
    path("sw.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
