from importlib import import_module

from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "accounts.community"
    verbose_name = "Your site"

    def ready(self) -> None:
        import_module("accounts.community.receivers")
