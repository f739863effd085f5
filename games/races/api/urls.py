from django.urls import path

from core.routes import Lane, route
from games.races.api import events, races

urlpatterns = [
    path("races/", races.open_race),
    path("races/<uuid:id>/", races.race),
    path("races/<uuid:id>/events/", events.events),
    path("races/<uuid:id>/join/", races.join),
    path("races/<uuid:id>/leave/", races.leave),
    path("races/<uuid:id>/step-out/", races.step_out),
    route("races/<uuid:id>/start/", races.start, post_lane=Lane.STARTS),
    path("races/<uuid:id>/rematch/", races.rematch),
    path("races/<uuid:id>/remove/", races.remove),
    path("races/<uuid:id>/rated/", races.rated),
    path("races/<uuid:id>/report/", races.report),
]
