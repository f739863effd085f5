from importlib import import_module

from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "games.reminders"

    def ready(self) -> None:
        import_module("games.reminders.receivers")
