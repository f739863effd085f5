import pytest
from django.urls import include, path

from core.routes import Audience, Lane, Needs, match_for, needs_of, route

pytestmark = [pytest.mark.storeless, pytest.mark.urls(__name__)]
OPEN = {"open_to": Audience.ANYONE}


def view(request):
    raise NotImplementedError


inner = [
    path("plain/", view),
    route("own/", view, lane=Lane.PAGES),
    path("a/", include([path("librarys/", view, name="named")])),
    route("plain/", view, **OPEN),
]
urlpatterns = [
    path("usual/", view, name="named"),
    route("in/", include(inner), lane=Lane.SLOW, costly=True, by_name={"named": OPEN}),
]


@pytest.mark.parametrize(
    ("address", "needs"),
    [
        ("/usual/", Needs()),
        ("/nowhere/", Needs()),
        ("/in/plain/", Needs(lane=Lane.SLOW, costly=True)),
        ("/in/own/", Needs(costly=True)),
        ("/in/a/librarys/", Needs(lane=Lane.SLOW, costly=True, **OPEN)),
    ],
)
def test_a_route_needs_what_its_include_says_unless_it_says_otherwise(address, needs):
    assert needs_of(match_for(address)) == needs
