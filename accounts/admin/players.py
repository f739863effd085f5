from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin.operations import Operation, OperationsAdmin, ReasonForm
from accounts.models import Player
from accounts.services import audit, moderation

MODERATE = "accounts.moderate_player"


class RenameForm(ReasonForm):
    name = forms.CharField(
        label="New name", help_text="They log in by it, so tell them if you can."
    )
    field_order = ["name"]


@admin.register(Player)
class PlayerAdmin(OperationsAdmin[Player]):
    list_display = ("username", "banned", "staff", "date_joined")
    list_filter = ("is_active", "is_staff", "groups")
    search_fields = ("username",)
    ordering = ("-pk",)
    actions = None
    readonly_fields = ("username", "banned", "email", "date_joined", "last_login")
    operations = (
        Operation(
            "ban",
            "Ban",
            "Ends their logins at once, and takes their results off every board and season.",
            MODERATE,
            partial(moderation.set_banned, banned=True),
            applies=lambda player: player.is_active,
        ),
        Operation(
            "unban",
            "Unban",
            "Lets them log in again, and puts their results back.",
            MODERATE,
            partial(moderation.set_banned, banned=False),
            applies=lambda player: not player.is_active,
        ),
        Operation(
            "rename",
            "Rename",
            "Changes their name everywhere, and lets nobody choose the old one again.",
            MODERATE,
            moderation.rename,
            form=RenameForm,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(username__isnull=False)

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        public = ("username", "banned", "date_joined", "last_login")
        private = ("email", "groups", "is_superuser")
        return public + private if request.user.is_superuser else public

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter in the address could feel out e-mails and password hashes.
        return lookup in (
            "is_active__exact",
            "is_staff__exact",
            "groups__id__exact",
            "groups__isnull",
        )

    @admin.display(ordering="is_active")
    def banned(self, player: Player) -> str:
        return "No" if player.is_active else "Yes"

    @admin.display(ordering="is_staff")
    def staff(self, player: Player) -> str:
        return "Yes" if player.is_staff else "No"

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        player = form.instance
        roles = [group.name for group in player.groups.all()] + ["Superuser"] * player.is_superuser
        # A role is no use without the admin, and the admin none without a role.
        Player.objects.filter(pk=player.pk).update(is_staff=bool(roles))
        audit.record(request.user, "Set roles", "Account", ", ".join(roles) or "None", player)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False
