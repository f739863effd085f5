"""Django's and allauth's pages for what lets someone in, made to write to the audit log."""

from typing import Any

from allauth.account import admin as allauth_account
from allauth.account.models import EmailAddress
from allauth.mfa import admin as allauth_mfa
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth import admin as django_auth
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import audit_actions
from accounts.services import audit, roles
from core.admin.search import AnyCaseSearch

# Importing their modules registered the stock pages.
admin.site.unregister([Authenticator, EmailAddress, Group])


class Audited:
    """Keeps out of Django's own history, which would hold an address after its owner's erasure."""

    def log_addition(self, *details: Any) -> Any:
        pass

    log_change = log_deletions = log_addition

    @transaction.atomic
    def delete_queryset(self: Any, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for record in queryset:
            self.delete_model(request, record)


@admin.register(Authenticator)
class AuthenticatorAdmin(Audited, AnyCaseSearch, allauth_mfa.AuthenticatorAdmin):  # type: ignore[misc]
    # Never `data`, which holds the secret.
    fields = ("user", "type", "created_at", "last_used_at")
    search_fields = ("user__username",)
    delete_confirmation_template = "admin/accounts/delete_authenticator.html"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter in the address could feel the secret out.
        return lookup.partition("__")[0] in self.list_filter

    def delete_model(self, request: Any, obj: Authenticator) -> None:
        doomed = Authenticator.objects.filter(user=obj.user)
        if obj.type == Authenticator.Type.TOTP:
            # Recovery codes are no use without the app, so they go with it.
            doomed = doomed.exclude(type=Authenticator.Type.WEBAUTHN)
        else:
            doomed = doomed.filter(pk=obj.pk)
        if doomed.delete()[0]:
            audit.record(
                request.user, audit_actions.DELETED_AUTHENTICATOR, player=obj.user, kind=obj.type
            )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(EmailAddress)
class EmailAddressAdmin(Audited, AnyCaseSearch, allauth_account.EmailAddressAdmin):  # type: ignore[misc]
    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        # The player keeps a copy of their address, which an edit here would leave behind.
        return ("user", "email") if obj else ()

    def save_model(self, request: Any, obj: EmailAddress, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            self._record(
                request, audit_actions.CHANGED_EMAIL if change else audit_actions.ADDED_EMAIL, obj
            )
            if obj.verified and "verified" in form.changed_data:
                self._record(request, audit_actions.VERIFIED_EMAIL, obj)

    def delete_model(self, request: Any, obj: EmailAddress) -> None:
        obj.remove()
        self._record(request, audit_actions.DELETED_EMAIL, obj)

    @admin.action(description=_("Mark the selected addresses as verified"), permissions=["change"])
    @transaction.atomic
    def make_verified(self, request: Any, queryset: QuerySet[EmailAddress]) -> None:
        unverified = list(queryset.filter(verified=False).values_list("pk", flat=True))
        super().make_verified(request, queryset)
        for address in EmailAddress.objects.filter(pk__in=unverified, verified=True):
            self._record(request, audit_actions.VERIFIED_EMAIL, address)

    def _record(self, request: Any, action: audit_actions.Action, address: EmailAddress) -> None:
        # Not the address itself: all staff read the log, and only superusers see addresses.
        audit.record(request.user, action, player=address.user)


@admin.register(Group)
class GroupAdmin(Audited, AnyCaseSearch, django_auth.GroupAdmin):
    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.has_changed():
            rights = ", ".join(form.instance.permissions.values_list("codename", flat=True))
            action = audit_actions.CHANGED_GROUP if change else audit_actions.ADDED_GROUP
            audit.record(request.user, action, form.instance, rights=rights)

    def delete_model(self, request: Any, obj: Group) -> None:
        members = list(obj.user_set.all())
        audit.record(request.user, audit_actions.DELETED_GROUP, obj, members=len(members))
        obj.delete()
        for member in members:
            roles.update_staff_status(member)
