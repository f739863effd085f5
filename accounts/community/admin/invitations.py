from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.community import selectors
from accounts.community.invitation_form import InvitationForm
from accounts.community.models import Invitation
from accounts.community.services import members
from core.admin.operations import Operation, OperationsAdmin, ReadOnlyAdmin, with_now
from core.validators import is_loopback

STATES = {
    "open": _("Open"),
    "expired": _("Expired"),
    "revoked": _("Revoked"),
    "used up": _("Used up"),
}


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin[Invitation], OperationsAdmin[Invitation]):
    list_display = ("__str__", "state", "uses", "most_uses", "expires_at")
    fields = ("state", "uses", "most_uses", "made_at", "expires_at")
    ordering = ("-pk",)
    change_form_template = "admin/community/invitation.html"
    operations = (
        Operation(
            "revoke",
            _("Revoke"),
            _("Nobody more can join by this link. Those who have joined stay."),
            "community.change_invitation",
            with_now(members.revoke),
            applies=lambda invitation: invitation.revoked_at is None,
            form=forms.Form,
        ),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("community.add_invitation")

    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = InvitationForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            invitation = members.invite(request.user, timezone.now(), **form.cleaned_data)
            return redirect(self.page_url("change", invitation.pk))
        warning = gettext("Whoever opens the link may sign up.")
        return self.form_page(
            request, gettext("New invitation"), warning, form, self.page_url("changelist")
        )

    def details(self, request: HttpRequest, record: Invitation) -> dict[str, Any]:
        link = request.build_absolute_uri(reverse("site-invitation", args=[record.secret]))
        return {
            "link": link if record.state(timezone.now()) == "open" else "",
            "is_loopback": is_loopback(link),
            "is_needed": selectors.site().members_only,
        }

    @admin.display(description=_("State"))
    def state(self, invitation: Invitation) -> str:
        return str(STATES[invitation.state(timezone.now())])
