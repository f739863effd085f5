from django.urls import path

from games.races.api import events, races

urlpatterns = [
    path("races/", races.open_race),
    path("races/<uuid:id>/", races.race),
    path("races/<uuid:id>/events/", events.events),
    path("races/<uuid:id>/join/", races.join),
    path("races/<uuid:id>/leave/", races.leave),
    path("races/<uuid:id>/start/", races.start),
    path("races/<uuid:id>/rematch/", races.rematch),
    path("races/<uuid:id>/remove/", races.remove),
    path("races/<uuid:id>/rated/", races.rated),
    path("races/<uuid:id>/report/", races.report),
]
