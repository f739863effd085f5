from accounts.api import language, views
from core.routes import Audience, Lane, route

urlpatterns = [
    # Someone who is not a member still owns their data.
    route(
        "me/export/",
        views.export,
        name="api-export",
        lane=Lane.SLOW,
        costly=True,
        open_to=Audience.PLAYERS,
        takes_tokens=False,
    ),
    route("me/language/", language.language, name="api-language", open_to=Audience.ANYONE),
]
