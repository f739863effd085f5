from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # In the order of INSTALLED_APPS. Each registers itself as it is imported.
        for name in ("audit_actions", "occasions", "receivers", "wording"):
            autodiscover_modules(name)
        # So that a task's delay() uses the site's own queue in every process, a shell included.
        import_module("config.celery")
