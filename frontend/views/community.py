"""The site's own colours and logo, its invitations, and a player's tokens."""

from base64 import b64encode
from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.community import joining, palette, selectors
from accounts.community.models import LogoImage
from accounts.community.services import members, tokens
from core.errors import Refusal
from core.validators import validate_one_line

# Their addresses change with the site's look, so they can be kept.
kept_for_a_year = cache_control(public=True, max_age=365 * 24 * 60 * 60)
# Carries a new token across the redirect after its form, so that the database never holds it.
# The form's receipt keeps it in the cache for the same minute.
NEW_TOKEN_COOKIE = "tens_new_token"


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"), max_length=60, validators=[validate_one_line]
    )


@require_safe
@kept_for_a_year
def colours(request: HttpRequest, look: str) -> HttpResponse:
    accent = selectors.stored_site().accent
    shades = palette.shades(accent) if accent else {}
    wide = LogoImage.objects.filter(pk="wide").first()
    context = {"shades": shades, "wide_logo": wide and b64encode(wide.png).decode()}
    return HttpResponse(
        render_to_string("community/style_sheet.txt", context), content_type="text/css"
    )


@require_safe
@kept_for_a_year
def icon(request: HttpRequest, look: str, name: str) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(LogoImage, pk=name).png), content_type="image/png")


@require_safe
@never_cache
def invitation(request: Any, secret: str) -> HttpResponse:
    """Opening it uses nothing up, since a chat service opens every link that it is sent."""
    now, found = timezone.now(), selectors.invitation_with(secret)
    if found and request.user.is_authenticated:
        members.admit_by_invitation(request.user, found.secret, now)
        return redirect("today")
    if found and found.state(now) == "open":
        request.session[joining.INVITATION] = found.secret
        return redirect("account_signup")
    context = {"state": found.state(now) if found else "unknown"}
    return render(request, "community/invitation_gone.html", context, status=404)


@require_safe
@login_required
@never_cache
def not_a_member(request: Any) -> HttpResponse:
    request.user.refresh_from_db()
    if selectors.is_member(request.user) or not selectors.site().members_only:
        return redirect("today")
    unverified = EmailAddress.objects.filter(user=request.user, verified=False).first()
    return render(request, "community/not_a_member.html", {"unverified": unverified})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def own_tokens(request: Any) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    response: HttpResponse
    if form.is_valid():
        try:
            text = tokens.make(request.user, form.cleaned_data["name"], timezone.now())[1]
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            response, secure = redirect("tokens"), settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                NEW_TOKEN_COOKIE, text, 60, path=request.path, secure=secure, httponly=True
            )
            return response
    text = request.COOKIES.get(NEW_TOKEN_COOKIE, "")
    is_theirs = request.user.tokens.filter(digest=selectors.digest_of(text)).exists()
    context = {"form": form, "tokens": request.user.tokens.order_by("pk")}
    response = render(request, "community/tokens.html", context | {"new": is_theirs and text})
    response.delete_cookie(NEW_TOKEN_COOKIE, request.path)
    return response


@require_POST
def revoke_token(request: Any, id: int) -> HttpResponse:
    if request.user.is_authenticated:
        tokens.revoke(request.user, id)
        messages.success(request, _("That token no longer works."))
    return redirect("tokens")
