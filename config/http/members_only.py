"""Checks API tokens, and keeps strangers out of a members' site."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.community import selectors
from accounts.community.models import Site
from accounts.community.services import members, tokens
from accounts.identity import TOKEN, current_player
from config.http.errors import database_away, error_reply
from core.routes import Audience, Needs, needs_of
from frontend.views.offline import is_members_offline_copy


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        needs = needs_of(request.resolver_match)
        if needs.open_to is Audience.MONITORS:
            return None
        try:
            site = _site_for(request)
            refusal = _check_token(request, needs) if _is_api(request) else None
            if refusal or not site.members_only or needs.open_to is Audience.ANYONE:
                return refusal
            return _check_member(request, needs.open_to)
        except DatabaseError as error:
            return database_away(request, error)


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _site_for(request: HttpRequest) -> Site:
    try:
        return selectors.site()
    except DatabaseError:
        # Some pages need no database.
        if (known := selectors.last_known_site()) and not _is_api(request):
            return known
        raise


def _check_token(request: HttpRequest, needs: Needs) -> HttpResponse | None:
    scheme, _space, text = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    if request.method not in ("GET", "HEAD") or not needs.takes_tokens:
        detail = _(
            "A token only reads. It cannot play, change anything, or export its owner's data."
        )
        return error_reply(request, 403, "read_only_token", detail)
    if token := selectors.token_for(text.strip()):
        request.META[TOKEN] = token
        tokens.note_use(token, timezone.now())
        return None
    response = error_reply(
        request, 401, "bad_token", _("That token is wrong, or has been revoked.")
    )
    response["WWW-Authenticate"] = 'Bearer error="invalid_token"'
    return response


def _check_member(request: HttpRequest, open_to: Audience) -> HttpResponse | None:
    player = current_player(request)
    if selectors.is_member(player) or is_members_offline_copy(request):
        return None
    if player and open_to is Audience.PLAYERS:
        return None
    account = player if player and not player.is_guest else None
    if account and (members.admit_by_address(account) or open_to is Audience.ACCOUNTS):
        return None
    if _is_api(request):
        return error_reply(request, 403, "members_only", _("This site is for its members. Log in."))
    if account:
        return redirect("not-a-member")
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
