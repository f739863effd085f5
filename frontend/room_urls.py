from django.urls import path

from core.routes import Lane, route
from frontend.views import rooms
from games import converters  # noqa: F401

urlpatterns = [
    path("go/", rooms.go, name="go"),
    path("go/<str:code>", rooms.go),
    path("go/<str:code>/", rooms.go),
    path("rooms/new/<variant:variant>/", rooms.new, name="new-room"),
    path("rooms/<uuid:id>/", rooms.room, name="room"),
    path("rooms/<uuid:id>/screen/", rooms.screen, name="room-screen"),
    path("rooms/<uuid:id>/qr.svg", rooms.qr_code, name="room-qr"),
    route("rooms/<uuid:id>/results/", rooms.results, name="room-results", lane=Lane.SLOW),
    route(
        "rooms/<uuid:id>/results.csv",
        rooms.results_csv,
        name="room-csv",
        lane=Lane.SLOW,
        costly=True,
    ),
]
