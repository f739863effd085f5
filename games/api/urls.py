from django.urls import path

from games import converters  # noqa: F401
from games.api import challenges, practice, sessions, statistics

urlpatterns = [
    path("sessions/<uuid:id>/moves/", sessions.moves),
    path("sessions/<uuid:id>/", sessions.session),
    path("sessions/", sessions.start),
    path("challenges/today/", challenges.today),
    path("challenges/<day:day>/<variant:variant>/", challenges.challenge),
    path("me/daily/<variant:variant>/", challenges.my_daily),
    path("me/statistics/", statistics.statistics),
    path("practice/", practice.upload),
]
