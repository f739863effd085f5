from django.urls import path

from core.routes import Lane, route
from games import converters  # noqa: F401
from games.api import challenges, practice, sessions, statistics

urlpatterns = [
    route("sessions/<uuid:id>/moves/", sessions.moves, post_lane=Lane.MOVES),
    path("sessions/<uuid:id>/", sessions.session),
    route("sessions/", sessions.start, post_lane=Lane.STARTS),
    path("challenges/today/", challenges.today),
    path("challenges/<day:day>/<variant:variant>/", challenges.challenge),
    path("me/daily/<variant:variant>/", challenges.my_daily),
    route("me/statistics/", statistics.statistics, costly=True),
    route("practice/", practice.upload, post_lane=Lane.SLOW),
]
