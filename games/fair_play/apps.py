from importlib import import_module

from django.apps import AppConfig


class FairPlayConfig(AppConfig):
    name = "games.fair_play"
    verbose_name = "Fair play"

    def ready(self) -> None:
        import_module("games.fair_play.receivers")
