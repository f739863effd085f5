from importlib import import_module

from django.apps import AppConfig

from accounts import names
from games.races import aliases


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        import_module("games.races.receivers")
        names.keep_for_guests(map(aliases.name_of, range(aliases.COUNT)))
