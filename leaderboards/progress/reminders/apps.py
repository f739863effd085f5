from importlib import import_module

from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "leaderboards.progress.reminders"

    def ready(self) -> None:
        import_module("leaderboards.progress.reminders.receivers")
