from importlib import import_module

from django.apps import AppConfig


class OutboxConfig(AppConfig):
    name = "accounts.outbox"

    def ready(self) -> None:
        import_module("accounts.outbox.receivers")
