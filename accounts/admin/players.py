from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import audit_actions
from accounts.models import Player
from accounts.services import audit, moderation, password_links, roles
from core.admin.operations import Operation, OperationsAdmin, ReasonForm, with_now
from core.admin.search import AnyCaseSearch
from core.errors import Refusal

MODERATE = "accounts.moderate_player"


class RenameForm(ReasonForm):
    name = forms.CharField(label=_("New name"), help_text=_("They are told at their next visit."))
    field_order = ["name"]


class RolesForm(forms.ModelForm[Player]):
    def clean_is_superuser(self) -> bool:
        stays: bool = self.cleaned_data["is_superuser"]
        if self.instance.is_superuser and not stays:
            try:
                # The admin checks and saves a form in one transaction.
                roles.require_another_superuser(self.instance)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return stays


@admin.register(Player)
class PlayerAdmin(AnyCaseSearch, OperationsAdmin[Player]):
    form = RolesForm
    change_form_template = "admin/accounts/player.html"
    list_display = ("username", "banned", "membership", "staff", "date_joined")
    list_filter = ("is_active", "membership", "is_staff", "groups")
    search_fields = ("username",)
    ordering = ("-pk",)
    actions = None
    readonly_fields = ("username", "banned", "membership", "email", "date_joined", "last_login")
    operations: Sequence[Operation] = (
        Operation(
            "ban",
            _("Ban"),
            _(
                "Ends their logins at once, and takes their results off every leaderboard"
                " and season."
            ),
            MODERATE,
            partial(moderation.set_banned, banned=True),
            applies=lambda player: player.is_active,
        ),
        Operation(
            "unban",
            _("Unban"),
            _("Lets them log in again, and puts their results back."),
            MODERATE,
            partial(moderation.set_banned, banned=False),
            applies=lambda player: not player.is_active,
        ),
        Operation(
            "rename",
            _("Rename"),
            _("Changes their name everywhere, and lets nobody choose the old one again."),
            MODERATE,
            moderation.rename,
            form=RenameForm,
            initial=lambda player: {"name": player.username},
        ),
        Operation(
            "password-link",
            _("Make a password link"),
            _(
                "Whoever opens it can set a new password for {record}, so be sure that it"
                " is they who"
                " asked. It works once, for a day, and cancels any earlier link. They are told that"
                " you made it."
            ),
            password_links.PERMISSION,
            with_now(password_links.make),
            applies=lambda player: not password_links.objection(player),
            refusal=_("Only a member who has a password, and is not staff or banned, can get one."),
        ),
    )

    def details(self, request: Any, record: Player) -> dict[str, Any]:
        """A password link is shown to its maker alone."""
        if link := password_links.made_by(request.user, record, timezone.now()):
            address = request.build_absolute_uri(
                reverse("password-link", args=[link.pk, link.secret])
            )
            return {"password_link": link, "password_link_address": address}
        return {}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(username__isnull=False)

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        public = ("username", "banned", "membership", "date_joined", "last_login")
        private = ("email", "groups", "is_superuser")
        return public + private if request.user.is_superuser else public

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter in the address could feel out e-mails and password hashes.
        return lookup in (
            "is_active__exact",
            "is_staff__exact",
            "membership__exact",
            "groups__id__exact",
            "groups__isnull",
        )

    @admin.display(ordering="is_active", description=_("Banned"))
    def banned(self, player: Player) -> str:
        return gettext("No") if player.is_active else gettext("Yes")

    @admin.display(ordering="is_staff", description=_("Staff"))
    def staff(self, player: Player) -> str:
        return gettext("Yes") if player.is_staff else gettext("No")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Saving the whole row would undo a ban or a new password that came meanwhile.
        obj.save(update_fields=["is_superuser"])

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        player = form.instance
        roles.update_staff_status(player)
        if form.has_changed():
            held = [str(group) for group in player.groups.all()]
            held += ["superuser"] * player.is_superuser
            audit.record(
                request.user, audit_actions.SET_ROLES, player=player, roles=", ".join(held)
            )

    def response_change(self, request: HttpRequest, obj: Player) -> HttpResponse:
        if obj == request.user and not obj.is_superuser:
            # The list of players may be closed to them now.
            self.message_user(request, _("You are no longer a superuser."))
            return redirect("admin:index" if obj.is_staff else "account")
        return super().response_change(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
