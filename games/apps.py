from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        import_module("games.receivers")
        autodiscover_modules("occasions")
