import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts import names, selectors
from accounts.models import Player

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return selectors.available_name(username)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        try:
            with transaction.atomic():
                return super().save_user(request, user, form, commit)
        except IntegrityError:
            # Someone took the name between the form's check and this insert.
            messages.error(request, names.TAKEN)
            raise ImmediateHttpResponse(redirect(request.get_full_path())) from None

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        # Saving the whole row would undo a ban or a rename that came while hashing.
        user.save(update_fields=["password"])

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth's own key includes the Host header, which a guesser can vary."""
        return credentials.get("email", credentials.get("username", "")).lower()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            # The account exists by now, and a broken server or an odd address must not hide that.
            logger.error("Mail could not be sent (%s): check TENS_EMAIL_URL", type(error).__name__)
            messages.error(self.request, "The mail could not be sent. Try again later.")
