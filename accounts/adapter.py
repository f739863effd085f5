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

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # The account exists by now, and a broken mail server must not hide that.
            logger.error("Mail could not be sent (%s): check TENS_EMAIL_URL", type(error).__name__)
            messages.error(self.request, "The mail could not be sent. Try again later.")
