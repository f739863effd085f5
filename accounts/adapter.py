import logging
import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, passkeys, selectors
from accounts.forms import DESTINATION
from accounts.models import Player
from accounts.notice_messages import show_notices
from core.outbox import addresses

logger = logging.getLogger(__name__)
FRESH_SECONDS = 300


def has_just_come_from_a_provider(request: HttpRequest) -> bool:
    """That is how someone with no password shows who they are."""
    player = request.user
    if not player.is_authenticated or player.has_usable_password():
        return False
    # Signing up leaves no such record.
    logins: list[float] = [record["at"] for record in get_authentication_records(request, player)]
    return time.time() - max(logins, default=player.date_joined.timestamp()) < FRESH_SECONDS


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": _("Your account has that address already."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many failed login attempts. Try again in five minutes."),
        "username_password_mismatch": _("That name and password do not match an account."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return selectors.available_name(username)

    def clean_email(self, email: str) -> str:
        try:
            return email and addresses.mailable(email)
        except ValueError:
            raise ValidationError(_("No mail can be sent to that address.")) from None

    def authenticate(self, request: HttpRequest, **credentials: str) -> Any:
        """An applicant does not hold their name yet, so their password has to pick them out."""
        user = super().authenticate(request, **credentials)
        if user or "typed" not in credentials:
            return user
        applicants = selectors.applicants_known_as(credentials["typed"])
        return next(
            (one for one in applicants if one.check_password(credentials["password"])), None
        )

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        # Hashes the password outside the transaction, which on SQLite holds up every move.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                self.store_newcomer(request, user, form)
        except IntegrityError:
            # Someone took the name between the form's check and this insert.
            messages.error(request, names.TAKEN)
            raise ImmediateHttpResponse(redirect(request.get_full_path())) from None
        return user

    def store_newcomer(self, request: HttpRequest, user: Player, form: Any) -> None:
        user.save()

    def set_password(self, user: Player, password: str) -> None:
        user.set_password(password)
        # Saving the whole row would undo a ban or a rename that came while hashing.
        user.save(update_fields=["password"])

    def post_login(self, request: HttpRequest, user: Player, **details: Any) -> Any:
        response = super().post_login(request, user, **details)
        # Now, and not on the next page, which may be the admin's.
        show_notices(request, user)
        return response

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        if has_just_come_from_a_provider(self.request):
            return False
        return bool(super().is_reauthentication_required(app=app, **kwargs))

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, str]]:
        methods: list[dict[str, str]] = super().get_reauthentication_methods(user)
        for passkey in [each for each in methods if each["id"] == "mfa_reauthenticate:webauthn"]:
            passkey["description"] = gettext("Use a passkey")
            if not passkeys.work_at(self.request):
                methods.remove(passkey)
        has_no_password = user.is_authenticated and not user.has_usable_password()
        if has_no_password and user.socialaccount_set.exists():
            # A page with links, since the pages' policy lets no form lead to another site.
            outside = {"description": gettext("Log in again"), "url": reverse("log-in-again")}
            methods.insert(0, {"id": "outside", **outside})
        return methods

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Wrong guesses are counted against one password, so any new password lifts the lock.

        allauth's own key includes the Host header, which a guesser can vary. The prefixes keep a
        typed name from passing for another counter, such as that of a second factor.
        """
        name, typed = credentials.get("username", ""), credentials.get("typed", "")
        player = Player.objects.filter(username=name).first()
        if "@" in typed:
            # Counted apart, or a lock on an address would show which name goes with it.
            return f"address:{addresses.spellings(typed)[0]}:{player and player.password}"
        if player:
            return f"password:{player.pk}:{player.password}"
        return f"unknown-name:{names.keys(name)['name_key']}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """In its reader's language. An admin, a job or a stranger may have caused it."""
        reader = context.get("user")
        is_present = reader == getattr(self.request, "user", None)
        known = reader and not is_present and reader.reading_language
        with translation.override(known or translation.get_language()):
            super().send_mail(template_prefix, email, context)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """Says what became of the link in exactly one message."""
        address = emailconfirmation.email_address
        # Counted for each account, so that a stranger who claims an address cannot use up its turn.
        claim = f"{address.user_id}:{address.email}"
        if address.verified:
            level, outcome = messages.INFO, "not_needed"
        elif not ratelimit.consume(request, action="link_for_account", key=claim):
            level, outcome = messages.WARNING, "too_soon"
        elif not ratelimit.consume(request, action="link_to_address", key=address.email):
            level, outcome = messages.WARNING, "too_many"
        else:
            try:
                super().send_confirmation_mail(request, emailconfirmation, signup)
                level, outcome = messages.SUCCESS, "on_its_way"
            except (OSError, ValueError) as error:
                # The account exists by now, and an odd address must not hide that.
                logger.error("Mail could not be sent (%s)", type(error).__name__)
                level, outcome = messages.ERROR, "failed"
        if outcome in ("too_many", "failed"):
            ratelimit.clear(request, action="link_for_account", key=claim)
        template = f"account/messages/link_{outcome}.txt"
        self.add_message(request, level, template, {"email": address.email})

    def get_reset_password_from_key_url(self, key: str) -> str:
        """The link carries the destination, since mail often opens in another browser."""
        url: str = super().get_reset_password_from_key_url(key)
        if destination := get_next_redirect_url(self.request, DESTINATION):
            log_in = reverse("account_login", query={"next": destination})
            return f"{url}?{urlencode({'next': log_in})}"
        return url

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_password_reset_mail(user, email, context)
        except (OSError, ValueError) as error:
            # Saying so on the page would tell anyone that the address has an account.
            logger.error("Mail could not be sent (%s)", type(error).__name__)
