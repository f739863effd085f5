from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # So that a task's delay() uses the site's own queue in every process, a shell included.
        import_module("config.celery")
