"""The account pages that django-allauth does not have."""

from datetime import timedelta

from allauth.account.decorators import reauthentication_required
from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import audit_actions, passkeys, selectors
from accounts.adapter import has_just_come_from_a_provider
from accounts.identity import current_player
from accounts.models import Player
from accounts.services import players, roles
from core import backups
from core.errors import Refusal
from core.formats import isolated
from core.streaming import json_stream

show_or_submit = require_http_methods(["GET", "HEAD", "POST"])
# A notice goes to whoever logs in next, who may not be the player. The page tells them too.
PASSWORD_LINK_SHOWN = timedelta(days=30)


class NameForm(forms.Form):
    username = forms.CharField(label=_("Name"), help_text=_("You also log in by it."))


def own_account(request: HttpRequest) -> Player:
    assert request.user.is_authenticated
    return request.user


@show_or_submit
@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    player = own_account(request)
    posted = request.POST if request.method == "POST" else None
    form = NameForm(posted, initial={"username": player.username})
    if form.is_valid():
        try:
            players.rename(player, form.cleaned_data["username"])
        except Refusal as refusal:
            form.add_error("username", str(refusal))
        else:
            messages.success(request, _("You are now %(name)s.") % {"name": isolated(player)})
            return redirect("account")
    address = EmailAddress.objects.filter(user=player).order_by("verified").last()
    if address is None and player.email:
        # `createsuperuser` stores the address on the player alone.
        address = EmailAddress(email=player.email)
    days_played = player.entries.values("challenge__date").distinct()[:2].count()
    offers_reminders = days_played > 1 or hasattr(player, "reminder")
    context = {"form": form, "address": address, "offers_reminders": offers_reminders}
    passkeys_work = passkeys.work_at(request)
    context |= {
        "lists_passkeys": passkeys_work or passkeys.held_by(player).exists(),
        "offers_passkey": passkeys_work and passkeys.would_rescue(player),
        "password_link_used": player.audit_records.filter(
            action=audit_actions.USED_PASSWORD_LINK.code,
            at__gt=timezone.now() - PASSWORD_LINK_SHOWN,
        ).last(),
    }
    return render(request, "account/home.html", context)


@require_POST
def log_out_everywhere(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        # Logging in cannot lead back to an address that only takes a POST.
        return redirect_to_login(reverse("account"))
    players.end_logins(own_account(request))
    auth.logout(request)
    messages.success(request, _("You are logged out on every device."))
    return redirect("account_login")


@require_safe
@login_required
@never_cache
def log_in_again(request: HttpRequest) -> HttpResponse:
    """The provider leads back here, where the form that had to wait is carried out."""
    if has_just_come_from_a_provider(request):
        return resume_request(request) or redirect("account")
    providers = [
        each.get_provider(request) for each in SocialAccount.objects.filter(user=request.user)
    ]
    back = request.get_full_path()
    links = [(each.app.name, each.get_login_url(request, next=back)) for each in providers]
    if not links or own_account(request).has_usable_password():
        return redirect("account")
    return render(request, "socialaccount/log_in_again.html", {"providers": links})


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    if (player := current_player(request)) is None:
        messages.info(
            request, _("Nothing is stored for this browser. If you have an account, log in.")
        )
        return redirect_to_login(reverse("account"))
    response = json_stream(selectors.export_of(player))
    response["Content-Disposition"] = 'attachment; filename="tens-data.json"'
    return response


@show_or_submit
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    """An account has to give its password again. A guest has none to give."""
    confirm = reauthentication_required(_delete) if request.user.is_authenticated else _delete
    return confirm(request)


def _delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST" or player is None:
        needed = player is not None and player.is_superuser and roles.is_only_superuser(player)
        return render(request, "account/delete.html", {"player": player, "only_superuser": needed})
    if player.is_superuser:
        roles.step_down(player)
    players.erase(player)
    auth.logout(request)
    messages.success(request, _("Everything about you has been deleted."))
    return redirect("today")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    days = backups.DAYS_KEPT if backups.are_made(timezone.now()) else None
    return render(request, "privacy.html", {"backup_days": days})
