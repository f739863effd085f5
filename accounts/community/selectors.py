"""The site's settings, which every request needs, and who is let in."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.conf import settings
from django.db.models import OuterRef, Subquery

from accounts.community.models import Destination, Invitation, Post, Site, Token
from accounts.models import Player


@dataclass
class _Remembered:
    site: Site | None = None
    fresh_until: float = 0


_remembered = _Remembered()


def stored_site() -> Site:
    return Site.objects.filter(pk=1).first() or Site(pk=1)


def site() -> Site:
    """Each process reads it again only after SITE_REMEMBERED_SECONDS."""
    if _remembered.site is None or time.monotonic() >= _remembered.fresh_until:
        _remembered.site = stored_site()
        _remembered.fresh_until = time.monotonic() + settings.SITE_REMEMBERED_SECONDS
    return _remembered.site


def last_known_site() -> Site | None:
    """With no query, for pages that must be made while the database is away."""
    return _remembered.site


def remember(changed: Site | None) -> None:
    _remembered.site = changed


def is_member(player: Player | None) -> bool:
    return bool(player and not player.is_guest and player.membership == Player.Membership.MEMBER)


def shut_out(player_ids: Collection[int | None]) -> set[int | None]:
    """Those of them who may no longer see the site. None stands for a visitor."""
    welcome = Player.objects.filter(pk__in=set(player_ids) - {None}, is_active=True)
    if members_only := site().members_only:
        welcome = welcome.filter(username__isnull=False, membership=Player.Membership.MEMBER)
    visitors = set() if members_only else {None}
    return set(player_ids) - set(welcome.values_list("pk", flat=True)) - visitors


def invitation_with(secret: str) -> Invitation | None:
    return Invitation.objects.filter(secret=secret.lower()).first() if secret.isalnum() else None


def open_invitation(secret: str, now: datetime) -> Invitation | None:
    found = invitation_with(secret)
    return found if found and found.state(now) == "open" else None


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def token_for(text: str) -> Token | None:
    usable = Token.objects.filter(player__is_active=True).select_related("player")
    return usable.filter(digest=digest_of(text)).first()


def revoked(token_ids: set[int]) -> set[int]:
    return token_ids - set(Token.objects.filter(pk__in=token_ids).values_list("pk", flat=True))


def failed_posts() -> list[Post]:
    """Of each channel, the latest post that was tried, if it failed."""
    tried = Post.objects.filter(channel=OuterRef("pk"), tries__gt=0).order_by("-pk")
    latest = Destination.objects.values_list(Subquery(tried.values("pk")[:1]))
    return list(Post.objects.filter(pk__in=latest).exclude(error="").select_related("channel"))
