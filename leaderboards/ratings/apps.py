from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leaderboards.ratings"

    def ready(self) -> None:
        import_module("leaderboards.ratings.receivers")
