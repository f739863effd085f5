import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from accounts import names, selectors


class Command(createsuperuser.Command):
    """Django's, with this site's rules: e-mail is optional, and look-alike names collide."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"] and options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        super().handle(*args, **options)

    def _validate_username(self, username: str, *details: Any) -> str | None:
        if selectors.name_is_taken(username):
            return str(names.TAKEN)
        return super()._validate_username(username, *details)  # type: ignore[misc, no-any-return]
