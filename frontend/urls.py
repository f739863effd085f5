from django.urls import path

from frontend.views import boards, history, offline, play
from games import converters  # noqa: F401

urlpatterns = [
    path("", play.daily, name="today"),
    path("daily/<variant:variant>/", play.daily, name="daily"),
    path("play/", play.games, name="games"),
    path("play/<variant:variant>/", play.practice, name="practice"),
    path("rules/<variant:variant>/", play.rules, name="rules"),
    path("learn/", play.lesson, name="lesson"),
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("leaderboard/<day:day>/<variant:variant>/", boards.leaderboard, name="leaderboard"),
    path("statistics/", history.statistics, name="statistics"),
    path("statistics/<variant:variant>/", history.statistics, name="statistics"),
    path("archive/", history.archive, name="archive"),
    path("archive/<variant:variant>/", history.archive, name="archive"),
    path("offline/", offline.offline, name="offline"),
    path("sw.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
