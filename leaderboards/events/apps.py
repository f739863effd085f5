from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "leaderboards.events"

    def ready(self) -> None:
        import_module("leaderboards.events.receivers")
