"""Adding a passkey, and logging in with one. django-allauth checks what the browser signs."""

from collections.abc import Callable
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.account.forms import SetPasswordForm
from allauth.account.internal.flows.login import perform_login
from allauth.account.models import Login
from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from allauth.mfa.base.internal.flows import post_authentication
from allauth.mfa.webauthn.internal import auth
from allauth.mfa.webauthn.views import ReauthenticateWebAuthnView
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import passkeys
from core.routes import Audience, route
from frontend.views.account import own_account, show_or_submit

View = Callable[..., HttpResponse]

NOT_ACCEPTED = _("That passkey was not accepted. It may have been removed from its account.")
limited_as_logging_in: Callable[[View], View] = rate_limit(action="login")
confirmed_first: Callable[[View], View] = reauthentication_required


@require_safe
@login_required
@never_cache
def listed(request: HttpRequest) -> HttpResponse:
    player = own_account(request)
    context = {"passkeys": passkeys.held_by(player), "is_enough": passkeys.is_enough_for(player)}
    return render(request, "passkeys/list.html", context)


@require_POST
@limited_as_logging_in
def challenge(request: HttpRequest, *, is_new: bool = False) -> HttpResponse:
    """Asked for when the button is pressed, since a login holds only the latest."""
    player = request.user if request.user.is_authenticated else None
    if is_new and player:
        return JsonResponse({"create": auth.begin_registration(player, passwordless=True)})
    return JsonResponse({"get": auth.begin_authentication(player)})


@show_or_submit
@login_required
@confirmed_first
@never_cache
def add(request: HttpRequest) -> HttpResponse:
    if not passkeys.work_at(request):
        return redirect("passkeys")
    form = passkeys.AddForm(request.POST if request.method == "POST" else None, user=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your passkey is ready."))
        return redirect("passkeys")
    return render(request, "passkeys/add.html", {"form": form})


@show_or_submit
@login_required
@confirmed_first
def remove(request: HttpRequest, id: int) -> HttpResponse:
    if request.method == "POST":
        passkeys.held_by(own_account(request)).filter(pk=id).delete()
        messages.success(request, _("That passkey no longer works here."))
    return redirect("passkeys")


@require_POST
@limited_as_logging_in
def log_in(request: HttpRequest) -> HttpResponse:
    destination = get_next_redirect_url(request) or "/"
    if request.user.is_authenticated:
        return redirect(destination)
    form = passkeys.UseForm(request.POST)
    if not form.is_valid():
        messages.error(request, NOT_ACCEPTED)
        return redirect_to_login(destination)
    passkey = form.cleaned_data["credential"]
    post_authentication(request, passkey, passwordless=passkeys.is_enough_for(passkey.user))
    response: HttpResponse = perform_login(request, Login(passkey.user, redirect_url=destination))
    return response


class Confirm(ReauthenticateWebAuthnView):  # type: ignore[misc]
    form_class = passkeys.ConfirmForm
    template_name = "passkeys/confirm.html"

    def form_invalid(self, form: Any) -> HttpResponse:
        messages.error(self.request, NOT_ACCEPTED)
        return redirect(self.passthrough_next_url(self.request.path))


@show_or_submit
@login_required
@confirmed_first
@never_cache
def new_password(request: HttpRequest) -> HttpResponse:
    """For someone who got in by a passkey, and cannot give the old password."""
    player = own_account(request)
    if not (player.has_usable_password() and passkeys.held_by(player).exists()):
        return redirect("account_change_password")
    form = SetPasswordForm(data=request.POST if request.method == "POST" else None, user=player)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, player)
        messages.success(request, _("Your new password is set."))
        return redirect("account")
    return render(request, "account/new_password.html", {"form": form, "player": player})


urlpatterns = [
    path("", listed, name="passkeys"),
    path("add/", add, name="add-passkey"),
    path("add/challenge/", challenge, {"is_new": True}, name="new-passkey-challenge"),
    path("<int:id>/remove/", remove, name="remove-passkey"),
    path("password/", new_password, name="password-by-passkey"),
    route("challenge/", challenge, name="passkey-challenge", open_to=Audience.ANYONE),
    route("log-in/", log_in, name="passkey-log-in", open_to=Audience.ANYONE),
    # allauth links to it by this name.
    route(
        "confirm/", Confirm.as_view(), name="mfa_reauthenticate_webauthn", open_to=Audience.ACCOUNTS
    ),
]
