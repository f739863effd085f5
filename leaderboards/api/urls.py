from django.urls import path

from games import converters  # noqa: F401
from leaderboards.api import boards

urlpatterns = [
    path("challenges/<day:day>/<variant:variant>/leaderboard/", boards.leaderboard),
]
