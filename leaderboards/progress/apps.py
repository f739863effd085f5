from importlib import import_module

from django.apps import AppConfig


class ProgressConfig(AppConfig):
    name = "leaderboards.progress"

    def ready(self) -> None:
        import_module("leaderboards.progress.receivers")
