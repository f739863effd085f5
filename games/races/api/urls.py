from django.urls import path

from core.routes import Lane, route
from games.races.api import events, races, rooms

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
    path("races/<uuid:id>/settings/", rooms.settings),
    path("races/<uuid:id>/rename/", rooms.rename),
    path("races/<uuid:id>/admit/", rooms.admit),
    path("races/<uuid:id>/end/", rooms.end),
    path("races/<uuid:id>/close/", rooms.close),
    path("races/<uuid:id>/team/", rooms.team),
]
