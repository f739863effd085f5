from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        import_module("games.races.receivers")
